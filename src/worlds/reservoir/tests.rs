//! One small test for each rule.

use std::sync::atomic::Ordering;

use bevy::ecs::schedule::ScheduleCleanupPolicy;

use super::{
    Reservoir,
    rules::compiling,
    spawning,
    state::{
        Body, Diet, Direction, Grid, Opcode, Params, Phase, Piece, Pieces, Population, Site, Sun, Sunlight, TapeStore,
        distance,
    },
};
use crate::{Edit, Scene, Simulation, prelude::*, worlds};

const IDLE: u8 = 0;
const TURN: u8 = 1;
const MOVE: u8 = 2;
const SUN: u8 = 3;
const MINERALS: u8 = 4;
const EAT: u8 = 5;
const BUD: u8 = 6;
const MUTATE: u8 = 7;
const SHARE: u8 = 8;
const TOUCH: u8 = 9;
/// Aims, as genes. Cells start facing up.
const UP: u8 = 0;
const RIGHT: u8 = 2;
const LEFT: u8 = 6;

/// Water 10 sites by 10, with no founder and no mutation, in which idling ends a turn.
struct Tank(Simulation);

impl Tank {
    fn new(change: impl FnOnce(&mut Params)) -> Self {
        let mut params = Params { columns: 10, rows: 10, founder_column: 0, idle_ends_turn: true, ..default() };
        (params.child_mutation, params.mother_mutation, params.random_mutation) = (0.0, 0.0, 0.0);
        change(&mut params);
        let mut simulation =
            Simulation::new(Scene::new(worlds::named(Reservoir::ABOUT.name).unwrap(), Box::new(params), None).unwrap());
        Population::edit(simulation.world(), 0, |population, totals, _| population.remove(Row::new(0), totals));
        Self(simulation)
    }

    fn plain() -> Self {
        Self::new(|_| {})
    }

    fn cell(mut self, (column, row): (i16, i16), genes: &[u8], energy: i32) -> Self {
        let body = Body { site: Site(column, row), energy, facing: Direction::UP, ..default() };
        Population::edit(self.0.world(), 1, |population, totals, _| {
            spawning::introduce(population, body, genes, Diet::default(), totals)
        });
        self
    }

    fn organic(self, site: (i16, i16), energy: i32) -> Self {
        let mut tank = self.cell(site, &[IDLE], energy);
        let row = tank.row(site).unwrap();
        Population::edit(tank.0.world(), 0, |population, _, _| population.kill(row));
        tank
    }

    fn after(mut self, ticks: u64) -> Self {
        self.0.run(ticks).unwrap();
        assert_eq!(self.0.audit(), Ok(()));
        self
    }

    fn row(&mut self, (column, row): (i16, i16)) -> Option<Row<Piece>> {
        self.0.world().resource::<Grid>().entry(Site(column, row)).thing()
    }

    fn at(&mut self, site: (i16, i16)) -> Body {
        let row = self.row(site).unwrap_or_else(|| panic!("nothing is at {site:?}"));
        Pieces::of(self.0.world()).bodies[row]
    }

    /// The number of genes in which a cell differs from a tape of one gene.
    fn mutations(&mut self, site: (i16, i16), gene: u8) -> u16 {
        let genome = self.at(site).genome;
        distance(self.0.world().resource::<TapeStore>().tape(genome), &[gene; 64])
    }

    fn energies(&mut self) -> Vec<i32> {
        let things = Pieces::of(self.0.world());
        things.oldest_first().iter().map(|&row| things.bodies[row].energy).collect()
    }
}

#[test]
fn upkeep_costs_one_and_the_starved_vanish_or_sink() {
    assert_eq!(Tank::plain().cell((1, 1), &[IDLE], 10).cell((2, 2), &[IDLE], 3).after(3).energies(), [7]);
    let mut tank = Tank::new(|params| params.starved_leave_organic = true).cell((2, 2), &[IDLE], 1).after(2);
    assert_eq!(tank.at((2, 3)).phase, Phase::Sinking);
}

