use super::*;

#[test]
fn upkeep_is_paid_for_the_trunk_the_parts_the_links_and_the_swimming() {
    let mut tank = Tank::plain();
    let id = tank.add((100.0, 100.0), "size=2 tail@180=1 bias>thrust=1");
    tank.beats(1);
    let cost = 0.025 + 0.0001 + 2.0 * (0.006 + 0.0013 * 1.8 + 0.003 * 2.6 * 2.6);
    assert_near(tank.vitals(id).energy.amount(), 14.0 - 4.0 * cost);
}

#[test]
fn the_starved_and_the_old_become_meat() {
    let mut tank = Tank::new(|params| (params.life, params.rot) = (400, 0.001));
    tank.add((100.0, 100.0), "");
    tank.add((300.0, 300.0), "frond@90=0.3 size=8");
    tank.beats(57);
    assert_eq!((tank.count("deaths_starved"), Meat::pieces(tank.0.world())[0].energy), (1, Energy::of(14.0)));
    tank.beats(44);
    assert_eq!((tank.count("deaths_old"), tank.count("meat")), (1, 2));
}

#[test]
fn a_full_adult_buds_as_large_a_young_as_its_gift_builds_which_then_grows() {
    let mut tank = Tank::new(|params| (params.base_cost, params.trunk_cost) = (0.0, 0.0));
    let parent = tank.add((100.0, 100.0), "gift=0.75");
    let bud = tank.0.next_id();
    tank.beats(1);
    assert_eq!(tank.count("births"), 0);
    tank.feed(parent, 7.0);
    tank.beats(1);
    let (young, row) = (tank.vitals(bud), tank.row(bud));
    assert_eq!((young.trunk, young.worth(), tank.vitals(parent).energy), (0.5, Energy::of(10.5), Energy::of(3.5)));
    assert!(tank.all().positions[row].at.x < 100.0 && tank.all().biographies[row].generation == 1);
    tank.feed(bud, 5.25);
    tank.beats(1);
    assert_near(tank.vitals(bud).trunk, 0.75);
    assert_near(tank.vitals(bud).fullness(&default()), 0.5);
}

#[test]
fn a_new_body_is_a_new_species_only_once_enough_have_it() {
    let mut tank = Tank::new(|params| (params.base_cost, params.trunk_cost, params.biting) = (0.0, 0.0, false));
    let ids = [(); 30].map(|()| tank.add((100.0, 100.0), "size=0.3"));
    let mut rebuild = |ids: &[OrganismId], genes: &str| {
        for row in Vec::from_iter(ids.iter().map(|&id| tank.row(id))) {
            with_access::<Animals>(tank.0.world(), |mut animals| animals.rewrite(row, genes.parse().unwrap()));
            let id = tank.all().ids[row];
            tank.feed(id, 1.0);
        }
        tank.0.apply(&crate::Edit::Set { name: "jaw_cost".into(), value: "0".into() }).unwrap();
        tank.beats(50);
        let all = tank.0.world().resource::<Taxonomy<Genome>>().oldest_first();
        Vec::from_iter(all.iter().map(|species| (species.parent.map(|id| id.0), species.members)))
    };
    assert_eq!(rebuild(&ids[..10], "fin@90=0.3 fin@90=0.3"), [(None, 30)], "two parts are too few");
    assert_eq!(rebuild(&ids[10..17], "jaw@0=1"), [(None, 30)], "seven animals are too few");
    assert_eq!(rebuild(&ids[17..18], "jaw@0=1"), [(None, 22), (Some(0), 8)]);
    assert_eq!(rebuild(&ids[18..26], "jaw@0=1"), [(None, 14), (Some(0), 16)]);
}

#[test]
fn body_plans_gather_bodies_that_differ_by_two_parts_at_most() {
    let bodies = [("filter@0=1 tail@180=1", 50), ("filter@0=1 tail@180=1 fin@90=1 fin@90=1", 20)];
    let others = [("frond@0=1 frond@0=1 shell@0=1", 26), ("jaw@0=1 jaw@0=1 jet@0=1 eye1@0=1", 4)];
    let genomes = bodies.into_iter().chain(others).flat_map(|(genes, count)| vec![genes.parse().unwrap(); count]);
    let plans = BodyPlan::common(&Vec::from_iter(genomes));
    let plans = Vec::from_iter(plans.iter().map(|(plan, count)| format!("{count}: {plan}")));
    assert_eq!(plans, ["70: filter, tail", "26: 2 fronds, shell"]);
}

#[test]
fn evolved_brains_drive_out_the_ancestors_in_the_same_bodies() {
    let mut scene = Scene::open("reef/ancient").unwrap();
    scene.set(&[("mutation", "0")]).unwrap();
    let mut tank = Tank(Simulation::new(scene));
    with_access::<Animals>(tank.0.world(), |mut animals| {
        for row in Row::<Animal>::first(animals.seating.taken).step_by(2) {
            let genome = animals.read().genomes[row].clone().with_first_brain();
            animals.rewrite(row, genome);
        }
    });
    tank.beats(1250);
    let all = tank.all();
    for way in [WayOfLife::Grazer, WayOfLife::Hunter] {
        let links = Vec::from_iter(
            all.rows().filter(|&row| all.way_of_life(row) == way).map(|row| all.genomes[row].links.len()),
        );
        let plain = links.iter().filter(|&&links| links <= 3).count();
        assert!(links.len() > 50 && plain * 20 < links.len(), "{plain} of {} {}", links.len(), way.plural());
    }
}
