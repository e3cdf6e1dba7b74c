//! The genes in which a species differs from its parent.

use serde::{Deserialize, Serialize};

use crate::view::Fact;

/// A gene that was gained, lost or changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The gene.
    pub name: String,
    /// What it was in the parent, if the parent had it.
    pub old: Option<String>,
    /// What it is now, unless it was lost.
    pub new: Option<String>,
}

/// What changed from one list of genes to another. Neither their order nor repeated names matter.
pub fn differences(mut old: Vec<Fact>, mut new: Vec<Fact>) -> Vec<Difference> {
    let mut take = |matches: &dyn Fn(&Fact) -> bool| old.iter().position(matches).map(|place| old.remove(place));
    new.retain(|gene| take(&|known| known == gene).is_none());
    let changed = |Fact { name, value }| Difference {
        old: take(&|known| known.name == name).map(|known| known.value),
        new: Some(value),
        name,
    };
    let mut all: Vec<_> = new.into_iter().map(changed).collect();
    all.extend(old.into_iter().map(|Fact { name, value }| Difference { name, old: Some(value), new: None }));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn genes_are_matched_by_name_wherever_they_stand() {
        let genes = |genes: &[(&str, u8)]| genes.iter().map(|&(name, value)| Fact::new(name, value)).collect();
        let found = differences(
            genes(&[("a", 1), ("b", 1), ("b", 2), ("c", 3)]),
            genes(&[("b", 2), ("d", 4), ("b", 5), ("a", 1)]),
        );
        let found: Vec<_> = found.iter().map(|gene| (&*gene.name, gene.old.as_deref(), gene.new.as_deref())).collect();
        assert_eq!(found, [("d", None, Some("4")), ("b", Some("1"), Some("5")), ("c", Some("3"), None)]);
    }
}
