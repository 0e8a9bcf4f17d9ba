//! Walls that come and go, or are switched, while bodies move.

use masatsu::{Cast, Error, Hole, Surface, Zone};

use crate::support::*;

#[test]
fn a_wall_counts_only_while_it_is_on() {
    // Left alone the disc is at 2.5 at time 1, and rests at 4.5.
    for (x, starts_on, rest) in [(4.05, true, 4.5), (4.05, false, 3.5), (1.0, false, 4.5)] {
        let mut world = floor(1.0);
        let door = world.add_wall(barrier(x).enabled(starts_on)).unwrap();
        let puck = world.add_body(disc(0.0, 0.0).velocity([3.0, 0.0])).unwrap();
        world.step_to(1.0).unwrap();
        world.set_wall_enabled(door, !starts_on).unwrap();
        let hit = world.cast(Cast::new([0.0, 1.0], [1.0, 0.0])).unwrap();
        assert_eq!(hit.is_some(), !starts_on);
        run_with_a_snapshot(&mut world);
        assert_close(position(&world, puck).x, rest, 1e-12);
    }
}

#[test]
fn a_door_does_not_close_on_a_body() {
    let mut world = floor(1.0);
    world.add_body(disc(0.0, 0.0)).unwrap();
    let door = world.add_wall(barrier(0.01).enabled(false)).unwrap();
    let before = bits(&world);
    let refusal = world.set_wall_enabled(door, true).unwrap_err();
    assert_eq!(Err(refusal), world.add_wall(barrier(0.01)));
    world.set_wall_enabled(door, false).unwrap();
    assert_eq!(bits(&world), before);
    world.remove_wall(door).unwrap();
    assert!(matches!(world.set_wall_enabled(door, true), Err(Error::StaleHandle { .. })));
}

#[test]
fn a_gate_lets_go_of_the_row_that_it_held() {
    let mut world = on(Surface::new(0.0).slope([-0.5, 0.0]));
    let gate = world.add_wall(barrier(RADIUS)).unwrap();
    let row = [0.0, -0.1, -0.2].map(|x| world.add_body(disc(x, 0.0).restitution(0.0)).unwrap());
    world.step_to(1.0).unwrap();
    assert!(world.is_at_rest());
    world.set_wall_enabled(gate, false).unwrap();
    assert_eq!(names(world.step_to(3.0).unwrap())[0], "contact-end");
    assert_close(position(&world, row[2]).x, 0.8, 1e-6);
}

#[test]
fn a_wall_that_is_off_stops_nothing_for_ever() {
    let mut world = floor(0.0);
    world.add_wall(enclosure(1.0).restitution(0.0).enabled(false)).unwrap();
    world.add_body(disc(0.0, 0.0).velocity([1.0, 0.0])).unwrap();
    assert!(matches!(world.run(), Err(Error::NeverStops { .. })));
    assert_eq!(world.time(), 0.0);
}

#[test]
fn the_switch_and_the_tags_are_in_the_hash() {
    let hash = |enabled, zone_tag, hole_tag| {
        let mut world = floor(1.0);
        world.add_wall(barrier(1.0).enabled(enabled)).unwrap();
        world.add_zone(Zone::circle([0.0, 0.0], 1.0).tag(zone_tag)).unwrap();
        world.add_hole(Hole::new([0.0, 0.0], 1.0).tag(hole_tag)).unwrap();
        world.state_hash()
    };
    let hashes = [hash(true, 0, 0), hash(false, 0, 0), hash(true, 7, 0), hash(true, 0, 7)];
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), 4);
}
