use egui::Key;
use masatsu::State;

use super::*;

const BALLS: &str = "
[[bodies]]
name = 'cue'
kind = 'ball'
position = [0, 0]
radius = 0.03
[[bodies]]
name = 'red'
kind = 'ball'
position = [0.4, 0.05]
radius = 0.03
[[holes]]
center = [0.8, 0.2]
radius = 0.06
";

#[test]
fn a_flick_goes_away_from_the_pull_and_ends_where_its_preview_said() {
    for name in ["ball", "pool", "carrom"] {
        let mut player = Player::built_in(name);
        player.settle();
        let body = player.world().bodies().find(|body| body.state() != State::Sunk).unwrap();
        let (from, back) = (player.on_screen(body.position()), vec2(-120.0, 50.0));
        let away = player.app().stage.camera().to_scene(from - back) - body.position();
        player.hold(from, from + back);
        let preview = player.app().stage.preview().unwrap();
        assert!(
            preview.launch.velocity.normalize_or_zero().distance(away.normalize_or_zero()) < 1e-4
        );
        let promised = preview.prediction.world.state_hash();
        player.let_go(from + back);
        assert!(player.sees("Moving"));
        player.settle();
        assert_eq!(player.world().state_hash(), promised, "{name}");
    }
}

#[test]
fn time_stands_still_while_a_body_is_held() {
    let mut player = Player::built_in("ball");
    let at = player.on_screen(player.body("ball").position());
    player.hold(at, at + vec2(100.0, 0.0));
    let held = player.world().time();
    player.settle();
    assert_eq!(player.world().time(), held);
    assert!(!player.world().is_at_rest());
}

#[test]
fn going_back_to_the_body_or_escape_calls_a_flick_off() {
    let mut player = Player::scene(PUCK);
    let (at, back) = (player.on_screen(Vec2::ZERO), vec2(150.0, 0.0));
    player.hold(at, at + back);
    player.0.hover_at(at);
    player.let_go(at);
    player.hold(at, at + back);
    player.key(Key::Escape);
    player.let_go(at + back);
    assert!(player.world().is_at_rest() && !player.app().session.can_undo());
}

#[test]
fn undo_and_redo_step_through_shots_and_scenes() {
    let mut player = Player::scene(PUCK);
    player.flick("puck", vec2(-150.0, 0.0));
    player.settle();
    let rest = player.body("puck").position();
    assert!(rest.x > 0.1);
    player.press("pool");
    player.press("Undo");
    assert_eq!(player.body("puck").position(), rest);
    player.press("Undo");
    assert_eq!(player.body("puck").position(), Vec2::ZERO);
    player.press("Redo");
    assert_eq!(player.body("puck").position(), rest);
}

#[test]
fn the_tip_offset_gives_follow_and_draw_and_never_a_miscue() {
    for (height, forward_spin) in [(0.05, 1.0), (0.95, -1.0)] {
        let mut player = Player::scene(BALLS);
        let pad = player.0.get_by_label("Cue tip").rect();
        player.click(pad.lerp_inside([0.5, height]));
        let at = player.on_screen(Vec2::ZERO);
        player.hold(at, at - vec2(100.0, 0.0));
        let launch = player.app().stage.preview().unwrap().launch;
        assert!(launch.velocity.x > 0.0);
        assert_eq!(launch.spin[1].signum(), forward_spin);
    }
}

#[test]
fn right_side_spins_the_ball_anticlockwise_on_screen_whichever_way_y_points() {
    let cue = crate::model::Cue { tip: Vec2::new(0.3, 0.0), ..Default::default() };
    let player = Player::scene(BALLS);
    let spin =
        |y_down| cue.launch(&player.body("cue"), Vec2::new(1.0, 0.0), y_down).unwrap().spin[2];
    assert!(spin(false) > 0.0 && spin(true) < 0.0);
}

