//! The parts that guard an animal, each over the arc that it guards: plates and needles.

use super::*;

const BRONZE: Rgba = Rgba::hex(0x8A4A1C);

/// Overlapping plates. Each further shell lies inside the last, so a well armoured back is plated all over.
pub fn shell(figure: &mut Figure, limb: Limb) {
    if figure.detail == Detail::Sketch && limb.rank > 0.0 {
        return;
    }
    let plates: u8 = if figure.detail == Detail::Sketch { 1 } else { 3 };
    let (colour, [front, back]) = (figure.colour(PartKind::Shell), limb.arc());
    let (out, step) = (0.98 * 0.72f32.powi(limb.rank as i32), (back - front) / f32::from(plates));
    let thickness = 0.08 + 0.13 * limb.part.size;
    // The inner ones let the trunk show through.
    let opacity = if limb.rank > 0.0 { 0.5 } else { 0.88 };
    for plate in (0..plates).rev() {
        // Each is round in front, and its point lifts over the next.
        let start = front + f32::from(plate) * step;
        let [from, crown, to] = [(-0.15, 0.0), (0.6, 0.4), (1.35, 1.2)].map(|(along, lift)| {
            figure.place((start + along * step).min(back + 0.1), limb.side, out + lift * thickness)
        });
        let bulge = 1.33 * (to - from).normalize_or_zero().perp_dot(crown - from.midpoint(to));
        figure.add(Membrane {
            bend: [bulge, bulge, 0.0],
            fill: [colour.mix(BRONZE, 0.8 * (1.0 - figure.pose.tint)), colour].map(|it| it.with_opacity(opacity)),
            rim: colour.mix(Rgba::WHITE, 0.55),
            ribs: [5.0, -0.9],
            rib: colour.mix(Rgba::WHITE, 0.3).with_opacity(0.35),
            ..Membrane::new(from, to - from, [thickness, 1.5 * thickness, 0.25 * thickness], colour)
        });
    }
}

/// A row of needles, longest in the middle.
pub fn spines(figure: &mut Figure, limb: Limb) {
    if figure.detail == Detail::Sketch {
        return;
    }
    let needles: u8 = if figure.detail == Detail::Fine { 5 } else { 3 };
    let (colour, [front, back]) = (figure.colour(PartKind::Spine), limb.arc());
    for needle in 0..needles {
        let along = (f32::from(needle) + 0.3 + 0.4 * (limb.rank % 2.0)) / f32::from(needles);
        let (angle, length) = (front.lerp(back, along), (0.75 + 1.8 * along * (1.0 - along)) * limb.scale());
        let (root, bristle) = (figure.place(angle, limb.side, 0.92), 0.05 * figure.wave(0.25, 3.0 * angle));
        figure.add(Membrane {
            fill: [colour.with_opacity(0.55), colour.mix(Rgba::WHITE, 0.9)],
            rim: colour.mix(Rgba::WHITE, 0.2).with_opacity(0.85),
            ..limb.shoot(root, angle + bristle, length, [0.11, 0.02, 0.0], [0.0, 0.02, 0.1])
        });
    }
}
