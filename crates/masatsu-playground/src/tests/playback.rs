use egui::{Event, Key};

use super::*;

#[test]
fn the_ball_opens_sliding_and_stops_on_a_straight_line() {
    let mut player = Player::built_in("ball");
    let opening = player.app().session.table().scene.world.bodies().next().unwrap().velocity();
    assert!(!player.world().is_at_rest() && player.sees("Moving"));
    player.settle();
    let expected = Vec2::new(200.0, 200.0) + opening * opening.length() / 0.2;
    assert!(player.body("ball").position().distance(expected) < 1e-9);
    assert!(player.sees("At rest") && player.sees(" frames"));
}

#[test]
fn the_button_and_the_key_launch_afresh() {
    let mut player = Player::built_in("ball");
    let mut seeds = vec![player.app().session.table().scene.seed];
    player.settle();
    player.press("Relaunch");
    assert!(player.app().session.playing);
    seeds.push(player.app().session.table().scene.seed);
    player.key(Key::R);
    seeds.push(player.app().session.table().scene.seed);
    seeds.dedup();
    assert_eq!(seeds.len(), 3);
}

#[test]
fn every_built_in_scene_can_be_picked_and_plays_as_the_engine_does() {
    let mut player = Player::built_in("ball");
    for scene in BUILT_INS {
        player.press(scene.name());
        player.0.run_steps(5);
        player.press("Pause");
        player.settle();
        let table = player.app().session.table();
        assert_eq!(table.source.name, scene.name());
        let mut expected = table.scene.world.clone();
        expected.step_to(player.world().time()).unwrap();
        assert!(expected.time() > 0.0);
        for (shown, expected) in player.world().positions().zip(expected.positions()) {
            assert!(shown.distance(expected) < 1e-12 * table.home.size().length());
        }
    }
}

#[test]
fn pause_stops_the_clock_and_slow_motion_halves_it() {
    let mut player = Player::built_in("pool");
    let elapsed = |player: &mut Player| {
        let before = player.world().time();
        player.0.run_steps(2);
        player.world().time() - before
    };
    let full = elapsed(&mut player);
    player.press("Slow motion");
    assert!((elapsed(&mut player) / full - 0.5).abs() < 1e-6);
    player.key(Key::Space);
    assert_eq!(elapsed(&mut player), 0.0);
}

#[test]
fn scrubbing_to_and_fro_shows_the_same_moment() {
    let mut player = Player::built_in("pool");
    player.settle();
    let at_rest = player.world().state_hash();
    let mut visit = |share| {
        player.slide("Timeline", share);
        player.settle();
        (player.world().time(), player.world().state_hash())
    };
    let (early, late) = (visit(0.2), visit(0.6));
    assert!(0.0 < early.0 && early.0 < late.0);
    assert_eq!(visit(0.001).0, 0.0);
    assert_eq!([visit(0.6), visit(0.2)], [late, early]);
    assert_eq!(visit(0.999).1, at_rest);
}

#[test]
fn friction_changes_the_replay_and_reset_brings_it_back() {
    let mut player = Player::scene(&format!("{PUCK}velocity = [2, 0]"));
    player.settle();
    player.slide("Friction", 0.5);
    let friction = player.world().floor().get_friction();
    assert!((friction - 2.0).abs() < 0.1, "{friction}");
    assert_eq!(player.body("puck").position().x, 2.0);
    for button in ["Play", "Relaunch"] {
        player.press(button);
        player.settle();
        assert!((player.body("puck").position().x - 2.0 / friction).abs() < 1e-12);
    }
    player.press("Reset");
    assert_eq!(player.world().floor().get_friction(), 1.0);
}

#[test]
fn zones_of_one_material_share_a_slider() {
    let zones = [0.25, 3.0, 0.25]
        .map(|f| format!("[[zones]]\ncenter = [0, 0]\nradius = 1\nfriction = {f}\n"));
    let mut player = Player::scene(&format!("{PUCK}{}", zones.concat()));
    assert!(player.sees("Friction on 1") && !player.sees("Friction on 2"));
    player.slide("Friction on 0", 0.999);
    let frictions = player.world().zones().filter_map(|(_, zone)| zone.get_friction());
    assert_eq!(frictions.collect::<Vec<_>>(), [1.0, 3.0, 1.0]);
}

