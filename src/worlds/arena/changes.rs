//! Parameters that change at set generations, as biosim4's `name@generation` lines ask.

use bevy::platform::collections::HashMap;
use serde::{Deserialize, Serialize};

use super::params::Params;
use crate::{
    ensure,
    fault::{Fault, Place},
    params::Parameters,
};

const MAX_CHANGES: usize = 10_000;

/// From this generation on, the parameter of this name has this value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change(pub u32, pub String, pub String);

/// The parameters as they stand in one generation.
pub fn applied(params: &Params, generation: u64) -> Params {
    let mut applied = params.clone();
    for Change(from, name, value) in std::mem::take(&mut applied.changes) {
        if u64::from(from) <= generation {
            applied.set(&name, &value).expect("changes are checked with the other parameters");
        }
    }
    applied
}

/// Drops the changes to a parameter that hold by this generation, and would overrule a value that is set now.
pub fn drop_those_in_force(params: &mut Params, name: &str, generation: u64) {
    let Ok(param) = params.find(name) else { return };
    // A change to one of these already judges the generation before its own.
    let generation = generation + u64::from(["challenge", "safe_areas", "brainless_fail"].contains(&param.name));
    params.changes.retain(|Change(from, own, _)| u64::from(*from) > generation || !param.answers_to(own));
}

/// Checks the parameters of every generation, or gives the index of the change at fault and the cause.
pub fn check(params: &Params) -> Result<(), (usize, String)> {
    let changes = &params.changes;
    if changes.len() > MAX_CHANGES {
        return Err((MAX_CHANGES, format!("there can be no more than {MAX_CHANGES} changes")));
    }
    let mut order: Vec<_> = (0..changes.len()).collect();
    order.sort_by_key(|&index| changes[index].0);
    let (mut current, mut winners) = (Params { changes: Vec::new(), ..params.clone() }, HashMap::new());
    for together in order.chunk_by(|&a, &b| changes[a].0 == changes[b].0) {
        for &index in together {
            let mut changed = current.clone();
            let name = make(&changes[index], &mut changed).map_err(|cause| (index, cause))?;
            if winners.get(name) < Some(&index) {
                winners.insert(name, index);
                current = changed;
            }
        }
        current.check().map_err(|fault| {
            let names = if let Place::Params(names) = fault.place { names } else { &[] };
            let mut culprits = names.iter().filter_map(|name| winners.get(name).copied());
            (culprits.find(|index| together.contains(index)).unwrap_or(together[0]), fault.cause)
        })?;
    }
    Ok(())
}

/// Makes one change, and gives the parameter's proper name.
fn make(Change(_, name, value): &Change, params: &mut Params) -> Result<&'static str, String> {
    let size = params.size();
    let name = params.set(name, value)?.name;
    ensure!(params.size() == size, "the size of the grid cannot change during a run");
    ensure!(name != "changes", "`changes` cannot change itself");
    Ok(name)
}

/// The fault in a scene whose change of this index was refused.
pub fn fault(params: &Params, index: usize, cause: &str) -> Fault {
    Fault::at(Place::Params(&["changes"]), format!("the change at generation {}: {cause}", params.changes[index].0))
}
