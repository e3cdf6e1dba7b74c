//! Who passes at the end of a round, and with what score: safe areas, paint and biosim4's challenges.
//!
//! As in biosim4, distances are rounded down, which widens each disc by up to a site.

use super::*;

/// How near a barrier's centre counts as a visit.
const VISIT_RADIUS: f32 = 9.0;

fn distance(site: Site, point: IVec2) -> f32 {
    (site.point() - point).as_i64vec2().length_squared().isqrt() as f32
}

/// A score that falls from 1 at the centre of a disc to 0 at its rim.
fn disc(site: Site, centre: IVec2, radius: f32) -> Option<f32> {
    Some((radius - distance(site, centre)) / radius).filter(|&score| score >= 0.0)
}

/// Applies the selection rule to the arena as it stands.
pub struct Judge<'w> {
    pub params: &'w Params,
    pub grid: &'w Grid,
    pub paint: &'w Paint,
    pub creatures: CreatureColumns<'w>,
}

impl<'w> Judge<'w> {
    /// By the parameters of the generation that is playing.
    pub fn of(world: &'w World) -> Self {
        let (grid, paint) = (world.resource(), world.resource());
        Self { params: world.resource::<ActiveParams>(), grid, paint, creatures: CreatureColumns::of(world) }
    }

    /// Whether the creature in this row could be a parent at all.
    pub fn is_eligible(&self, row: Row<Creature>) -> bool {
        self.creatures.bodies[row].alive && (self.creatures.brains[row].connected || !self.params.brainless_fail)
    }

    /// The score of the creature in this row, if it passes.
    pub fn score(&self, row: Row<Creature>) -> Option<f32> {
        let body = &self.creatures.bodies[row];
        let meets_challenge = || self.conduct(body, self.creatures.origins[row].birthplace);
        let score = self
            .unless_marked(body.site, || Some(self.ground(self.params.challenge, body.site)?.min(meets_challenge()?)));
        score.filter(|_| self.is_eligible(row))
    }

    /// The score that a site is drawn with, if it is in an area that the rule is about.
    pub fn safety(&self, site: Site) -> Option<f32> {
        use Challenge::{Company, Migration, Pairs, Radioactive, Sequence, TouchEdge};
        self.unless_marked(site, || match self.params.challenge {
            Company | Migration | Pairs | Radioactive => None,
            TouchEdge => self.ground(Challenge::OnEdge, site),
            Sequence => self.grid.centres.iter().find_map(|&centre| disc(site, centre, VISIT_RADIUS)),
            challenge => self.ground(challenge, site),
        })
    }

    /// Whether paint has ruled out a site under a challenge that can be met anywhere.
    pub fn is_ruled_out(&self, site: Site) -> bool {
        use Challenge::{Company, Migration, Pairs, Radioactive, Sequence, TouchEdge};
        matches!(self.params.challenge, Company | Migration | Pairs | Radioactive | Sequence | TouchEdge)
            && self.paint.safety.at(self.grid.size(), site) == Mark::Erased
    }

    /// Paint decides first, then the safe areas, and then the challenge.
    fn unless_marked(&self, site: Site, challenge: impl FnOnce() -> Option<f32>) -> Option<f32> {
        let size = self.grid.size();
        match self.paint.safety.at(size, site) {
            Mark::Added => Some(1.0),
            Mark::Erased => None,
            Mark::Unpainted if self.params.safe_areas.iter().any(|area| area.holds(size, site)) => Some(1.0),
            Mark::Unpainted => challenge(),
        }
    }

    /// The part of a challenge that is about where a creature stands.
    pub fn ground(&self, challenge: Challenge, site: Site) -> Option<f32> {
        let size @ Size { width, height } = self.grid.size();
        let (x, middle, part) = (i32::from(site.0), IVec2::new(width / 2, height / 2), |parts| width as f32 / parts);
        let corners = [(0, 0), (0, height - 1), (width - 1, 0), (width - 1, height - 1)];
        let near_corner = |radius| corners.into_iter().find_map(|corner| disc(site, corner.into(), radius));
        let passes = match challenge {
            Challenge::SouthWestCircle | Challenge::Altruism => {
                return disc(site, IVec2::new(width / 4, height / 4), part(4.0));
            }
            Challenge::NorthEastCircle => {
                return disc(site, IVec2::new(width - width / 4, height - height / 4), part(4.0));
            }
            Challenge::CentreGraded => return disc(site, middle, part(3.0)),
            Challenge::CornersGraded => return near_corner(part(4.0)),
            Challenge::NearBarrier => {
                return self.grid.centres.iter().filter_map(|&at| disc(site, at, middle.x as f32)).reduce(f32::max);
            }
            Challenge::Areas => false,
            Challenge::EastHalf => x > width / 2,
            Challenge::EastQuarter => x > width / 2 + width / 4,
            Challenge::WestEighth => x < width / 8,
            Challenge::OuterEighths => x < width / 8 || x >= width - width / 8,
            Challenge::Centre => disc(site, middle, part(3.0)).is_some(),
            Challenge::CentreSparse => disc(site, middle, part(4.0)).is_some(),
            Challenge::Corners => near_corner(part(8.0)).is_some(),
            Challenge::OnEdge => size.is_on_edge(site),
            Challenge::Company | Challenge::Pairs => !size.is_on_edge(site),
            Challenge::Migration | Challenge::Radioactive | Challenge::TouchEdge | Challenge::Sequence => true,
        };
        passes.then_some(1.0)
    }

    /// The part of a challenge that is about a creature's company and its past. With no such part, it is no limit.
    fn conduct(&self, body: &Body, birthplace: Site) -> Option<f32> {
        let neighbours = |site| self.grid.neighbours(site);
        let passes = match self.params.challenge {
            Challenge::Migration => {
                let longer_side = f32::from(self.params.width.max(self.params.height));
                // The diagonal is under twice the longer side, and scores need only keep their order.
                return Some(distance(body.site, birthplace.point()) / (2.0 * longer_side));
            }
            Challenge::Sequence => return (body.progress > 0).then(|| f32::from(body.progress) / 32.0),
            Challenge::TouchEdge => body.progress > 0,
            Challenge::Company => neighbours(body.site) >= 1,
            Challenge::CentreSparse => (4..=7).contains(&neighbours(body.site)),
            Challenge::Pairs => {
                let mut around = (0..8).filter_map(|way| self.grid.occupant_ahead(body.site, Heading::numbered(way)));
                neighbours(body.site) == 1 && around.all(|other| neighbours(self.creatures.bodies[other].site) == 1)
            }
            _ => true,
        };
        passes.then_some(1.0)
    }
}

/// Notes the goals that creatures have reached, before they move.
pub fn note_progress(mut creatures: Pool<Creature>, params: Res<ActiveParams>, grid: Res<Grid>) {
    let (living, size) = (creatures.write().bodies.iter_mut().filter(|body| body.alive), params.size());
    match params.challenge {
        Challenge::TouchEdge => living.for_each(|body| body.progress |= u8::from(size.is_on_edge(body.site))),
        Challenge::Sequence => living.for_each(|body| {
            let next = grid.centres.get(usize::from(body.progress));
            body.progress += u8::from(next.is_some_and(|&centre| distance(body.site, centre) <= VISIT_RADIUS));
        }),
        _ => {}
    }
}
