//! The parameters of the generation being played, and all that is worked out from them.

use super::*;
use crate::neural::{self, Divisor, LookupTable};

#[derive(Resource, Deref)]
pub struct ActiveParams {
    #[deref]
    params: Params,
    pub code: GeneticCode,
    // Boxed, since Bevy makes room for 64 of each resource, which many islands would feel.
    pub sensor_tables: Box<SensorTables>,
    pub action_tables: Box<ActionTables>,
}

impl ActiveParams {
    pub fn new(params: Params) -> Self {
        let (sensor_tables, action_tables) = (SensorTables::new(&params).into(), ActionTables::new(&params).into());
        Self { code: GeneticCode::new(&params), params, sensor_tables, action_tables }
    }
}

/// What the sensors work out from the parameters beforehand.
pub struct SensorTables {
    pub width: Divisor,
    pub height: Divisor,
    pub half_width: Divisor,
    pub half_height: Divisor,
    pub half_longer_side: Divisor,
    pub wall_span: Divisor,
    pub crowd: Neighbourhood,
    pub scent: Neighbourhood,
    pub pheromones: Neighbourhood,
}

impl SensorTables {
    fn new(params: &Params) -> Self {
        let size = params.size();
        Self {
            width: Divisor::of(size.width - 1),
            height: Divisor::of(size.height - 1),
            half_width: Divisor::of(f64::from(size.width) / 2.0),
            half_height: Divisor::of(f64::from(size.height) / 2.0),
            half_longer_side: Divisor::of(size.width.max(size.height) / 2 - 1),
            wall_span: Divisor::of(2 * u32::from(params.wall_distance)),
            crowd: Neighbourhood::disc(params.crowd_radius, TAKEN, size),
            scent: Neighbourhood::disc(params.scent_radius, u8::MAX, size),
            pheromones: Neighbourhood::square(2, u8::MAX, size),
        }
    }

    /// How far past the edge the sensors read.
    pub fn margin(&self) -> usize {
        self.crowd.reach.max(self.scent.reach).max(self.pheromones.reach).max(GLANCE)
    }
}

/// What firing works out from the parameters beforehand.
pub struct ActionTables {
    pub responsiveness: LookupTable,
    pub periods: LookupTable,
    /// Each of the scene's actions, once.
    pub actions: Vec<Action>,
}

impl ActionTables {
    fn new(params: &Params) -> Self {
        let power = -2.0 * f64::from(params.response_curve);
        let curve = |set: f64| libm::pow(2.0 - set, power) - libm::pow(2.0, power) * (1.0 - set);
        Self {
            responsiveness: LookupTable::of(|set| neural::value(curve(set))),
            periods: LookupTable::of(|set| 1 + (1.5 + libm::exp(7.0 * set)) as i16),
            actions: Action::VARIANTS.iter().copied().filter(|action| params.actions.contains(action)).collect(),
        }
    }
}
