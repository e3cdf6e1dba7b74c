//! Reads biosim4's `.ini` files as one choice of the arena's parameters.

use super::*;
use crate::{
    error::excerpt,
    params::ParamValue,
    ron_text::NO_COMMAS,
    sim::{Imported, Importer, UnknownKeys},
};

pub const IMPORTER: Importer = Importer { program: "biosim4", extension: "ini", read };

const DEFAULT_SEED: u64 = 12_345_678;

/// Until February 2022, these two did what `barrierType@N` does now.
const LATER_BARRIER: &str = "replaceBarrierType";
const LATER_BARRIER_FROM: &str = "replaceBarrierTypeGenerationNumber";
const NEVER: &str = "-1";
/// The keys that are read once, before the first generation.
const AT_START_ONLY: [&str; 4] = ["RNGSeed", "deterministic", LATER_BARRIER, LATER_BARRIER_FROM];

/// In the order of biosim4's numbers, which genes name them by.
const SENSORS: [Sensor; 21] = {
    use Sensor::*;
    [
        XLoc,
        YLoc,
        EdgeEw,
        Edge,
        EdgeNs,
        KinForward,
        HeadingEw,
        HeadingNs,
        ProbeCreature,
        ProbeWall,
        Crowd,
        CrowdFr,
        CrowdLr,
        Oscillator,
        Age,
        WallFr,
        WallLr,
        Random,
        Scent,
        ScentFr,
        ScentLr,
    ]
};
const ACTIONS: [Action; 17] = {
    use Action::*;
    [
        MoveEw,
        MoveNs,
        MoveFr,
        MoveLr,
        MoveRn,
        SetOsc,
        SetProbe,
        SetResponsiveness,
        EmitPheromone,
        MoveEast,
        MoveWest,
        MoveNorth,
        MoveSouth,
        MoveLeft,
        MoveRight,
        MoveReverse,
        Kill,
    ]
};

fn actions(can_kill: bool) -> Vec<Action> {
    ACTIONS.into_iter().filter(|&action| can_kill || action != Action::Kill).collect()
}

/// What an empty file gives.
pub fn defaults() -> Params {
    Params {
        challenge: Challenge::CornersGraded,
        safe_areas: Vec::new(),
        brainless_fail: true,
        population: 3000,
        steps: 300,
        width: 128,
        height: 128,
        breeding: Breeding::Sexual,
        favour_fittest: true,
        mutation: Mutation::Flip,
        mutation_rate: 0.001,
        min_genes: 24,
        max_genes: 24,
        similarity: Similarity::Bits,
        sensors: SENSORS.into(),
        actions: actions(false),
        neurons: 5,
        max_weight: 4.0,
        resting_value: 0.5,
        misread_driven: true,
        firing: Firing::Summed,
        follow_closely: false,
        pheromone_here: 3,
        pheromone_around: 1,
        pheromone_fade: 1,
        ..Params::default()
    }
}

/// Turns the value of a key into that of a parameter, or says what the key takes.
type Convert = fn(&str) -> Result<String, Error>;

