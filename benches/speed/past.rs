//! How the work on a run's history grows with the run.

use biotope::{Scene, history::History};

use crate::{
    Options, Outcome, SEED,
    meter::{Meter, growth},
};

/// Both are small, so that they run long. In the reservoir, every mutant founds a species.
const RUNS: [(&str, &str); 2] = [
    ("meadow", "meadow/small"),
    (
        "reservoir",
        "reservoir/default --set columns=24 --set rows=16 --set founder_column=4 --set founder_row=4 --set species_distance=0",
    ),
];
/// About the points and species that the window's plots have room for.
const POINTS: usize = 300;
const SPECIES: usize = 200;

pub fn measure(options: &Options) -> Outcome {
    RUNS.iter().try_for_each(|(world, scene)| {
        growth(options, &format!("length of a {world} run"), 2000, |meter, ticks| measure_length(meter, scene, ticks))
    })
}

fn measure_length(meter: &mut Meter, scene: &str, ticks: u32) -> Outcome {
    let run = format!("run {scene} --seed {SEED} --ticks {ticks} --history run.db --save run.ron");
    meter.call("command: run, recorded", &run)?;
    meter.call("command: export", "export run.db --lineage lineage.csv --newick tree.nwk --series series.csv")?;
    let save = meter.folder().join("run.ron");
    let (simulation, history) = meter.time("load", || Scene::open(&save).map(History::start))?;
    meter.time("save", || history.snapshot(&simulation).save(&save))?;
    let survey = meter.time("survey", || history.survey(&simulation, None));
    let (span, charts) = (survey.span(), simulation.kind().charts.charts);
    meter.time("charts", || charts.iter().map(|chart| survey.figure(chart, &span, POINTS)).collect::<Vec<_>>());
    meter.time("gene charts", || {
        survey.most_changed_genes(&span, 6).into_iter().map(|gene| survey.gene_figure(gene, &span)).collect::<Vec<_>>()
    });
    meter.time("Muller plot", || survey.flow(&span, SPECIES, None, POINTS).strips());
    meter.time("tree", || survey.flow(&span, SPECIES, None, POINTS).rows());
    Ok(())
}
