//! Drag, tables against speed, height maps, and rolling friction while sliding.

use core::f64::consts::PI;

use masatsu::{
    Error, Heights, Limit, SpeedTable, State, Surface, Terrain, Vec2, Wall, World, Zone,
};

use crate::support::*;

fn over(terrain: Terrain) -> World {
    let mut world = floor(0.0);
    world.set_terrain(terrain).unwrap();
    world
}

/// From −3 to 3 both ways.
fn mapped(cells: u32, height: impl Fn(f64, f64) -> f64) -> Heights {
    let places = || (0..=cells).map(|node| 6.0 * f64::from(node) / f64::from(cells) - 3.0);
    let rows = places().map(|y| places().map(|x| height(x, y)).collect::<Vec<_>>());
    Heights::new([-3.0, -3.0], [3.0, 3.0], rows).unwrap()
}

#[test]
fn drag_with_friction_stops_where_the_closed_form_says() {
    for (a, k, speed) in [(0.2, 0.7, 2.0), (1e-3, 5.0, 1.0), (1.0, 1e-3, 3.0), (0.1, 1e6, 1e6)] {
        let mut world = on(Surface::new(a).drag(k));
        let body = world.add_body(disc(0.0, 0.0).velocity([0.6 * speed, 0.8 * speed])).unwrap();
        world.run().unwrap();
        let time = (k * speed / a).ln_1p() / k;
        let length = (speed - a * time) / k;
        assert_near(position(&world, body), [0.6 * length, 0.8 * length], 2e-7 * length);
    }
}

#[test]
fn drag_alone_brings_a_body_to_rest() {
    let mut world = on(Surface::new(0.0).rolling_friction(0.0).drag(0.5));
    let bodies = [disc(0.0, 0.0).velocity([2.0, 0.0]), rolling_ball(0.0, 1.0, 2.0)];
    let bodies = bodies.map(|body| world.add_body(body).unwrap());
    world.run().unwrap();
    bodies.into_iter().for_each(|body| assert_close(position(&world, body).x, 4.0, 1e-6));
    assert!(world.event_count() < 500);
}

#[test]
fn a_body_reaches_its_terminal_speed_and_then_costs_nothing() {
    let mut world = on(Surface::new(0.1).drag(2.0).slope([0.0, 0.6]));
    let body = world.add_body(disc(0.0, 0.0).velocity([1.0, 0.0])).unwrap();
    world.step_to(1e9).unwrap();
    assert_near(velocity(&world, body), [0.0, -(0.6 - 0.08) / 2.0], 1e-8);
    assert!(world.event_count() < 300);
}

#[test]
fn tables_are_read_at_the_slip_and_at_the_balls_speed() {
    // Friction of 0.25 + 0.25u gives du/dt = −7/8 (1 + u), so the slip of 3 lasts 8/7 ln 4.
    let sliding = SpeedTable::new([[0.0, 0.25], [3.0, 1.0]]).unwrap();
    let rolling = SpeedTable::new([[1.0, 0.1], [4.0, 0.4]]).unwrap();
    let mut world =
        over(Terrain::default().friction_table(sliding).rolling_friction_table(rolling));
    let body = world.add_body(ball(0.0, 0.0).velocity([3.0, 0.0])).unwrap();
    let events = play(&mut world);
    let (skid, speed) = (8.0 / 7.0 * 4f64.ln(), 15.0 / 7.0);
    assert_eq!(names(&events), ["roll", "stop"]);
    assert_close(events[0].time, skid, 1e-6);
    let length = speed * skid + 2.0 / 7.0 * (24.0 / 7.0 - skid) + (speed - 1.0) / 0.1 + 5.0;
    assert_close(position(&world, body).x, length, 2e-7 * length);
}

#[test]
fn a_table_with_a_step_is_two_exact_slides() {
    let table = SpeedTable::new([[1.0, 0.1], [1.0 + 1e-9, 0.5]]).unwrap();
    let mut world = over(Terrain::default().friction_table(table));
    let body = world.add_body(disc(0.0, 0.0).velocity([2.0, 0.0])).unwrap();
    world.run().unwrap();
    assert_close(position(&world, body).x, 3.0 + 5.0, 1e-6);
}

#[test]
fn a_slick_bowl_is_a_harmonic_oscillator() {
    let bowl = mapped(12, |x, y| 0.02 * x * x + 0.08 * y * y);
    let mut world = over(Terrain::new(Surface::new(0.0)).heights(bowl));
    let body = world.add_body(disc(2.0, 0.0).velocity([0.0, 0.6])).unwrap();
    let run = world.predict(Limit::REST.time(20.0 * PI)).unwrap();
    for time in (0..2000).map(|step| 0.01 * PI * f64::from(step)) {
        let expected = [2.0 * (0.2 * time).cos(), 1.5 * (0.4 * time).sin()];
        assert_near(run.recording.position_at(body, time).unwrap(), expected, 1e-4 * RADIUS);
    }
}

#[test]
fn heavy_drag_in_a_bowl_ends_where_friction_first_holds() {
    for friction in [0.0, 0.03] {
        let bowl = mapped(6, |x, y| 0.05 * (x * x + y * y));
        let mut world = over(Terrain::new(Surface::new(friction).drag(4.0)).heights(bowl));
        let body = world.add_body(disc(2.0, 1.0).velocity([0.0, 1.0])).unwrap();
        world.run().unwrap();
        let sine = friction / (1.0 + friction * friction).sqrt();
        assert_close(position(&world, body).length(), 10.0 * sine, 1e-5);
        assert!(world.event_count() < 5_000, "{}", world.event_count());
    }
}

