//! Walls that add speed to a rebound.

use masatsu::{Aim, Surface, Vec2, Wall};
use masatsu_soak::Random;

use crate::support::*;

#[test]
fn a_kick_adds_to_the_speed_along_the_normal_whatever_the_mass() {
    for number in 0..100 {
        let random = &mut Random::new(72, number);
        let (bounce, kick) = (random.pick(&[0.0, 0.4, 1.0]), random.scale(0.01, 5.0));
        let (normal, closing, along) =
            (random.direction(), random.scale(0.1, 5.0), random.between(-1.0, 1.0));
        let mut world = floor(0.0);
        let ends = [50.0, -50.0].map(|way| normal.perp() * way - normal);
        world.add_wall(Wall::polyline(ends).kick(kick)).unwrap();
        let body = disc(0.0, 0.0).velocity(normal.perp() * along - normal * closing);
        let body = world.add_body(body.restitution(bounce).mass(random.scale(0.1, 9.0))).unwrap();
        run_to_impact(&mut world);
        let expected = normal.perp() * along + normal * (bounce * closing + kick);
        assert_near(velocity(&world, body), expected, 1e-12);
    }
}

#[test]
fn two_bumpers_met_at_once_each_give_their_kick_and_a_joint_gives_one() {
    let corner = [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0]];
    let straight = [[1.0, 1.0], [1.0, 0.0], [1.0, -1.0]];
    for (points, speed) in [(corner, 1.0 + 3.0 * 2f64.sqrt()), (straight, 4.0)] {
        let mut world = floor(0.0);
        world.add_wall(Wall::polyline(points).kick(3.0)).unwrap();
        let body = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0]).restitution(0.5)).unwrap();
        world.step_to(0.6).unwrap();
        assert_near(velocity(&world, body), [-speed, 0.0], 1e-12);
    }
}

#[test]
fn a_body_that_only_leans_on_a_bumper_gets_no_kick() {
    let mut world = on(Surface::new(0.1).slope([-0.5, 0.0]));
    world.add_wall(barrier(RADIUS).kick(2.0)).unwrap();
    let body = world.add_body(disc(0.0, 0.0)).unwrap();
    world.run().unwrap();
    assert_eq!((position(&world, body), world.impacts()), (Vec2::ZERO, 0));
}

#[test]
fn a_kick_can_be_changed_in_flight() {
    let mut world = floor(1.0);
    let wall = world.add_wall(barrier(1.55)).unwrap();
    let body = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0]).restitution(0.5)).unwrap();
    world.step_to(0.5).unwrap();
    let before = world.state_hash();
    assert!(world.set_wall_kick(wall, -1.0).unwrap_err().to_string().contains("kick"));
    assert_eq!(world.state_hash(), before);
    world.set_wall_kick(wall, 1.5).unwrap();
    assert_ne!(world.state_hash(), before);
    run_with_a_snapshot(&mut world);
    assert_near(position(&world, body), [-0.5, 0.0], 1e-12);
}

#[test]
fn a_restitution_above_one_points_to_kick() {
    let mut world = floor(1.0);
    let of_wall = world.add_wall(barrier(1.0).restitution(1.2)).unwrap_err();
    let of_body = world.add_body(disc(0.0, 0.0).restitution(1.2)).unwrap_err();
    assert!([of_wall, of_body].iter().all(|error| error.to_string().contains("kick")));
}

#[test]
fn aim_finds_a_bank_off_a_bumper() {
    let mut world = floor(1.0);
    world.add_wall(barrier(1.0).kick(1.0)).unwrap();
    let body = world.add_body(disc(0.0, 0.0).restitution(0.5)).unwrap();
    let aimed = world.aim(&Aim::stop_at(body, [-1.0, 1.5]).banks(1)).unwrap();
    world.launch(body, aimed.shots[0].velocity).unwrap();
    world.run().unwrap();
    assert_eq!(world.impacts(), 1);
    assert_near(position(&world, body), [-1.0, 1.5], 1e-5);
}
