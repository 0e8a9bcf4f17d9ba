//! Walls that come and go, or are switched, while bodies move.

use masatsu::{Cast, Error, Hole, Search, Surface, Vec2, Wall, World, Zone};
use masatsu_soak::Random;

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

#[test]
fn an_edit_that_a_body_never_reaches_changes_no_bit_of_its_path() {
    let rest = |is_edited: bool| {
        let mut world = on(Surface::new(0.3).slope([0.0, 0.1]));
        let puck = world.add_body(disc(0.0, 0.0).velocity([1.7, 0.3])).unwrap();
        for frame in 1..if is_edited { 100 } else { 0 } {
            world.step_to(0.013 * f64::from(frame)).unwrap();
            let wall = world.add_wall(barrier(50.0)).unwrap();
            let zone = world.add_zone(Zone::circle([0.0, 9.0], 1.0).friction(1.0)).unwrap();
            let hole = world.add_hole(Hole::new([-3.0, 0.0], 1.0)).unwrap();
            world.set_wall_enabled(wall, false).unwrap();
            world.set_zone_friction(zone, 2.0).unwrap();
            world.remove_wall(wall).unwrap();
            world.remove_zone(zone).unwrap();
            world.remove_hole(hole).unwrap();
        }
        world.run().unwrap();
        position(&world, puck)
    };
    assert_eq!(rest(true), rest(false));
}

#[test]
fn a_zone_that_is_removed_lets_go_of_a_body_just_taken_far_from_it() {
    let mut world = floor(1.0);
    let zone = world.add_zone(Zone::circle([0.0, 0.0], 0.2).friction(2.0)).unwrap();
    let row = Vec::from_iter((0..100).map(|x| world.add_body(disc(x.into(), 0.0)).unwrap()));
    world.step(1.0).unwrap();
    world.place(row[0], [50.0, 50.0]).unwrap();
    world.remove_zone(zone).unwrap();
    world.launch(row[0], [2.0, 0.0]).unwrap();
    assert_eq!(names(&run_with_a_snapshot(&mut world)), ["stop"]);
    assert_close(position(&world, row[0]).x, 52.0, 1e-12);
}

const LEVEL: Vec2 = Vec2::new(3.0, 3.0);

/// Many are refused, which must repeat too.
fn edit_level(world: &mut World, random: &mut Random) {
    let (at, way) = (random.point(LEVEL), random.direction() * random.scale(0.05, 1.0));
    let pick = random.count(1, 150);
    let wall = world.walls().nth(pick).map(|(id, wall)| (id, wall.is_enabled()));
    let zone = world.zones().nth(pick % 6).map(|it| it.0);
    let hole = world.holes().nth(pick % 4).map(|it| it.0);
    let patch = Zone::circle(at, way.length()).friction(random.scale(0.05, 1.0));
    let _ = match (random.count(0, 9), wall, zone, hole) {
        (0 | 1, Some((wall, _)), ..) => world.remove_wall(wall),
        (2 | 3, Some((wall, is_on)), ..) => world.set_wall_enabled(wall, !is_on),
        (4, _, Some(zone), _) if pick.is_multiple_of(2) => world.remove_zone(zone),
        (4, _, Some(zone), _) => world.set_zone(zone, patch),
        (4, ..) => world.add_zone(patch).map(drop),
        (5, _, _, Some(hole)) => world.remove_hole(hole),
        (5, ..) => world.add_hole(Hole::new(at, 0.1)).map(drop),
        _ => world.add_wall(Wall::segment(at, at + way)).map(drop),
    };
}

/// The other world tries every pair, and forecasts every body afresh after each edit.
#[test]
fn a_level_that_keeps_changing_plays_as_if_all_were_looked_at_again() {
    for number in 0..6 {
        let (mut random, mut world) = (Random::new(16, number), floor(0.1));
        if number % 3 == 2 {
            world.set_floor(Surface::new(0.1).slope([0.0, 0.05])).unwrap();
        }
        world.add_wall(enclosure(3.2)).unwrap();
        (0..250).for_each(|_| edit_level(&mut world, &mut random));
        for body in 0..100 {
            let speed = if number % 2 == 0 || body % 20 == 0 { 2.0 } else { 0.0 };
            let body = disc(0.0, 0.0).at(random.point(LEVEL)).restitution(0.9);
            let _ = world.add_body(body.velocity(random.direction() * speed));
        }
        let (start, mut thorough) = (world.clone(), world.clone());
        let mut dice = [0, 1].map(|_| Random::new(17, number));
        for frame in 1..=200 {
            edit_level(&mut world, &mut dice[0]);
            edit_level(&mut thorough, &mut dice[1]);
            thorough.set_search(Search::AllPairs);
            let time = 0.02 * f64::from(frame);
            assert_eq!(world.step_to(time), thorough.step_to(time), "level {number}");
        }
        assert!(world.impacts() > 10);
        assert_eq!(bits(&world), bits(&thorough), "level {number}");

        // The clone shared all that was not edited, and is as it was.
        let (mut again, mut dice) = (start, Random::new(17, number));
        for frame in 1..=200 {
            edit_level(&mut again, &mut dice);
            step_to(&mut again, 0.02 * f64::from(frame));
        }
        assert_eq!(bits(&again), bits(&world), "level {number}");
    }
}
