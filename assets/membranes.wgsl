// Draws a batch of membranes, each as one quad. The fragment shader is `Membrane::shade` of `src/view/membrane.rs`.

#import bevy_sprite::mesh2d_view_bindings::view

struct Membrane {
    root: vec2<f32>,
    axis: vec2<f32>,
    span: vec2<f32>,
    ribs: vec2<f32>,
    girth: vec3<f32>,
    finish: u32,
    bend: vec3<f32>,
    length: f32,
    // The fill at the root and at the tip, the rim and the ribs.
    colours: vec4<u32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<storage, read> membranes: array<Membrane>;

// Lengths are in pixels.
struct Corner {
    @builtin(position) clip: vec4<f32>,
    // Along the axis, and clockwise of it.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) girth_and_length: vec4<f32>,
    @location(2) @interpolate(flat) bend_and_finish: vec4<f32>,
    @location(3) @interpolate(flat) ribs: vec2<f32>,
    @location(4) @interpolate(flat) colours: vec4<u32>,
}

// `x` and `y` are the corner, each -1 or 1; `z` is the membrane's index.
@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Corner {
    let membrane = membranes[u32(corner.z)];
    let pixels_per_unit = view.clip_from_world[0][0] * view.viewport.z * 0.5;
    var out: Corner;
    out.girth_and_length = vec4(membrane.girth, membrane.length) * pixels_per_unit;
    out.bend_and_finish = vec4(membrane.bend * pixels_per_unit, f32(membrane.finish));
    out.ribs = membrane.ribs;
    out.colours = membrane.colours;
    // A margin leaves room to smooth the edge. An unused membrane has no axis, and so no area.
    let reach = mix(vec2(0.0, membrane.span.x), vec2(membrane.length, membrane.span.y), 0.5 + 0.5 * corner.xy);
    out.at = reach * pixels_per_unit + 0.75 * corner.xy;
    let heading = membrane.axis / max(membrane.length, 1e-9);
    let at = membrane.root + (heading * out.at.x + vec2(-heading.y, heading.x) * out.at.y) / pixels_per_unit;
    out.clip = view.clip_from_world * vec4(at.x, -at.y, 0.0, 1.0);
    return out;
}

fn premultiplied(packed: u32) -> vec4<f32> {
    let colour = unpack4x8unorm(packed);
    return vec4(colour.rgb * colour.a, colour.a);
}

// The value and the slope of a Bézier curve.
fn quadratic(points: vec3<f32>, along: f32) -> vec2<f32> {
    let pair = mix(points.xy, points.yz, along);
    return vec2(mix(pair.x, pair.y, along), 2.0 * (pair.y - pair.x));
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let long = max(in.girth_and_length.w, 1e-4);
    let bend = in.bend_and_finish.xyz;
    let finish = in.bend_and_finish.w;
    let margin = min(0.3 / long, 0.5);
    let along = clamp(in.at.x / long, margin, 1.0 - margin);
    let girth = quadratic(in.girth_and_length.xyz, along);
    let early = quadratic(vec3(0.0, bend.xy), along).x;
    let late = quadratic(bend, along).x;
    let roundness = 2.0 * sqrt(along * (1.0 - along));
    let half_width = max(girth.x * roundness, 1e-4);
    let aside = in.at.y - mix(early, late, along);
    let veer = 3.0 * (late - early) * sign(aside);
    let slope = (girth.y * roundness + girth.x * (2.0 - 4.0 * along) / roundness + veer) / long;
    let past = saturate(0.5 - (abs(aside) - vec2(half_width, -half_width)) / length(vec2(1.0, slope)));
    let cover = (past.x - past.y) * saturate(0.5 + min(in.at.x, long - in.at.x));

    let across = min(abs(aside) / half_width, 1.0);
    let depth = roundness * sqrt(1.0 - across * across);
    let fill = mix(premultiplied(in.colours.x), premultiplied(in.colours.y), along);
    let near = 1.0 - sqrt(max(1.0 - depth * depth, 0.0));
    let haze = fill * near * near * vec4(1.0, 1.0, 1.0, step(finish, 1.5));

    let wave = abs(2.0 * fract(dot(in.ribs, vec2(along, across))) - 1.0);
    let blur = saturate(4.0 * length(in.ribs / vec2(long, half_width)) - 1.0);
    let rib = premultiplied(in.colours.w) * mix(wave * wave * wave, 0.25, blur);
    let skin = mix(fill, premultiplied(in.colours.z), (1.0 - depth) * (1.0 - depth));
    return select(haze, (rib + skin * (1.0 - rib.a)) * cover, finish < 0.5);
}
