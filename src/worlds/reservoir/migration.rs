//! Cells that jump between islands.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Reservoir,
    cell::{Body, Diet, Table},
    grid::{Direction, Occupant, Site},
    pond::{self, Pond},
};
use crate::{
    presets,
    sim::{
        Dice, Living, Preset, Tick,
        universe::{Insular, Migrant},
    },
};

/// How far from its place, in sites each way, a cell may land.
const ELBOW_ROOM: i16 = 8;

/// All that is in a cell.
#[derive(Serialize, Deserialize)]
pub struct Condition {
    energy: i32,
    minerals: u16,
    counter: u8,
    facing: u8,
    born: Tick,
    diet: Diet,
}

impl Insular for Reservoir {
    const UNIVERSE: &'static str = "reservoir-universe";
    const UNIVERSES: &'static [Preset] = presets!("universes": "reservoir");

    type Condition = Condition;

    fn condition(world: &World, cell: &Living) -> Condition {
        let Table { bodies, records, diets, .. } = Table::of(world);
        let Body { energy, minerals, counter, facing, .. } = bodies[cell.row];
        Condition {
            energy,
            minerals,
            counter,
            facing: facing.number(),
            born: records[cell.row].born,
            diet: diets[cell.row],
        }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Dice) -> Vec<bool> {
        let mut landed = Vec::new();
        pond::edit(world, migrants.len(), |pond| landed.extend(migrants.into_iter().map(|it| pond.land(it).is_some())));
        landed
    }
}

impl Pond<'_> {
    fn land(&mut self, Migrant { genome, condition, species, at }: Migrant<Reservoir>) -> Option<()> {
        let Condition { energy, minerals, counter, facing, born, diet } = condition;
        let (site, species) = (self.free_site_around(self.grid.site_at(at)?)?, self.taxonomy.join(species?));
        let (genome, facing) = (self.genes.add(&genome.0), Direction::UP.turned(facing));
        let slot = self.add_cell(Body { site, energy, genome, minerals, counter, facing, ..default() }, diet, species);
        self.records[slot.index()].born = born;
        self.ledger.introduced += i64::from(energy);
        Some(())
    }

    /// The first free site on the smallest square about a site that has one.
    fn free_site_around(&self, Site(column, row): Site) -> Option<Site> {
        let square = |reach: i16| {
            let offsets = (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| (right, down)));
            offsets.filter(move |(right, down)| right.abs().max(down.abs()) == reach)
        };
        let sites = (0..=ELBOW_ROOM).flat_map(square).map(|(right, down)| Site(column + right, row + down));
        sites.filter_map(|site| self.grid.site_at(site.centre())).find(|&site| self.grid.at(site) == Occupant::Nothing)
    }
}
