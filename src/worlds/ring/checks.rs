//! The checks of parameters and genomes that come from outside.

use super::{senses::BUILT_IN, *};

pub fn check_params(params: &Params) -> Result<(), Error> {
    if params.most_plants() > MAX_ORGANISMS {
        let (plants, limit) = (grouped(params.most_plants()), grouped(MAX_ORGANISMS));
        let cause = format!("`positions` and `plants` make {plants} plants, which is past the limit of {limit}");
        return Err(Error::at(Place::Params(&["positions", "plants"]), cause));
    }
    params.founders.iter().zip(1..).try_for_each(|(genome, number)| {
        let refuse = |cause| Error::at(Place::Params(&["founders"]), format!("founder {number}: {cause}"));
        check_genome(params, genome).map_err(refuse)
    })
}

pub fn check_genome(params: &Params, genome: &Genome) -> Result<(), Error> {
    let Appearance { size, kind, .. } = genome.look;
    genome.look.check()?;
    ensure!(Appearance::ANIMALS.contains(&kind), "the type is {kind}; an animal's takes 2 to 7");
    let (lists, senses) = (genome.senses.len(), BUILT_IN.len());
    ensure!(lists == senses, "the genome has {lists} lists of tracts, and needs {senses}, each after a `|`");
    for (tracts, sense) in genome.senses.iter().zip(BUILT_IN) {
        let (name, count, most) = (sense.name, tracts.len(), sense.most_tracts(params, size));
        ensure!(count <= most, "there are {count} {name} tracts; an animal of size {size} has at most {most}");
        for (tract, number) in tracts.iter().zip(1..) {
            for (part, value, bits) in [
                ("trigger", tract.trigger.0, sense.trigger_bits),
                ("action", tract.action.into(), Tract::ACTION_BITS),
                ("affinity", tract.affinity.into(), Tract::AFFINITY_BITS),
            ] {
                ensure!(u32::from(value) >> bits == 0, "the {part} of {name} tract {number} has over {bits} bits");
            }
        }
    }
    Ok(())
}
