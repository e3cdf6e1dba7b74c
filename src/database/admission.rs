//! Making sure that a history holds this very run, before anything is written in it.

use std::{collections::BTreeMap, ops::RangeInclusive};

use rusqlite::{OptionalExtension, Row};

use super::{
    schema::{Events, Schema, events_of},
    *,
};
use crate::{
    error::ErrorKind,
    measure::Topic,
    output::past::{self, KnownMetrics, Values},
};

pub const ANOTHER_NAME: &str = "record this one under another name";
/// The topics of all that is done to a world.
const DOINGS: [Topic; 3] = [Topic::Parameter, Topic::Action, Topic::Event];

/// A file that a run may record in.
pub struct Admitted {
    pub connection: Connection,
    pub schema: Schema,
    /// The last tick that it holds, unless it is new.
    pub last_tick: Option<Tick>,
    /// Whether what it holds after the present is to give way to this run.
    pub gives_way: bool,
    pub ahead: Landmarks,
}

/// What a file knows of ticks that the run has yet to reach.
#[derive(Default)]
pub struct Landmarks {
    hashes: BTreeMap<Tick, String>,
    /// All that a file of format 1 has to go by.
    last_row: Option<(Tick, Values)>,
}

impl Landmarks {
    /// Whether the run is on the file's course, for all that is known of this tick.
    pub fn fit(&self, simulation: &Simulation) -> bool {
        match (self.hashes.get(&simulation.tick()), &self.last_row) {
            (Some(hash), _) => *hash == hash_text(simulation.state_hash()),
            (None, Some((tick, values))) if *tick == simulation.tick() => past::has(simulation, values),
            _ => true,
        }
    }
}

pub fn admit(path: &Path, simulation: &Simulation, history: &History, replace: Replace) -> Result<Admitted, Error> {
    match examine(path, simulation, history, replace) {
        Err(error) if error.kind == ErrorKind::Occupied && replace == Replace::Anything => {
            disk::remove(path)?;
            examine(path, simulation, history, replace)
        }
        outcome => outcome,
    }
}

fn examine(path: &Path, simulation: &Simulation, history: &History, replace: Replace) -> Result<Admitted, Error> {
    let (connection, format) = disk::open_to_write(path)?;
    let (tick, own_events) = (simulation.tick(), events_of(&simulation.setup()));
    let Some(held_format) = format else {
        let schema = Schema::new(None, simulation, own_events);
        return Ok(Admitted { connection, schema, last_tick: None, gives_way: false, ahead: Landmarks::default() });
    };
    let held = Held::read(&connection, held_format, simulation, history)?;
    let last_tick = held.last_tick;
    if !held.shares_the_past()? {
        return Err(another_run(&held.description));
    }
    let gives_way = tick < last_tick && !held.shares_the_future(&own_events)?;
    if gives_way && replace == Replace::OwnKind {
        let (run, tick) = (held.description, grouped(tick));
        return Err(Error::occupied(format!(
            "it holds a run ({run}) that takes another course after tick {tick}; {ANOTHER_NAME}"
        )));
    }
    let (ahead, kept) = (held.landmarks()?, if gives_way { tick } else { last_tick });
    let events = within(&held.events, 0..=kept).chain(within(&own_events, kept.saturating_add(1)..=Tick::MAX));
    let schema = Schema::new(format, simulation, events.cloned().collect());
    Ok(Admitted { connection, schema, last_tick: Some(last_tick), gives_way, ahead })
}

fn another_run(description: &str) -> Error {
    Error::occupied(format!("it holds another run ({description}); carry that on from a save, or {ANOTHER_NAME}"))
}

fn within(events: &Events, ticks: RangeInclusive<Tick>) -> impl Iterator<Item = &(Tick, String)> {
    events.iter().filter(move |(tick, _)| ticks.contains(tick))
}

