//! Gathering the runs on record into CSV tables and the report.

use super::{
    folder::{FolderError, REPORT, RESULTS, SERIES, SUMMARY},
    *,
};
use crate::table::as_text;

/// The form of one of the tables.
struct TableSpec {
    file: &'static str,
    headings: Vec<String>,
    /// The end of a heading that it has had in every format.
    landmark: &'static str,
}

impl TableSpec {
    fn all(plan: &Plan) -> [Self; 3] {
        // A parameter that has the name of a metric gets a prefix.
        let prefix = |name| if plan.metrics.contains(&name) { "param_" } else { "" };
        let factors: Vec<_> = plan.factors.iter().map(|it| format!("{}{}", prefix(it.name), it.name)).collect();
        let (start, metrics) = ([words(["run"]), factors.clone(), words(["replicate"])].concat(), words(&plan.metrics));
        let results = [
            start.clone(),
            words(["seed", "status", "tick", "state_hash"]),
            metrics.clone(),
            words(["organism_ticks", "sim_seconds", "error", "title", "version", "rules"]),
        ];
        let summary = [
            factors,
            words(["runs", "failed", "stopped", "stop_tick_mean", "stop_tick_ci95", "stop_tick_min", "stop_tick_max"]),
            metrics.iter().flat_map(|name| ["mean", "ci95", "n"].map(|part| format!("{name}_{part}"))).collect(),
        ];
        [
            Self { file: RESULTS, headings: results.concat(), landmark: "state_hash" },
            Self { file: SERIES, headings: [start, words(["tick"]), metrics].concat(), landmark: "replicate" },
            Self { file: SUMMARY, headings: summary.concat(), landmark: "_ci95" },
        ]
    }

    fn start(&self, folder: &Path) -> Result<CsvFile, FileError> {
        let mut table = CsvFile::create(&folder.join(self.file))?;
        table.add(&self.headings);
        Ok(table)
    }

    /// Whether a file is this table, perhaps from when there were fewer metrics, with no column of a user's.
    fn describes(&self, path: &Path) -> bool {
        let found = csv::Reader::from_path(path).and_then(|mut table| table.headers().cloned()).unwrap_or_default();
        found.iter().any(|heading| heading.ends_with(self.landmark))
            && found.iter().all(|heading| self.headings.iter().any(|known| known == heading))
    }
}

impl Sweep {
    /// Refuses to go on if a file of a user's has the name of a table or of the report.
    pub(super) fn check_outputs(&self) -> Result<(), FileError> {
        let check = |name, is_ours: &dyn Fn(&Path) -> bool| match self.folder.join(name) {
            path if path.exists() && !is_ours(&path) => Err(FolderError::WouldOverwrite(name).of(&self.folder)),
            _ => Ok(()),
        };
        TableSpec::all(&self.plan).iter().try_for_each(|spec| check(spec.file, &|path| spec.describes(path)))?;
        check(REPORT, &|path| files::read_text(path).is_ok_and(|page| page.contains(report::CREDIT)))
    }

    /// Writes the tables and the report from the runs that are on record.
    pub fn gather(&self) -> Result<Summary, FileError> {
        self.check_outputs()?;
        let (plan, on_record) = (&self.plan, self.on_record());
        let [results, series, means] = TableSpec::all(plan).map(|spec| spec.start(&self.folder));
        let [mut results, mut series, mut means] = [results?, series?, means?];

        let (mut summary, mut first_finals, mut first_length) = (Summary::new(plan), Vec::new(), plan.ticks);
        for combination in 0..plan.combinations() {
            let values = words(plan.settings(combination).iter().map(|(_, value)| value));
            let mut finals = Finals::new(plan);
            let numbers = (combination * plan.replicates..).take(plan.replicates);
            for run in numbers.filter(|&number| on_record[number]).map(|number| plan.run(number)) {
                let start = (run.number, &values, run.replicate);
                let outcome =
                    summary.add(self, run, |sample| series.add((start, sample.tick, cells(&sample.values))))?;
                finals.add(&outcome);
                if run.number == 0 && outcome.ending == Ending::Stopped {
                    first_length = outcome.last.tick.saturating_sub(plan.first_tick);
                }
                let made_by = if outcome.is_of_format_1 { Provenance::of_format_1 } else { Provenance::of };
                let Provenance { version, rules } = made_by(plan.kind);
                results.add((start, run.seed, cells_of_outcome(plan, &outcome), as_text(&plan.title), version, rules));
            }
            means.add((values, cells_of_finals(&finals)));
            first_finals.extend((combination < report::MOST_ROWS).then_some(finals));
        }
        [results, series, means].into_iter().try_for_each(CsvFile::finish)?;
        files::write(&self.report_path(), &report::page(plan, &summary, &first_finals, first_length).into_string())?;
        Ok(summary)
    }
}

/// The cells from `status` to `error`.
fn cells_of_outcome(plan: &Plan, outcome: &RunResult) -> Vec<String> {
    let RunResult { ending, state_hash, organism_ticks, sim_seconds, error, last, .. } = outcome;
    let work = [organism_ticks.to_string(), sim_seconds.to_string()];
    let measured = match ending {
        Ending::Failed => vec![String::new(); 2 + plan.metrics.len() + work.len()],
        _ => [&[last.tick.to_string(), state_hash.clone()][..], &cells(&last.values), &work].concat(),
    };
    [words([<&str>::from(ending)]), measured, vec![as_text(error)]].concat()
}

/// The cells from `runs` on.
fn cells_of_finals(finals: &Finals) -> Vec<String> {
    let (stops, span) = (&finals.stop_tick, finals.stop_span);
    let of_metric = |it: &Estimate| [it.value(), it.margin(), Some(it.count.into())];
    [
        words([finals.runs, finals.failed, stops.count]),
        cells(&[stops.value(), stops.margin()]),
        cells(&[0, 1].map(|end| span.map(|span| span[end]))),
        cells(&finals.metrics.iter().flat_map(of_metric).collect::<Vec<_>>()),
    ]
    .concat()
}

fn words(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// A missing value is an empty cell.
fn cells(values: &[Option<impl ToString>]) -> Vec<String> {
    values.iter().map(|value| value.as_ref().map(ToString::to_string).unwrap_or_default()).collect()
}
