//! The metrics, the figures for the sidebar, and the audit.

use super::{charts::CHARTS, *};
use crate::storage::TurnOrder;

impl Measures for Reservoir {
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let (census, totals, bodies) =
            (world.resource::<Census>(), world.resource::<Totals>(), Pieces::of(world).bodies);
        let called = world.resource::<TurnOrder<Piece>>().iter().map(|&row| &bodies[row]);
        let energy: i64 = called.filter(|body| body.phase == Phase::Living).map(|body| i64::from(body.energy)).sum();
        let taxonomy = world.resource::<Taxonomy<Tape>>();
        let cells = |name, count: i64, help| Metric::count(name, count).described("cells", help);
        let gained = |name, total: i64, help| Metric::count(name, total).described("energy", help);
        let mut metrics = vec![
            cells("cells", census.cells as i64, "The living cells."),
            Metric::count("organic", census.organic).described("pieces", "The organic matter in the water."),
            Metric::count("energy", energy).described("energy", "What the living cells hold."),
            cells("births", totals.births, "The buds since tick 0."),
            Metric::count("meals", totals.meals).described("meals", "The cells and organic matter eaten since tick 0."),
            gained("from_light", totals.from_light, "What cells have gained from light since tick 0."),
            gained("from_minerals", totals.from_minerals, "What they have gained from minerals."),
            gained("from_food", totals.from_food, "What they have gained by eating."),
            cells("deaths_starved", totals.deaths_starved, "Those who have run out of energy since tick 0."),
            cells("deaths_eaten", totals.deaths_eaten, "Those eaten alive since tick 0."),
            cells(
                "deaths_crowded",
                totals.deaths_crowded,
                "Those who have died since tick 0 of having no room to bud.",
            ),
            taxonomy.richness(),
            taxonomy.diversity(),
        ];
        metrics.extend(world.resource::<Turnover>().metrics("cells", 0));
        metrics
    }

    fn charts(&self) -> ChartSpecs {
        CHARTS
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        let (census, totals, params) =
            (world.resource::<Census>(), world.resource::<Totals>(), world.resource::<Params>());
        let tick = world.resource::<Clock>().tick;
        let date = Date::of(params, tick);
        let period = params.flash_period();
        let next_flash = match (period - tick % period).div_ceil(Tick::from(params.day_length)) {
            _ if params.gamma_mutations == 0 => "never".to_owned(),
            1 => "within a day".to_owned(),
            days => format!("in {} days", grouped(days)),
        };
        let taken = totals.from_light as f64 + totals.from_minerals as f64 + totals.from_food as f64;
        let with_share = |energy: i64| format!("{} ({:.0}%)", grouped(energy), 100.0 * energy as f64 / taken.max(1.0));
        vec![
            Fact::new(
                "Date",
                format!("Day {}, {}, year {}", grouped(date.day + 1), date.season, grouped(date.year + 1)),
            ),
            Fact::new("Gamma flash", next_flash),
            Fact::new("Living cells", grouped(census.cells)),
            Fact::new("Dead cells", grouped(census.organic)),
            Fact::new("Buds", grouped(totals.births)),
            Fact::new("From light", with_share(totals.from_light)),
            Fact::new("From minerals", with_share(totals.from_minerals)),
            Fact::new("From food", with_share(totals.from_food)),
        ]
    }

    fn population(&self, world: &World) -> usize {
        world.resource::<Census>().cells
    }

    fn audit(&self, world: &World) -> Result<(), Error> {
        let (things, grid, census) = (Pieces::of(world), world.resource::<Grid>(), world.resource::<Census>());
        let rows = things.oldest_first();
        let bodies = || rows.iter().map(|&row| &things.bodies[row]);
        let is_living = |body: &&Body| body.phase == Phase::Living;

        let cells = bodies().filter(is_living).count();
        ensure!(cells == census.cells, "{cells} cells are counted as {}", census.cells);
        ensure!(rows.len() - cells == census.organic, "organic matter is miscounted");
        ensure!(cells == world.resource::<TapeStore>().count_holders(), "genomes are held by the dead");
        let called = world.resource::<TurnOrder<Piece>>().iter().map(|&row| &things.bodies[row]);
        ensure!(cells == called.filter(is_living).count(), "not every cell has exactly one turn");

        ensure!(rows.len() == grid.count_things(), "the grid holds something that is gone");
        for (&row, body) in rows.iter().zip(bodies()) {
            let is_indexed = (grid.entry(body.site).thing(), grid.entry(body.site).genome) == (Some(row), body.genome);
            ensure!(is_indexed, "the grid has lost what is at {:?}", body.site);
        }

        let totals = world.resource::<Totals>();
        let gained = totals.introduced + totals.from_light + totals.from_minerals + totals.from_food;
        let stored: i64 = bodies().map(|body| i64::from(body.energy)).sum();
        let spent = totals.spent;
        ensure!(gained == stored + spent, "{gained} energy came in, but {stored} is stored and {spent} spent");
        Ok(())
    }
}
