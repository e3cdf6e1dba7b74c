//! The components of an animal.

use super::*;

crate::pool! {
    /// A whole animal.
    pub struct Animal, AnimalColumns, AnimalColumnsMut in Dense {
        id, ids: OrganismId,
        position, positions: Position,
        motion, motions: Motion,
        vitals, vitals: Vitals,
        mind, minds: Mind,
        biography, biographies: Biography,
        body, bodies: Body,
        genome, genomes: Genome,
    }
}

impl Animal {
    /// A grown one with half a store of energy, at age 0 and at rest.
    pub fn new(id: OrganismId, genome: Genome, species: SpeciesId, at: Vec2, heading: Vec2, params: &Params) -> Self {
        let body = Body::of(&genome, params);
        Self {
            id,
            position: Position::still(at),
            motion: Motion { heading, turn: 0.0, speed: 0.0 },
            vitals: Vitals::new(genome.size, Diet::presumed(genome.built_for()), &body, params),
            mind: default(),
            biography: Biography { species, generation: 0, line: None },
            body,
            genome,
        }
    }
}

impl<'w> AnimalColumns<'w> {
    /// The columns of a world's animals, without the vacant rows that [`Self::of`] has at the end.
    pub fn living(world: &'w World) -> Self {
        Self::of(world).first(world.resource::<Dense<Animal>>().taken)
    }

    /// The first so many rows.
    pub fn first(self, count: usize) -> Self {
        Self {
            ids: &self.ids[..count],
            positions: &self.positions[..count],
            motions: &self.motions[..count],
            vitals: &self.vitals[..count],
            minds: &self.minds[..count],
            biographies: &self.biographies[..count],
            bodies: &self.bodies[..count],
            genomes: &self.genomes[..count],
        }
    }

    /// All their rows. The order follows storage, and must decide nothing.
    pub fn rows(self) -> impl ExactSizeIterator<Item = Row<Animal>> + Clone {
        Row::first(self.ids.len())
    }

    pub fn find(self, id: OrganismId) -> Option<Row<Animal>> {
        self.ids.iter().position(|&own| own == id).map(Row::new)
    }

    /// Those whose centres are in an area.
    pub fn within(self, area: Rect) -> impl Iterator<Item = Row<Animal>> {
        self.rows().filter(move |&row| area.contains(self.positions[row].at))
    }

    pub fn way_of_life(&self, row: Row<Animal>) -> WayOfLife {
        self.vitals[row].diet.way_of_life()
    }

    /// Whether it is a hunter that has given up grazing: it has a gut for meat, and no filter.
    pub fn is_true_hunter(&self, row: Row<Animal>) -> bool {
        let genome = &self.genomes[row];
        self.way_of_life(row) == WayOfLife::Hunter && genome.gut > 0.5 && !genome.has(PartKind::Filter)
    }
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    /// Of length 1, or very nearly.
    #[serde(with = "crate::basics::serde_with::point")]
    pub heading: Vec2,
    /// In radians a tick. Above 0 it turns from x toward y.
    pub turn: f32,
    /// In units a tick. Below 0 it goes backward.
    pub speed: f32,
}

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vitals {
    /// Its size by now.
    pub trunk: f32,
    /// What is in its store.
    pub energy: Energy,
    /// The meat that it has yet to digest.
    pub stomach: Energy,
    /// The energy that its body was built from.
    pub tissue: Energy,
    /// From 0 to 1.
    pub health: f32,
    /// 1 when it is hurt, and then fading to 0.
    pub pain: f32,
    /// In ticks. Like the next two, it moves on by a beat at a time.
    pub age: u32,
    /// The ticks for which it will stay stunned.
    pub stunned: u16,
    /// The ticks since it last bit, up to the most that fit.
    pub since_bite: u16,
    pub diet: Diet,
}

impl Vitals {
    /// Those of a newborn, which has half a store of energy.
    pub fn new(trunk: f32, diet: Diet, body: &Body, params: &Params) -> Self {
        Self {
            trunk,
            energy: Energy::of(0.5 * params.store * trunk),
            stomach: Energy::NONE,
            tissue: body.tissue(trunk, params),
            health: 1.0,
            pain: 0.0,
            age: 0,
            stunned: 0,
            since_bite: u16::MAX,
            diet,
        }
    }

    #[inline(always)]
    pub fn radius(&self) -> f32 {
        radius_of(self.trunk)
    }

    /// Its energy, as a share of a full store.
    #[inline(always)]
    pub fn fullness(&self, params: &Params) -> f32 {
        self.energy.amount() / (params.store * self.trunk)
    }

    /// The meat in its stomach, as a share of what fits.
    #[inline(always)]
    pub fn satiety(&self, params: &Params) -> f32 {
        self.stomach.amount() / (params.stomach * self.trunk)
    }

    /// The share of its strength that it can swim with.
    #[inline(always)]
    pub fn vigour(&self) -> f32 {
        if self.stunned > 0 { 0.0 } else { 0.5 + 0.5 * self.health }
    }

    pub fn hurt(&mut self, harm: f32) {
        (self.health, self.pain) = ((self.health - harm).max(0.0), 1.0);
    }

    /// All the energy that is in it, which becomes meat when it dies.
    pub fn worth(&self) -> Energy {
        self.energy + self.stomach + self.tissue
    }
}

/// What it made of the last beat.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Mind {
    pub will: Will,
    /// The fronds of others that stand in its light. Only the beat that sensed it reads it.
    pub shade: f32,
    /// Its neighbours that swim its way, less those that swim against it. Likewise.
    pub escort: f32,
    /// Its thrust, turn and burst as they are drawn, at the beat before and at the last. No rule reads them.
    pub gait: [Vec3; 2],
}

impl Mind {
    /// A will can flip at every beat, and a tail or a fin cannot.
    #[inline(always)]
    pub fn ease_gait(&mut self, vigour: f32) {
        let wanted = vigour * vec3(self.will.thrust, self.will.turn, self.will.burst);
        // Adding 1 and taking it away rounds off the tiny numbers that processors are slow with.
        self.gait = [self.gait[1], self.gait[1].lerp(wanted, 0.4) + 1.0 - 1.0];
    }
}

/// The part of a [`Mind`] that lasts.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Will {
    pub memory: Memory,
    /// From 0 to 1.
    pub thrust: f32,
    /// From -1 to 1.
    pub turn: f32,
    /// From 0 to 1.
    pub burst: f32,
}

impl Will {
    #[inline(always)]
    pub fn of(activity: &Activity) -> Self {
        let [thrust, turn, burst] = [Output::Thrust, Output::Turn, Output::Burst].map(|output| activity.output(output));
        Self { memory: activity.memory(), thrust, turn, burst }
    }
}

/// What is seldom looked at.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Biography {
    pub species: SpeciesId,
    /// The births between a founder and it.
    pub generation: u32,
    /// Its latest ancestor in the [`super::Genealogy`], which once it has budded may be itself.
    pub line: Option<ForebearId>,
}
