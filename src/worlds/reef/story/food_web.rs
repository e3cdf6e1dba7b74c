//! What each way of life has lately taken in from algae, light, carrion and the others.

use super::*;
use crate::view::{WebFlow, WebNode};

/// The nodes are in the order of [`Meal::index`].
pub fn web(islands: &[&World]) -> FoodWeb {
    let all = Specimen::all(islands);
    let source = |(food, place): (Food, _)| WebNode {
        name: capitalised(food.name()),
        colour: colours::of_food(food),
        place,
        members: None,
        genome: None,
    };
    let eater = |&way: &WayOfLife| {
        let groups = field_guide::groups(&all, way);
        let typical = groups.first().map(|(plan, members)| field_guide::typical(*plan, members));
        WebNode {
            name: capitalised(way.plural()),
            colour: colours::of_way(way),
            place: match way {
                WayOfLife::Grazer => [0.42, 0.0],
                WayOfLife::Basker => [0.42, 0.52],
                WayOfLife::Hunter => [1.0, 0.3],
                WayOfLife::Scavenger => [0.8, 1.0],
            },
            members: Some(all.iter().filter(|it| it.way == way).count()),
            genome: typical.or_else(|| all.iter().find(|it| it.way == way)).map(|it| as_text(it.genome)),
        }
    };
    let sources = [(Food::Algae, [0.0, 0.0]), (Food::Light, [0.0, 0.52]), (Food::Carrion, [0.36, 1.0])];
    let nodes = sources.into_iter().map(source).chain(WayOfLife::VARIANTS.iter().map(eater)).collect();

    let ticks = islands.first().map_or(0, |world| RecentMeals::ticks(world.resource::<Clock>().tick));
    let mut flows = Vec::new();
    for (&way, from) in WayOfLife::VARIANTS.iter().flat_map(|way| (0..Meal::COUNT).map(move |meal| (way, meal))) {
        let recent = islands.iter().map(|world| &world.resource::<Ledger>().meals);
        let parts: f64 = recent.flat_map(|it| [&it.now, &it.before]).map(|it| it.0[way as usize][from] as f64).sum();
        let energy = (parts / f64::from(Energy::PARTS) / ticks.max(1) as f64) as f32;
        flows.extend((energy > 0.0).then_some(WebFlow { from, to: Meal::Killed(way).index(), energy }));
    }
    FoodWeb { ticks, nodes, flows }
}
