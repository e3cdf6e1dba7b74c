//! How a world looks. Looking changes nothing.

use super::*;
use crate::view::{Frame, Inspection, Outline, View, Viewport};

/// The radius of an organism whose world does not say, in pixels.
const USUAL_RADIUS: f32 = 8.0;

/// How a kind of world is drawn, and what is read of its organisms.
pub trait Look: Send + Sync {
    /// The ways of colouring the world; at least one.
    fn views(&self) -> Vec<View> {
        vec![View::new("Natural", "The world as it is.", [])]
    }

    /// The rectangle that holds the whole picture.
    fn bounds(&self, world: &World) -> Rect;

    /// What the window shows first.
    fn opening_area(&self, world: &World) -> Rect {
        self.bounds(world)
    }

    /// Draws what the viewport sees, at a cost in proportion to that.
    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas);

    /// The place where organisms can be that a point of the picture stands for.
    fn aim(&self, _world: &World, point: Vec2) -> Vec2 {
        point
    }

    /// The organism drawn at a place. Unless a world knows better, all the living are searched.
    fn pick(&self, world: &World, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
        let near = WorldKind::of(world).living(world, &|it| it.at.distance(at) * viewport.scale <= USUAL_RADIUS);
        super::brushes::nearest(&near, at).map(|organism| organism.id)
    }

    /// What there is to read about an organism, if it still exists. Unless a world has more, that is its genes.
    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        let kind = WorldKind::of(world);
        let organism = kind.living(world, &|organism| organism.id == id).pop()?;
        let genes = kind.genes_of(world, &kind.write_genome(&kind.genome(world, &organism)).ok()?)?;
        let (title, full) = (format!("Organism {}", id.0), vec![Section::Facts(genes)]);
        let (at, radius, colour) = (organism.at, USUAL_RADIUS / viewport.scale, Rgba::WHITE);
        Some(Inspection { id, species: None, title, colour, at, radius, alive: true, brief: full.clone(), full })
    }
}

impl Simulation {
    /// The rectangle that holds the whole picture.
    pub fn bounds(&self) -> Rect {
        self.kind.look.bounds(&self.world)
    }

    /// What the window shows first.
    pub fn opening_area(&self) -> Rect {
        self.kind.look.opening_area(&self.world)
    }

    /// The organism drawn at a place.
    pub fn pick(&self, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
        self.kind.look.pick(&self.world, &self.fitted(viewport), at)
    }

    /// The card of an organism, if it still exists.
    pub fn inspect(&self, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        self.kind.look.inspect(&self.world, &self.fitted(viewport), id)
    }

    /// The viewport with a view that this world has.
    fn fitted(&self, viewport: &Viewport) -> Viewport {
        Viewport { view: viewport.view.min(self.kind.look.views().len() - 1), ..viewport.clone() }
    }

    /// What the viewport sees, with a ring round the hovered and the selected organism.
    pub fn frame(&self, viewport: &Viewport) -> Frame {
        let viewport = &self.fitted(viewport);
        let inspect = |id: Option<OrganismId>| self.kind.look.inspect(&self.world, viewport, id?);
        let (hovered, selected) = (inspect(viewport.hovered), inspect(viewport.selected));
        let mut canvas = Canvas::default();
        self.kind.look.draw(&self.world, viewport, &mut canvas);
        for (card, width, colour) in
            [(&hovered, 1.5, Rgba::WHITE.with_opacity(0.8)), (&selected, 2.5, Rgba::hex(0xFFE08A))]
        {
            let ring = |card: &Inspection| Outline::circle(card.at, card.radius + 4.0 / viewport.scale, width, colour);
            canvas.outlines.extend(card.as_ref().map(ring));
        }
        Frame { canvas, hovered, selected }
    }
}
