//! Films: pictures of a run, written one by one into a looping GIF.

use std::{
    io::{self, BufWriter},
    path::Path,
    time::Duration,
};

use bevy::math::UVec2;
use color_quant::NeuQuant;

use crate::{
    files::{AtomicFile, FileError},
    picture::{self, MAKER},
    view::{Canvas, Viewport},
};

/// How long a frame shows at a film's usual rate.
pub const FRAME_TIME: Duration = Duration::from_millis(50);
/// The usual length of a film's longer side, in pixels.
pub const USUAL_SIDE: u32 = 640;

/// The palette's last entry, which leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 255;
/// An error in a colour channel that is too slight to be worth the bytes of mending it.
const TOLERANCE: u8 = 7;

type Pixel = [u8; 4];

/// A GIF being written. Its memory does not grow with its length, and it appears only when whole.
pub struct Film {
    encoder: gif::Encoder<BufWriter<AtomicFile>>,
    size: UVec2,
    /// Each pixel as the film now shows it. One that a palette served badly is tried again in the next frame.
    shown: Vec<Pixel>,
    path: Box<Path>,
}

impl Film {
    /// Starts a film of the size of what `viewport` sees.
    pub fn create(path: &Path, viewport: &Viewport) -> Result<Self, FileError> {
        let (size, out) = (picture::size(viewport), BufWriter::new(AtomicFile::open(path)?));
        let start = || -> Result<_, gif::EncodingError> {
            let mut encoder = gif::Encoder::new(out, size.x as u16, size.y as u16, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            encoder.write_raw_extension(gif::Extension::Comment.into(), &[MAKER.as_bytes()])?;
            Ok(encoder)
        };
        let encoder = start().map_err(|error| FileError::cannot_write(path, error))?;
        Ok(Self { encoder, size, shown: Vec::new(), path: path.into() })
    }

    /// Adds a frame that shows for `time`. It holds only the pixels that have changed.
    pub fn add(&mut self, canvas: &Canvas, viewport: &Viewport, time: Duration) -> Result<(), FileError> {
        let picture = picture::pixels(canvas, viewport, self.size);
        let pixels: &[Pixel] = picture.data().as_chunks().0;
        let is_changed = |&place: &usize| {
            let differs = |old: &Pixel| old.iter().zip(pixels[place]).any(|(old, new)| old.abs_diff(new) > TOLERANCE);
            self.shown.get(place).is_none_or(differs)
        };
        let changed: Vec<_> = (0..pixels.len()).filter(is_changed).collect();
        let (palette, indexes) = quantise(&changed.iter().map(|&place| pixels[place]).collect::<Vec<_>>());
        let mut buffer = vec![UNCHANGED; pixels.len()];
        self.shown.resize(pixels.len(), Pixel::default());
        for (place, index) in changed.into_iter().zip(indexes) {
            let [red, green, blue] = palette.as_chunks().0[usize::from(index)];
            (buffer[place], self.shown[place]) = (index, [red, green, blue, pixels[place][3]]);
        }
        let frame = gif::Frame {
            width: self.size.x as u16,
            height: self.size.y as u16,
            delay: (time.as_secs_f32() * 100.0).round() as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: buffer.into(),
            ..Default::default()
        };
        self.encoder.write_frame(&frame).map_err(|error| FileError::cannot_write(&self.path, error))
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<(), FileError> {
        let buffered = self.encoder.into_inner().map_err(io::Error::other);
        let draft = buffered.and_then(|out| out.into_inner().map_err(io::IntoInnerError::into_error));
        draft.map_err(|error| FileError::cannot_write(&self.path, error))?.finish(Ok(()))
    }
}

/// A palette of 256 colours, and for each pixel the nearest of them but the last.
fn quantise(pixels: &[Pixel]) -> (Vec<u8>, Vec<u8>) {
    /// About as many pixels as the quantiser needs to learn from.
    const SAMPLES: usize = 20_000;
    let mut palette = Vec::new();
    let mut indexes = Vec::new();
    if !pixels.is_empty() {
        // A few pixels are repeated, or it would not have learnt them by the time that they ran out.
        let lesson = pixels.repeat(SAMPLES.div_ceil(pixels.len()));
        let quantiser = NeuQuant::new((lesson.len() / SAMPLES).min(30) as i32, UNCHANGED.into(), lesson.as_flattened());
        palette = quantiser.color_map_rgb();
        for run in pixels.chunk_by(|a, b| a == b) {
            indexes.resize(indexes.len() + run.len(), quantiser.index_of(&run[0]) as u8);
        }
    }
    palette.resize(3 * 256, 0);
    (palette, indexes)
}
