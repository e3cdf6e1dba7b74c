//! Creatures: genomes that are kept under a name, as a small file or as text to pass around.

use serde::de::DeserializeOwned;

use super::{fields::Document, *};
use crate::{ensure, sim::AnyGenome};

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
        Self::from_ron(&text).map_err(|error| FileError::new(path, error))
    }

    /// Reads the text of one.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        ensure!(text.len() <= Self::MAX_BYTES, "{NOT_A_CREATURE}; it is far too long");
        let document =
            &Document::read(text, "creature", &KEYS, NOT_A_CREATURE, |error| ron_text::describe(&error.code))?;
        let format = value(document, "format")?.unwrap_or(FORMAT);
        if !(1..=FORMAT).contains(&format) {
            let cause = format!("this Biotope reads creatures up to format {FORMAT}, not format {format}");
            return Err(error_at(document, "format", cause));
        }
        let missing = |key| format!("the creature has no `{key}`");
        let world: String = value(document, "world")?.ok_or_else(|| missing("world"))?;
        let kind = worlds::named(&world).map_err(|cause| error_at(document, "world", cause))?;
        let genome = kind.read_genome(document.field("genome").ok_or_else(|| missing("genome"))?.1);
        Ok(Self {
            name: value(document, "name")?.unwrap_or_else(|| "Unnamed".into()),
            description: value(document, "description")?.unwrap_or_default(),
            genome: genome.map_err(|cause| error_at(document, "genome", format!("the genome is damaged: {cause}")))?,
        })
    }

    /// Its text.
    pub fn to_ron(&self) -> String {
        let world = self.genome.world();
        let genome = worlds::named(world).and_then(|kind| kind.write_genome(&self.genome));
        let [world, name, description] = [world, &*self.name, &*self.description].map(ron_text::of);
        let values = [FORMAT.to_string(), world, name, description, genome.expect("a genome is of a known world")];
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

/// An error at the value of a key.
fn error_at(document: &Document, key: &str, cause: impl Into<Error>) -> Error {
    document.error_at(document.field(key).unwrap_or_default().1, cause)
}

fn value<T: DeserializeOwned>(document: &Document, key: &str) -> Result<Option<T>, Error> {
    let value = document.field(key).map(|(_, text)| ron_text::value(text)).transpose();
    value.map_err(|cause| error_at(document, key, cause.within(format!("`{key}`"))))
}
