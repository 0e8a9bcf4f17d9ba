//! Runs of impacts among things that touch, which come at one instant and fastest first.

use masatsu::{EventKind, Limit, Search, Surface, Vec2, Wall};
use masatsu_soak::Random;

use crate::support::*;

/// The speeds of a touching row after its impacts, taken fastest first, and how many there are.
fn row_after(masses: &[f64], mut speeds: Vec<f64>, restitution: f64) -> (Vec<f64>, u64) {
    for count in 0.. {
        let closings = (1..speeds.len()).map(|at| (speeds[at - 1] - speeds[at], at));
        let (closing, at) = closings.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        if closing <= 0.0 {
            return (speeds, count);
        }
        let impulse = (1.0 + restitution) * closing / (1.0 / masses[at - 1] + 1.0 / masses[at]);
        speeds[at - 1] -= impulse / masses[at - 1];
        speeds[at] += impulse / masses[at];
    }
    unreachable!()
}

#[test]
fn a_row_of_any_masses_parts_as_its_impacts_give_fastest_first() {
    let mut random = Random::new(3, 0);
    for case in 0..100 {
        let masses = Vec::from_iter((0..3 + case % 5).map(|_| random.scale(1.0, 4.0)));
        let (axis, restitution) = (random.direction(), random.scale(0.85, 1.0));
        let mut world = floor(0.0);
        world.set_search([Search::Auto, Search::Grid][case % 2]);
        let mut speeds = vec![0.0; masses.len()];
        speeds[0] = 1.0;
        let bodies = Vec::from_iter(masses.iter().zip(&speeds).zip(0..).map(|((&mass, &v), k)| {
            let at = axis * (2.0 * RADIUS * f64::from(k) - v);
            let body = disc(at.x, at.y).mass(mass).restitution(restitution).velocity(axis * v);
            world.add_body(body).unwrap()
        }));
        world.step_to(1.001).unwrap();
        let (expected, impacts) = row_after(&masses, speeds, restitution);
        assert_eq!(world.impacts(), impacts, "case {case}");
        for (&body, speed) in bodies.iter().zip(expected) {
            assert_near(velocity(&world, body), axis * speed, 1e-12);
        }
    }
}

#[test]
fn the_first_impact_on_a_row_is_an_event_of_its_own_and_the_rest_come_together() {
    let mut world = floor(0.0);
    world.add_body(disc(-1.0, 0.0).velocity([1.0, 0.0]).restitution(1.0)).unwrap();
    for place in 1..=5 {
        world.add_body(disc(2.0 * RADIUS * f64::from(place), 0.0).restitution(1.0)).unwrap();
    }
    for impacts in [1, 5] {
        world.run_until(Limit::REST.impacts(1)).unwrap();
        assert_eq!(world.impacts(), impacts);
    }
    let speeds = Vec::from_iter(world.bodies().map(|body| body.velocity().x));
    assert_eq!(speeds, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_disc_that_only_grazes_a_row_is_not_drawn_into_its_impacts() {
    let mut world = floor(0.0);
    let mut add = |x, y, velocity: [f64; 2]| {
        world.add_body(disc(x, y).velocity(velocity).restitution(1.0)).unwrap()
    };
    add(-1.0, 0.0, [1.0, 0.0]);
    let [.., last] = [1.0, 2.0, 3.0].map(|place| add(2.0 * RADIUS * place, 0.0, [0.0; 2]));
    // It is a hair short of its nearest to the middle disc as the row is struck.
    let passer = add(4.0 * RADIUS + 2.0 + 1e-4 * RADIUS, 2.0 * RADIUS, [-2.0, 0.0]);
    world.step_to(1.1).unwrap();
    assert_eq!(world.impacts(), 3);
    assert_eq!([last, passer].map(|it| velocity(&world, it).x), [1.0, -2.0]);
}

#[test]
fn a_disc_that_is_knocked_into_a_corner_meets_both_sides_at_once_whatever_they_are() {
    let [upper, lower] = [0.6, -0.6].map(Vec2::from_angle);
    let face = |out: Vec2| Wall::segment(out * RADIUS - out.perp(), out * RADIUS + out.perp());
    let end = Wall::segment(lower * RADIUS, lower);
    let back = Wall::segment(lower * RADIUS + lower.perp(), lower * RADIUS - lower.perp());
    let gates = vec![face(lower).one_way(true), back.one_way(true)];
    for side in [vec![face(lower)], vec![end], gates] {
        let mut world = floor(0.0);
        for wall in side.into_iter().chain([face(upper)]) {
            world.add_wall(wall.restitution(1.0)).unwrap();
        }
        let struck = world.add_body(disc(0.0, 0.0).restitution(1.0)).unwrap();
        let striker = world.add_body(disc(-0.2, 0.0).velocity([1.0, 0.0]).restitution(1.0));
        world.step_to(0.15).unwrap();
        assert_near(velocity(&world, struck), Vec2::ZERO, 1e-9);
        assert_near(velocity(&world, striker.unwrap()), [-1.0, 0.0], 1e-9);
    }
}

#[test]
fn a_dead_column_lands_on_a_wall_in_few_instants_and_reports_every_impact() {
    let mut world = on(Surface::new(0.0).slope([-0.3, 0.0]));
    world.add_wall(barrier(0.0)).unwrap();
    for place in 0..5 {
        let x = -1.0 - 3.0 * RADIUS * f64::from(place);
        world.add_body(disc(x, 0.0).mass(1.0).restitution(0.0)).unwrap();
    }
    let preview = world.predict(Limit::REST).unwrap();
    for (place, center) in (0..).zip(preview.world.positions()) {
        assert_near(center, Vec2::new(-RADIUS * f64::from(1 + 2 * place), 0.0), 1e-5 * RADIUS);
    }
    let impacts = preview.recording.events().iter().filter_map(|event| match event.kind {
        EventKind::Impact { .. } => Some(event.time.to_bits()),
        _ => None,
    });
    let mut instants = Vec::from_iter(impacts);
    assert_eq!(instants.len() as u64, preview.world.impacts());
    instants.dedup();
    assert!(instants.len() <= 15, "{} instants", instants.len());
}
