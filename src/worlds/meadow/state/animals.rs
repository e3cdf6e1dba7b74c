//! The one way into the pool of animals and the one way out, which keep the counts and the index true.

use super::*;
use crate::spatial::{Neighbours, Velocity};

/// The id in a vacant entity.
const NOBODY: OrganismId = OrganismId(u64::MAX);
/// More than any animal moves in a tick, with pushing.
pub const LONGEST_STEP: f32 = 18.0;

/// It has a layer for each [`Role`]. Those that are awake are those that do not rest: only they sense, move and eat.
pub type AnimalIndex = Neighbours<Animal, 2>;

/// The number of animals of each [`Role`].
#[derive(Resource, Default)]
pub struct Census(pub [usize; 2]);

/// What a system asks for in order to add, remove or carry animals. It dereferences to their pool.
#[derive(SystemParam, Deref, DerefMut)]
pub struct Animals<'w, 's> {
    #[deref]
    pub pool: Pool<'w, 's, Animal>,
    pub index: ResMut<'w, AnimalIndex>,
    pub taxonomy: ResMut<'w, Taxonomy<Genome>>,
    census: ResMut<'w, Census>,
}

impl Animals<'_, '_> {
    /// Adds an animal that its species already counts. The next system sees it.
    pub fn add(&mut self, animal: Animal) {
        self.census.0[animal.genome.role as usize] += 1;
        self.index.arrived(self.pool.add(animal));
    }

    /// Takes a living animal out of the world, and gives all the energy that was in it.
    pub fn remove(&mut self, row: Row<Animal>) -> Energy {
        let all = self.pool.write();
        let (vitals, biography) = (std::mem::take(&mut all.vitals[row]), all.biographies[row]);
        all.ids[row] = NOBODY;
        self.taxonomy.leave(biography.species);
        self.census.0[all.genomes[row].role as usize] -= 1;
        self.pool.seating.release(row);
        vitals.energy + vitals.load + biography.body
    }

    /// Gives a living animal another genome, which may be of the other role.
    pub fn rewrite(&mut self, row: Row<Animal>, genome: Genome, params: &Params) {
        let mut all = self.pool.write();
        let before = std::mem::replace(&mut all.genomes[row], genome).role;
        all.express(row, params);
        if before != genome.role {
            // Only predators chase, and only prey are chased.
            let id = all.ids[row];
            all.minds[row] = default();
            for mind in all.minds {
                mind.quarry.take_if(|quarry| quarry.id == id);
            }
        }
        self.census.0[before as usize] -= 1;
        self.census.0[genome.role as usize] += 1;
    }

    /// Puts an animal down at a place, with its body trailing toward where it was.
    pub fn carry(&mut self, row: Row<Animal>, at: Vec2) {
        self.index.moved(row);
        let all = self.pool.write();
        let Some(heading) = (at - all.positions[row].at).try_normalize() else { return };
        (all.positions[row], all.velocities[row]) = (Position::still(at), Velocity(heading * 0.1));
        all.paths[row] = Path::straight(at, heading);
    }
}

/// The rows of the animals whose heads are in an area, in order, unless they may be more than `most`.
pub fn animals_in(world: &World, area: Rect, most: usize) -> Option<Vec<Row<Animal>>> {
    let all = AnimalColumns::of(world);
    let mut rows = world.resource::<AnimalIndex>().candidates(area.inflate(LONGEST_STEP), most)?;
    rows.retain(|&row| all.vitals[row].role.is_some() && area.contains(all.positions[row].at));
    Some(rows)
}

/// Expresses every genome under parameters that have changed.
pub fn express_anew(mut animals: Pool<Animal>, params: Res<Params>) {
    let mut all = animals.write();
    for row in Vec::from_iter(all.read().rows()) {
        all.express(row, &params);
    }
}
