//! Writing a scene as RON.

use std::io::{self, Write};

use ron::ser::PrettyConfig;

use super::FORMAT;
use crate::sim::Scene;

/// Whether each parameter gets its help and range above it.
#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    With,
    Without,
}

pub fn scene(scene: &Scene, comments: Comments, out: &mut dyn Write) -> io::Result<()> {
    let quoted = |text: &str| ron::to_string(text).map_err(io::Error::other);
    writeln!(out, "(")?;
    writeln!(out, "    format: {FORMAT},")?;
    writeln!(out, "    world: {},", quoted(scene.kind().about().name)?)?;
    writeln!(out, "    title: {},", quoted(&scene.title)?)?;
    writeln!(out, "    description: {},", quoted(&scene.description)?)?;
    writeln!(out, "    seed: {},", scene.seed)?;
    writeln!(out, "    params: (")?;
    let mut group = "";
    for (param, value) in scene.params().table().iter().zip(scene.params().values()) {
        if comments == Comments::With {
            if param.group != group {
                let gap = if group.is_empty() { "" } else { "\n" };
                group = param.group;
                writeln!(out, "{gap}        // ===== {group} =====")?;
            }
            writeln!(out, "\n        // {}", param.help)?;
            writeln!(out, "        // Takes {}. The default is {}.", param.allowed(), param.default)?;
        }
        writeln!(out, "        {}: {value},", param.name)?;
    }
    writeln!(out, "    ),")?;
    if let Some(state) = scene.state() {
        write!(out, "    state: ")?;
        let an_entity_a_line = PrettyConfig::new().depth_limit(2).new_line("\n    ");
        ron::Options::default().to_io_writer_pretty(&mut *out, state, an_entity_a_line).map_err(io::Error::other)?;
        writeln!(out, ",")?;
    }
    writeln!(out, ")")
}