#[test]
fn a_click_on_the_floor_aims_a_shot_that_stops_there() {
    let mut player = Player::scene(PUCK);
    let target = Vec2::new(0.5, 0.25);
    player.click(player.on_screen(target));
    assert!(player.sees("Stops there, no banks") && player.world().is_at_rest());
    player.press("Shoot");
    player.settle();
    assert!(player.body("puck").position().distance(target) < 1e-5);
}

#[test]
fn a_click_on_a_hole_aims_a_pot_and_a_second_plays_it() {
    let mut player = Player::scene(BALLS);
    let hole = player.on_screen(Vec2::new(0.8, 0.2));
    player.click(hole);
    assert!(player.sees("Sinks red"));
    player.click(hole);
    player.settle();
    assert_eq!(player.body("red").state(), State::Sunk);
    assert_eq!(player.body("cue").state(), State::Resting);
}

#[test]
fn minigolf_is_holed_in_one_and_the_ball_put_back() {
    let mut player = Player::built_in("minigolf");
    player.slide("Timeline", 0.001);
    let tee = player.body("ball").position();
    let cup = player.world().holes().next().unwrap().1.center();
    player.click(player.on_screen(cup));
    player.key(Key::Enter);
    player.settle();
    assert_eq!(player.body("ball").state(), State::Sunk);
    player.press("Put ball back");
    assert_eq!(
        (player.body("ball").state(), player.body("ball").position()),
        (State::Resting, tee)
    );
}

#[test]
fn a_spot_out_of_reach_says_so_and_changes_nothing() {
    let mut player = Player::scene(&format!("{PUCK}[[walls]]\ncenter = [0, 0]\nradius = 1"));
    player.click(player.on_screen(Vec2::new(0.9, 0.9)));
    assert!(player.sees("No shot found"));
    assert!(player.world().is_at_rest() && player.app().stage.plan.is_none());
}

#[test]
fn a_search_that_fails_slowly_still_says_so_for_a_while() {
    let mut player = Player::scene(&format!("{PUCK}[[walls]]\ncenter = [0, 0]\nradius = 1"));
    let pos = player.on_screen(Vec2::new(0.9, 0.9));
    player.hold(pos, pos);
    let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
    let release = egui::Event::PointerButton { pos, button, pressed: false, modifiers };
    player.0.input_mut().events.push(release);
    player.0.step();

    // The first of these gaps between frames is the search.
    for (gap, is_shown) in [(60.0, true), (4.0, true), (2.0, false)] {
        player.0.input_mut().time = Some(player.0.ctx.time() + gap);
        player.0.run_steps(2);
        assert_eq!(player.sees("No shot found"), is_shown, "after {gap} s more");
    }
}

#[test]
fn a_stone_curls_the_way_of_its_handle_whichever_way_y_points() {
    for y in ["up", "down"] {
        for (handle, toward) in [("Anticlockwise", -1.0), ("Clockwise", 1.0)] {
            let ice = PUCK.replace("friction = 1", "friction = 1\ncurl = 0.3");
            let mut player = Player::scene(&format!("view.y = '{y}'\n{ice}kind = 'puck'"));
            player.press(handle);
            assert!(player.sees(&format!("·  {}", handle.to_lowercase())));
            player.flick("puck", vec2(-150.0, 0.0));
            player.settle();
            let stone = player.body("puck");
            let way = player.on_screen(stone.position()) - player.on_screen(Vec2::ZERO);
            assert!(toward * way.y > 0.05 * way.x && way.x > 0.0, "{handle}, y {y}: {way}");
            assert!(stone.angle().unwrap().abs() > 0.1);
        }
    }
}

#[test]
fn the_cues_spin_is_named_on_the_table_and_left_behind_with_the_scene() {
    let mut player = Player::scene(BALLS);
    let pad = player.0.get_by_label("Cue tip").rect();
    player.click(pad.lerp_inside([0.5, 0.95]));
    assert!(player.sees("At rest  ·  draw"));
    player.press("minigolf");
    assert_eq!(player.app().stage.cue, Default::default());
    assert!(!player.sees("draw"));
}
