//! Reading back a CSV of metrics over time.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
};

use super::{past::Values, *};
use crate::{sim::Scene, worlds};

const LONGEST_LINE: u64 = 1 << 20;

/// The rows of a table, in the order of their ticks. A last line that was cut short is no row.
pub struct Rows {
    lines: BufReader<File>,
    /// For each of the world's metrics, its place among the columns after `tick`.
    places: Vec<Option<usize>>,
    /// The number of the last line that was read.
    line: u64,
    last: Option<Tick>,
}

pub struct SeriesRow {
    pub tick: Tick,
    /// The text for each of the world's metrics, which is empty where the table has no value.
    pub cells: Vec<String>,
}

impl SeriesRow {
    pub fn values(&self) -> Values {
        self.cells.iter().map(|cell| cell.parse().ok()).collect()
    }
}

impl Rows {
    /// Opens a table, if it is one of these metrics. One from an older Biotope lacks a few of them.
    pub fn open(path: &Path, metrics: &[Metric]) -> io::Result<Option<Self>> {
        let mut lines = BufReader::new(File::open(path)?);
        let headings = cells_of_line(&mut lines)?.unwrap_or_default();
        let columns = headings.split_first().filter(|(first, rest)| *first == "tick" && 2 * rest.len() > metrics.len());
        let places = columns.and_then(|(_, columns)| past::places(metrics, columns));
        Ok(places.map(|places| Self { lines, places, line: 1, last: None }))
    }

    fn row(&mut self, cells: &[String]) -> io::Result<SeriesRow> {
        self.line += 1;
        let is_number = |cell: &String| cell.is_empty() || cell.parse::<f64>().is_ok();
        let is_whole = cells.len() == 1 + self.places.iter().flatten().count() && cells.iter().all(is_number);
        let Some(tick) = cells[0].parse().ok().filter(|&tick| is_whole && Some(tick) > self.last) else {
            return Err(io::Error::other(format!("line {} is not a later tick and its metrics", self.line)));
        };
        self.last = Some(tick);
        let cell = |place: &Option<usize>| place.map_or_else(String::new, |place| cells[1 + place].clone());
        Ok(SeriesRow { tick, cells: self.places.iter().map(cell).collect() })
    }
}

impl Iterator for Rows {
    type Item = io::Result<SeriesRow>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(cells_of_line(&mut self.lines).transpose()?.and_then(|cells| self.row(&cells)))
    }
}

/// No cell of such a table is quoted.
fn cells_of_line(lines: &mut impl BufRead) -> io::Result<Option<Vec<String>>> {
    let mut line = Vec::new();
    let length = lines.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    let is_torn = !line.ends_with(b"\n") && (length as u64) < LONGEST_LINE;
    Ok((!is_torn).then(|| String::from_utf8_lossy(&line).trim_end().split(',').map(str::to_owned).collect()))
}

/// Whether a file is a table of some world's metrics, with nothing added to it.
pub fn is_own(path: &Path) -> io::Result<bool> {
    for kind in worlds::with_universes() {
        let Ok(scene) = Scene::new(kind, kind.default_params(), None) else { continue };
        if let Some(mut rows) = Rows::open(path, &Simulation::new(scene).metrics())? {
            return rows.try_for_each(|row| row.map(drop)).map(|()| true);
        }
    }
    Ok(false)
}
