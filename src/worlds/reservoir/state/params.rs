//! The reservoir's parameters. The defaults are the classic rules.

use super::*;

parameters! {
    /// The reservoir's parameters.
    pub struct Params {
        "Light" {
            /// Energy that a cell at the surface gains from one photosynthesis.
            surface_light: i32 = 10, range(0, 10_000), unit("energy");
            /// How far down light reaches.
            light_depth: f32 = 0.7, range(0, 10), unit("of the depth");
            /// The share of its light that a cell loses when all eight sites around it are taken.
            shading: f32 = 0.0, range(0, 1);
            /// Whether the sun crosses the water once a day, with night behind it.
            daytime: bool = false;
            /// The form of the daylight: a band with hard edges, or an ellipse that fades outward.
            sun: Sun = Sun::Band;
            /// The light that is left at night.
            night_light: f32 = 0.0, range(0, 1), unit("of daylight");
            /// The length of a day.
            day_length: u32 = 240, range(1, 1_000_000), unit("ticks");
        }
        "Seasons" {
            /// Whether the seasons turn. Without them it is always winter.
            seasons: bool = true;
            /// The length of each of the four seasons.
            season_length: u32 = 30, range(1, 1_000_000), unit("days");
            /// The share of the water that has daylight in summer; in winter it is the rest.
            summer_daylight: f32 = 0.6, range(0, 1);
            /// How much stronger light is in summer, and weaker in winter.
            seasonal_light: f32 = 0.0, range(0, 1);
        }
        "Minerals" {
            /// Minerals that a cell on the floor gains in a tick.
            floor_minerals: u16 = 10, range(0, 10_000), unit("minerals");
            /// How far up minerals reach.
            mineral_height: f32 = 0.7, range(0, 10), unit("of the depth");
            /// The most minerals that a cell holds.
            max_minerals: u16 = 100, range(0, 50_000), unit("minerals");
            /// Energy that a cell gets for one mineral.
            energy_per_mineral: f32 = 0.2, range(0, 100), unit("energy");
        }
        "Eating and dying" {
            /// The most energy that one meal gives.
            max_meal: i32 = 20, range(0, 1_000_000), unit("energy");
            /// Whether every meal gives the most, however little energy the food held.
            full_meals: bool = true;
            /// Whether a starved cell leaves organic matter instead of vanishing.
            starved_leave_organic: bool = false;
            /// Whether sinking organic matter stops for good at the first obstacle.
            pinning: bool = true;
            /// Energy that organic matter loses in a tick. With none left it is gone.
            organic_decay: f32 = 0.0, range(0, 1000), unit("energy");
        }
        "Budding" {
            /// The energy of a full cell.
            max_energy: i32 = 400, range(1, 1_000_000), unit("energy");
            /// The least energy that a child starts with. Its mother needs twice this.
            min_child_energy: i32 = 40, range(0, 1_000_000), unit("energy");
            /// Whether a full cell has to bud.
            forced_budding: bool = true;
            /// Whether a child takes the first free site clockwise when the aimed one is taken.
            bud_anywhere: bool = true;
            /// Whether a mother with no room for her child dies.
            crowding_kills: bool = true;
        }
        "Mutation" {
            /// The chance that a child has a mutation.
            child_mutation: f32 = 0.25, range(0, 1);
            /// The chance that a mother has a mutation as she buds.
            mother_mutation: f32 = 0.25, range(0, 1);
            /// The chance that a cell has a mutation in any tick.
            random_mutation: f32 = 0.001, range(0, 1);
            /// The time between gamma flashes.
            gamma_period: u32 = 150, range(1, 1_000_000), unit("days");
            /// The most genes of a cell that one gamma flash mutates.
            gamma_mutations: u16 = 8, range(0, 1000), unit("genes");
        }
        "Genome" {
            /// The number of genes, and of values that a gene can have. A multiple of 8.
            genome_length: u16 = 64, range(8, 256), unit("genes"), restart();
            /// The most commands that a cell runs in one turn.
            commands_per_turn: u16 = 16, range(0, 1000), unit("commands");
            /// The most genes in which kin differ.
            kin_distance: u16 = 4, range(0, 256), unit("genes");
            /// The most genes in which a newborn can differ from its species' founder, and not found a new one.
            species_distance: u16 = 32, range(0, 256), unit("genes");
            /// Whether the idle command ends a cell's turn.
            idle_ends_turn: bool = false;
        }
        "Commands" {
            /// Whether gene 1 turns the cell.
            can_turn: bool = true;
            /// Whether gene 2 moves the cell.
            can_move: bool = true;
            /// Whether gene 3 gains energy from light.
            can_photosynthesise: bool = true;
            /// Whether gene 4 turns minerals into energy.
            can_use_minerals: bool = true;
            /// Whether gene 5 eats a neighbour.
            can_eat: bool = true;
            /// Whether gene 6 buds.
            can_bud: bool = true;
            /// Whether gene 7 mutates the cell's own genome.
            can_mutate: bool = true;
            /// Whether gene 8 gives energy to a neighbour.
            can_share: bool = true;
            /// Whether gene 9 branches on what is next to the cell.
            can_touch: bool = true;
            /// Whether gene 10 branches on the cell's energy.
            can_compare_energy: bool = true;
            /// Whether gene 11 branches on depth.
            can_compare_depth: bool = true;
            /// Whether gene 12 branches on the light at the site.
            can_compare_light: bool = true;
            /// Whether gene 13 branches on the minerals at the site.
            can_compare_minerals: bool = true;
            /// Whether gene 14 branches on the energy in the cell's own minerals.
            can_compare_store: bool = true;
        }
        "Start" {
            /// The width of the water, whose left and right edges join.
            columns: u16 = 100, range(1, 30_000), unit("sites"), restart();
            /// The depth of the water.
            rows: u16 = 75, range(1, 30_000), unit("sites"), restart();
            /// The first cell's genes. The last one is repeated to fill the genome.
            founder_genome: Vec<u8> = vec![3], restart();
            /// The first cell's energy.
            founder_energy: i32 = 120, range(0, 100_000_000), unit("energy"), restart();
            /// The way that the first cell faces: 0 is up, then clockwise.
            founder_facing: u8 = 2, range(0, 7), restart();
            /// The first cell's column, from 0 at the left.
            founder_column: u16 = 50, range(0, 29_999), restart();
            /// The first cell's row, from 0 at the surface.
            founder_row: u16 = 2, range(0, 29_999), restart();
        }
    }
}

