//! What a host can ask of a run.

use std::path::PathBuf;

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Pace, as_text};
use crate::{
    basics::{OrganismId, SpeciesId, Tick, serde_with},
    home::{Autosaves, RunId},
    sim::{AnyGenome, Edit, Scene},
    view::Viewport,
};

/// Something for a run to do between two ticks. One that fails changes nothing, and says why in a [`super::Notice`].
#[derive(Serialize, Deserialize)]
pub enum Command {
    /// Replaces the run with this scene, which is written as RON.
    Start(#[serde(with = "as_text::scene")] Box<Scene>),
    /// Replaces the run with a preset or a file.
    Open(PathBuf),
    /// The same for another program's file, leaving out the keys that are unknown here.
    OpenWithoutUnknownKeys(PathBuf),
    /// Starts again from tick 0, with this seed and these names and values of parameters.
    Restart(u64, Vec<(String, String)>),
    /// Replaces the run with one that was autosaved.
    Continue(RunId),
    /// Saves the run as it stands, in a new file or in place of another save.
    Save(PathBuf),
    /// Turns autosave on.
    AutosaveIn(Autosaves),

    /// Stops or starts the ticks. It ends any skipping.
    SetPaused(bool),
    /// Sets how fast ticks come.
    SetPace(Pace),
    /// Pauses, and runs one tick.
    Step,
    /// Runs to the end of so many more rounds, unseen and at full speed, and then goes on or pauses as before.
    Skip(u64),
    /// Runs at full speed until a first takes hold, points out who shows it, and then goes on or pauses as before.
    SkipToFirst,

    /// Makes a change to the world.
    Edit(Edit),
    /// Has the edits from now on be undone apart from those before.
    StartGesture,
    /// Spawns a copy beside each of some organisms in an area, where there is a living to be made.
    /// The copies that there are too few organisms for go to the last of the places.
    SpawnAmongLife(
        AnyGenome,
        #[serde(with = "serde_with::rect")] Rect,
        #[serde(with = "serde_with::points")] Vec<Vec2>,
    ),
    /// Takes hold of the organism nearest to a place, if one is within this reach.
    Grab(#[serde(with = "serde_with::point")] Vec2, f32),
    /// Carries the organism that is held to a place, while it lives.
    Carry(#[serde(with = "serde_with::point")] Vec2),

    /// Pauses, and sets out for a tick of this run, or the nearest that is kept.
    GoTo(Tick),
    /// Pauses, goes to a tick of this run, and points out an organism there.
    Visit(Tick, OrganismId),
    /// Pauses, and goes one tick back.
    StepBack,
    /// Pauses, and goes back to just before the last gesture that changed the world.
    Undo,
    /// Pauses, and goes forward to just after the next gesture that was undone.
    Redo,
    /// Gives up going anywhere, and stays at the present tick.
    TurnBack,
    /// Sets the memory that rewinding may use, in megabytes.
    SetRewindBudget(u32),

    /// Asks for a [`super::Status`] sooner than it would come.
    SendStatus,
    /// Asks for a frame, in place of any still to be drawn.
    SendFrame(FrameRequest),
    /// Starts or stops sending a [`super::Survey`] as the history grows, with the genes of any species.
    SendSurveys(bool, Option<SpeciesId>),
    /// Selects the organism at a place, or with none there, clears the selection.
    Select(Viewport, #[serde(with = "serde_with::optional_point")] Option<Vec2>),
    /// Selects a living organism, and answers with [`super::Update::PointedOut`].
    PointOut(OrganismId),

    /// Writes what a viewport sees as a new PNG in a folder.
    TakeScreenshot(Viewport, PathBuf),
    /// Starts recording what a viewport sees as a new GIF in a folder, or ends the recording.
    ToggleFilm(Viewport, PathBuf),
    /// Starts recording the history in a new database, or in one that holds this run.
    RecordHistory(PathBuf),
    /// Finishes any such recording.
    StopRecordingHistory,
}

/// A request for a [`super::FrameReply`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameRequest {
    /// How to look. The runner fills in the blend, the hovered organism and the selected one.
    pub viewport: Viewport,
    /// Where the pointer is in the world.
    #[serde(with = "serde_with::optional_point")]
    pub pointer: Option<Vec2>,
    /// While ticks are running, the frame waits for a tick that is a multiple of this.
    pub every: Tick,
}
