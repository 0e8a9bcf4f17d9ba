//! Belts, which are a level floor seen from a moving frame.

use masatsu::{Error, Limit, State, Surface, Vec2, Wall, Zone};
use masatsu_soak::Random;

use crate::support::*;

#[test]
fn a_shot_on_a_belt_is_the_same_shot_carried_along() {
    for number in 0..60 {
        let random = &mut Random::new(62, number);
        let (belt, launch) =
            (random.direction() * 2.0, Vec2::new(2.0, 0.0) + random.direction() * 0.2);
        let kind = if number % 2 == 0 { disc } else { ball };
        let slope = random.pick(&[Vec2::ZERO, Vec2::new(0.02, 0.05)]);
        let [fixed, carried] = [Vec2::ZERO, belt].map(|belt| {
            let mut world = on(Surface::new(1.0).rolling_friction(0.1).velocity(belt).slope(slope));
            world.add_body(kind(0.0, 0.0).velocity(launch + belt).restitution(0.0)).unwrap();
            world.add_body(kind(0.3, 0.0).velocity(belt).friction_scale(2.0)).unwrap();
            world.step_to(30.0).unwrap();
            world
        });
        assert!(fixed.is_at_rest() && fixed.impacts() > 0);
        for (fixed, carried) in fixed.bodies().zip(carried.bodies()) {
            assert_near(carried.position() - belt * 30.0, fixed.position(), 1e-5);
            assert_eq!((carried.velocity(), carried.spin()), (belt, [0.0; 3]));
        }
    }
}

#[test]
fn a_belt_holds_a_ball_on_a_wall_where_it_rests_and_turns() {
    let mut world = on(Surface::new(1.0).rolling_friction(0.1).velocity([1.0, 0.0]));
    let wall = world.add_wall(barrier(1.0)).unwrap();
    let body = world.add_body(ball(0.0, 0.0).restitution(0.3)).unwrap();
    world.run().unwrap();
    let held = world.body(body).unwrap();
    assert_eq!((held.state(), held.velocity()), (State::Resting, Vec2::ZERO));
    assert_near(held.position(), [0.95, 0.0], 1e-6);
    assert_close(held.spin()[1], -1.0 / RADIUS, 1e-9);

    world.remove_wall(wall).unwrap();
    assert!(matches!(world.run(), Err(Error::NeverStops { .. })));
}

#[test]
fn a_slanting_wall_steers_a_disc_at_the_belts_speed_along_it() {
    let mut world = on(Surface::new(1.0).velocity([1.0, 0.0]));
    world.add_wall(Wall::segment([0.0, -1.0], [600.0, 799.0])).unwrap();
    let body = world.add_body(disc(0.0, 0.0).restitution(0.2)).unwrap();
    world.step_to(60.0).unwrap();
    assert_near(velocity(&world, body), [0.36, 0.48], 1e-6);
    assert!(world.event_count() < 2_000, "{}", world.event_count());
}

#[test]
fn a_belt_can_be_started_and_reversed_between_steps() {
    let mut world = floor(1.0);
    let strip = Zone::polygon(rectangle([-9.0, -1.0], [9.0, 1.0]));
    let zone = world.add_zone(strip.clone()).unwrap();
    let body = world.add_body(disc(0.0, 0.0)).unwrap();
    world.set_zone(zone, strip.clone().velocity([1.0, 0.0])).unwrap();
    world.step_to(2.0).unwrap();
    assert_close(position(&world, body).x, 1.5, 1e-14);
    world.set_zone(zone, strip.velocity([-1.0, 0.0])).unwrap();
    world.run_until(Limit::REST).unwrap();
    assert_close(position(&world, body).x, -9.5, 1e-12);
}

#[test]
fn a_ball_taken_off_a_belt_leaves_the_world_at_rest() {
    let mut world = on(Surface::new(1.0).velocity([1.0, 0.0]));
    let body = world.add_body(ball(0.0, 0.0)).unwrap();
    world.step(1.0).unwrap();
    world.remove_body(body).unwrap();
    assert!(world.is_at_rest());
}
