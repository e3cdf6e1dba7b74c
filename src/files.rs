//! Reading text within a size limit, and writing files atomically.

use std::{
    borrow::Cow,
    fmt,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::{
    basics::limits::MAX_SCENE_BYTES,
    compression,
    error::{Error, ErrorKind, Place},
};

/// An error in a named file, or a failure to read or write it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct FileError {
    /// The file, as the user named it.
    pub file: String,
    /// What is wrong, and where.
    pub error: Error,
}

impl FileError {
    /// An error in a file.
    pub fn new(file: &Path, error: impl Into<Error>) -> Self {
        Self { file: file.display().to_string(), error: error.into() }
    }

    /// A failure to write the file.
    pub fn cannot_write(file: &Path, cause: impl ToString) -> Self {
        Self::new(file, Error::system(cause).within("cannot write it"))
    }

    /// A failure to read the file.
    pub fn cannot_read(file: &Path, cause: impl ToString) -> Self {
        Self::new(file, Error::system(cause).within("cannot read it"))
    }

    /// Whether `Scene::open_without_unknown_keys` may well open the file.
    pub fn has_unknown_keys(&self) -> bool {
        self.error.kind == ErrorKind::UnknownKeys
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.error.place {
            Place::Text(line, column) => write!(out, "{}:{line}:{column}: {}", self.file, self.error),
            _ => write!(out, "{}: {}", self.file, self.error),
        }
    }
}

/// The file and the place become part of the cause.
impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self { kind: error.error.kind, ..Self::invalid(error) }
    }
}

/// Whether the name ends in this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn too_large(bytes: u64) -> io::Error {
    let limit = if bytes >> 30 > 0 { format!("{} GiB", bytes >> 30) } else { format!("{} MiB", bytes >> 20) };
    io::Error::other(format!("it is past the limit of {limit} for such a file"))
}

/// The text of a file, unpacked if its name ends in `.zst`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    read_text_within(path, MAX_SCENE_BYTES)
}

/// Like [`read_text`], for a kind of file that has at most `limit` bytes.
pub fn read_text_within(path: &Path, limit: u64) -> Result<String, FileError> {
    decode(path, &read(path, limit)?).map(Cow::into_owned)
}

/// The bytes of a file of at most `limit`, unpacked if its name ends in `.zst`.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    read_bytes(path, limit).map_err(|error| FileError::cannot_read(path, error))
}

pub(crate) fn decode<'b>(path: &Path, bytes: &'b [u8]) -> Result<Cow<'b, str>, FileError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(FileError::new(path, "it is not UTF-8 text; save it as UTF-8")),
    }
}

/// The bytes of a file as they come, unpacked if its name ends in `.zst`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    Ok(if has_extension(path, "zst") { Box::new(compression::decompress(file)?) } else { Box::new(file) })
}

fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let packed = has_extension(path, "zst");
    let open = || open(path).map(|source| source.take(limit + 1));
    // A packed file is measured first, so that one past the limit never takes the memory.
    let size = if packed { io::copy(&mut open()?, &mut io::sink())? } else { fs::metadata(path)?.len() };
    if size > limit {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    if open()?.read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

/// Writes what [`read_text`] can read back, or fails and leaves any old file whole.
pub fn write_text(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    let write_within_limit = |out: &mut dyn Write| {
        let mut out = BufWriter::new(Limited { out, room: MAX_SCENE_BYTES });
        write(&mut out)?;
        out.flush()
    };
    AtomicFile::write_whole(path, |out| match has_extension(path, "zst") {
        true => compression::compress_into(out, write_within_limit),
        false => write_within_limit(out),
    })
}

/// Like [`write_text`], for a text that is at hand.
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    write_text(path, |out| out.write_all(text.as_bytes()))
}

/// What is in a folder; nothing if it cannot be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The absolute name, free of links, of the file that writing to `path` would make or change.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut file = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let names_a_file =
            |name: &&std::ffi::OsStr| file.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
        let (folder, name) = file.parent().zip(file.file_name().filter(names_a_file)).ok_or_else(not_ordinary)?;
        match file.read_link() {
            Ok(target) => file = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn not_ordinary() -> io::Error {
    io::Error::other("it is not an ordinary file")
}

/// A file being written beside its destination, which it replaces only when it is whole.
pub struct AtomicFile {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl AtomicFile {
    /// Starts the file. Dropping this removes it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        // Write through a link, and never put a file in the place of a folder or a device.
        let target = if path.exists() && !path.is_file() { Err(not_ordinary()) } else { resolve(path) };
        let file = target.and_then(AtomicWriteFile::open).map_err(|error| FileError::cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Writes a file in one go.
    pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
        let mut file = Self::open(path)?;
        let mut out = BufWriter::new(&mut file);
        let written = write(&mut out).and_then(|()| out.flush());
        drop(out);
        file.finish(written)
    }

    /// Puts the file in place, if `written` says that all of it was written.
    pub fn finish(self, written: io::Result<()>) -> Result<(), FileError> {
        written.and_then(|()| self.file.commit()).map_err(|error| FileError::cannot_write(&self.path, error))
    }

    /// Like [`Self::finish`], and gives the file, to be added to.
    pub fn finish_and_keep_open(self, written: io::Result<()>) -> Result<File, FileError> {
        let file = self.file.as_file().try_clone().map_err(|error| FileError::cannot_write(&self.path, error))?;
        self.finish(written).map(|()| file)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    room: u64,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large(MAX_SCENE_BYTES))?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
