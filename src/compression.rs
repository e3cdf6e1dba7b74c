//! Zstandard, by the C library or, on WebAssembly, by a slower one in Rust. Each reads what the other writes.

#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use portable::*;

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::io::{self, Read, Write};

    const QUICKEST: i32 = 1;

    /// One frame. Frames that are joined decompress as one.
    pub fn compress(bytes: &[u8]) -> Vec<u8> {
        zstd::bulk::compress(bytes, QUICKEST).expect("any bytes can be compressed")
    }

    /// Compresses what `write` writes, with a checksum.
    pub fn compress_into(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut encoder = zstd::Encoder::new(out, QUICKEST)?;
        encoder.include_checksum(true)?;
        write(&mut encoder)?;
        encoder.finish().map(drop)
    }

    pub fn decompress(source: impl Read) -> io::Result<impl Read> {
        zstd::Decoder::new(source)
    }
}

/// It holds the whole of the bytes in memory, where a browser has its files anyway.
#[cfg(any(target_family = "wasm", test))]
mod portable {
    use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

    use ruzstd::{decoding::StreamingDecoder, encoding};

    pub fn compress(bytes: &[u8]) -> Vec<u8> {
        encoding::compress_to_vec(bytes, encoding::CompressionLevel::Fastest)
    }

    pub fn compress_into(mut out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        out.write_all(&compress(&bytes))
    }

    pub fn decompress(source: impl Read) -> io::Result<impl Read> {
        let (mut source, mut bytes) = (BufReader::new(source), Vec::new());
        while !source.fill_buf()?.is_empty() {
            let mut frame = StreamingDecoder::new(&mut source).map_err(io::Error::other)?;
            frame.read_to_end(&mut bytes)?;
            let stated = frame.decoder.get_checksum_from_data();
            if stated.is_some() && stated != frame.decoder.get_calculated_checksum() {
                return Err(io::Error::other("its checksum is wrong"));
            }
        }
        Ok(Cursor::new(bytes))
    }
}

#[cfg(test)]
mod tests {
    use std::io::read_to_string;

    use super::{native, portable};

    #[test]
    fn each_library_reads_the_joined_frames_of_both_and_refuses_a_wrong_checksum() {
        let text = String::from_iter((0..50_000).map(|number| format!("{} ", number % 977)));
        let mut frames = [native::compress(text.as_bytes()), portable::compress(text.as_bytes())].concat();
        portable::compress_into(&mut frames, |out| out.write_all(text.as_bytes())).unwrap();
        native::compress_into(&mut frames, |out| out.write_all(text.as_bytes())).unwrap();
        let read = |frames: &[u8]| {
            [native::decompress(frames).and_then(read_to_string), portable::decompress(frames).and_then(read_to_string)]
        };
        assert!(read(&frames).into_iter().all(|read| read.unwrap() == text.repeat(4)));
        *frames.last_mut().unwrap() ^= 1;
        assert!(read(&frames).iter().all(Result::is_err));
    }
}