/// The form of the daylight.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Sun {
    Band,
    Ellipse,
}

impl Choice for Sun {}

impl Params {
    /// The part of `whole` that a gene stands for: from none of it to nearly all.
    #[inline]
    pub fn fraction(&self, whole: f32, gene: u8) -> i32 {
        (whole * f32::from(gene) / f32::from(self.genome_length)) as i32
    }

    /// The energy in some minerals, before rounding down.
    #[inline]
    pub fn energy_in(&self, minerals: u16) -> f32 {
        f32::from(minerals) * self.energy_per_mineral
    }

    /// The ticks from one gamma flash to the next.
    pub fn flash_period(&self) -> Tick {
        Tick::from(self.gamma_period) * Tick::from(self.day_length)
    }

    /// Whether pinned matter takes turns. Unless it can decay or sink again, it has nothing to do.
    pub fn pinned_take_turns(&self) -> bool {
        !self.pinning || self.organic_decay > 0.0
    }

    pub fn check(&self) -> Result<(), Error> {
        let Self { columns, rows, genome_length: length, founder_column: column, founder_row: row, .. } = *self;
        let refuse = |names, cause: String| Err(Error::at(Place::Params(names), cause));
        if usize::from(columns) * usize::from(rows) > MAX_SITES {
            let cause = format!("a grid of {columns} by {rows} is past the limit of {} sites", grouped(MAX_SITES));
            return refuse(&["columns", "rows"], cause);
        }
        if column >= columns || row >= rows {
            let cause = format!(
                "the founder, at `founder_column` {column} and `founder_row` {row}, is outside the grid of {columns} by {rows}"
            );
            return refuse(if row >= rows { &["founder_row", "rows"] } else { &["founder_column", "columns"] }, cause);
        }
        if length % 8 != 0 {
            return refuse(&["genome_length"], format!("`genome_length` is {length}, which is not a multiple of 8"));
        }
        if !(1..=length.into()).contains(&self.founder_genome.len()) {
            let cause = format!("the founder's genome has {} genes; it takes 1 to {length}", self.founder_genome.len());
            return refuse(&["founder_genome", "genome_length"], cause);
        }
        match self.founder_genome.iter().find(|&&gene| u16::from(gene) >= length) {
            Some(gene) => {
                let cause = format!("the founder's genome has the gene {gene}; genes are 0 to {}", length - 1);
                refuse(&["founder_genome", "genome_length"], cause)
            }
            None => Ok(()),
        }
    }
}
