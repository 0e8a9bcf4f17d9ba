use super::*;
use crate::model::Curves;

fn lesson_at_rest() -> Player {
    let mut player = Player::built_in("incline");
    player.settle();
    player
}

#[test]
fn the_block_lets_go_where_the_tangent_passes_the_static_friction() {
    let mut player = lesson_at_rest();
    // atan 0.35 is 19.29°.
    player.set("Slope, in degrees", "19.2°");
    player.settle();
    assert_eq!(player.body("sitter").position().y, 1.3);
    player.set("Slope, in degrees", "19.4");
    assert!(player.sees("Moving"));
    let (sine, cosine) = 19.4_f64.to_radians().sin_cos();
    assert!((player.body("sitter").acceleration().y + 9.81 * (sine - 0.25 * cosine)).abs() < 1e-12);
    player.press("Reset");
    assert_eq!(player.world().floor().get_slope(), Vec2::new(0.0, 0.28));
}

#[test]
fn the_two_frictions_move_apart_but_the_static_one_is_never_the_less() {
    let mut player = lesson_at_rest();
    for (label, text, expected) in [
        ("Sliding friction", "0.3", (0.35, 0.3)),
        ("Static friction", "0.5", (0.5, 0.3)),
        ("Sliding friction", "0.6", (0.6, 0.6)),
        ("Sliding friction", "0.2", (0.5, 0.2)),
        ("Static friction", "0.1", (0.2, 0.2)),
    ] {
        player.set(label, text);
        let floor = player.world().floor();
        assert_eq!((floor.get_static_friction().unwrap(), floor.get_friction()), expected);
    }
}

#[test]
fn a_friction_changed_after_the_lesson_plots_it_again() {
    let mut player = lesson_at_rest();
    let before = player.axes("Speed");
    player.set("Sliding friction", "0.28");
    player.settle();
    assert_eq!(player.app().session.scrubbed().start(), 0.0);
    assert!(player.axes("Speed").max()[0] > 1.5 * before.max()[0]);
}

#[test]
fn a_chosen_body_is_plotted_alone_and_its_energy_adds_up() {
    let mut player = lesson_at_rest();
    player.click(player.on_screen(player.body("climber").position()));
    assert!(player.sees("Energy of climber"));
    let climber = player.body("climber");
    let curves = Curves::new(player.app().session.scrubbed(), Some(climber.id())).unwrap();
    // Gravity and friction share the launch's energy as 0.28 to 0.25 × 0.96.
    let launch = 0.5 * climber.mass() * 3.5 * 3.5;
    for (values, expected) in [
        (&curves.kinetic[..1], launch),
        (&curves.potential, launch * 0.28 / 0.52),
        (&curves.lost, launch * 0.24 / 0.52),
    ] {
        assert!((values.last().unwrap() / expected - 1.0).abs() < 1e-12);
    }
    assert!((launch..1.1 * launch).contains(&player.axes("Energy of climber").max()[1]));
}

#[test]
fn a_ramp_without_friction_loses_nothing() {
    let mut player = Player::scene(
        "until = 3
        floor.friction = 0
        zones = [{ points = [[1, -1], [2, -1], [2, 1], [1, 1]], slope = [0.1, 0] }]
        bodies = [{ position = [0, 0], velocity = [2, 0], radius = 0.1, mass = 1 }]",
    );
    assert!(!player.sees("Energy"));
    player.press("Plots");
    player.settle();
    assert!(player.sees("potential"));
    let curves = Curves::new(player.app().session.scrubbed(), None).unwrap();
    assert!(curves.lost.iter().all(|lost| lost.abs() < 1e-12));
    assert!((curves.potential.last().unwrap() - 0.981).abs() < 1e-12);
}
