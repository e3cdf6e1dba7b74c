//! From the state of an animal to its pose. All of it glides between ticks and between beats.

use super::{body::Pose, *};

/// The stroke of an adult of size 1, in radians a tick.
const STROKE: f32 = 0.3;
/// Past so many ticks to a frame, strokes are slowed, or they would only flicker.
const BRISKEST: f32 = 3.3;
/// The ticks in which a bud unfolds.
const UNFOLDING: f32 = 16.0;
/// The last ticks of a long life, in which a body shrinks toward the meat that it leaves.
const WITHERING: f32 = 48.0;
const ASH: Rgba = Rgba::hex(0x5C6068);
const WOUND: Rgba = Rgba::hex(0xFF5A5A);

pub fn pose(scenery: &Scenery, row: Row<Animal>) -> Pose {
    let Scenery { animals, viewport, params, palette, .. } = scenery;
    let (vitals, [before, now]) = (&animals.vitals[row], animals.minds[row].gait);
    let [effort, turn, burst] = before.lerp(now, scenery.into_beat / f32::from(BEAT)).to_array();
    let is_bud = animals.biographies[row].generation > 0;
    let unfolded = if is_bud { ramp(vitals.age as f32 + scenery.into_beat, 0.0, UNFOLDING) } else { 1.0 };
    let spent = 1.0 - ramp(params.life as f32 - scenery.elapsed(vitals.age as f32), 0.0, WITHERING);
    let radius = vitals.radius() * (1.0 - 0.8 * (1.0 - unfolded) * (1.0 - unfolded)) * (1.0 - 0.55 * spent * spent);

    let slowing = ((viewport.ticks_per_frame / BRISKEST).ceil().min(1e6) as u32).next_power_of_two() as f32;
    let stroke = STROKE / stature_of(animals.genomes[row].size) / slowing;
    let phase = (scenery.time * stroke + 8.0 * TAU * quirks(animals.ids[row].0)[0]) % (8.0 * TAU);

    // Jaws hang open while there is room for a meal, and snap shut on a bite.
    let (meal, since_bite) = (vitals.satiety(params).min(1.0), scenery.elapsed(vitals.since_bite.into()));
    let slack = 0.72.lerp(0.2, ramp(meal, 0.3, 0.6)) + 0.14 * ops::sin(0.25 * phase);
    let gape = slack * (1.0 - since_bite).max(ramp(since_bite, 4.0, 12.0));

    let (mut coat, mut tint) = (palette.coat(row), palette.tint(row));
    if palette.is_natural() {
        let frailty = (1.0 - vitals.health).max(spent).max(1.0 - ramp(vitals.fullness(params), 0.0, 0.15));
        coat = coat.mix(ASH, 0.85 * frailty).mix(WOUND, vitals.pain * vitals.pain);
        tint = tint.max(0.6 * frailty).max(0.5 * vitals.pain * vitals.pain);
    }
    Pose {
        at: scenery.place(row),
        heading: heading(scenery, row),
        radius,
        pixels: vitals.radius() * viewport.scale,
        phase,
        effort,
        turn,
        burst,
        gape,
        splash: if meal > 0.0 { ramp(since_bite, 0.0, 28.0) } else { 1.0 },
        stunned: vitals.stunned > 0,
        energy: vitals.fullness(params).min(1.0),
        meal,
        coat,
        tint,
    }
}

/// The way that an animal is drawn facing.
pub fn heading(scenery: &Scenery, row: Row<Animal>) -> Vec2 {
    let motion = &scenery.animals.motions[row];
    turned(motion.heading, motion.turn * (scenery.viewport.blend - 1.0))
}
