//! The cost of migration between the islands of a universe.

use std::time::Instant;

use biotope::{Scene, Simulation, islands::deal, worlds};

use crate::{Options, Outcome, median};

const WARMUP: u64 = 3050;
const TICKS: u64 = 200;

pub fn measure(options: &Options) -> Outcome {
    let heading = format!("{:>12}{:>16}{:>12}{:>16}", "organisms", "µs a migrant", "bytes", "of a period");
    let presets = worlds::universes().flat_map(|kind| kind.about.presets);
    for preset in options.choose("migration", &heading, presets, |preset| preset.name) {
        let mut warm = Simulation::new(Scene::open(preset.name)?);
        warm.run(WARMUP)?;
        let (scene, parts) = (warm.snapshot(), warm.kind().parts().ok_or("it is no universe")?);
        let (routes, mut costs, mut shares, mut size) = (parts.routes(&scene), Vec::new(), Vec::new(), 0.0);
        for _ in 0..options.repeats.get() {
            let mut islands: Vec<_> = parts.split(&scene).into_iter().map(Simulation::new).collect();
            let started = Instant::now();
            islands.iter_mut().try_for_each(|island| island.run(TICKS))?;
            let period = started.elapsed().as_secs_f64() * f64::from(routes.migration_period) / TICKS as f64;
            let started = Instant::now();
            let offer = |(number, island)| parts.offer(island, number, &routes);
            let parcels: Vec<_> = islands.iter().enumerate().flat_map(offer).collect();
            let (bytes, mut receipts) = (parcels.iter().map(|parcel| parcel.bytes.len()).sum::<usize>(), Vec::new());
            for (island, parcels) in islands.iter_mut().zip(deal(parcels, routes.count(), |parcel| parcel.to)) {
                receipts.extend(parts.land(island, parcels)?);
            }
            let homes = islands.iter_mut().zip(deal(receipts, routes.count(), |receipt| receipt.home));
            let migrants = homes.map(|(island, receipts)| parts.see_off(island, receipts)).sum::<u64>() as f64;
            let seconds = started.elapsed().as_secs_f64();
            size = bytes as f64 / migrants;
            costs.push(1e6 * seconds / migrants);
            shares.push(100.0 * seconds / period);
        }
        let (cost, share) = (median(costs), median(shares));
        println!("{:<32}{:>12}{cost:>16.1}{size:>12.0}{share:>15.2}%", preset.name, warm.population());
    }
    Ok(())
}