#[test]
fn the_youngest_goes_first() {
    let mut tank = Tank::plain().cell((1, 1), &[EAT, RIGHT], 10).cell((2, 1), &[EAT, LEFT], 50).after(1);
    assert_eq!(tank.energies(), [69]);
}

#[test]
fn light_falls_off_with_depth() {
    let mut tank = Tank::plain().cell((0, 0), &[SUN], 2).cell((0, 3), &[SUN], 2).cell((0, 7), &[SUN], 2).after(1);
    assert_eq!(tank.energies(), [11, 6, 1]);
}

#[test]
fn neighbours_shade_a_cell_even_across_the_edge() {
    let shaded = Tank::new(|params| params.shading = 0.8).cell((0, 0), &[SUN], 2);
    assert_eq!(shaded.cell((9, 0), &[IDLE], 9).cell((1, 1), &[IDLE], 9).after(1).at((0, 0)).energy, 1 + 8);
}

#[test]
fn daylight_crosses_the_water_and_seasons_widen_it() {
    let params = Params { daytime: true, columns: 101, ..default() };
    let lit = |params: &Params, tick| {
        let sunlight = Sunlight::new(params, tick);
        (0..101u8).filter(|&column| sunlight.brightness(column.into(), 0.0) > 0.0).collect::<Vec<_>>()
    };
    assert_eq!(lit(&params, 120), (26..=74).collect::<Vec<_>>());
    assert_eq!(lit(&params, 150), (38..=86).collect::<Vec<_>>());
    assert_eq!([1, 2, 3].map(|season| lit(&params, season * 7200 + 120).len()), [61, 49, 39]);
    assert_eq!(lit(&Params { seasons: false, ..params }, 120).len(), 39);
}

#[test]
fn an_elliptical_sun_fades_outward_to_the_light_of_night() {
    let params = Params { daytime: true, columns: 101, sun: Sun::Ellipse, night_light: 0.1, ..default() };
    let sunlight = Sunlight::new(&params, 120);
    assert_eq!([50.0, 62.5, 90.0].map(|column| sunlight.brightness(column, 0.0)), [1.0, 0.5, 0.1]);
}

#[test]
fn seasons_change_the_strength_of_light() {
    let params = Params { seasonal_light: 0.5, ..default() };
    assert_eq!([0, 1, 2, 3].map(|season| Sunlight::new(&params, season * 7200).strength), [10.0, 15.0, 10.0, 5.0]);
}

#[test]
fn minerals_gather_up_to_a_limit_and_turn_into_energy() {
    let mut tank =
        Tank::plain().cell((0, 9), &[IDLE], 99).cell((0, 6), &[IDLE], 99).cell((0, 2), &[IDLE], 99).after(12);
    assert_eq!([9, 6, 2].map(|row| tank.at((0, row)).minerals), [100, 60, 0]);
    let user = Tank::plain().cell((0, 9), &[IDLE, IDLE, MINERALS], 10).after(3).at((0, 9));
    assert_eq!((user.energy, user.minerals), (10 - 3 + 6, 0));
}

#[test]
fn minerals_worth_less_than_one_energy_are_kept() {
    assert_eq!(Tank::plain().cell((0, 3), &[MINERALS], 10).after(2).at((0, 3)).minerals, 2);
}

#[test]
fn turning_does_not_end_the_turn() {
    let body = Tank::plain().cell((0, 0), &[TURN, SUN], 10).after(1).at((0, 0));
    assert_eq!((body.facing.number(), body.energy), (3, 19));
}

#[test]
fn moving_wraps_sideways_and_stops_at_the_surface() {
    let mut tank = Tank::plain().cell((0, 5), &[MOVE, LEFT], 10).cell((4, 0), &[MOVE, UP], 10).after(1);
    assert_eq!([tank.at((9, 5)).counter, tank.at((4, 0)).counter], [1, 1]);
}

