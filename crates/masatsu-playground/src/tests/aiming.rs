//! What aimed shots use and avoid, and when none is offered.

use egui::Key;
use masatsu::{EventKind, State};

use super::*;

const PEN: &str = "[[walls]]\npoints = [[-1, -1], [3, -1], [3, 1], [-1, 1]]\nclosed = true\n";

/// What happens to the bodies in the shot on show.
fn events(player: &Player) -> Vec<EventKind> {
    let recording = &player.app().stage.preview().unwrap().prediction.recording;
    recording.events().iter().map(|event| event.kind).collect()
}

#[test]
fn a_stone_is_drawn_round_the_guard_with_a_handle() {
    let mut player = Player::built_in("curling");
    player.rewind();
    let guard = player.body("yellow-1").position();
    player.click(player.on_screen(Vec2::ZERO));
    assert!(player.sees("clockwise"));
    assert_ne!(player.app().stage.preview().unwrap().launch.spin[2], 0.0);
    player.press("Shoot");
    player.settle();
    assert!(player.body("red-1").position().length() < 1e-4);
    assert_eq!(player.body("yellow-1").position(), guard);
}

#[test]
fn every_shot_offered_goes_round_sand_and_a_pit_that_it_could_jump() {
    let round = "center = [1, 0]\nradius = 0.3";
    for hazard in [
        format!("[[zones]]\n{round}\nfriction = 2"),
        format!("[[holes]]\n{round}\nmax_speed = 0.1"),
    ] {
        let mut player = Player::scene(&format!("{PUCK}{PEN}{hazard}"));
        player.click(player.on_screen(Vec2::new(2.0, 0.0)));
        for _ in 0..player.app().stage.plan.as_ref().unwrap().rank().1 {
            assert!(matches!(events(&player)[0], EventKind::Impact { .. }), "{hazard}");
            assert!(!events(&player).iter().any(|it| matches!(it, EventKind::Enter { .. })));
            player.key(Key::N);
        }
        assert!(!player.sees("hazard"));
    }
}

#[test]
fn sand_is_crossed_with_a_warning_if_there_is_no_way_round() {
    let sand = "[[zones]]\npoints = [[1, -2], [1.2, -2], [1.2, 2], [1, 2]]\nfriction = 2";
    let mut player = Player::scene(&format!("{PUCK}{PEN}{sand}"));
    player.click(player.on_screen(Vec2::new(2.0, 0.0)));
    assert!(player.sees("Stops there") && player.sees("May cross a hazard"));
    player.click(player.on_screen(Vec2::new(1.1, 0.0)));
    assert!(player.sees("Stops there") && !player.sees("May cross a hazard"));
}

#[test]
fn a_click_after_the_opening_putt_offers_the_ball_back_and_then_the_cup_can_be_aimed_at() {
    for name in ["minigolf", "green", "windmill"] {
        let mut player = Player::built_in(name);
        let is_sunk = (0..400).any(|_| {
            player.0.step();
            player.body("ball").state() == State::Sunk
        });
        assert!(is_sunk, "{name}");
        let cup = player.world().holes().next().unwrap().1.center();
        for aside in [0.0, 40.0] {
            player.click(player.on_screen(cup) - vec2(aside, 0.0));
            assert!(player.sees("ball has sunk") && player.sees("Put ball back"), "{name}");
        }
        player.press("Put ball back");
        player.click(player.on_screen(cup));
        let end = &player.app().stage.preview().expect(name).prediction.world;
        assert_eq!(end.bodies().next().unwrap().hole(), end.hole_at(cup), "{name}");
    }
}

#[test]
fn a_crowd_neither_invites_aiming_nor_refuses_it() {
    for (count, can_aim) in [(60, true), (70, false)] {
        let layout = format!("layout = {{ pattern = 'grid', count = {count}, gap = 0.3 }}");
        let source = Source::file("crowd.toml".into(), format!("{PUCK}{layout}").into());
        let mut player = Player::new(source, vec2(1280.0, 1200.0));
        assert!(player.sees("Drag back from a body"));
        assert_eq!(player.sees("Click a spot"), can_aim);
        let first = player.world().positions().next().unwrap();
        player.click(player.on_screen(first));
        assert_eq!(player.sees("Pick a spot"), can_aim);
        if !can_aim {
            player.click(player.0.get_by_label("Table").rect().left_center() + vec2(9.0, 0.0));
            assert!(player.sees("Drag back from any body") && !player.sees("aim"));
        }
    }
}
