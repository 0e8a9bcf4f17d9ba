//! Edges of zones toward which bodies are pushed from both sides.

use core::f64::consts::TAU;

use masatsu::{Surface, Vec2, World, Zone};

use crate::support::*;

/// Its floor runs `along`, and falls by `fall`. The sides rise by these sines.
fn valley(floor: Surface, along: Vec2, fall: f64, [left, right]: [f64; 2]) -> World {
    let mut world = on(floor);
    for (side, rise) in [(along.perp(), left), (-along.perp(), right)] {
        let corners =
            [along * -99.0, along * 99.0, along * 99.0 + side * 9.0, along * -99.0 + side * 9.0];
        world.add_zone(Zone::polygon(corners).slope(side * rise - along * fall)).unwrap();
    }
    world
}

#[test]
fn a_body_slides_down_a_valley_with_the_friction_of_both_sides() {
    for angle in [0.0, 0.3, 2.0] {
        let along = Vec2::from_angle(angle);
        let mut world = valley(Surface::new(0.1), along, 0.2, [0.6, 0.2]);
        let body = world.add_body(disc(0.0, 0.0)).unwrap();
        world.step_to(5.0).unwrap();
        // It spends three times as long on the side that pushes a third as hard.
        let friction = 0.1 * (0.25 * upright(0.4f64.sqrt()) + 0.75 * upright(0.08f64.sqrt()));
        assert_near(position(&world, body), along * (12.5 * (0.2 - friction)), 1e-6);
        assert!(world.event_count() < 100, "{}", world.event_count());
    }
}

#[test]
fn a_ball_that_rocks_along_a_valley_ends_on_its_floor() {
    let along = Vec2::from_angle(0.7);
    let mut world = valley(Surface::new(1.0).rolling_friction(0.02), along, 0.0, [0.2, 0.3]);
    let start = along.perp() * 0.2;
    let body = world.add_body(ball(start.x, start.y).velocity(along)).unwrap();
    world.run().unwrap();
    assert_close(position(&world, body).dot(along.perp()), 0.0, 2e-5 * RADIUS);
    assert!(world.event_count() < 100_000, "{}", world.event_count());
}

#[test]
fn a_force_lifts_a_body_out_of_a_crease_only_if_it_beats_that_side() {
    for (force, acceleration) in [(0.6, 0.0), (0.7, 0.02), (-0.3, 0.0), (-0.5, -0.124)] {
        let mut world = valley(Surface::new(0.1), Vec2::new(1.0, 0.0), 0.0, [0.6, 0.28]);
        let body = world.add_body(disc(0.0, 0.0)).unwrap();
        world.run().unwrap();
        let start = world.time();
        world.set_force(body, [0.0, force]).unwrap();
        world.step_to(start + 2.0).unwrap();
        assert_close(position(&world, body).y, 2.0 * acceleration, 1e-5);
    }
}

#[test]
fn a_funnel_of_flat_faces_gathers_a_body_at_its_point() {
    for faces in [3, 4, 5, 8] {
        let mut world = on(Surface::new(0.05));
        let corner =
            |at: u32| Vec2::from_angle(0.2 + TAU * f64::from(at % faces) / f64::from(faces));
        for at in 0..faces {
            let outward = (corner(at) + corner(at + 1)).normalize_or_zero();
            let face = Zone::polygon([Vec2::ZERO, corner(at) * 9.0, corner(at + 1) * 9.0]);
            world.add_zone(face.slope(outward * 0.4)).unwrap();
        }
        let body = world.add_body(disc(1.0, 0.3).velocity([0.0, 0.4])).unwrap();
        world.run().unwrap();
        assert_near(position(&world, body), Vec2::ZERO, 1e-4 * RADIUS);
        assert!(world.event_count() < 20_000, "{faces}: {}", world.event_count());
    }
}

#[test]
fn a_belt_holds_a_body_at_the_foot_of_a_ramp() {
    let mut world = on(Surface::new(0.2).velocity([0.5, 0.0]));
    let ramp = Zone::polygon(rectangle([1.0, -1.0], [9.0, 1.0])).slope([0.5, 0.0]);
    world.add_zone(ramp.velocity([0.0, 0.0])).unwrap();
    let body = world.add_body(disc(0.0, 0.0)).unwrap();
    world.run().unwrap();
    assert_near(position(&world, body), [1.0, 0.0], 2e-5 * RADIUS);
}