#[test]
fn restitution_reaches_every_body_and_undoes() {
    let mut player = Player::built_in("cradle");
    let before = player.body("striker").restitution();
    player.slide("Restitution", 0.001);
    assert!(player.world().bodies().all(|body| body.restitution() == 0.0));
    player.press("Undo");
    assert_eq!(player.body("striker").restitution(), before);
}

#[test]
fn a_body_that_never_stops_can_be_paused_and_the_window_idles() {
    let mut player = Player::scene(&format!("{PUCK}velocity = [1, 0]\nfriction_scale = 0"));
    player.press("Pause");
    player.settle();
    assert!(player.sees("Paused"));
    assert!(player.body("puck").position().x > 0.0);
}

#[test]
fn an_empty_scene_takes_clicks() {
    let mut player = Player::scene("bodies = []");
    player.click(egui::pos2(700.0, 300.0));
    player.press("Play");
    player.settle();
    assert!(player.sees("At rest"));
}

#[test]
fn the_view_pans_zooms_about_the_pointer_and_fits_again() {
    let mut player = Player::scene(PUCK);
    let (home, fitted) = (player.on_screen(Vec2::ZERO), player.app().stage.camera());
    let floor = home + vec2(200.0, 100.0);
    player.hold(floor, floor + vec2(40.0, -30.0));
    player.let_go(floor + vec2(40.0, -30.0));
    let panned = player.on_screen(Vec2::ZERO);
    assert!(panned.distance(home + vec2(40.0, -30.0)) < 0.01);

    player.0.hover_at(panned);
    player.0.event(Event::Zoom(2.0));
    player.settle();
    assert_eq!(player.app().stage.camera().scale(), 2.0 * fitted.scale());
    assert!(player.on_screen(Vec2::ZERO).distance(panned) < 0.01);

    player.press("Fit the view");
    player.settle();
    assert_eq!(player.app().stage.camera(), fitted);
}

#[test]
fn on_a_phone_the_scenes_fold_away_and_a_long_table_stands_up() {
    let mut player = Player::new(Source::built_in(&BUILT_INS[0]), PHONE);
    assert!(!player.sees("shuffleboard"));
    player.press("Scenes and settings");
    player.press("pool");
    assert!(!player.sees("shuffleboard"));
    let home = player.app().session.table().home;
    let table = egui::Rect::from_two_pos(player.on_screen(home.min), player.on_screen(home.max));
    assert!(table.height() > 1.5 * table.width());
    let screen = egui::Rect::from_min_size(Pos2::ZERO, PHONE);
    assert!(screen.contains_rect(table));
    assert!(player.0.query_all_by_role(Role::Button).all(|node| screen.contains_rect(node.rect())));
}

#[test]
fn a_wall_is_drawn_where_it_stands_and_goes_on_after_the_bodies_rest() {
    let wall = "[[walls]]\npoints = [[0, 2], [1, 2]]\ncolor = '#010203'
        motion = { pivot = [0, 2], spin = 1 }";
    let mut player = Player::scene(&format!("{PUCK}velocity = [0.2, 0]\n{wall}"));
    player.0.run_steps(30);
    player.press("Pause");
    player.settle();
    let time = player.world().time();
    assert!(player.world().is_at_rest() && time > 1.0, "{time}");

    let tip = player.on_screen(Vec2::new(0.0, 2.0) + Vec2::from_angle(time));
    let ink = egui::epaint::ColorMode::Solid(egui::Color32::from_rgb(1, 2, 3));
    let drawn = player.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Path(path) if path.stroke.color == ink => Some(path.points[1]),
        _ => None,
    });
    assert!(drawn.unwrap().distance(tip) < 0.5, "{drawn:?}, not {tip:?}");

    player.flick("puck", vec2(60.0, 0.0));
    assert_eq!(player.app().session.timeline().start(), time);
}

#[test]
fn a_phone_turned_at_rest_keeps_its_buttons_on_the_screen() {
    let mut player = Player::scene(PUCK);
    for size in [vec2(720.0, 360.0), PHONE] {
        player.0.set_size(size);
        player.settle();
        let gap = size.y - player.0.get_by_label("Relaunch").rect().bottom();
        assert!((0.0..25.0).contains(&gap), "{gap}");
    }
}
