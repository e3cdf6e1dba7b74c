//! Laying hands on a running world: finding organisms, and carrying out the edits that work on them.

use bevy::prelude::*;

use super::{
    AnyGenome, Clock, Dice, Event, Ids, Living, OrganismId, Purpose, Simulation, Treatment, grouped,
    limits::MAX_ORGANISMS,
};
use crate::ensure;

const HANDLING: Purpose = Purpose::named("handling");

/// What is done to all within a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// Fills organisms with energy.
    Feed,
    /// Kills them.
    Kill,
    /// Mutates them.
    Irradiate,
    /// Uses one of the world's wide tools, such as its walls, all over it.
    Tool(usize),
}

/// The one that is nearest to a place, and of two as near, the first.
pub(super) fn nearest(living: &[Living], to: Vec2) -> Option<&Living> {
    living.iter().min_by(|a, b| a.at.distance_squared(to).total_cmp(&b.at.distance_squared(to)))
}

fn check_place(at: Vec2) -> Result<(), String> {
    ensure!(at.is_finite(), "{at} is not a place");
    Ok(())
}

impl Simulation {
    /// The living organisms that have a genome, oldest first.
    pub fn living(&self) -> Vec<Living> {
        self.kind.living(&self.world, &|_| true)
    }

    /// The id that the next organism will have.
    pub fn next_id(&self) -> OrganismId {
        OrganismId(self.world.resource::<Ids>().next)
    }

    /// Those of [`Self::living`] whose ids are this one or later.
    pub fn living_since(&self, first: OrganismId) -> Vec<Living> {
        self.kind.living(&self.world, &|organism| organism.id >= first)
    }

    /// The living organism that is nearest to a point of the picture, if one is within `reach`.
    pub fn nearest(&self, point: Vec2, reach: f32) -> Option<OrganismId> {
        nearest(&self.within(point, reach), self.kind.aim(&self.world, point)).map(|organism| organism.id)
    }

    /// The genomes of those of these organisms that are alive, oldest first.
    pub fn genomes(&self, ids: &[OrganismId]) -> Vec<AnyGenome> {
        self.find(ids).iter().map(|organism| self.kind.genome(&self.world, organism)).collect()
    }

    pub(super) fn find(&self, ids: &[OrganismId]) -> Vec<Living> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        self.kind.living(&self.world, &|organism| ids.binary_search(&organism.id).is_ok())
    }

    fn within(&self, point: Vec2, radius: f32) -> Vec<Living> {
        let centre = self.kind.aim(&self.world, point);
        self.kind.living(&self.world, &|organism| organism.at.distance(centre) <= radius)
    }

    /// Does something with dice of its own: it uses up an id, so that the next act in this tick gets others.
    fn with_dice(&mut self, act: impl FnOnce(&mut Self, &mut Dice) -> Result<(), String>) -> Result<(), String> {
        let OrganismId(next) = self.next_id();
        act(self, &mut self.world.resource::<Clock>().dealer(HANDLING).numbered(next))?;
        self.world.resource_mut::<Ids>().issue();
        Ok(())
    }

    pub(super) fn spawn(&mut self, arrivals: &[(AnyGenome, Vec2)]) -> Result<(), String> {
        arrivals.iter().try_for_each(|(_, at)| check_place(*at))?;
        let room = MAX_ORGANISMS.saturating_sub(self.population());
        ensure!(arrivals.len() <= room, "that would pass the limit of {} organisms", grouped(MAX_ORGANISMS));
        self.with_dice(|own, dice| own.kind.spawn(&mut own.world, arrivals, dice))
    }

    pub(super) fn treat(&mut self, ids: &[OrganismId], treatment: &Treatment<AnyGenome>) -> Result<(), String> {
        let organisms = self.find(ids);
        ensure!(ids.is_empty() || !organisms.is_empty(), "that organism is no longer alive");
        self.treat_all(&organisms, treatment)
    }

    fn treat_all(&mut self, organisms: &[Living], treatment: &Treatment<AnyGenome>) -> Result<(), String> {
        match treatment {
            Treatment::Move(to) => check_place(*to)?,
            Treatment::Feed if self.kind.weather().is_none() => {
                return Err(format!("the {} has no food", self.kind.about().name));
            }
            _ => {}
        }
        self.with_dice(|own, dice| own.kind.treat(&mut own.world, organisms, treatment, dice))
    }

    pub(super) fn paint(&mut self, brush: Brush, at: Vec2, radius: f32) -> Result<(), String> {
        check_place(at)?;
        ensure!(radius.is_finite() && radius >= 0.0, "{radius} is not the size of a brush");
        let treatment = match brush {
            Brush::Feed => Treatment::Feed,
            Brush::Kill => Treatment::Kill,
            Brush::Irradiate => Treatment::Irradiate,
            Brush::Tool(tool) => return self.paint_with_tool(tool, at, radius),
        };
        self.treat_all(&self.within(at, radius), &treatment)
    }

    fn paint_with_tool(&mut self, tool: usize, at: Vec2, radius: f32) -> Result<(), String> {
        let about = self.kind.about();
        ensure!(self.kind.wide_tools().contains(&tool), "the {} has no wide tool {tool}", about.name);
        let spacing = about.tools[tool].spacing;
        let area = Rect::from_center_half_size(at, Vec2::splat(radius.max(spacing))).intersect(self.bounds());
        let (first, last) = ((area.min / spacing).floor().as_ivec2(), (area.max / spacing).ceil().as_ivec2());
        for row in first.y..last.y {
            for point in (first.x..last.x).map(|column| (ivec2(column, row).as_vec2() + 0.5) * spacing) {
                if point.distance(at) <= radius.max(spacing) {
                    self.kind.use_tool(&mut self.world, tool, point);
                }
            }
        }
        Ok(())
    }

    pub(super) fn suffer(&mut self, event: Event) -> Result<(), String> {
        self.with_dice(|own, dice| event.befall(own.kind, &mut own.world, dice))
    }
}
