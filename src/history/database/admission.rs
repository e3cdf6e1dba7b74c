//! Opening a history to record in: making its tables, or making sure that it holds this very run.

use std::{collections::BTreeMap, path::Path};

use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

use super::{APPLICATION_ID, FORMAT, Trouble, connect, series_columns};
use crate::{
    ensure,
    history::{History, Sample},
    scene::Form,
    sim::{Simulation, Tick, grouped},
};

const ANOTHER_NAME: &str = "record this one under another name";

/// Opens a file for this run, and gives the last tick that it holds, unless it is new.
pub fn admit(path: &Path, simulation: &Simulation, history: &History) -> Result<(Connection, Option<Tick>), Trouble> {
    let (mut connection, is_empty) = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    let last_tick = if is_empty { None } else { Some(check_same_run(&connection, simulation, history)?) };
    // With a write-ahead log, a batch survives a killed program, and others can query while it runs.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
    if is_empty {
        make_tables(&mut connection, simulation)?;
    }
    Ok((connection, last_tick))
}

/// The text of `run.params`.
pub fn params_text(simulation: &Simulation) -> String {
    let names = simulation.params().table().iter().map(|param| param.name);
    let params: BTreeMap<_, _> = names.zip(simulation.params().values()).collect();
    serde_json::to_string(&params).expect("a map of strings is valid JSON")
}

fn make_tables(connection: &mut Connection, simulation: &Simulation) -> Result<(), Trouble> {
    let (setup, mut scene) = (simulation.setup(), Vec::new());
    setup.write(Form::Commented, &mut scene).map_err(|error| error.to_string())?;
    let column = |metric: &crate::sim::Metric| {
        format!(", \"{}\" {}", metric.name, if metric.is_whole() { "INTEGER" } else { "REAL" })
    };
    let columns: String = simulation.metrics().iter().map(column).collect();
    let transaction = connection.transaction()?;
    transaction.execute_batch(include_str!("tables.sql"))?;
    transaction.execute_batch(&format!(
        "CREATE TABLE series (tick INTEGER PRIMARY KEY{columns});
         PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
    ))?;
    let (world, scene) = (setup.kind().about().name, String::from_utf8_lossy(&scene));
    transaction.execute(
        "INSERT INTO run VALUES (?, ?, ?, ?, ?, ?)",
        params![world, setup.title, setup.seed.to_string(), scene, params_text(simulation), simulation.tick() as i64],
    )?;
    Ok(transaction.commit()?)
}

fn check_same_run(connection: &Connection, simulation: &Simulation, history: &History) -> Result<Tick, Trouble> {
    let (world, seed, params, last_tick): (String, String, String, i64) =
        connection.query_row("SELECT world, seed, params, last_tick FROM run", [], |row| row.try_into())?;
    let (tick, last_tick) = (simulation.tick(), last_tick as Tick);
    let held =
        format!("the {} with seed {}, up to tick {}", world.escape_debug(), seed.escape_debug(), grouped(last_tick));
    let same_params = params == params_text(simulation);
    let is_same = world == simulation.kind().about().name
        && seed == simulation.setup().seed.to_string()
        && (tick > 0 || last_tick == 0 && same_params)
        && series_columns(connection)?.get(1..) == Some(history.metrics())
        && latest_shared_sample_agrees(connection, simulation, history)?;
    ensure!(is_same, "it holds another run ({held}); carry that on from a save, or {ANOTHER_NAME}");
    ensure!(
        tick >= last_tick || same_params && !has_later_edits(connection, tick, history)?,
        "it holds a run ({held}) that takes another course after tick {}; {ANOTHER_NAME}",
        grouped(tick)
    );
    Ok(last_tick)
}

/// Running totals such as births soon tell any two runs apart.
fn latest_shared_sample_agrees(
    connection: &Connection,
    simulation: &Simulation,
    history: &History,
) -> rusqlite::Result<bool> {
    let mut query = connection.prepare("SELECT * FROM series WHERE tick = ?")?;
    let values = |row: &Row| (1..=history.metrics().len()).map(|column| row.get(column)).collect();
    let now = Sample::of(simulation, Vec::new());
    // An edit can make the present differ from a sample at the same tick, and the file may have either.
    let samples: Vec<_> = history.samples().iter().map(|sample| &**sample).chain([&now]).collect();
    for at_one_tick in samples.chunk_by(|a, b| a.tick == b.tick).rev() {
        if let Some(held) = query.query_row([at_one_tick[0].tick as i64], values).optional()? {
            let held: Vec<Option<f64>> = held;
            return Ok(at_one_tick.iter().any(|sample| sample.values == held));
        }
    }
    Ok(false)
}

/// Whether the file tells of an edit, at `tick` or after, that this run has not had.
fn has_later_edits(connection: &Connection, tick: Tick, history: &History) -> rusqlite::Result<bool> {
    let query = "SELECT count(*) FROM journal WHERE tick >= ? AND topic IN ('parameter', 'action')";
    let held: i64 = connection.query_row(query, [tick as i64], |row| row.get(0))?;
    Ok(held as usize != history.journal().since(tick).iter().filter(|entry| entry.is_edit()).count())
}
