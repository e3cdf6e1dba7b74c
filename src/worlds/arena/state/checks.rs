//! The checks of the parameters that no single range can make.

use bevy::platform::collections::HashMap;

use super::*;

/// The most genes that a random generation may hold.
const MAX_GENES_IN_ALL: u64 = 1 << 28;
/// A gene's numbers have seven bits, so it can name no more sensors or actions than this.
const MAX_CHOICES: usize = 128;
const MAX_AREAS: usize = 256;
const MAX_CHANGES: usize = 10_000;

impl Params {
    /// Checks the values as they stand, with no regard to `changes`.
    pub fn check(&self) -> Result<(), Error> {
        let Self { width, height, population, min_genes, max_genes, .. } = *self;
        let refuse = |names, cause: String| Err(Error::at(Place::Params(names), cause));
        if self.size().sites() > MAX_SITES {
            let cause = format!("a grid of {width} by {height} is past the limit of {} sites", grouped(MAX_SITES));
            return refuse(&["width", "height"], cause);
        }
        if min_genes > max_genes {
            let cause = format!("a random genome cannot have at least {min_genes} genes and at most {max_genes}");
            return refuse(&["min_genes", "max_genes"], cause);
        }
        self.founders.iter().try_for_each(Genome::check).or_else(|error| refuse(&["founders"], error.cause))?;
        let max_genes = self.founders.iter().map(|genome| genome.0.len() as u16).fold(max_genes, u16::max);
        if u64::from(population) * u64::from(max_genes) > MAX_GENES_IN_ALL {
            let (population, limit) = (grouped(population), grouped(MAX_GENES_IN_ALL));
            let cause = format!("{population} creatures of {max_genes} genes are past the limit of {limit} genes");
            return refuse(&["max_genes", "population"], cause);
        }
        for (names, length) in [(&["sensors"], self.sensors.len()), (&["actions"], self.actions.len())] {
            if !(1..=MAX_CHOICES).contains(&length) {
                return refuse(names, format!("`{}` has {length} entries; it takes 1 to {MAX_CHOICES}", names[0]));
            }
        }
        for (names, list) in [(&["safe_areas"], &self.safe_areas), (&["walls"], &self.walls)] {
            check_areas(list).or_else(|error| refuse(names, format!("`{}` {error}", names[0])))?;
        }
        if let Some(free) = free_sites_if_fewer(self, population as usize) {
            let (population, free) = (grouped(population), grouped(free));
            let cause = format!("{population} creatures do not fit on the {free} free sites of the grid");
            return refuse(&["population", "width", "height", "barrier", "walls"], cause);
        }
        Ok(())
    }

    /// Checks the parameters of every generation, or gives the index of the change at fault, and why.
    pub fn check_changes(&self) -> Result<(), (usize, Error)> {
        let changes = &self.changes;
        if changes.len() > MAX_CHANGES {
            return Err((MAX_CHANGES, format!("there can be no more than {MAX_CHANGES} changes").into()));
        }
        let mut order: Vec<_> = (0..changes.len()).collect();
        order.sort_by_key(|&index| changes[index].0);
        let (mut current, mut winners) = (Params { changes: Vec::new(), ..self.clone() }, HashMap::new());
        for together in order.chunk_by(|&a, &b| changes[a].0 == changes[b].0) {
            for &index in together {
                let mut changed = current.clone();
                let name = make(&changes[index], &mut changed).map_err(|error| (index, error))?;
                if winners.get(name) < Some(&index) {
                    winners.insert(name, index);
                    current = changed;
                }
            }
            current.check().map_err(|error| {
                let names = if let Place::Params(names) = error.place { names } else { &[] };
                let mut culprits = names.iter().filter_map(|name| winners.get(name).copied());
                (culprits.find(|index| together.contains(index)).unwrap_or(together[0]), error)
            })?;
        }
        Ok(())
    }
}

/// Makes one change, and gives the parameter's proper name.
fn make(Change(_, name, value): &Change, params: &mut Params) -> Result<&'static str, Error> {
    let size = params.size();
    let name = params.set(name, value)?.name;
    ensure!(params.size() == size, "the size of the grid cannot change during a run");
    ensure!(name != "changes", "`changes` cannot change itself");
    Ok(name)
}

/// Gives the end of a sentence about a list that cannot be used.
fn check_areas(areas: &[Region]) -> Result<(), Error> {
    ensure!(areas.len() <= MAX_AREAS, "has {} areas; it takes up to {MAX_AREAS}", areas.len());
    for area in areas {
        let numbers = match *area {
            Region::Rectangle(west, south, east, north) => [west, south, east, north],
            Region::Circle(x, y, radius) => [x, y, radius, 0.0],
        };
        let are_shares = numbers.iter().all(|number| (0.0..=1.0).contains(number));
        ensure!(are_shares, "has {area:?}; its numbers are shares of the grid, from 0 to 1");
    }
    Ok(())
}

/// The number of sites without a wall, if it is less than `needed`.
fn free_sites_if_fewer(params: &Params, needed: usize) -> Option<usize> {
    let (size, barrier) = (params.size(), params.barrier.layout(params.size(), 0, 0));
    let walls = params.walls.iter().map(|area| area.most_sites(size)).sum::<usize>();
    if needed + walls + barrier.sites(size).count() <= size.sites() {
        return None;
    }
    Some(Grid::new(params, &barrier, &PaintLayer::default(), 0).count(|bits| bits == 0)).filter(|&free| free < needed)
}