/// The run in a file, beside the one that is to record in it. They have the same world, rules and seed.
struct Held<'a> {
    connection: &'a Connection,
    simulation: &'a Simulation,
    history: &'a History,
    description: String,
    last_tick: Tick,
    same_params: bool,
    events: Events,
    /// The state hashes from the present on.
    hashes: BTreeMap<Tick, String>,
    /// For each metric, its place among the columns of `series` after `tick`.
    places: Vec<Option<usize>>,
}

impl<'a> Held<'a> {
    fn read(
        connection: &'a Connection,
        format: i32,
        simulation: &'a Simulation,
        history: &'a History,
    ) -> Result<Self, Error> {
        let (world, seed, scene, params, last_tick): (String, String, String, String, i64) =
            connection.query_row("SELECT world, seed, scene, params, last_tick FROM run", [], |row| row.try_into())?;
        let (kind, last_tick) = (simulation.kind(), last_tick as Tick);
        let (shown_world, shown_seed) = (world.escape_debug(), seed.escape_debug());
        let description = format!("the {shown_world} with seed {shown_seed}, up to tick {}", grouped(last_tick));
        if world != kind.about.name || seed != simulation.setup().seed.to_string() {
            return Err(another_run(&description));
        }
        let (maker, events, hashes) = if format < 2 {
            let events = Scene::from_ron(&scene).map(|scene| events_of(&scene)).unwrap_or_default();
            (Provenance::of_format_1(kind), events, Vec::new())
        } else {
            let (version, rules) = connection.query_row("SELECT version, rules FROM run", [], |row| row.try_into())?;
            let events = texts(connection, "SELECT tick, event FROM events WHERE tick >= ? ORDER BY rowid", 0)?;
            let hashes = texts(connection, "SELECT tick, hash FROM states WHERE tick >= ?", simulation.tick())?;
            (Provenance { version, rules }, events, hashes)
        };
        let own = Provenance::of(kind);
        if maker.rules != own.rules {
            return Err(Error::occupied(format!(
                "it holds a run under other rules ({maker}) than these ({own}); {ANOTHER_NAME}"
            )));
        }
        let columns = series_columns(connection)?;
        let places = past::places(&simulation.metrics(), &columns[1..]).ok_or_else(|| another_run(&description))?;
        // A parameter that the file lacks is newer than it.
        let params: BTreeMap<String, String> = serde_json::from_str(&params).map_err(|_| another_run(&description))?;
        let same_params = simulation
            .params()
            .settings()
            .iter()
            .all(|(name, value)| params.get(*name).is_none_or(|held| held == value));
        let hashes = hashes.into_iter().collect();
        Ok(Self { connection, simulation, history, description, last_tick, same_params, events, hashes, places })
    }

    /// Whether both went the same way, up to the present or to the file's end.
    fn shares_the_past(&self) -> rusqlite::Result<bool> {
        let (tick, end) = (self.simulation.tick(), self.last_tick);
        if tick == 0 && (end > 0 || !self.same_params) {
            return Ok(false);
        }
        if let Some(hash) = self.hashes.get(&tick) {
            if *hash == hash_text(self.simulation.state_hash()) {
                return Ok(true);
            }
            // Only what was done since recording stopped can account for another state. A few parameters alter it.
            let (held, own) = (self.entries(&DOINGS, tick..=tick)?, self.own_entries(&DOINGS, tick..=tick));
            if tick < end || own.iter().all(|entry| held.contains(entry)) {
                return Ok(false);
            }
        }
        let Some(shared) = self.latest_tick_in_common()? else { return Ok(false) };
        // What lies ahead is checked as the run reaches it.
        Ok(tick < end || shared == end || self.shares_the_stretch_from(shared)?)
    }

    /// The latest tick that both have metrics for, if those agree.
    fn latest_tick_in_common(&self) -> rusqlite::Result<Option<Tick>> {
        let mut query = self.connection.prepare("SELECT * FROM series WHERE tick = ?")?;
        let past = KnownMetrics::of(self.simulation, self.history);
        for tick in past.ticks().rev() {
            if let Some((_, values)) = query.query_row([tick as i64], |row| self.sample(row)).optional()? {
                return Ok((past.had(tick, &values) == Some(true)).then_some(tick));
            }
        }
        Ok(None)
    }

