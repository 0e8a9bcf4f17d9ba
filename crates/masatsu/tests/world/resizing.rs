//! Changing a body's mass and radius in flight.

use masatsu::{Body, Error, Hole, Limit, Recording, Search, State, Surface, Vec2, Wall};

use crate::support::*;

#[test]
fn a_new_mass_counts_in_an_impact_already_foreseen() {
    let mut world = floor(0.0);
    let striker = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0])).unwrap();
    let struck = world.add_body(disc(1.0, 0.0)).unwrap();
    world.step(0.1).unwrap();
    world.set_mass(striker, 3.0).unwrap();
    run_to_impact(&mut world);
    assert_near(velocity(&world, striker), [1.0, 0.0], 1e-12);
    assert_near(velocity(&world, struck), [3.0, 0.0], 1e-12);
}

#[test]
fn a_lighter_body_yields_to_the_force_that_it_withstood() {
    let mut world = floor(1.0);
    let block = world.add_body(disc(0.0, 0.0).mass(4.0).force([3.0, 0.0])).unwrap();
    world.step(1.0).unwrap();
    world.set_mass(block, 1.0).unwrap();
    world.step(1.0).unwrap();
    assert_near(position(&world, block), [1.0, 0.0], 1e-12);
}

#[test]
fn a_push_goes_on_with_the_new_mass() {
    let (mut world, [rear, front]) = pushing_pair(0.0);
    world.step_to(1.0).unwrap();
    world.set_mass(rear, 3.0).unwrap();
    run_with_a_snapshot(&mut world);
    // From 1.5 at a speed of 1, they slow at (3 × 0.5 + 1.5) / 4.
    assert_close(position(&world, front).x, 1.6 + 1.0 / 1.5, 1e-6);
}

#[test]
fn a_pusher_that_shrinks_lets_go_and_one_that_grows_needs_room() {
    let (mut world, [rear, front]) = pushing_pair(0.0);
    world.step_to(1.0).unwrap();
    let (before, mut grown) = (bits(&world), world.clone());
    assert!(matches!(world.set_radius(rear, 0.07), Err(Error::Overlap { .. })));
    assert_eq!(bits(&world), before);

    world.set_radius(rear, 0.03).unwrap();
    let events = run_with_a_snapshot(&mut world);
    assert_eq!(names(&events)[..2], ["contact-end", "impact"]);
    // The gap of 0.02 closes at a relative acceleration of 1, and their middle slows as before.
    assert_close(events[1].time, 1.2, 1e-6);
    assert_close(position(&world, front).x, 2.09, 1e-6);

    grown.set_radius_separated(rear, 0.07).unwrap();
    run_with_a_snapshot(&mut grown);
    assert_close(position(&grown, rear).x, 1.99, 1e-6);
    assert_close(position(&grown, front).x, 2.11, 1e-6);
}

#[test]
fn a_body_held_on_a_wall_settles_at_its_new_radius() {
    for radius in [0.02, 0.3] {
        let mut world = on(Surface::new(0.1).slope([-0.6, 0.0]));
        world.add_wall(barrier(RADIUS)).unwrap();
        let block = world.add_body(disc(0.0, 0.0).restitution(0.0)).unwrap();
        world.run().unwrap();
        world.set_radius_separated(block, radius).unwrap();
        run_with_a_snapshot(&mut world);
        assert_near(position(&world, block), [RADIUS - radius, 0.0], 1e-6);
    }
}

#[test]
fn a_curve_carries_on_under_the_new_law() {
    let start = |body: Body| {
        let mut world = on(Surface::new(0.5).drag(0.3));
        let id = world.add_body(body.force([0.0, 0.2])).unwrap();
        (world, id)
    };
    let (mut world, id) = start(disc(0.0, 0.0).velocity([2.0, 0.0]));
    world.step_to(0.7).unwrap();
    let body = Body::disc(0.2).mass(0.5).at(position(&world, id)).velocity(velocity(&world, id));
    let (mut fresh, _) = start(body);
    world.set_mass(id, 0.5).unwrap();
    world.set_radius(id, 0.2).unwrap();
    run_with_a_snapshot(&mut world);
    fresh.run().unwrap();
    assert_near(position(&world, id), position(&fresh, id), 1e-3);
}

