//! What the code of a world needs most, with the parts of Bevy's prelude that every build has, and the usual derives.

pub use bevy::{
    app::prelude::*,
    ecs::{prelude::*, system::SystemParam},
    math::prelude::*,
    prelude::{Deref, DerefMut, default},
};
pub use rand::RngExt;
pub use serde::{Deserialize, Serialize};
pub use strum::{IntoStaticStr, VariantArray};

pub use crate::{
    basics::{Chance, Clock, Ids, OrganismId, Purpose, Random, RandomStream, SpeciesId, Tick, Turns, limits::*},
    ensure,
    error::{Error, Place},
    measure::{Chart, ChartForm, ChartSpecs, Curve, GeneValues, JournalEvents, Metric, Milestone, Pooling, Turnover},
    parameters,
    params::{Choice, Parameters},
    pool, presets,
    sim::{
        About, Extent, Individual, Living, Look, Measures, Migrant, Model, Mutate, OrganismEdit, Organisms, Preset,
        SavedEntity, Tool, Tools,
    },
    species::{Genotype, Taxonomy},
    storage::{Dense, FreeList, Pool, Row, run_once, with_access},
    view::{
        Canvas, Chip, Fact, GenomeEditor, Graph, GraphEdge, GraphNode, Inspection, Label, Legend, Outline, Raster,
        Reflex, Rgba, Section, Shape, Sprite, View, Viewport, grouped,
    },
};
