//! Making a history's tables, or bringing those of an earlier format up to date.

use std::collections::BTreeMap;

use rusqlite::params;

use super::*;
use crate::{measure::Metric, ron_text, scene::SceneForm};

/// What takes the tables from each format to the next. A new file takes every step.
const STEPS: [&str; FORMAT as usize] = [include_str!("format_1.sql"), include_str!("format_2.sql")];

/// Events, each with its tick and as RON.
pub type Events = Vec<(Tick, String)>;

/// What a file needs before a recording's first batch.
pub struct Schema {
    /// The format that it has, unless it is empty.
    format: Option<i32>,
    setup: Scene,
    tick: Tick,
    metrics: Vec<Metric>,
    events: Events,
}

impl Schema {
    pub fn new(format: Option<i32>, simulation: &Simulation, events: Events) -> Self {
        Self { format, setup: simulation.setup(), tick: simulation.tick(), metrics: simulation.metrics(), events }
    }

    /// It is for inside a transaction.
    pub fn apply(&self, connection: &Connection) -> rusqlite::Result<()> {
        STEPS.iter().skip(self.format.unwrap_or(0) as usize).try_for_each(|step| connection.execute_batch(step))?;
        connection
            .execute_batch(&format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"))?;
        if self.format.is_none() {
            self.add_run(connection)?;
            connection.execute_batch(&self.series_table())?;
        }
        let columns = series_columns(connection)?;
        if !columns.iter().skip(1).eq(self.metrics.iter().map(|metric| metric.name)) {
            let columns = columns.join("\", \"");
            connection.execute_batch(&format!(
                "CREATE TABLE older_series AS SELECT * FROM series; DROP TABLE series; {};
                 INSERT INTO series (\"{columns}\") SELECT * FROM older_series; DROP TABLE older_series",
                self.series_table()
            ))?;
        }
        let Provenance { version, rules } = Provenance::of(self.setup.kind());
        connection.execute("UPDATE run SET version = ?, rules = ?", [version, rules])?;
        connection.execute("DELETE FROM events", [])?;
        let mut insert = connection.prepare("INSERT INTO events VALUES (?, ?)")?;
        self.events.iter().try_for_each(|(tick, event)| insert.execute(params![*tick as i64, event]).map(drop))
    }

    fn series_table(&self) -> String {
        let column =
            |metric: &Metric| format!(", \"{}\" {}", metric.name, if metric.is_whole() { "INTEGER" } else { "REAL" });
        format!("CREATE TABLE series (tick INTEGER PRIMARY KEY{})", String::from_iter(self.metrics.iter().map(column)))
    }

    fn add_run(&self, connection: &Connection) -> rusqlite::Result<usize> {
        let (setup, world, params) = (&self.setup, self.setup.kind().about.name, self.setup.params());
        let scene = setup
            .to_ron(SceneForm::Commented)
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        connection.execute(
            "INSERT INTO run (world, title, seed, scene, params, last_tick) VALUES (?, ?, ?, ?, ?, ?)",
            params![world, setup.title, setup.seed.to_string(), scene, params_text(params), self.tick as i64],
        )
    }
}

/// The rows of `events` for a scene.
pub fn events_of(scene: &Scene) -> Events {
    scene.events().iter().map(|(tick, event)| (*tick, ron_text::of(event))).collect()
}

/// The text of `run.params`.
pub fn params_text(params: &dyn crate::params::Parameters) -> String {
    serde_json::to_string(&BTreeMap::from_iter(params.settings())).expect("a map of strings is valid JSON")
}
