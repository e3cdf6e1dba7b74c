//! Commands that branch: touching a neighbour, and comparing a value with a gene.
//! Each gives how far the counter jumps.

use super::{
    execution::Head,
    genome::{self, Genome},
    grid::Occupant,
    minerals,
    params::Params,
};

/// The arguments of a touch that say how far to jump for each thing felt.
const IF_EMPTY: u8 = 2;
const IF_ORGANIC: u8 = 3;
const IF_KIN: u8 = 4;
const IF_STRANGER: u8 = 5;

/// The arguments of a comparison that say how far to jump.
const IF_BELOW: u8 = 2;
const IF_NOT_BELOW: u8 = 3;

type ByGene = [i32; 256];

/// What each gene stands for in each comparison.
pub struct Thresholds {
    energy: ByGene,
    depth: ByGene,
    light: ByGene,
    minerals: ByGene,
    store: ByGene,
}

impl Thresholds {
    pub fn new(params: &Params) -> Self {
        let parts_of = |full| std::array::from_fn(|gene| genome::fraction(params, full, gene as u8));
        Self {
            energy: parts_of(params.max_energy as f32),
            depth: parts_of(params.rows.into()),
            light: parts_of(params.surface_light as f32),
            minerals: parts_of(params.floor_minerals.into()),
            store: parts_of(minerals::worth(params, params.max_minerals)),
        }
    }
}

impl Head<'_> {
    /// Nothing, if the aim is beyond the surface or the floor.
    #[inline(always)]
    pub fn touch(&self) -> Option<u8> {
        let tenant = self.target();
        match tenant.occupant() {
            Occupant::Nothing => Some(self.argument(IF_EMPTY)),
            Occupant::Thing(_) => Some(self.branch_on(tenant.genome())),
            Occupant::Wall => None,
        }
    }

    /// For a thing that has this genome.
    #[inline(always)]
    pub fn branch_on(&self, genome: Genome) -> u8 {
        let pond = self.pond;
        self.argument(match genome {
            Genome::NONE => IF_ORGANIC,
            other if pond.genes.distance(self.body.genome, other) <= pond.params.kin_distance => IF_KIN,
            _ => IF_STRANGER,
        })
    }

    #[inline(always)]
    pub fn compare_energy(&self) -> u8 {
        self.compare(self.body.energy, &self.pond.interpreter.thresholds.energy)
    }

    #[inline(always)]
    pub fn compare_depth(&self) -> u8 {
        self.compare(self.body.site.1.into(), &self.pond.interpreter.thresholds.depth)
    }

    #[inline(always)]
    pub fn compare_light(&self) -> u8 {
        self.compare(self.pond.light_on(self.body.site), &self.pond.interpreter.thresholds.light)
    }

    #[inline(always)]
    pub fn compare_minerals(&self) -> u8 {
        self.compare(self.pond.springs.at(self.body.site).into(), &self.pond.interpreter.thresholds.minerals)
    }

    #[inline(always)]
    pub fn compare_store(&self) -> u8 {
        self.compare(
            minerals::worth(self.pond.params, self.body.minerals) as i32,
            &self.pond.interpreter.thresholds.store,
        )
    }

    #[inline(always)]
    fn compare(&self, value: i32, thresholds: &ByGene) -> u8 {
        self.argument(if value < thresholds[usize::from(self.argument(1))] { IF_BELOW } else { IF_NOT_BELOW })
    }
}
