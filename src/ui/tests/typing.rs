//! What is typed is used, or refused with the cause.

use bevy_egui::egui::accesskit::Role;

use super::Window;

#[test]
fn a_parameter_takes_a_decimal_comma_and_refuses_what_it_cannot_be() {
    let mut window = Window::open("reservoir/classic", 0);
    window.find_param("child_mutation");
    window.enter_number(0, "0,5");
    for text in ["nan", "inf", "2", "-1", "half", "1,000"] {
        window.enter_number(0, text);
        assert!(window.shows(&format!("Child mutation cannot be `{text}`")), "{text}");
        assert_eq!(window.param("child_mutation"), "0.5");
    }
    window.find_param("surface_light");
    window.enter_number(0, "2.5");
    assert!(window.shows("it takes a whole number"));
}

#[test]
fn reset_goes_back_to_the_value_of_the_scene_also_after_a_restart() {
    let mut window = Window::open("lessons/selection", 0);
    window.find_param("marker_start");
    assert!(!window.shows("reset"));
    // The box after that of the generations to skip. Leaving it for the button is enough.
    window.type_in(Role::SpinButton, 1, "1");
    window.click("Restart");
    assert_eq!(window.param("marker_start"), "1.0");
    window.click("reset");
    window.click("Restart");
    assert!(window.param("marker_start") == "0.05" && !window.shows("reset"));
}

#[test]
fn a_change_that_the_world_refuses_is_told_and_taken_back() {
    let mut window = Window::open("arena/default", 0);
    let before = window.param("population");
    window.find_param("population");
    window.enter_number(1, "1000000");
    window.click("Restart");
    assert!(window.shows("1,000,000") || window.shows("1000000"));
    assert_eq!(window.param("population"), before);
}

#[test]
fn the_editor_refuses_what_a_gene_cannot_be() {
    let mut window = Window::open("meadow/small", 5);
    window.select();
    window.click("Edit genome");
    window.enter_number(0, "nan");
    assert!(window.shows("cannot be `nan`"));
}
