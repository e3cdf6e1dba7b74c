//! An evolution sandbox: fast, reproducible artificial life.
//!
//! ```
//! use biotope::{Scene, Simulation};
//!
//! let mut simulation = Simulation::new(Scene::open("reservoir/classic")?);
//! simulation.run(500)?;
//! println!("{:?}", simulation.metrics());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cli;
pub mod experiment;
pub mod fault;
pub mod film;
pub mod format;
pub mod history;
pub mod home;
mod interrupt;
pub mod live;
pub mod output;
pub mod params;
pub mod picture;
#[cfg(feature = "gui")]
mod render;
pub mod ron_text;
pub mod scene;
pub mod sim;
pub mod table;
pub mod timeline;
#[cfg(feature = "gui")]
mod ui;
pub mod worlds;

pub use sim::{Edit, Scene, Simulation};
