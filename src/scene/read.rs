//! Reading a scene from RON, with a line and a column for every error.

use ron::value::RawValue;
use serde::{
    Deserializer,
    de::{DeserializeSeed, Error as _, IgnoredAny, MapAccess, Visitor},
};

use super::{
    fields::{Fields, Key, Pairs, is_not_a},
    *,
};
use crate::{basics::Tick, params::Parameters, sim::Event};

const KEYS: &[&str] = &[
    "format",
    "version",
    "rules",
    "world",
    "title",
    "description",
    "seed",
    "params",
    "past_events",
    "events",
    "state",
    "packed_state",
    "history",
];

pub fn scene(text: &str) -> Result<Scene, Error> {
    let mut reader = Reader::new(text);
    reader.read()?;
    let Some(kind) = reader.kind else {
        let hint = suggestion("", worlds::all().map(|kind| kind.about.name));
        return Err(format!("the scene names no `world`{hint}").into());
    };
    if reader.state_skipped {
        reader = Reader { kind: Some(kind), ..Reader::new(text) };
        reader.read()?;
    }
    reader.unpack(kind)?;
    let params = reader.params(kind)?;
    let mut scene = Scene::new(kind, params, reader.state.take()).map_err(|error| reader.locate(error))?;
    reader.set_events(&mut scene)?;
    scene.history = reader.history(&scene)?.map(|history| Box::new(history) as _);
    let unsaid = if reader.format == 1 { Provenance::of_format_1(kind) } else { Provenance::of(kind) };
    let (version, rules) = (reader.version.unwrap_or(unsaid.version), reader.rules.unwrap_or(unsaid.rules));
    scene.made_by = Some(Provenance { version, rules });
    (scene.title, scene.description, scene.seed) = (reader.title, reader.description, reader.seed);
    Ok(scene)
}

