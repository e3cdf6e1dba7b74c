//! The rules that a scene can choose among.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::prelude::*;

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

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Breeding {
    Pool,
    Sexual,
    Asexual,
}

impl Choice for Breeding {}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Mutation {
    Replace,
    Flip,
}

impl Choice for Mutation {}

/// How actions fire.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Firing {
    Separate,
    Summed,
}

impl Choice for Firing {}
