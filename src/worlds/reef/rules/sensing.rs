//! Each animal senses the others as they were when the beat began, and thinks.

use strum::VariantArray;

use crate::{prelude::*, spatial::Near, worlds::reef::state::*};

/// An animal is armed if it has more than this times the viewer's threat.
const ARMED: f32 = 1.5;
/// The ticks in one wave of the brain's clock.
const CLOCK: u32 = 120;

pub fn sense_and_think(
    mut animals: Pool<Animal>,
    mut attempts: ResMut<Attempts>,
    sightings: Res<Sightings>,
    plots: Res<Plots>,
    params: Res<Params>,
) {
    let (count, sightings, plots, params) = (animals.seating.taken, &*sightings, &*plots, &*params);
    let shares = animals.map_shares(|mut all| {
        let (mut around, mut attempts) = (Vec::new(), Vec::new());
        for row in all.rows() {
            let viewer = Viewer::of(&all.read(), row, params);
            sightings.around(viewer.at, viewer.range(), &mut around);
            let others = around.iter().map(|&near| (near, sightings.get(near.number)));
            let mut activity = Activity::remembering(all.minds[row].will.memory);
            let Percept { shade, meat, animal } = viewer.sense(others, plots, &mut activity);
            activity.think(&all.genomes[row].links);
            if viewer.can_use_jaw() {
                let bites = params.biting && activity.output(Output::Hold) < 0.5;
                let meal = meat.map(|it| (Target::Meat(Row::new(it.number - count)), it.gap));
                let prey = animal.filter(|_| bites).map(|it| (Target::Animal(Row::new(it.number)), it.gap));
                attempts.extend(meal.or(prey).map(|(target, gap)| Attempt { eater: all.in_pool(row), target, gap }));
            }
            (all.minds[row].will, all.minds[row].shade) = (Will::of(&activity), shade);
        }
        attempts
    });
    attempts.0.extend(shares.into_iter().flatten());
}

/// The value of each of an animal's neurons, if it sensed and thought now.
pub fn activity_of(world: &World, row: Row<Animal>) -> Activity {
    let all = AnimalColumns::living(world);
    let viewer = Viewer::of(&all, row, world.resource());
    let near = |at: Vec2| {
        let way = at - viewer.at;
        (way != Vec2::ZERO && way.length() < viewer.range()).then_some(Near { way, number: 0 })
    };
    let animals = all.rows().filter_map(|row| Some((near(all.positions[row].at)?, Seen::animal(&all, row))));
    let meat = Meat::pieces(world).iter().filter_map(|piece| Some((near(piece.at)?, Seen::meat(piece))));
    let (others, mut activity) =
        (Vec::from_iter(animals.chain(meat)), Activity::remembering(all.minds[row].will.memory));
    viewer.sense(others.iter().map(|(near, seen)| (*near, seen)), world.resource(), &mut activity);
    activity.think(&all.genomes[row].links);
    activity
}

struct Viewer<'a> {
    at: Vec2,
    heading: Vec2,
    stature: f32,
    vitals: &'a Vitals,
    body: &'a Body,
    genome: &'a Genome,
    params: &'a Params,
}

/// What an animal notes besides the inputs of its brain.
struct Percept {
    shade: f32,
    meat: Option<InReach>,
    animal: Option<InReach>,
}

#[derive(Clone, Copy)]
struct InReach {
    number: usize,
    gap: f32,
    id: OrganismId,
    is_kin: bool,
}

/// A sum that is the same in any order.
#[derive(Clone, Copy, Default)]
struct Sum(i64);

impl Sum {
    const STEPS: f32 = 65_536.0;

    #[inline(always)]
    fn add(&mut self, amount: f32) {
        self.0 += (amount * Self::STEPS) as i64;
    }

    #[inline(always)]
    fn total(self) -> f32 {
        self.0 as f32 / Self::STEPS
    }
}

/// How near something is, and to which side. The greater of two is the nearer, whichever came first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Glimpse(u64);

impl Glimpse {
    #[inline(always)]
    fn new(is_in_view: bool, near: f32, side: f32) -> Self {
        Self((u64::from(near.to_bits()) << 32 | u64::from(side.to_bits())) * u64::from(is_in_view))
    }

    #[inline(always)]
    fn aspects(self) -> [f32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32].map(f32::from_bits)
    }
}

/// What one eye has taken in.
#[derive(Clone, Copy, Default)]
struct Retina {
    /// The nearest of each [`Sight`] but algae.
    nearest: [Glimpse; Sight::Algae as usize],
    /// The lanterns on the positive side, and on the other.
    glows: [Sum; 2],
}

impl<'a> Viewer<'a> {
    #[inline(always)]
    fn of(all: &AnimalColumns<'a>, row: Row<Animal>, params: &'a Params) -> Self {
        let (at, heading, vitals) = (all.positions[row].at, all.motions[row].heading, &all.vitals[row]);
        let (body, genome) = (&all.bodies[row], &all.genomes[row]);
        Self { at, heading, stature: stature_of(vitals.trunk), vitals, body, genome, params }
    }

