//! Reading a plan from RON, and refusing any that could not be run to its end.

use std::{fmt, path::Path};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};

use super::{Factor, Plan, Stop};
use crate::{
    ensure,
    experiment::lessons,
    fault::{Fault, Place, excerpt, suggestion},
    params::{ParamValue, Parameters},
    ron_text,
    scene::{Fields, FileError, Form, LESSONS, files},
    sim::{
        Scene, Simulation, grouped,
        limits::{MAX_COUNT, MAX_RUNS, MAX_VALUES},
    },
};

const KEYS: &[&str] =
    &["title", "description", "scene", "set", "ticks", "every", "replicates", "seed", "vary", "stop", "plot"];
const USUAL_SAMPLES: u64 = 100;

/// Names and values, as slices of the plan's text, which therefore know their places.
type Pairs<'t> = Vec<(&'t str, &'t str)>;

impl Plan {
    /// Reads a lesson's plan by name, or a plan's file. A scene file that it names is looked for beside it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let beside = |name: &str| match path.with_file_name(name) {
            file if file.is_file() || file.extension().is_some() => Scene::open(file),
            _ => Scene::open(name),
        };
        let text = match lessons::plan_text(&path.to_string_lossy()) {
            Some(text) => text.to_owned(),
            None if path.extension().is_none() && !path.exists() => {
                let hint = suggestion(&path.to_string_lossy(), LESSONS.iter().map(|lesson| lesson.name));
                return Err(FileError::new(path, format!("no such file or lesson{hint}")));
            }
            None => files::read_text(path)?,
        };
        Self::from_ron(&text, beside).map_err(|fault| FileError::at(path, fault))
    }

    /// Reads the text of a plan. `open` is given what the plan has as its `scene`.
    pub fn from_ron(text: &str, open: impl FnOnce(&str) -> Result<Scene, FileError>) -> Result<Self, Fault> {
        let reader = Reader::new(text)?;
        let ticks = reader.get("ticks", |text| count(text, MAX_COUNT))?.ok_or_else(|| missing("ticks"))?;
        let replicates = reader.get("replicates", |text| count(text, MAX_RUNS as u64))?.unwrap_or(1) as usize;
        let scene = reader.get("scene", |text| open(&parse::<String>(text)?).map_err(|error| error.to_string()))?;
        let mut scene = scene.ok_or_else(|| missing("scene"))?;
        let fixed = reader.fix_settings(&mut scene)?;
        let factors = reader.factors(scene.params(), &fixed, replicates)?;
        let mut written = Vec::new();
        scene.write(Form::Commented, &mut written).map_err(|error| error.to_string())?;
        let mut plan = Self {
            title: reader.get("title", parse)?.unwrap_or_else(|| scene.title.clone()),
            description: reader.get("description", parse)?.unwrap_or_default(),
            ticks,
            every: reader.get("every", |text| count(text, MAX_COUNT))?.unwrap_or(ticks.div_ceil(USUAL_SAMPLES)),
            replicates,
            seed: reader.get("seed", parse)?.unwrap_or(scene.seed),
            factors,
            stops: Vec::new(),
            metrics: Vec::new(),
            plotted: Vec::new(),
            first_tick: scene.state().map_or(0, |state| state.tick()),
            scene: String::from_utf8(written).map_err(|error| error.to_string())?,
        };
        for combination in (0..plan.combinations()).rev() {
            let refuse = |fault| reader.fault(reader.key("vary"), format!("with {}: {fault}", plan.label(combination)));
            scene.set(&plan.settings(combination)).map_err(refuse)?;
        }
        plan.metrics = Simulation::new(scene).metrics().iter().map(|metric| metric.name).collect();
        plan.stops = reader.get("stop", |text| stops(text, &plan.metrics))?.unwrap_or_default();
        let plot = |text| one_or_more::<String>(text)?.iter().map(|name| metric(name, &plan.metrics)).collect();
        plan.plotted = reader.get("plot", plot)?.unwrap_or_else(|| (0..plan.metrics.len()).collect());
        Ok(plan)
    }
}

