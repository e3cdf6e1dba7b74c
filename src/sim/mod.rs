//! The simulation: what every world shares, and what a world has to provide. It names no world.

mod canvas;
mod card;
mod clock;
mod colour;
mod dice;
mod frame;
mod graph;
mod kind;
pub mod limits;
mod model;
mod names;
mod register;
mod scene;
mod simulation;
mod species;
mod state;
mod story;

pub use canvas::{Canvas, Label, Outline, Raster, Shape, Sprite};
pub use card::{Card, Chip, Fact, Reflex, Section, grouped};
pub use clock::{Clock, Ids, OrganismId, Tick, Turns};
pub use colour::Rgba;
pub use dice::{Chance, Dealer, Dice, Purpose};
pub use frame::{Frame, Legend, Lens, Metric, Number, View};
pub use graph::{Graph, GraphEdge, GraphNode};
pub use kind::{Kind, kind};
pub use model::{About, Curve, Imported, Importer, Model, Preset, Tool};
pub use register::{AnySpecies, Reference, Register};
pub use scene::Scene;
pub use simulation::{Edit, Simulation};
pub use species::{Genotype, Species, SpeciesId, Taxonomy};
pub use state::{SavedEntity, SavedState};
pub use story::{Chart, Form, Happening, Happenings, Milestone, Story, Topic};
