//! Every integration test, in one binary, since each binary links Bevy.

mod arena;
mod cellarium;
mod command_line;
mod conformance;
mod courses;
mod creatures;
mod damage;
mod database;
mod films;
mod handling;
mod history;
mod home;
mod hosts;
mod islands;
mod kept;
mod layers;
mod lessons;
mod live;
#[cfg(unix)]
mod manual;
mod meadow;
mod metrics;
mod outputs;
mod properties;
mod reef;
mod rewinding;
mod ring;
mod scenes;
#[cfg(feature = "gui")]
mod screen;
#[cfg(unix)]
mod slurm;
mod stats;
mod support;
#[cfg(unix)]
mod survival;
mod sweep_folders;
mod sweeps;
mod undoing;
#[cfg(feature = "gui")]
mod window;
