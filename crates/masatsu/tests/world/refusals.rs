//! A bad call is an error that names its cause and changes nothing.

use std::fmt::Debug;

use masatsu::{
    Body, BodyId, Error, Hole, HoleId, Launch, Layers, Limit, Obstacle, Surface, Wall, WallId,
    World, Zone, ZoneId,
};

use crate::support::*;

const MOVER: BodyId = BodyId::from_bits(0);
const SITTER: BodyId = BodyId::from_bits(1);
const WALL: WallId = WallId::from_bits(0);
const ZONE: ZoneId = ZoneId::from_bits(0);

/// At time 1, with the mover at (2.5, 0) and the sitter at (0, 1).
fn game() -> World {
    let mut world = floor(1.0);
    world.add_wall(enclosure(4.0)).unwrap();
    world.add_zone(Zone::circle([0.0, -2.0], 1.0)).unwrap();
    world.add_body(disc(0.0, 0.0).velocity([3.0, 0.0])).unwrap();
    world.add_body(ball(0.0, 1.0)).unwrap();
    world.step_to(1.0).unwrap();
    world
}

/// The call's error, once it is shown to have left no trace now or later.
#[track_caller]
fn refused<T: Debug>(call: impl FnOnce(&mut World) -> Result<T, Error>) -> Error {
    let (mut world, mut untouched) = (game(), game());
    let error = call(&mut world).unwrap_err();
    assert_eq!(bits(&world), bits(&untouched), "{error}");
    let carry_on = |world: &mut World| {
        let handles = (world.add_body(disc(3.0, 0.01)), world.add_wall(barrier(-3.0)));
        (handles, play(world), bits(world))
    };
    assert_eq!(carry_on(&mut world), carry_on(&mut untouched), "{error}");
    error
}

#[track_caller]
fn assert_names<T: Debug>(word: &str, call: impl FnOnce(&mut World) -> Result<T, Error>) {
    let message = refused(call).to_string();
    assert!(message.contains(word), "`{message}` does not say `{word}`");
}

#[test]
fn a_number_that_is_not_one_is_refused_everywhere() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e13] {
        let spare = || ball(1.0, 2.0);
        assert_names("position", |world| world.add_body(disc(bad, 0.0)));
        assert_names("velocity", |world| world.add_body(spare().velocity([0.0, bad])));
        assert_names("spin", |world| world.add_body(spare().spin([0.0, 0.0, bad])));
        assert_names("radius", |world| world.add_body(Body::disc(bad)));
        assert_names("mass", |world| world.add_body(spare().mass(bad)));
        assert_names("grip", |world| world.add_body(spare().grip(bad)));
        assert_names("points", |world| world.add_wall(barrier(bad)));
        assert_names("degrees", |world| world.add_wall(Wall::arc([0.0, 0.0], 3.0, bad, 9.0)));
        assert_names("center", |world| world.add_zone(Zone::circle([bad, 0.0], 1.0)));
        assert_names("radius", |world| world.add_hole(Hole::new([0.0, 0.0], bad)));
        assert_names("velocity", |world| world.launch(MOVER, [bad, 0.0]));
        assert_names("spin", |world| world.launch(SITTER, Launch::default().with_spin([bad; 3])));
        assert_names("impulse", |world| world.apply_impulse(MOVER, [bad, 0.0]));
        assert_names("position", |world| world.place(MOVER, [bad, 0.0]));
        assert_names("friction", |world| world.set_floor(Surface::new(bad)));
        assert_names("friction", |world| world.set_zone_friction(ZONE, bad));
        assert_names("rolling_friction", |world| world.set_zone_rolling_friction(ZONE, bad));
        assert_names("spin_friction", |world| world.set_zone_spin_friction(ZONE, bad));
        assert_names("friction_scale", |world| world.set_friction_scale(MOVER, bad));
        assert_names("restitution", |world| world.set_restitution(MOVER, bad));
        assert_names("restitution", |world| world.set_wall_restitution(WALL, bad));
        assert!(World::with_gravity(Surface::default(), bad).is_err());
    }
}

