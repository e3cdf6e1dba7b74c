//! Creatures: genomes that are kept under a name, as a small file or as text to pass around.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{FORMAT, FileError, files, read::Fields};
use crate::{
    ensure,
    fault::{Fault, Place, excerpt, suggestion},
    ron_text,
    sim::AnyGenome,
    worlds,
};

const KEYS: [&str; 5] = ["format", "world", "name", "description", "genome"];
const NOT_A_CREATURE: &str =
    "this is not a creature, which looks like `(world: \"...\", name: \"...\", genome: \"...\")`";

/// A genome with a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    /// What it is called.
    pub name: String,
    /// What it does, or where it came from.
    pub description: String,
    /// Its genome, which knows its world.
    pub genome: AnyGenome,
}

impl Creature {
    /// How the name of a creature's file ends, after a dot.
    pub const EXTENSION: &str = "creature.ron";
    /// The most bytes of text in a creature.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Whether a file is named as a creature's is.
    pub fn is_file(path: &Path) -> bool {
        path.to_string_lossy().to_lowercase().ends_with(&format!(".{}", Self::EXTENSION))
    }

    /// Reads a file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let text = files::read_text_within(path, Self::MAX_BYTES as u64)?;
        Self::from_ron(&text).map_err(|fault| FileError::at(path, fault))
    }

    /// Reads the text of one.
    pub fn from_ron(text: &str) -> Result<Self, Fault> {
        ensure!(text.len() <= Self::MAX_BYTES, "{NOT_A_CREATURE}; it is far too long");
        let parts = Parts::of(text)?;
        let format = parts.value("format")?.unwrap_or(FORMAT);
        if !(1..=FORMAT).contains(&format) {
            let cause = format!("this Biotope reads creatures up to format {FORMAT}, not format {format}");
            return Err(parts.fault_at("format", cause));
        }
        let missing = |key| format!("the creature has no `{key}`");
        let world: String = parts.value("world")?.ok_or_else(|| missing("world"))?;
        let kind = worlds::named(&world).map_err(|cause| parts.fault_at("world", cause))?;
        let genome = kind.read_genome(parts.text_of("genome").ok_or_else(|| missing("genome"))?);
        Ok(Self {
            name: parts.value("name")?.unwrap_or_else(|| "Unnamed".into()),
            description: parts.value("description")?.unwrap_or_default(),
            genome: genome.map_err(|cause| parts.fault_at("genome", format!("the genome is damaged: {cause}")))?,
        })
    }

    /// Its text.
    pub fn to_ron(&self) -> String {
        let quoted = |text: &str| ron::to_string(text).expect("any text can be quoted");
        let world = self.genome.world();
        let genome = worlds::named(world).and_then(|kind| kind.write_genome(&self.genome));
        let values = [
            FORMAT.to_string(),
            quoted(world),
            quoted(&self.name),
            quoted(&self.description),
            genome.expect("a genome is of a known world"),
        ];
        let lines = KEYS.iter().zip(values).map(|(key, value)| format!("    {key}: {value},\n"));
        format!("(\n{})\n", lines.collect::<String>())
    }

    /// The creatures that are built in.
    pub fn shipped() -> Vec<Self> {
        let texts: Vec<&ron::value::RawValue> =
            ron::from_str(include_str!("../../assets/creatures.ron")).expect("the built-in creatures are a list");
        texts.iter().map(|text| Self::from_ron(text.get_ron()).expect("the built-in creatures are valid")).collect()
    }
}

/// The text of each key and value, as slices that know their place in the whole.
struct Parts<'t> {
    text: &'t str,
    fields: Vec<(&'t str, &'t str)>,
}

impl<'t> Parts<'t> {
    fn of(text: &'t str) -> Result<Self, Fault> {
        let fields = ron::Options::default().from_str_seed(text, Fields).map_err(|error| {
            let cause = match error.code {
                ron::Error::ExpectedNamedStructLike(_) | ron::Error::ExpectedDifferentStructName { .. } => {
                    NOT_A_CREATURE.to_owned()
                }
                code => ron_text::describe(&code),
            };
            Fault::at(Place::Text(error.span.start.line, error.span.start.col), cause)
        })?;
        for (index, &(key, _)) in fields.iter().enumerate() {
            let cause = if !KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                format!("a creature has no `{}`{}", excerpt(key), suggestion(key, KEYS))
            } else if fields[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(key)) {
                format!("`{key}` is given twice")
            } else {
                continue;
            };
            return Err(Fault::at(Place::of(key, text), cause));
        }
        Ok(Self { text, fields })
    }

    fn text_of(&self, key: &str) -> Option<&'t str> {
        self.fields.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }

    fn fault_at(&self, key: &str, cause: String) -> Fault {
        Fault::at(self.text_of(key).map_or(Place::Whole, |value| Place::of(value, self.text)), cause)
    }

    fn value<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Fault> {
        let value = self.text_of(key).map(ron_text::value).transpose();
        value.map_err(|cause| self.fault_at(key, format!("`{key}`: {cause}")))
    }
}
