use std::f32::consts::FRAC_PI_2;

use masatsu::{Heights, Layers, SpeedTable, WallMotion};

use crate::game::*;

fn fence() -> masatsu::Wall {
    masatsu::Wall::segment([0.0, -1.0], [0.0, 1.0])
}

fn elastic() -> Body {
    Body::disc(0.5).restitution(1.0)
}

fn quarter_turn() -> Quat {
    Quat::from_rotation_z(FRAC_PI_2)
}

#[test]
fn a_wall_stands_at_its_transform_and_goes_with_its_parent() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(10.0));
    let parent = game.spawn(at(0.0, 5.0).with_rotation(quarter_turn()));
    game.spawn((Wall(fence()), at(10.0, 0.0), ChildOf(parent)));
    let puck = game.spawn((elastic(), going(0.0, 20.0)));
    game.play(3.0);
    assert!(game.position(puck).length() < 1e-5);

    game.get_mut::<Transform>(parent).translation.y = 10.0;
    game.entity(puck).insert(going(0.0, 20.0));
    game.play(3.0);
    assert_near(game.position(puck), [0.0, 10.0]);

    game.entity(parent).despawn();
    game.entity(puck).insert(going(0.0, 20.0));
    game.play(3.0);
    assert_near(game.position(puck), [0.0, 30.0]);
}

#[test]
fn every_property_reaches_the_engine() {
    let table = |top| SpeedTable::new([[0.0, 0.1], [1.0, top]]).unwrap();
    let wall = |x| {
        let motion = WallMotion::new().pivot([x, 1.0]).spin(1.0).velocity([1.0, 2.0]);
        let wall = masatsu::Wall::arc([x, 0.0], 1.0, 10.0, 20.0).motion(motion.reverse_every(1.0));
        let wall = wall.restitution_table(table(0.2)).grip_table(table(0.3)).nose_height(0.4);
        wall.kick(0.5).one_way(true).tag(6).layers(Layers::new(7, 8)).enabled(false)
    };
    let zone = |x| {
        let heights = Heights::new([x, 0.0], [x + 1.0, 1.0], [[0.0, 0.1], [0.0, 0.1]]).unwrap();
        let zone = masatsu::Zone::circle([x, 0.0], 1.0).heights(heights).velocity([1.0, 2.0]);
        let zone = zone.friction_table(table(0.2)).rolling_friction_table(table(0.3));
        zone.curl_table(table(0.4)).spin_friction(0.5).static_friction(0.6).drag(0.7).tag(8)
    };
    let hole = |x| masatsu::Hole::new([x, 0.0], 1.0).max_speed(2.0).lip(true).tag(3).into();

    let mut game = Game::new();
    let all = game.spawn((Wall(wall(0.0)), Zone(zone(0.0)), Hole(hole(0.0)), at(4.0, 0.0)));
    game.settle();
    let physics = game.physics();
    assert_eq!(physics.engine().wall(physics.wall_id(all).unwrap()), Ok(&wall(4.0)));
    assert_eq!(physics.engine().zone(physics.zone_id(all).unwrap()), Ok(&zone(4.0)));
    assert_eq!(physics.engine().shaped_hole(physics.hole_id(all).unwrap()), Ok(&hole(4.0)));

    game.entity(all).remove::<(Wall, Hole)>();
    game.get_mut::<Transform>(all).rotation = quarter_turn();
    game.settle();
    assert!(game.refusal().to_string().contains("a height map cannot be turned"));
    assert_eq!(*game.get::<Transform>(all), at(4.0, 0.0));
    assert_eq!(game.physics().engine().holes().count(), 0);
}

#[test]
fn a_moving_walls_transform_follows_it_and_a_new_motion_goes_on_from_there() {
    let mut game = Game::new();
    let motion = WallMotion::new().spin(1.0).velocity([0.0, 2.0]);
    let flipper = game.spawn((Wall(fence().motion(motion)), at(3.0, 0.0)));
    game.play(0.5);
    assert_near(game.position(flipper), [3.0, 1.0]);
    assert_near(game.facing(flipper), Vec2::from_angle(0.5).into());

    let id = game.physics().wall_id(flipper);
    game.entity(flipper).insert(Wall(fence().motion(WallMotion::new().spin(-2.0))));
    game.play(0.5);
    assert_near(game.position(flipper), [3.0, 1.0]);
    assert_near(game.facing(flipper), Vec2::from_angle(-0.5).into());
    assert_eq!(game.physics().wall_id(flipper), id);
}

#[test]
fn a_door_does_not_close_on_a_body() {
    let mut game = Game::new();
    let door = game.spawn((Name::new("door"), Wall(fence().enabled(false))));
    let puck = game.spawn((Name::new("puck"), elastic()));
    game.settle();
    game.entity(door).insert(Wall(fence().restitution(0.5)));
    game.settle();
    let text = format!("cannot change `door` ({door}): it would overlap `puck` ({puck})");
    assert_eq!(game.refusal().to_string(), text);
    assert_eq!(game.get::<Wall>(door).0, fence().enabled(false));

    // In one frame, the body leaves before the door closes.
    game.entity(puck).insert((at(2.0, 0.0), going(-2.0, 0.0)));
    game.entity(door).insert(Wall(fence().restitution(0.5)));
    game.play(3.0);
    assert_near(game.position(puck), [0.625, 0.0]);
}

#[test]
fn a_wall_with_one_bad_number_is_not_half_changed() {
    let mut game = Game::new();
    let wall = game.spawn(Wall(fence()));
    game.settle();
    let before = game.physics().engine().state_hash();
    game.entity(wall).insert(Wall(fence().enabled(false).kick(-1.0)));
    game.settle();
    assert!(game.refusal().to_string().contains("kick must be"));
    game.get_mut::<Transform>(wall).rotation = Quat::NAN;
    game.settle();
    assert_eq!(game.refusal().entity, Some(wall));
    assert_eq!(game.physics().engine().state_hash(), before);
    assert_eq!(*game.get::<Transform>(wall), Transform::IDENTITY);
}

#[test]
fn a_changed_zone_stays_under_a_later_one() {
    let mut game = Game::new();
    let patch = |friction| Zone(masatsu::Zone::circle([0.0, 0.0], 50.0).friction(friction));
    let [under, over] = [2.0, 0.5].map(|friction| game.spawn(patch(friction)));
    game.settle();
    game.entity(under).insert(patch(4.0));
    let puck = game.spawn((elastic(), going(1.0, 0.0)));
    game.play(3.0);
    assert_near(game.position(puck), [1.0, 0.0]);
    game.entity(over).despawn();
    game.entity(puck).insert(going(2.0, 0.0));
    game.play(1.0);
    assert_near(game.position(puck), [1.5, 0.0]);
}

#[test]
fn a_belt_turns_with_its_transform() {
    let mut game = Game::new();
    let belt = Zone(masatsu::Zone::circle([0.0, 0.0], 50.0).velocity([1.0, 0.0]));
    game.spawn((belt, Transform::from_rotation(quarter_turn())));
    let puck = game.spawn(elastic());
    game.play(2.0);
    assert_near(game.position(puck), [0.0, 1.5]);
}
