//! cellarium's files open, and give cellarium's numbers.

use biotope::Scene;

use crate::support::{Folder, peer_file, start};

#[test]
fn its_traces_match_count_for_count() {
    let Some(traces) = peer_file("cellarium/traces.jsonl") else { return };
    let (folder, traces) = (Folder::new(), std::fs::read_to_string(traces).unwrap());
    assert!(traces.lines().count() >= 30);
    for (number, line) in traces.lines().enumerate() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let mut simulation = start(folder.write("case.json", case["config"].to_string()), &[]);
        for expected in case["expected"].as_array().unwrap() {
            simulation.run(expected["tick"].as_u64().unwrap() - simulation.tick()).unwrap();
            for name in ["cells", "organic", "energy", "births", "meals"] {
                assert_eq!(simulation.metric(name), expected[name].as_f64(), "case {number}, {name} in {expected}");
            }
        }
    }
}

#[test]
fn its_ten_files_are_our_classic_presets_and_come_alive() {
    let Some(folder) = peer_file("cellarium/presets") else { return };
    for (file, preset) in [
        ("default", "classic"),
        ("akin2", "close-kin"),
        ("childEnergy1maximizeFood0", "flame"),
        ("childEnergy1maximizeFood1", "red-terror"),
        ("daytimes", "daytime"),
        ("pinOrganic0", "sinking"),
        ("cellSize4", "large"),
        ("mineralEnergy04", "minerals-rich"),
        ("mineralEnergy08", "minerals-richer"),
        ("mineralEnergy10", "minerals-richest"),
    ] {
        let mut simulation = start(folder.join(format!("{file}.json")), &[]);
        assert_eq!(simulation.params().values(), start(format!("reservoir/{preset}"), &[]).params().values(), "{file}");
        simulation.run(2000).unwrap();
        assert!(simulation.population() > 20 && simulation.metric("births") > Some(100.0), "{file}");
    }
}

fn open(text: &str) -> Result<Scene, String> {
    let folder = Folder::new();
    Scene::open(folder.write("pond.JSON", text))
        .map_err(|error| error.to_string().split("pond.JSON").last().unwrap().to_owned())
}

fn value(scene: &Scene, name: &str) -> String {
    let index = scene.params().table().iter().position(|param| param.name == name).unwrap();
    scene.params().values().swap_remove(index)
}

#[test]
fn the_grid_and_the_founder_are_worked_out_as_it_does() {
    let text = r#"{"width": 95, "height": 61, "cellSize": 2, "firstCellIndexMultiplier": 3.25,
        "minChildEnergy": 5, "firstCellEnergyMultiplier": 2.5, "randomSeed": 9, "enableVSync": false}"#;
    let scene = open(text).unwrap();
    let names = ["columns", "rows", "founder_column", "founder_row", "founder_energy", "random_mutation"];
    assert_eq!(names.map(|name| value(&scene, name)), ["47", "30", "11", "3", "12", "0.01"]);
    assert_eq!(scene.seed, 9);
}

#[test]
fn a_file_as_people_type_it_reads_as_a_clean_one() {
    let clean = open(r#"{"maxEnergy": 300, "energyPerMineral": 1.0, "firstCellGenome": [3, 6]}"#).unwrap();
    let typed = "\u{FEFF}{\r\n  // less\r\n  \"MAXENERGY\": 300.0,\r\n  \"energyPerMineral\": 1,\r\n  \"firstCellGenome\": [3, 6.0,],\r\n}";
    assert_eq!(open(typed).unwrap().params().values(), clean.params().values());
}

#[test]
fn errors_name_the_place_and_the_key() {
    for (text, message) in [
        ("{\n \"maxEnrgy\": 1}", ":2:3: cellarium has no key `maxEnrgy`; did you mean `maxEnergy`?"),
        ("{\"maxEnergy\": -1}", ":1:3: in `maxEnergy`: `max_energy` cannot be `-1`: it takes 1 to 1000000 energy"),
        ("{\"cellSize\": 0}", ":1:3: in `cellSize`: it has to be more than 0"),
        ("{\"width\": 1, \"width\": 2}", ":1:15: `width` is set twice"),
        ("{\"firstCellIndexMultiplier\": 80}", ":1:3: in `firstCellIndexMultiplier`: the founder"),
        ("{\"firstCellGenome\": []}", ":1:3: in `firstCellGenome`: the founder's genome has 0 genes"),
        (
            "{\"width\": 20000, \"height\": 20000, \"cellSize\": 1}",
            ":1:3: in `width`: a grid of 20000 by 20000 is past",
        ),
        ("{\"width\": 800,\n", ":2:1: the text ends too early"),
        ("[1]", ":1:1: "),
    ] {
        let error = open(text).err().unwrap();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}
