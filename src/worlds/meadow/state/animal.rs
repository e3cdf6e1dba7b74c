//! The components of an animal.

use super::*;
use crate::spatial::Velocity;

crate::pool! {
    /// A whole animal.
    #[derive(Copy)]
    pub struct Animal, AnimalColumns, AnimalColumnsMut in FreeList {
        id, ids: OrganismId,
        position, positions: Position,
        velocity, velocities: Velocity,
        vitals, vitals: Vitals,
        phenotype, phenotypes: Phenotype,
        mind, minds: Mind,
        biography, biographies: Biography,
        path, paths: Path,
        genome, genomes: Genome,
        percept, percepts: Percept,
    }
}

impl Animal {
    /// One with the body that its genes make, at age 0 and with no energy.
    pub fn new(id: OrganismId, genome: Genome, species: SpeciesId, at: Vec2, velocity: Vec2, params: &Params) -> Self {
        Self {
            id,
            position: Position::still(at),
            velocity: Velocity(velocity),
            vitals: Vitals { role: Some(genome.role), needs: Needs::of(&genome, params), ..default() },
            phenotype: Phenotype::of(&genome, species, params),
            mind: default(),
            biography: Biography { species, body: body_energy(&genome, params), diet: default() },
            path: Path::straight(at, velocity),
            genome,
            percept: default(),
        }
    }
}

impl AnimalColumns<'_> {
    /// The rows that hold an animal.
    pub fn rows(self) -> impl Iterator<Item = Row<Animal>> {
        Row::first(self.vitals.len()).filter(move |&row| self.vitals[row].role.is_some())
    }

    /// The row of the prey that this animal is chasing, if that still lives.
    pub fn quarry(&self, row: Row<Animal>) -> Option<Row<Animal>> {
        self.minds[row].quarry.filter(|quarry| self.ids[quarry.row] == quarry.id).map(|quarry| quarry.row)
    }

    /// The segments that it has by now.
    pub fn length(&self, row: Row<Animal>, params: &Params) -> f32 {
        length(&self.genomes[row], self.vitals[row].age, params)
    }
}

impl AnimalColumnsMut<'_> {
    /// These rows, by the age of their ids: the order in which animals do what order matters for.
    pub fn oldest_first(&self, mut rows: Vec<Row<Animal>>) -> Vec<Row<Animal>> {
        rows.sort_unstable_by_key(|&row| self.ids[row]);
        rows
    }

    /// Makes a living animal's needs and phenotype anew from its genome.
    pub fn express(&mut self, row: Row<Animal>, params: &Params) {
        let genome = &self.genomes[row];
        (self.vitals[row].role, self.vitals[row].needs) = (Some(genome.role), Needs::of(genome, params));
        self.phenotypes[row] = Phenotype::of(genome, self.biographies[row].species, params);
    }
}

/// What is looked at in every animal every tick, resting or not.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Vitals {
    /// `None` in a vacant entity.
    pub role: Option<Role>,
    /// Ticks of rest, or of chewing, to go.
    pub rest: u16,
    pub energy: Energy,
    pub age: u32,
    /// The energy of the plant that it carries.
    pub load: Energy,
    pub needs: Needs,
}

impl Vitals {
    /// From 0 when starving to 1 when it can breed, or hold no more.
    pub fn fullness(&self) -> f32 {
        (self.energy.amount() / self.needs.to_breed.min(self.needs.store).amount()).min(1.0)
    }
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Mind {
    /// Where it last saw food, and for how many more ticks it will know.
    pub memory: (Vec2, u16),
    /// Where it last ate, and how many more marks it will lay that lead there.
    pub trail: (Vec2, u8),
    pub quarry: Option<Quarry>,
}

/// The prey that a predator is after. It is gone once its row holds another id.
#[derive(Clone, Copy, Debug)]
pub struct Quarry {
    pub id: OrganismId,
    pub row: Row<Animal>,
}

/// What an awake animal has noted this tick.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Percept {
    /// Food that it may reach this tick.
    pub food: Option<Food>,
    /// The animal of its own kind that it touches.
    pub touching: Option<Row<Animal>>,
    /// The step that takes it away from that one.
    pub shove: Vec2,
    /// Whether it sees a predator.
    pub alarmed: bool,
    /// Whether it has neither a goal nor a predator to heed.
    pub idle: bool,
    /// -1 to the left, 0 ahead, 1 to the right.
    pub gaze: i8,
}

#[derive(Clone, Copy, Debug)]
pub enum Food {
    Plant(Row<Thing<Plant>>),
    Prey(Row<Animal>),
    Egg(Row<Thing<Egg>>),
    Carrion(Row<Thing<Carrion>>),
}

/// What is seldom looked at.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Biography {
    pub species: SpeciesId,
    /// The energy that its body was built from.
    pub body: Energy,
    pub diet: Diet,
}

/// The whole energy that it has had from each [`Source`].
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Diet(pub [u32; 4]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Plants,
    Prey,
    Eggs,
    Carrion,
}

impl Diet {
    /// The share of each source, or `None` if it has never eaten.
    pub fn shares(self) -> Option<[f32; 4]> {
        let amounts = self.0.map(|amount| amount as f32);
        let total: f32 = amounts.iter().sum();
        (total > 0.0).then(|| amounts.map(|amount| amount / total))
    }
}
