//! The parts that move an animal: tails that beat, fins that row and jets that puff.

use super::*;

/// A veil that trails behind, with a wave running down it.
pub fn tail(figure: &mut Figure, limb: Limb) {
    let colour = figure.colour(PartKind::Tail).mix(figure.pose.coat, 0.5);
    let (reach, lag) = (0.05 + 0.25 * figure.pose.effort, 0.5 * limb.rank + 0.2 * limb.side);
    // Both halves swing the same way, and so against each other's mirror image.
    let swing =
        |late: f32, along: f32| limb.side * (reach * figure.wave(1.0, lag + late) - 0.3 * along * figure.pose.turn);
    let angle = limb.angle.lerp(PI, 0.7) - 0.1 - 0.12 * limb.rank;
    // One that grows from the flank arches out before it trails.
    let arch = 0.22 * ops::sin(limb.angle);
    let bend = [0.7 * swing(0.3, 0.2) - arch, 1.3 * swing(1.9, 0.4) - 0.3 * arch, swing(3.2, 1.2) - 0.05];
    let root = figure.place(limb.angle, limb.side, 0.8);
    figure.add(Membrane {
        fill: [colour.with_opacity(0.8), colour.with_opacity(0.08)],
        rim: colour.with_opacity(0.6),
        ribs: [0.0, 1.5],
        rib: colour.mix(Rgba::WHITE, 0.4).with_opacity(0.3),
        ..limb.shoot(root, angle, 2.9 * limb.scale(), [0.08, 0.17, 0.1], bend)
    });
}

/// A rayed paddle. The one on the inside of a turn stands out as a brake.
pub fn fin(figure: &mut Figure, limb: Limb) {
    if figure.detail == Detail::Sketch {
        return;
    }
    let (colour, reach) = (figure.colour(PartKind::Fin), 0.15 + 0.25 * figure.pose.effort);
    let (angle, lag) = (limb.splayed(0.3), 1.5 * limb.angle + limb.rank);
    let stroke = reach * figure.wave(0.5, lag) - 0.4 * figure.pose.turn * limb.side;
    let bend = [-0.1, -0.12, 0.15 - 0.5 * reach * figure.wave(0.5, lag - 1.6)];
    let root = figure.place(angle, limb.side, 0.85);
    figure.add(Membrane {
        fill: [colour.with_opacity(0.65), colour.with_opacity(0.15)],
        rim: colour.with_opacity(0.6),
        ribs: [0.0, 2.0],
        rib: colour.mix(Rgba::WHITE, 0.5).with_opacity(0.45),
        ..limb.shoot(root, angle.lerp(2.3, 0.5) + stroke, 1.7 * limb.scale(), [0.04, 0.36, 0.24], bend)
    });
}

/// A siphon, which blows rings while the animal bursts.
pub fn jet(figure: &mut Figure, limb: Limb) {
    const PUFFS: u8 = 4;
    if figure.detail == Detail::Sketch {
        return;
    }
    let (colour, burst, angle) = (figure.colour(PartKind::Jet), figure.pose.burst, limb.splayed(0.4));
    let (pale, way) = (colour.mix(Rgba::WHITE, 0.5), limb.way(angle.lerp(limb.angle, 0.5)));
    let (length, squeeze) = (0.4 + 0.6 * limb.scale(), 1.0 + 0.2 * burst * figure.wave(2.0, 0.0));
    let (root, bore) = (figure.place(angle, limb.side, 0.7), 0.26 * limb.scale() * squeeze);
    let mouth = root + way * length * 0.9;
    let ring = |at, bore: f32, colour| Membrane::new(at - way * 0.45 * bore, way * 0.9 * bore, [bore; 3], colour);
    for puff in (0..PUFFS).filter(|_| burst > 0.02) {
        let age = ((figure.pose.phase / TAU) + f32::from(puff) / f32::from(PUFFS)).rem_euclid(1.0);
        let (at, fade) = (mouth + way * 2.6 * age * limb.scale(), burst.sqrt() * (1.0 - age));
        let puff = ring(at, bore * (1.0 + 1.6 * age), pale.with_opacity(0.12 * fade));
        figure.add(Membrane { rim: pale.with_opacity(fade), ..puff });
    }
    if burst > 0.02 {
        let plume = Membrane::new(root, way * 3.6 * limb.scale(), [2.5 * bore; 3], colour.with_opacity(0.7 * burst));
        figure.add(Membrane { finish: Finish::Light, ..plume });
    }
    figure.add(Membrane {
        rim: pale,
        ribs: [4.0, 0.3],
        rib: pale.with_opacity(0.5),
        ..Membrane::new(root, way * length, [1.5 * bore, 0.8 * bore, 1.2 * bore], colour.with_opacity(0.85))
    });
    figure.add(Membrane { rim: pale, ..ring(mouth, bore, colour.mix(INK, 0.7)) });
}
