//! The trunk, and the organs that show through it.

use super::*;

/// A swimmer is a drop that flexes with its stroke, and one with no tail is a ball that breathes.
pub fn outline(genome: &Genome, pose: &Pose) -> Membrane {
    let sleek = ramp(genome.total(PartKind::Tail) - genome.total(PartKind::Frond), -0.5, 0.8);
    let wave = |lag: f32| ops::sin(pose.phase - lag);
    let (length, breath) = (1.0.lerp(1.5, sleek), 1.0 + 0.025 * ops::sin(0.25 * pose.phase));
    let girth = [1.0.lerp(1.08, sleek), 1.0.lerp(0.86, sleek), 1.0.lerp(0.3, sleek)];
    let (sway, curl) = (0.2 * sleek * pose.effort, -0.3 * sleek * pose.turn);
    Membrane {
        bend: [-0.3 * sway * wave(-2.2), -0.5 * sway * wave(-1.2), sway * wave(0.0) + curl],
        ..Membrane::new(
            Vec2::X * 1.0.lerp(1.2, sleek),
            Vec2::NEG_X * 2.0 * length,
            girth.map(|girth| girth * breath * (1.0 + 0.15 * pose.meal)),
            pose.coat,
        )
    }
}

pub fn draw(figure: &mut Figure) {
    let (Pose { coat, energy, meal, heading, .. }, trunk) = (*figure.pose, figure.trunk);
    let gut = figure.tinted(Rgba::on_scale(colours::GUT, figure.genome.gut));
    if figure.detail == Detail::Sketch {
        // Its parts are specks from here, so the one that it lives by lends its colour.
        let colour = match figure.genome.built_for() {
            WayOfLife::Hunter => coat.mix(figure.colour(PartKind::Jaw), 0.85),
            WayOfLife::Basker => coat.mix(figure.colour(PartKind::Frond), 0.6),
            _ => coat.mix(gut, 0.3),
        };
        return figure.add(Membrane { fill: [colour; 2], rim: colour, ..trunk });
    }
    let fine = figure.detail == Detail::Fine;
    if figure.genome.has(PartKind::Jaw) {
        // The smaller its jaws are on screen, the more a red aura speaks for them.
        let aura = figure.colour(PartKind::Jaw).with_opacity(0.85 - 0.6 * ramp(figure.pose.pixels, 4.0, 14.0));
        figure.add_round(trunk.point(0.45, 0.0), 3.0, aura, Finish::Mist);
    } else if fine {
        figure.add_round(trunk.point(0.45, 0.0), 2.6, coat.with_opacity(0.22), Finish::Light);
    }
    figure.add(Membrane {
        fill: [coat.mix(INK, 0.1).with_opacity(0.5), coat.with_opacity(0.38)],
        rim: coat.mix(Rgba::WHITE, 0.45),
        ribs: [6.0, 0.7],
        rib: coat.with_opacity(0.16),
        ..trunk
    });

    let (from, to, width) = (trunk.point(0.24, 0.0), trunk.point(0.86, 0.0), 0.3 + 0.4 * meal.sqrt());
    figure.add(Membrane {
        fill: [gut.mix(figure.tinted(colours::MEAT), meal.sqrt()).with_opacity(0.9), gut.with_opacity(0.55)],
        rim: gut.with_opacity(0.12),
        ribs: [4.0, 0.3],
        rib: gut.mix(Rgba::WHITE, 0.5).with_opacity(0.35),
        bend: [-0.3 * trunk.bend[2], -0.3 * trunk.bend[2], 0.0],
        ..Membrane::new(from, to - from, [1.25 * width, width, 0.4 * width], gut)
    });
    let spark = figure.tinted(gut.mix(Rgba::WHITE, 0.55)).with_opacity(0.1 + 0.5 * energy);
    figure.add_round(trunk.point(0.42, 0.0), 0.55 + 0.4 * energy, spark, Finish::Light);
    if fine {
        // The sun stays at the top left of the picture, whichever way the animal faces.
        let sun = vec2(heading.x, -heading.y).rotate(vec2(-0.6, -0.8));
        let (centre, along) = (trunk.point(0.42 - 0.24 * sun.x, -0.58 * sun.y), sun.perp() * 0.55);
        let gleam = Membrane::new(centre - along, 2.0 * along, [0.3; 3], Rgba::WHITE.with_opacity(0.5));
        figure.add(Membrane { finish: Finish::Light, ..gleam });
    }
}

/// Sparks that circle a stunned animal.
pub fn daze(figure: &mut Figure) {
    for spark in 0..3u8 {
        let at = 1.35 * Vec2::from_angle(0.5 * figure.pose.phase + f32::from(spark) / 3.0 * TAU);
        figure.add_round(at, 0.55, Rgba::WHITE, Finish::Light);
    }
}
