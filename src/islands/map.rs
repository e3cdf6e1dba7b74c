//! The islands side by side in one picture, and the ids that their organisms have there.

use super::*;

/// The sea between islands, as a share of the largest one's longer side.
const SEA: f32 = 0.08;
/// The width over the height that the whole should come near.
const ASPECT: f32 = 1.45;
/// The least width on screen, in pixels, of an island that has its name shown.
const NAMED_FROM: f32 = 110.0;
const SHORE: Rgba = Rgba::hex(0x3C566E);

/// A grid of equal plots, filled row by row, with an island in the middle of each.
pub struct Map<'w> {
    atlas: &'w Atlas,
    islands: &'w [Simulation],
    plot: Vec2,
    grid: UVec2,
}

impl<'w> Map<'w> {
    pub fn of(world: &'w World) -> Self {
        let (islands, count) = (islands(world), islands(world).len() as u32);
        let largest = islands.iter().map(|island| island.bounds().size()).fold(Vec2::ZERO, Vec2::max);
        let plot = largest + SEA * largest.max_element();
        let room = |grid: &UVec2| (grid.as_vec2() * plot * vec2(1.0, ASPECT)).max_element();
        let grids = (1..=count).map(|columns| uvec2(columns, count.div_ceil(columns)));
        let grid = grids.min_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(UVec2::ONE);
        Self { atlas: world.resource(), islands, plot, grid }
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.grid.as_vec2() * self.plot }
    }

    /// What to add to a place on an island to get its place in the picture.
    pub fn offset(&self, island: usize) -> Vec2 {
        let plot = uvec2(island as u32 % self.grid.x, island as u32 / self.grid.x);
        (plot.as_vec2() + 0.5) * self.plot - self.islands[island].bounds().center()
    }

    /// The island whose plot is nearest to a place in the picture, and that place as the island has it.
    pub fn locate(&self, at: Vec2) -> (usize, Vec2) {
        let plot = (at / self.plot).as_uvec2().min(self.grid - 1);
        let island = ((plot.y * self.grid.x + plot.x) as usize).min(self.islands.len() - 1);
        (island, at - self.offset(island))
    }

    pub fn outer_id(&self, island: usize, OrganismId(inner): OrganismId) -> OrganismId {
        OrganismId(inner * self.islands.len() as u64 + island as u64)
    }

    pub fn inner_id(&self, OrganismId(outer): OrganismId) -> (usize, OrganismId) {
        let count = self.islands.len() as u64;
        ((outer % count) as usize, OrganismId(outer / count))
    }

    /// The same look, as one island gets it.
    pub fn viewport(&self, island: usize, viewport: &Viewport) -> Viewport {
        const ABSENT: SpeciesId = SpeciesId(u64::MAX);
        let own = |id| Some(self.inner_id(id)).filter(|(home, _)| *home == island).map(|(_, inner)| inner);
        Viewport {
            area: moved(viewport.area, -self.offset(island)).intersect(self.islands[island].bounds()),
            hovered: viewport.hovered.and_then(own),
            selected: viewport.selected.and_then(own),
            lit_species: viewport.lit_species.map(|id| self.atlas.inner(island, id).unwrap_or(ABSENT)),
            ..viewport.clone()
        }
    }
}

fn moved(area: Rect, by: Vec2) -> Rect {
    Rect { min: area.min + by, max: area.max + by }
}

impl<M: Model> Look for Universe<M> {
    fn views(&self) -> Vec<View> {
        self.island.look.views()
    }

    fn bounds(&self, world: &World) -> Rect {
        Map::of(world).bounds()
    }

    fn aim(&self, world: &World, point: Vec2) -> Vec2 {
        let map = Map::of(world);
        let (number, point) = map.locate(point);
        self.island.look.aim(&map.islands[number].world, point) + map.offset(number)
    }

    fn pick(&self, world: &World, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
        let map = Map::of(world);
        let (number, at) = map.locate(at);
        map.islands[number].pick(&map.viewport(number, viewport), at).map(|id| map.outer_id(number, id))
    }

    fn inspect(&self, world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
        let map = Map::of(world);
        let (number, inner) = map.inner_id(id);
        let own = map.islands[number].inspect(&map.viewport(number, viewport), inner)?;
        let species = own.species.and_then(|species| map.atlas.outer(number, species));
        Some(Inspection { id, species, at: own.at + map.offset(number), ..own })
    }

    fn draw(&self, world: &World, viewport: &Viewport, canvas: &mut Canvas) {
        let (map, routes) = (Map::of(world), &world.resource::<Params<M::Params>>().routes);
        for (number, island) in map.islands.iter().enumerate() {
            let (own_viewport, offset, mut own) =
                (map.viewport(number, viewport), map.offset(number), Canvas::default());
            // The first is always asked, for its backdrop.
            if own_viewport.area.is_empty() && number > 0 {
                continue;
            }
            self.island.look.draw(&island.world, &own_viewport, &mut own);
            let bounds = island.bounds();
            own.outlines.push(Outline::rectangle(bounds, 1.0, SHORE));
            if bounds.width() * viewport.scale >= NAMED_FROM {
                let settings: String =
                    routes.settings(number).map(|(name, value)| format!(", {name} {value}")).collect();
                let at = vec2(bounds.center().x, bounds.min.y - 10.0 / viewport.scale);
                let text = excerpt(&format!("Island {}{settings}", number + 1));
                own.labels.push(Label { at, text, colour: Rgba::WHITE });
            }
            append(canvas, own, offset);
        }
    }
}

fn append(canvas: &mut Canvas, mut part: Canvas, offset: Vec2) {
    part.rasters.iter_mut().for_each(|raster| raster.area = moved(raster.area, offset));
    part.sprites.iter_mut().for_each(|sprite| sprite.at += offset);
    part.membranes.iter_mut().for_each(|membrane| membrane.root += offset);
    part.outlines.iter_mut().flat_map(|outline| &mut outline.points).for_each(|point| *point += offset);
    part.labels.iter_mut().for_each(|label| label.at += offset);
    canvas.backdrop = part.backdrop;
    canvas.rasters.append(&mut part.rasters);
    canvas.sprites.append(&mut part.sprites);
    canvas.membranes.append(&mut part.membranes);
    canvas.outlines.append(&mut part.outlines);
    canvas.labels.append(&mut part.labels);
}
