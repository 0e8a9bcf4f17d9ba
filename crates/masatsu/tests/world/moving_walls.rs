//! Walls that slide and turn.

use std::f64::consts::{FRAC_PI_2, PI};

use masatsu::{Aim, Body, Cast, Error, Hole, Limit, Surface, Vec2, Wall, WallMotion, World};
use masatsu_soak::Random;

use crate::support::*;

fn sliding(x: f64, y: f64) -> WallMotion {
    WallMotion::new().velocity([x, y])
}

fn blade(length: f64, spin: f64) -> Wall {
    Wall::segment([0.0, 0.0], [length, 0.0]).motion(WallMotion::new().spin(spin))
}

#[test]
fn a_piston_strikes_and_bulldozes_alike_at_any_angle() {
    for number in 0..30 {
        let along =
            if number == 0 { Vec2::new(1.0, 0.0) } else { Random::new(5, number).direction() };
        for (restitution, stroke, end) in
            [(0.8, 0.6, 0.5 + 1.62), (0.0, 2.0, 2.55), (0.3, 3.0, 3.55)]
        {
            let mut world = floor(1.0);
            let motion = WallMotion::new().velocity(along).reverse_every(stroke);
            world.add_wall(Wall::segment(-along.perp(), along.perp()).motion(motion)).unwrap();
            let body = disc(0.0, 0.0).at(along * 0.5).restitution(restitution);
            let body = world.add_body(body).unwrap();
            assert!(!world.is_at_rest());
            world.step_to(0.7).unwrap();
            run_with_a_snapshot(&mut world);
            assert_near(position(&world, body), along * end, 1e-7);
            assert!(world.is_at_rest() && world.event_count() < 100);
        }
    }
}

#[test]
fn a_sliding_wall_is_a_fixed_one_seen_from_a_belt() {
    for number in 0..40 {
        let random = &mut Random::new(6, number);
        let (drift, launch) = (random.direction() * 0.7, random.direction() * 2.0);
        let shapes = [enclosure(0.5), Wall::circle([0.1, 0.0], 0.6)];
        let wall = shapes[number as usize % 2].clone().grip(0.2).restitution(0.5);
        let [fixed, moving] = [Vec2::ZERO, drift].map(|drift| {
            let mut world = on(Surface::new(0.3).rolling_friction(0.1).velocity(drift));
            world.add_wall(wall.clone().motion(WallMotion::new().velocity(drift))).unwrap();
            let body = world.add_body(ball(0.0, 0.2).velocity(launch + drift)).unwrap();
            world.step_to(3.0).unwrap();
            position(&world, body) - drift * 3.0
        });
        assert_near(moving, fixed, 1e-5);
    }
}

#[test]
fn a_blade_strikes_a_resting_disc_when_and_how_geometry_says() {
    for number in 0..100 {
        let random = &mut Random::new(7, number);
        let (pivot, reach, bearing) =
            (random.direction() * 3.0, random.between(0.2, 0.9), random.between(0.5, 5.5));
        let spin = random.between(0.1, 50.0);
        let mut world = floor(1.0);
        let wall = Wall::segment(pivot, pivot + Vec2::new(1.0, 0.0));
        world.add_wall(wall.motion(WallMotion::new().pivot(pivot).spin(spin))).unwrap();
        let start = pivot + Vec2::from_angle(bearing) * reach;
        let body = world.add_body(disc(0.0, 0.0).at(start).restitution(0.8)).unwrap();
        run_to_impact(&mut world);
        let (angle, arm) =
            (bearing - (RADIUS / reach).asin(), (reach * reach - RADIUS * RADIUS).sqrt());
        assert_close(world.time() * spin, angle, 1e-12);
        assert_near(
            velocity(&world, body) / spin,
            Vec2::from_angle(angle).perp() * (1.8 * arm),
            1e-12,
        );
    }
}

