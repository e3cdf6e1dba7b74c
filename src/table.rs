//! Tables for spreadsheets, in which users' text stays text.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::{AtomicFile, FileError};

/// Text as a cell that a spreadsheet will not take for a formula.
pub fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{text}")
}

/// A number, some text, or nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Cell(String);

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self(as_text(text))
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self(number.to_string())
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(cell: Option<T>) -> Self {
        cell.map(Into::into).unwrap_or_default()
    }
}

/// A table that is small enough to hold in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Table(Vec<Vec<Cell>>);

impl Table {
    /// A table with these headings.
    pub fn new(headings: impl IntoIterator<Item = String>) -> Self {
        Self(vec![headings.into_iter().map(|heading| heading.as_str().into()).collect()])
    }

    /// Adds a row.
    pub fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.0.push(cells.into_iter().collect());
    }

    /// Writes it as CSV. A failure leaves any old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let mut file = CsvFile::create(path)?;
        self.0.iter().for_each(|row| file.add(row));
        file.finish()
    }
}

/// A CSV that is written row by row, and appears only when whole. A failure to write comes out at the end.
pub(crate) struct CsvFile {
    path: PathBuf,
    rows: csv::Writer<AtomicFile>,
    written: csv::Result<()>,
}

impl CsvFile {
    /// All its rows have to be of one length.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::with(csv::WriterBuilder::new().has_headers(false), path)
    }

    pub fn with(builder: &csv::WriterBuilder, path: &Path) -> Result<Self, FileError> {
        Ok(Self { path: path.to_owned(), rows: builder.from_writer(AtomicFile::open(path)?), written: Ok(()) })
    }

    pub fn add(&mut self, row: impl Serialize) {
        if self.written.is_ok() {
            self.written = self.rows.serialize(row);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.written.is_err()
    }

    pub fn finish(self) -> Result<(), FileError> {
        let file = self.rows.into_inner().map_err(|error| FileError::cannot_write(&self.path, error))?;
        file.finish(self.written.map_err(Into::into))
    }
}
