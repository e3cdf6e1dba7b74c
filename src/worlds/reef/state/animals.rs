//! The ways into the pool of animals and the way out, which keep the species and the ledger true.

use super::*;

/// What a system asks for in order to add or remove animals. It dereferences to their pool.
#[derive(SystemParam, Deref, DerefMut)]
pub struct Animals<'w, 's> {
    #[deref]
    pub pool: Pool<'w, 's, Animal>,
    pub meat: Pool<'w, 's, Meat>,
    pub taxonomy: ResMut<'w, Taxonomy<Genome>>,
    pub ledger: ResMut<'w, Ledger>,
    pub genealogy: ResMut<'w, Genealogy>,
    pub ids: ResMut<'w, Ids>,
    pub params: Res<'w, Params>,
}

impl Animals<'_, '_> {
    pub fn living(&self) -> AnimalColumns<'_> {
        self.pool.read().first(self.pool.seating.taken)
    }

    /// Adds one from outside, of a species that already counts it, once `prepare` has seen it.
    pub fn admit(
        &mut self,
        genome: Genome,
        species: SpeciesId,
        [at, heading]: [Vec2; 2],
        prepare: impl FnOnce(&mut Animal),
    ) {
        let at = at.clamp(Vec2::ZERO, self.params.field());
        let mut animal = Animal::new(self.ids.issue(), genome, species, at, heading, &self.params);
        prepare(&mut animal);
        self.ledger.introduced += animal.vitals.worth();
        self.pool.add(animal);
    }

    /// The line that an animal hands on to a bud. It joins that itself if its parts are new there.
    pub fn hand_on_line(&mut self, parent: Row<Animal>, now: Tick) -> Option<ForebearId> {
        let all = self.pool.write();
        let (genome, biography) = (&all.genomes[parent], &mut all.biographies[parent]);
        if !self.genealogy.ends_in(biography.line, genome) {
            let forebear = Forebear::of(genome, &all.vitals[parent], biography, now);
            biography.line = self.genealogy.extend(biography.line, [forebear]);
        }
        biography.line
    }

    pub fn leave_meat(&mut self, at: Vec2, energy: Energy, kill: Option<Kill>) {
        if energy > Energy::NONE {
            self.meat.add(Meat { piece: Piece { id: self.ids.issue(), at, energy, kill } });
        }
    }

    /// Takes out animals whose energy has been accounted for. Others take over their rows.
    pub fn remove(&mut self, mut rows: Vec<Row<Animal>>) {
        let mut pool = self.pool.open();
        // Backward, so that the one that takes over a row is never one that has yet to go.
        rows.sort_unstable();
        for &row in rows.iter().rev() {
            self.taxonomy.leave(pool.biographies[row].species);
            pool.remove(row);
        }
    }

    /// Gives a living animal another genome, and the body that goes with it.
    pub fn rewrite(&mut self, row: Row<Animal>, genome: Genome) {
        let (all, body) = (self.pool.write(), Body::of(&genome, &self.params));
        let vitals = &mut all.vitals[row];
        vitals.trunk = vitals.trunk.min(genome.size);
        if genome.built_for() != all.genomes[row].built_for() {
            vitals.diet = Diet::presumed(genome.built_for());
        }
        self.ledger.spent += std::mem::replace(&mut vitals.tissue, body.tissue(vitals.trunk, &self.params));
        self.ledger.introduced += vitals.tissue;
        (all.bodies[row], all.genomes[row]) = (body, genome);
    }
}

/// Works out every body anew, under parameters that have changed.
pub fn express_anew(mut animals: Pool<Animal>, params: Res<Params>) {
    animals.map_shares(|mut all| {
        for row in all.rows() {
            all.bodies[row] = Body::of(&all.genomes[row], &params);
        }
    });
}