#[test]
fn a_ball_rolls_on_and_its_recording_knows_both_sizes() {
    let (mut world, mut recording) = (cloth(), Recording::new());
    world.track_orientation(true);
    let id = world.add_body(rolling_ball(0.0, 0.0, 1.0)).unwrap();
    world.record(Limit::REST.time(2.0), &mut recording).unwrap();
    let turned = world.body(id).unwrap().orientation().unwrap();
    world.set_radius(id, 0.2).unwrap();
    world.set_mass(id, 2.0).unwrap();
    let view = world.body(id).unwrap();
    assert_eq!(view.state(), State::Rolling);
    (0..4).for_each(|part| assert_close(view.orientation().unwrap()[part], turned[part], 1e-12));
    world.record(Limit::REST, &mut recording).unwrap();
    assert_close(position(&world, id).x, 5.0, 1e-12);
    for (time, speed, radius, mass) in [(1.0, 0.9, RADIUS, 1.0), (5.0, 0.5, 0.2, 2.0)] {
        let sample = recording.sample(id, time).unwrap();
        assert_close(sample.spin[1], speed / radius, 1e-12);
        assert_close(sample.kinetic_energy, 0.7 * mass * speed * speed, 1e-12);
    }
}

#[test]
fn the_grid_follows_a_body_that_grows_a_hundredfold_and_shrinks() {
    let [all_pairs, grid] = [Search::AllPairs, Search::Grid].map(|search| {
        let mut world = floor(0.0);
        world.set_search(search);
        world.add_wall(Wall::circle([0.0, 0.0], 9.0)).unwrap();
        let middle = world.add_body(disc(0.0, 0.0).mass(1e12)).unwrap();
        for spoke in 0..60 {
            let out = Vec2::from_angle(0.1 * f64::from(spoke));
            world.add_body(disc(0.0, 0.0).at(out * 7.05).velocity(-out)).unwrap();
        }
        world.step_to(1.0).unwrap();
        world.set_radius(middle, 5.0).unwrap();
        world.step_to(3.0).unwrap();
        assert_eq!(world.impacts(), 60);
        world.positions().skip(1).for_each(|at| assert_close(at.length(), 6.05, 1e-9));
        world.set_radius(middle, 0.001).unwrap();
        world.step_to(11.0).unwrap();
        assert_eq!(world.impacts(), 120);
        bits(&world)
    });
    assert_eq!(grid, all_pairs);
}

#[test]
fn a_sunk_body_takes_any_size_and_a_bad_or_equal_one_changes_nothing() {
    let mut world = floor(1.0);
    world.add_wall(enclosure(2.0)).unwrap();
    world.add_hole(Hole::new([0.0, 0.0], 0.1)).unwrap();
    let sunk = world.add_body(disc(0.0, 0.0)).unwrap();
    let live = world.add_body(disc(1.0, 0.0).velocity([0.0, 1.0])).unwrap();
    world.step(0.1).unwrap();
    world.set_radius(sunk, 3.0).unwrap();
    assert_eq!(world.body(sunk).unwrap().radius(), 3.0);
    let before = bits(&world);
    assert!(matches!(world.set_radius_separated(live, 2.5), Err(Error::NoRoom { .. })));
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(
            world.set_mass(live, bad),
            Err(Error::OutOfRange { quantity: "mass", .. })
        ));
    }
    for bad in [0.0, 1e-9, f64::NAN, f64::INFINITY] {
        for refusal in [world.set_radius(live, bad), world.set_radius_separated(live, bad)] {
            assert!(matches!(refusal, Err(Error::OutOfRange { quantity: "radius", .. })));
        }
    }
    world.set_mass(live, 1.0).unwrap();
    world.set_radius(live, RADIUS).unwrap();
    assert_eq!(bits(&world), before);
}