    /// A save has no metrics for the file's last few ticks, but it knows what was done and founded in them.
    fn shares_the_stretch_from(&self, shared: Tick) -> rusqlite::Result<bool> {
        let end = self.last_tick;
        let (held, own) = (self.entries(&DOINGS, shared..=end)?, self.own_entries(&DOINGS, shared..=end));
        // An edit at the last tick can have come after the recording.
        let same_doings = held.iter().all(|entry| own.contains(entry))
            && own.iter().all(|entry| entry.0 == end || held.contains(entry));
        let params_are_explained =
            self.same_params || !self.own_entries(&[Topic::Parameter], end..=Tick::MAX).is_empty();
        let founded = texts(self.connection, "SELECT id, born || name FROM species WHERE born > ?", shared)?;
        let founded = BTreeMap::from_iter(founded);
        let living = self.simulation.species().living().map(|species| (species.id.0, species.born, &*species.name));
        let records = self.history.lineage().oldest_first();
        let mut known = living.chain(records.iter().map(|record| (record.id.0, record.born, &*record.name)));
        let same_species = known.all(|(id, born, name)| match founded.get(&id) {
            Some(held) => *held == format!("{born}{name}"),
            None => born <= shared || born >= end,
        });
        Ok(same_doings && params_are_explained && same_species)
    }

    /// Whether the run has all that steered the file's, from the present to the file's end.
    fn shares_the_future(&self, own_events: &Events) -> rusqlite::Result<bool> {
        let (tick, end, edits) = (self.simulation.tick(), self.last_tick, [Topic::Parameter, Topic::Action]);
        Ok(self.same_params
            && within(&self.events, tick + 1..=end).eq(within(own_events, tick + 1..=end))
            && self.entries(&edits, tick..=end)? == self.own_entries(&edits, tick..=end))
    }

    fn landmarks(&self) -> rusqlite::Result<Landmarks> {
        let query = "SELECT * FROM series ORDER BY tick DESC LIMIT 1";
        let last_row = self.connection.query_row(query, [], |row| self.sample(row)).optional()?;
        Ok(Landmarks { hashes: self.hashes.clone(), last_row })
    }

    fn sample(&self, row: &Row) -> rusqlite::Result<(Tick, Values)> {
        let values = self.places.iter().map(|place| place.map_or(Ok(None), |place| row.get(1 + place)));
        Ok((row.get::<_, i64>(0)? as Tick, values.collect::<Result<_, _>>()?))
    }

    /// The tick and the subject of the file's journal entries on some topics, in order.
    fn entries(&self, topics: &[Topic], ticks: RangeInclusive<Tick>) -> rusqlite::Result<Vec<(Tick, String)>> {
        let topics = Vec::from_iter(topics.iter().map(<&str>::from)).join("', '");
        let query =
            format!("SELECT tick, subject FROM journal WHERE tick >= ? AND topic IN ('{topics}') ORDER BY 1, 2");
        Ok(within(&texts(self.connection, &query, *ticks.start())?, ticks).cloned().collect())
    }

    /// The same for the run's journal.
    fn own_entries(&self, topics: &[Topic], ticks: RangeInclusive<Tick>) -> Vec<(Tick, String)> {
        let entries = self.history.journal().since(*ticks.start());
        let wanted = entries.iter().filter(|entry| topics.contains(&entry.topic) && ticks.contains(&entry.tick));
        let mut entries: Vec<_> = wanted.map(|entry| (entry.tick, entry.subject.clone())).collect();
        entries.sort_unstable();
        entries
    }
}

/// The rows of a query that takes a tick, and gives a number and a text.
fn texts(connection: &Connection, query: &str, tick: Tick) -> rusqlite::Result<Vec<(u64, String)>> {
    let mut query = connection.prepare(query)?;
    query.query_map([tick as i64], |row| Ok((row.get::<_, i64>(0)? as u64, row.get(1)?)))?.collect()
}
