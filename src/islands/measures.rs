//! The metrics and figures of a universe.

use bevy::platform::collections::HashMap;

use super::*;

/// The most islands whose populations the sidebar lists.
const MOST_LISTED: usize = 12;

/// The chance that two organisms are of different species, if they are drawn from one island, and if from any.
/// Each inhabited island counts the same, and their number comes first.
fn diversities(world: &World) -> (usize, [f64; 2]) {
    let (atlas, mut shares) = (world.resource::<Atlas>(), HashMap::new());
    let (mut inhabited, mut within) = (0.0, 0.0);
    for (number, island) in islands(world).iter().enumerate() {
        let members = || island.species().living().map(|species| (species.id, u64::from(species.members)));
        let (all, squares) =
            members().fold((0, 0), |(all, squares), (_, count)| (all + count, squares + count * count));
        if all > 0 {
            inhabited += 1.0;
            within += 1.0 - squares as f64 / (all * all) as f64;
            members().for_each(|(id, count)| {
                *shares.entry(atlas.outer(number, id)).or_insert(0.0) += count as f64 / all as f64
            });
        }
    }
    // Sorted, since a sum of fractions depends on their order.
    let mut squares: Vec<f64> = shares.into_values().map(|share| (share / inhabited) * (share / inhabited)).collect();
    squares.sort_unstable_by(f64::total_cmp);
    (inhabited as usize, [within / inhabited, 1.0 - squares.iter().sum::<f64>()])
}

/// Nei's G_ST: 0 when all islands have the same mix of species, and 1 when each has one of its own.
fn differentiation((inhabited, [within, overall]): (usize, [f64; 2])) -> Metric {
    let share = if overall > 0.0 { (1.0 - within / overall).max(0.0) } else { 0.0 };
    Metric::real("differentiation", share).only_if(inhabited > 1).described(
        "share",
        "Nei's G<sub>ST</sub>, 1 − within / overall: 0 if all inhabited islands have the same mix of species, and 1 if each has one of its own. It takes two such islands.",
    )
}

fn species(world: &World) -> &dyn AnyTaxonomy {
    WorldKind::of(world).species(world)
}

impl<M: Sync + Send> Measures for Universe<M> {
    /// The world's metrics, each pooled over the islands in its own way, and then the universe's own.
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let each: Vec<_> = islands(world).iter().map(Simulation::metrics).collect();
        let species = species(world).count();
        let pool = |(index, first): (usize, &Metric)| first.over_islands(each.iter().map(|its| its[index]), species);
        let diversities @ (inhabited, [within, overall]) = diversities(world);
        let own = [
            Metric::count("migrants", world.resource::<Islands>().migrants)
                .described("organisms", "The jumps from one island to another since tick 0."),
            Metric::real("diversity_within", within).only_if(inhabited > 0).described(
                "chance",
                "The chance that two organisms from one island are of different species. Each inhabited island counts the same.",
            ),
            Metric::real("diversity_overall", overall)
                .only_if(inhabited > 0)
                .described("chance", "The same for two organisms from any islands."),
            differentiation(diversities),
        ];
        each[0].iter().enumerate().map(pool).chain(own).collect()
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        let mut figures = vec![
            Fact::percent("Islands differ by", differentiation(diversities(world)).number()),
            Fact::new("Jumps", grouped(world.resource::<Islands>().migrants)),
            Fact::new("Species", grouped(species(world).count())),
        ];
        figures.extend(islands(world).iter().zip(1..).take(MOST_LISTED).map(|(island, number)| {
            let (alive, species) = (grouped(island.population()), grouped(island.species().count()));
            Fact::new(format!("Island {number}"), format!("{alive} alive, {species} species"))
        }));
        figures
    }

    fn charts(&self) -> ChartSpecs {
        self.island.charts
    }

    fn population(&self, world: &World) -> usize {
        world.resource::<Islands>().totals.population
    }

    fn stocks(&self, world: &World) -> Vec<Stock> {
        world.resource::<Islands>().totals.stocks().collect()
    }

    fn rounds(&self, world: &World) -> Option<u64> {
        islands(world).iter().filter_map(Simulation::rounds).min()
    }

    fn audit(&self, world: &World) -> Result<(), Error> {
        islands(world).iter().enumerate().try_for_each(|(number, island)| island.audit().map_err(on_island(number)))?;
        let members = |taxonomy: &dyn AnyTaxonomy| taxonomy.living().map(|species| species.members).sum::<u32>();
        let on_islands: u32 = islands(world).iter().map(Simulation::species).map(members).sum();
        ensure!(members(species(world)) == on_islands, "species are miscounted");
        Ok(())
    }
}
