//! Finding organisms in a running world, and carrying out the edits that work on them.

use super::*;

const HANDLING: Purpose = Purpose::named("handling");

/// What is done to all within a circle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

pub(super) fn check_place(at: Vec2) -> Result<(), Error> {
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
        nearest(&self.within(point, reach), self.kind.look.aim(&self.world, point)).map(|organism| organism.id)
    }

    /// The genomes of those of these organisms that are alive, oldest first.
    pub fn genomes(&self, ids: &[OrganismId]) -> Vec<AnyGenome> {
        self.find(ids).iter().map(|organism| self.kind.genome(&self.world, organism)).collect()
    }

    pub(crate) fn find(&self, ids: &[OrganismId]) -> Vec<Living> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        self.kind.living(&self.world, &|organism| ids.binary_search(&organism.id).is_ok())
    }

    fn within(&self, point: Vec2, radius: f32) -> Vec<Living> {
        let centre = self.kind.look.aim(&self.world, point);
        self.kind.living(&self.world, &|organism| organism.at.distance(centre) <= radius)
    }

    /// Does something with random numbers of its own: it uses up an id, so that the next act in this tick gets others.
    pub(super) fn with_rng(
        &mut self,
        act: impl FnOnce(&mut Self, &mut Random) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let OrganismId(next) = self.next_id();
        act(self, &mut self.world.resource::<Clock>().stream(HANDLING).numbered(next))?;
        self.world.resource_mut::<Ids>().issue();
        Ok(())
    }

    pub(super) fn spawn(&mut self, arrivals: &[(AnyGenome, Vec2)]) -> Result<(), Error> {
        arrivals.iter().try_for_each(|(_, at)| check_place(*at))?;
        let room = MAX_ORGANISMS.saturating_sub(self.population());
        ensure!(arrivals.len() <= room, "that would pass the limit of {} organisms", grouped(MAX_ORGANISMS));
        self.with_rng(|own, rng| own.kind.spawn(&mut own.world, arrivals, rng))
    }

    pub(super) fn treat(&mut self, ids: &[OrganismId], edit: &OrganismEdit<AnyGenome>) -> Result<(), Error> {
        let organisms = self.find(ids);
        ensure!(ids.is_empty() || !organisms.is_empty(), "that organism is no longer alive");
        self.treat_all(&organisms, edit)
    }

    fn treat_all(&mut self, organisms: &[Living], edit: &OrganismEdit<AnyGenome>) -> Result<(), Error> {
        if let OrganismEdit::Move(to) = edit {
            check_place(*to)?;
        }
        let has_food = self.kind.tools.weather().is_some();
        ensure!(has_food || *edit != OrganismEdit::Feed, "the {} has no food", self.kind.about.name);
        self.with_rng(|own, rng| own.kind.treat(&mut own.world, organisms, edit, rng))
    }

    pub(super) fn paint(&mut self, brush: Brush, at: Vec2, radius: f32) -> Result<(), Error> {
        check_place(at)?;
        ensure!(radius.is_finite() && radius >= 0.0, "{radius} is not the size of a brush");
        let edit = match brush {
            Brush::Feed => OrganismEdit::Feed,
            Brush::Kill => OrganismEdit::Kill,
            Brush::Irradiate => OrganismEdit::Irradiate,
            Brush::Tool(tool) => return self.paint_with_tool(tool, at, radius),
        };
        self.treat_all(&self.within(at, radius), &edit)
    }

    fn paint_with_tool(&mut self, tool: usize, at: Vec2, radius: f32) -> Result<(), Error> {
        let about = self.kind.about;
        ensure!(self.kind.tools.wide().contains(&tool), "the {} has no wide tool {tool}", about.name);
        let spacing = about.tools[tool].spacing;
        let area = Rect::from_center_half_size(at, Vec2::splat(radius.max(spacing))).intersect(self.bounds());
        let (first, last) = ((area.min / spacing).floor().as_ivec2(), (area.max / spacing).ceil().as_ivec2());
        for row in first.y..last.y {
            for point in (first.x..last.x).map(|column| (ivec2(column, row).as_vec2() + 0.5) * spacing) {
                if point.distance(at) <= radius.max(spacing) {
                    admit(&mut self.world, |world| self.kind.tools.use_tool(world, tool, point));
                }
            }
        }
        Ok(())
    }
}
