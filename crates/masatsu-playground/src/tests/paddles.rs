//! Air hockey, played live.

use egui::{Key, TouchPhase};

use super::*;

const PADDLE: &str = "
view = { min = [-1, -1], max = [1, 1] }
[[bodies]]
name = 'puck'
position = [0, 0]
radius = 0.05
[[bodies]]
name = 'paddle'
position = [-0.5, 0]
radius = 0.05
drive = { velocity = [0, 0], max_force = 20 }
[[walls]]
points = [[-1, -1], [1, -1], [1, 1], [-1, 1]]
closed = true
";

fn lead(player: &mut Player, to: [f64; 2]) {
    for nudge in [1.0, 0.0] {
        player.0.hover_at(player.on_screen(to.into()) + vec2(nudge, 0.0));
    }
    player.0.run_steps(2);
}

#[test]
fn a_paddle_follows_the_mouse_and_hits_the_puck_in_one_step_of_undo() {
    let mut player = Player::scene(PADDLE);
    for to in [[-0.6, 0.5], [-0.5, 0.0], [0.0, 0.0]] {
        assert!(player.body("puck").position() == Vec2::ZERO);
        lead(&mut player, to);
        player.settle();
        assert!(player.body("paddle").position().distance(to.into()) < 1e-3);
    }
    assert!(player.world().impacts() > 0 && player.body("puck").position().x > 0.1);
    player.press("Undo");
    player.settle();
    assert_eq!(player.body("paddle").position(), Vec2::new(-0.5, 0.0));
    assert!(!player.app().session.can_undo());
}

#[test]
fn a_paddle_that_a_wall_holds_back_lets_the_window_rest() {
    let mut player = Player::scene(&format!("{PADDLE}[[walls]]\npoints = [[-0.3, -1], [-0.3, 1]]"));
    lead(&mut player, [0.5, 0.4]);
    player.settle();
    assert!(player.body("paddle").position().distance(Vec2::new(-0.35, 0.4)) < 1e-3);
}

#[test]
fn a_paused_game_ignores_the_mouse() {
    let mut player = Player::built_in("air-hockey");
    player.key(Key::Space);
    let before = player.world().state_hash();
    lead(&mut player, [-0.4, 0.3]);
    player.settle();
    assert_eq!(player.world().state_hash(), before);
}

#[test]
fn a_finger_takes_the_nearer_paddle_while_the_puck_plays_on() {
    for (name, other, side) in [("red", "blue", -1.0), ("blue", "red", 1.0)] {
        let mut player = Player::on_phone("air-hockey");
        let (camera, idle) = (player.app().stage.camera(), player.body(other).position());
        let (puck, to) = (player.body("puck").position(), Vec2::new(0.8 * side, -0.35));
        player.touch(TouchPhase::Start, player.on_screen(Vec2::new(0.85 * side, -0.15)));
        player.touch(TouchPhase::Move, player.on_screen(to));
        player.0.run_steps(8);
        assert!(player.body(name).position().distance(to) < 1e-3, "{name}");
        assert_eq!(player.body(other).position(), idle);
        assert!(player.body("puck").position().distance(puck) > 0.3);
        assert_eq!(player.app().stage.camera(), camera);
    }
}
