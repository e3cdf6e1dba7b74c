//! What one animal sees, smells, remembers and touches, and what it decides to go for.

use bevy::prelude::*;
use fearless_simd::prelude::*;

use super::{
    animal::{Mind, Position, Quarry, Role, Source, Traits, Vitals},
    breeding::Egg,
    carrion::Carrion,
    genes::Gene,
    geometry::{in_square, resized},
    index::{Entry, Index},
    nearest::{Batch, Mask, square},
    neighbours::{LONGEST_STEP, Neighbours},
    params::Params,
    pheromones::Mark,
    plants::Plant,
    sensing::Notice,
    steering::Pulls,
    things::Stock,
};
use crate::sim::{Dealer, OrganismId};

/// All that can be sensed.
pub struct Surroundings<'a> {
    pub params: &'a Params,
    pub dealer: Dealer,
    pub wandering: Dealer,
    pub neighbours: &'a Neighbours,
    pub ids: &'a [OrganismId],
    pub positions: &'a [Position],
    pub vitals: &'a [Vitals],
    pub traits: &'a [Traits],
    pub plants: Stock<'a, Plant>,
    pub eggs: Stock<'a, Egg>,
    pub carrion: Stock<'a, Carrion>,
    pub marks: Stock<'a, Mark>,
}

#[derive(Clone, Copy, Default)]
pub struct Gaze {
    /// As in [`Notice::gaze`].
    pub side: i8,
    pub facing: Vec2,
}

#[derive(Clone, Copy, Default)]
pub struct Sights {
    pub gaze: Gaze,
    pub company: [Entry; 3],
    pub plant: Entry,
    pub predator: Entry,
}

/// One animal's senses in one tick.
pub struct Senses<'a, S: Simd> {
    simd: S,
    around: &'a Surroundings<'a>,
    row: usize,
    pub role: Role,
    traits: &'a Traits,
    at: Vec2,
    facing: Vec2,
}

