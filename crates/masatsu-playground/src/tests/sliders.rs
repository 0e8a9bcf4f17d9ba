use egui::{Event, Key, TouchPhase};

use super::*;

impl Player {
    /// Types over a slider's number, and ends with `key`.
    pub(super) fn type_in(&mut self, label: &str, text: &str, key: Key) {
        self.0.get_by_role_and_label(Role::SpinButton, label).click();
        self.0.run_steps(2);
        for letter in text.chars() {
            self.0.event(Event::Text(letter.into()));
        }
        self.key(key);
    }

    pub(super) fn set(&mut self, label: &str, text: &str) {
        self.type_in(label, text, Key::Enter);
    }

    fn friction(&self) -> f64 {
        self.world().floor().get_friction()
    }

    fn rail(&self, label: &str) -> egui::Rect {
        self.0.get_by_role_and_label(Role::Slider, label).rect()
    }

    /// A finger's path, which ends in `last`.
    fn swipe(&mut self, mut at: Pos2, moves: &[egui::Vec2], last: TouchPhase) {
        // A browser reports the press twice: as a pointer's, and then as a finger's.
        self.0.drag_at(at);
        self.0.step();
        self.touch(TouchPhase::Start, at);
        for &by in moves {
            at += by;
            self.touch(TouchPhase::Move, at);
        }
        self.touch(last, at);
    }
}

fn after_a_slide() -> Player {
    let mut player = Player::scene(&format!("{PUCK}velocity = [2, 0]"));
    player.settle();
    player
}

#[test]
fn a_friction_changed_at_rest_leaves_the_table_and_scrubs_through_the_new_shot() {
    let mut player = after_a_slide();
    player.set("Friction", "2");
    player.settle();
    assert_eq!(player.body("puck").position().x, 2.0);
    assert!(player.sees("1.00 / 1.00 s"));
    player.slide("Timeline", 0.5);
    player.settle();
    assert!((player.body("puck").position().x - 0.75).abs() < 1e-3);
    player.slide("Timeline", 0.999);
    assert_eq!(player.body("puck").position().x, 1.0);
}

#[test]
fn an_empty_timeline_is_disabled() {
    use egui_kittest::kittest::NodeT;
    let is_disabled =
        |player: Player| player.0.get_by_label("Timeline").accesskit_node().is_disabled();
    assert!(is_disabled(Player::scene(PUCK)));
    assert!(!is_disabled(after_a_slide()));
}

#[test]
fn each_move_of_a_slider_is_one_step_of_undo() {
    let mut player = after_a_slide();
    player.set("Friction", "0.4");
    player.press("Play");
    player.settle();
    player.set("Friction", "0.6");
    let rail = player.rail("Friction");
    player.hold(rail.center(), rail.lerp_inside([0.7, 0.5]));
    player.0.hover_at(rail.right_center());
    player.let_go(rail.right_center());
    for expected in [4.0, 0.6, 0.4] {
        assert_eq!(player.friction(), expected);
        player.press("Undo");
    }
    assert_eq!(player.friction(), 1.0);
}

#[test]
fn a_typed_number_is_taken_whole_or_refused_aloud() {
    let mut player = Player::scene(PUCK);
    player.set("Friction", "0,15");
    assert_eq!(player.friction(), 0.15);
    player.type_in("Friction", "0.7", Key::Escape);
    assert_eq!(player.friction(), 0.15);
    player.set("Friction", "0.3x");
    assert!(player.friction() == 0.15 && player.sees("not a number"));
    player.set("Friction", "11");
    assert!(player.friction() == 10.0 && player.sees("from 0 to 10"));
    player.type_in("Friction", "0.123456", Key::Tab);
    // Going in and out again must not round it to the figures shown.
    player.set("Friction", "");
    assert_eq!(player.friction(), 0.123456);
    assert!(!player.sees("from 0 to 10"));
}

#[test]
fn a_friction_can_be_typed_beyond_its_rail_but_a_restitution_cannot() {
    let mut player = Player::built_in("ball");
    player.settle();
    player.set("Friction", "0.4");
    player.press("Play");
    player.settle();
    player.set("Friction", "0.6");
    assert_eq!(player.friction(), 0.6);
    player.press("Undo");
    assert_eq!(player.friction(), 0.4);
    player.set("Restitution", "2");
    assert!(player.sees("from 0 to 1"));
}

#[test]
fn the_arrow_keys_move_a_slider_that_has_the_focus() {
    let mut player = Player::scene(PUCK);
    player.0.get_by_role_and_label(Role::Slider, "Friction").focus();
    player.0.run_steps(2);
    player.key(Key::ArrowRight);
    assert!((player.friction() - 1.04).abs() < 0.02, "{}", player.friction());
}

/// A phone, with its sheet scrolled to the sliders.
fn on_a_sheet() -> Player {
    let mut player = Player::new(Source::named("pool").unwrap(), PHONE);
    player.press("Pause");
    player.press("Scenes and settings");
    player.0.get_by_role_and_label(Role::Slider, "Friction").scroll_to_me();
    player.swipe(egui::pos2(5.0, 5.0), &[], TouchPhase::End);
    player.settle();
    player
}

#[test]
fn a_swipe_that_starts_on_a_slider_or_its_number_scrolls() {
    for role in [Role::Slider, Role::SpinButton] {
        let mut player = on_a_sheet();
        let start = player.0.get_by_role_and_label(role, "Friction").rect().center();
        let before = player.rail("Friction").top();
        // It rests for a second, sets off upward, and drifts.
        let mut moves = vec![vec2(0.0, 0.0); 6];
        moves.extend([vec2(1.0, -3.0), vec2(2.0, -20.0), vec2(-90.0, -20.0)]);
        player.swipe(start, &moves, TouchPhase::End);
        assert!(player.rail("Friction").top() < before - 35.0);
        assert!(!player.app().session.is_tuned());
    }
}

#[test]
fn a_finger_moves_a_slider_by_a_tap_or_along_it_and_lets_go_if_cancelled() {
    let mut player = on_a_sheet();
    let rail = player.rail("Friction");
    player.swipe(rail.center(), &[], TouchPhase::End);
    assert_eq!(player.friction(), 0.4);
    player.swipe(rail.center(), &[vec2(20.0, 2.0), vec2(150.0, -40.0)], TouchPhase::Cancel);
    assert_eq!(player.friction(), 0.8);
    assert!(player.rail("Friction").top() >= rail.top(), "the sheet does not follow it up");
    player.swipe(egui::pos2(5.0, 5.0), &[], TouchPhase::End);
    assert_eq!(player.friction(), 0.8);
}

#[test]
fn a_table_against_speed_is_said_to_be_one_and_keeps_its_shape() {
    let mut player = Player::built_in("carom");
    assert!(player.sees("At no speed"));
    player.set("Wall restitution", "0.4655");
    let (_, cushion) = player.world().walls().next().unwrap();
    assert_eq!(cushion.get_restitution_table().unwrap().at(3.5), 0.853 / 2.0);
}

#[test]
fn the_walls_slider_is_that_of_the_rails_and_leaves_a_dead_fence_dead() {
    let mut player = Player::built_in("air-hockey");
    player.set("Wall restitution", "0.5");
    let walls = player.world().walls().map(|(_, wall)| wall.get_restitution());
    assert_eq!(walls.take(5).collect::<Vec<_>>(), [0.0, 0.0, 0.0, 0.5, 0.5]);
}
