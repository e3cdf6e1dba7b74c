//! Wiring and thinking.

use super::*;
use crate::neural;

const X: Node = Node::Sensor(Sensor::XLoc);
const OUT: Node = Node::Action(Action::SetProbe);
const N: [Node; 3] = [Node::Neuron(0), Node::Neuron(1), Node::Neuron(2)];

fn neurons(params: Params, wires: &[Wire], ticks: u64) -> Vec<f32> {
    let mut stage = Stage::empty(params).with((2, 0), NORTH, wires).after(ticks);
    let brain = stage.creatures().brains[0];
    stage.0.world().resource::<BrainBlocks>().neurons(Row::new(0), &brain).map(neural::real).collect()
}

#[test]
fn neurons_read_each_other_one_step_late() {
    let wires = [(X, N[0], 1.0), (N[0], N[1], 2.0), (N[1], N[1], 0.5), (N[1], OUT, 1.0)];
    let values = neurons(Params { resting_value: 0.5, ..bare(5, 2) }, &wires, 2);
    let (first, second) = (0.5f64.tanh(), 1.25f64.tanh());
    assert_near(values[0], first, 2e-3);
    assert_near(values[1], (2.0 * first + 0.5 * second).tanh(), 2e-3);
}

#[test]
fn a_brain_may_have_many_neurons() {
    let chain = (0..20).map(|number| (Node::Neuron(number), Node::Neuron(number + 1), 16.0));
    let wires: Vec<_> = chain.chain([(X, N[0], 16.0), (Node::Neuron(20), OUT, 1.0)]).collect();
    let values = neurons(Params { neurons: 21, resting_value: 0.0, ..bare(5, 2) }, &wires, 12);
    assert_eq!(
        values.iter().map(|&value| value > 0.9).collect::<Vec<_>>(),
        (0..21).map(|n| n < 12).collect::<Vec<_>>()
    );
}

#[test]
fn no_number_of_strong_synapses_overflows_a_sum() {
    let mut wires = vec![(ALWAYS, N[0], 16.0); 5000];
    wires.push((N[0], OUT, 1.0));
    assert_near(neurons(bare(5, 2), &wires, 1)[0], 1.0, 1e-3);
}

#[test]
fn what_cannot_reach_an_action_is_dropped() {
    let compiled = |wires: &[Wire]| {
        let mut stage = Stage::empty(bare(5, 2)).with((2, 0), NORTH, wires);
        let brain = &stage.creatures().brains[0];
        (brain.sensors, brain.neurons, brain.connected)
    };
    assert_eq!(compiled(&[(X, N[0], 1.0), (N[0], N[1], 1.0), (N[1], N[1], 1.0)]), (0, 0, false));
    assert_eq!(compiled(&[(X, N[0], 1.0), (N[0], N[1], 1.0), (N[1], N[0], 1.0)]), (0, 0, true));
    assert_eq!(compiled(&[(X, N[0], 1.0), (N[0], N[1], 1.0), (N[1], OUT, 1.0)]), (Sensor::XLoc.bit(), 2, true));
}

#[test]
fn the_misread_flag_freezes_a_neuron_whose_new_number_was_unused() {
    let working = |misread_driven, neuron| {
        neurons(Params { misread_driven, ..bare(5, 2) }, &[(X, neuron, 1.0), (neuron, OUT, 1.0)], 1).len()
    };
    assert_eq!([working(false, N[1]), working(true, N[1]), working(true, N[0])], [1, 0, 1]);
}

#[test]
fn each_synapse_from_the_random_sensor_gets_its_own_number() {
    let random = Node::Sensor(Sensor::Random);
    let wires = [(random, N[0], 1.0), (random, N[0], -1.0), (N[0], OUT, 1.0)];
    assert!((1..5).any(|ticks| neurons(bare(5, 2), &wires, ticks)[0].abs() > 0.1));
}