/// Each key, the parameter that it sets, and how. A key that sets none is only checked.
const KEYS: &[(&str, Option<&str>, Convert)] = &[
    ("sizeX", Some("width"), number),
    ("sizeY", Some("height"), number),
    ("population", Some("population"), number),
    ("stepsPerGeneration", Some("steps"), number),
    ("challenge", Some("challenge"), challenge),
    ("barrierType", Some("barrier"), |text| numbered(text, Barrier::VARIANTS)),
    (LATER_BARRIER, None, |text| numbered(text, Barrier::VARIANTS)),
    (LATER_BARRIER_FROM, None, |text| if text == NEVER { Ok(text.into()) } else { count(text) }),
    ("genomeInitialLengthMin", Some("min_genes"), number),
    ("genomeInitialLengthMax", Some("max_genes"), number),
    ("genomeMaxLength", Some("gene_limit"), number),
    ("maxNumberNeurons", Some("neurons"), number),
    ("pointMutationRate", Some("mutation_rate"), number),
    ("geneInsertionDeletionRate", Some("resize_rate"), number),
    ("deletionRatio", Some("deletion_share"), number),
    ("sexualReproduction", Some("breeding"), |text| {
        Ok(if switch(text)? { Breeding::Sexual } else { Breeding::Asexual }.to_text())
    }),
    ("chooseParentsByFitness", Some("favour_fittest"), on_or_off),
    ("killEnable", Some("actions"), |text| Ok(actions(switch(text)?).to_text())),
    ("populationSensorRadius", Some("crowd_radius"), |text| Ok(positive(text)?.to_string())),
    ("signalSensorRadius", Some("scent_radius"), |text| Ok(positive(text)?.floor().to_string())),
    ("responsivenessCurveKFactor", Some("response_curve"), number),
    ("longProbeDistance", Some("probe_distance"), number),
    ("shortProbeBarrierDistance", Some("wall_distance"), number),
    ("genomeComparisonMethod", Some("similarity"), |text| numbered(text, &Similarity::VARIANTS[..3])),
    ("RNGSeed", None, count),
    ("deterministic", None, on_or_off),
    ("maxGenerations", None, count_from_one),
    ("signalLayers", None, count),
    ("responsiveness", None, not_negative),
    ("valenceSaturationMag", None, not_negative),
    ("numThreads", None, count_from_one),
    ("logDir", None, |text| Ok(text.into())),
    ("imageDir", None, |text| Ok(text.into())),
    ("saveVideo", None, on_or_off),
    ("updateGraphLog", None, on_or_off),
    ("videoStride", None, count_from_one),
    ("videoSaveFirstFrames", None, count),
    ("displayScale", None, count_from_one),
    ("agentSize", None, |text| Ok(positive(text)?.to_string())),
    ("genomeAnalysisStride", None, stride),
    ("updateGraphLogStride", None, stride),
    ("displaySampleGenomes", None, count),
];

fn real(text: &str) -> Result<f64, Error> {
    ensure!(!text.contains(','), "{NO_COMMAS}");
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| "it takes a number".to_owned().into())
}

fn number(text: &str) -> Result<String, Error> {
    Ok(real(text)?.to_string())
}

fn whole(text: &str) -> Result<u32, Error> {
    u32::from_text(&number(text)?)
}

fn count(text: &str) -> Result<String, Error> {
    Ok(whole(text)?.to_string())
}

fn count_from_one(text: &str) -> Result<String, Error> {
    ensure!(whole(text)? > 0, "it takes 1 or more");
    count(text)
}

fn stride(text: &str) -> Result<String, Error> {
    if text.eq_ignore_ascii_case("videoStride") { Ok(text.into()) } else { count_from_one(text) }
}

fn positive(text: &str) -> Result<f64, Error> {
    ensure!(real(text)? > 0.0, "it takes a number over 0");
    real(text)
}

fn not_negative(text: &str) -> Result<String, Error> {
    ensure!(real(text)? >= 0.0, "it takes 0 or more");
    number(text)
}

fn switch(text: &str) -> Result<bool, Error> {
    match text {
        "1" | "0" => Ok(text == "1"),
        _ => Ok(bool::from_text(text)?),
    }
}

fn on_or_off(text: &str) -> Result<String, Error> {
    Ok(switch(text)?.to_text())
}

fn numbered<T: ParamValue>(text: &str, choices: &[T]) -> Result<String, Error> {
    let choice = whole(text).ok().and_then(|number| choices.get(number as usize));
    choice.map(T::to_text).ok_or_else(|| format!("it takes 0 to {}", choices.len() - 1).into())
}

fn challenge(text: &str) -> Result<String, Error> {
    if whole(text) == Ok(40) {
        return Ok(Challenge::Centre.to_text());
    }
    let in_order = &Challenge::VARIANTS[1..Challenge::Centre as usize];
    numbered(text, in_order).map_err(|takes| format!("there is no such challenge; {takes}, or 40").into())
}

/// One line that says something.
struct KeyValue {
    key: &'static str,
    param: Option<&'static str>,
    generation: u32,
    value: String,
    line: usize,
}