fn missing(key: &str) -> Fault {
    format!("the plan has no `{key}`").into()
}

struct Reader<'t> {
    text: &'t str,
    parts: Pairs<'t>,
}

impl<'t> Reader<'t> {
    fn new(text: &'t str) -> Result<Self, Fault> {
        let parts = ron::Options::default().from_str_seed(text, Fields).map_err(|error| {
            let cause = match error.code {
                ron::Error::ExpectedNamedStructLike("Params")
                | ron::Error::ExpectedDifferentStructName { expected: "Params", .. } => {
                    "this is not a plan, which is RON and starts with `(`".to_owned()
                }
                code => ron_text::describe(&code),
            };
            Fault::at(Place::Text(error.span.start.line, error.span.start.col), cause)
        })?;
        let reader = Self { text, parts };
        for &(key, _) in &reader.parts {
            if !KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                let hint = suggestion(key, KEYS.iter().copied());
                return Err(reader.fault(key, format!("a plan has no `{}`{hint}", excerpt(key))));
            }
            if !std::ptr::eq(reader.key(key), key) {
                return Err(reader.fault(key, format!("`{key}` is given twice")));
            }
        }
        Ok(reader)
    }

    fn fault(&self, part: &str, cause: impl Into<String>) -> Fault {
        Fault::at(Place::of(part, self.text), cause)
    }

    fn part(&self, name: &str) -> Option<(&'t str, &'t str)> {
        self.parts.iter().copied().find(|(key, _)| key.eq_ignore_ascii_case(name))
    }

    /// A key as it stands in the text, to place a fault by.
    fn key(&self, name: &str) -> &'t str {
        self.part(name).map_or(self.text, |(key, _)| key)
    }

    fn get<T>(&self, name: &str, read: impl FnOnce(&'t str) -> Result<T, String>) -> Result<Option<T>, Fault> {
        let read = |(key, value)| read(value).map_err(|cause| self.fault(key, format!("`{name}`: {cause}")));
        self.part(name).map(read).transpose()
    }

    /// Applies `set`, and gives the names in it.
    fn fix_settings(&self, scene: &mut Scene) -> Result<Vec<&'static str>, Fault> {
        let (settings, mut params) = (self.get("set", pairs)?.unwrap_or_default(), scene.params().duplicate());
        let mut names = Vec::new();
        for &(name, value) in &settings {
            let param = params.set(name, value).map_err(|cause| self.fault(name, cause))?;
            if names.contains(&param.name) {
                return Err(self.fault(name, format!("`{name}` is set twice")));
            }
            names.push(param.name);
        }
        scene.set(&settings).map_err(|fault| self.fault(self.key("set"), fault.cause))?;
        Ok(names)
    }

    fn factors(&self, params: &dyn Parameters, fixed: &[&str], replicates: usize) -> Result<Vec<Factor>, Fault> {
        let (mut factors, mut runs) = (Vec::<Factor>::new(), replicates as u64);
        for (name, values) in self.get("vary", pairs)?.unwrap_or_default() {
            let factor = factor(params, name, values).map_err(|cause| self.fault(name, cause))?;
            if factors.iter().any(|earlier| earlier.name == factor.name) || fixed.contains(&factor.name) {
                return Err(self.fault(name, format!("`{name}` is given twice")));
            }
            runs = runs.saturating_mul(factor.values.len() as u64);
            factors.push(factor);
        }
        if runs > MAX_RUNS as u64 {
            let cause = format!("the plan makes {} runs; the limit is {}", grouped(runs), grouped(MAX_RUNS));
            return Err(self.fault(self.key("vary"), cause));
        }
        Ok(factors)
    }
}

fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> Result<T, String> {
    ron::from_str(text).map_err(|error| ron_text::describe(&error.code))
}

fn one_or_more<'t, T: Deserialize<'t>>(text: &'t str) -> Result<Vec<T>, String> {
    if text.starts_with('[') { parse(text) } else { Ok(vec![parse(text)?]) }
}

