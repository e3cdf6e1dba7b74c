//! Each animal senses the others as they were when the beat began, and thinks.

use super::{schooling::company, seeing::Gaze, *};
use crate::spatial::{Near, Tally, from_steps, in_steps};

/// The ticks in one wave of the brain's clock.
const CLOCK: u32 = 120;

pub fn sense_and_think(
    mut animals: Pool<Animal>,
    mut attempts: ResMut<Attempts>,
    sightings: Res<Sightings>,
    plots: Res<Plots>,
    params: Res<Params>,
) {
    let (count, around) =
        (animals.seating.taken, Surroundings { sightings: &sightings, plots: &plots, params: &params });
    let shares = animals.map_shares(|mut all| {
        let mut attempts = Vec::new();
        for row in all.rows() {
            let mut activity = Activity::remembering(all.minds[row].will.memory);
            let [animal, meat] = around.sense_and_think(&all.read(), row, &mut activity);
            if all.bodies[row].jaw > 0.0 && is_ready_to_eat(&all.vitals[row], around.params) {
                let bites = around.params.biting && activity.output(Output::Hold) < 0.5;
                let meal = meat.map(|it| (Target::Meat(Row::new(it.near.number - count)), it.gap));
                let prey = animal.filter(|_| bites).map(|it| (Target::Animal(Row::new(it.near.number)), it.gap));
                attempts.extend(meal.or(prey).map(|(target, gap)| Attempt { eater: all.in_pool(row), target, gap }));
            }
            all.minds[row].shade = around.shade(&all.read(), row);
            all.minds[row].will = Will::of(&activity);
            all.minds[row].escort = if around.params.herding > 0.0 {
                company(&all.read(), row, around.sightings, around.params).in_step
            } else {
                0.0
            };
        }
        attempts
    });
    attempts.0.extend(shares.into_iter().flatten());
}

fn is_ready_to_eat(vitals: &Vitals, params: &Params) -> bool {
    vitals.since_bite >= params.bite_rest && vitals.stunned == 0 && vitals.satiety(params) < 0.5
}

/// The value of each of an animal's neurons, if it sensed and thought now.
pub fn activity_of(world: &World, row: Row<Animal>) -> Activity {
    /// Further than any eye sees, in units.
    const HORIZON: f32 = 1000.0;
    let (all, params) = (AnimalColumns::living(world), world.resource::<Params>());
    let sightings = sightings_in(world, Rect::from_center_half_size(all.positions[row].at, Vec2::splat(HORIZON)));
    let mut activity = Activity::remembering(all.minds[row].will.memory);
    Surroundings { sightings: &sightings, plots: world.resource(), params }.sense_and_think(&all, row, &mut activity);
    activity
}

struct Surroundings<'a> {
    sightings: &'a Sightings,
    plots: &'a Plots,
    params: &'a Params,
}

#[derive(Clone, Copy)]
struct InReach {
    near: Near<Seen>,
    gap: f32,
}

impl Surroundings<'_> {
    /// Gives the nearest animal and the nearest meat in reach of its jaws.
    #[inline(always)]
    fn sense_and_think(&self, all: &AnimalColumns, row: Row<Animal>, activity: &mut Activity) -> [Option<InReach>; 2] {
        let Self { sightings, plots, params } = *self;
        let (at, heading, own) = (all.positions[row].at, all.motions[row].heading, Seen::animal(all, row));
        let (vitals, body, genome) = (&all.vitals[row], &all.bodies[row], &all.genomes[row]);
        for &eye in body.eyes() {
            let range = eye.range * stature_of(vitals.trunk);
            let gaze = Gaze { eye, at, heading, range, own };
            gaze.look(sightings, plots, params, activity);
            if body.heeds_schools {
                gaze.watch_school(sightings, params, activity);
            }
        }
        let in_reach = if body.jaw > 0.0 { self.in_reach(at, heading, own.radius, body) } else { [None; 2] };
        let is_kin = |other: InReach| unlikeness(own.colour, other.near.looks.colour) <= params.kinship;
        let phase = (vitals.age % CLOCK) as f32 / CLOCK as f32;
        activity[Neuron::sense(Sense::AlgaeHere)] = plots.thickness(at, params);
        activity[Neuron::sense(Sense::Energy)] = vitals.fullness(params);
        activity[Neuron::sense(Sense::Stomach)] = vitals.satiety(params);
        activity[Neuron::sense(Sense::Pain)] = vitals.pain;
        activity[Neuron::sense(Sense::Youth)] = 1.0 - vitals.trunk / genome.size;
        activity[Neuron::sense(Sense::Clock)] = 4.0 * (phase - 0.5).abs() - 1.0;
        activity[Neuron::sense(Sense::KinInJaw)] = f32::from(in_reach[0].is_some_and(is_kin));
        activity.think(&genome.links);
        in_reach
    }

    fn in_reach(&self, at: Vec2, heading: Vec2, radius: f32, body: &Body) -> [Option<InReach>; 2] {
        let (reach, mut nearest) = (self.params.reach, [None::<InReach>; 2]);
        self.sightings.around(at, radius + reach + radius_of(*SIZES.end())).for_each(|near| {
            let distance = near.way.length();
            let (gap, nearest) =
                (distance - radius - near.looks.radius, &mut nearest[usize::from(near.looks.is_meat())]);
            if gap < reach
                && body.facing(PartKind::Jaw, heading.dot(near.way) / distance) > 0.0
                && nearest.is_none_or(|it| (gap, near.id) < (it.gap, it.near.id))
            {
                *nearest = Some(InReach { near, gap });
            }
        });
        nearest
    }

    /// The fronds of others that stand in its light, if it has any use for light.
    #[inline]
    fn shade(&self, all: &AnimalColumns, row: Row<Animal>) -> f32 {
        if all.bodies[row].frond == 0.0 {
            return 0.0;
        }
        let cast = |_, other: Seen| Tally { peaks: [], sums: [in_steps(other.frond)] };
        from_steps(self.sightings.survey(all.positions[row].at, self.params.canopy, cast).sums[0]).abs()
    }
}