#[test]
fn a_blade_flings_a_dead_disc_like_a_bead_on_a_rod() {
    let mut world = floor(0.0);
    world.add_wall(blade(1.0, 1.5)).unwrap();
    let body = world.add_body(disc(0.2, RADIUS).restitution(0.0)).unwrap();
    for time in [0.3, 1.0, 1.3] {
        world.step_to(time).unwrap();
        // It starts with no speed along the rod over the floor, and so with ω·radius on the rod.
        let (angle, along) =
            (1.5 * time, 0.2 * f64::cosh(1.5 * time) + RADIUS * f64::sinh(1.5 * time));
        let rod = Vec2::from_angle(angle);
        assert_near(position(&world, body), rod * along + rod.perp() * RADIUS, 1e-6);
    }
    assert_eq!(world.impacts(), 1);
}

#[test]
fn a_spinning_roller_throws_a_ball_sideways_by_its_grip() {
    let mut world = floor(0.0);
    let roller = Wall::circle([1.0, 0.0], 0.25).grip(1.0);
    world.add_wall(roller.motion(WallMotion::new().pivot([1.0, 0.0]).spin(2.0))).unwrap();
    let body = world.add_body(ball(0.0, 0.0).velocity([1.0, 0.0])).unwrap();
    run_to_impact(&mut world);
    assert_close(world.time(), 0.7, 1e-12);
    assert_near(velocity(&world, body), [-1.0, -0.5 / 3.5], 1e-12);
}

#[test]
fn a_plough_that_meets_a_disc_with_both_faces_sends_it_straight() {
    let mut world = floor(0.0);
    let plough = Wall::polyline([[1.0, 1.0], [0.0, 0.0], [1.0, -1.0]]);
    world.add_wall(plough.motion(sliding(1.0, 0.0))).unwrap();
    let body = world.add_body(disc(0.5, 0.0).restitution(0.5)).unwrap();
    world.step_to(1.0).unwrap();
    assert_near(velocity(&world, body), [1.5, 0.0], 1e-12);
}

#[test]
fn a_wall_that_will_reach_nobody_costs_nothing() {
    let roller = Wall::circle([0.0, 0.0], 1.0).motion(WallMotion::new().spin(3.0));
    let flipper = blade(2.0, -1.0).motion(WallMotion::new().spin(-1.0).reverse_every(1.0));
    let short_stroke = barrier(-1.0).motion(sliding(1.0, 0.0).reverse_every(0.95));
    for wall in
        [blade(1.0, 3.0), roller, flipper, short_stroke, barrier(-1.0).motion(sliding(-1.0, 0.0))]
    {
        let mut world = floor(1.0);
        world.add_wall(wall).unwrap();
        world.add_body(disc(0.0, 1.0 + RADIUS)).unwrap();
        assert!(world.is_at_rest());
        world.run().unwrap();
        assert_eq!(world.time(), 0.0);
        assert!(world.step_to(1e9).unwrap().is_empty());
        assert_eq!(world.event_count(), 0);
    }
}

#[test]
fn a_slow_fan_that_spins_fast_is_waited_for() {
    let mut world = floor(1.0);
    world.add_wall(blade(1.0, 0.0).motion(sliding(1e-4, 0.0).spin(100.0))).unwrap();
    world.add_body(disc(3.0, 0.0)).unwrap();
    run_to_impact(&mut world);
    assert_close(world.time(), 1.95e4, 0.1);
}

#[test]
fn a_disc_sleeps_against_a_rail_that_shuttles_and_falls_off_one_that_leaves() {
    let leaning = |motion| {
        let mut world = on(Surface::new(0.1).slope([0.0, 0.6]));
        world.add_wall(Wall::segment([-1.0, 0.0], [1.0, 0.0]).motion(motion)).unwrap();
        world.add_wall(Wall::segment([-9.0, -1.0], [9.0, -1.0])).unwrap();
        let body = world.add_body(disc(0.0, RADIUS).restitution(0.0)).unwrap();
        run_with_a_snapshot(&mut world);
        position(&world, body)
    };
    assert_near(leaning(sliding(1.0, 0.0).reverse_every(0.5)), [0.0, RADIUS], 1e-9);
    assert_close(leaning(sliding(1.0, 0.0)).y, RADIUS - 1.0, 1e-6);
}

#[test]
fn a_row_that_is_bulldozed_for_ever_never_stops() {
    let mut world = floor(1.0);
    world.add_wall(barrier(0.0).motion(sliding(1.0, 0.0))).unwrap();
    for (x, y) in [(0.5, 0.0), (1.0, 0.0), (1.5, 0.0), (0.5, 1.0)] {
        world.add_body(disc(x, y).restitution(0.4)).unwrap();
    }
    assert!(matches!(world.run(), Err(Error::NeverStops { .. })));
    assert!(world.event_count() < 100_000);
}

