//! Moving walls that leave bodies no room.

use masatsu::{Event, Limit, Recording, Surface, Vec2, Wall, WallMotion, World};
use masatsu_soak::Random;

use crate::support::*;

fn press(stroke: f64) -> WallMotion {
    WallMotion::new().velocity([1.0, 0.0]).reverse_every(stroke)
}

fn crushes(events: &[Event]) -> usize {
    names(events).into_iter().filter(|name| *name == "crush").count()
}

fn crushes_until(world: &mut World, time: f64) -> usize {
    let mut recording = Recording::events_only();
    world.record(Limit::REST.time(time), &mut recording).unwrap();
    crushes(recording.events())
}

#[test]
fn a_row_is_crushed_one_by_one_and_left_against_the_wall_at_any_angle() {
    for number in 0..24 {
        let along =
            if number < 4 { Vec2::new(1.0, 0.0) } else { Random::new(8, number).direction() };
        let (restitution, count) = ([0.0, 0.3, 0.9, 1.0][number as usize % 4], 1 + number % 3);
        // Off the axes, thousands of elastic impacts let rounding buckle a row.
        let count = if restitution == 1.0 && number >= 4 { 1 } else { count };
        let mut world = cloth();
        let wall = |at: f64| Wall::segment(along * at - along.perp(), along * at + along.perp());
        world.add_wall(wall(0.0).motion(WallMotion::new().velocity(along))).unwrap();
        world.add_wall(wall(1.0)).unwrap();
        for at in 0..count {
            let body = if number % 5 == 0 { ball(0.0, 0.0) } else { disc(0.0, 0.0) };
            world
                .add_body(body.at(along * (0.7 - 0.2 * at as f64)).restitution(restitution))
                .unwrap();
        }
        assert_eq!(crushes(&play(&mut world)), count as usize, "{number}");
        for (at, place) in (0..).zip(world.positions()) {
            assert_near(place, along * (0.95 - 0.1 * f64::from(at)), 4e-3 * RADIUS);
        }
    }
}

#[test]
fn a_crushed_disc_keeps_its_speed_along_the_wall() {
    let mut world = floor(0.0);
    world.add_wall(barrier(0.0).motion(WallMotion::new().velocity([1.0, 0.0]))).unwrap();
    world.add_wall(barrier(1.0)).unwrap();
    let body = world.add_body(disc(0.5, 0.0).velocity([0.0, 0.3]).restitution(0.6)).unwrap();
    assert_eq!(crushes_until(&mut world, 2.0), 1);
    assert_near(velocity(&world, body), [0.0, 0.3], 1e-9);
    assert_near(position(&world, body), [0.95, 0.6], 1e-4);
}

#[test]
fn a_wedge_squirts_a_disc_out_unless_it_is_all_but_parallel() {
    for (tilt, is_crushed) in [(0.2, false), (0.02, false), (0.005, true), (1e-7, true)] {
        let mut world = floor(0.0);
        world.add_wall(barrier(0.0).motion(press(1.5))).unwrap();
        let slant = Vec2::from_angle(-tilt).perp();
        world
            .add_wall(Wall::segment(Vec2::new(1.0, 0.0) - slant, Vec2::new(1.0, 0.0) + slant * 9.0))
            .unwrap();
        let body = world.add_body(disc(0.5, 0.0).restitution(0.0)).unwrap();
        assert_eq!(crushes_until(&mut world, 0.91), usize::from(is_crushed), "{tilt}");
        let expected = if is_crushed { slant * tilt.sin() } else { slant / tilt.sin() };
        assert_near(velocity(&world, body), expected, 0.02 * expected.length() + 1e-6);
    }
}

#[test]
fn a_disc_in_a_corner_stays_there() {
    let mut world = floor(1.0);
    world.add_wall(Wall::polyline([[0.0, 1.0], [1.0, 0.0], [0.0, -1.0]])).unwrap();
    world.add_wall(barrier(0.0).motion(WallMotion::new().velocity([1.0, 0.0]))).unwrap();
    let body = world.add_body(disc(0.3, 0.2).restitution(0.2)).unwrap();
    assert_eq!(crushes(&play(&mut world)), 1);
    assert_near(position(&world, body), [1.0 - RADIUS * 2f64.sqrt(), 0.0], 1e-4);
}