#[test]
fn touch_and_a_blocked_move_branch_on_what_is_there() {
    for command in [TOUCH, MOVE] {
        let genes = [command, RIGHT, 20, 30, 40, 50, IDLE];
        let toucher = || Tank::new(|params| params.commands_per_turn = 1).cell((1, 9), &genes, 10);
        let counter = |tank: Tank| tank.after(1).at((1, 9)).counter;
        assert_eq!(counter(toucher().organic((2, 9), 5)), 30);
        assert_eq!(counter(toucher().cell((2, 9), &[IDLE, 1, 1, 1, 40, 50, IDLE], 9)), 40, "four genes differ");
        assert_eq!(counter(toucher().cell((2, 9), &[IDLE, 1, 1, 1, 1, 50, IDLE], 9)), 50, "five genes differ");
    }
    let mut tank =
        Tank::plain().cell((1, 5), &[TOUCH, UP, 20, IDLE], 9).cell((1, 0), &[TOUCH, UP, 20, IDLE], 9).after(1);
    assert_eq!([tank.at((1, 5)).counter, tank.at((1, 0)).counter], [21, 0]);
}

#[test]
fn each_comparison_branches_on_its_value() {
    // At row 5 a cell has 99 energy of 400, 2 light of 10, 4 minerals of 10 and no store worth anything.
    for (command, last_not_below) in [(10, 15), (11, 38), (12, 19), (13, 31), (14, 3)] {
        let tank = || Tank::new(|params| params.commands_per_turn = 1);
        let counter = |gene| tank().cell((0, 5), &[command, gene, 20, 30], 100).after(1).at((0, 5)).counter;
        assert_eq!([counter(last_not_below), counter(last_not_below + 1)], [30, 20], "command {command}");
    }
}

#[test]
fn other_genes_jump_and_a_turn_has_sixteen_commands() {
    assert_eq!(Tank::plain().cell((0, 0), &[17], 10).after(1).at((0, 0)).counter, (16 * 17u16 % 64) as u8);
}

#[test]
fn idling_and_switched_off_commands_need_not_end_the_turn() {
    let tank = Tank::new(|params| (params.idle_ends_turn, params.can_move) = (false, false));
    assert_eq!(tank.cell((0, 0), &[IDLE, MOVE, SUN], 10).after(1).at((0, 0)).energy, 19);
}

#[test]
fn every_command_has_its_own_switch() {
    let mut tank = Tank::plain();
    let switches = tank.0.params().table().iter().filter(|param| param.group == "Commands");
    for (param, gene) in switches.zip(1..) {
        assert!(Opcode::of(gene).acts(tank.0.world().resource()));
        tank.0.apply(&Edit::Set { name: param.name.into(), value: "false".into() }).unwrap();
        assert!(!Opcode::of(gene).acts(tank.0.world().resource()), "{}", param.name);
    }
}

#[test]
fn a_meal_is_full_or_what_the_food_held() {
    for (full_meals, food, meal) in [(true, 5, 20), (false, 5, 5), (false, 90, 20)] {
        let tank = Tank::new(|params| params.full_meals = full_meals).organic((2, 9), food);
        assert_eq!(tank.cell((1, 9), &[EAT, RIGHT], 1 + 10).after(1).energies(), [10 + meal]);
    }
}

#[test]
fn sharing_gives_a_part_to_the_living_only() {
    let giver = |tank: Tank| tank.cell((1, 9), &[SHARE, RIGHT, 16], 101).after(1).energies();
    assert_eq!(giver(Tank::plain().cell((2, 9), &[IDLE], 11)), [35, 75]);
    assert_eq!(giver(Tank::plain().organic((2, 9), 11)), [11, 100]);
}

#[test]
fn budding_splits_energy_in_half_and_the_child_waits_a_tick() {
    let mut tank = Tank::plain().cell((2, 2), &[BUD, RIGHT], 102).after(1);
    assert_eq!([tank.at((2, 2)).energy, tank.at((3, 2)).energy], [51, 50]);
    assert_eq!(Tank::plain().cell((2, 2), &[BUD], 80).after(1).energies(), [79], "too poor");
}

