//! Lasting contact with curved walls, and among the slowest discs of a break.

use std::f64::consts::PI;

use masatsu::{Ending, Limit, Vec2, Wall};
use masatsu_soak::{Random, table_shot};

use crate::support::*;

#[test]
fn every_piece_of_a_break_obeys_the_friction_law_unless_the_disc_is_in_contact() {
    let shots = (0..600).map(|number| table_shot(&mut Random::new(5, number)));
    let mut pressing = 0;
    for trial in shots.filter(|trial| trial.family == "break") {
        let mut world = trial.world;
        let deceleration = world.floor().get_friction() * world.gravity();
        let mut has_pressed = false;
        while world.run_until(Limit::REST.events(1)) == Ok(Ending::Events) {
            has_pressed |= world.bodies().any(|body| body.is_in_contact());
            for body in world.bodies().filter(|body| !body.is_in_contact()) {
                // Just before a stop, the direction of the velocity is lost in rounding.
                if body.velocity().length() > 1e-3 {
                    let friction = body.velocity().normalize_or_zero() * -deceleration;
                    assert_near(
                        body.acceleration(),
                        friction,
                        1e-12 * (1.0 + 1.0 / body.velocity().length()),
                    );
                }
            }
        }
        pressing += usize::from(has_pressed);
    }
    assert!(pressing > 10);
}

#[test]
fn a_dead_disc_loses_a_cosine_at_each_corner_of_a_fine_polygon() {
    for sides in [200, 2_000, 20_000] {
        let turn = 2.0 * PI / f64::from(sides);
        let reach = (1.0 + RADIUS) / (0.5 * turn).cos();
        let corners = (0..sides).map(|k| Vec2::from_angle((f64::from(k) + 0.5) * turn) * reach);
        let mut world = floor(0.0);
        world.add_wall(Wall::polygon(corners)).unwrap();
        let puck = world.add_body(disc(1.0, 0.0).velocity([0.0, 1.0]).restitution(0.0)).unwrap();
        world.step_to(3.0).unwrap();
        let corners_passed = (position(&world, puck).to_angle() / turn).round();
        let lost = 1.0 - turn.cos().powf(corners_passed);
        assert_close(1.0 - velocity(&world, puck).length(), lost, 0.02 * lost);
    }
}

#[test]
fn round_a_frictionless_ring_energy_stays_level_at_every_moment() {
    let mut world = floor(0.0);
    world.add_wall(Wall::circle([0.0, 0.0], 1.0 + RADIUS)).unwrap();
    let puck = world.add_body(disc(1.0, 0.0).velocity([0.0, 1.0])).unwrap();
    for _ in 0..10_000 {
        world.step(0.001).unwrap();
        assert_close(world.kinetic_energy(), 0.5, 1e-11);
    }
    assert_near(position(&world, puck), Vec2::from_angle(10.0), 1e-5);
}

#[test]
fn a_long_train_goes_round_a_ring_as_one_disc_would() {
    let mut world = floor(1.0);
    world.add_wall(Wall::circle([0.0, 0.0], 1.0 + RADIUS)).unwrap();
    let angles = (0..14).map(|place| f64::from(place) * 2.0 * RADIUS.asin());
    for outward in angles.clone().map(Vec2::from_angle) {
        world.add_body(disc(outward.x, outward.y).velocity(outward.perp() * 2.0)).unwrap();
    }
    world.run().unwrap();
    for (place, angle) in world.positions().zip(angles) {
        assert_near(place, Vec2::from_angle(angle + 2.0), 2e-5);
    }
}

#[test]
fn a_ball_rolls_round_a_stadium_without_a_bounce() {
    let mut world = cloth();
    for y in [-1.0, 1.0] {
        world.add_wall(Wall::segment([0.0, y], [2.0, y])).unwrap();
    }
    world.add_wall(Wall::arc([2.0, 0.0], 1.0, 270.0, 90.0)).unwrap();
    world.add_wall(Wall::arc([0.0, 0.0], 1.0, 90.0, 270.0)).unwrap();
    let ball = world.add_body(rolling_ball(1.0, -0.95, 1.5)).unwrap();
    world.run().unwrap();
    // It rolls 11.25: one lap, the half straight, and the rest on the first curve.
    let on_curve = 11.25 - (4.0 + 2.0 * PI * 0.95) - 1.0;
    let expected = Vec2::new(2.0, 0.0) + Vec2::from_angle(on_curve / 0.95 - PI / 2.0) * 0.95;
    assert_eq!(world.impacts(), 0);
    assert_near(position(&world, ball), expected, 2e-5);
}

#[test]
fn topspin_cannot_drive_a_ball_through_an_opening_that_is_too_narrow() {
    let mut world = cloth();
    world.add_wall(Wall::arc([0.0, 0.0], 0.2, 10.0, 350.0)).unwrap();
    let ball = world.add_body(ball(0.1, 0.001).spin([0.0, 100.0, 0.0]).restitution(0.0)).unwrap();
    world.set_event_budget(20_000);
    world.run().unwrap();
    let end = Vec2::from_angle(10f64.to_radians()) * 0.2;
    let seat = end.x - (RADIUS * RADIUS - end.y * end.y).sqrt();
    assert_near(position(&world, ball), [seat, 0.0], 1e-4);
}

#[test]
fn a_disc_slides_round_a_stadium_without_a_bounce_however_it_is_turned() {
    for k in (0..30).map(f64::from) {
        let degrees = 11.7 * k;
        let axis = Vec2::from_angle(degrees.to_radians());
        let mut world = floor(2.0);
        for (side, turn) in [(1.0, -90.0), (-1.0, 90.0)] {
            let middle = axis.perp() * side;
            world.add_wall(Wall::segment(middle - axis, middle + axis)).unwrap();
            let from = degrees + turn;
            world.add_wall(Wall::arc(axis * side, 1.0, from, from + 180.0)).unwrap();
        }
        let (start, speed) = (axis.perp() * (RADIUS - 1.0), 4.0 + 0.2 * k);
        world.add_body(disc(start.x, start.y).velocity(axis * speed)).unwrap();
        world.run().unwrap();
        assert_eq!(world.impacts(), 0, "turned by {degrees}");
        assert_close(world.time(), speed / 2.0, 1e-4);
    }
}

#[test]
fn in_a_round_channel_a_disc_with_no_friction_stops_with_the_one_that_it_pushes() {
    for k in (0..20).map(f64::from) {
        let (speed, mass) = (0.5 + 0.1 * k, 2.0 - 0.07 * k);
        let mut world = floor(2.0);
        for radius in [1.0 - RADIUS, 1.0 + RADIUS] {
            world.add_wall(Wall::circle([0.0, 0.0], radius)).unwrap();
        }
        let [behind, ahead] = [k, k + 2.0 * RADIUS.asin()]
            .map(Vec2::from_angle)
            .map(|outward| disc(outward.x, outward.y).velocity(outward.perp() * speed));
        world.add_body(behind.friction_scale(0.0).mass(mass)).unwrap();
        world.add_body(ahead).unwrap();
        world.run_until(Limit::REST.time(10.0)).unwrap();
        assert_close(world.time(), speed * (1.0 + mass) / 2.0, 2e-5);
    }
}
