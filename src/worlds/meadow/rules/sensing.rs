//! What an animal sees, smells, remembers and touches, and what it decides to go for.

use super::*;
use crate::spatial::*;

pub const GAZING: Purpose = Purpose::named("gazing");

/// What draws or repels an awake animal this tick: its goal, a predator, its own species and another.
#[derive(Clone, Copy, Default)]
pub struct Pulls {
    pub right: [f32; 4],
    pub down: [f32; 4],
    /// 0 for what it has not noted.
    pub weights: [f32; 4],
    /// Whether it has neither a goal nor a predator to heed.
    pub idle: bool,
}

impl Senses<Animal> for Surroundings<'_> {
    type Sights = Sights;
    type Pulls = Pulls;
    type Mind = Mind;
    type Noted = Percept;

    /// It looks ahead, left or right.
    #[inline(always)]
    fn aim(&self, row: Row<Animal>, velocity: Vec2, sights: &mut Sights) {
        let ([left, right], ahead) = (self.phenotypes[row].gaze, resized(velocity, 1.0));
        let roll: f32 = self.gazing.rng(self.ids[row]).random();
        let side = i8::from(1.0 - roll <= right) - i8::from(roll < left);
        (sights.gaze, sights.facing) = (side, ahead * f32::from(1 - side * side) + ahead.perp() * f32::from(side));
    }

    /// It looks for company, and prey for plants and predators too.
    #[inline(always)]
    fn look(&self, search: impl Search, row: Row<Animal>, sights: &mut Sights) {
        let Observer { role, own, at, view, .. } = Observer::new(self, row, sights);
        let (touch, territory) = (own.size + Gene::Size.spec().most, self.params.territory);
        let all_round = if role == Role::Predator && territory > touch { territory } else { touch };
        sights.company =
            search.company(&self.animals[role as usize], (row, at, own.tag), [own.food_vision, all_round], view);
        if role == Role::Prey {
            sights.plant = search.nearest(&self.plants, at, own.food_vision, view);
            sights.predator = search.nearest(&self.animals[Role::Predator as usize], at, own.alert_range, view);
        }
    }

    #[inline(always)]
    fn note(&self, search: impl Search, row: Row<Animal>, sights: &Sights, mind: &mut Mind) -> (Percept, Pulls) {
        let Sights { gaze, company: [kin, other, neighbour], plant, predator, .. } = *sights;
        let (animal @ Observer { role, own, at, .. }, vitals) = (Observer::new(self, row, sights), &self.vitals[row]);
        let food = if role == Role::Prey { plant.map(Food::Plant) } else { animal.hunt(search, mind, neighbour) };
        let goal = animal.goal(search, mind, food);
        let (goal_at, to_goal) = goal.unwrap_or((at, 0.0));
        let courts = own.sexual && vitals.energy >= vitals.needs.to_breed && vitals.age >= self.params.adult_age;
        let to_kin = if courts { own.to_kin.max(self.params.courtship) } else { own.to_kin };
        let if_seen = |found: Found<_>, weight: f32| weight * f32::from(u8::from(found.exists()));
        let ways = [goal_at - at, predator.at - at, kin.at - at, other.at - at];
        let pulls = Pulls {
            right: [ways[0].x, ways[1].x, ways[2].x, ways[3].x],
            down: [ways[0].y, ways[1].y, ways[2].y, ways[3].y],
            weights: [
                to_goal,
                if_seen(predator, own.to_predators),
                if_seen(kin, to_kin),
                if_seen(other, own.to_others),
            ],
            idle: goal.is_none() & !predator.exists(),
        };
        let shove = animal.shove(neighbour);
        let own_step = own.top_speed + shove.unwrap_or_default().abs().element_sum() + 0.1;
        let closing = if matches!(food.which, Food::Prey(_)) { own_step + LONGEST_STEP } else { own_step };
        let percept = Percept {
            food: animal.is_within(food.at, own.reach() + closing).then_some(food.which),
            touching: shove.map(|_| neighbour.which),
            shove: shove.unwrap_or_default(),
            alarmed: predator.exists(),
            idle: pulls.idle,
            gaze,
        };
        (percept, pulls)
    }
}

