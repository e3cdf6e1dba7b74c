//! What a world shows of itself: pictures, colours, and what there is to read about an organism.

mod canvas;
mod colour;
mod editor;
mod graph;
mod inspection;
mod membrane;
mod sketching;
mod viewport;
mod views;

pub use canvas::{Canvas, Label, Outline, Raster, Shape, Sprite};
pub use colour::Rgba;
pub use editor::GenomeEditor;
pub use graph::{Graph, GraphEdge, GraphNode};
pub use inspection::{Chip, Fact, Inspection, Reflex, Section, grouped};
pub use membrane::{Finish, Membrane};
pub use sketching::{quirks, quirks_at, ramp, turned};
pub use viewport::{Frame, Viewport};
pub use views::{Legend, View};
