//! Meat: scraps that drift in a stain, fewer and smaller as they are eaten or rot.

use super::{
    colours::{IVORY, MEAT},
    ripples::swing,
    *,
};

/// What died of hunger or age is paler than what was killed.
const CARRION: Rgba = Rgba::hex(0xC99AA4);
/// Below so many pixels to a unit, a piece is one speck.
const SCRAPS_FROM: f32 = 1.2;

pub fn draw(scenery: &Scenery, canvas: &mut Canvas) {
    let Scenery { viewport, palette, .. } = scenery;
    let strength = if palette.is_natural() { 1.0 } else { 0.4 };
    for piece in Meat::pieces(scenery.world).iter().filter(|piece| viewport.sees(piece.at, 4.0 * MEAT_RADIUS)) {
        let colour = if piece.kill.is_some() { MEAT } else { CARRION };
        let radius = MEAT_RADIUS * ramp(piece.energy.amount(), 0.0, 40.0).sqrt();
        if viewport.scale < SCRAPS_FROM {
            canvas.sprites.push(Sprite::new(Shape::Disc, piece.at, 0.7 * radius, colour.with_opacity(0.55 * strength)));
            continue;
        }
        canvas.sprites.push(Sprite::new(Shape::Glow, piece.at, 3.2 * radius, colour.with_opacity(0.3 * strength)));
        for (scrap, share) in (0..).zip([1.0, 0.7, 0.5, 0.35]) {
            let [bearing, lie, curl, _] = quirks(piece.id.0.wrapping_mul(4).wrapping_add(scrap));
            let (length, rock) = (1.3 * radius * share, 0.05 * swing(scenery.time / 300.0 + curl));
            let centre = piece.at + Vec2::from_angle(TAU * (bearing + rock)) * radius * (2.0 - 1.8 * share);
            let axis = Vec2::from_angle(TAU * (lie - rock)) * length;
            let girth = [0.42, 0.15 + 0.2 * curl, 0.3].map(|girth| girth * length);
            canvas.membranes.push(Membrane {
                bend: [0.4 * (curl - 0.3) * length, 0.2 * length, 0.0],
                rim: colour.mix(IVORY, 0.3).with_opacity(0.75 * strength),
                ..Membrane::new(centre - axis / 2.0, axis, girth, colour.with_opacity(0.5 * strength))
            });
        }
    }
}
