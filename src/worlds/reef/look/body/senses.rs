//! The parts that see and are seen: eyes and lanterns.

use super::*;

/// It looks the way that the animal turns. A stunned animal's pupil shrinks to a point.
pub fn eye(figure: &mut Figure, limb: Limb) {
    if figure.detail == Detail::Sketch {
        return;
    }
    let (angle, radius) = (limb.splayed(0.42), 0.22 * limb.scale().sqrt());
    let (at, white) = (figure.place(angle, limb.side, 0.76), figure.colour(PartKind::Eye));
    let gaze = (limb.way(angle) + vec2(0.6, figure.pose.turn)).normalize_or_zero() * 0.2 * radius;
    figure.add(Membrane { rim: white.mix(INK, 0.4), ..Membrane::round(at, radius, white, Finish::Jelly) });
    figure.add_round(at + gaze, radius * if figure.pose.stunned { 0.25 } else { 0.72 }, INK, Finish::Jelly);
    if figure.detail == Detail::Fine {
        let glint = at + gaze + Vec2::splat(0.22 * radius) * vec2(1.0, -1.0);
        figure.add_round(glint, 0.2 * radius, white, Finish::Jelly);
    }
}

fn stalk(figure: &Figure, limb: Limb) -> Membrane {
    let (angle, nod) = (limb.splayed(0.3) + 0.2 * limb.rank, figure.wave(0.25, limb.side + limb.rank));
    let bend = [0.15, 0.3, 0.08 * nod + 0.1 * figure.pose.effort];
    let root = figure.place(angle, limb.side, 0.6);
    limb.shoot(root, angle, 1.5 + 0.9 * limb.scale(), [0.04, 0.012, 0.02], bend)
}

/// The light that a lantern sheds on the water, under the animal that carries it.
pub fn halo(figure: &mut Figure, limb: Limb) {
    let (bulb, pulse) = (stalk(figure, limb).point(1.0, 0.0), 0.85 + 0.15 * figure.wave(0.125, limb.rank));
    let colour = figure.tinted(Rgba::hex(0xFFC81E)).with_opacity(0.5 * pulse);
    figure.add_round(bulb, 3.4 * limb.scale(), colour, Finish::Light);
}

/// A bulb on a nodding stalk.
pub fn lantern(figure: &mut Figure, limb: Limb) {
    let (colour, stalk) = (figure.colour(PartKind::Lantern), stalk(figure, limb));
    let bulb = stalk.point(1.0, 0.0);
    if figure.detail > Detail::Sketch {
        let fill = [figure.pose.coat.with_opacity(0.8), colour];
        figure.add(Membrane { fill, rim: colour.with_opacity(0.7), ..stalk });
        figure.add_round(bulb, 1.0 * limb.scale(), colour.with_opacity(0.9), Finish::Light);
    }
    let core = figure.tinted(Rgba::WHITE);
    figure.add(Membrane { rim: colour, ..Membrane::round(bulb, 0.24 * limb.scale(), core, Finish::Jelly) });
}