#[test]
fn a_one_way_wall_passes_a_disc_on_the_way_out_and_brings_it_back() {
    let turning = blade(1.0, 0.0).motion(WallMotion::new().spin(-1.0).reverse_every(PI));
    let shuttle =
        Wall::segment([0.0, 0.0], [1.0, 0.0]).motion(sliding(0.0, -1.0).reverse_every(1.0));
    for (wall, place, time) in
        [(turning, [0.0, -0.5], 1.5 * PI - 0.1f64.asin()), (shuttle, [0.5, -0.5], 1.45)]
    {
        let mut world = floor(1.0);
        world.add_wall(wall.one_way(true)).unwrap();
        world.add_body(disc(0.0, 0.0).at(place)).unwrap();
        run_to_impact(&mut world);
        assert_close(world.time(), time, 1e-12);
    }
}

#[test]
fn a_changed_motion_goes_on_from_where_the_wall_stands() {
    let mut world = floor(1.0);
    world.step_to(5.0).unwrap();
    let wall = world.add_wall(blade(1.0, FRAC_PI_2)).unwrap();
    let body = world.add_body(disc(2.0, 0.5).restitution(0.0)).unwrap();
    world.step_to(6.0).unwrap();
    let hash = world.state_hash();
    world.set_wall_motion(wall, WallMotion::new().spin(FRAC_PI_2)).unwrap();
    assert!(world.set_wall_motion(wall, sliding(f64::NAN, 0.0)).is_err());
    assert!(world.set_wall_motion(wall, sliding(1.0, 0.0).reverse_every(0.0)).is_err());
    assert_eq!(world.state_hash(), hash);

    world.set_wall_motion(wall, sliding(1.0, 0.0)).unwrap();
    assert_near(world.wall_pose(wall, 7.0).unwrap().place([1.0, 0.0]), [1.0, 1.0], 1e-12);
    world.step_to(9.0).unwrap();
    let hit = world.cast(Cast::new([0.0, 0.25], [1.0, 0.0])).unwrap().unwrap();
    assert_close(hit.distance, 3.0, 1e-9);
    assert!(matches!(world.add_body(disc(3.0, 0.9)), Err(Error::Overlap { .. })));

    world.set_wall_motion(wall, None).unwrap();
    run_with_a_snapshot(&mut world);
    assert_near(position(&world, body), [3.55, 0.5], 1e-7);
    world.launch(body, [-2.0, 0.0]).unwrap();
    world.run().unwrap();
    assert_near(position(&world, body), [3.05, 0.5], 1e-9);
}

#[test]
fn a_wall_that_was_off_hits_nothing_that_it_passed() {
    let mut world = floor(1.0);
    let wall = world.add_wall(blade(1.0, 1.0).enabled(false)).unwrap();
    world.add_body(disc(0.0, 0.5)).unwrap();
    world.step_to(PI).unwrap();
    world.set_wall_enabled(wall, true).unwrap();
    run_to_impact(&mut world);
    assert_close(world.time(), 2.5 * PI - 0.1f64.asin(), 1e-12);
}

#[test]
fn a_drum_of_discs_has_the_same_bits_at_any_frame_rate() {
    let mut world = on(Surface::new(0.05).slope([0.0, 0.3]));
    let motion = WallMotion::new().spin(0.7).reverse_every(2.5);
    world.add_wall(enclosure(0.4).motion(motion)).unwrap();
    for at in 0..5 {
        let body = disc(0.12 * f64::from(at) - 0.24, -0.2).restitution(0.4);
        world.add_body(body).unwrap();
    }
    let mut framed = world.clone();
    world.run_until(Limit::REST.time(6.0)).unwrap();
    (1..=360).for_each(|frame| step_to(&mut framed, f64::from(frame) / 60.0));
    assert_eq!(framed.state_hash(), world.state_hash());
    assert!(world.positions().all(|place| place.length() < 0.5));
}

