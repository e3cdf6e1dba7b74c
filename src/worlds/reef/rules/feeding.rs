//! Filters graze, fronds bask and stomachs digest. Grazers that want more than their plot has share it in proportion.

use strum::EnumCount;

use super::{schooling::herding_gain, *};

/// What one animal would take from its plot.
#[derive(Clone, Copy)]
struct Mouthful {
    plot: u32,
    algae: Energy,
}

/// Of one way of life.
#[derive(Clone, Copy, Default)]
struct Totals {
    grazed: u64,
    basked: u64,
    wasted: u64,
}

/// `demand` is all that is wanted of each plot. It is 0 between two beats.
pub fn feed(
    mut animals: Pool<Animal>,
    mut plots: ResMut<Plots>,
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
    mut demand: Local<Vec<u64>>,
) {
    let (water, params, demand) = (&*plots, &*params, &mut *demand);
    let mouthfuls =
        animals.map_shares(|all| Vec::from_iter(all.rows().map(|row| mouthful(&all.read(), row, water, params))));
    let mouthfuls = mouthfuls.concat();
    demand.resize(water.algae.len(), 0);
    mouthfuls.iter().for_each(|it| demand[it.plot as usize] += it.algae);

    let shares = animals.map_shares(|mut all| {
        let mut by_way = [Totals::default(); WayOfLife::COUNT];
        for row in all.rows() {
            let Mouthful { plot, algae: wanted } = mouthfuls[all.in_pool(row).index()];
            let (supply, demand) = (u64::from(water.algae[plot as usize].0), demand[plot as usize]);
            let grazed = if demand <= supply { wanted } else { Energy((u64::from(wanted.0) * supply / demand) as u32) };
            let basked = sunshine(&all.read(), row, water.light[plot as usize], params);
            let totals = &mut by_way[all.vitals[row].diet.way_of_life() as usize];
            totals.grazed += grazed;
            totals.basked += basked;
            totals.wasted += digest(&mut all, row, grazed, basked, params);
        }
        by_way
    });

    for plot in mouthfuls.iter().map(|it| it.plot as usize) {
        let wanted = std::mem::take(&mut demand[plot]).min(Energy::MOST.0.into());
        // What no grazer got, through rounding, stays counted as spent.
        ledger.spent += plots.algae[plot].take(Energy(wanted as u32));
    }
    for (&way, Totals { grazed, basked, wasted }) in
        shares.into_iter().flat_map(|it| WayOfLife::VARIANTS.iter().zip(it))
    {
        ledger.spent = ledger.spent + wasted - grazed;
        ledger.from_light += basked;
        ledger.eaten[Food::Algae as usize] += grazed;
        ledger.eaten[Food::Light as usize] += basked;
        *ledger.meals.now.of(way, Meal::Algae) += grazed;
        *ledger.meals.now.of(way, Meal::Light) += basked;
    }
}

/// Filters and fronds grow more slowly than the trunk: with its power of 3/4.
#[inline(always)]
fn surface(trunk: f32) -> f32 {
    trunk.sqrt() * stature_of(trunk)
}

#[inline(always)]
fn mouthful(all: &AnimalColumns, row: Row<Animal>, plots: &Plots, params: &Params) -> Mouthful {
    let (plot, speed) = (plots.at(all.positions[row].at), all.motions[row].speed.abs());
    let rate = grazing(&all.bodies[row], all.vitals[row].trunk, speed, plots.algae[plot].amount(), params);
    Mouthful { plot: plot as u32, algae: Energy::of(TICKS * rate * herding_gain(all.minds[row].escort, params)) }
}

/// The algae taken in a tick. A filter works best at a speed of 1, and not at all at rest.
#[inline(always)]
pub fn grazing(body: &Body, trunk: f32, speed: f32, algae: f32, params: &Params) -> f32 {
    let mouth = body.filter * surface(trunk);
    params.grazing * mouth * algae * speed / ((algae + params.half_meal) * (1.0 + speed * speed))
}

#[inline(always)]
fn sunshine(all: &AnimalColumns, row: Row<Animal>, light: f32, params: &Params) -> Energy {
    let (speed, shade) = (all.motions[row].speed, all.minds[row].shade);
    Energy::of(TICKS * basking(&all.bodies[row], all.vitals[row].trunk, speed, shade, light, params))
}

/// The light taken in a tick. A frond works best at rest, and far from other fronds.
#[inline(always)]
pub fn basking(body: &Body, trunk: f32, speed: f32, shade: f32, light: f32, params: &Params) -> f32 {
    let (leaf, unrest) = (body.frond * surface(trunk), speed / params.stillness);
    params.basking * leaf * light / ((1.0 + unrest * unrest) * (1.0 + params.shade * shade))
}

/// Stores what its gut yields of these and of some of the meat in its stomach, and gives what is wasted.
#[inline(always)]
fn digest(all: &mut AnimalColumnsMut, row: Row<Animal>, grazed: Energy, basked: Energy, params: &Params) -> Energy {
    let (vitals, body) = (&mut all.vitals[row], &all.bodies[row]);
    let meat = vitals.stomach.take(Energy::of(TICKS * params.digestion * vitals.trunk));
    vitals.diet.add(Food::Algae, grazed.amount() * body.plant_yield);
    vitals.diet.add(Food::Light, basked.amount() * body.plant_yield);
    let mut food = grazed + basked + meat;
    let yielded = food.take((grazed + basked).share(body.plant_yield) + meat.share(body.meat_yield));
    food + vitals.energy.fill(yielded)
}
