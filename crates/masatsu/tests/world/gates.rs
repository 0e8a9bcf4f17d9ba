//! One-way walls.

use masatsu::{Cast, Surface, Vec2, Wall};
use masatsu_soak::Random;

use crate::support::*;

/// It lets through what goes toward +x, and has this many parts.
fn gate(x: f64, parts: u32) -> Wall {
    let y = |at| 4.0 - 8.0 * f64::from(at) / f64::from(parts);
    Wall::polyline((0..=parts).map(|at| [x, y(at)])).one_way(true)
}

#[test]
fn a_disc_enters_a_trap_from_anywhere_and_never_leaves() {
    let ring = (0..40).map(|at| Vec2::from_angle(f64::from(at * 9).to_radians()) * 1.2);
    for trap in [enclosure(1.0), Wall::circle([0.0, 0.0], 1.0), Wall::polygon(ring)] {
        for number in 0..40 {
            let random = &mut Random::new(73, number);
            let corner = Vec2::new(1.0, 1.0);
            let [start, via] = match number {
                0 => [corner * 2.0, Vec2::ZERO],
                _ => [random.direction() * 3.0, random.direction() * 0.5],
            };
            let mut world = floor(0.0);
            world.add_wall(trap.clone().one_way(true)).unwrap();
            let body = world.add_body(disc(0.0, 0.0).at(start).velocity(via - start)).unwrap();
            world.step_to(1.0).unwrap();
            assert_near(position(&world, body), via, 1e-12);
            world.step_to(30.0).unwrap();
            assert!(position(&world, body).length() < 1.35 && world.impacts() > 20, "{number}");
        }
    }
}

#[test]
fn a_disc_that_climbs_through_a_gate_falls_back_and_rests_on_it() {
    let mut world = on(Surface::new(0.1).slope([0.6, 0.0]));
    world.add_wall(gate(1.0, 1)).unwrap();
    let body = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0]).restitution(0.5)).unwrap();
    world.step_to(0.55).unwrap();
    run_with_a_snapshot(&mut world);
    assert_near(position(&world, body), [1.05, 0.0], 1e-6);
}

#[test]
fn one_parabola_can_pass_a_gate_and_come_back_to_it() {
    let mut world = on(Surface::new(0.0).slope([0.5, 0.0]));
    world.add_wall(gate(0.7, 1)).unwrap();
    world.add_body(disc(0.0, 0.0).velocity([1.0, 0.0])).unwrap();
    run_to_impact(&mut world);
    assert_close(world.time(), 3.0, 1e-12);
}

#[test]
fn a_disc_that_is_not_yet_clear_goes_back_and_catches_on_no_joint() {
    for x in [0.97, 1.0, 1.04] {
        let mut world = floor(1.0);
        world.add_wall(gate(1.0, 80)).unwrap();
        let body = world.add_body(disc(x, 0.0).velocity([-0.28, 0.96])).unwrap();
        run_with_a_snapshot(&mut world);
        assert_near(position(&world, body), [x - 0.14, 0.48], 1e-12);
    }
}

#[test]
fn a_row_is_pushed_through_a_gate_as_if_it_were_not_there() {
    let (mut world, [rear, _]) = pushing_pair(0.3);
    world.add_wall(gate(0.02, 2)).unwrap();
    world.add_wall(gate(1.0, 2)).unwrap();
    world.run().unwrap();
    assert_near(position(&world, rear), [2.0, 0.0], 1e-9);
}

#[test]
fn a_cast_sees_a_gate_from_its_left_alone() {
    let mut world = floor(1.0);
    world.add_wall(gate(1.0, 2)).unwrap();
    world.add_wall(Wall::circle([5.0, 0.0], 1.0).one_way(true)).unwrap();
    for radius in [0.0, 0.25] {
        let reach = |from: f64, way: f64| {
            world.cast(Cast::new([from, 0.0], [way, 0.0]).radius(radius)).unwrap().unwrap().distance
        };
        assert_close(reach(0.0, 1.0), 6.0 - radius, 1e-9);
        assert_close(reach(3.0, -1.0), 2.0 - radius, 1e-9);
    }
}