#[test]
fn aim_waits_for_a_door_to_open() {
    let mut world = World::new(Surface::new(0.2)).unwrap();
    world.add_wall(Wall::polygon(rectangle([-0.2, -0.1], [1.5, 0.1]))).unwrap();
    let door = Wall::segment([0.5, -1.0], [0.5, 1.0]).restitution(0.0);
    world.add_wall(door.motion(sliding(0.0, 0.25).reverse_every(5.0))).unwrap();
    world.add_hole(Hole::new([1.2, 0.0], 0.05)).unwrap();
    let body = world.add_body(Body::disc(0.02)).unwrap();
    let aim = Aim::sink(body, body).banks(0).effort(3000);
    assert!(world.aim(&aim).unwrap().shots.is_empty());
    assert!(world.aim(&aim.max_wait(-1.0)).is_err());

    let shot = world.aim(&aim.max_wait(10.0)).unwrap().shots[0];
    // The way is open from 4.08 to 5.92, and the door is about 0.3 away.
    assert!(
        (4.5..5.0).contains(&shot.wait) && (0.6..0.93).contains(&shot.wait_tolerance),
        "{shot:?}"
    );
    for error in [-1.0, 0.0, 1.0] {
        let mut world = world.clone();
        world.step(shot.wait + error * shot.wait_tolerance).unwrap();
        assert_eq!(world.play(body, shot.velocity).sunk().count(), 1);
    }
}

#[test]
fn aim_uses_a_wall_whose_blow_is_needed() {
    let mut world = floor(1.0);
    world.add_wall(barrier(-1.0).motion(sliding(1.0, 0.0).reverse_every(0.9))).unwrap();
    let body = world.add_body(disc(0.0, 0.0)).unwrap();
    let aim = Aim::stop_at(body, [2.2, 0.1]).max_speed(0.6).max_wait(1.8);
    let shot = world.aim(&aim).unwrap().shots[0];
    world.step(shot.wait).unwrap();
    assert_near(world.play(body, shot.velocity).bodies[0].position, [2.2, 0.1], 1e-5);
}

#[test]
fn a_disc_sleeps_in_a_cradle_unless_that_rocks_out_from_under_it() {
    for (spin, is_held) in [(1.0, true), (-1.0, true), (2.0, false), (-2.0, false)] {
        let mut world = on(Surface::new(0.1).slope([0.0, 0.6]));
        let rocking = WallMotion::new().spin(spin).reverse_every(1.0);
        world.add_wall(Wall::arc([0.0, 0.0], 1.0, 180.0, 360.0).motion(rocking)).unwrap();
        let body = world.add_body(disc(0.0, RADIUS - 1.0)).unwrap();
        world.step_to(4.0).unwrap();
        assert_eq!((world.is_at_rest(), position(&world, body).y > -1.0), (is_held, is_held));
    }
}

#[test]
fn a_run_ends_when_a_slow_blade_leaves_the_disc() {
    for reach in [0.5, 0.9, 1.0] {
        let mut world = floor(1.0);
        world.add_wall(blade(1.0, 0.02)).unwrap();
        world.add_body(disc(0.0, reach).restitution(0.0)).unwrap();
        let last = *play(&mut world).last().unwrap();
        assert_eq!(world.time(), last.time);
    }
}

#[test]
fn a_shot_past_a_blade_works_for_all_of_its_tolerance_however_long_it_may_wait() {
    let mut world = World::new(Surface::new(0.2)).unwrap();
    let turning = WallMotion::new().pivot([0.5, 0.2]).spin(2.0);
    world.add_wall(Wall::segment([0.5, 0.2], [0.5, 0.6]).motion(turning)).unwrap();
    world.add_hole(Hole::new([1.2, 0.0], 0.05)).unwrap();
    let body = world.add_body(Body::disc(0.02)).unwrap();
    let aim = Aim::sink(body, body).shots(1);
    let shot = world.aim(&aim.max_wait(100.0)).unwrap().shots[0];
    assert_eq!(world.aim(&aim.max_wait(4.0)).unwrap().shots[0], shot);
    for share in -20..=20 {
        let mut world = world.clone();
        world.step((shot.wait + shot.wait_tolerance * f64::from(share) / 20.0).max(0.0)).unwrap();
        assert_eq!(world.play(body, shot.velocity).sunk().count(), 1, "{share} of {shot:?}");
    }
}
