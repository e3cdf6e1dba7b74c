//! Writing batches of rows, each as one transaction.

use std::{
    sync::{Arc, mpsc::Sender},
    thread,
    time::Instant,
};

use rusqlite::{ToSql, Transaction, TransactionBehavior, params, params_from_iter};

use super::{schema::Schema, *};
use crate::{history::Entry, view::Rgba};

/// How long another program may keep the file locked. Under a rollback journal, any query does.
const PATIENCE: Duration = Duration::from_secs(10 * 60);
/// The length of each try for the lock, which keeps new readers out, and of the rest that lets them in.
const TRY_AND_REST: (Duration, Duration) = (Duration::from_millis(100), Duration::from_millis(400));

/// The members of each large species at one tick. It is empty for a tick that went unrecorded.
type LargeSpecies = Vec<(SpeciesId, u32)>;

/// All that has happened in a stretch of a run.
#[derive(Default)]
pub struct RowBatch {
    /// The tick that it ends with.
    pub last_tick: Tick,
    /// The text of `run.params` then.
    pub params: String,
    /// The state hash then, if it was worked out.
    pub hash: Option<u64>,
    /// Whether species that the file has as living are to be taken for ended, unless the batch has them.
    pub follows_a_gap: bool,
    /// Set if the run has gone back to `last_tick`.
    pub undone: Option<Undone>,
    pub samples: Vec<(Arc<Sample>, LargeSpecies)>,
    /// Species that the file may not have yet.
    pub species: Vec<Record>,
    /// The end and the peak of species that it has.
    pub fates: Vec<(SpeciesId, Option<Tick>, u32)>,
    pub entries: Vec<Arc<Entry>>,
    /// It hangs up once the batch has been dealt with.
    pub receipt: Option<Sender<()>>,
}

/// What a file is to forget, besides all that came after a batch's last tick.
pub struct Undone {
    /// The id of the first species founded after it.
    pub first_species: SpeciesId,
    /// The tick from which the batch has the journal anew. An earlier entry can have taken in an undone edit.
    pub journal_from: Tick,
}

/// The file's end of a [`super::Recorder`].
pub struct BatchWriter {
    connection: Connection,
    /// Until this is applied, nothing in the file has changed.
    schema: Option<Schema>,
    /// The file's `last_tick`, unless something else has written to it.
    pub last_tick: Tick,
}

impl BatchWriter {
    pub fn new(connection: Connection, schema: Schema, last_tick: Tick) -> Self {
        Self { connection, schema: Some(schema), last_tick }
    }

    pub fn write(&mut self, mut batch: RowBatch) -> Result<(), Error> {
        if self.schema.is_some() {
            disk::start_log(&self.connection)?;
            self.connection.busy_timeout(TRY_AND_REST.0)?;
        }
        let transaction = begin(&self.connection)?;
        self.schema.take().map_or(Ok(()), |schema| schema.apply(&transaction))?;
        let (from, to) = (self.last_tick as i64, batch.last_tick as i64);
        let moved = transaction
            .execute("UPDATE run SET last_tick = ?, params = ? WHERE last_tick = ?", params![to, batch.params, from])?;
        ensure!(moved == 1, "another program is recording in it");
        if batch.follows_a_gap {
            transaction.execute("UPDATE species SET ended = ? WHERE ended IS NULL", [to])?;
        }
        if let Some(Undone { first_species, journal_from }) = batch.undone {
            for table in ["series", "census"] {
                transaction.execute(&format!("DELETE FROM {table} WHERE tick > ?"), [to])?;
            }
            transaction.execute("DELETE FROM journal WHERE tick >= ?", [journal_from as i64])?;
            transaction.execute("DELETE FROM species WHERE id >= ?", [first_species.0 as i64])?;
            transaction.execute("UPDATE species SET ended = NULL WHERE ended > ?", [to])?;
        }
        transaction.execute("DELETE FROM states WHERE tick >= ?", [to])?;
        if let Some(hash) = batch.hash {
            transaction.execute("INSERT INTO states VALUES (?, ?)", params![to, hash_text(hash)])?;
        }
        // In the order of its key, a table grows at its end.
        batch.species.sort_by_key(|record| record.id);
        write_species(&transaction, &batch)?;
        write_times(&transaction, &batch)?;
        transaction.commit()?;
        self.last_tick = batch.last_tick;
        Ok(disk::empty_log(&self.connection)?)
    }
}

impl Drop for BatchWriter {
    fn drop(&mut self) {
        // If another program has the file open, the log stays until that closes it, and nothing is lost.
        if self.schema.is_none() {
            disk::end_log(&self.connection).ok();
        }
    }
}

