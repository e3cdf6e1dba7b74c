// Draws a batch of sprites: each is one quad, cut to its shape by a distance function.

#import bevy_sprite::mesh2d_view_bindings::view

struct Sprite {
    at: vec2<f32>,
    radii: vec2<f32>,
    heading: vec2<f32>,
    shape: u32,
    colour: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<storage, read> sprites: array<Sprite>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // Both in pixels, along the sprite's heading and across it.
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat) radii: vec2<f32>,
    @location(2) @interpolate(flat) shape: u32,
    @location(3) @interpolate(flat) colour: vec4<f32>,
}

// `x` and `y` are the corner, each -1 or 1; `z` is the sprite's index.
@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Corner {
    let sprite = sprites[u32(corner.z)];
    let pixels_per_unit = view.clip_from_world[0][0] * view.viewport.z * 0.5;
    var out: Corner;
    out.radii = sprite.radii * pixels_per_unit;
    out.shape = sprite.shape;
    out.colour = unpack4x8unorm(sprite.colour);
    // A margin leaves room to smooth the edge. An unused sprite has no heading, and so no area.
    out.offset = corner.xy * (out.radii + 0.75);
    let across = vec2(-sprite.heading.y, sprite.heading.x);
    let at = sprite.at + (sprite.heading * out.offset.x + across * out.offset.y) / pixels_per_unit;
    out.clip = view.clip_from_world * vec4(at.x, -at.y, 0.0, 1.0);
    return out;
}

fn beyond_box(point: vec2<f32>, radii: vec2<f32>, rounding: f32) -> f32 {
    let outside = abs(point) - radii + rounding;
    return length(max(outside, vec2(0.0))) + min(max(outside.x, outside.y), 0.0) - rounding;
}

// The distance past the line through (reach.x, 0) and (0, reach.y).
fn beyond_slope(point: vec2<f32>, reach: vec2<f32>) -> f32 {
    return (dot(point, reach.yx) - reach.x * reach.y) / length(reach);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let point = in.offset;
    let radii = max(in.radii, vec2(0.001));
    let out = length(point / radii);
    var beyond: f32;
    switch in.shape {
        case 1u: { beyond = beyond_box(point, radii, 0.0); }
        case 2u: { beyond = beyond_box(point, radii, 0.5 * min(radii.x, radii.y)); }
        case 3u: { beyond = max(-point.x - radii.x, beyond_slope(vec2(point.x, abs(point.y)), radii * vec2(1.0, 0.5))); }
        case 4u: { beyond = beyond_slope(abs(point), radii); }
        default: { beyond = (out - 1.0) * max(out, 1e-6) / max(length(point / (radii * radii)), 1e-6 / radii.x); }
    }
    // A shape thinner than a pixel covers only a part of it.
    var cover = saturate(0.5 - beyond) * saturate(2.0 * min(radii.x, radii.y));
    if in.shape == 5u {
        cover = saturate(1.0 - out) * saturate(1.0 - out);
    }
    // The camera blends in sRGB, as the PNG writer does, so the colour needs no conversion.
    return vec4(in.colour.rgb, in.colour.a * cover);
}
