//! The table of genes: their names, ranges and founder values.

use strum::EnumCount;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Prey,
    Predator,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Prey, Self::Predator];

    pub fn name(self) -> &'static str {
        match self {
            Self::Prey => "prey",
            Self::Predator => "predator",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
pub enum Group {
    Body,
    Sight,
    Brain,
    #[strum(serialize = "Energy and breeding")]
    Energy,
    Looks,
}

pub struct GeneSpec {
    pub group: Group,
    pub acronym: &'static str,
    pub name: &'static str,
    pub unit: &'static str,
    pub least: f32,
    pub most: f32,
    /// A gene holds this many decimal places and no more, so that its text is short and exact.
    pub decimals: u8,
    /// For prey and for predators.
    pub founders: [f32; 2],
}

macro_rules! genes {
    ($($group:ident {$(
        $gene:ident $acronym:literal $name:literal $unit:literal, $least:literal to $most:literal, $decimals:literal, $founders:expr;
    )+})+) => {
        #[derive(Clone, Copy, Debug, PartialEq, EnumCount, VariantArray)]
        pub enum Gene {$($($gene,)+)+}

        const SPECS: [GeneSpec; Gene::COUNT] = [$($(GeneSpec {
            group: Group::$group,
            acronym: $acronym,
            name: $name,
            unit: $unit,
            least: $least,
            most: $most,
            decimals: $decimals,
            founders: $founders,
        },)+)+];
    };
}

// Acronym, name, unit, range, decimal places, and the founder values for prey and predators.
genes! {
    Body {
        Speed "SPD" "top speed" "units a tick", 0.0 to 5.0, 2, [2.7, 3.2];
        Size "SIZ" "size" "units", 1.0 to 12.0, 2, [5.8, 7.5];
        Length "LEN" "greatest length" "segments", 1.0 to 12.0, 2, [6.0, 6.5];
        Life "LIF" "life span" "ticks", 500.0 to 8000.0, 0, [4000.0, 4000.0];
    }
    Sight {
        FoodVision "FVR" "food vision" "units", 0.0 to 160.0, 1, [63.0, 80.0];
        PredatorVision "PVR" "predator vision" "units", 0.0 to 160.0, 1, [98.0, 0.0];
        Attack "ATK" "attack distance" "units", 0.0 to 160.0, 1, [0.0, 75.0];
        View "FOV" "field of view" "degrees", 30.0 to 360.0, 0, [220.0, 230.0];
        GazeLeft "GZL" "chance to look left" "", 0.0 to 0.5, 3, [0.15, 0.15];
        GazeRight "GZR" "chance to look right" "", 0.0 to 0.5, 3, [0.15, 0.15];
    }
    Brain {
        ToFood "AFD" "attraction to food" "", -1.0 to 5.0, 2, [1.6, 2.2];
        ToPredators "APR" "attraction to predators" "", -5.0 to 2.0, 2, [-3.1, 0.0];
        ToKin "AOW" "attraction to own species" "", -3.0 to 3.0, 2, [0.0, -0.7];
        ToOthers "AOT" "attraction to other species" "", -3.0 to 3.0, 2, [0.0, -0.7];
        ToMarks "APH" "attraction to pheromones" "", -2.0 to 4.0, 2, [0.4, 0.2];
        Turn "TRN" "chance to turn after a meal" "", 0.0 to 1.0, 2, [0.2, 0.25];
        Memory "MEM" "memory span" "ticks", 0.0 to 200.0, 0, [35.0, 50.0];
        Wander "WAN" "wander" "", 0.0 to 2.0, 2, [0.4, 0.5];
    }
    Energy {
        Birth "BEN" "birthing energy" "energy", 20.0 to 250.0, 1, [70.0, 135.0];
        Sex "SEX" "way of breeding" "sexual above 0.5", 0.0 to 1.0, 2, [0.35, 0.25];
        Marking "LAY" "chance to lay a trail" "", 0.0 to 1.0, 2, [0.15, 0.15];
        Carrying "CAR" "chance to carry" "", 0.0 to 0.1, 3, [0.03, 0.0];
    }
    Looks {
        BodyRed "BRD" "body red" "of 255", 0.0 to 255.0, 0, [90.0, 255.0];
        BodyGreen "BGR" "body green" "of 255", 0.0 to 255.0, 0, [130.0, 40.0];
        BodyBlue "BBL" "body blue" "of 255", 0.0 to 255.0, 0, [255.0, 10.0];
        HeadRed "HRD" "head red" "of 255", 0.0 to 255.0, 0, [190.0, 255.0];
        HeadGreen "HGR" "head green" "of 255", 0.0 to 255.0, 0, [230.0, 90.0];
        HeadBlue "HBL" "head blue" "of 255", 0.0 to 255.0, 0, [255.0, 10.0];
        Texture "TEX" "body texture" "", 0.0 to 4.0, 2, [2.0, 2.0];
        Pattern "MRK" "marking" "", 0.0 to 4.0, 2, [2.0, 2.0];
        PatternRed "MRD" "marking red" "of 255", 0.0 to 255.0, 0, [235.0, 255.0];
        PatternGreen "MGR" "marking green" "of 255", 0.0 to 255.0, 0, [235.0, 220.0];
        PatternBlue "MBL" "marking blue" "of 255", 0.0 to 255.0, 0, [220.0, 60.0];
        PatternOpacity "MOP" "marking opacity" "", 0.0 to 1.0, 2, [0.85, 0.85];
        Head "HED" "head shape" "", 0.0 to 1.0, 2, [0.5, 0.5];
        Tail "TAL" "tail shape" "", 0.0 to 4.0, 2, [2.0, 2.0];
    }
}

impl Gene {
    #[inline]
    pub fn spec(self) -> &'static GeneSpec {
        &SPECS[self as usize]
    }

    /// Whether it does anything in this kind of animal. If not, it neither mutates nor shows.
    #[inline]
    pub fn acts_in(self, role: Role) -> bool {
        match self {
            Self::PredatorVision | Self::ToPredators | Self::Carrying => role == Role::Prey,
            Self::Attack => role == Role::Predator,
            _ => true,
        }
    }

    pub fn of(role: Role) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(move |gene| gene.acts_in(role))
    }

    pub fn is_colour(self) -> bool {
        self.spec().group == Group::Looks && self.spec().most == 255.0
    }
}

impl GeneSpec {
    #[inline]
    pub fn span(&self) -> f32 {
        self.most - self.least
    }

    /// The smallest steps in 1.
    #[inline]
    pub fn steps(&self) -> f32 {
        [1.0, 10.0, 100.0, 1000.0][usize::from(self.decimals)]
    }
}
