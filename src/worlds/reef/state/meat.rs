//! What the dead leave.

use super::*;

/// In units.
pub const MEAT_RADIUS: f32 = 3.0;

crate::pool! {
    /// A piece of meat.
    pub struct Meat, MeatColumns, MeatColumnsMut in Dense { piece, pieces: Piece }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Piece {
    pub id: OrganismId,
    pub at: Vec2,
    /// With none left, it goes at the next beat.
    pub energy: Energy,
    pub kill: Option<Kill>,
}

/// What meat tells of the bite that made it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kill {
    /// The colour of the biter.
    pub killer: [f32; 3],
    /// How the victim had lived.
    pub victim: WayOfLife,
}

impl Meat {
    /// Every piece in a world.
    pub fn pieces(world: &World) -> &[Piece] {
        &MeatColumns::of(world).pieces[..world.resource::<Dense<Self>>().taken]
    }
}

/// Every piece in a pool.
pub fn pieces_of<'a>(meat: &'a Pool<Meat>) -> &'a [Piece] {
    &meat.read().pieces[..meat.seating.taken]
}
