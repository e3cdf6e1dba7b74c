//! Budding: a cell splits its energy with a copy of itself.

use super::{
    cell::{Body, Slot},
    genome,
    grid::{Direction, Occupant, Site},
    pond::Pond,
    tape::Tape,
};
use crate::sim::{Bits, Chance, Purpose};

const BUDDING: Purpose = Purpose::named("budding");

impl Pond<'_> {
    #[inline(never)]
    pub fn bud(&mut self, mother: Slot, aim: Direction) {
        if self.body(mother).energy < 2 * self.params.min_child_energy {
            return;
        }
        match self.room_for_child(self.bodies[mother.index()].site, aim) {
            Some(site) => self.give_birth(mother, site),
            None if self.params.crowding_kills => {
                self.ledger.deaths_crowded += 1;
                self.kill(mother);
            }
            None => {}
        }
    }

    #[inline]
    fn room_for_child(&self, from: Site, aim: Direction) -> Option<Site> {
        // All are looked at, which is quicker than a branch for each.
        let tries = if self.params.bud_anywhere { 8 } else { 1 };
        let is_free = |eighths| self.grid.tenant_beside(from, aim.turned(eighths)).occupant() == Occupant::Nothing;
        let mut free = Bits((0..tries).map(|eighths| u64::from(is_free(eighths)) << eighths).sum());
        free.next().map(|eighths| self.grid.beside(from, aim.turned(eighths as u8)))
    }

    fn give_birth(&mut self, mother: Slot, site: Site) {
        let body = *self.body(mother);
        let energy = body.energy / 2;
        self.body(mother).energy -= energy;
        let genome = self.genes.share(body.genome);
        let child = Body { site, energy, genome, minerals: 0, counter: 0, ..body };
        let child = self.add_cell(child, self.diets[mother.index()].faded(), self.records[mother.index()].species);
        self.ledger.births += 1;

        let mut dice = self.clock.dealer(BUDDING).dice(self.ids[mother.index()]);
        for (cell, chance) in [(child, self.params.child_mutation), (mother, self.params.mother_mutation)] {
            if dice.happens(Chance::of(chance)) {
                self.mutate(cell, &mut dice);
            }
        }
        self.classify(child);
    }

    /// Leaves a newborn in its mother's species, unless its genes have strayed too far.
    fn classify(&mut self, child: Slot) {
        let (genes, species) =
            (self.genes.tape(self.bodies[child.index()].genome), &mut self.records[child.index()].species);
        *species = self.taxonomy.classify(*species, &self.clock, |reference| {
            (genome::distance(genes, &reference.0) > self.params.species_distance).then(|| Tape(genes.into()))
        });
    }
}