#[test]
fn a_full_cell_has_to_bud() {
    assert_eq!(Tank::plain().cell((2, 2), &[IDLE], 400).after(1).energies(), [200, 199]);
    assert_eq!(Tank::new(|params| params.forced_budding = false).cell((2, 2), &[IDLE], 400).after(1).energies(), [399]);
}

#[test]
fn a_child_goes_clockwise_to_the_first_free_site_or_its_mother_dies() {
    let at_surface = |tank: Tank| tank.cell((2, 0), &[BUD, UP], 101).after(1);
    assert_eq!(at_surface(Tank::plain()).at((3, 0)).energy, 50);
    assert_eq!(at_surface(Tank::new(|params| params.bud_anywhere = false)).at((2, 0)).phase, Phase::Sinking);
    let spared = Tank::new(|params| (params.bud_anywhere, params.crowding_kills) = (false, false));
    assert_eq!(at_surface(spared).at((2, 0)).phase, Phase::Living);
}

#[test]
fn child_and_mother_mutate_apart() {
    for (child, mother) in [(1u16, 0u16), (0, 1)] {
        let tank =
            Tank::new(|params| (params.child_mutation, params.mother_mutation) = (f32::from(child), f32::from(mother)));
        let mut tank = tank.cell((2, 2), &[BUD], 101).after(1);
        assert_eq!([tank.mutations((1, 2), BUD), tank.mutations((2, 2), BUD)], [child, mother]);
    }
}

#[test]
fn a_mutant_child_founds_a_species_past_the_set_distance() {
    for (distance, species) in [(0, 2.0), (1, 1.0)] {
        let tank = Tank::new(|params| (params.child_mutation, params.species_distance) = (1.0, distance));
        assert_eq!(tank.cell((2, 2), &[BUD], 101).after(1).0.metric("species"), Some(species));
    }
}

#[test]
fn cells_mutate_on_purpose_and_at_random() {
    assert_eq!(Tank::plain().cell((2, 2), &[MUTATE], 9).after(1).mutations((2, 2), MUTATE), 1);
    let tank = Tank::new(|params| params.random_mutation = 1.0);
    assert_eq!(tank.cell((2, 2), &[IDLE], 9).after(1).mutations((2, 2), IDLE), 1);
}

#[test]
fn a_gamma_flash_mutates_every_cell_on_its_day() {
    let tank = Tank::new(|params| (params.day_length, params.gamma_period) = (5, 2));
    let mut tank = (0..10).fold(tank, |tank, column| tank.cell((column, 2), &[IDLE], 99)).after(9);
    assert!((0..10).all(|column| tank.mutations((column, 2), IDLE) == 0));
    tank = tank.after(1);
    assert!((0..10).all(|column| (1..=8).contains(&tank.mutations((column, 2), IDLE))));
}

#[test]
fn organic_matter_pins_at_an_obstacle_until_pinning_is_switched_off() {
    let mut tank = Tank::plain().cell((2, 4), &[IDLE], 5).organic((2, 1), 7).after(20);
    assert_eq!((tank.at((2, 3)).phase, tank.energies()), (Phase::Pinned, vec![7]));
    tank.0.apply(&Edit::Set { name: "pinning".into(), value: "false".into() }).unwrap();
    assert_eq!(tank.after(20).at((2, 9)).energy, 7);
}

#[test]
fn organic_matter_decays_away() {
    let mut tank = Tank::new(|params| params.organic_decay = 0.25).organic((2, 9), 5).after(8);
    assert_eq!(tank.energies(), [3]);
    assert!(tank.after(12).energies().is_empty());
}

