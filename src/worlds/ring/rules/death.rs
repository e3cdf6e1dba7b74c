//! A dead animal leaves a corpse, which holds what was paid for its body.

use super::*;

/// What a death changes, once the animal has left its row.
#[derive(SystemParam)]
pub struct Burial<'w, 's> {
    foods: Pool<'w, 's, FoodItem>,
    census: ResMut<'w, Census>,
    ledger: ResMut<'w, Ledger>,
    taxonomy: ResMut<'w, Taxonomy<Genome>>,
}

impl Burial<'_, '_> {
    pub fn bury(&mut self, dead: impl IntoIterator<Item = Remains>) {
        let (mut foods, census, ledger) = (self.foods.open(), &mut *self.census, &mut *self.ledger);
        for Remains { id, body, record } in dead {
            ledger.spent += body.energy;
            census.count_animal(&body, &record, -1);
            if let Some(species) = record.species {
                self.taxonomy.leave(species);
            }
            if record.flesh > 0 {
                let look = Appearance { kind: Appearance::CORPSE, ..body.look };
                foods.add(FoodItem::new(id, body.position, look, record.flesh));
            }
        }
    }
}

pub fn leave_corpses(mut burial: Burial, mut agendas: ResMut<Agendas>) {
    let mut deaths = [0; 2];
    let dead = agendas.iter_mut().flat_map(|agenda| agenda.dead.drain(..));
    burial.bury(dead.inspect(|remains| deaths[usize::from(remains.body.wounded)] += 1));
    burial.ledger.deaths_starved += deaths[0];
    burial.ledger.deaths_killed += deaths[1];
}