impl<'a, S: Simd> Senses<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, around: &'a Surroundings<'a>, row: usize, Gaze { facing, .. }: Gaze) -> Self {
        let role = around.vitals[row].role.unwrap_or(Role::Prey);
        Self { simd, around, row, role, traits: &around.traits[row], at: around.positions[row].at, facing }
    }

    /// Asks for what a predator with no quarry will look at.
    #[inline(always)]
    pub fn prefetch_scraps(&self) {
        if self.role == Role::Predator {
            self.around.carrion.index.prefetch_entries(square(self.at, self.traits.food_vision), false);
            self.around.eggs.index.prefetch_entries(square(self.at, self.traits.food_vision), true);
        }
    }

    #[inline(always)]
    pub fn plant_and_predator(&self) -> (Entry, Entry) {
        let Surroundings { neighbours, plants, .. } = self.around;
        (
            self.look(plants.index, self.traits.food_vision, |row| plants.id(row)),
            self.look(neighbours.of(Role::Predator), self.traits.alert_range, |row| self.id(row)),
        )
    }

    #[inline(always)]
    pub fn note(&self, sights: &Sights, mind: &mut Mind) -> (Notice, Pulls) {
        let Sights { gaze, company: [kin, other, neighbour], plant, predator } = *sights;
        let (params, traits, vitals) = (self.around.params, self.traits, &self.around.vitals[self.row]);
        let (source, food) = if self.role == Role::Prey { (Source::Plants, plant) } else { self.hunt(mind, neighbour) };
        let goal = self.goal(mind, food);
        let (goal_at, to_goal) = goal.unwrap_or((self.at, 0.0));
        let courts = traits.sexual && vitals.energy >= vitals.needs.to_breed && vitals.age >= params.adult_age;
        let to_kin = if courts { traits.to_kin.max(params.courtship) } else { traits.to_kin };
        let if_seen = |entry: Entry, weight: f32| weight * f32::from(u8::from(entry.exists()));
        let ways = [goal_at - self.at, predator.at - self.at, kin.at - self.at, other.at - self.at];
        let pulls = Pulls {
            right: [ways[0].x, ways[1].x, ways[2].x, ways[3].x],
            down: [ways[0].y, ways[1].y, ways[2].y, ways[3].y],
            weights: [
                to_goal,
                if_seen(predator, traits.to_predators),
                if_seen(kin, to_kin),
                if_seen(other, traits.to_others),
            ],
            idle: goal.is_none() & !predator.exists(),
        };
        let shove = self.shove(neighbour);
        let own_step = traits.top_speed + shove.unwrap_or_default().abs().element_sum() + 0.1;
        let closing = if source == Source::Prey { own_step + LONGEST_STEP } else { own_step };
        let notice = Notice {
            food: self.is_within(food.at, traits.reach() + closing).then_some((source, food.row)),
            touching: shove.map(|_| neighbour.row),
            shove: shove.unwrap_or_default(),
            alarmed: predator.exists(),
            idle: pulls.idle,
            gaze: gaze.side,
        };
        (notice, pulls)
    }

    #[inline(always)]
    fn id(&self, row: u32) -> OrganismId {
        self.around.ids[row as usize]
    }

    #[inline(always)]
    fn is_within(&self, place: Vec2, distance: f32) -> bool {
        self.at.distance_squared(place) < distance * distance
    }

    /// Those in its field of view, and those so near that it feels them wherever it looks.
    #[inline(always)]
    fn in_view(&self, batch: &Batch<S>) -> Mask<S> {
        let ahead = batch.right * self.facing.x + batch.down * self.facing.y;
        let felt = self.traits.reach() + self.traits.top_speed;
        (ahead * ahead.abs()).simd_ge(batch.far * self.traits.cone) | batch.far.simd_lt(felt * felt)
    }

    #[inline(always)]
    fn look(&self, index: &Index, radius: f32, id: impl Fn(u32) -> OrganismId) -> Entry {
        index.nearest(
            self.simd,
            self.at,
            [radius],
            id,
            #[inline(always)]
            |batch| [self.in_view(batch)],
        )[0]
    }

    /// Of its own kind: the nearest in view of its species and of another, and the nearest on any side.
    #[inline(always)]
    pub fn company(&self) -> [Entry; 3] {
        let touch = self.traits.size + Gene::Size.spec().most;
        let territory = self.around.params.territory;
        let all_round = if self.role == Role::Predator && territory > touch { territory } else { touch };
        self.around.neighbours.of(self.role).nearest(
            self.simd,
            self.at,
            [self.traits.food_vision, self.traits.food_vision, all_round],
            |row| self.id(row),
            #[inline(always)]
            |batch| {
                let (others, kin) = (!batch.rows.simd_eq(self.row as u32), batch.tags.simd_eq(self.traits.tag));
                let seen = others & self.in_view(batch);
                [seen & kin, seen & !kin, others]
            },
        )
    }

    /// A predator keeps after its quarry, or starts a chase if it has the place to itself, or looks for scraps.
    #[inline(always)]
    fn hunt(&self, mind: &mut Mind, rival: Entry) -> (Source, Entry) {
        let (Surroundings { params, neighbours, positions, eggs, carrion, .. }, traits) = (self.around, self.traits);
        let living = mind.quarry.filter(|quarry| self.id(quarry.row) == quarry.id);
        let mut prey =
            living.map_or(Entry::HOLE, |Quarry { row, .. }| Entry { at: positions[row as usize].at, row, tag: 0 });
        if !self.is_within(prey.at, traits.food_vision) {
            prey = match self.is_within(rival.at, params.territory) {
                true => Entry::HOLE,
                false => self.look(neighbours.of(Role::Prey), traits.alert_range, |row| self.id(row)),
            };
        }
        mind.quarry = prey.exists().then(|| Quarry { id: self.id(prey.row), row: prey.row });
        if prey.exists() {
            return (Source::Prey, prey);
        }
        let range = |allowed: bool| if allowed { traits.food_vision } else { 0.0 };
        let remains = self.look(carrion.index, range(params.eat_carrion), |row| carrion.id(row));
        let [egg] = eggs.index.nearest(
            self.simd,
            self.at,
            [range(params.eat_eggs)],
            |row| eggs.id(row),
            #[inline(always)]
            |batch| [self.in_view(batch) & batch.tags.simd_eq(Role::Prey as u32)],
        );
        match self.at.distance_squared(egg.at) < self.at.distance_squared(remains.at) {
            true => (Source::Eggs, egg),
            false => (Source::Carrion, remains),
        }
    }

    /// Where it heads and how keenly: for food that it sees, or else remembers, or else is told of by a mark.
    #[inline(always)]
    fn goal(&self, mind: &mut Mind, food: Entry) -> Option<(Vec2, f32)> {
        let (Surroundings { params, marks, .. }, traits) = (self.around, self.traits);
        if food.exists() {
            mind.memory = (food.at, traits.memory_span);
            return Some((food.at, traits.to_food));
        }
        let arrived = |place: Vec2| self.is_within(place, 2.0 * traits.reach());
        let (remembered, ticks) = mind.memory;
        if ticks > 0 && !arrived(remembered) {
            mind.memory.1 -= 1;
            return Some((remembered, traits.to_food));
        }
        mind.memory.1 = 0;
        if !params.following {
            return None;
        }
        let [mark] = marks.index.nearest(
            self.simd,
            self.at,
            [params.smell_range],
            |row| marks.id(row),
            #[inline(always)]
            |batch| [batch.tags.simd_eq(traits.tag)],
        );
        marks.items.get(mark.row as usize).filter(|mark| !arrived(mark.food)).map(|mark| (mark.food, traits.to_marks))
    }

    /// The step away from a neighbour, if their heads touch.
    #[inline(always)]
    fn shove(&self, neighbour: Entry) -> Option<Vec2> {
        let contact = self.traits.size + self.around.traits.get(neighbour.row as usize)?.size;
        if !self.is_within(neighbour.at, contact) {
            return None;
        }
        let away = self.at - neighbour.at;
        let overlap = contact - away.length_squared().sqrt();
        let away =
            if away == Vec2::ZERO { in_square(&mut self.around.dealer.dice(self.id(self.row as u32))) } else { away };
        Some(resized(away, overlap * self.around.params.pushing))
    }
}
