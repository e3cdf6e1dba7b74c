//! The parts that feed an animal: feathery filters, leafy fronds and hooked jaws.

use super::*;

/// A plume that combs the water, and is pressed back by it.
pub fn filter(figure: &mut Figure, limb: Limb) {
    if figure.detail == Detail::Sketch && limb.rank > 0.0 {
        return;
    }
    let (colour, angle) = (figure.colour(PartKind::Filter), limb.splayed(0.22) + 0.13 * limb.rank);
    let comb = figure.wave(0.5, 1.3 * limb.rank);
    let curl = 0.1 + 0.14 * figure.pose.effort + 0.1 * figure.wave(0.5, 1.3 * limb.rank + 1.2);
    let (root, length) = (figure.place(angle, limb.side, 0.88), 1.55 * limb.scale());
    let plume = limb.shoot(root, angle + 0.12 * comb, length, [0.03, 0.2, 0.22], [-0.08, -0.08, curl]);
    figure.add(Membrane {
        fill: [colour.with_opacity(0.2), Rgba::CLEAR],
        rim: Rgba::CLEAR,
        ribs: [6.0, -0.9],
        rib: colour.with_opacity(0.85),
        ..plume
    });
    if figure.detail == Detail::Fine {
        let quill = Membrane::new(plume.root, plume.axis, [0.06, 0.025, 0.01], colour.with_opacity(0.85));
        figure.add(Membrane { bend: plume.bend, ..quill });
    }
}

/// A spray of leaves that sway, and fold back when the animal swims.
pub fn frond(figure: &mut Figure, limb: Limb) {
    let (colour, angle) = (figure.colour(PartKind::Frond), limb.splayed(0.4));
    let deep = colour.mix(figure.tinted(Rgba::hex(0x1E8A3C)), 0.75);
    let leaves: &[(f32, f32)] =
        if figure.detail == Detail::Sketch { &[(0.0, 1.0)] } else { &[(-0.42, 0.72), (0.42, 0.72), (0.0, 1.0)] };
    for &(spread, share) in leaves {
        let lag = 2.0 * (angle + spread) * limb.side + limb.rank;
        let (sway, flutter) = (figure.wave(0.125, lag) * limb.side, figure.wave(0.125, lag + 1.4) * limb.side);
        let root = figure.place(angle + 0.5 * spread, limb.side, 0.8);
        let bend = [0.12 * sway, -0.22 * flutter, 0.2 * flutter + 0.3 * spread + 0.15 * figure.pose.effort];
        let leaf = limb.shoot(root, angle + spread + 0.1 * sway, 2.7 * share * limb.scale(), [0.04, 0.27, 0.07], bend);
        figure.add(Membrane {
            fill: [deep.with_opacity(0.7), colour.with_opacity(0.5)],
            rim: colour.with_opacity(0.9),
            ribs: [8.0, -1.0],
            rib: colour.mix(Rgba::WHITE, 0.3).with_opacity(0.4),
            ..leaf
        });
        if figure.detail == Detail::Fine {
            let pale = colour.mix(Rgba::WHITE, 0.4).with_opacity(0.7);
            figure.add(Membrane { bend: leaf.bend, ..Membrane::new(leaf.root, leaf.axis, [0.06, 0.025, 0.0], pale) });
        }
    }
}

/// A fang from the back of its arc. At the nose it meets its mirror image, and further back it has one to meet.
pub fn jaw(figure: &mut Figure, limb: Limb) {
    let [front, back] = limb.arc();
    let (length, middle) = ((0.6 + 1.25 * limb.scale()) / (1.0 + 0.12 * limb.rank), (front + back) / 2.0);
    if figure.detail > Detail::Sketch {
        let maw = figure.colour(PartKind::Jaw).with_opacity(0.3);
        figure.add_round(figure.place(middle, limb.side, 0.9), 0.9, maw, Finish::Light);
    }
    // How far its bite is from the midline, where the two halves work as one.
    let apart = ramp(front.min(PI - back), 0.1, 0.5);
    let (outer, inner, hook) = if middle < PI / 2.0 { (back, front, 1.0) } else { (front, back, -1.0) };
    let aim = inner.lerp(middle, apart);
    fang(figure, limb, outer - 0.2 * hook * limb.rank, aim, length, hook);
    if apart > 0.0 {
        fang(figure, limb, inner, aim, length * apart.sqrt(), -hook);
    }
}

/// The cloud and the crumbs that spread from a bite.
pub fn splash(figure: &mut Figure, limb: Limb) {
    let spread = figure.pose.splash;
    if spread >= 1.0 || limb.rank > 0.0 {
        return;
    }
    let ([front, back], colour) = (limb.arc(), figure.tinted(MEAT).with_opacity(1.0 - spread));
    let mouth = figure.place(front.midpoint(back), limb.side, 1.0) + 0.6 * limb.way(front);
    figure.add_round(mouth, 1.2 + 2.2 * spread.sqrt(), colour, Finish::Mist);
    for (angle, throw) in [(0.2, 1.3), (0.9, 2.2), (1.5, 1.5), (2.0, 2.4)] {
        let at = mouth + limb.way(front + angle + 0.2 * limb.side) * throw * spread.sqrt();
        figure.add_round(at, 0.24 / throw, colour, Finish::Jelly);
    }
}

/// One hook, from the angle `from`, whose tip closes on the angle `aim`. `hook` is 1 if it curves toward the nose.
fn fang(figure: &mut Figure, limb: Limb, from: f32, aim: f32, length: f32, hook: f32) {
    let (colour, ivory) = (figure.colour(PartKind::Jaw), figure.tinted(IVORY));
    let angle = aim + hook * (-0.3).lerp(0.38, figure.pose.gape);
    let root = figure.place(from, limb.side, 0.88);
    let blade = limb.shoot(root, angle, length, [0.2, 0.12, 0.0], [0.3 * hook, 0.36 * hook, -0.06 * hook]);
    if figure.detail == Detail::Fine {
        for along in [0.38, 0.54, 0.7] {
            let inward = angle - hook * (1.3 + 0.6 * along);
            let tooth = limb.shoot(blade.point(along, 0.0), inward, 0.24 * length, [0.3, 0.12, 0.0], [0.0; 3]);
            figure.add(Membrane { fill: [ivory; 2], rim: ivory, ..tooth });
        }
    }
    let rim = if figure.detail == Detail::Fine { colour.mix(ivory, 0.35) } else { colour };
    figure.add(Membrane { fill: [colour.mix(INK, 0.35).with_opacity(0.85), colour.mix(ivory, 0.15)], rim, ..blade });
}
