//! A genome with no bit to spare, as living animals carry it.

use std::io;

use bitstream_io::{BitRead, BitReader, BitWrite, BitWriter, LittleEndian};

use super::*;

/// Enough bytes for most genomes.
const ROOM: usize = 128;
const LOOK_BITS: u32 = 3;
const SHORT_TRIGGER_BITS: u32 = 4;

fn trigger_bits(short: bool) -> u32 {
    if short { SHORT_TRIGGER_BITS } else { u16::BITS }
}

/// The look; then for each sense the number of tracts, whether their triggers are short, and the tracts.
pub fn write(genome: &Genome) -> Vec<u8> {
    try_write(genome).expect("the parts of a checked genome fit their bits")
}

fn try_write(genome: &Genome) -> io::Result<Vec<u8>> {
    let mut bits = BitWriter::endian(Vec::with_capacity(ROOM), LittleEndian);
    for gene in [genome.look.size, genome.look.shape, genome.look.kind] {
        bits.write::<LOOK_BITS, _>(gene)?;
    }
    for tracts in &genome.senses {
        let short = tracts.iter().all(|tract| tract.trigger.0 >> SHORT_TRIGGER_BITS == 0);
        bits.write::<8, _>(tracts.len() as u32)?;
        bits.write_bit(short)?;
        for tract in tracts {
            bits.write_var(trigger_bits(short), tract.trigger.0)?;
            bits.write::<{ Tract::ACTION_BITS }, _>(tract.action)?;
            bits.write::<{ Tract::AFFINITY_BITS }, _>(tract.affinity)?;
        }
    }
    bits.byte_align()?;
    Ok(bits.into_writer())
}

pub fn read(bytes: &[u8]) -> io::Result<Genome> {
    let mut bits = BitReader::endian(bytes, LittleEndian);
    let mut gene = || bits.read::<LOOK_BITS, u8>();
    let mut genome = Genome { look: Appearance { size: gene()?, shape: gene()?, kind: gene()? }, senses: Vec::new() };
    // The padding after the last sense is too short to hold a count.
    while let Ok(count) = bits.read::<8, u8>() {
        let trigger_bits = trigger_bits(bits.read_bit()?);
        // With room for the tract that a mutation may add.
        let mut tracts = Vec::with_capacity(usize::from(count) + 1);
        for _ in 0..count {
            tracts.push(Tract {
                trigger: Trigger(bits.read_var(trigger_bits)?),
                action: bits.read::<{ Tract::ACTION_BITS }, _>()?,
                affinity: bits.read::<{ Tract::AFFINITY_BITS }, _>()?,
            });
        }
        genome.senses.push(tracts);
    }
    Ok(genome)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_tracts_pack_into_under_300_bytes_and_unpack_the_same() {
        let tracts = |count: u16, mask: u16| {
            let tract = |n: u16| Tract { trigger: Trigger(!(n * 811) & mask), action: n as u8 % 32, affinity: 31 };
            (0..count).map(tract).collect()
        };
        let genome = Genome {
            look: Appearance { size: 7, shape: 1, kind: 6 },
            senses: vec![tracts(80, 0xFFFF), tracts(20, 0xF)],
        };
        let packed = write(&genome);
        assert!(packed.len() < 300, "{} bytes", packed.len());
        assert_eq!(read(&packed).unwrap(), genome);
        for count in 0..9 {
            let sparse = Genome { senses: vec![tracts(count, 0xFFFF), Vec::new()], ..genome };
            assert_eq!(read(&write(&sparse)).unwrap(), sparse);
        }
    }
}