#[test]
fn a_rolling_ball_starts_to_slip_where_the_floor_can_no_longer_turn_it() {
    let dome = mapped(12, |x, _| -0.1 * x * x);
    let mut world = over(Terrain::new(Surface::new(0.1).rolling_friction(0.0)).heights(dome));
    let body = world.add_body(ball(0.1, 0.0)).unwrap();
    // The pull is 0.2x, and 2/7 of it must be within 0.1·√(1 − (0.2x)²).
    let edge = 5.0 * 0.35 / 1.1225f64.sqrt();
    let time = (edge / 0.1).acosh() / (0.2f64 / 1.4).sqrt();
    world.step_to(time - 1e-4).unwrap();
    assert_eq!(world.body(body).unwrap().state(), State::Rolling);
    world.step_to(time + 1e-4).unwrap();
    assert_eq!(world.body(body).unwrap().state(), State::Sliding);
}

#[test]
fn beside_a_height_map_the_floor_is_level() {
    let ramp = Heights::new([1.0, -1.0], [2.0, 1.0], [[0.0, 0.3], [0.0, 0.3]]).unwrap();
    let mut world = over(Terrain::new(Surface::new(0.0)).heights(ramp));
    let across = world.add_body(disc(0.0, 0.0).velocity([1.0, 0.0])).unwrap();
    let beside = world.add_body(disc(0.0, 2.0).velocity([1.0, 0.0])).unwrap();
    let run = world.predict(Limit::REST.time(9.0)).unwrap();
    // Each rim fades over a hundredth of the cell, and so climbs half of that.
    assert_close(velocity(&run.world, across).x, (1.0 - 2.0 * 0.3 * 0.99f64).sqrt(), 1e-7);
    assert_eq!(velocity(&run.world, beside), Vec2::new(1.0, 0.0));
}

#[test]
fn a_ball_round_facets_goes_no_further_than_on_an_open_floor() {
    let length = |has_wall: bool| {
        let cloth = Surface::new(1.0).rolling_friction(0.1).rolling_friction_while_sliding(true);
        let mut world = on(cloth);
        let corners = (0..64).map(|at| Vec2::from_angle((f64::from(at) + 0.5) * PI / 32.0));
        if has_wall {
            world.add_wall(Wall::polygon(corners)).unwrap();
        }
        let body = rolling_ball(0.0, RADIUS - (PI / 64.0).cos(), 1.0).restitution(0.9);
        let body = world.add_body(body).unwrap();
        let run = world.predict(Limit::REST).unwrap();
        let at = |step: u32| {
            run.recording.position_at(body, run.world.time() * (f64::from(step) / 1e4)).unwrap()
        };
        ((0..10_000).map(|step| at(step).distance(at(step + 1))).sum::<f64>(), run.world.impacts())
    };
    let ((open, _), (round, impacts)) = (length(false), length(true));
    assert_close(open, 5.0, 1e-12);
    assert!(impacts > 20 && round > 0.8 * open && round <= open, "{round} after {impacts}");
}

#[test]
fn a_zone_takes_what_it_leaves_unset_from_the_floor() {
    let mut world = on(Surface::new(0.3).static_friction(0.5).slope([0.1, 0.0]).drag(2.0));
    world.add_zone(Zone::circle([0.0, 0.0], 1.0).friction(0.05)).unwrap();
    world.add_zone(Zone::circle([5.0, 0.0], 1.0).slope([0.0, 0.0])).unwrap();
    let [ice, flat] = [0.0, 5.0].map(|x| world.surface_at([x, 0.0]));
    assert_eq!((ice.get_slope().x, ice.get_drag(), ice.get_static_friction()), (0.1, 2.0, None));
    assert_eq!((flat.get_slope().x, flat.get_static_friction()), (0.0, Some(0.5)));
}

#[test]
fn bad_values_are_refused_with_their_reason_and_change_nothing() {
    let says = |error: Error, words: &str| assert!(error.to_string().contains(words), "{error}");
    let mut world = floor(0.3);
    let zone = world.add_zone(Zone::circle([0.0, 0.0], 1.0)).unwrap();
    let body = world.add_body(disc(0.0, 0.0).velocity([0.0, 1.0]).force([0.1, 0.0])).unwrap();
    world.step(0.3).unwrap();
    let (before, circle) = (bits(&world), world.zone(zone).unwrap().clone());
    says(world.set_floor(Surface::new(0.3).slope([0.8, 0.6])).unwrap_err(), "sine");
    says(world.set_floor(Surface::new(0.3).drag(-1.0)).unwrap_err(), "drag");
    says(world.set_zone(zone, circle.clone().slope([f64::NAN, 0.0])).unwrap_err(), "slope");
    says(world.set_zone(zone, circle.clone().static_friction(0.2)).unwrap_err(), "at least");
    says(world.add_zone(circle.velocity([f64::INFINITY, 0.0])).unwrap_err(), "velocity");
    says(world.set_force(body, [f64::NAN, 0.0]).unwrap_err(), "force");
    assert_eq!(bits(&world), before);

    says(SpeedTable::new([[1.0, 0.1], [0.5, 0.2]]).unwrap_err(), "row 2: the rows must be sorted");
    says(SpeedTable::new([]).unwrap_err(), "at least one row");
    let grid = |rows: &[&[f64]]| Heights::new([0.0, 0.0], [1.0, 1.0], rows).unwrap_err();
    says(grid(&[&[0.0, 0.0], &[0.0]]), "row 2: the grid is ragged");
    says(grid(&[&[0.0, 0.0]]), "two rows");
    says(grid(&[&[0.0, 1.0], &[0.0, 1.0]]), "sine");
}
