//! The picture of what a genome grows into.

use super::{body::Pose, *};

const SUNLIGHT: Rgba = Rgba::hex(0x14688C);

/// Draws a grown animal with its trunk at the origin and its nose toward `x`, and gives a square round the origin
/// that holds all its parts.
pub fn portrait(_: &Params, genome: &Genome, canvas: &mut Canvas) -> Rect {
    /// In radii of the trunk, so that a body of few parts is not shown larger than its kin.
    const LEAST_REACH: f32 = 3.0;
    let (radius, first) = (radius_of(genome.size), canvas.membranes.len());
    body::draw(genome, &Pose::model(radius, colours::pigment(genome.colour)), &mut canvas.membranes);
    let solid = canvas.membranes[first..].iter().filter(|membrane| membrane.finish == Finish::Jelly);
    let ends = solid.flat_map(|it| [(0.0, 0.0), (0.7, -1.0), (0.7, 1.0), (1.0, 0.0)].map(|(x, y)| it.point(x, y)));
    let reach = 1.06 * ends.fold(LEAST_REACH * radius, |reach, end| reach.max(end.abs().max_element()));
    canvas.backdrop = colours::WATER;
    canvas.sprites.push(Sprite::new(Shape::Glow, Vec2::ZERO, 1.7 * reach, SUNLIGHT.with_opacity(0.55)));
    Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(reach))
}
