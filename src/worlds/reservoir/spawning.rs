//! Cells that come from outside: the founder, and those that users click in.

use std::sync::LazyLock;

use bevy::prelude::*;
use rand::RngExt;
use serde::Deserialize;

use super::{
    cell::{Body, Diet, Phase},
    grid::{Direction, Occupant, Site},
    pond::{self, Pond},
    tape::Tape,
    views,
};
use crate::sim::{Dice, Purpose, Rgba, Tool};

const FACING: Purpose = Purpose::named("facing");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "Prey",
        help: "Swims, and grazes on light and organic matter.",
        colour: Rgba::hex(0xD9D65A),
        spacing: 1.0,
    },
    Tool { name: "Predator", help: "Seeks strangers and eats them.", colour: views::FOOD, spacing: 1.0 },
    Tool { name: "Plant", help: "Stays put and photosynthesises.", colour: views::LIGHT, spacing: 1.0 },
];

/// What one of the [`TOOLS`] spawns.
#[derive(Deserialize)]
struct Stock {
    diet: Diet,
    genes: Vec<u8>,
}

static STOCKS: LazyLock<Vec<Stock>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/reservoir-genomes.ron")).expect("the built-in genomes are valid")
});

pub fn add_founder(world: &mut World) {
    pond::edit(world, 1, |pond| {
        let params = pond.params;
        let site = Site(params.founder_column as i16, params.founder_row as i16);
        let facing = Direction::UP.turned(params.founder_facing);
        let body = Body { site, facing, energy: params.founder_energy, ..default() };
        pond.introduce(body, &params.founder_genome, Diet::default());
    });
}

/// Spawns a cell, half full. It takes the place of whatever is on the site, so a click always shows.
pub fn use_tool(world: &mut World, tool: usize, at: Vec2) {
    pond::edit(world, 1, |pond| {
        let Some(site) = pond.grid.site_at(at) else { return };
        pond.make_room_at(site);
        let mut dice = pond.clock.dealer(FACING).numbered((site.1 as u64) << 16 | site.0 as u64);
        let facing = level_facing(&mut dice);
        let body = Body { site, facing, energy: (pond.params.max_energy + 1) / 2, ..default() };
        pond.introduce(body, &STOCKS[tool].genes, STOCKS[tool].diet);
    });
}

/// Left or right, since a cell that swims the way that it faces would otherwise leave the light.
pub fn level_facing(dice: &mut Dice) -> Direction {
    Direction::UP.turned(if dice.random() { 2 } else { 6 })
}

impl Pond<'_> {
    /// Destroys whatever is on a site.
    pub fn make_room_at(&mut self, site: Site) {
        if let Occupant::Thing(other) = self.grid.at(site) {
            self.turnover.deaths_struck += u64::from(self.body(other).phase == Phase::Living);
            self.remove(other);
        }
    }

    /// Adds a cell on a free site. Its genes are cut to length, or padded with the last of them.
    pub fn introduce(&mut self, body: Body, genes: &[u8], diet: Diet) {
        let length = self.genes.length();
        let gene = |place: usize| (usize::from(genes[place.min(genes.len() - 1)]) % length) as u8;
        let tape = Tape((0..length).map(gene).collect());
        let genome = self.genes.add(&tape.0);
        let species = self.taxonomy.introduce(tape, &self.clock);
        self.add_cell(Body { genome, ..body }, diet, species);
        self.ledger.introduced += i64::from(body.energy);
    }
}
