//! What the pointer and the weather do to a world.

use super::*;

/// What a kind of world does at a click, in a drought and in a bloom.
pub trait Tools: Send + Sync {
    /// Uses one of [`super::About::tools`] at a finite place, which may be outside the world.
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2);

    /// Those of its tools that can be used as wide brushes.
    fn wide(&self) -> &'static [usize] {
        &[]
    }

    /// What a drought and a bloom do here, in a sentence each. A world with no food has neither, and no feeding.
    fn weather(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// Takes most of the food away at once.
    fn drought(&self, _world: &mut World, _rng: &mut Random) {}

    /// Adds plenty of food at once.
    fn bloom(&self, _world: &mut World, _rng: &mut Random) {}
}

/// Something that a click does to a world.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its name on the toolbar.
    pub name: &'static str,
    /// A sentence of help.
    pub help: &'static str,
    /// Its colour on the toolbar.
    pub colour: Rgba,
    /// The distance between uses along a drag, in the world's units.
    pub spacing: f32,
}
