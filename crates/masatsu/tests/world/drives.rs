//! Drives, which take the place of the floor's friction.

use masatsu::{Drive, Error, State, Surface, Vec2, Wall, Zone};
use masatsu_soak::Random;

use crate::support::*;

#[test]
fn a_drive_reaches_its_velocity_by_one_parabola_on_any_floor() {
    for number in 0..50 {
        let random = &mut Random::new(71, number);
        let (launch, goal) = (random.direction() * 3.0, random.direction() * 2.0);
        let (mass, force) = (random.scale(0.1, 10.0), random.scale(10.0, 100.0));
        let mut world = on(Surface::new(5.0).static_friction(9.0).drag(3.0).velocity([4.0, 0.0]));
        world.add_zone(Zone::circle([0.0, 0.0], 0.5).friction(0.0)).unwrap();
        let body = disc(0.0, 0.0).velocity(launch).mass(mass).friction_scale(3.0);
        let body = world.add_body(body.drive(Drive::new(goal, force))).unwrap();
        world.step_to(6.0).unwrap();
        let time = mass * launch.distance(goal) / force;
        assert_near(position(&world, body), goal * 6.0 + (launch - goal) * (0.5 * time), 1e-12);
        assert_near(velocity(&world, body), goal, 1e-14);
        assert!(world.event_count() <= 4);
        assert!(matches!(world.run(), Err(Error::NeverStops { .. })));
    }
}

#[test]
fn on_a_slope_it_has_all_its_force_and_no_more() {
    for (force, acceleration) in [(1.21, 0.0), (1.19, -0.005)] {
        let mut world = on(Surface::new(9.0).slope([0.6, 0.0]));
        let body = disc(0.0, 0.0).mass(2.0).drive(Drive::new([0.0, 0.0], force));
        let body = world.add_body(body).unwrap();
        world.step_to(2.0).unwrap();
        assert_near(position(&world, body), [2.0 * acceleration, 0.0], 1e-14);
    }
}

#[test]
fn a_paddle_that_pins_a_puck_is_blocked_and_then_costs_nothing() {
    for mass in [1.0, 1e3, 1e6] {
        let mut world = floor(0.1);
        world.add_wall(barrier(1.0)).unwrap();
        let puck = world.add_body(disc(0.95, 0.0).restitution(0.9)).unwrap();
        let paddle = disc(0.0, 0.0).mass(mass).drive(Drive::new([2.0, 0.0], 50.0 * mass));
        let paddle = world.add_body(paddle).unwrap();
        run_with_a_snapshot(&mut world);
        assert_near(position(&world, puck), [0.95, 0.0], 1e-6);
        assert_near(position(&world, paddle), [0.85, 0.0], 1e-6);
        let events = world.event_count();
        world.set_drive(paddle, Drive::new([2.0, 0.0], 50.0 * mass)).unwrap();
        world.step(100.0).unwrap();
        assert_eq!(world.event_count(), events);
        assert_eq!(world.body(paddle).unwrap().state(), State::Resting);
    }
}

#[test]
fn a_character_that_is_steered_into_a_wall_slides_along_it() {
    let mut world = floor(1.0);
    world.add_wall(Wall::segment([-1.0, 0.05], [100.0, 0.05])).unwrap();
    let body = world.add_body(disc(0.0, 0.0).drive(Drive::new([3.0, 4.0], 20.0))).unwrap();
    world.step_to(10.0).unwrap();
    // With u its lack of speed along the wall, du/dt = −20u/√(u² + 16), so it lags by ∫√(u² + 16) du/20.
    let lag = (7.5 + 8.0 * 2f64.ln()) / 20.0;
    assert_near(position(&world, body), [30.0 - lag, 0.0], 1e-4 * RADIUS);
}

#[test]
fn without_its_drive_a_disc_feels_the_floor_again() {
    let mut world = floor(1.0);
    let body = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0])).unwrap();
    let plain = world.table_hash();
    world.set_drive(body, Drive::new([2.0, 0.0], 1.0)).unwrap();
    assert_ne!(world.table_hash(), plain);
    world.step_to(1.0).unwrap();
    world.set_drive(body, None).unwrap();
    run_with_a_snapshot(&mut world);
    assert_near(position(&world, body), [4.0, 0.0], 1e-14);
}

#[test]
fn a_body_in_a_removed_ones_slot_has_no_drive_or_force() {
    let mut world = floor(1.0);
    let driven = disc(0.0, 0.0).force([1.0, 0.0]).drive(Drive::new([2.0, 0.0], 1.0));
    let old = world.add_body(driven).unwrap();
    world.remove_body(old).unwrap();
    let new = world.add_body(disc(0.0, 0.0)).unwrap();
    assert!(world.set_drive(old, None).is_err());
    let new = world.body(new).unwrap();
    assert_eq!((new.drive(), new.force()), (None, Vec2::ZERO));
}

#[test]
fn a_bad_drive_is_refused_by_name() {
    let mut world = floor(1.0);
    let [flat, round] = [disc(0.0, 0.0), ball(1.0, 0.0)].map(|it| world.add_body(it).unwrap());
    let before = world.state_hash();
    for (body, drive, words) in [
        (round, Drive::new([1.0, 0.0], 1.0), "a ball cannot be driven"),
        (flat, Drive::new([f64::NAN, 0.0], 1.0), "drive.velocity"),
        (flat, Drive::new([1.0, 0.0], -1.0), "drive.max_force"),
        (flat, Drive::new([1.0, 0.0], f64::INFINITY), "drive.max_force"),
    ] {
        let message = world.set_drive(body, drive).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(world.add_body(ball(2.0, 0.0).drive(Drive::new([0.0, 0.0], 1.0))).is_err());
    assert_eq!(world.state_hash(), before);
}

#[test]
fn a_drive_that_barely_heads_into_a_wall_slides_along_it_with_little_work() {
    for lean in [1e-11, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-3] {
        let mut world = floor(0.0);
        world.add_wall(barrier(RADIUS).restitution(0.0)).unwrap();
        let goal = Vec2::new(lean, 1.0);
        let body = disc(0.0, 0.0).velocity(goal).mass(1.0).drive(Drive::new(goal, 100.0));
        let body = world.add_body(body).unwrap();
        world.step_to(8.0).unwrap();
        assert_near(position(&world, body), [0.0, 8.0], 2e-6 * RADIUS);
        assert!(world.event_count() < 300, "{} at {lean:e}", world.event_count());
    }
}