#[test]
fn a_body_runs_on_along_the_edge_of_a_zone_that_would_push_it_out() {
    for angle in [0.0, 0.7, 2.0] {
        let along = Vec2::from_angle(angle);
        let corners = rectangle([1.0, 0.0], [3.0, 1.0]).map(|[x, y]| along * x + along.perp() * y);
        let (belt, ramp) = (-along.perp(), along.perp() * 0.3);
        for zone in [Zone::polygon(corners).velocity(belt), Zone::polygon(corners).slope(ramp)] {
            let mut world = floor(0.1);
            world.add_zone(zone).unwrap();
            let body = world.add_body(disc(0.0, 0.0).velocity(along)).unwrap();
            world.set_event_budget(100);
            world.run().unwrap();
            assert_near(position(&world, body), along * 5.0, 1e-9);
        }
    }
}

#[test]
fn a_ball_beside_a_belt_keeps_its_rolling_friction() {
    for angle in [0.0, 0.5, 0.79, 2.2] {
        let along = Vec2::from_angle(angle);
        let corners = rectangle([-1.0, 0.0], [9.0, 1.0]).map(|[x, y]| along * x + along.perp() * y);
        let mut world = on(Surface::new(1.0).rolling_friction(0.1));
        world.add_zone(Zone::polygon(corners).velocity(along - along.perp() * 2.0)).unwrap();
        let body = world.add_body(ball(0.0, 0.0).velocity(along * 0.7)).unwrap();
        world.run().unwrap();
        // It slips for 0.2, from 0.7 down to 0.5, and then rolls.
        assert_near(position(&world, body), along * (0.12 + 1.25), 1e-7);
        assert!(!world.body(body).unwrap().is_in_contact());
    }
}

#[test]
fn nothing_holds_a_body_where_two_belts_cross() {
    for x in [0.0, 1e-6, 0.1] {
        let mut world = floor(2.0);
        let [lower, upper] =
            [rectangle([-3.0, -0.5], [3.0, 0.5]), rectangle([0.0, -3.0], [1.0, 3.0])];
        world.add_zone(Zone::polygon(lower).velocity([1.0, 0.0])).unwrap();
        world.add_zone(Zone::polygon(upper).velocity([0.0, 1.0])).unwrap();
        let body = world.add_body(disc(x, 0.5)).unwrap();
        world.run().unwrap();
        assert_near(position(&world, body), [x, 3.25], 1e-9);
    }
}

#[test]
fn a_body_comes_to_rest_where_two_creases_cross() {
    for start in [disc(-0.5, -0.2), disc(0.4, 0.3), ball(0.3, -0.4)] {
        let mut world = on(Surface::new(0.05).rolling_friction(0.02).slope([-0.3, -0.2]));
        let (right, top) = ([0.0, -9.0], [-9.0, 0.0]);
        world.add_zone(Zone::polygon(rectangle(right, [9.0, 9.0])).slope([0.3, -0.2])).unwrap();
        world.add_zone(Zone::polygon(rectangle(top, [9.0, 9.0])).slope([0.0, 0.4])).unwrap();
        let body = world.add_body(start).unwrap();
        world.set_event_budget(50_000);
        world.run().unwrap();
        assert_near(position(&world, body), Vec2::ZERO, 1e-4 * RADIUS);
    }
}

#[test]
fn a_round_crease_holds_a_body() {
    let mut world = on(Surface::new(0.02).slope([0.0, -0.3]));
    world.add_zone(Zone::circle([0.0, 0.0], 1.0).slope([0.0, 0.3])).unwrap();
    let body = world.add_body(disc(0.6, -0.8)).unwrap();
    for time in 1..40 {
        world.step_to(f64::from(time)).unwrap();
        assert_close(position(&world, body).length(), 1.0, 1e-4 * RADIUS);
    }
    // The pulls cancel along the crease too, so it has no reason to move.
    assert_near(position(&world, body), [0.6, -0.8], 1e-4 * RADIUS);
    assert!(world.is_at_rest());
}

#[test]
fn a_heap_in_a_valley_settles() {
    for count in [3, 8, 24] {
        let mut world = valley(Surface::new(0.1), Vec2::new(1.0, 0.0), 0.2, [0.4, 0.3]);
        world.add_wall(barrier(1.0)).unwrap();
        for at in 0..count {
            let (x, y) = (0.8 - 0.13 * f64::from(at / 3), 0.17 * f64::from(at % 3) - 0.15);
            world.add_body(disc(x, y).restitution(0.4)).unwrap();
        }
        world.run().unwrap();
        assert!(world.positions().all(|place| place.y.abs() < 0.4 && place.x > -1.0));
        assert!(world.event_count() < 500_000, "{count}: {}", world.event_count());
    }
}
