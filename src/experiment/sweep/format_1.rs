//! Folders of format 1. They have no stamp, their records have no headings, and a measure of nobody is 0 in them.
//!
//! Their records are never rewritten. Each value is judged as it is read.

use std::fs;

use xxhash_rust::xxh3::xxh3_64;

use super::{
    folder::{FolderError, PLAN, REPORT, RESULTS, RUNS, SCENE, SERIES, SUMMARY, make_folder},
    *,
};

const VERSION: &str = "0.1.0";
/// The folder, beside the records, of what format 1 wrote and no later table shows.
const ASIDE: &str = "format-1";

/// What a record's columns are called today.
pub fn columns(plan: &Plan) -> Vec<&'static str> {
    let is_arena = plan.kind.about.name == "arena";
    let today = |name| if is_arena && name == "diversity" { "diversity_sampled" } else { name };
    metrics(plan).into_iter().map(today).collect()
}

/// The metrics that each world had, in order.
fn metrics(plan: &Plan) -> Vec<&'static str> {
    let names = match plan.kind.about.name {
        "meadow" => {
            "plants prey predators eggs carrion pheromones species diversity immigrants births matings deaths_starved
            deaths_old deaths_eaten from_light from_plants from_prey from_eggs from_carrion prey_speed prey_size
            prey_food_vision prey_predator_vision prey_to_food prey_to_predators prey_trail_laying predator_speed
            predator_size"
        }
        "reservoir" => {
            "cells organic energy births meals from_light from_minerals from_food deaths_starved deaths_eaten
            deaths_crowded species diversity"
        }
        "arena" => {
            "generation survivors survival diversity creatures species births deaths_killed deaths_radiation
            deaths_unfit deaths_old marker_share"
        }
        "ring" => {
            "animals plants corpses immigrants native_share generations grazers meat_eaters births deaths_starved
            deaths_killed from_plants from_meat meat_eaters_from_plants meat_eaters_from_meat species diversity steps
            shows attacks attacks_on_kin attacks_on_kin_by_chance gifts gifts_to_kin gifts_to_kin_by_chance type_2
            type_3 type_4 type_5 type_6 type_7"
        }
        _ => return plan.metrics.clone(),
    };
    names.split_whitespace().collect()
}

/// Whether a value on record is the one that the run would give today. `beside` gives the others of its sample.
pub fn holds(plan: &Plan, run: SweepRun, metric: &str, beside: impl Fn(&str) -> Option<f64>) -> bool {
    let any = |count| beside(count).is_some_and(|count| count > 0.0);
    match (plan.kind.about.name, metric) {
        // These counted eggs, or were rounded down. Keeping them just where that made no difference would bias their means.
        ("meadow", "species" | "diversity") | ("ring", "attacks_on_kin_by_chance" | "gifts_to_kin_by_chance") => false,
        ("reservoir" | "ring", "diversity") => any("species"),
        ("meadow", gene) if gene.starts_with("prey_") => any("prey"),
        ("meadow", gene) if gene.starts_with("predator_") => any("predators"),
        ("arena", "survivors" | "survival" | "diversity_sampled") => any("generation"),
        ("arena", "marker_share") => any("creatures") && plan.value_in(run.combination, "founders") != Some("[]"),
        ("arena", "deaths_killed") => plan.start.events.is_empty(),
        ("ring", "native_share" | "generations") => any("animals"),
        _ => true,
    }
}

/// The id and the plan of the sweep of format 1 that is in a folder, if there is one.
pub fn find(folder: &Path) -> Result<Option<(String, Plan)>, FileError> {
    let is_id = |name: &str| name.len() == 16 && u64::from_str_radix(name, 16).is_ok();
    let has_records = entries(&folder.join(RUNS)).any(|entry| entry.file_name().to_str().is_some_and(is_id));
    let [plan_path, scene_path] = [PLAN, SCENE].map(|name| folder.join(name));
    if !has_records || !plan_path.exists() {
        return Ok(None);
    }
    let scene_text = files::read_text(&scene_path)?;
    let scene = Scene::from_ron(&scene_text).map_err(|error| FileError::new(&scene_path, error))?;
    let agreed = FolderError::check_rules(Provenance::of_format_1(scene.kind()), Provenance::of(scene.kind()));
    agreed.map_err(|error| error.of(folder))?;
    let stored = scene.params().settings();
    let plan = Plan::from_ron(&files::read_text(&plan_path)?, |_| Ok(scene));
    let plan = plan.map_err(|error| FileError::new(&plan_path, error))?;
    // A schedule in the scene now gives way to a varied parameter. Then it did not.
    let mut shared = stored.iter().filter(|(name, _)| plan.factors.iter().all(|factor| factor.name != *name));
    if shared.any(|(name, value)| plan.value_in(0, name) != Some(value)) {
        return Err(FolderError::Overruled.of(folder));
    }
    // Only this hash shows that nobody has edited the two files since.
    let parts = [VERSION, &plan.design(), &metrics(&plan).join(","), &scene_text];
    let id = format!("{:016x}", xxh3_64(parts.join("\n").as_bytes()));
    if folder.join(RUNS).join(&id).is_dir() {
        return Ok(Some((id, plan)));
    }
    let cause = format!("it holds the results of another plan than its `{PLAN}` and `{SCENE}`; choose another folder");
    Err(FileError::new(folder, cause))
}

/// Keeps a copy of the tables, and takes off the record any run whose end hung on a value that does not hold.
pub fn set_aside(sweep: &Sweep) -> Result<(), FileError> {
    let (plan, aside) = (&sweep.plan, sweep.records().join(ASIDE));
    make_folder(&aside)?;
    let failed = |error| FileError::cannot_write(&aside, error);
    for name in [RESULTS, SERIES, SUMMARY, REPORT].into_iter().filter(|name| sweep.folder.join(name).exists()) {
        fs::copy(sweep.folder.join(name), aside.join(name)).map_err(failed)?;
    }
    let watched: Vec<_> = plan.stops.iter().filter_map(Stop::metric).collect();
    let is_in_doubt = |values: &[Option<f64>]| {
        plan.metrics.iter().zip(values).any(|(name, value)| value.is_none() && watched.contains(name))
    };
    for run in sweep.runs_made().into_iter().filter(|_| !watched.is_empty()) {
        let mut in_doubt = false;
        let outcome =
            sweep.read(run, |sample| in_doubt |= sample.tick > plan.first_tick && is_in_doubt(&sample.values))?;
        if in_doubt && outcome.ending != Ending::Failed {
            fs::rename(sweep.record_path(run), aside.join(format!("{run}.csv"))).map_err(failed)?;
        }
    }
    Ok(())
}
