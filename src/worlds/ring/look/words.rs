//! Genomes and their tracts, read out in words.

use super::*;
use crate::worlds::ring::rules::{senses::BUILT_IN, sensing::AnySense};

pub fn heading(sense: usize) -> Section {
    Section::Heading(if sense == VISION { "When it sees" } else { "When it is" })
}

/// A tract as it works in a world.
pub fn reflex(tract: Tract, sense: &AnySense, params: &Params, marked: bool) -> Reflex {
    let cause = (sense.trigger_words)(params.in_effect(tract.trigger));
    Reflex { cause, effect: action(sense, tract.action, params.social), strength: tract.affinity.to_string(), marked }
}

pub fn action(sense: &AnySense, action: u8, social: bool) -> String {
    match (sense.deed)(action, social) {
        Deed::Step { turn: false } => "step forward".into(),
        Deed::Step { turn: true } => "turn and step".into(),
        Deed::Eat => "eat".into(),
        Deed::Give => "give".into(),
        Deed::Show(shape) => format!("show shape {shape}"),
        Deed::Bear(Litter { children: 1, sixteenths }) => format!("bear a child with {sixteenths}/16"),
        Deed::Bear(Litter { sixteenths, .. }) => format!("bear twins with {sixteenths}/16 each"),
        Deed::Learn { change: more @ 0.. } => format!("like the last act {more} more"),
        Deed::Learn { change } => format!("like the last act {} less", -change),
    }
}

impl Genotype for Genome {
    fn genes(&self) -> Vec<Fact> {
        let Appearance { size, shape, kind } = self.look;
        let mut genes = vec![Fact::new("Size", size), Fact::new("Shape", shape), Fact::new("Type", kind)];
        for (tracts, sense) in self.senses.iter().zip(BUILT_IN) {
            genes.extend(tracts.iter().map(|tract| {
                let [plain, social] = [false, true].map(|social| action(sense, tract.action, social));
                let action = if plain == social { plain } else { format!("{plain} (if social, {social})") };
                Fact::new((sense.trigger_words)(tract.trigger), format!("{action}, affinity {}", tract.affinity))
            }));
        }
        genes
    }

    fn role(&self) -> &'static str {
        if self.look.eats_meat() { "meat eaters" } else { "grazers" }
    }
}
