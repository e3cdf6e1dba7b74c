//! Reads cellarium's JSON configuration files as the classic rules.

use std::fmt;

use serde::{
    Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use super::*;
use crate::{
    error::ENDS_EARLY,
    sim::{Imported, Importer, UnknownKeys},
};

pub const IMPORTER: Importer = Importer { program: "cellarium", extension: "json", read };

/// Each key that holds one of our parameters as it is.
const SAME_VALUE: &[(&str, &str)] = &[
    ("childBudMutationChance", "child_mutation"),
    ("dayDurationInTicks", "day_length"),
    ("enableDaytimes", "daytime"),
    ("enableDeadCellPinningOnSinking", "pinning"),
    ("enableDeathOnBuddingIfNotEnoughSpace", "crowding_kills"),
    ("enableForcedBuddingOnMaximalEnergyLevel", "forced_budding"),
    ("enableInstructionBud", "can_bud"),
    ("enableInstructionDetermineBurstOfMineralEnergy", "can_compare_store"),
    ("enableInstructionDetermineBurstOfMinerals", "can_compare_minerals"),
    ("enableInstructionDetermineBurstOfPhotosynthesisEnergy", "can_compare_light"),
    ("enableInstructionDetermineDepth", "can_compare_depth"),
    ("enableInstructionDetermineEnergyLevel", "can_compare_energy"),
    ("enableInstructionGetEnergyFromFood", "can_eat"),
    ("enableInstructionGetEnergyFromMinerals", "can_use_minerals"),
    ("enableInstructionGetEnergyFromPhotosynthesis", "can_photosynthesise"),
    ("enableInstructionMove", "can_move"),
    ("enableInstructionMutateRandomGene", "can_mutate"),
    ("enableInstructionShareEnergy", "can_share"),
    ("enableInstructionTouch", "can_touch"),
    ("enableInstructionTurn", "can_turn"),
    ("enableMaximizingFoodEnergy", "full_meals"),
    ("enableSeasons", "seasons"),
    ("enableTryingToBudInUnoccupiedDirection", "bud_anywhere"),
    ("enableZeroEnergyOrganic", "starved_leave_organic"),
    ("energyPerMineral", "energy_per_mineral"),
    ("firstCellDirection", "founder_facing"),
    ("firstCellGenome", "founder_genome"),
    ("gammaFlashMaxMutationsCount", "gamma_mutations"),
    ("gammaFlashPeriodInDays", "gamma_period"),
    ("genomeSize", "genome_length"),
    ("maxAkinGenomDifference", "kin_distance"),
    ("maxBurstOfFoodEnergy", "max_meal"),
    ("maxBurstOfMinerals", "floor_minerals"),
    ("maxBurstOfPhotosynthesisEnergy", "surface_light"),
    ("maxEnergy", "max_energy"),
    ("maxInstructionsPerTick", "commands_per_turn"),
    ("maxMineralHeightMultiplier", "mineral_height"),
    ("maxMinerals", "max_minerals"),
    ("maxPhotosynthesisDepthMultiplier", "light_depth"),
    ("minChildEnergy", "min_child_energy"),
    ("parentBudMutationChance", "mother_mutation"),
    ("randomMutationChance", "random_mutation"),
    ("seasonDurationInDays", "season_length"),
    ("summerDaytimeToWholeDayRatio", "summer_daylight"),
];

/// The keys that each of our other parameters is worked out from, the likeliest culprit first.
const WORKED_OUT: &[(&str, &str)] = &[
    ("width", "columns"),
    ("cellSize", "columns"),
    ("height", "rows"),
    ("cellSize", "rows"),
    ("firstCellEnergyMultiplier", "founder_energy"),
    ("firstCellIndexMultiplier", "founder_row"),
    ("randomSeed", "seed"),
];

/// Keys about cellarium's own window.
const IGNORED: &[&str] = &[
    "cellRenderingMode",
    "enableFullscreenMode",
    "enablePause",
    "enableRendering",
    "enableRenderingEnvironment",
    "enableVSync",
    "ticksPerRender",
];

fn read(text: &str, unknown: UnknownKeys) -> Result<Imported, Error> {
    let file = Config::parse(text, unknown)?;
    // The one value that cellarium's program and its `default.json` disagree on.
    let mut params = Params { random_mutation: 0.01, ..Params::default() };
    for &(key, name) in SAME_VALUE {
        if let Some(entry) = file.entry(key) {
            file.set(&mut params, name, &entry.value.0)?;
        }
    }
    // In single precision, as cellarium rounds them.
    let number = |key, default| file.number(key, default).map(|number| number as f32);
    let cell_size = number("cellSize", 8.0)?;
    if cell_size <= 0.0 {
        return Err(file.error_in("cellSize", "it has to be more than 0"));
    }
    file.set(&mut params, "columns", (number("width", 800.0)? / cell_size).trunc())?;
    file.set(&mut params, "rows", (number("height", 600.0)? / cell_size).trunc())?;
    let energy = params.min_child_energy as f32 * number("firstCellEnergyMultiplier", 3.0)?;
    file.set(&mut params, "founder_energy", energy.trunc())?;
    let site = (f32::from(params.columns) * number("firstCellIndexMultiplier", 2.5)?) as i64;
    let columns = i64::from(params.columns);
    file.set(&mut params, "founder_column", site.rem_euclid(columns))?;
    file.set(&mut params, "founder_row", site.div_euclid(columns))?;
    params.check().map_err(|error| match error.place {
        Place::Params(names) => file.blame(names, &error.cause),
        _ => error,
    })?;

    let seed = file.number("randomSeed", 0.0)?;
    if seed.fract() != 0.0 || !(f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&seed) {
        return Err(file.error_in("randomSeed", "it takes a whole number of 32 bits"));
    }
    Ok(Imported { seed: Some(u64::from(seed as i64 as u32)), params: Box::new(params) })
}

struct Config<'t> {
    text: &'t str,
    entries: Vec<KeyValue<'t>>,
}

