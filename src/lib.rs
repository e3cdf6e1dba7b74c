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
//!
//! The feature `cli` adds the command line, and all that needs SQLite, sockets, signals or the user's folders. `gui`, the
//! default, adds the window to that. With neither, the library also builds for WebAssembly.

pub mod basics;
#[cfg(feature = "cli")]
pub mod cli;
mod compression;
#[cfg(feature = "cli")]
pub mod database;
pub mod error;
pub mod experiment;
pub mod files;
pub mod film;
pub mod format;
pub mod history;
#[cfg(feature = "cli")]
pub mod home;
#[cfg(feature = "cli")]
mod interrupt;
pub mod islands;
#[cfg(feature = "cli")]
pub mod live;
pub mod measure;
pub mod neural;
#[cfg(feature = "cli")]
pub mod output;
pub mod params;
pub mod picture;
pub mod prelude;
#[cfg(feature = "gui")]
mod render;
pub mod ron_text;
pub mod scene;
pub mod sim;
pub mod spatial;
pub mod species;
pub mod storage;
pub mod table;
pub mod timeline;
#[cfg(feature = "gui")]
mod ui;
pub mod view;
pub mod worlds;

pub use sim::{Edit, Scene, Simulation};
