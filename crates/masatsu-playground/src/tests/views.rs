//! Which way up a table is shown, and when the view comes back.

use super::*;

const PUTT: &str = "
bodies = [{ name = 'ball', position = [0, 0], velocity = [3, 0], radius = 0.1 }]
holes = [{ center = [1, 0], radius = 0.2 }]
";

fn is_in_view(player: &Player, name: &str) -> bool {
    player.app().stage.camera().rect.contains(player.on_screen(player.body(name).position()))
}

#[test]
fn only_a_long_table_on_an_upright_screen_is_turned_and_it_says_so() {
    let check = |player: Player, is_turned: bool| {
        let along_x = player.app().stage.camera().heading(Vec2::new(1.0, 0.0));
        let name = player.app().session.table().title();
        assert_eq!(along_x, if is_turned { vec2(0.0, -1.0) } else { vec2(1.0, 0.0) }, "{name}");
        assert_eq!(player.sees("turned 90°"), is_turned, "{name}");
    };
    check(Player::scene(&format!("{PUCK}[[walls]]\npoints = [[1, -1], [1, 1]]")), false);
    check(Player::built_in("curling"), false);
    for name in ["pool", "air-hockey", "minigolf", "curling"] {
        check(Player::on_phone(name), true);
    }
    for name in ["carrom", "incline"] {
        check(Player::on_phone(name), false);
    }
}

#[test]
fn relaunch_undo_and_putting_back_bring_the_ball_into_view() {
    for button in ["Relaunch", "Undo", "Put ball back"] {
        let mut player = Player::scene(PUTT);
        player.press("Relaunch");
        player.settle();
        let table = player.0.get_by_label("Table").rect();
        for _ in 0..2 {
            player.hold(table.lerp_inside([0.02, 0.5]), table.lerp_inside([0.98, 0.5]));
            player.let_go(table.lerp_inside([0.98, 0.5]));
        }
        player.settle();
        assert!(!is_in_view(&player, "ball"));
        player.press(button);
        player.settle();
        assert!(is_in_view(&player, "ball"), "{button}");
    }
}

#[test]
fn undo_leaves_a_view_that_has_the_ball_in_it() {
    let mut player = Player::scene(PUCK);
    player.flick("puck", vec2(-90.0, 0.0));
    player.settle();
    let floor = player.on_screen(Vec2::new(0.0, 0.4));
    player.hold(floor, floor + vec2(40.0, 0.0));
    player.let_go(floor + vec2(40.0, 0.0));
    let panned = player.app().stage.camera();
    player.press("Undo");
    player.settle();
    assert_eq!(player.app().stage.camera(), panned);
}