impl KeyValue {
    /// Reads a line with no comment and no white space, unless its key is unknown.
    fn parse(text: &str, line: usize) -> Result<Option<Self>, Error> {
        let (name, typed) =
            text.split_once('=').ok_or_else(|| format!("`{}` is not of the form `key = value`", excerpt(text)))?;
        let (name, generation) = name.split_once('@').unwrap_or((name, "0"));
        let Some(&(key, param, convert)) = KEYS.iter().find(|(key, ..)| key.eq_ignore_ascii_case(name)) else {
            return Ok(None);
        };
        let generation = whole(generation).map_err(|_| format!("`{}` is not a generation", excerpt(generation)))?;
        ensure!(generation == 0 || !AT_START_ONLY.contains(&key), "`{key}` cannot change during a run");
        let value = convert(typed.trim_matches('"')).map_err(|takes| match typed {
            "" => format!("`{key}` has no value"),
            _ => format!("`{key}` cannot be `{}`: {takes}", excerpt(typed)),
        })?;
        Ok(Some(Self { key, param, generation, value, line }))
    }
}

fn error_in(line: usize, cause: impl ToString) -> Error {
    Error::at(Place::Text(line, 1), cause.to_string())
}

fn settings(text: &str, unknown: UnknownKeys) -> Result<Vec<KeyValue>, Error> {
    let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    let bare = |line: &str| line.chars().take_while(|&c| c != '#' && c != ';').filter(|c| !c.is_whitespace()).collect();
    let said = lines.map(|(text, line)| -> (String, _) { (bare(text), line) }).filter(|(text, _)| !text.is_empty());
    let (mut settings, mut strange) = (Vec::new(), Vec::new());
    for (text, line) in said {
        match KeyValue::parse(&text, line).map_err(|cause| error_in(line, cause))? {
            Some(setting) => settings.push(setting),
            None => strange.push((text, Place::Text(line, 1))),
        }
    }
    let keys = strange.iter().map(|(text, place)| (text.split(['@', '=']).next().unwrap_or_default(), *place));
    unknown.judge(IMPORTER.program, keys, &KEYS.iter().map(|(key, ..)| *key).collect::<Vec<_>>())?;
    settings.extend(later_barrier(&settings));
    Ok(settings)
}

/// The line that an old file's two keys amount to. It comes last, since they overruled `barrierType` wherever they stood.
fn later_barrier(settings: &[KeyValue]) -> Option<KeyValue> {
    let last = |key| settings.iter().rfind(|setting| setting.key == key);
    let from = last(LATER_BARRIER_FROM)?;
    let generation = from.value.parse().ok()?;
    let value = last(LATER_BARRIER).map_or_else(|| Barrier::Open.to_text(), |setting| setting.value.clone());
    Some(KeyValue { key: LATER_BARRIER, param: Some("barrier"), generation, value, line: from.line })
}

fn read(text: &str, unknown: UnknownKeys) -> Result<Imported, Error> {
    let settings = settings(text, unknown)?;
    // The last line that applies wins, so one without a generation overrules all before it.
    let last_plain = |key| settings.iter().rfind(|setting| setting.key == key && setting.generation == 0);
    let plain: Vec<_> = KEYS.iter().filter_map(|(key, ..)| last_plain(*key)).collect();
    let (mut params, mut scratch, mut lines_of_changes) = (defaults(), defaults(), Vec::new());
    for &KeyValue { key, param, generation, ref value, line } in &settings {
        let Some(name) = param else { continue };
        let target = if generation == 0 { &mut params } else { &mut scratch };
        target.set(name, value).map_err(|error| error_in(line, error.cause.replacen(name, key, 1)))?;
        if generation > 0 && plain.iter().all(|other| other.key != key || other.param.is_none() || other.line < line) {
            params.changes.push(Change(generation, name.into(), value.clone()));
            lines_of_changes.push(line);
        }
    }
    params.check().map_err(|error| {
        let names = if let Place::Params(names) = error.place { names } else { &[] };
        let culprit = names.iter().find_map(|&name| plain.iter().find(|setting| setting.param == Some(name)));
        culprit.map_or_else(|| error.cause.clone().into(), |setting| error_in(setting.line, error.cause.clone()))
    })?;
    params.check_changes().map_err(|(index, cause)| error_in(lines_of_changes[index], cause))?;
    let seed = last_plain("RNGSeed").and_then(|setting| setting.value.parse().ok()).unwrap_or(DEFAULT_SEED);
    let is_fresh = last_plain("deterministic").is_some_and(|setting| setting.value == false.to_text());
    Ok(Imported { seed: (!is_fresh).then_some(seed), params: Box::new(params) })
}