#[test]
fn a_block_that_goes_back_leaves_the_disc_and_is_solid_again() {
    let mut world = floor(1.0);
    world.add_wall(Wall::polygon(rectangle([-1.0, -0.5], [0.0, 0.5])).motion(press(1.3))).unwrap();
    world.add_wall(barrier(1.0)).unwrap();
    let body = world.add_body(disc(0.5, 0.0).restitution(0.0)).unwrap();
    assert_eq!(crushes_until(&mut world, 1.3), 1);
    let mut saved = world.clone();
    assert_eq!(crushes_until(&mut world, 3.4), 0);
    assert_eq!(crushes_until(&mut world, 3.6), 1);
    assert_near(position(&world, body), [0.95, 0.0], 1e-4);

    let block = saved.walls().next().unwrap().0;
    saved.set_wall_motion(block, None).unwrap();
    saved.launch(body, [-2.0, 0.0]).unwrap();
    run_with_a_snapshot(&mut saved);
    assert_near(position(&saved, body), [-1.05, 0.0], 1e-4);
}

#[test]
fn of_two_walls_that_close_the_faster_passes_and_the_other_carries_the_disc() {
    let mut world = floor(0.0);
    world.add_wall(barrier(0.0).motion(press(9.0))).unwrap();
    world.add_wall(barrier(1.0).motion(WallMotion::new().velocity([-0.25, 0.0]))).unwrap();
    let body = world.add_body(disc(0.5, 0.0).restitution(0.5)).unwrap();
    assert_eq!(crushes_until(&mut world, 2.0), 1);
    assert_near(position(&world, body), [0.45, 0.0], 1e-4);
}

#[test]
fn a_wall_that_slides_along_an_exact_fit_crushes_nothing() {
    let mut world = on(Surface::new(0.1).slope([0.3, 0.0]));
    world.add_wall(barrier(-RADIUS).motion(WallMotion::new().velocity([0.0, 1.0]))).unwrap();
    world.add_wall(barrier(RADIUS)).unwrap();
    world.add_body(disc(0.0, 0.0)).unwrap();
    assert_eq!(crushes_until(&mut world, 3.0), 0);
}

#[test]
fn no_disc_of_a_pressed_heap_leaves_its_box() {
    for number in 0..4 {
        let random = &mut Random::new(9, number);
        let mut world = floor(1.0);
        world.add_wall(Wall::polygon(rectangle([-0.1, -0.25], [1.0, 0.25]))).unwrap();
        world.add_wall(barrier(0.0).motion(WallMotion::new().velocity([1.0, 0.0]))).unwrap();
        while world.body_count() < 4 + 4 * number as usize {
            let body = disc(random.between(0.1, 0.94), random.between(-0.19, 0.19));
            let _ = world.add_body(body.restitution(0.3));
        }
        assert!(crushes(&play(&mut world)) >= world.body_count());
        let inside = |at: Vec2| at.x > -0.0501 && at.x < 0.9501 && at.y.abs() < 0.2001;
        assert!(world.positions().all(inside), "{number}");
    }
}

#[test]
fn a_crushed_disc_that_is_placed_elsewhere_meets_the_wall_again() {
    let mut world = floor(1.0);
    world.add_wall(Wall::polygon(rectangle([-1.0, -0.5], [0.0, 0.5])).motion(press(1.3))).unwrap();
    world.add_wall(barrier(1.0)).unwrap();
    let body = world.add_body(disc(0.5, 0.0).restitution(0.0)).unwrap();
    world.step_to(1.3).unwrap();
    assert!(world.place(body, [0.3, 0.0]).is_err());
    world.place(body, [0.8, 0.0]).unwrap();
    run_to_impact(&mut world);
    assert_close(world.time(), 1.75, 1e-12);
}
