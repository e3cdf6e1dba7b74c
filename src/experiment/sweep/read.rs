//! Reading a plan from RON, and refusing any that could not be run to its end.

use std::fmt;

use ron::{
    error::{Position, SpannedError},
    value::RawValue,
};
use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};

use super::{plan::Start, values::factor, *};
use crate::{
    basics::limits::{MAX_COUNT, MAX_RUNS},
    error::suggestion,
    experiment::lessons,
    params::ParamValue,
    ron_text::NO_COMMAS,
    scene::{
        LESSONS, SceneForm,
        fields::{Document, Fields, Pairs},
    },
};

const KEYS: &[&str] =
    &["title", "description", "scene", "set", "ticks", "every", "replicates", "seed", "vary", "stop", "plot"];
const NOT_A_PLAN: &str = "this is not a plan, which is RON and starts with `(`";
const USUAL_SAMPLES: u64 = 100;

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
        Self::from_ron(&text, beside).map_err(|error| FileError::new(path, error))
    }

    /// Reads the text of a plan. `open` is given what the plan has as its `scene`.
    pub fn from_ron(text: &str, open: impl FnOnce(&str) -> Result<Scene, FileError>) -> Result<Self, Error> {
        let reader = PlanReader(Document::read(text, "plan", KEYS, NOT_A_PLAN, |error| describe(error, text))?);
        let ticks = reader.get("ticks", |text| count(text, MAX_COUNT))?.ok_or_else(|| missing("ticks"))?;
        let replicates = reader.get("replicates", |text| count(text, MAX_RUNS as u64))?.unwrap_or(1) as usize;
        let scene = reader.get("scene", |text| open(&parse::<String>(text)?).map_err(describe_scene_error))?;
        let mut scene = scene.ok_or_else(|| missing("scene"))?;
        let fixed = reader.fix_settings(&mut scene)?;
        let factors = reader.factors(scene.params(), &fixed, replicates)?;
        let seed = reader.get("seed", seed)?;
        let mut plan = Self {
            title: reader.get("title", parse)?.unwrap_or_else(|| scene.title.clone()),
            description: reader.get("description", parse)?.unwrap_or_default(),
            ticks,
            every: reader.get("every", |text| count(text, MAX_COUNT))?.unwrap_or(ticks.div_ceil(USUAL_SAMPLES)),
            replicates,
            seed: seed.unwrap_or(scene.seed),
            has_fresh_seed: seed.is_none() && scene.has_fresh_seed(),
            kind: scene.kind(),
            start: Start::default(),
            factors,
            stops: Vec::new(),
            metrics: Vec::new(),
            plotted: Vec::new(),
            first_tick: scene.tick(),
            scene: scene.to_ron(SceneForm::Commented)?,
        };
        for combination in (0..plan.combinations()).rev() {
            let refuse = |error| reader.error_at("vary", format!("with {}: {error}", plan.label(combination)));
            // Together, so that neither can quietly undo the other, as `per_island` could.
            scene.set(&[&fixed[..], &plan.settings(combination)].concat()).map_err(refuse)?;
        }
        (plan.start, plan.metrics) = Start::of(scene);
        plan.stops = reader.get("stop", |text| stops(text, &plan.metrics))?.unwrap_or_default();
        let plot = |text| one_or_more::<String>(text)?.iter().map(|name| metric(name, &plan.metrics)).collect();
        plan.plotted = reader.get("plot", plot)?.unwrap_or_else(|| (0..plan.metrics.len()).collect());
        Ok(plan)
    }
}

fn describe_scene_error(error: FileError) -> Error {
    match error.has_unknown_keys() {
        true => {
            format!("{error}\n`biotope new {} --skip-unknown` prints a scene without unknown keys.", error.file).into()
        }
        false => error.into(),
    }
}

fn missing(key: &str) -> Error {
    format!("the plan has no `{key}`").into()
}

struct PlanReader<'t>(Document<'t>);

impl<'t> PlanReader<'t> {
    /// An error at a key.
    fn error_at(&self, name: &str, cause: impl Into<Error>) -> Error {
        self.0.error_at(self.0.field(name).map_or(self.0.text, |(key, _)| key), cause)
    }

    fn get<T>(&self, name: &str, read: impl FnOnce(&'t str) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let value = self.0.field(name).map(|(_, text)| read(text)).transpose();
        value.map_err(|cause| self.error_at(name, format!("`{name}`: {cause}")))
    }

    /// Applies `set`, and gives what is in it, under the parameters' own names.
    fn fix_settings(&self, scene: &mut Scene) -> Result<Pairs<'t>, Error> {
        let (mut settings, mut params) = (Pairs::new(), scene.params().duplicate());
        for (name, value) in self.get("set", pairs)?.unwrap_or_default() {
            let param = params.set(name, value).map_err(|cause| self.0.error_at(name, cause))?;
            if settings.iter().any(|(earlier, _)| *earlier == param.name) {
                return Err(self.0.error_at(name, format!("`{name}` is set twice")));
            }
            settings.push((param.name, value));
        }
        scene.set(&settings).map_err(|error| self.error_at("set", error.cause))?;
        Ok(settings)
    }

