//! Writing batches of rows, each as one transaction.

use std::sync::Arc;

use rusqlite::{Connection, ToSql, Transaction, TransactionBehavior, params, params_from_iter};

use super::Trouble;
use crate::{
    ensure,
    history::{Entry, Record, Sample},
    sim::{Rgba, SpeciesId, Tick},
};

/// All that has happened in a stretch of a run.
#[derive(Default)]
pub struct Batch {
    /// The tick that it ends with.
    pub last_tick: Tick,
    /// The text of `run.params` then.
    pub params: String,
    /// Whether species that the file has as living are to be taken for ended, unless the batch has them.
    pub follows_a_gap: bool,
    /// If the run has gone back to `last_tick`, the id of the first species founded after that.
    pub undone_from: Option<SpeciesId>,
    pub samples: Vec<Arc<Sample>>,
    pub census: Vec<(Tick, SpeciesId, u32)>,
    /// Species that the file may not have yet.
    pub species: Vec<Record>,
    /// The end and the peak of species that it has.
    pub fates: Vec<(SpeciesId, Option<Tick>, u32)>,
    pub entries: Vec<Arc<Entry>>,
}

/// The file's end of a [`super::Recorder`].
pub struct Writer {
    pub connection: Connection,
    /// The file's `last_tick`, unless something else has written to it.
    pub last_tick: Tick,
}

impl Writer {
    pub fn write(&mut self, mut batch: Batch) -> Result<(), Trouble> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let (from, to) = (self.last_tick as i64, batch.last_tick as i64);
        let moved = transaction
            .execute("UPDATE run SET last_tick = ?, params = ? WHERE last_tick = ?", params![to, batch.params, from])?;
        ensure!(moved == 1, "another program is recording in it");
        if batch.follows_a_gap {
            transaction.execute("UPDATE species SET ended = ? WHERE ended IS NULL", [to])?;
        }
        // In the order of its key, a table grows at its end.
        batch.species.sort_by_key(|record| record.id);
        write_species(&transaction, &batch)?;
        write_times(&transaction, &batch)?;
        if let Some(first_undone) = batch.undone_from {
            for table in ["series", "census", "journal"] {
                transaction.execute(&format!("DELETE FROM {table} WHERE tick > ?"), [to])?;
            }
            transaction.execute("DELETE FROM journal WHERE tick = ? AND topic IN ('parameter', 'action')", [to])?;
            transaction.execute("DELETE FROM species WHERE id >= ?", [first_undone.0 as i64])?;
            transaction.execute("UPDATE species SET ended = NULL WHERE ended > ?", [to])?;
        }
        transaction.commit()?;
        self.last_tick = batch.last_tick;
        Ok(())
    }
}

fn write_species(transaction: &Transaction, batch: &Batch) -> rusqlite::Result<()> {
    let mut insert = transaction.prepare(
        "INSERT INTO species VALUES (?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET ended = excluded.ended, peak = excluded.peak",
    )?;
    for record @ Record { id, parent, name, born, ended, peak, genome, .. } in &batch.species {
        let Rgba([red, green, blue, _]) = record.colour();
        let colour = format!("#{:06x}", u32::from_be_bytes([0, red, green, blue]));
        let (parent, ended) = (parent.map(|parent| parent.0 as i64), ended.map(|tick| tick as i64));
        insert.execute(params![id.0 as i64, parent, name, colour, *born as i64, ended, peak, genome])?;
    }
    let mut update = transaction.prepare("UPDATE species SET ended = ?, peak = ? WHERE id = ?")?;
    for (id, ended, peak) in &batch.fates {
        update.execute(params![ended.map(|tick| tick as i64), peak, id.0 as i64])?;
    }
    Ok(())
}

fn write_times(transaction: &Transaction, batch: &Batch) -> rusqlite::Result<()> {
    let places = ", ?".repeat(super::series_columns(transaction)?.len() - 1);
    let mut insert = transaction.prepare(&format!("INSERT OR IGNORE INTO series VALUES (?{places})"))?;
    for sample in &batch.samples {
        let (tick, values) = (sample.tick as i64, sample.values.iter().map(|value| value as &dyn ToSql));
        insert.execute(params_from_iter([&tick as &dyn ToSql].into_iter().chain(values)))?;
    }
    let mut insert = transaction.prepare("INSERT OR IGNORE INTO census VALUES (?, ?, ?)")?;
    for &(tick, species, members) in &batch.census {
        insert.execute(params![tick as i64, species.0 as i64, members])?;
    }
    let mut insert = transaction
        .prepare("INSERT INTO journal VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET text = excluded.text")?;
    for entry in &batch.entries {
        let (topic, species) = (<&str>::from(entry.topic), entry.species.map(|id| id.0 as i64));
        insert.execute(params![entry.tick as i64, topic, entry.subject, entry.in_words(), species])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{super::admission::admit, *};
    use crate::{Scene, history::History};

    #[test]
    fn a_batch_that_does_not_fit_the_disk_is_left_out_whole() {
        let (folder, (simulation, history)) =
            (tempfile::tempdir().unwrap(), History::start(Scene::open("reservoir/classic").unwrap()));
        let Ok((connection, None)) = admit(&folder.path().join("run.db"), &simulation, &history) else { panic!() };
        connection.execute_batch("PRAGMA max_page_count = 20").unwrap();
        let mut writer = Writer { connection, last_tick: 0 };
        let batch = |last_tick| {
            let census = (0..last_tick).map(|tick| (tick, SpeciesId(0), 1)).collect();
            Batch { last_tick, census, ..Batch::default() }
        };
        assert!(writer.write(batch(10)).is_ok());
        assert_eq!(writer.write(batch(100_000)).err().unwrap().0, "the disk is full");
        let query = "SELECT last_tick, (SELECT count(*) FROM census) FROM run";
        assert_eq!(writer.connection.query_row(query, [], |row| row.try_into()), Ok((10, 10)));
    }
}
