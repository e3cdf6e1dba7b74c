//! A creature, and its components.

use super::*;

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body {
    pub site: Site,
    /// The direction of its last step.
    pub heading: Heading,
    pub alive: bool,
    /// Its oscillator's period, in steps.
    pub period: u16,
    /// The reach of its probes, in sites.
    pub probe: u16,
    /// The goals of the challenge that it has reached so far.
    pub progress: u8,
    /// What it meant to do in the last tick. Its step is struck out if that failed.
    pub intent: Intent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    pub step: Option<Heading>,
    pub emits: bool,
    pub kills: bool,
}

/// What no step reads.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Origin {
    /// Only the living count as members of it.
    pub species: SpeciesId,
    pub birthplace: Site,
    pub colour: Rgba,
}

crate::pool! {
    /// The rows are in the order of ids, and none is vacant. The dead keep theirs until the round is over, and the
    /// next generation takes them over.
    #[derive(Default)]
    pub struct Creature, CreatureColumns, CreatureColumnsMut in Dense {
        id, ids: OrganismId,
        body, bodies: Body,
        brain, brains: Brain,
        genome, genomes: Genome,
        origin, origins: Origin,
    }
}

impl<'w> CreatureColumns<'w> {
    /// The rows of the living.
    pub fn living(self) -> impl Iterator<Item = Row<Creature>> {
        Row::first(self.ids.len()).filter(move |&row| self.bodies[row].alive)
    }

    pub fn living_genomes(self) -> impl Iterator<Item = &'w Genome> {
        self.living().map(move |row| &self.genomes[row])
    }

    pub fn row(&self, id: OrganismId) -> Option<Row<Creature>> {
        self.ids.binary_search(&id).ok().map(Row::new)
    }
}
