use std::f32::consts::FRAC_PI_2;

use bevy_ecs::entity_disabling::Disabled;
use masatsu::{BodyKind, Drive, Launch, State};

use crate::game::*;

#[test]
fn a_transform_is_on_the_parabola_in_every_frame() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(100.0));
    let start = Transform::from_xyz(50.0, 20.0, 7.0).with_scale(Vec3::splat(3.0));
    let puck = game.spawn((Body::disc(0.1), start, going(200.0, 0.0)));
    for frame in 1..=16 {
        game.play(0.125);
        let time = frame as f32 * 0.125;
        let x = 50.0 + 200.0 * time - 50.0 * time * time;
        assert_eq!(*game.get::<Transform>(puck), start.with_translation(Vec3::new(x, 20.0, 7.0)));
        assert_eq!(*game.get::<Velocity>(puck), going(200.0 - 100.0 * time, 0.0));
    }
}

#[test]
fn the_defaults_are_the_engines() {
    let mut game = Game::new();
    game.spawn(Body::ball(0.5));
    game.settle();
    let mut world = masatsu::World::with_gravity(masatsu::Surface::new(1.0), 1.0).unwrap();
    world.add_body(masatsu::Body::ball(0.5)).unwrap();
    assert_eq!(game.physics().engine().table_hash(), world.table_hash());
}

#[test]
fn what_rests_is_not_marked_as_changed() {
    let mut game = Game::new();
    let parent = game.spawn(at(0.3, 0.7).with_rotation(Quat::from_rotation_z(0.4)));
    let puck = game.spawn((Body::puck(0.1), going(1.0, 0.3), ChildOf(parent)));
    let wall = game.spawn((Wall(masatsu::Wall::circle([9.0, 0.0], 1.0)), ChildOf(parent)));
    game.play(2.0);
    let ticks = |game: &mut Game| {
        [puck, wall].map(|it| game.entity(it).get_change_ticks::<Transform>().unwrap().changed)
    };
    let before = (ticks(&mut game), game.physics().wall_id(wall));
    game.play(1.0);
    assert_eq!((ticks(&mut game), game.physics().wall_id(wall)), before);
}

#[test]
fn writing_the_transform_teleports_with_the_motion() {
    let mut game = Game::new();
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.play(1.0);
    game.get_mut::<Transform>(puck).translation = Vec3::new(10.0, 5.0, 0.0);
    game.play(2.0);
    assert_near(game.position(puck), [10.5, 5.0]);
}

#[test]
fn bodies_can_change_places() {
    let mut game = Game::new();
    let [a, b] = [0.0, 1.0].map(|x| game.spawn((Body::disc(0.5), at(x, 0.0))));
    game.settle();
    game.entity(a).insert(at(1.0, 0.0));
    game.entity(b).insert(at(0.0, 0.0));
    game.settle();
    assert_eq!([a, b].map(|it| game.position(it)), [Vec2::X, Vec2::ZERO]);
    assert_eq!(game.physics().body(a).unwrap().layers(), masatsu::Layers::ALL);
}

#[test]
fn overlaps_are_eased_apart() {
    let mut game = Game::new();
    let [a, b] = [-0.75, 0.75].map(|x| game.spawn((Body::disc(1.0), at(x, 0.0))));
    game.settle();
    assert_near(game.position(a), [-1.0, 0.0]);
    game.entity(b).insert(at(0.0, 0.0));
    game.settle();
    assert_near(game.position(a), [-1.5, 0.0]);
    assert_near(game.position(b), [0.5, 0.0]);
}

