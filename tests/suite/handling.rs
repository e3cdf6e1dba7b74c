//! Brushes, events and edits of single organisms, in every world.

use biotope::{
    Edit, Scene, Simulation,
    basics::OrganismId,
    sim::{Brush, Event, Kind, Living, OrganismEdit},
};

use crate::{
    conformance::kinds,
    support::{reloaded, start},
};

/// A world's default preset once it has some variety, and its oldest organism.
fn grown(kind: Kind) -> (Simulation, Living) {
    let mut simulation = start(kind.about.presets[0].name, &[]);
    simulation.run(601).unwrap();
    let oldest = simulation.living()[0];
    (simulation, oldest)
}

fn ids(simulation: &Simulation) -> Vec<OrganismId> {
    simulation.living().iter().map(|organism| organism.id).collect()
}

/// Makes an edit, and checks that it does the same to a copy whose entities lie in another order.
fn apply(simulation: &mut Simulation, edit: Edit) {
    let mut scene = simulation.snapshot();
    scene.state_mut().unwrap().shuffle(2);
    let mut copy = Simulation::new(scene);
    simulation.apply(&edit).unwrap();
    copy.apply(&edit).unwrap();
    assert_eq!((simulation.audit(), simulation.state_hash()), (Ok(()), copy.state_hash()), "{edit:?}");
    let mut resumed = reloaded(simulation);
    copy.run(3).unwrap();
    resumed.run(3).unwrap();
    assert_eq!(copy.state_hash(), resumed.state_hash(), "{edit:?}");
}

#[test]
fn an_organism_can_be_copied_rewritten_moved_and_removed() {
    for kind in kinds() {
        let (mut simulation, oldest) = grown(kind);
        let (before, known) = (simulation.population(), simulation.next_id());
        assert_eq!(simulation.living().len(), before);
        let genomes = simulation.genomes(&ids(&simulation));
        let other = genomes.iter().rfind(|&genome| *genome != genomes[0]).unwrap().clone();

        let middle = simulation.bounds().center();
        apply(&mut simulation, Edit::Spawn(vec![(other.clone(), middle); 2]));
        let copies: Vec<_> = simulation.living_since(known).iter().map(|copy| copy.id).collect();
        assert_eq!(simulation.genomes(&copies), [other.clone(), other.clone()]);

        apply(&mut simulation, Edit::Treat(vec![oldest.id], OrganismEdit::Rewrite(other.clone())));
        assert_eq!(simulation.genomes(&[oldest.id]), [other]);

        let there = simulation.living_since(known)[0].at;
        apply(&mut simulation, Edit::Treat(copies, OrganismEdit::Remove));
        apply(&mut simulation, Edit::Treat(vec![oldest.id], OrganismEdit::Move(middle)));
        assert!(simulation.living()[0].at.distance(there) < 0.01);
        assert_eq!(simulation.population(), before);
    }
}

#[test]
fn a_brush_touches_what_is_in_its_circle_and_nothing_else() {
    for kind in kinds() {
        let (mut simulation, Living { at, .. }) = grown(kind);
        let radius = 0.06 * simulation.bounds().height();
        let [inside, outside] = [true, false].map(|wanted| {
            let living = simulation.living().into_iter().filter(|other| (other.at.distance(at) <= radius) == wanted);
            living.map(|organism| organism.id).collect::<Vec<_>>()
        });
        let genomes = |simulation: &Simulation| [&inside, &outside].map(|ids| simulation.genomes(ids));
        let before = genomes(&simulation);
        apply(&mut simulation, Edit::Paint { brush: Brush::Irradiate, at, radius });
        let after = genomes(&simulation);
        assert!(after[0] != before[0] && after[1] == before[1]);
        apply(&mut simulation, Edit::Paint { brush: Brush::Kill, at, radius });
        assert_eq!(ids(&simulation), outside);
    }
}

#[test]
fn food_comes_and_goes_with_feeding_drought_and_bloom_where_there_is_any() {
    for kind in kinds() {
        let (mut simulation, Living { at, .. }) = grown(kind);
        let feed = Edit::Paint { brush: Brush::Feed, at, radius: 1e6 };
        if kind.tools.weather().is_none() {
            for edit in [feed, Edit::Event(Event::Drought), Edit::Event(Event::Bloom)] {
                assert!(simulation.apply(&edit).unwrap_err().cause.contains("has no food"));
            }
            continue;
        }
        let food = |simulation: &Simulation| {
            ["plants", "algae", "energy"].iter().find_map(|it| simulation.metric(it)).unwrap()
        };
        let before = food(&simulation);
        apply(&mut simulation, Edit::Event(Event::Drought));
        assert!(food(&simulation) < before / 4.0);
        apply(&mut simulation, Edit::Event(Event::Bloom));
        assert!(food(&simulation) > before / 2.0);

        let figures = |simulation: &Simulation| {
            let viewport = biotope::view::Viewport::on(simulation.bounds(), 1.0);
            simulation.living().iter().map(|organism| simulation.inspect(&viewport, organism.id)).collect::<Vec<_>>()
        };
        simulation.run(20).unwrap();
        let hungry = figures(&simulation);
        apply(&mut simulation, feed);
        assert_ne!(figures(&simulation), hungry);
    }
}

#[test]
fn a_wall_is_as_wide_as_its_brush() {
    let Some(kind) = kinds().find(|kind| !kind.tools.wide().is_empty()) else { return };
    let (mut simulation, oldest) = grown(kind);
    let (genome, at) = (simulation.genomes(&[oldest.id]).remove(0), simulation.bounds().center());
    apply(&mut simulation, Edit::Paint { brush: Brush::Tool(kind.tools.wide()[0]), at, radius: 20.0 });
    let known = simulation.next_id();
    apply(&mut simulation, Edit::Spawn([0.0, 9.0, 25.0].map(|away| (genome.clone(), at + away)).into()));
    assert_eq!(simulation.living_since(known).len(), 1, "there is room only outside the wall");
}

#[test]
fn events_that_a_scene_sets_come_at_their_ticks_and_are_saved_with_it() {
    for kind in kinds() {
        let preset = kind.about.presets[0];
        let text = preset.ron.replacen("world:", "events: [(420, GammaFlash), (400, Meteor)], world:", 1);
        let (mut set, mut by_hand) = (Simulation::new(Scene::from_ron(&text).unwrap()), start(preset.name, &[]));
        by_hand.run(400).unwrap();
        let before = by_hand.population();
        apply(&mut by_hand, Edit::Event(Event::Meteor));
        assert!(by_hand.population() < before);
        by_hand.run(20).unwrap();
        apply(&mut by_hand, Edit::Event(Event::GammaFlash));

        set.run(400).unwrap();
        let mut resumed = reloaded(&set);
        resumed.run(20).unwrap();
        assert_eq!(resumed.state_hash(), by_hand.state_hash());
    }
}

#[test]
fn an_event_that_cannot_happen_is_refused_with_its_place() {
    for (world, events, cause) in [
        ("arena", "[(5, Drought)]", "the arena has no food"),
        ("ring", "[(0, Meteor)]", "the first tick is 1"),
        ("ring", "[(5, Meteorr)]", "did you mean `Meteor`?"),
        ("ring", "[(5, MeteorNear(NaN, 1))]", "is not a place"),
    ] {
        let error = Scene::from_ron(&format!("(world: \"{world}\",\nevents: {events})")).err().unwrap();
        assert!(error.cause.contains(cause) && matches!(error.place, biotope::error::Place::Text(2, _)), "{error:?}");
    }
}
