//! A running world, and the traits through which it asks things of its kind. It names no world.
//!
//! [`Model`] is the rules and the state, [`Organisms`] reaches single organisms, [`Look`] draws, [`Measures`]
//! counts, [`Tools`] answers the pointer, and a [`Story`] tells what has evolved.

mod any_model;
mod any_organisms;
mod brushes;
mod edit;
mod events;
mod import;
mod individual;
mod kind;
mod look;
mod measures;
mod model;
mod organisms;
mod provenance;
mod scene;
mod simulation;
mod snapshot;
pub(crate) mod state;
mod story;
mod tools;

use std::any::Any;

use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    basics::{
        Clock, Ids, OrganismId, Purpose, Random, SpeciesId, Tick, Turns,
        limits::{MAX_ORGANISMS, Stock},
    },
    ensure,
    error::{Error, ErrorKind, Place},
    measure::{ChartSpecs, GeneValues, JournalEvent, Turnover},
    params::Parameters,
    species::{AnyTaxonomy, Genotype, Taxonomy},
    view::{Canvas, Fact, GenomeEditor, Rgba, Section, grouped},
};

pub use any_organisms::AnyGenome;
pub use brushes::Brush;
pub use edit::Edit;
pub use events::Event;
pub use import::{Imported, Importer, UnknownKeys};
pub use individual::{Individual, Mutate};
pub use kind::{About, Kind, Preset, WorldKind};
pub use look::Look;
pub use measures::Measures;
pub use model::{Extent, Model};
pub use organisms::{Living, Migrant, OrganismEdit, Organisms};
pub(crate) use organisms::{admit, edit_organisms};
pub use provenance::Provenance;
pub(crate) use scene::Past;
pub use scene::Scene;
pub use simulation::Simulation;
pub use snapshot::Snapshot;
pub use state::{SavedEntity, SavedState, save_in_parallel};
pub use story::{First, Story};
pub use tools::{Tool, Tools};