#[test]
fn a_body_keeps_its_place_in_the_world_whatever_its_parent_does() {
    let mut game = Game::new();
    let turned = at(10.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let parent = game.spawn(turned.with_scale(Vec3::splat(2.0)));
    let puck = game.spawn((Body::disc(0.1), at(1.0, 0.0), going(2.0, 0.0), ChildOf(parent)));
    let rider = game.spawn((Body::disc(0.1), at(1.0, 0.0), ChildOf(puck)));
    game.play(1.0);
    assert_near(game.position(puck), [11.5, 2.0]);
    game.get_mut::<Transform>(parent).translation.y = 3.0;
    game.play(1.0);
    assert_near(game.position(puck), [12.0, 2.0]);
    assert_near(game.position(rider), [10.0, 4.0]);

    game.get_mut::<Transform>(parent).scale = Vec3::ZERO;
    game.settle();
    assert!(game.get::<Transform>(puck).is_finite());
}

#[test]
fn a_puck_turns_from_the_rotation_that_it_is_given() {
    let mut game = Game::with(MasatsuPlugin::default().floor(masatsu::Surface::new(0.0)));
    let puck = game.spawn((Body::puck(0.1), Transform::from_rotation(Quat::from_rotation_z(0.5))));
    game.settle();
    game.physics().launch(puck, Launch::new([0.0, 0.0]).with_spin([0.0, 0.0, 2.0]));
    game.play(1.0);
    assert_near(game.facing(puck), Vec2::from_angle(2.5).into());
    game.get_mut::<Transform>(puck).rotation = Quat::IDENTITY;
    game.play(0.5);
    assert_near(game.facing(puck), Vec2::from_angle(1.0).into());
}

#[test]
fn a_ball_shows_its_roll_only_if_asked() {
    let floor = masatsu::Surface::new(1.0).rolling_friction(0.0);
    let mut game = Game::with(Game::plugin().floor(floor));
    let plain = game.spawn((Body::ball(0.5), at(0.0, 5.0)));
    let shown = game.spawn((Body::ball(0.5), ShowRoll));
    game.settle();
    for ball in [plain, shown] {
        game.physics().launch(ball, Launch::new([1.0, 0.0]).with_spin([0.0, 2.0, 0.0]));
    }
    game.play(0.5);
    assert_eq!(game.get::<Transform>(plain).rotation, Quat::IDENTITY);
    assert!(game.get::<Transform>(shown).rotation.abs_diff_eq(Quat::from_rotation_y(1.0), 1e-6));
}

#[test]
fn changed_fields_take_effect_in_flight() {
    let mut game = Game::new();
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.play(1.0);
    game.get_mut::<Body>(puck).friction_scale = 0.5;
    game.play(3.0);
    assert_near(game.position(puck), [2.5, 0.0]);

    game.entity(puck).insert(Body::disc(0.2).mass(2.0).drive(Drive::new([0.0, 2.0], 8.0)));
    game.play(1.0);
    assert_near(game.position(puck), [2.5, 1.5]);
    assert_eq!(game.physics().body(puck).unwrap().radius(), 0.2);

    game.entity(puck).insert(Body::ball(0.2));
    game.settle();
    assert_eq!(game.physics().body(puck).unwrap().kind(), BodyKind::Ball);
    assert_eq!(*game.get::<Velocity>(puck), going(0.0, 2.0));
    assert_eq!(game.physics().engine().body_count(), 1);
}

#[test]
fn velocities_and_impulses_are_in_bevys_world() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(10.0));
    let puck = game.spawn(Body::disc(0.1).mass(2.0));
    game.settle();
    game.get_mut::<Velocity>(puck).0.y = 20.0;
    game.play(3.0);
    assert!(game.physics().apply_impulse(puck, Vec2::new(40.0, 0.0)));
    game.play(3.0);
    assert_near(game.position(puck), [20.0, 20.0]);
    assert!(game.physics().launch(puck, [-2.0, 0.0]));
    game.play(3.0);
    assert_near(game.position(puck), [0.0, 20.0]);
}

#[test]
fn a_body_goes_with_its_entity_or_component() {
    let mut game = Game::new();
    let [a, b, c] = [1.0, 2.0, 3.0].map(|x| game.spawn((Body::disc(0.1), at(x, 0.0))));
    let puck = game.spawn((Body::disc(0.1), going(3.0, 0.0)));
    game.settle();
    game.entity(a).despawn();
    game.entity(b).remove::<Body>();
    game.entity(c).insert(Disabled);
    game.play(4.0);
    assert_near(game.position(puck), [4.5, 0.0]);
    assert_eq!(game.physics().engine().body_count(), 1);
    game.entity(c).remove::<Disabled>();
    game.settle();
    assert_eq!(game.physics().body(c).unwrap().position().x, 3.0);
}

#[test]
fn bodies_are_added_in_the_order_of_spawning() {
    let mut game = Game::new();
    let spare = [(); 3].map(|()| game.spawn(()));
    spare.into_iter().for_each(|entity| game.entity(entity).despawn());
    let bodies = [0, 1, 2, 3, 4, 5].map(|index| {
        let body = game.spawn((Body::disc(0.1), at(index as f32, 0.0)));
        if index % 2 == 0 {
            game.entity(body).insert(Name::new("in another table"));
        }
        body
    });
    game.settle();
    assert_eq!(bodies.map(|it| game.physics().body_id(it).unwrap().index()), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_bad_body_is_refused_once_and_tried_again_when_mended() {
    let mut game = Game::new();
    let puck = game.spawn((Name::new("puck"), Body::disc(f64::NAN), at(f32::NAN, 0.0)));
    game.play(0.5);
    let refusal = game.refusal();
    assert_eq!(refusal.entity, Some(puck));
    assert!(refusal.to_string().starts_with(&format!("cannot add `puck` ({puck}): radius must")));
    assert!(!game.physics().launch(puck, Vec2::X));
    game.entity(puck).insert((Body::disc(0.1), at(1.0, 0.0)));
    game.settle();
    assert!(game.refusal().to_string().contains("was refused"));
    assert_eq!(game.physics().body(puck).unwrap().state(), State::Resting);
}

#[test]
fn a_refused_change_is_undone() {
    let mut game = Game::new();
    let puck = game.spawn((Body::disc(0.1), at(1.0, 2.0)));
    game.settle();
    let before = game.physics().engine().state_hash();
    game.get_mut::<Body>(puck).mass = -1.0;
    game.get_mut::<Transform>(puck).translation.x = f32::NAN;
    game.get_mut::<Velocity>(puck).0.x = f32::INFINITY;
    game.settle();
    assert_eq!(game.heard::<Refusal>().len(), 3);
    assert_eq!(game.physics().engine().state_hash(), before);
    assert_eq!(*game.get::<Body>(puck), Body::disc(0.1));
    assert_eq!(*game.get::<Transform>(puck), at(1.0, 2.0));
    assert_eq!(*game.get::<Velocity>(puck), going(0.0, 0.0));
}

#[test]
fn bad_settings_are_refused() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(0.0));
    assert!(game.refusal().to_string().contains("pixels_per_unit must be positive"));
    let mut game = Game::with(Game::plugin().gravity(f64::NAN));
    assert!(game.refusal().to_string().contains("gravity must be"));
}
