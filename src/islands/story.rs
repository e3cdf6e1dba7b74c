//! The story of a universe: a first is that of any island, and the guide and the web are of them all.

use super::*;
use crate::{
    sim::{First, Story},
    view::{Ancestor, FoodWeb, GuidePage},
};

/// It holds the story of one island.
pub struct OfIslands(pub &'static dyn Story);

fn worlds(universe: &World) -> Vec<&World> {
    islands(universe).iter().map(|island| &island.world).collect()
}

// There are no universes of universes, so each of these is given one world.
impl Story for OfIslands {
    fn firsts(&self) -> Vec<&'static str> {
        self.0.firsts()
    }

    fn holding(&self, world: &World, names: &[&'static str]) -> Vec<First> {
        let (map, mut found) = (Map::of(world), Vec::<First>::new());
        for (number, island) in worlds(world).into_iter().enumerate() {
            for First { name, text, example } in self.0.holding(island, names) {
                if found.iter().all(|earlier| earlier.name != name) {
                    let text = format!("Island {}: {text}", number + 1);
                    found.push(First { name, text, example: map.outer_id(number, example) });
                }
            }
        }
        found
    }

    fn field_guide(&self, universe: &[&World]) -> Vec<GuidePage> {
        let map = Map::of(universe[0]);
        let outer = |page: GuidePage| GuidePage { example: map.outer_id(page.island, page.example), ..page };
        self.0.field_guide(&worlds(universe[0])).into_iter().map(outer).collect()
    }

    fn food_web(&self, universe: &[&World]) -> FoodWeb {
        self.0.food_web(&worlds(universe[0]))
    }

    fn ancestry(&self, world: &World, id: OrganismId) -> Vec<Ancestor> {
        let (number, inner) = Map::of(world).inner_id(id);
        self.0.ancestry(&islands(world)[number].world, inner)
    }
}
