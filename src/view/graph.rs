//! A network on an organism's card.

use serde::{Deserialize, Serialize};

use crate::basics::serde_with::{self, StaticStr};

/// Nodes in columns, and weighted edges between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// The heading of each column, from the left; two or more.
    #[serde(with = "serde_with::names")]
    pub columns: &'static [&'static str],
    /// The nodes. Those of one column are drawn from the top, in this order.
    pub nodes: Vec<GraphNode>,
    /// The edges.
    pub edges: Vec<GraphEdge>,
    /// The index of an edge that stands out from the rest.
    pub marked: Option<usize>,
}

/// One node of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphNode {
    /// A short name.
    pub name: String,
    /// What it is, shown on hover.
    #[serde(with = "serde_with::name")]
    pub help: StaticStr,
    /// The index of its column.
    pub column: usize,
    /// Its value now, from -1 to 1.
    pub value: f32,
}

/// One edge of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphEdge {
    /// The index of the node that it leaves.
    pub from: usize,
    /// The index of the node that it feeds, which may be the same.
    pub to: usize,
    /// Its weight, from -1 to 1.
    pub weight: f32,
}
