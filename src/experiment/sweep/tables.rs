//! Gathering the runs on record into CSV tables and the report.

use std::path::PathBuf;

use super::{
    Ending, Estimate, Plan, Summary, Sweep,
    folder::{RESULTS, SERIES, SUMMARY},
    report,
    summary::add_each,
};
use crate::scene::{
    FileError,
    files::{self, Draft},
};
use crate::table::as_text;

impl Sweep {
    /// Writes the tables and the report from the runs that are on record.
    pub fn gather(&self) -> Result<Summary, FileError> {
        let plan = &self.plan;
        let (factors, metrics) = (factor_columns(plan), words(&plan.metrics));
        let [mut results, mut series, mut means] = [self.table(RESULTS)?, self.table(SERIES)?, self.table(SUMMARY)?];
        let [middle, end] =
            [&["seed", "status", "tick", "state_hash"], &["organism_ticks", "sim_seconds", "error", "title"]];
        results.add(&[&words(&["run"]), &factors, &words(&["replicate"]), &words(middle), &metrics, &words(end)]);
        series.add(&[&words(&["run"]), &factors, &words(&["replicate", "tick"]), &metrics]);
        let paired = plan.metrics.iter().flat_map(|name| [format!("{name}_mean"), format!("{name}_ci95")]);
        means.add(&[&factors, &words(&["runs"]), &paired.collect::<Vec<_>>()]);

        let (mut summary, mut first_means) = (Summary::new(plan), Vec::new());
        for combination in 0..plan.combinations() {
            let values: Vec<_> = plan.settings(combination).iter().map(|(_, value)| (*value).to_owned()).collect();
            let mut finals = vec![Estimate::default(); metrics.len()];
            let numbers = (combination * plan.replicates..).take(plan.replicates);
            for run in numbers.filter(|&number| self.has(number)).map(|number| plan.run(number)) {
                let start = [&words(&[run.number])[..], &values, &words(&[run.replicate])].concat();
                let outcome = summary
                    .add(self, run, |sample| series.add(&[&start, &words(&[sample.tick]), &words(&sample.values)]))?;
                let (mut last, mut tick) = (vec![String::new(); metrics.len()], String::new());
                if outcome.ending != Ending::Failed {
                    add_each(&mut finals, &outcome.last.values);
                    (last, tick) = (words(&outcome.last.values), outcome.last.tick.to_string());
                }
                let middle = [run.seed.to_string(), <&str>::from(outcome.ending).to_owned(), tick, outcome.state_hash];
                let work = [outcome.organism_ticks.to_string(), outcome.sim_seconds.to_string()];
                results.add(&[&start, &middle, &last, &work, &[as_text(&outcome.error), as_text(&plan.title)]]);
            }
            let cells = |estimate: &Estimate| [(estimate.count > 0).then_some(estimate.mean), estimate.margin()];
            let cells =
                finals.iter().flat_map(cells).map(|cell| cell.map_or_else(String::new, |cell| cell.to_string()));
            means.add(&[&values, &words(&[finals[0].count]), &cells.collect::<Vec<_>>()]);
            first_means.extend((combination < report::MOST_ROWS).then_some(finals));
        }
        [results, series, means].into_iter().try_for_each(Table::finish)?;
        let page = report::page(plan, &summary, &first_means).into_string();
        files::write_text(&self.report_path(), |out| out.write_all(page.as_bytes()))?;
        Ok(summary)
    }

    fn table(&self, name: &str) -> Result<Table, FileError> {
        let path = self.folder.join(name);
        Ok(Table { rows: csv::Writer::from_writer(Draft::open(&path)?), path, written: Ok(()) })
    }
}

/// The headings of the varied parameters. One that has the name of a metric gets a prefix.
fn factor_columns(plan: &Plan) -> Vec<String> {
    let prefix = |name| if plan.metrics.contains(&name) { "param_" } else { "" };
    plan.factors.iter().map(|factor| format!("{}{}", prefix(factor.name), factor.name)).collect()
}

fn words(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

struct Table {
    path: PathBuf,
    rows: csv::Writer<Draft>,
    written: csv::Result<()>,
}

impl Table {
    fn add(&mut self, parts: &[&[String]]) {
        if self.written.is_ok() {
            self.written = self.rows.write_record(parts.iter().copied().flatten());
        }
    }

    fn finish(self) -> Result<(), FileError> {
        let cannot_write = |error| FileError::new(&self.path, format!("cannot write it: {error}"));
        self.rows.into_inner().map_err(cannot_write)?.finish(self.written.map_err(Into::into))
    }
}
