//! Every integration test, in one binary, since each binary links Bevy.

mod cellarium;
mod command_line;
mod conformance;
mod properties;
mod scenes;
mod support;
