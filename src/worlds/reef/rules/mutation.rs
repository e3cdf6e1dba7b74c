//! How a bud's genes differ from its parent's.

use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;

pub fn mutated(parent: &Genome, params: &Params, rng: &mut Random) -> Genome {
    let mut mutant = Mutant { genome: parent.clone(), rng, heading_links: params.heading_links };
    if mutant.happens(params.mutation) {
        mutant.step_numbers(params);
        mutant.lose(params);
        mutant.gain_parts(params);
        mutant.gain_links(params);
        mutant.genome.tidy();
    }
    mutant.genome
}

/// With a few generations' mutations at the usual rates, whatever the world's are.
pub fn irradiated(genome: &Genome, rng: &mut Random) -> Genome {
    (0..5).fold(genome.clone(), |genome, _| mutated(&genome, &Params::default(), rng))
}

struct Mutant<'a> {
    genome: Genome,
    rng: &'a mut Random,
    heading_links: bool,
}

impl Mutant<'_> {
    fn happens(&mut self, chance: f32) -> bool {
        self.rng.happens(Chance::of(chance))
    }

    fn step_numbers(&mut self, params: &Params) {
        let Genome { size, gut, gift, colour, parts, links } = &mut self.genome;
        let mut step = |value: &mut f32, chance: f32, scale: f32| {
            if self.rng.happens(Chance::of(chance)) {
                *value += scale * (signed(self.rng) + signed(self.rng));
            }
        };
        colour.iter_mut().for_each(|channel| step(channel, 1.0, params.colour_step));
        let size_step = 0.12 * *size;
        for (value, scale) in [(size, size_step), (gut, params.gut_step), (gift, 0.07)] {
            step(value, params.step_chance, scale);
        }
        for part in parts {
            step(&mut part.size, params.step_chance, 0.15);
            step(&mut part.angle, params.step_chance, 17.0);
        }
        for Link { weight, .. } in links {
            step(weight, params.step_chance, 0.1 + 0.2 * weight.abs());
        }
    }

    fn lose(&mut self, params: &Params) {
        self.genome.parts.retain(|_| !self.rng.happens(Chance::of(params.lose_part)));
        self.genome.links.retain(|_| !self.rng.happens(Chance::of(params.lose_link)));
        // A lost eye takes its links with it, before a new one can take its number.
        self.genome.tidy();
    }

    fn gain_parts(&mut self, params: &Params) {
        if self.happens(params.new_part) {
            let kind = self.any(PartKind::VARIANTS);
            let part = Part::new(kind, 180.0 * self.rng.random::<f32>(), 0.4 + 0.6 * self.rng.random::<f32>());
            let link = self.genome.add_part(part).and_then(|part| self.wiring_of(part));
            self.genome.links.extend(link);
        }
        if self.happens(params.copy_part)
            && let Some(&old) = self.genome.parts.choose(self.rng)
            && let Some(copy) = self.genome.add_part(Part { angle: old.angle + 86.0 * signed(self.rng), ..old })
            && copy.kind == PartKind::Eye
        {
            let copied = |link: &Link| match link.from.kind() {
                NeuronKind::Eye(eye, sight, aspect) if eye == old.eye => {
                    Some(Link { from: Neuron::eye(copy.eye, sight, aspect), ..*link })
                }
                _ => None,
            };
            let copies = Vec::from_iter(self.genome.links.iter().filter_map(copied));
            self.genome.links.extend(copies);
        }
    }

    /// The link that a new part comes with, so that selection has something to try.
    fn wiring_of(&mut self, part: Part) -> Option<Link> {
        match part.kind {
            PartKind::Eye => {
                let from = Neuron::eye(part.eye, self.any_sight(), Aspect::Side);
                Some(Link::new(from, Neuron::output(Output::Turn), 2.0 * signed(self.rng)))
            }
            PartKind::Jet => {
                let from = self.any_input(Aspect::Near)?;
                Some(Link::new(from, Neuron::output(Output::Burst), 4.0 * self.rng.random::<f32>()))
            }
            PartKind::Jaw => self.reflex(),
            _ => None,
        }
    }

    fn gain_links(&mut self, params: &Params) {
        if self.happens(params.new_link) {
            let (sources, targets) = (
                Vec::from_iter(self.genome.sources().filter(|neuron| self.heading_links || !neuron.is_of_school())),
                Vec::from_iter(self.genome.targets()),
            );
            let link = Link::new(self.any(&sources), self.any(&targets), 2.0 * signed(self.rng));
            self.genome.links.push(link);
        }
        if self.happens(params.new_reflex) {
            let reflex = self.reflex();
            self.genome.links.extend(reflex);
        }
        if self.happens(params.new_neuron)
            && self.genome.links.len() < MOST_LINKS
            && let Some(hidden) = self.genome.spare_hidden()
            && let Some(link) = self.genome.links.iter_mut().choose(self.rng)
        {
            let from = std::mem::replace(&mut link.from, hidden);
            self.genome.links.push(Link::new(from, hidden, 1.0));
        }
    }

    /// A link from one thing in one eye: from its side to turning, or from its nearness to speed.
    fn reflex(&mut self) -> Option<Link> {
        let (aspect, output) = if self.happens(0.6) {
            (Aspect::Side, Output::Turn)
        } else if self.genome.has(PartKind::Jet) && self.happens(0.5) {
            (Aspect::Near, Output::Burst)
        } else {
            (Aspect::Near, Output::Thrust)
        };
        Some(Link::new(self.any_input(aspect)?, Neuron::output(output), 3.0 * signed(self.rng)))
    }

    /// This aspect of any one thing in any one eye, if it has an eye.
    fn any_input(&mut self, aspect: Aspect) -> Option<Neuron> {
        let eye = self.genome.parts_of(PartKind::Eye).choose(self.rng)?.eye;
        Some(Neuron::eye(eye, self.any_sight(), aspect))
    }

    fn any_sight(&mut self) -> Sight {
        self.any(if self.heading_links { Sight::VARIANTS } else { &Sight::VARIANTS[..Sight::School as usize] })
    }

    fn any<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(self.rng).expect("there is always a choice")
    }
}