    fn factors(&self, params: &dyn Parameters, fixed: &Pairs, replicates: usize) -> Result<Vec<Factor>, Error> {
        let (mut factors, mut runs) = (Vec::<Factor>::new(), replicates as u64);
        for (name, values) in self.get("vary", pairs)?.unwrap_or_default() {
            let factor = factor(params, name, values).map_err(|cause| self.0.error_at(name, cause))?;
            if factors.iter().any(|earlier| earlier.name == factor.name)
                || fixed.iter().any(|(it, _)| *it == factor.name)
            {
                return Err(self.0.error_at(name, format!("`{name}` is given twice")));
            }
            runs = runs.saturating_mul(factor.values.len() as u64);
            factors.push(factor);
        }
        if runs > MAX_RUNS as u64 {
            let cause = format!("the plan makes {} runs; the limit is {}", grouped(runs), grouped(MAX_RUNS));
            return Err(self.error_at("vary", cause));
        }
        Ok(factors)
    }
}

pub(super) fn parse<'t, T: Deserialize<'t>>(text: &'t str) -> Result<T, Error> {
    ron::from_str(text).map_err(|error| describe(&error, text).into())
}

/// Where RON has stumbled on `0,5` or `max-energy`, it names only the sign that it wanted.
fn describe(error: &SpannedError, text: &str) -> String {
    let Position { line, col } = error.span.end;
    let line = text.lines().nth(line - 1).unwrap_or_default();
    let (before, after) = line.split_at(line.char_indices().nth(col - 1).map_or(line.len(), |(at, _)| at));
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_-,".contains(letter);
    let start = before.trim_end().trim_end_matches(is_in_word).len();
    let end = line.len() - after.trim_start_matches(is_in_word).len();
    let word = line[start..end].trim().trim_matches(',');
    let is_hyphenated = word.starts_with(char::is_alphabetic) && word.contains('-');
    let digits = word.trim_start_matches('-');
    let is_number = digits.contains(',') && digits.chars().all(|it| it.is_ascii_digit() || it == ',');
    match error.code {
        ron::Error::ExpectedMapColon | ron::Error::ExpectedComma if is_hyphenated => {
            ron_text::describe(&ron::Error::SuggestRawIdentifier(word.to_owned()))
        }
        _ if is_number => format!("`{}` is no number; {NO_COMMAS}", excerpt(word)),
        ref code => ron_text::describe(code),
    }
}

fn one_or_more<'t, T: Deserialize<'t>>(text: &'t str) -> Result<Vec<T>, Error> {
    if text.starts_with('[') { parse(text) } else { Ok(vec![parse(text)?]) }
}

fn seed(text: &str) -> Result<u64, Error> {
    ron_text::value(text).map_err(|_| format!("it takes a whole number from 0 to {}", u64::MAX).into())
}

fn count(text: &str, most: u64) -> Result<u64, Error> {
    let number = f64::from_text(text).ok().filter(|number| number.fract() == 0.0);
    let number = number.filter(|number| (1.0..=most as f64).contains(number));
    Ok(number.ok_or_else(|| format!("it takes a whole number from 1 to {}", grouped(most)))? as u64)
}

/// Reads `{"name": value}` or, as scenes have it, `(name: value)`.
fn pairs(text: &str) -> Result<Pairs<'_>, Error> {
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
        Some('(') => Fields::of(text).map_err(|error| error.code),
        _ => return Err("it takes parameters, as in `{\"name\": …}`".into()),
    };
    read.map_err(|error| ron_text::describe(&error).into())
}

fn metric(name: &str, metrics: &[&str]) -> Result<usize, Error> {
    metrics.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("no metric `{}` in this world{}", excerpt(name), suggestion(name, metrics.iter().copied())).into()
    })
}

fn stops(text: &str, metrics: &[&str]) -> Result<Vec<Stop>, Error> {
    let mut stops = one_or_more(text)?;
    for stop in &mut stops {
        if let Stop::AtMost(name, bound) | Stop::AtLeast(name, bound) = stop {
            ensure!(bound.is_finite(), "`{name}` can never reach {bound}");
            *name = metrics[metric(name, metrics)?].to_owned();
        }
    }
    Ok(stops)
}
