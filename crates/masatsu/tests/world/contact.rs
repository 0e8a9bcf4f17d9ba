//! Pushing, collapse, jams and curved walls: they finish, with the right answer.

use masatsu::{EventKind, Obstacle, State, Surface, Vec2, Wall, World};

use crate::support::*;

/// Lasting contact is followed to a tolerance, not exactly.
const TOLERANCE: f64 = 2e-4;

#[test]
fn a_push_slows_both_at_their_mean_rate() {
    for restitution in [0.0, 0.5, 1.0] {
        let (mut world, [rear, front]) = pushing_pair(restitution);
        world.step_to(1.0).unwrap();
        assert_near(velocity(&world, front), [1.0, 0.0], 2e-3);
        world.run().unwrap();
        assert_near(position(&world, rear), [2.0, 0.0], TOLERANCE);
        assert_near(position(&world, front), [2.1, 0.0], TOLERANCE);
    }
}

#[test]
fn a_push_is_one_contact_and_not_a_stream_of_impacts() {
    for restitution in [0.0, 0.5, 1.0] {
        let (mut world, pair) = pushing_pair(restitution);
        let events = play(&mut world);
        let mut contacts = names(&events);
        contacts.retain(|name| name.starts_with("contact"));
        assert_eq!(contacts, ["contact-begin", "contact-end"]);
        assert!(events.len() <= 20 && world.impacts() <= 16, "{events:?}");
        assert!(pair.iter().all(|&body| !world.body(body).unwrap().is_in_contact()));
    }
}

#[test]
fn a_contact_ends_when_its_cause_does() {
    for cause in 0..3 {
        let (mut world, [rear, front]) = pushing_pair(0.0);
        world.step_to(1.0).unwrap();
        match cause {
            0 => world.remove_body(front).unwrap(),
            1 => world.launch(front, [5.0, 0.0]).unwrap(),
            _ => world.set_friction_scale(front, 0.25).unwrap(),
        }
        let events = play(&mut world);
        let ends = names(&events).iter().filter(|&&name| name == "contact-end").count();
        assert_eq!(ends, 1);
        assert!(!world.body(rear).unwrap().is_in_contact());
        // From 1.5 at a speed of 1, slowing at its own 0.5.
        assert_near(position(&world, rear), [2.5, 0.0], 2e-3);
    }
}

#[test]
fn an_inelastic_chain_moves_off_as_one() {
    for (count, restitution) in [(2, 0.0), (5, 0.0), (20, 0.0), (40, 0.1)] {
        let mut world = floor(0.1);
        let striker = disc(-0.1, 0.0).velocity([4.0, 0.0]).restitution(restitution);
        world.add_body(striker).unwrap();
        for place in 0..count {
            world.add_body(disc(0.1 * f64::from(place), 0.0).restitution(restitution)).unwrap();
        }
        let starts: Vec<Vec2> = world.positions().collect();
        world.run().unwrap();
        let travel = (4.0 / f64::from(count + 1)).powi(2) / 0.2;
        for (end, start) in world.positions().zip(starts) {
            assert_near(end - start, [travel, 0.0], TOLERANCE);
        }
    }
}

#[test]
fn a_disc_follows_a_curved_wall_as_far_as_it_would_slide_straight() {
    let mut world = floor(1.0);
    let ring = world.add_wall(Wall::circle([0.0, 0.0], 1.05)).unwrap();
    let puck = world.add_body(disc(1.0, 0.0).velocity([0.0, 3.0]).restitution(0.5)).unwrap();
    let events = play(&mut world);
    assert_near(position(&world, puck), Vec2::from_angle(4.5), TOLERANCE);
    assert!(events.len() <= 20, "{} events", events.len());
    assert!(events.iter().any(|event| {
        matches!(event.kind, EventKind::ContactBegin { other, .. } if other == Obstacle::Wall(ring))
    }));
}

#[test]
fn it_leaves_the_end_of_an_arc_along_the_tangent() {
    let mut world = floor(1.0);
    world.add_wall(Wall::arc([0.0, 0.0], 1.05, 0.0, 90.0)).unwrap();
    let puck = world.add_body(disc(1.0, 0.0).velocity([0.0, 2.0]).restitution(0.5)).unwrap();
    world.run().unwrap();
    assert_near(position(&world, puck), [std::f64::consts::FRAC_PI_2 - 2.0, 1.0], 1e-3);
}

