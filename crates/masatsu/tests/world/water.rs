//! Holes of any outline.

use masatsu::{Aim, ShapedHole, State, Surface};
use masatsu_soak::Random;

use crate::support::*;

/// A U that opens toward +y. Along y = 0 its arms are from 1 to 2 and from 3 to 4.
fn pond() -> ShapedHole {
    let corners = [(1, 1), (1, -2), (4, -2), (4, 1), (3, 1), (3, -1), (2, -1), (2, 1)];
    ShapedHole::polygon(corners.map(|(x, y)| [f64::from(x), f64::from(y)]))
}

#[test]
fn a_disc_sinks_where_it_is_first_inside_and_slow_enough() {
    for number in 0..200 {
        let random = &mut Random::new(74, number);
        let (speed, limit) = (random.between(1.0, 3.5), random.between(0.0, 2.0));
        let mut world = floor(1.0);
        world.add_shaped_hole(pond().max_speed(limit)).unwrap();
        let body = world.add_body(disc(0.0, 0.0).velocity([speed, 0.0])).unwrap();
        run_with_a_snapshot(&mut world);
        let (slow, end) = (0.5 * (speed * speed - limit * limit), 0.5 * speed * speed);
        let sinks = |[near, far]: [f64; 2]| Some(slow.max(near)).filter(|&at| at <= far.min(end));
        let sunk = sinks([1.0, 2.0]).or(sinks([3.0, 4.0]));
        assert_near(position(&world, body), [sunk.unwrap_or(end), 0.0], 1e-12);
        assert_eq!(world.body(body).unwrap().state() == State::Sunk, sunk.is_some());
    }
}

#[test]
fn a_body_that_is_left_in_it_sinks_and_one_in_its_bay_does_not() {
    let mut world = on(Surface::new(1.0));
    let [wet, dry] = [1.5, 2.5].map(|x| world.add_body(disc(x, 0.0)).unwrap());
    let hole = world.add_shaped_hole(pond().max_speed(0.0)).unwrap();
    assert_eq!([[1.5, 0.0], [2.5, 0.0]].map(|at| world.hole_at(at)), [Some(hole), None]);
    world.run().unwrap();
    assert_eq!([wet, dry].map(|body| world.body(body).unwrap().hole()), [Some(hole), None]);
}

#[test]
fn as_a_round_hole_it_is_a_circle_inside_that_aim_can_reach() {
    let mut world = floor(1.0);
    let hole = world.add_shaped_hole(pond().max_speed(0.2)).unwrap();
    let circle = *world.hole(hole).unwrap();
    assert_close(circle.radius(), 0.5, 0.05);
    assert_eq!(world.hole_at(circle.center()), Some(hole));
    let body = world.add_body(disc(2.5, 5.0)).unwrap();
    let aimed = world.aim(&Aim::sink(body, body)).unwrap();
    world.launch(body, aimed.shots[0].velocity).unwrap();
    world.run().unwrap();
    assert_eq!(world.body(body).unwrap().hole(), Some(hole));
}

#[test]
fn an_outline_with_no_area_is_refused() {
    let mut world = floor(1.0);
    let there_and_back = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    for points in [&there_and_back[..], &there_and_back[..2], &[[0.0, f64::NAN]; 3], &[]] {
        let error = world.add_shaped_hole(ShapedHole::polygon(points.iter().copied())).unwrap_err();
        assert!(error.to_string().starts_with("points"), "{error}");
    }
    assert_eq!(world.holes().count(), 0);
}
