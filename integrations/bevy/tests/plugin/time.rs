use std::time::Duration;

use bevy_masatsu::MasatsuSystems;
use masatsu::Drive;

use crate::game::*;

#[test]
fn virtual_time_pauses_and_scales_it() {
    let mut game = Game::new();
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.play(1.0);
    assert_eq!(game.position(puck), Vec2::ZERO);
    let mut time = game.app.world_mut().resource_mut::<Time<Virtual>>();
    time.unpause();
    time.set_relative_speed(0.5);
    game.play(2.0);
    assert_near(game.position(puck), [1.5, 0.0]);
}

#[test]
fn update_sees_the_frames_time_and_its_edits_show_in_that_frame() {
    let mut game = Game::new();
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.app.add_systems(Update, move |time: Res<Time>, mut physics: ResMut<Physics>| {
        assert_eq!(physics.engine().time(), time.elapsed_secs_f64());
        physics.place(puck, Vec2::new(time.elapsed_secs(), 1.0));
    });
    game.play(0.5);
    assert_eq!(game.position(puck), Vec2::new(0.5, 1.0));
}

#[test]
fn edits_in_fixed_update_give_the_same_bits_at_any_frame_rate() {
    fn chase(mut bodies: Query<(&mut Body, &Transform)>, time: Res<Time>, physics: Res<Physics>) {
        assert_eq!(physics.engine().time(), time.elapsed_secs_f64());
        for (mut body, transform) in &mut bodies {
            let home = physics.space().to_floor(-transform.translation.truncate());
            body.drive = Some(Drive::new(home.perp() + home * 3.0, 5.0));
        }
    }
    let [slow, fast] = [23.0, 144.0].map(|rate| {
        let mut game = Game::new();
        game.frame = Duration::from_secs_f64(1.0 / rate);
        game.spawn((Body::disc(0.2), at(1.0, 0.3)));
        game.spawn((Body::disc(0.3), at(-1.0, 0.0)));
        game.app.add_systems(FixedUpdate, chase);
        game.play(1.5);
        assert!(game.physics().engine().impacts() > 0);
        game.physics().engine().state_hash()
    });
    assert_eq!(slow, fast);
}

#[test]
fn the_engine_can_be_rolled_back() {
    let mut game = Game::new();
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.play(0.5);
    let saved = game.physics().engine().clone();
    game.play(5.0);
    *game.physics().engine_mut() = saved;
    game.play(0.5);
    assert_near(game.position(puck), [1.5, 0.0]);
}

#[test]
fn a_spent_budget_is_reported_and_leaves_no_debt() {
    let mut game = Game::new();
    game.spawn(Wall(masatsu::Wall::circle([0.0, 0.0], 1.0)));
    game.spawn((Name::new("rattle"), Body::disc(0.5).restitution(1.0), going(1e4, 0.0)));
    game.physics().engine_mut().set_event_budget(5);
    game.play(0.05);
    assert!(game.heard::<Refusal>()[0].to_string().contains("is spent, with `rattle`"));
    let reached = game.physics().engine().time();
    game.physics().engine_mut().set_event_budget(None);
    game.play(0.01);
    assert!((game.physics().engine().time() - reached - 0.01).abs() < 1e-12);
}

#[test]
fn frames_in_which_a_condition_stops_the_systems_do_not_count() {
    #[derive(Resource)]
    struct Menu;

    let mut game = Game::new();
    let unless_in_menu = || MasatsuSystems.run_if(not(resource_exists::<Menu>));
    game.app.configure_sets(FixedFirst, unless_in_menu());
    game.app.configure_sets(RunFixedMainLoop, unless_in_menu());
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.play(0.5);
    game.app.insert_resource(Menu);
    game.play(3.0);
    game.app.world_mut().remove_resource::<Menu>();
    game.play(0.5);
    assert_near(game.position(puck), [1.5, 0.0]);
}

#[test]
fn a_new_fixed_step_or_a_new_clock_neither_gains_nor_loses_time() {
    let mut game = Game::new();
    game.app.insert_resource(Time::<Fixed>::from_seconds(1.0));
    game.play(0.5);
    game.app.world_mut().resource_mut::<Time<Fixed>>().set_timestep_hz(64.0);
    game.play(0.25);
    assert_eq!(game.physics().engine().time(), 0.75);
    game.app.insert_resource(Time::<Virtual>::default());
    game.play(0.25);
    assert_eq!(game.physics().engine().time(), 1.0);
}
