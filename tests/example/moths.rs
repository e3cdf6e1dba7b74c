//! The example world gets all that a built-in one has, with no more code.

use std::{ops::ControlFlow, sync::Once};

use biotope::{
    Edit, Scene, Simulation,
    history::History,
    picture,
    scene::SceneForm,
    sim::Event,
    timeline::{Gesture, Timeline},
};

fn scene(text: &str) -> Scene {
    static ADDED: Once = Once::new();
    ADDED.call_once(|| biotope::worlds::add(super::Moths));
    Scene::from_ron(text).unwrap()
}

#[test]
fn the_moths_come_to_match_the_bark_and_a_chart_shows_it() {
    let (mut moths, mut history) = History::start(scene(super::PRESET));
    let observe = |moths: &Simulation| {
        history.observe(moths);
        ControlFlow::Continue(())
    };
    moths.run_with(3000, observe).unwrap();
    assert_eq!(moths.organism_ticks(), 600 * 3000);
    let shades = history.figure(&moths.kind().charts.charts[0], &history.span(), 50).traces.remove(0).values;
    assert!(shades[0] == 200.0 && shades[shades.len() - 1] < 100.0, "{shades:?}");
    assert_eq!(history.gene_names(), ["Shade"]);

    let (viewport, first) = (picture::viewport(moths.bounds(), 1400), moths.living()[0]);
    assert_eq!(moths.pick(&viewport, first.at), Some(first.id));
    assert!(moths.inspect(&viewport, first.id).is_some() && moths.frame(&viewport).canvas.sprites.len() == 600);
}

#[test]
fn one_wood_and_several_save_resume_and_rewind() {
    for text in [super::PRESET, r#"(world: "moths-universe", params: (migration: 0.2, migration_period: 10))"#] {
        let mut moths = Simulation::new(scene(text));
        let mut timeline = Timeline::new(&moths, usize::MAX);
        timeline.run_with(&mut moths, 30, |_| ControlFlow::Continue(())).unwrap();
        let (earlier, hash, alive) = (timeline.now(), moths.state_hash(), moths.population());
        timeline.apply(&mut moths, &Edit::Event(Event::Meteor), Gesture(0)).unwrap();
        assert!(moths.population() < alive);

        let mut saved = Vec::new();
        moths.snapshot().write(SceneForm::Plain, &mut saved).unwrap();
        let mut resumed = Simulation::new(scene(str::from_utf8(&saved).unwrap()));
        timeline.run_with(&mut moths, 30, |_| ControlFlow::Continue(())).unwrap();
        resumed.run(30).unwrap();
        assert_eq!((resumed.state_hash(), resumed.audit()), (moths.state_hash(), Ok(())));
        assert_eq!(moths.metric("migrants") > Some(100.0), moths.kind().parts().is_some());

        timeline.go_to(&mut moths, earlier).unwrap();
        assert_eq!(moths.state_hash(), hash);
    }
}