/// The parts of a scene that have been read so far.
#[derive(Default)]
struct Reader<'t> {
    text: &'t str,
    /// The key of each part read, as it stands in the text.
    keys: Vec<&'t str>,
    /// An error with a better place or cause than the one that carries it out of the parser.
    error: Option<Error>,
    format: u32,
    version: Option<String>,
    rules: Option<String>,
    kind: Option<Kind>,
    title: String,
    description: String,
    seed: u64,
    settings: Pairs<'t>,
    past_events: Option<(&'t str, Vec<(Tick, Event)>)>,
    events: Option<(&'t str, Vec<(Tick, Event)>)>,
    state: Option<Box<dyn SavedState>>,
    history: Option<(&'t str, History)>,
    /// The key and the lines of a packed state.
    packed: Option<(&'t str, Vec<&'t str>)>,
    /// Whether the state came before the world's name, without which it cannot be read.
    state_skipped: bool,
}

impl<'t> Reader<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, format: FORMAT, ..Self::default() }
    }

    fn read(&mut self) -> Result<(), Error> {
        let text = self.text;
        ron::Options::default().from_str_seed(text, &mut *self).map_err(|error| {
            let cause = match is_not_a("Scene", &error) {
                true => "this is not a scene, which is RON and starts with `(`".to_owned(),
                false => ron_text::describe(&error.code),
            };
            self.error.take().unwrap_or(Error::at(Place::from(&error), cause))
        })
    }

    fn error_at(&self, part: &str, cause: impl Into<Error>) -> Error {
        Error::at(Place::of(part, self.text), cause)
    }

    fn refuse<E: serde::de::Error>(&mut self, part: &str, cause: impl Into<Error>) -> E {
        E::custom(self.error.insert(self.error_at(part, cause)))
    }

    fn params(&self, kind: Kind) -> Result<Box<dyn Parameters>, Error> {
        let (mut params, mut named) = (kind.default_params(), Vec::new());
        params.set_defaults_of(self.format)?;
        for &(name, value) in &self.settings {
            let param = params.set(name, value).map_err(|cause| self.error_at(name, cause))?;
            if named.contains(&param.name) {
                return Err(self.error_at(name, format!("`{name}` is set twice")));
            }
            named.push(param.name);
        }
        if self.format < FORMAT && self.state.is_some() {
            kind.upgrade_params(&mut *params, self.format);
        }
        Ok(params)
    }

    fn set_events(&mut self, scene: &mut Scene) -> Result<(), Error> {
        if let Some((key, past)) = self.past_events.take() {
            scene.set_all_events(past).map_err(|cause| self.error_at(key, cause))?;
        }
        let Some((key, events)) = self.events.take() else { return Ok(()) };
        // With no state, those that were past are to come again.
        let events = [scene.events_past_and_due().1, &events].concat();
        // Format 1 has one list for both.
        let set = if self.format == 1 && scene.events().is_empty() { Scene::set_all_events } else { Scene::set_events };
        set(scene, events).map_err(|cause| self.error_at(key, cause))
    }

    fn history(&mut self, scene: &Scene) -> Result<Option<History>, Error> {
        let Some((key, history)) = self.history.take() else { return Ok(None) };
        let checked = match scene.state() {
            Some(state) => history.check(state.tick()),
            None => Err("the scene has no `state` for it to lead up to".into()),
        };
        checked
            .map_err(|cause| self.error_at(key, format!("`history` cannot be used, and can be deleted: {cause}")))?;
        Ok(Some(history))
    }

    fn unpack(&mut self, kind: Kind) -> Result<(), Error> {
        let Some((key, lines)) = &self.packed else { return Ok(()) };
        if self.state.is_some() {
            return Err(self.error_at(key, "a scene has a `state` or a `packed_state`, and not both"));
        }
        self.state = Some(packed::read(kind, self.format, lines).map_err(|cause| self.error_at(key, cause))?);
        Ok(())
    }

    /// Turns the parameter or entity that an error names into a place in the text.
    fn locate(&self, error: Error) -> Error {
        let mut keys = self.keys.iter().copied();
        let part = match error.place {
            Place::Params(names) => names
                .iter()
                .find_map(|name| self.settings.iter().map(|(key, _)| *key).find(|key| key.eq_ignore_ascii_case(name))),
            Place::Item(list, index) => item_text(self.text, list, index),
            Place::Whole | Place::Text(..) => None,
        };
        match part.or_else(|| keys.find(|key| key.to_ascii_lowercase().ends_with("state"))) {
            Some(part) => self.error_at(part, error.cause),
            None => error,
        }
    }

    fn read_part<A: MapAccess<'t>>(&mut self, key: &'t str, map: &mut A) -> Result<(), A::Error> {
        match key.to_ascii_lowercase().as_str() {
            "format" => {
                let format: u32 = map.next_value()?;
                if !(1..=FORMAT).contains(&format) {
                    let cause = format!(
                        "this Biotope reads scenes up to format {FORMAT}, not format {format}; a later one may open it"
                    );
                    return Err(self.refuse(key, cause));
                }
                self.format = format;
            }
            "version" => self.version = Some(map.next_value()?),
            "rules" => self.rules = Some(map.next_value()?),
            "world" => {
                let name: String = map.next_value()?;
                self.kind = Some(worlds::named(&name).map_err(|cause| self.refuse(key, cause))?);
            }
            "title" => self.title = map.next_value()?,
            "description" => self.description = map.next_value()?,
            "seed" => {
                let text = map.next_value::<&RawValue>()?.trim().get_ron();
                let cause =
                    || format!("`seed` cannot be `{}`: it takes a whole number from 0 to {}", excerpt(text), u64::MAX);
                self.seed = ron_text::value(text).map_err(|_| self.refuse(key, cause()))?;
            }
            "params" => self.settings = map.next_value_seed(Fields)?,
            "past_events" => self.past_events = Some((key, map.next_value()?)),
            "events" => self.events = Some((key, map.next_value()?)),
            "history" => self.history = Some((key, map.next_value()?)),
            "packed_state" => self.packed = Some((key, map.next_value()?)),
            "state" => match self.kind {
                Some(kind) => self.state = Some(map.next_value_seed(StateOf(kind))?),
                None => self.state_skipped = map.next_value::<IgnoredAny>().map(|_| true)?,
            },
            "scene" | "ticks" | "vary" => {
                let cause = format!("a scene has no `{key}`; a plan has, and `biotope sweep` runs one");
                return Err(self.refuse(key, cause));
            }
            _ => {
                let is_param = self.kind.is_some_and(|kind| kind.default_params().find(key).is_ok());
                let inside = || format!("; a parameter goes inside `params: ({key}: …)`");
                let hint = if is_param { inside() } else { suggestion(key, KEYS.iter().copied()) };
                return Err(self.refuse(key, format!("a scene has no `{}`{hint}", excerpt(key))));
            }
        }
        Ok(())
    }
}

impl<'t> DeserializeSeed<'t> for &mut Reader<'t> {
    type Value = ();

    fn deserialize<D: Deserializer<'t>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_struct("Scene", KEYS, self)
    }
}

impl<'t> Visitor<'t> for &mut Reader<'t> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a scene")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Key::Any(key)) = map.next_key()? {
            if self.keys.iter().any(|earlier| earlier.eq_ignore_ascii_case(key)) {
                return Err(self.refuse(key, format!("`{key}` is given twice")));
            }
            self.keys.push(key);
            self.read_part(key, &mut map)?;
        }
        Ok(())
    }
}

/// Reads `state` as that of one kind of world.
struct StateOf(Kind);

impl<'t> DeserializeSeed<'t> for StateOf {
    type Value = Box<dyn SavedState>;

    fn deserialize<D: Deserializer<'t>>(self, from: D) -> Result<Self::Value, D::Error> {
        self.0.read_state(&mut <dyn erased_serde::Deserializer>::erase(from)).map_err(D::Error::custom)
    }
}

/// The text of one item of a list in the state. Only a faulty file pays for these further passes.
fn item_text<'t>(text: &'t str, list: &str, index: usize) -> Option<&'t str> {
    let field = |text: &'t str, name: &str| {
        Some(Fields::of(text).ok()?.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1)
    };
    let items: Vec<&RawValue> = ron::from_str(field(field(text, "state")?, list)?).ok()?;
    Some(items.get(index)?.trim().get_ron())
}
