//! What the pointer does: adding creatures and pheromone, and painting safe areas and walls.

use super::{births::Newborn, *};

const CLICKING: Purpose = Purpose::named("clicking a creature in");
/// The radius of a new goal, as a share of the grid's shorter side.
const GOAL_RADIUS: f32 = 0.3;

/// In the order of [`TOOLS`].
#[derive(Clone, Copy, VariantArray)]
pub enum ToolKind {
    Creature,
    Killer,
    Pheromone,
    SafeArea,
    EraseArea,
    NewGoal,
    Wall,
    EraseWall,
}

const fn tool(name: &'static str, help: &'static str, colour: Rgba) -> Tool {
    Tool { name, help, colour, spacing: 1.0 }
}

pub const TOOLS: &[Tool] = &[
    tool("Creature", "Adds a creature with a random genome.", Rgba::hex(0x45B8F5)),
    tool("Killer", "Adds a random creature with the kill action wired, where the scene allows killing.", views::DOOMED),
    tool("Pheromone", "Drops pheromone.", views::SCENT),
    tool("Safe area", "Paints sites on which a creature survives the round.", views::SAFE),
    tool("Erase area", "Paints sites on which no creature survives the round.", Rgba::hex(0x3F6B57)),
    tool("New goal", "Makes a circle here the only safe area.", Rgba::hex(0xD7F59A)),
    tool("Wall", "Paints walls.", views::WALL),
    tool("Erase wall", "Takes walls away.", Rgba::hex(0x4A5568)),
];

/// Adds a random creature on this site or, if it is not free, on a free one beside it.
fn add_creature(world: &mut World, wanted: Site, kills: bool) {
    let (params, grid, rows) =
        (world.resource::<ActiveParams>(), world.resource::<Grid>(), CreatureColumns::of(world).ids.len());
    let mut nearby = [wanted].into_iter().chain(grid.size().sites_around(wanted.point(), 1.5));
    let Some(site) = nearby.find(|&site| grid.is_free(site)) else { return };
    let mut genome = params.random_genome(&mut world.resource::<Clock>().stream(CLICKING).numbered(rows as u64));
    if kills {
        // The first sensors that the scene has of those that read high when there is someone to kill.
        let triggers = [Sensor::ViewForward, Sensor::ProbeWall].into_iter().chain(params.sensors.iter().copied());
        let wire = |action| {
            let mut sources = triggers.clone().map(Node::Sensor);
            sources.find_map(|source| params.code.gene(source, Node::Action(action), i16::MAX))
        };
        let genes = wire(Action::Kill).map(|kill| [kill].into_iter().chain(wire(Action::SetResponsiveness)));
        genome.0.iter_mut().zip(genes.into_iter().flatten()).for_each(|(gene, wired)| *gene = wired);
    }
    births::add(world, vec![Newborn { genome, parent: None, site }]);
}

impl Tools for Arena {
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        let params = world.resource::<ActiveParams>();
        let (size, tool) = (params.size(), ToolKind::VARIANTS[tool]);
        let point = size.under(at);
        let brush = size.sites_around(point, params.brush_radius);
        match tool {
            ToolKind::Creature | ToolKind::Killer => {
                if let Some(site) = size.site(point) {
                    add_creature(world, site, matches!(tool, ToolKind::Killer));
                }
            }
            ToolKind::Pheromone => brush.for_each(|site| world.resource_mut::<Pheromone>().add(site, u8::MAX)),
            ToolKind::SafeArea | ToolKind::EraseArea => {
                let mark = if matches!(tool, ToolKind::SafeArea) { Mark::Added } else { Mark::Erased };
                brush.for_each(|site| world.resource_mut::<Paint>().safety.paint(size, site, mark));
            }
            ToolKind::NewGoal if size.site(point).is_some() => {
                let mut safety = PaintLayer(vec![Mark::Erased; size.sites()]);
                let goal = size.sites_around(point, GOAL_RADIUS * size.width.min(size.height) as f32);
                goal.for_each(|site| safety.paint(size, site, Mark::Added));
                world.resource_mut::<Paint>().safety = safety;
            }
            ToolKind::NewGoal => {}
            ToolKind::Wall | ToolKind::EraseWall => {
                let mark = if matches!(tool, ToolKind::Wall) { Mark::Added } else { Mark::Erased };
                for site in brush {
                    world.resource_mut::<Paint>().walls.paint(size, site, mark);
                    world.resource_mut::<Grid>().set_wall(site, mark == Mark::Added);
                }
            }
        }
    }

    fn wide(&self) -> &'static [usize] {
        use ToolKind::*;
        &[Wall as usize, EraseWall as usize, SafeArea as usize, EraseArea as usize]
    }
}
