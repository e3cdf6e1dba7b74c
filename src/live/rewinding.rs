//! Edits, undoing them, and going back and forth along the timeline.

use std::{sync::Arc, time::Duration};

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Notice, Runner, Update, run::Run};
use crate::{
    basics::{OrganismId, Tick},
    error::Error,
    history::{History, Series},
    sim::{AnyGenome, Edit, OrganismEdit, Scene},
    timeline::{Gesture, Moment},
    view::grouped,
};

/// How long a journey goes on before commands, such as one to cancel it, are looked at.
const LEG: Duration = Duration::from_millis(40);
/// The most arrivals that are pointed out at once.
const MOST_ARRIVALS: usize = 100;
const MOST_MARKS: u64 = 200;

/// A run's timeline, as the window shows it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Overview {
    /// The first tick that can be gone to.
    pub first: Tick,
    /// The last tick that the run has reached.
    pub last: Tick,
    /// The present.
    pub now: Moment,
    /// The ticks of edits, thinned.
    pub marks: Vec<Tick>,
    /// How much of a journey to another tick is done, from 0 to 1.
    pub progress: Option<f32>,
    /// Whether there is an edit to undo.
    pub can_undo: bool,
    /// The curves up to the last tick, while the present is an earlier one.
    pub ahead: Option<Arc<Series>>,
    /// The curves of the course that was last abandoned.
    pub abandoned: Arc<Series>,
}

/// What is remembered of the courses that the run is not on.
#[derive(Default)]
pub(super) struct Courses {
    /// The history that goes with [`crate::timeline::Timeline::ahead`], and its curves.
    ahead: Option<(History, Arc<Series>)>,
    abandoned: Arc<Series>,
}

impl Run {
    pub(super) fn overview(&self) -> Overview {
        Overview {
            first: *self.timeline.span().start(),
            last: *self.timeline.span().end(),
            now: self.timeline.now(),
            marks: self.timeline.marks(MOST_MARKS),
            progress: self.timeline.progress(),
            can_undo: self.timeline.before_last_gesture().is_some(),
            ahead: self.courses.ahead.as_ref().map(|(_, series)| series.clone()),
            abandoned: self.courses.abandoned.clone(),
        }
    }

    /// The history up to the last moment that the run has reached.
    pub(super) fn whole_history(&self) -> &History {
        self.courses.ahead.as_ref().map_or(&self.history, |(history, _)| history)
    }

    /// The scene that resumes the run from the last moment that it has reached.
    pub(super) fn furthest(&self) -> Scene {
        let ahead = self.courses.ahead.as_ref().map(|(history, _)| history).zip(self.timeline.ahead());
        let (history, simulation) = ahead.unwrap_or((&self.history, &self.simulation));
        history.snapshot(simulation)
    }

    /// Has the history end where the simulation now stands, after a jump in time.
    fn note_arrival(&mut self) {
        if let Some(ahead) = self.timeline.ahead() {
            let whole = || (self.history.clone(), Arc::new(self.history.series(ahead)));
            self.history = self.courses.ahead.get_or_insert_with(whole).0.clone();
            self.history.cut_back(&self.simulation);
        } else if let Some((history, _)) = self.courses.ahead.take() {
            self.history = history;
        }
    }
}

impl Runner {
    /// Takes in what ticks or an edit have done to what lay ahead. `known` was the next id before them.
    pub(super) fn note_course(&mut self, known: OrganismId) {
        let run = &mut self.run;
        let Some((history, series)) = run.courses.ahead.take_if(|_| run.timeline.ahead().is_none()) else { return };
        let Some(end) = run.timeline.take_abandoned() else { return };
        run.courses.abandoned = series;
        run.selected_is_lost |= run.selected.as_ref().is_some_and(|inspection| inspection.id >= known);
        let since = |tick| end.tick().saturating_sub(tick);
        let is_missed = run.autosaver.would_miss(since(run.simulation.tick()), since(*run.timeline.span().start()));
        if is_missed && self.autosaves.is_some() {
            self.keep_abandoned(history.snapshot(&end));
        }
    }

    pub fn apply(&mut self, edit: &Edit) {
        let run = &mut self.run;
        let known = run.simulation.next_id();
        match run.timeline.apply(&mut run.simulation, edit, self.gesture).map(|()| run.autosaver.note_edit()) {
            Ok(()) if matches!(edit, Edit::Spawn(_)) => {
                let arrived = run.simulation.living_since(known).into_iter().take(MOST_ARRIVALS);
                self.mailbox.post(Update::Arrivals(arrived.map(|organism| organism.at).collect()));
            }
            Ok(()) => {}
            Err(error) => self.fail(error),
        }
        self.note_course(known);
        self.refresh_status();
    }

    pub fn spawn_among_life(&mut self, genome: &AnyGenome, area: Rect, mut places: Vec<Vec2>) {
        self.start_gesture();
        let mut living = self.run.simulation.living();
        living.retain(|organism| area.contains(organism.at));
        let hosts = living.iter().step_by((living.len() / places.len().max(1)).max(1));
        places.iter_mut().zip(hosts).for_each(|(place, host)| *place = host.at);
        self.apply(&Edit::Spawn(places.into_iter().map(|place| (genome.clone(), place)).collect()));
    }

    pub fn start_gesture(&mut self) {
        self.gesture = Gesture(self.gesture.0 + 1);
    }

    pub fn carry(&mut self, to: Vec2) {
        let alive = |id: &OrganismId| !self.run.simulation.genomes(&[*id]).is_empty();
        if let Some(id) = self.run.held.filter(alive) {
            self.apply(&Edit::Treat(vec![id], OrganismEdit::Move(to)));
        }
    }

    pub fn go_to(&mut self, tick: Tick) {
        self.set_out(self.run.timeline.moment_at(tick));
    }

    pub fn undo(&mut self) {
        let goal = self.run.timeline.before_last_gesture();
        self.set_out_and_tell(goal, "Nothing to undo", "Undone. Paused just before it");
    }

    pub fn redo(&mut self) {
        let goal = self.run.timeline.after_next_gesture();
        self.set_out_and_tell(goal, "Nothing to redo", "Redone. Paused just after it");
    }

    fn set_out_and_tell(&mut self, goal: Option<Moment>, without: &str, with: &str) {
        let text = goal.map_or(without.to_owned(), |goal| format!("{with}, at tick {}", grouped(goal.tick)));
        self.tell(Notice::Done(text));
        goal.into_iter().for_each(|goal| self.set_out(goal));
    }

    fn set_out(&mut self, goal: Moment) {
        self.set_paused(true);
        self.run.flush_history();
        self.move_in_time(|run| run.timeline.set_out(&mut run.simulation, goal));
    }

    /// Goes some way on the journey under way.
    pub(super) fn travel(&mut self) {
        self.move_in_time(|run| run.timeline.travel(&mut run.simulation, LEG));
    }

    fn move_in_time(&mut self, go: impl FnOnce(&mut Run) -> Result<(), Error>) {
        let before = self.run.timeline.now();
        go(&mut self.run).unwrap_or_else(|error| self.fail(error));
        if self.run.timeline.now() != before {
            self.run.note_arrival();
            self.run.note_jump();
        }
        self.reset_pace();
    }
}