/// It takes every lock at once, so that nothing later in the transaction has to wait.
fn begin(connection: &Connection) -> rusqlite::Result<Transaction<'_>> {
    let started = Instant::now();
    loop {
        match Transaction::new_unchecked(connection, TransactionBehavior::Exclusive) {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
            {
                thread::sleep(TRY_AND_REST.1)
            }
            outcome => return outcome,
        }
    }
}

fn write_species(transaction: &Transaction, batch: &RowBatch) -> rusqlite::Result<()> {
    let mut insert = transaction.prepare(
        "INSERT INTO species VALUES (?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET ended = excluded.ended, peak = excluded.peak",
    )?;
    for record @ Record { id, parent, name, born, ended, peak, genome, .. } in &batch.species {
        let Rgba([red, green, blue, _]) = record.colour();
        let colour = format!("#{:06x}", u32::from_be_bytes([0, red, green, blue]));
        let (parent, ended) = (parent.map(|parent| parent.0 as i64), ended.map(|tick| tick as i64));
        // Where a genome's RON is a string, the column has what is between the quotation marks.
        let unquoted = ron::from_str::<String>(genome);
        let genome = unquoted.as_deref().unwrap_or(genome);
        insert.execute(params![id.0 as i64, parent, name, colour, *born as i64, ended, peak, genome])?;
    }
    let mut update = transaction.prepare("UPDATE species SET ended = ?, peak = ? WHERE id = ?")?;
    for (id, ended, peak) in &batch.fates {
        update.execute(params![ended.map(|tick| tick as i64), peak, id.0 as i64])?;
    }
    Ok(())
}

fn write_times(transaction: &Transaction, batch: &RowBatch) -> rusqlite::Result<()> {
    let places = ", ?".repeat(super::series_columns(transaction)?.len() - 1);
    let mut insert = transaction.prepare(&format!("INSERT OR IGNORE INTO series VALUES (?{places})"))?;
    let mut count = transaction.prepare("INSERT INTO census VALUES (?, ?, ?)")?;
    for (sample, census) in &batch.samples {
        let (tick, values) = (sample.tick as i64, sample.values.iter().map(|value| value as &dyn ToSql));
        // An edit can come between two samples of one tick, and both tables are to have the same one.
        if insert.execute(params_from_iter([&tick as &dyn ToSql].into_iter().chain(values)))? == 1 {
            for (species, members) in census {
                count.execute(params![tick, species.0 as i64, members])?;
            }
        }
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
    use std::path::Path;

    use super::{super::admission::admit, *};
    use crate::{Scene, history::History, output::Replace};

    /// A writer that has made its tables, and batches that have as many rows of `census` as their last tick.
    fn start(path: &Path) -> (BatchWriter, impl Fn(Tick) -> RowBatch + use<>) {
        let (simulation, history) = History::start(Scene::open("reservoir/classic").unwrap());
        let admitted = admit(path, &simulation, &history, Replace::OwnKind).unwrap();
        let mut writer = BatchWriter::new(admitted.connection, admitted.schema, 0);
        writer.write(RowBatch::default()).unwrap();
        let batch = move |last_tick| {
            let sample = Arc::new(Sample { tick: last_tick, ..Sample::of(&simulation, Vec::new()) });
            let census = (0..last_tick).map(|id| (SpeciesId(id), 1)).collect();
            RowBatch { last_tick, samples: vec![(sample, census)], ..RowBatch::default() }
        };
        (writer, batch)
    }

    fn contents(connection: &Connection) -> (i64, i64) {
        connection
            .query_row("SELECT last_tick, (SELECT count(*) FROM census) FROM run", [], |row| row.try_into())
            .unwrap()
    }

    #[test]
    fn a_batch_that_does_not_fit_the_disk_is_left_out_whole() {
        let folder = tempfile::tempdir().unwrap();
        let (mut writer, batch) = start(&folder.path().join("run.db"));
        writer.connection.execute_batch("PRAGMA max_page_count = 20").unwrap();
        writer.write(batch(10)).unwrap();
        assert_eq!(writer.write(batch(100_000)).unwrap_err().to_string(), "the disk is full");
        assert_eq!(contents(&writer.connection), (10, 10));
    }

    #[test]
    fn with_the_log_of_a_network_file_system_a_batch_waits_for_a_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.db");
        let (mut writer, batch) = start(&path);
        disk::end_log(&writer.connection).unwrap();
        let reader = Connection::open(&path).unwrap();
        reader.execute_batch("BEGIN").unwrap();
        assert_eq!(contents(&reader), (0, 0));
        let batch = batch(10);
        let writing = thread::spawn(move || writer.write(batch));
        thread::sleep(5 * TRY_AND_REST.0);
        assert!(!writing.is_finished());
        reader.execute_batch("COMMIT").unwrap();
        writing.join().unwrap().unwrap();
        assert_eq!(contents(&reader), (10, 10));
    }
}