#[test]
fn a_ball_keeps_rolling_round_a_curved_wall() {
    let mut world = cloth();
    world.add_wall(Wall::circle([0.0, 0.0], 1.05)).unwrap();
    let id = world.add_body(rolling_ball(0.0, -1.0, 0.8).restitution(0.5)).unwrap();
    world.step_to(3.0).unwrap();
    assert_eq!(world.body(id).unwrap().state(), State::Rolling);
    world.run().unwrap();
    // It goes 0.8² / (2 × 0.1).
    assert_near(position(&world, id), -Vec2::from_angle(3.2).perp(), 5.0 * TOLERANCE);
}

#[test]
fn a_pushed_ball_keeps_rolling_and_resists_as_1_4_times_its_mass() {
    let mut world = cloth();
    world.add_body(disc(-0.1, 0.0).velocity([1.0, 0.0]).friction_scale(0.02)).unwrap();
    let id = world.add_body(rolling_ball(0.0, 0.0, 1.0)).unwrap();
    world.run().unwrap();
    let deceleration = (0.02 + 1.4 * 0.1) / 2.4;
    assert_near(position(&world, id), [0.5 / deceleration, 0.0], 5.0 * TOLERANCE);
}

#[test]
fn a_ball_on_the_verge_of_slipping_is_pushed_as_hard_as_the_floor_can_hold() {
    // Rolling, it would need a push above 7/2 μmg. Slipping, it has no rolling friction and needs less.
    let (sliding, rolling) = (0.05, 0.5);
    let floor = Surface::new(sliding).rolling_friction(rolling);
    let mut world = World::with_gravity(floor, 1.0).unwrap();
    world.add_body(disc(-0.1, 0.0).velocity([1.0, 0.0]).friction_scale(0.0)).unwrap();
    let id = world.add_body(rolling_ball(0.0, 0.0, 1.0)).unwrap();
    world.step_to(2.0).unwrap();
    assert_eq!(world.body(id).unwrap().state(), State::Rolling);
    assert_near(velocity(&world, id), [1.0 - 2.0 * 3.5 * sliding, 0.0], 1e-9);
    assert!(world.event_count() < 20);
}

#[test]
fn an_exact_channel_takes_the_sideways_speed() {
    let mut world = floor(1.0);
    world.add_wall(Wall::polygon(rectangle([-9.0, -RADIUS], [9.0, RADIUS]))).unwrap();
    let puck = world.add_body(disc(0.0, 0.0).velocity([2.0, 1.0]).restitution(0.5)).unwrap();
    world.run().unwrap();
    assert_near(position(&world, puck), [2.0, 0.0], TOLERANCE);
}

#[test]
fn a_jammed_row_goes_nowhere() {
    for restitution in [0.0, 0.7, 1.0] {
        let mut world = floor(1.0);
        world.add_wall(enclosure(0.25)).unwrap();
        let row = [-0.2, -0.1, 0.0, 0.1, 0.2]
            .map(|x| (world.add_body(disc(x, 0.0).restitution(restitution)).unwrap(), x));
        world.launch(row[0].0, [3.0, 0.0]).unwrap();
        world.run().unwrap();
        for (body, x) in row {
            assert_near(position(&world, body), [x, 0.0], TOLERANCE);
        }
    }
}

#[test]
fn every_contact_that_begins_ends_once() {
    for (name, trial) in trials(16, 100).filter(|(_, trial)| trial.until.is_none()) {
        let mut open = Vec::new();
        for event in play(&mut trial.world.clone()) {
            let pair = |other: Obstacle| {
                let own = Obstacle::Body(event.body);
                (own.min(other), own.max(other))
            };
            match event.kind {
                EventKind::ContactBegin { other, .. } => {
                    assert!(!open.contains(&pair(other)), "{event:?} again: {name}");
                    open.push(pair(other));
                }
                EventKind::ContactEnd { other, .. } => {
                    assert!(open.contains(&pair(other)), "{event:?} never began: {name}");
                    open.retain(|&known| known != pair(other));
                }
                _ => {}
            }
        }
        assert!(open.is_empty(), "{open:?} never ended: {name}");
    }
}
