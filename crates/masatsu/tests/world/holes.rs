//! Sinking, and coming back.

use masatsu::{Error, EventKind, Hole, State, Vec2};

use crate::support::*;

#[test]
fn a_body_sinks_once_it_is_inside_and_slow_enough() {
    // From a speed of 3 it is over the hole from 2.5 (speed 2) to 4 (speed 1).
    let hole = || Hole::new([3.25, 0.0], 0.75);
    for (hole, time, x, state) in [
        (hole(), 1.0, 2.5, State::Sunk),
        (hole().max_speed(2.5), 1.0, 2.5, State::Sunk),
        (hole().max_speed(1.5), 1.5, 3.375, State::Sunk),
        (hole().max_speed(0.9), 3.0, 4.5, State::Resting),
        (Hole::new([4.0, 0.0], 1.0).max_speed(0.0), 3.0, 4.5, State::Sunk),
    ] {
        let mut world = floor(1.0);
        let cup = world.add_hole(hole).unwrap();
        let puck = world.add_body(disc(0.0, 0.0).velocity([3.0, 0.0])).unwrap();
        let events = play(&mut world);
        let view = world.body(puck).unwrap();
        assert_eq!((view.state(), view.velocity()), (state, Vec2::ZERO));
        assert_eq!(view.hole(), (state == State::Sunk).then_some(cup));
        assert_near(view.position(), [x, 0.0], 1e-12);
        assert_close(world.time(), time, 1e-12);
        let sank =
            matches!(events.last().unwrap().kind, EventKind::Sink { hole, .. } if hole == cup);
        assert_eq!(sank, state == State::Sunk);
    }
}

#[test]
fn only_the_centre_counts() {
    let mut world = floor(1.0);
    world.add_hole(Hole::new([1.0, 0.0], 0.1)).unwrap();
    world.add_body(disc(0.0, 0.1001).velocity([2.0, 0.0])).unwrap();
    assert_eq!(names(&play(&mut world)), ["stop"]);
}

#[test]
fn a_spinning_ball_sinks_in_the_dip_of_its_speed() {
    let mut world = cloth();
    world.add_hole(Hole::new([0.0, 0.0], 1.0).max_speed(0.25)).unwrap();
    let drawn = ball(0.0, 0.0).velocity([1.0, 0.0]).spin([0.0, -6.0 / RADIUS, 0.0]);
    let id = world.add_body(drawn).unwrap();
    assert_eq!(names(&play(&mut world)), ["sink"]);
    assert_close(world.time(), 0.75, 1e-12);
    assert_eq!(world.body(id).unwrap().kinetic_energy(), 0.0);
}

#[test]
fn a_sunk_body_touches_nothing_until_it_is_placed() {
    let mut world = floor(1.0);
    world.add_hole(Hole::new([1.0, 0.0], 0.1).max_speed(0.5)).unwrap();
    let sunk = world.add_body(disc(1.0, 0.0)).unwrap();
    let puck = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0])).unwrap();
    assert_eq!(names(&play(&mut world)), ["sink", "stop"]);
    assert_near(position(&world, puck), [2.0, 0.0], 1e-12);
    assert_eq!(world.body_at([1.0, 0.0]), None);
    assert!(matches!(world.launch(sunk, [1.0, 0.0]), Err(Error::Sunk { .. })));

    world.place(sunk, [3.0, 0.0]).unwrap();
    assert_eq!(world.body(sunk).unwrap().hole(), None);
    world.launch(puck, [2.0, 0.0]).unwrap();
    world.run().unwrap();
    assert_near(position(&world, sunk), [4.1, 0.0], 1e-12);
}

#[test]
fn holes_open_and_close_in_flight() {
    let mut world = floor(1.0);
    let closing = world.add_hole(Hole::new([1.5, 0.0], 0.1)).unwrap();
    let moving = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0])).unwrap();
    let resting = world.add_body(disc(0.0, 1.0)).unwrap();
    world.step_to(0.5).unwrap();
    world.remove_hole(closing).unwrap();
    world.add_hole(Hole::new([0.0, 1.0], 0.1)).unwrap();
    world.run().unwrap();
    assert_eq!(world.body(moving).unwrap().state(), State::Resting);
    assert_eq!(world.body(resting).unwrap().state(), State::Sunk);
}

#[test]
fn a_world_is_not_at_rest_while_a_body_lies_in_a_hole() {
    let mut world = floor(1.0);
    let [puck, _] = [1.0, 2.0].map(|x| world.add_body(disc(x, 0.0)).unwrap());
    world.add_hole(Hole::new([0.0, 0.0], 0.1)).unwrap();
    world.run().unwrap();
    assert!(world.is_at_rest());

    let (mut placed, mut undermined) = (world.clone(), world);
    placed.place(puck, [0.0, 0.0]).unwrap();
    undermined.add_hole(Hole::new([1.0, 0.0], 0.1)).unwrap();
    for mut world in [
        #[cfg(feature = "serde")]
        masatsu::World::restore(placed.snapshot()).unwrap(),
        placed,
        undermined,
    ] {
        assert!(!world.is_at_rest());
        assert_eq!(names(world.step(0.0).unwrap()), ["sink"]);
        assert!(world.is_at_rest());
    }
}
