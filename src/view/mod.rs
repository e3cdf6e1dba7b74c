//! What a world shows of itself: pictures, colours, and what there is to read about an organism.

mod canvas;
mod colour;
mod editor;
mod graph;
mod inspection;
mod membrane;
mod sketching;
mod story;
mod viewport;
mod views;

pub use canvas::{Canvas, Label, Outline, Raster, Shape, Sprite};
pub use colour::Rgba;
pub use editor::{BodyBoard, BodyChange, BodyPart, GenomeEditor, PaletteEntry, WiringChange};
pub use graph::{Graph, GraphEdge, GraphNode};
pub use inspection::{Chip, Fact, Inspection, Reflex, Section, capitalised, grouped};
pub use membrane::{Finish, Membrane};
pub use sketching::{quirks, quirks_at, ramp, turned};
pub use story::{Ancestor, FoodWeb, GuidePage, Habit, Portion, WebFlow, WebNode};
pub use viewport::{Frame, Viewport};
pub use views::{Legend, View};
