//! Tables for spreadsheets, in which users' text stays text.

use std::path::Path;

use crate::scene::{FileError, files::Draft};

/// Text as a cell that a spreadsheet will not take for a formula.
pub fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{text}")
}

/// A number, some text, or nothing.
#[derive(Clone, Debug, Default, PartialEq)]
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
        Draft::write_whole(path, |out| {
            let mut rows = csv::Writer::from_writer(out);
            self.0.iter().try_for_each(|row| rows.write_record(row.iter().map(|cell| &cell.0)))?;
            rows.flush()
        })
    }
}