#[test]
fn a_value_out_of_its_range_is_refused() {
    assert_names("radius", |world| world.add_body(Body::disc(0.0)));
    assert_names("mass", |world| world.add_body(disc(1.0, 2.0).mass(0.0)));
    assert_names("from 0 to 1", |world| world.add_body(disc(1.0, 2.0).restitution(1.01)));
    assert_names("spin", |world| world.add_body(disc(1.0, 2.0).spin([0.0, 0.0, 1.0])));
    assert_names("spin", |world| world.launch(MOVER, Launch::default().with_spin([1.0; 3])));
    assert_names("friction", |world| world.set_floor(Surface::new(-0.1)));
    assert_names("max_speed", |world| world.add_hole(Hole::new([0.0, 0.0], 1.0).max_speed(-1.0)));
    assert_names("points", |world| world.add_wall(Wall::polyline([[1.0, 2.0]])));
    let in_line = [[0.0, 0.0], [0.1, 0.3], [0.3, 0.9], [0.7, 2.1]];
    assert_names("points", |world| world.add_zone(Zone::polygon(in_line)));
}

#[test]
fn time_does_not_run_backwards() {
    for bad in [0.5, f64::NAN] {
        refused(|world| world.step_to(bad).map(<[_]>::len));
        refused(|world| world.step(bad - 1.0).map(<[_]>::len));
        refused(|world| world.step_to_next_event(bad).map(<[_]>::len));
    }
    refused(|world| world.run_until(Limit::REST.time(f64::NAN)));
    refused(|world| world.step(f64::INFINITY).map(<[_]>::len));
}

#[test]
fn an_overlap_names_what_is_in_the_way_now() {
    for (error, obstacle) in [
        (refused(|world| world.add_body(disc(2.55, 0.0))), Obstacle::Body(MOVER)),
        (refused(|world| world.add_body(disc(3.99, 2.0))), Obstacle::Wall(WALL)),
        (refused(|world| world.place(MOVER, [0.0, 1.0])), Obstacle::Body(SITTER)),
        (refused(|world| world.add_wall(barrier(2.5))), Obstacle::Body(MOVER)),
        (refused(|world| world.add_wall(Wall::circle([0.0, 0.0], 1.0))), Obstacle::Body(SITTER)),
    ] {
        assert!(matches!(error, Error::Overlap { other, .. } if other == obstacle), "{error}");
    }
}

#[test]
fn touching_ends_at_two_millionths_of_the_smaller_radius() {
    let beside = |depth: f64| Body::disc(0.5).at([0.0, 1.55 - depth * RADIUS]);
    assert!(game().add_body(beside(1.9e-6)).is_ok());
    refused(|world| world.add_body(beside(2.1e-6)));
}

#[test]
fn a_ghost_cannot_turn_solid_inside_something() {
    let mut world = game();
    let ghost = world.add_body(disc(0.0, 1.0).layers(Layers::new(0, 0))).unwrap();
    let before = bits(&world);
    assert!(matches!(world.set_layers(ghost, Layers::ALL), Err(Error::Overlap { .. })));
    assert_eq!(bits(&world), before);
}

#[test]
fn a_stale_handle_stays_stale_when_its_slot_is_used_again() {
    let mut world = game();
    world.remove_body(SITTER).unwrap();
    let heir = world.add_body(disc(0.0, 1.0)).unwrap();
    assert_eq!(heir.index(), SITTER.index());
    let before = bits(&world);
    for outcome in [
        world.body(SITTER).map(drop),
        world.launch(SITTER, [1.0, 0.0]),
        world.place(SITTER, [1.0, 2.0]),
        world.set_tag(SITTER, 1),
        world.remove_body(SITTER),
        world.remove_body(BodyId::from_bits(u64::MAX)),
        world.remove_wall(WallId::from_bits(9)),
        world.bodies_in(ZoneId::from_bits(1 << 32)).map(drop),
        world.remove_hole(HoleId::from_bits(0)),
    ] {
        assert!(matches!(outcome, Err(Error::StaleHandle { .. })), "{outcome:?}");
    }
    assert_eq!(bits(&world), before);
}
