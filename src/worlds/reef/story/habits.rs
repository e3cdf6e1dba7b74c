//! What a brain does, in plain words, found by showing it one thing at a time.

use super::*;

/// The least change of speed that counts: as a share of the usual speed, and in units a tick.
const LEAST_CHANGE: (f32, f32) = (0.15, 0.1);
/// The least share of a full burst, or of the sharpest turn, that counts.
const LEAST_EFFORT: f32 = 0.25;
/// Below this speed, in units a tick, an animal is as good as still and its turns lead nowhere.
const STILL: f32 = 0.25;

/// Each thing that is shown to the eyes, and what it is called.
const SIGHTS: [(Sight, &str); 5] = [
    (Sight::Armed, "jaws"),
    (Sight::Stranger, "strangers"),
    (Sight::Meat, "meat"),
    (Sight::Kin, "its kin"),
    (Sight::Algae, "algae"),
];
/// Each sense that is given a value, and the words for speeding up and for slowing down then.
const FEELINGS: [(Sense, f32, [&str; 2]); 4] = [
    (Sense::AlgaeHere, 0.8, ["speeds up on algae", "slows on algae"]),
    (Sense::Pain, 1.0, ["bolts when hurt", "slows when hurt"]),
    (Sense::Energy, 0.15, ["hurries when hungry", "slows when hungry"]),
    (Sense::Stomach, 0.6, ["hurries after a meal", "rests after a meal"]),
];

/// All that an animal is found to do.
pub fn of(genome: &Genome, body: &Body) -> Vec<String> {
    let speed = |answer: &Activity| {
        (answer.output(Output::Thrust) * body.cruise + answer.output(Output::Burst) * body.dash).abs()
    };
    let at_ease = genome.shown([]);
    let usual = speed(&at_ease);
    let change_of_pace = |answer: &Activity, [faster, slower]: [&'static str; 2]| {
        let change = speed(answer) - usual;
        (change.abs() > (LEAST_CHANGE.0 * usual).max(LEAST_CHANGE.1)).then_some(if change > 0.0 {
            faster
        } else {
            slower
        })
    };
    let mut habits = Vec::from_iter((usual < STILL).then(|| "keeps still".to_owned()));
    for (sight, thing) in SIGHTS {
        let answers = body.eyes().iter().map(|eye| genome.shown([(Neuron::eye(eye.number, sight, Aspect::Near), 0.5)]));
        let Some(answer) = answers.max_by(|a, b| (speed(a) - usual).abs().total_cmp(&(speed(b) - usual).abs())) else {
            break;
        };
        let turn = match genome.turns_from(sight) {
            _ if usual.max(speed(&answer)) < STILL => None,
            true => Some("turns from"),
            false => genome.turns(sight).any(|turn| turn > LEAST_EFFORT).then_some("turns to"),
        };
        let jets = body.jet > 0.0 && answer.output(Output::Burst) > at_ease.output(Output::Burst) + LEAST_EFFORT;
        let pace = if jets { Some("jets near") } else { change_of_pace(&answer, ["speeds up near", "slows near"]) };
        habits.extend([turn, pace].into_iter().flatten().map(|deed| format!("{deed} {thing}")));
    }
    for (sense, value, words) in FEELINGS.into_iter().filter(|&(sense, ..)| sense != Sense::Stomach || body.jaw > 0.0) {
        habits.extend(change_of_pace(&genome.shown([(Neuron::sense(sense), value)]), words).map(str::to_owned));
    }
    if usual >= STILL && at_ease.output(Output::Turn).abs() > LEAST_EFFORT {
        habits.push("swims in circles".to_owned());
    }
    habits.extend((body.jaw > 0.0).then(|| biting(genome).to_owned()));
    habits
}

fn biting(genome: &Genome) -> &'static str {
    let holds = |is_kin| genome.shown([(Neuron::sense(Sense::KinInJaw), is_kin)]).output(Output::Hold) >= 0.5;
    match (holds(0.0), holds(1.0)) {
        (false, false) => "bites even its kin",
        (false, true) => "spares its kin",
        (true, false) => "bites only its kin",
        (true, true) => "holds its bite",
    }
}

/// The same in one phrase.
pub fn in_words(genome: &Genome, body: &Body) -> String {
    let habits = of(genome, body);
    if habits.is_empty() { "swims on, whatever it is shown.".to_owned() } else { habits.join("; ") + "." }
}
