//! Who passes at the end of a round, and with what score: safe areas, paint and biosim4's challenges.
//!
//! As in biosim4, distances are rounded down, which widens each disc by up to a site.

use bevy::prelude::*;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{
    creature::{Body, Columns, Data, Table},
    grid::{Grid, Heading, Site, Size},
    params::Params,
    rules::Rules,
    terrain::{Coat, Paint, Terrain},
};
use crate::params::Choice;

/// After `Areas`, in the order of biosim4's numbers 0 to 18, and then its 40.
#[derive(Clone, Copy, Debug, PartialEq, EnumMessage, VariantArray, IntoStaticStr)]
pub enum Challenge {
    /// End in a safe area
    Areas,
    /// End in the south-west circle
    SouthWestCircle,
    /// End in the east half
    EastHalf,
    /// End in the east quarter
    EastQuarter,
    /// End beside another, off the edge
    Company,
    /// End near the centre
    CentreGraded,
    /// End in a corner
    Corners,
    /// End near a corner
    CornersGraded,
    /// End far from where it began
    Migration,
    /// End in the centre, with 4 to 7 neighbours
    CentreSparse,
    /// End in the west eighth
    WestEighth,
    /// Flee the radioactive edge
    Radioactive,
    /// End on an edge
    OnEdge,
    /// Touch an edge at some time
    TouchEdge,
    /// End in the west or east eighth
    OuterEighths,
    /// End near a round barrier
    NearBarrier,
    /// End in a pair, apart from all others
    Pairs,
    /// Visit the round barriers in order
    Sequence,
    /// End in the south-west, with kin who go north-east
    Altruism,
    /// End in the north-east circle
    NorthEastCircle,
    /// End in the centre
    Centre,
}

impl Choice for Challenge {}

/// How near a barrier's centre counts as a visit.
pub const VISIT_RADIUS: f32 = 9.0;

fn distance(site: Site, point: IVec2) -> f32 {
    (site.point() - point).as_i64vec2().length_squared().isqrt() as f32
}

/// A score that falls from 1 at the centre of a disc to 0 at its rim.
fn disc(site: Site, centre: IVec2, radius: f32) -> Option<f32> {
    Some((radius - distance(site, centre)) / radius).filter(|&score| score >= 0.0)
}

/// Applies the selection rule to the arena as it stands.
pub struct Judge<'w> {
    params: &'w Params,
    size: Size,
    grid: &'w Grid,
    paint: &'w Paint,
    centres: &'w [IVec2],
    pub table: Table<'w>,
}

impl<'w> Judge<'w> {
    pub fn new(world: &'w World, params: &'w Params) -> Self {
        let centres = &world.resource::<Terrain>().barrier.centres;
        let (grid, paint) = (world.resource(), world.resource());
        Self { params, size: params.size(), grid, paint, centres, table: Table::of(world) }
    }

    /// Whether the creature in this row could be a parent at all.
    pub fn is_eligible(&self, row: usize) -> bool {
        self.table.bodies[row].alive && (self.table.brains[row].connected || !self.params.brainless_fail)
    }

    /// The score of the creature in this row, if it passes.
    pub fn score(&self, row: usize) -> Option<f32> {
        let body = &self.table.bodies[row];
        let meets_challenge = || self.conduct(body, self.table.records[row].birthplace);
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
            Sequence => self.centres.iter().find_map(|&centre| disc(site, centre, VISIT_RADIUS)),
            challenge => self.ground(challenge, site),
        })
    }

    /// Whether paint has ruled out a site under a challenge that can be met anywhere.
    pub fn is_ruled_out(&self, site: Site) -> bool {
        use Challenge::{Company, Migration, Pairs, Radioactive, Sequence, TouchEdge};
        matches!(self.params.challenge, Company | Migration | Pairs | Radioactive | Sequence | TouchEdge)
            && self.paint.safety.at(self.size, site) == Coat::Erased
    }

    /// Paint decides first, then the safe areas, and then the challenge.
    fn unless_marked(&self, site: Site, challenge: impl FnOnce() -> Option<f32>) -> Option<f32> {
        match self.paint.safety.at(self.size, site) {
            Coat::Added => Some(1.0),
            Coat::Erased => None,
            Coat::Unpainted if self.params.safe_areas.iter().any(|area| area.holds(self.size, site)) => Some(1.0),
            Coat::Unpainted => challenge(),
        }
    }

    /// The part of a challenge that is about where a creature stands.
    pub fn ground(&self, challenge: Challenge, site: Site) -> Option<f32> {
        let Size { width, height } = self.size;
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
                return self.centres.iter().filter_map(|&centre| disc(site, centre, middle.x as f32)).reduce(f32::max);
            }
            Challenge::Areas => false,
            Challenge::EastHalf => x > width / 2,
            Challenge::EastQuarter => x > width / 2 + width / 4,
            Challenge::WestEighth => x < width / 8,
            Challenge::OuterEighths => x < width / 8 || x >= width - width / 8,
            Challenge::Centre => disc(site, middle, part(3.0)).is_some(),
            Challenge::CentreSparse => disc(site, middle, part(4.0)).is_some(),
            Challenge::Corners => near_corner(part(8.0)).is_some(),
            Challenge::OnEdge => self.size.is_on_edge(site),
            Challenge::Company | Challenge::Pairs => !self.size.is_on_edge(site),
            Challenge::Migration | Challenge::Radioactive | Challenge::TouchEdge | Challenge::Sequence => true,
        };
        passes.then_some(1.0)
    }

    /// The part of a challenge that is about a creature's company and its past. With no such part, it is no limit.
    fn conduct(&self, body: &Body, birthplace: Site) -> Option<f32> {
        let neighbours = |site| self.grid.neighbours(site);
        let passes = match self.params.challenge {
            Challenge::Migration => {
                let longer_side = self.size.width.max(self.size.height) as f32;
                // The diagonal is under twice the longer side, and scores need only keep their order.
                return Some(distance(body.site, birthplace.point()) / (2.0 * longer_side));
            }
            Challenge::Sequence => return (body.progress > 0).then(|| f32::from(body.progress) / 32.0),
            Challenge::TouchEdge => body.progress > 0,
            Challenge::Company => neighbours(body.site) >= 1,
            Challenge::CentreSparse => (4..=7).contains(&neighbours(body.site)),
            Challenge::Pairs => {
                let mut around = (0..8).filter_map(|way| self.grid.occupant_ahead(body.site, Heading::numbered(way)));
                neighbours(body.site) == 1 && around.all(|other| neighbours(self.table.bodies[other].site) == 1)
            }
            _ => true,
        };
        passes.then_some(1.0)
    }
}

/// Notes the goals that creatures have reached, before they move.
pub fn note_progress(mut creatures: Query<Data>, rules: Res<Rules>, terrain: Res<Terrain>) {
    let (Columns { bodies, .. }, size) = (Columns::of(&mut creatures), rules.size());
    let living = bodies.iter_mut().filter(|body| body.alive);
    match rules.challenge {
        Challenge::TouchEdge => living.for_each(|body| body.progress |= u8::from(size.is_on_edge(body.site))),
        Challenge::Sequence => living.for_each(|body| {
            let next = terrain.barrier.centres.get(usize::from(body.progress));
            body.progress += u8::from(next.is_some_and(|&centre| distance(body.site, centre) <= VISIT_RADIUS));
        }),
        _ => {}
    }
}