#[test]
fn a_full_grid_and_a_grid_of_one_site_just_work() {
    let full = Tank::new(|params| (params.light_depth, params.crowding_kills) = (10.0, false)).cell((2, 2), &[SUN], 99);
    assert_eq!(full.after(1000).0.population(), 100);
    let narrow = Tank::new(|params| (params.columns, params.rows, params.founder_row) = (1, 1, 0));
    assert_eq!(narrow.cell((0, 0), &[EAT, RIGHT], 10).after(1).energies(), [9]);
}

#[test]
fn clicked_cells_live_as_their_names_say() {
    let click = |tank: &mut Tank, tool, x, y| tank.0.apply(&Edit::Use { tool, at: Vec2::new(x, y) }).unwrap();
    let mut tank = Tank::plain().organic((5, 1), 9).cell((5, 2), &[IDLE], 99);
    click(&mut tank, 0, 1.5, 1.5);
    tank = tank.after(30);
    assert_eq!([tank.0.metric("meals"), tank.0.metric("deaths_eaten")], [Some(1.0), Some(0.0)], "prey grazes");
    assert!(tank.0.metric("from_light") > Some(100.0));

    let mut tank = Tank::plain();
    click(&mut tank, 2, 6.5, 3.5);
    click(&mut tank, 2, 7.5, 4.5);
    click(&mut tank, 1, 1.5, 4.5);
    tank = tank.after(20);
    assert!(tank.0.metric("deaths_eaten") >= Some(1.0), "the predator finds plants");
}

#[test]
fn a_card_marks_the_counter_on_the_tape() {
    let tank = Tank::plain().cell((2, 2), &[IDLE, SUN, EAT], 9).after(1);
    let mut viewport = Viewport::on(tank.0.bounds(), 10.0);
    viewport.selected = tank.0.pick(&viewport, Vec2::splat(2.5));
    let Some(Section::Chips(_, tape)) = tank.0.frame(&viewport).selected.unwrap().full.pop() else { panic!() };
    let marked: Vec<_> = tape.iter().filter(|chip| chip.marked).map(|chip| chip.text.as_str()).collect();
    assert_eq!((tape.len(), marked), (64, vec!["sun"]));
}

/// The hashes along a run in which the meaning of genes changes, and the commands that shortcuts skipped in it.
fn run_preset(preset: &str, with_shortcuts: bool) -> (Vec<u64>, u64) {
    let mut scene = Scene::open(format!("reservoir/{preset}")).unwrap();
    // A founder that jumps, and rare mutation, make for many common tapes that have shortcuts.
    scene.set(&[("founder_genome", format!("{:?}", [SUN, 17, TURN, 21].repeat(16)))]).unwrap();
    scene.set(&[("child_mutation", "0.05"), ("mother_mutation", "0.05"), ("random_mutation", "0.0001")]).unwrap();
    let mut simulation = Simulation::new(scene);
    if !with_shortcuts {
        simulation.world().schedule_scope(FixedUpdate, |world, rules| {
            let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
            rules.remove_systems_in_set(compiling::compile_common_tapes, world, policy).unwrap();
        });
    }
    let changes =
        [("can_turn", "false"), ("commands_per_turn", "3"), ("commands_per_turn", "300"), ("random_mutation", "0.01")];
    let hashes = changes.map(|(name, value)| {
        simulation.run(700).unwrap();
        simulation.apply(&Edit::Set { name: name.into(), value: value.into() }).unwrap();
        simulation.run(50).unwrap();
        simulation.state_hash()
    });
    let shortcuts = &simulation.world().resource::<TapeStore>().shortcuts;
    (hashes.into(), shortcuts.commands_skipped.load(Ordering::Relaxed))
}

#[test]
fn shortcuts_change_no_hash() {
    for preset in ["default", "classic", "flame", "red-terror", "daytime"] {
        let [(hashes, skipped), plain] = [true, false].map(|with_shortcuts| run_preset(preset, with_shortcuts));
        assert!(skipped > 10_000, "in {preset}, shortcuts skipped only {skipped} commands");
        assert_eq!(plain, (hashes, 0), "{preset}");
    }
}
