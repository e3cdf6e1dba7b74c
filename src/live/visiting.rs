//! Going to an organism that the story points out, now or at an earlier tick.

use super::{Runner, Update};
use crate::{
    basics::{OrganismId, Tick},
    view::{Viewport, grouped},
};

impl Runner {
    pub(super) fn visit(&mut self, tick: Tick, id: OrganismId) {
        let span = self.run.timeline.span();
        if !span.contains(&tick) {
            let [tick, first, last] = [tick, *span.start(), *span.end()].map(grouped);
            return self.fail(format!("tick {tick} is out of reach: this run can go to ticks {first} to {last}"));
        }
        self.go_to(tick);
        self.run.visit = Some((tick, id));
    }

    /// Points out the organism that a journey was for, if that is where it has ended.
    pub(super) fn end_visit(&mut self) {
        if self.run.timeline.progress().is_none()
            && let Some((tick, id)) = self.run.visit.take()
            && tick == self.run.simulation.tick()
        {
            self.point_out(id);
        }
    }

    pub(super) fn point_out(&mut self, id: OrganismId) {
        let simulation = &self.run.simulation;
        let Some(found) = simulation.inspect(&Viewport::on(simulation.bounds(), 1.0), id) else {
            return self.fail("that one is no longer alive");
        };
        self.mailbox.post(Update::PointedOut(found.at, found.radius));
        self.run.select(Some(found));
        self.refresh_status();
    }
}