struct KeyValue<'t> {
    /// A slice of the text, which therefore knows its place.
    key: &'t str,
    value: AsRon,
}

impl<'t> Config<'t> {
    fn parse(text: &'t str, unknown: UnknownKeys) -> Result<Self, Error> {
        let KeyValues(entries) = json5::from_str(text).map_err(|error| {
            let cause = error.to_string();
            match error.position() {
                Some(at) if !cause.starts_with("EOF") => {
                    Error::at(Place::Text(at.line + 1, at.column + 1), cause.replace(&format!(" at {at}"), ""))
                }
                _ => Error::at(Place::of(&text[text.len()..], text), ENDS_EARLY),
            }
        })?;
        let known = SAME_VALUE.iter().chain(WORKED_OUT).map(|(key, _)| *key).chain(IGNORED.iter().copied());
        let known: Vec<_> = known.collect();
        let (entries, strange): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| known.iter().any(|known| known.eq_ignore_ascii_case(entry.key)));
        let strange = strange.iter().map(|entry| (entry.key, Place::of(entry.key, text)));
        unknown.judge(IMPORTER.program, strange, &known)?;
        for (index, KeyValue { key, .. }) in entries.iter().enumerate() {
            if entries[..index].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(key)) {
                return Err(Error::at(Place::of(key, text), format!("`{key}` is set twice")));
            }
        }
        Ok(Self { text, entries })
    }

    fn entry(&self, key: &str) -> Option<&KeyValue<'t>> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    fn number(&self, key: &str, default: f64) -> Result<f64, Error> {
        let Some(entry) = self.entry(key) else { return Ok(default) };
        let number = entry.value.0.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.error_in(key, "it takes a number"))
    }

    fn set(&self, params: &mut Params, name: &str, value: impl ToString) -> Result<(), Error> {
        params.set(name, &value.to_string()).map(drop).map_err(|error| self.blame(&[name], &error.cause))
    }

    /// A fault at the first key in the file from which one of these parameters comes.
    fn blame(&self, names: &[&str], cause: &str) -> Error {
        let sources = |name| SAME_VALUE.iter().chain(WORKED_OUT).filter(move |(_, own)| own == name);
        match names.iter().flat_map(sources).find(|(key, _)| self.entry(key).is_some()) {
            Some((key, _)) => self.error_in(key, cause),
            None => cause.to_owned().into(),
        }
    }

    fn error_in(&self, key: &str, cause: &str) -> Error {
        let place = self.entry(key).map_or(Place::Whole, |entry| Place::of(entry.key, self.text));
        Error::at(place, format!("in `{key}`: {cause}"))
    }
}

/// An object's entries in the order of the file, repeats included.
struct KeyValues<'t>(Vec<KeyValue<'t>>);

impl<'t> Deserialize<'t> for KeyValues<'t> {
    fn deserialize<D: Deserializer<'t>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for KeyValues<'t> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a cellarium configuration")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push(KeyValue { key, value });
        }
        Ok(self)
    }
}

/// A JSON value as RON text.
struct AsRon(String);

impl<'t> Deserialize<'t> for AsRon {
    fn deserialize<D: Deserializer<'t>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(String::new())).map(Self)
    }
}

impl<'t> Visitor<'t> for AsRon {
    type Value = String;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number, true, false or a list of numbers")
    }

    fn visit_bool<E: serde::de::Error>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_i64<E: serde::de::Error>(self, value: i64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_u64<E: serde::de::Error>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_f64<E: serde::de::Error>(self, value: f64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_str<E: serde::de::Error>(self, value: &str) -> Result<String, E> {
        Ok(format!("{value:?}"))
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut list: A) -> Result<String, A::Error> {
        let mut numbers = Vec::new();
        while let Some(number) = list.next_element::<f64>()? {
            numbers.push(number.to_string());
        }
        Ok(format!("[{}]", numbers.join(", ")))
    }
}
