//! How each gene is spread among the living, over time.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Figure, History, Span, Trace, figure::around, samples::Measurement};
use crate::{basics::Tick, measure::ChartForm, sim::Simulation, view::Rgba};

/// About this many organisms are measured at a time.
const MEASURED: usize = 240;
/// The names of the numbers that describe a spread.
const MARKS: [&str; 5] = ["10th percentile", "25th percentile", "mean", "75th percentile", "90th percentile"];

/// The spread of every gene at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spreads {
    tick: Tick,
    /// The index of each gene that some organism has, and its [`MARKS`].
    genes: Vec<(usize, [f32; 5])>,
}

impl Measurement for Spreads {
    const PERIOD: Tick = 500;
    const IN_ALL: u64 = 64;
    const IN_A_DOUBLING: u64 = 8;

    fn tick(&self) -> Tick {
        self.tick
    }
}

impl Spreads {
    fn of_gene(&self, gene: usize) -> Option<[f32; 5]> {
        Some(self.genes.iter().find(|(index, _)| *index == gene)?.1)
    }
}

fn marks(values: &mut [f32]) -> [f32; 5] {
    values.sort_unstable_by(f32::total_cmp);
    let mean = (values.iter().sum::<f32>() / values.len() as f32 * 1000.0).round() / 1000.0;
    let percentile = |percent: usize| values[(values.len() - 1) * percent / 100];
    [percentile(10), percentile(25), mean, percentile(75), percentile(90)]
}

impl History {
    pub(super) fn measure_genes(&mut self, simulation: &Simulation) {
        let mut roles = Vec::<(&str, Vec<(Cow<str>, Vec<f32>)>)>::new();
        simulation.measure_genes(MEASURED, &mut |role, traits| match roles.iter_mut().find(|known| known.0 == role) {
            Some((_, columns)) => columns.iter_mut().zip(traits).for_each(|(column, (_, value))| column.1.push(value)),
            None => roles.push((role, traits.into_iter().map(|(name, value)| (name, vec![value])).collect())),
        });
        roles.sort_unstable_by_key(|(role, _)| *role);
        let mut genes = Vec::new();
        for (role, columns) in roles {
            for (name, mut values) in columns {
                let index =
                    self.genes.iter().position(|known| known.0 == role && known.1 == name).unwrap_or_else(|| {
                        self.genes.push((role.to_owned(), name.to_string()));
                        self.genes.len() - 1
                    });
                genes.push((index, marks(&mut values)));
            }
        }
        self.spreads.add(Spreads { tick: simulation.tick(), genes });
    }

    /// The name of each gene that has been measured, with its bearers' role where there is more than one.
    pub fn gene_names(&self) -> Vec<String> {
        let one_role = self.genes.iter().all(|(role, _)| *role == self.genes[0].0);
        self.genes.iter().map(|(role, name)| if one_role { name.clone() } else { format!("{name} ({role})") }).collect()
    }

    /// The genes whose means moved furthest within a span, for how widely they are spread, in their usual order.
    pub fn most_changed_genes(&self, span: &Span, most: usize) -> Vec<usize> {
        let spreads = around(&self.spreads, span);
        let change = |gene: usize| {
            let all: Vec<_> = spreads.iter().filter_map(|spreads| spreads.of_gene(gene)).collect();
            let mean_of = |part: &[[f32; 5]], value: fn(&[f32; 5]) -> f32| {
                part.iter().map(value).sum::<f32>() / part.len() as f32
            };
            // Means over fifths of the span, so that noise does not count as change.
            let means: Vec<_> = all.chunks(all.len() / 5 + 1).map(|part| mean_of(part, |marks| marks[2])).collect();
            let moved = means.iter().fold(f32::MIN, |a, &b| a.max(b)) - means.iter().fold(f32::MAX, |a, &b| a.min(b));
            let width = mean_of(&all, |marks| marks[4] - marks[0]);
            let jumps = all.array_windows().map(|[before, after]| (after[2] - before[2]).abs());
            let noise = 4.0 * jumps.sum::<f32>() / all.len() as f32;
            // A gene that nearly all share has no width, and a small step in its mean says little.
            let floor = 0.1 * (mean_of(&all, |marks| marks[2].abs()) + f32::from(width < 0.5 * moved));
            let change = moved / (width + noise + floor);
            if change.is_finite() { change } else { 0.0 }
        };
        let mut genes: Vec<_> = (0..self.genes.len()).map(|gene| (gene, change(gene))).collect();
        genes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut genes: Vec<_> = genes.into_iter().take(most).map(|(gene, _)| gene).collect();
        genes.sort_unstable();
        genes
    }

    /// The spread of one of [`Self::gene_names`].
    pub fn gene_figure(&self, gene: usize, span: &Span) -> Figure {
        let spreads = around(&self.spreads, span);
        let trace = |(mark, name)| {
            let value = |spreads: &&Spreads| spreads.of_gene(gene).map_or(f64::NAN, |marks| widened(marks[mark]));
            Trace {
                name,
                colour: Rgba::on_wheel(0.5 + 0.382 * gene as f32),
                values: spreads.iter().map(value).collect(),
            }
        };
        Figure {
            title: self.gene_names().into_iter().nth(gene).unwrap_or_default(),
            form: ChartForm::Spread,
            unit: "",
            ticks: spreads.iter().map(|spreads| spreads.tick).collect(),
            traces: MARKS.into_iter().enumerate().map(trace).collect(),
        }
    }
}

/// The same short decimal, without the noise of a plain conversion.
fn widened(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
