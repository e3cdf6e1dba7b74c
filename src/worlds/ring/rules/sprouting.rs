//! Plants sprout on fertile ground, while there is room for them.

use super::*;

const SPROUTING: Purpose = Purpose::named("sprouting");

pub fn sprout(mut planting: Planting, params: Res<Params>, energies: Res<EnergyParams>, clock: Res<Clock>) {
    let rng = &mut clock.stream(SPROUTING).numbered(0);
    let due = (params.fertile_positions() * f64::from(params.sprouts) + rng.random::<f64>()) as usize;
    let room = params.most_plants().saturating_sub(planting.census.plants);
    planting.plant(due.min(room), energies.sprout, rng, fertile_position);
}

#[inline]
pub fn fertile_position(params: &Params, rng: &mut Random) -> u32 {
    let along = f64::from(rng.random_range(0..params.oases)) + rng.random::<f64>() * f64::from(params.fertile);
    ((along * params.oasis_spacing()) as u32).min(params.positions - 1)
}

/// What adding plants takes.
#[derive(SystemParam)]
pub struct Planting<'w, 's> {
    foods: Pool<'w, 's, FoodItem>,
    params: Res<'w, Params>,
    ids: ResMut<'w, Ids>,
    census: ResMut<'w, Census>,
    ledger: ResMut<'w, Ledger>,
}

impl Planting<'_, '_> {
    /// Adds so many plants of random looks, each with this energy.
    pub fn plant(
        &mut self,
        count: usize,
        energy: Energy,
        rng: &mut Random,
        place: impl Fn(&Params, &mut Random) -> u32,
    ) {
        let (mut foods, params, ids) = (self.foods.open(), &*self.params, &mut *self.ids);
        for _ in 0..count {
            let position = place(params, rng);
            let [size, shape] = [(); 2].map(|()| rng.random_range(0..params.plant_looks));
            let look = Appearance { size, shape, kind: Appearance::PLANT };
            foods.add(FoodItem::new(ids.issue(), position, look, energy));
        }
        self.census.plants += count;
        self.ledger.grown += count as Energy * energy;
    }
}
