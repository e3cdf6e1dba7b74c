//! The `--stats` file: written row by row, and carried on by a resumed run.

use std::{
    fs::File,
    io::{BufWriter, Seek, SeekFrom},
    iter::Peekable,
};

use serde::Serialize;

use super::{force::OR_FORCE, *};
use crate::{
    files::AtomicFile,
    output::{
        past::{self, KnownMetrics},
        series::Rows,
    },
};

/// A file that has been found fit for a run's rows, and is as yet unchanged.
pub struct CheckedStats {
    path: PathBuf,
    every: Tick,
    /// The tick of its last row that is to stay.
    pub kept: Option<Tick>,
}

impl CheckedStats {
    pub fn new(
        path: &Path,
        every: Tick,
        replace: Replace,
        simulation: &Simulation,
        history: &History,
        keeps_its_rules: bool,
    ) -> Result<Self, FileError> {
        let admitted = |kept| Ok(Self { path: path.to_owned(), every, kept });
        let Ok(file) = File::open(path) else { return admitted(None) };
        if !lock(&file) {
            return Err(FileError::new(path, "another run is writing to it"));
        }
        if simulation.tick() == 0 || file.metadata().is_ok_and(|file| file.len() == 0) {
            return admitted(None);
        }
        match (Self::last_tick(path, every, simulation, history, keeps_its_rules), replace) {
            (Ok(Ok(last)), Replace::OwnKind) => admitted(last),
            (Ok(Ok(last)), Replace::Anything) => admitted(last.min(Some(simulation.tick()))),
            (_, Replace::Anything) => admitted(None),
            (Ok(Err(cause)), _) => Err(FileError::new(path, Error::occupied(cause).with_advice(OR_FORCE))),
            (Err(error), _) => Err(FileError::cannot_read(path, error)),
        }
    }

    /// The tick of the file's last row, or the reason not to take it for this run's.
    fn last_tick(
        path: &Path,
        every: Tick,
        simulation: &Simulation,
        history: &History,
        keeps_its_rules: bool,
    ) -> io::Result<Result<Option<Tick>, &'static str>> {
        let Some(rows) = Rows::open(path, &simulation.metrics())? else {
            return Ok(Err("it holds a run of another world"));
        };
        let (past, now) = (KnownMetrics::of(simulation, history), simulation.tick());
        let (mut span, mut latest_shared) = (None, None);
        for row in rows {
            let row = row?;
            span = Some((span.map_or(row.tick, |(first, _)| first), row.tick));
            latest_shared = past.had(row.tick, &row.values()).map(|agrees| (row.tick, agrees)).or(latest_shared);
        }
        let Some((first, last)) = span else { return Ok(Ok(None)) };
        // As a full disk leaves it.
        let lacks_one_row = last.is_multiple_of(every) && now <= last.saturating_add(every);
        Ok(match latest_shared {
            Some((_, false)) => Err("it holds another run"),
            _ if first < now && !keeps_its_rules => Err("it holds a run under other rules than this Biotope's"),
            _ if first > now => Err("it begins after the save's tick"),
            // Rows that lie ahead are checked as the run reaches them.
            _ if last > now => Ok(Some(last)),
            Some((shared, true)) if shared == last || lacks_one_row => Ok(Some(last)),
            _ => Err("it ends before the save's tick, and nothing shows that it holds this run"),
        })
    }

    /// Writes the file anew, with today's columns and the rows that stay, and one for the present if that is later.
    pub fn start(self, simulation: &Simulation) -> Result<Stats, FileError> {
        let (Self { path, every, kept }, metrics) = (self, simulation.metrics());
        let old_rows = || kept.map_or(Ok(None), |_| Rows::open(&path, &metrics));
        let (mut draft, mut last) = (AtomicFile::open(&path)?, None);
        let mut copy = || {
            let mut out = BufWriter::new(&mut draft);
            out.write_all(&line(("tick", Vec::from_iter(metrics.iter().map(|metric| metric.name))))?)?;
            for row in old_rows()?.into_iter().flatten() {
                let row = row?;
                if Some(row.tick) <= kept {
                    writeln!(out, "{},{}", row.tick, row.cells.join(","))?;
                    last = Some(row.tick);
                }
            }
            out.flush()
        };
        let written = copy();
        let mut file = draft.finish_and_keep_open(written)?;
        lock(&file);
        let length = file.stream_position().map_err(|error| FileError::cannot_write(&path, error))?;
        let ahead = if last > Some(simulation.tick()) { old_rows() } else { Ok(None) };
        let ahead = ahead.map_err(|error| FileError::cannot_read(&path, error))?.map(Iterator::peekable);
        let mut stats =
            Stats { path, file, every, length, last, ahead, ends_for_now: false, has_met_another_course: false };
        if let Some(rows) = &mut stats.ahead {
            while rows.next_if(|row| row.as_ref().is_ok_and(|row| row.tick <= simulation.tick())).is_some() {}
        }
        stats.add_row(simulation)?;
        Ok(stats)
    }
}

