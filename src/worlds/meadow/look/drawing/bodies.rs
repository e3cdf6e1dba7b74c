//! Animals, drawn from their genes: a head, segments along its path, markings and a tail.

use super::{litter::carried_plant, shapes::*, *};
use crate::worlds::meadow::look::views::Coat;

/// In pixels to a unit.
pub const DOTS_BELOW: f32 = 0.12;
const DETAIL_FROM: f32 = 0.55;
const FINE_DETAIL_FROM: f32 = 2.2;
const SIDES: [f32; 2] = [-1.0, 1.0];
const PREDATOR_EYE: Rgba = Rgba::hex(0xFFF1A8);

pub fn dot(scenery: &Scenery, row: Row<Animal>) -> Sprite {
    let least = if scenery.animals.vitals[row].role == Some(Role::Predator) { 1.5 } else { 1.1 };
    // In a very wide view there are more animals than pixels, and smaller dots keep the pattern.
    let radius = least * scenery.pixel * (0.5 + 0.5 * ramp(scenery.viewport.scale, 0.02, 0.08));
    disc(scenery.animals.positions[row].blended(scenery.viewport.blend), radius, scenery.palette.body(row))
}

#[derive(Clone, Copy, Default)]
struct Segment {
    at: Vec2,
    heading: Vec2,
    radius: f32,
}

/// One animal, posed.
pub struct Pose<'a> {
    scenery: &'a Scenery<'a>,
    genome: &'a Genome,
    coat: Coat,
    head: Segment,
    /// The first `count` of them, from the neck to the tail.
    segments: [Segment; 12],
    count: usize,
    resting: bool,
    carrying: bool,
    chasing: bool,
    alarmed: bool,
    /// The phase of its stride, or of its chewing.
    beat: f32,
}