/// One animal, as it senses.
#[derive(Clone, Copy)]
struct Observer<'a> {
    around: &'a Surroundings<'a>,
    row: Row<Animal>,
    role: Role,
    own: &'a Phenotype,
    at: Vec2,
    view: FieldOfView,
}

impl<'a> Observer<'a> {
    #[inline(always)]
    fn new(around: &'a Surroundings<'a>, row: Row<Animal>, sights: &Sights) -> Self {
        let (role, own) = (around.vitals[row].role.unwrap_or(Role::Prey), &around.phenotypes[row]);
        let view = FieldOfView { facing: sights.facing, cone: own.cone, felt: own.reach() + own.top_speed };
        Self { around, row, role, own, at: around.positions[row].at, view }
    }

    #[inline(always)]
    fn is_within(&self, place: Vec2, distance: f32) -> bool {
        self.at.distance_squared(place) < distance * distance
    }

    /// A predator keeps after its quarry, or starts a chase if it has the place to itself, or looks for scraps.
    #[inline(always)]
    fn hunt(&self, search: impl Search, mind: &mut Mind, rival: Found<Row<Animal>>) -> Found<Food> {
        let Self { around: Surroundings { params, animals, ids, positions, eggs, carrion, .. }, own, at, view, .. } =
            *self;
        let living = mind.quarry.filter(|quarry| ids[quarry.row] == quarry.id);
        let mut prey = living.map_or(default(), |Quarry { row, .. }| Found { at: positions[row].at, which: row });
        if !self.is_within(prey.at, own.food_vision) {
            prey = match self.is_within(rival.at, params.territory) {
                true => default(),
                false => search.nearest(&animals[Role::Prey as usize], at, own.alert_range, view),
            };
        }
        mind.quarry = prey.exists().then(|| Quarry { id: ids[prey.which], row: prey.which });
        if prey.exists() {
            return prey.map(Food::Prey);
        }
        let range = |allowed: bool| if allowed { own.food_vision } else { 0.0 };
        let remains = search.nearest(carrion, at, range(params.eat_carrion), view).map(Food::Carrion);
        let egg = search.nearest(eggs, at, range(params.eat_eggs), (view, Tagged(Role::Prey as u32))).map(Food::Egg);
        if at.distance_squared(egg.at) < at.distance_squared(remains.at) { egg } else { remains }
    }

    /// Where it heads and how keenly: for food that it sees, or else remembers, or else is told of by a mark.
    #[inline(always)]
    fn goal(&self, search: impl Search, mind: &mut Mind, food: Found<Food>) -> Option<(Vec2, f32)> {
        let Self { around: Surroundings { params, marks, .. }, own, at, .. } = *self;
        if food.exists() {
            mind.memory = (food.at, own.memory_span);
            return Some((food.at, own.to_food));
        }
        let arrived = |place: Vec2| self.is_within(place, 2.0 * own.reach());
        let (remembered, ticks) = mind.memory;
        if ticks > 0 && !arrived(remembered) {
            mind.memory.1 -= 1;
            return Some((remembered, own.to_food));
        }
        mind.memory.1 = 0;
        if !params.following {
            return None;
        }
        let mark = search.nearest(marks, at, params.smell_range, Tagged(own.tag));
        marks.items.get(mark.which.index()).filter(|mark| !arrived(mark.food)).map(|mark| (mark.food, own.to_marks))
    }

    /// The step away from a neighbour, if their heads touch.
    #[inline(always)]
    fn shove(&self, neighbour: Found<Row<Animal>>) -> Option<Vec2> {
        let Self { around, row, own, at, .. } = *self;
        let contact = own.size + around.phenotypes.get(neighbour.which.index())?.size;
        if !self.is_within(neighbour.at, contact) {
            return None;
        }
        let away = at - neighbour.at;
        let overlap = contact - away.length_squared().sqrt();
        let away = if away == Vec2::ZERO { in_square(&mut around.gazing.rng(around.ids[row])) } else { away };
        Some(resized(away, overlap * around.params.pushing))
    }
}