/// The file of a run under way.
pub struct Stats {
    path: PathBuf,
    file: File,
    every: Tick,
    /// The bytes of its lasting rows, and the tick of the last.
    length: u64,
    last: Option<Tick>,
    /// The rows that it had from after the save's tick, and that the run has yet to reach.
    ahead: Option<Peekable<Rows>>,
    /// Whether a checkpoint's row follows the lasting ones.
    ends_for_now: bool,
    /// Whether it has failed because the run left the course that those rows held.
    pub has_met_another_course: bool,
}

impl Stats {
    /// Takes in a tick.
    pub fn observe(&mut self, simulation: &Simulation) -> Result<(), FileError> {
        let tick = simulation.tick();
        let reached = |rows: &mut Peekable<Rows>| rows.next_if(|row| !row.as_ref().is_ok_and(|row| row.tick > tick));
        if let Some(row) = self.ahead.as_mut().and_then(reached)
            && !past::has(simulation, &row.map_err(|error| FileError::cannot_read(&self.path, error))?.values())
        {
            self.has_met_another_course = true;
            let cause = format!("its row for tick {} is from another course of this run", grouped(tick));
            let advice = "choose another name, or give --force to drop the rows after the save's tick";
            return Err(FileError::new(&self.path, format!("{cause}, so the run stops and saves nothing; {advice}")));
        }
        if tick.is_multiple_of(self.every) { self.add_row(simulation) } else { Ok(()) }
    }

    /// Ends the file on the present tick, by which a run that resumes here knows it, and waits for the disk.
    /// If this run goes on, the next row takes the place of that one.
    pub fn end_here(&mut self, simulation: &Simulation) -> Result<(), FileError> {
        if self.last < Some(simulation.tick()) {
            self.write_row(simulation)?;
            self.ends_for_now = true;
        }
        self.file.sync_data().map_err(|error| FileError::cannot_write(&self.path, error))
    }

    fn add_row(&mut self, simulation: &Simulation) -> Result<(), FileError> {
        if self.last < Some(simulation.tick()) {
            self.length += self.write_row(simulation)?;
            self.last = Some(simulation.tick());
        }
        Ok(())
    }

    /// Writes a whole row after the lasting ones, or none, and gives its length.
    fn write_row(&mut self, simulation: &Simulation) -> Result<u64, FileError> {
        let values: Vec<_> = simulation.metrics().iter().map(|metric| metric.value).collect();
        let written = line((simulation.tick(), values)).and_then(|row| {
            if std::mem::take(&mut self.ends_for_now) {
                self.cut_back()?;
            }
            self.file.write_all(&row).map(|()| row.len() as u64)
        });
        written.map_err(|error| {
            // If this fails too, a resumed run drops the torn line.
            self.cut_back().ok();
            let kept = self.last.map(|tick| format!("; it has the rows up to tick {}", grouped(tick)));
            FileError::cannot_write(&self.path, format!("{error}{}", kept.unwrap_or_default()))
        })
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }
}

fn line(cells: impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = csv::Writer::from_writer(Vec::new());
    line.serialize(cells)?;
    line.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Claims a file while it stays open, and says whether no other run had. Windows' locks would keep readers out too.
fn lock(file: &File) -> bool {
    !(cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
}