fn count(text: &str, most: u64) -> Result<u64, String> {
    let number = f64::from_text(text).ok().filter(|number| number.fract() == 0.0);
    let number = number.filter(|number| (1.0..=most as f64).contains(number));
    number.map(|number| number as u64).ok_or_else(|| format!("it takes a whole number from 1 to {}", grouped(most)))
}

/// Reads `{"name": value}` or, as scenes have it, `(name: value)`.
fn pairs(text: &str) -> Result<Pairs<'_>, String> {
    struct Entries;
    impl<'t> Visitor<'t> for Entries {
        type Value = Pairs<'t>;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("parameters")
        }

        fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = Vec::new();
            while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                entries.push((name.trim().get_ron().trim_matches('"'), value.trim().get_ron()));
            }
            Ok(entries)
        }
    }
    let read = match text.chars().next() {
        Some('{') => ron::Deserializer::from_str(text)
            .map_err(|error| error.code)
            .and_then(|mut from| from.deserialize_map(Entries)),
        Some('(') => ron::Options::default().from_str_seed(text, Fields).map_err(|error| error.code),
        _ => return Err("it takes parameters, as in `{\"name\": …}`".to_owned()),
    };
    read.map_err(|error| ron_text::describe(&error))
}

fn factor(params: &dyn Parameters, name: &str, text: &str) -> Result<Factor, String> {
    let name = params.find(name)?.name;
    let given = match text.chars().next() {
        Some('[') => parse::<Vec<&RawValue>>(text)?.iter().map(|value| value.trim().get_ron().to_owned()).collect(),
        Some('(') => range(text).map_err(|cause| format!("the range of `{name}`: {cause}"))?,
        _ => {
            return Err(format!(
                "`{name}` takes a list, as in `[1, 2]`, or a range, as in `(from: 1, to: 9, step: 2)`"
            ));
        }
    };
    ensure!(!given.is_empty(), "the list of values for `{name}` is empty");
    ensure!(given.len() <= MAX_VALUES, "`{name}` has more than the limit of {} values", grouped(MAX_VALUES));
    let (mut params, mut values) = (params.duplicate(), Vec::new());
    let index = params.table().iter().take_while(|param| param.name != name).count();
    for text in given {
        // Through the parameter, so that one value has one spelling.
        params.set(name, &text)?;
        let value = params.values().swap_remove(index);
        ensure!(!values.contains(&value), "`{name}` has the value {} twice", excerpt(&value));
        values.push(value);
    }
    Ok(Factor { name, values })
}

/// Both ends are included. It gives at most one value more than the limit.
fn range(text: &str) -> Result<Vec<String>, String> {
    const ROUNDING: f64 = 1e-9;
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Range {
        from: f64,
        to: f64,
        step: f64,
    }
    let Range { from, to, step } = parse(&text.to_lowercase())?;
    let steps = (to - from) / step + ROUNDING;
    ensure!(step.is_finite() && steps.is_finite() && steps >= 0.0, "steps of {step} never lead from {from} to {to}");
    let value = |index: usize| {
        let value = from + index as f64 * step;
        // Twelve figures drop what 0.1 + 0.2 has over 0.3.
        let rounded = if value.abs() < ROUNDING * step.abs() { Ok(0.0) } else { format!("{value:.11e}").parse() };
        rounded.unwrap_or(value).to_string()
    };
    Ok((0..=MAX_VALUES.min(steps as usize)).map(value).collect())
}

fn metric(name: &str, metrics: &[&str]) -> Result<usize, String> {
    metrics.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("no metric `{}` in this world{}", excerpt(name), suggestion(name, metrics.iter().copied()))
    })
}

fn stops(text: &str, metrics: &[&str]) -> Result<Vec<Stop>, String> {
    let mut stops = one_or_more(text)?;
    for stop in &mut stops {
        if let Stop::AtMost(name, bound) | Stop::AtLeast(name, bound) = stop {
            ensure!(bound.is_finite(), "`{name}` can never reach {bound}");
            *name = metrics[metric(name, metrics)?].to_owned();
        }
    }
    Ok(stops)
}