    /// The distance beyond which nothing concerns it.
    #[inline(always)]
    fn range(&self) -> f32 {
        let shaded = if self.body.frond > 0.0 { self.params.canopy } else { 0.0 };
        let reach = self.vitals.radius() + self.params.reach + radius_of(*SIZES.end());
        (self.body.sight * self.stature).max(shaded).max(if self.body.jaw > 0.0 { reach } else { 0.0 })
    }

    #[inline(always)]
    fn can_use_jaw(&self) -> bool {
        let Self { vitals, params, body, .. } = self;
        body.jaw > 0.0 && vitals.since_bite >= params.bite_rest && vitals.stunned == 0 && vitals.satiety(params) < 0.5
    }

    /// Fills the inputs of its brain.
    #[inline(always)]
    fn sense<'b>(
        &self,
        others: impl Iterator<Item = (Near, &'b Seen)>,
        plots: &Plots,
        inputs: &mut Activity,
    ) -> Percept {
        let Self { vitals, body, params, .. } = *self;
        let (threat, radius) = (body.jaw * vitals.trunk, vitals.radius());
        let (mut retinas, mut shade) = ([Retina::default(); MOST_EYES], Sum::default());
        let mut in_reach = [None::<InReach>; 2];
        for (Near { way, number }, other) in others {
            let distance = way.length();
            let Vec2 { x: ahead, y: side } = vec2(self.heading.dot(way), self.heading.perp_dot(way)) / distance;
            let is_kin = unlikeness(self.genome.colour, other.colour) <= params.kinship;
            let sight = (Sight::Stranger as usize * usize::from(!is_kin))
                .max(Sight::Armed as usize * usize::from(other.threat > ARMED * threat))
                .max(Sight::Meat as usize * usize::from(other.is_meat));
            for (eye, retina) in body.eyes().iter().zip(&mut retinas) {
                let near = 1.0 - distance / (eye.range * self.stature);
                let is_in_view = eye.cover.holds(ahead) & (near > 0.0);
                retina.nearest[sight] = retina.nearest[sight].max(Glimpse::new(is_in_view, near, side));
                if other.glow > 0.0 && is_in_view {
                    retina.glows[usize::from(side < 0.0)].add(other.glow * near);
                }
            }
            if body.frond > 0.0 {
                shade.add(other.frond * f32::from(distance < params.canopy));
            }
            let gap = distance - radius - other.radius;
            if body.jaw > 0.0 && gap < params.reach && body.facing(PartKind::Jaw, ahead) > 0.0 {
                let nearest = &mut in_reach[usize::from(other.is_meat)];
                if nearest.is_none_or(|it| (gap, other.id) < (it.gap, it.id)) {
                    *nearest = Some(InReach { number: number as usize, gap, id: other.id, is_kin });
                }
            }
        }
        for (eye, retina) in body.eyes().iter().zip(&retinas) {
            self.report(eye, retina, plots, inputs);
        }
        let [animal, meat] = in_reach;
        self.feel(animal.is_some_and(|it| it.is_kin), plots, inputs);
        Percept { shade: shade.total(), meat, animal }
    }

    /// Fills an eye's inputs. It reads the algae at half its range, on each side.
    #[inline(always)]
    fn report(&self, eye: &Eye, retina: &Retina, plots: &Plots, inputs: &mut Activity) {
        let look = |axis: Vec2| self.at + self.heading.rotate(axis) * (0.5 * eye.range * self.stature);
        let left = plots.thickness(look(eye.axis), self.params) + retina.glows[0].total();
        let right = plots.thickness(look(eye.axis * vec2(1.0, -1.0)), self.params) + retina.glows[1].total();
        let algae = [0.5 * (left + right), (left - right) / (left + right + 0.05)];
        for &sight in Sight::VARIANTS {
            let [near, side] = retina.nearest.get(sight as usize).map_or(algae, |glimpse| glimpse.aspects());
            inputs[Neuron::eye(eye.number, sight, Aspect::Near)] = near;
            inputs[Neuron::eye(eye.number, sight, Aspect::Side)] = side;
        }
    }

    /// Fills the inputs that its body gives.
    #[inline(always)]
    fn feel(&self, has_kin_in_jaw: bool, plots: &Plots, inputs: &mut Activity) {
        let Self { vitals, params, .. } = *self;
        let phase = (vitals.age % CLOCK) as f32 / CLOCK as f32;
        inputs[Neuron::sense(Sense::AlgaeHere)] = plots.thickness(self.at, params);
        inputs[Neuron::sense(Sense::Energy)] = vitals.fullness(params);
        inputs[Neuron::sense(Sense::Stomach)] = vitals.satiety(params);
        inputs[Neuron::sense(Sense::Pain)] = vitals.pain;
        inputs[Neuron::sense(Sense::Youth)] = 1.0 - vitals.trunk / self.genome.size;
        inputs[Neuron::sense(Sense::Clock)] = 4.0 * (phase - 0.5).abs() - 1.0;
        inputs[Neuron::sense(Sense::KinInJaw)] = f32::from(has_kin_in_jaw);
    }
}
