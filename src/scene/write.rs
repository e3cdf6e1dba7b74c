//! Writing a scene as RON.

use std::io::{self, Write};

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::*;

/// How a scene is written. All forms read back as the same scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneForm {
    /// To edit: each parameter has its help above it, and each entity is in words.
    Commented,
    /// To keep: a state is in words, unless it is large.
    Plain,
    /// With the state packed, whatever its size.
    Packed,
}

impl Scene {
    /// Writes the text of a scene file.
    pub fn write(&self, form: SceneForm, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "(")?;
        writeln!(out, "    format: {FORMAT},")?;
        writeln!(out, "    world: {},", ron_text::of(&self.kind().about.name))?;
        if let Some(Provenance { version, rules }) = self.made_by() {
            writeln!(out, "    version: {},", ron_text::of(&version))?;
            writeln!(out, "    rules: {},", ron_text::of(&rules))?;
        }
        writeln!(out, "    title: {},", ron_text::of(&self.title))?;
        writeln!(out, "    description: {},", ron_text::of(&self.description))?;
        writeln!(out, "    seed: {},", self.seed)?;
        writeln!(out, "    params: (")?;
        let mut group = "";
        for (param, value) in self.params().table().iter().zip(self.params().values()) {
            if form == SceneForm::Commented {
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
        if form == SceneForm::Commented {
            writeln!(out, "    // Each event comes at the end of its tick, as in [(500, Meteor), (900, GammaFlash)].")?;
        }
        let (past, due) = self.events_past_and_due();
        writeln!(out, "    events: {},", ron_text::of(&due))?;
        if !past.is_empty() {
            writeln!(out, "    past_events: {},", ron_text::of(&past))?;
        }
        match self.state() {
            Some(state) if form == SceneForm::Packed || form == SceneForm::Plain && packed::is_large(state) => {
                packed::write(state, out)?
            }
            Some(state) => write_part("state", state, out)?,
            None => {}
        }
        if let Some(history) = History::of(self) {
            write_part("history", history, out)?;
        }
        writeln!(out, ")")
    }
}

/// Writes a struct with each item of its lists on a line.
fn write_part(key: &str, part: &(impl Serialize + ?Sized), out: &mut dyn Write) -> io::Result<()> {
    write!(out, "    {key}: ")?;
    let an_item_a_line = PrettyConfig::new().depth_limit(2).new_line("\n    ");
    let mut text = Text { out, written: Ok(()) };
    let serialised = ron::Options::default().to_writer_pretty(&mut text, part, an_item_a_line);
    text.written.and(serialised.map_err(io::Error::other))?;
    writeln!(out, ",")
}

/// It keeps a failure to write whole, where RON would keep only its words: a closed pipe is known by its kind.
struct Text<'a> {
    out: &'a mut dyn Write,
    written: io::Result<()>,
}

impl fmt::Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_all(text.as_bytes()).map_err(|error| {
            self.written = Err(error);
            fmt::Error
        })
    }
}