impl<'a> Pose<'a> {
    pub fn new(scenery: &'a Scenery<'a>, row: Row<Animal>) -> Self {
        let Scenery { animals, params, viewport, pixel, time, .. } = scenery;
        let (genome, vitals) = (&animals.genomes[row], &animals.vitals[row]);
        let (at, size) = (animals.positions[row].blended(viewport.blend), animals.phenotypes[row].size);
        let length = if params.plain_bodies { 0.0 } else { animals.length(row, params) };
        let girth = (size * (0.72 + 0.28 * ramp(vitals.age as f32, 0.0, params.adult_age as f32))).max(1.3 * pixel);
        let (mut segments, count) = ([Segment::default(); 12], length.ceil() as usize);
        let mut ahead = at;
        for (index, (segment, centre)) in
            segments.iter_mut().zip(animals.paths[row].segments(at, size)).take(count.max(1)).enumerate()
        {
            let (along, heading) = ((index as f32 + 1.0) / (length + 1.0), (ahead - centre) / (SPACING * size));
            // The last segment slides out of the one before as the animal grows.
            let at = ahead.lerp(centre, (length - index as f32).min(1.0));
            *segment = Segment { at, heading, radius: girth * (0.9 - 0.58 * along * along) };
            ahead = centre;
        }
        Self {
            scenery,
            genome,
            coat: scenery.palette.coat(row),
            head: Segment { at, heading: segments[0].heading, radius: girth },
            segments,
            count,
            resting: vitals.rest > 0,
            carrying: vitals.load > Energy::NONE,
            alarmed: vitals.rest == 0 && animals.percepts[row].alarmed,
            chasing: animals.quarry(row).is_some(),
            beat: time * 0.42 + 6.0 * quirks(animals.ids[row].0)[0],
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (Scenery { viewport, params, .. }, sprites) = (self.scenery, &mut canvas.sprites);
        if !viewport.sees(self.head.at, self.head.radius * (self.count as f32 + 5.0)) {
            return;
        }
        if params.plain_bodies || viewport.scale < DETAIL_FROM {
            sprites.extend(self.body().rev().map(|(_, segment)| disc(segment.at, segment.radius, self.coat.body)));
            sprites.push(self.skull(0.0, if params.plain_bodies { self.coat.body } else { self.coat.head }));
        } else {
            let middle = self.segments[self.count / 3].at;
            let radius = self.head.radius * (3.0 + 0.4 * self.count as f32);
            sprites.push(glow(middle, radius, self.coat.body.with_opacity(0.2)));
            self.draw_tail(sprites);
            self.draw_limbs(sprites);
            self.draw_trunk(sprites);
            self.draw_head(sprites);
            if viewport.scale >= FINE_DETAIL_FROM && self.genome.role == Role::Prey {
                self.draw_feelers(canvas);
            }
        }
        if self.carrying {
            let Segment { at, heading, radius } = self.head;
            canvas.sprites.push(carried_plant(at + heading * (radius + 2.0), heading));
        }
    }

    fn body(&self) -> impl DoubleEndedIterator<Item = (usize, Segment)> {
        self.segments[..self.count].iter().copied().enumerate()
    }

    /// Which of four forms a gene stands for.
    fn form(&self, gene: Gene) -> u8 {
        (self.genome.get(gene) as u8).min(3)
    }

    /// From -1 to 1: a wave that runs down the body while it moves.
    fn swing(&self, index: usize) -> f32 {
        let (pace, reach) = if self.resting { (0.2, 0.3) } else { (1.0, 1.0) };
        reach * ops::sin(self.beat * pace - 1.1 * index as f32)
    }

    /// The body's texture shows at its edge: smooth, legs, fins or spines.
    fn draw_limbs(&self, sprites: &mut Vec<Sprite>) {
        let Coat { body, head, .. } = self.coat;
        for ((index, Segment { at, heading, radius }), side) in
            self.body().flat_map(|part| SIDES.map(|side| (part, side)))
        {
            let out = |angle: f32| turned(heading, side * angle);
            sprites.push(match self.form(Gene::Texture) {
                1 => {
                    let way = out(1.75 + 0.4 * side * self.swing(index));
                    sprig(Shape::Disc, at, way, [radius * 1.85, radius * 0.36], body.mix(INK, 0.25))
                }
                2 if index % 3 == 0 => {
                    let fin = body.mix(head, 0.5).with_opacity(0.55);
                    sprig(Shape::Disc, at, out(2.1 + 0.3 * self.swing(index)), [radius * 2.4, radius * 0.95], fin)
                }
                3 => sprig(Shape::Triangle, at, out(2.15), [radius * 2.0, radius * 1.1], head.mix(INK, 0.2)),
                _ => continue,
            });
        }
    }

    /// A whip, a fan, a fork or a lantern.
    fn draw_tail(&self, sprites: &mut Vec<Sprite>) {
        let (Segment { at, heading, .. }, size) = (self.segments[self.count - 1], self.head.radius);
        let back = turned(-heading, 0.3 * self.swing(self.count));
        let Coat { body, head, .. } = self.coat;
        match self.form(Gene::Tail) {
            0 => sprites.push(sprig(Shape::Triangle, at, back, [size * 2.6, size * 0.75], body.mix(INK, 0.15))),
            1 => sprites.extend([-0.5, 0.5, 0.0].map(|angle| {
                let colour = body.mix(head, 0.6).with_opacity(0.6);
                sprig(Shape::Disc, at, turned(back, angle), [size * 1.9, size * 0.75], colour)
            })),
            2 => sprites.extend(SIDES.map(|side| {
                sprig(Shape::Diamond, at, turned(back, 0.42 * side), [size * 2.1, size * 0.62], body.mix(head, 0.5))
            })),
            _ => sprites.extend([
                sprig(Shape::Triangle, at, back, [size * 1.7, size * 0.5], body.mix(INK, 0.15)),
                glow(at + back * size * 1.5, size * 1.6, head.with_opacity(0.6)),
                disc(at + back * size * 1.5, size * 0.38, head.mix(Rgba::WHITE, 0.3)),
            ]),
        }
    }

    fn draw_trunk(&self, sprites: &mut Vec<Sprite>) {
        let (rim, fine) = (self.rim(), self.scenery.viewport.scale >= FINE_DETAIL_FROM);
        sprites.extend(self.body().map(|(_, segment)| disc(segment.at, segment.radius + rim, INK.with_opacity(0.75))));
        for (index, segment @ Segment { at, radius, .. }) in self.body().rev() {
            let colour = self.coat.body.mix(INK, 0.3 * index as f32 / self.count as f32);
            sprites.push(disc(at, radius, colour.mix(INK, 0.22)));
            sprites.push(disc(at - radius * 0.07, radius * 0.84, colour));
            if fine {
                sprites.push(glow(at - radius * 0.25, radius * 0.8, Rgba::WHITE.with_opacity(0.35)));
            }
            self.draw_marking(segment, sprites);
        }
    }

    /// Spots, pairs of spots, bars or diamonds, on the part of a segment that the one before leaves bare.
    fn draw_marking(&self, Segment { at, heading, radius }: Segment, sprites: &mut Vec<Sprite>) {
        let (at, colour) = (at - heading * radius * 0.42, self.coat.marking);
        match self.form(Gene::Pattern) {
            0 => sprites.push(disc(at, radius * 0.36, colour)),
            1 => sprites
                .extend(SIDES.map(|side| disc(at + heading.perp() * side * radius * 0.45, radius * 0.23, colour))),
            2 => sprites.push(aimed(Shape::Disc, at, heading, [radius * 0.22, radius * 0.78], colour)),
            _ => sprites.push(aimed(Shape::Diamond, at, heading, [radius * 0.56, radius * 0.45], colour)),
        }
    }

    fn rim(&self) -> f32 {
        (0.07 * self.head.radius).max(0.7 * self.scenery.pixel)
    }

    /// The head's shape, `extra` larger all round.
    fn skull(&self, extra: f32, colour: Rgba) -> Sprite {
        let Segment { at, heading, radius } = self.head;
        let stretch = if self.scenery.params.plain_bodies { 1.0 } else { 0.86 + 0.34 * self.genome.get(Gene::Head) };
        match self.genome.role {
            Role::Prey => {
                let radius = radius * if self.resting { 1.02 + 0.05 * ops::sin(self.beat) } else { 1.02 };
                aimed(Shape::Disc, at, heading, [radius * stretch + extra, radius / stretch.sqrt() + extra], colour)
            }
            Role::Predator => {
                let radii = [1.2 * radius * stretch + 1.7 * extra, 1.2 * radius / stretch + 1.7 * extra];
                aimed(Shape::Triangle, at + heading * (0.5 * radius + 0.7 * extra), heading, radii, colour)
            }
        }
    }

    fn draw_head(&self, sprites: &mut Vec<Sprite>) {
        let Segment { at, heading, radius } = self.head;
        let on_head = |ahead: f32, aside: f32| at + (heading * ahead + heading.perp() * aside) * radius;
        if self.genome.role == Role::Predator {
            let gape = if self.chasing { 0.2 + 0.15 * ops::sin(self.beat * 1.5) } else { -0.22 };
            let fang = self.coat.head.mix(Rgba::WHITE, 0.7);
            sprites.extend(SIDES.map(|side| {
                let (root, way) = (on_head(0.4, 0.48 * side), turned(heading, side * gape));
                sprig(Shape::Triangle, root, way, [radius * 1.35, radius * 0.4], fang)
            }));
        }
        sprites.extend([
            self.skull(self.rim(), INK.with_opacity(0.75)),
            self.skull(0.0, self.coat.head.mix(INK, 0.2)),
            self.skull(-0.13 * radius, self.coat.head),
        ]);
        for side in SIDES {
            match self.genome.role {
                Role::Prey => sprites.extend([
                    disc(on_head(0.36, 0.47 * side), radius * 0.35, Rgba::WHITE),
                    disc(on_head(0.45, 0.45 * side), radius * if self.alarmed { 0.13 } else { 0.24 }, INK),
                    disc(on_head(0.45, 0.45 * side) - radius * 0.08, radius * 0.06, Rgba::WHITE),
                ]),
                Role::Predator => {
                    let (eye, slant) = (on_head(0.05, 0.42 * side), turned(heading, -0.55 * side));
                    let open = if self.resting { 0.06 } else { 0.2 };
                    sprites.push(aimed(Shape::Diamond, eye, slant, [radius * 0.46, radius * (open + 0.05)], INK));
                    if !self.resting {
                        sprites.push(aimed(Shape::Diamond, eye, slant, [radius * 0.28, radius * 0.13], PREDATOR_EYE));
                    }
                }
            }
        }
    }

    fn draw_feelers(&self, canvas: &mut Canvas) {
        let Segment { at, heading, radius } = self.head;
        for side in SIDES {
            let curl = side * (0.17 + 0.05 * ops::sin(self.beat * 0.3 + side));
            let mut points = vec![at + turned(heading, 0.22 * side) * radius * 0.95];
            for joint in 1..=5 {
                points.push(points[joint - 1] + turned(heading, curl * joint as f32) * radius * 0.22);
            }
            canvas.sprites.push(disc(points[5], radius * 0.12, self.coat.head));
            let width = (0.08 * radius * self.scenery.viewport.scale).max(1.0);
            canvas.outlines.push(Outline { points, closed: false, width, colour: self.coat.head });
        }
    }
}
