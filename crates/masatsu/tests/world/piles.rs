//! Piles: crowds whose contacts are solved roughly, with bounded work.

use masatsu::{
    Body, BodyId, Drive, EventKind, Layers, Limit, Search, State, Surface, Vec2, Wall, WallMotion,
    World, Zone,
};
use masatsu_soak::{Audit, Random, Trial};

use crate::support::*;

const FRAME: f64 = 1.0 / 60.0;

/// A square of discs round the origin, with up to half of `gap` radii of play each way.
fn add_square(
    world: &mut World,
    side: u32,
    gap: f64,
    mut dress: impl FnMut(Body) -> Body,
) -> Vec<BodyId> {
    let (mut random, pitch) = (Random::new(5, 0), (2.0 + gap) * RADIUS);
    let add = |place: u32| {
        let [x, y] = [place % side, place / side]
            .map(|at| (f64::from(at) - 0.5 * f64::from(side - 1)) * pitch);
        let at = Vec2::new(x, y) + random.point(Vec2::new(gap, gap) * (0.4 * RADIUS));
        world.add_body(dress(disc(at.x, at.y))).unwrap()
    };
    (0..side * side).map(add).collect()
}

/// In radii.
fn deepest_overlap(world: &World) -> f64 {
    let centers: Vec<_> = world.positions().collect();
    let pairs =
        centers.iter().enumerate().flat_map(|(at, a)| centers[..at].iter().map(|b| a.distance(*b)));
    2.0 - pairs.fold(f64::INFINITY, f64::min) / RADIUS
}

fn middle(world: &World) -> Vec2 {
    let mass: f64 = world.bodies().map(|body| body.mass()).sum();
    world.bodies().fold(Vec2::ZERO, |sum, body| sum + body.position() * (body.mass() / mass))
}

type Steering = fn(&mut World, BodyId, Vec2);

/// The ways that a game turns a body toward the origin in each frame.
const STEERINGS: [Steering; 4] = [
    |world, body, heading| world.apply_impulse(body, heading * (0.5 * FRAME)).unwrap(),
    |world, body, heading| world.set_force(body, heading * 0.5).unwrap(),
    |world, body, heading| world.set_drive(body, Drive::new(heading * 0.4, 0.5)).unwrap(),
    |world, body, heading| world.launch(body, heading * 0.2).unwrap(),
];

fn herd(restitution: f64) -> (World, Vec<BodyId>) {
    let mut world = floor(0.2);
    let bodies = add_square(&mut world, 10, 0.6, |body| body.mass(1.0).restitution(restitution));
    (world, bodies)
}

fn steer(world: &mut World, bodies: &[BodyId], steering: Steering) {
    for &body in bodies {
        steering(world, body, -position(world, body).normalize_or_zero());
    }
}

#[test]
fn a_steered_herd_packs_tight_with_little_work_in_any_frame() {
    for (number, steering) in STEERINGS.into_iter().enumerate() {
        for restitution in [0.0, 0.7] {
            let (mut world, bodies) = herd(restitution);
            for frame in 0..240 {
                steer(&mut world, &bodies, steering);
                let before = world.event_count();
                world.step(FRAME).unwrap();
                let (work, overlap) = (world.event_count() - before, deepest_overlap(&world));
                let place = format!("frame {frame} of steering {number} at {restitution}");
                assert!(work <= 30 * 100 && overlap <= 1e-3, "{work} and {overlap:e} in {place}");
            }
            // Discs that fill a circle have a mean square distance of half its radius's.
            let center = middle(&world);
            let spread: f64 = world.positions().map(|at| (at - center).length_squared()).sum();
            let cover = 100.0 * RADIUS * RADIUS / (2.0 * spread / 100.0);
            assert!(
                (0.78..0.91).contains(&cover),
                "{cover} with steering {number} at {restitution}"
            );
        }
    }
}

#[test]
fn a_herd_that_presses_on_a_turning_blade_takes_few_steps_in_any_frame() {
    let (mut world, bodies) = herd(0.1);
    let blade = Wall::segment([-0.39, 0.0], [0.39, 0.0]);
    world.add_wall(blade.motion(WallMotion::new().spin(1.0))).unwrap();
    for frame in 0..240 {
        steer(&mut world, &bodies, STEERINGS[2]);
        let before = world.event_count();
        world.step(FRAME).unwrap();
        let work = world.event_count() - before;
        assert!(work <= 15 * 100 && deepest_overlap(&world) <= 1e-3, "{work} in frame {frame}");
    }
}

#[test]
fn a_herd_has_the_same_bits_however_it_is_stepped_searched_or_saved() {
    for steering in STEERINGS {
        let (mut world, bodies) = herd(0.3);
        let mut other = world.clone();
        other.set_search(Search::AllPairs);
        let mut deepest = 0.0f64;
        for frame in 0..120 {
            let time = |part: u32| (f64::from(frame) + f64::from(part) / 3.0) * FRAME;
            steer(&mut world, &bodies, steering);
            step_to(&mut world, time(3));
            steer(&mut other, &bodies, steering);
            (1..=3).for_each(|part| step_to(&mut other, time(part)));
            deepest = deepest.max(deepest_overlap(&world));
            #[cfg(feature = "serde")]
            if frame % 10 == 0 {
                world = World::restore(world.snapshot()).unwrap();
            }
        }
        assert!(deepest > 2e-5, "it was no pile");
        assert!(bits(&world) == bits(&other));
    }
}

#[test]
fn the_middle_of_a_pile_on_ice_follows_the_sum_of_its_forces() {
    let (mut world, mut random) = (floor(0.0), Random::new(6, 0));
    let bodies =
        add_square(&mut world, 8, 0.1, |body| body.mass(random.scale(1.0, 20.0)).restitution(0.2));
    let (start, mut force, mut mass) = (middle(&world), Vec2::ZERO, 0.0);
    for body in bodies {
        let own = Vec2::new(1.0, 0.0) - position(&world, body) * 10.0;
        world.set_force(body, own).unwrap();
        (force, mass) = (force + own, mass + world.body(body).unwrap().mass());
    }
    world.step_to(1.0).unwrap();
    assert!(deepest_overlap(&world) > 2e-5, "it was no pile");
    assert_near(middle(&world), start + force * (0.5 / mass), 1e-9);
}

#[test]
fn a_landslide_of_discs_or_balls_passes_the_audit_and_falls_asleep_at_the_foot() {
    for (restitution, rolls) in [(0.0, false), (0.8, false), (0.5, true)] {
        let mut world = on(Surface::new(0.2).rolling_friction(0.05).slope([0.05, 0.6]));
        world.add_wall(enclosure(0.52)).unwrap();
        let mut layout = floor(0.0);
        add_square(&mut layout, 7, 0.5, |body| body);
        for center in layout.positions() {
            let body = if rolls { ball(center.x, center.y) } else { disc(center.x, center.y) };
            world.add_body(body.restitution(restitution)).unwrap();
        }
        let trial = Trial { may_pile: true, ..Trial::unedited("landslide", world) };
        let mut audit = Audit::new(&trial);
        audit.play(&trial, |_| Ok(())).unwrap();
        let world = audit.world();
        assert!(world.bodies().all(|body| body.state() == State::Resting));
        // A layer that covers this share of its ground has its middle at half its depth.
        let height =
            |cover: f64| 0.5 * 49.0 * std::f64::consts::PI * RADIUS * RADIUS / cover / 1.04;
        assert!((height(0.91)..height(0.75)).contains(&(middle(world).y + 0.52)));
        assert!(world.event_count() < 49 * 1000, "{}", world.event_count());
    }
}

#[test]
fn a_lively_disc_bounces_off_a_body_in_a_pile() {
    let (mut world, mut random) = (floor(0.0), Random::new(7, 0));
    let (crowd, apart) = (Layers::new(1, 1), Layers::new(2, 2));
    world.add_wall(enclosure(0.372).layers(crowd)).unwrap();
    let bodies = add_square(&mut world, 7, 0.1, |body| {
        body.velocity(random.direction() * 3.0).restitution(0.0).layers(crowd)
    });
    // The one in the middle is an anvil, which the disc alone can strike from so far.
    let anvil = bodies[24];
    world.launch(anvil, Vec2::ZERO).unwrap();
    world.set_mass(anvil, 1e9).unwrap();
    world.set_restitution(anvil, 1.0).unwrap();
    world.set_layers(anvil, Layers::ALL).unwrap();
    let start = position(&world, anvil) - Vec2::new(3.0 * RADIUS, 0.0);
    let shot = disc(start.x, start.y).velocity([0.5, 0.0]).restitution(0.8).layers(apart);
    let shot = world.add_body(shot).unwrap();
    let events = world.step_to(0.3).unwrap();
    assert!(!events.iter().any(|it| matches!(it.kind, EventKind::Impact { .. }) && it.time > 0.05));
    assert_near(velocity(&world, shot), [-0.4, 0.0], 1e-6);
    assert_near(position(&world, shot), start + Vec2::new(RADIUS - 0.4 * 0.2, 0.0), 0.4 * RADIUS);
}

#[test]
fn a_crowd_that_is_out_of_sight_changes_no_bit_of_a_push() {
    let push = |has_crowd: bool| {
        let mut world = floor(1.0);
        let rear = disc(-0.1 * 0.8, 0.1 * 0.6).velocity([1.0, 0.0]).friction_scale(0.2);
        let pair =
            [rear, disc(0.0, 0.0).velocity([1.0, 0.0])].map(|it| world.add_body(it).unwrap());
        for place in (0..40).filter(|_| has_crowd) {
            world.add_body(disc(-0.2 - 0.101 * f64::from(place), 0.06)).unwrap();
        }
        world.run_until(Limit::REST).unwrap();
        assert!(world.event_count() > 20);
        pair.map(|body| position(&world, body))
    };
    assert_eq!(push(true), push(false));
}

#[test]
fn a_pile_settles_in_a_valley() {
    let mut world = floor(0.1);
    for side in [-1.0, 1.0] {
        let bank = Zone::polygon(rectangle([0.0, -9.0], [9.0 * side, 9.0]));
        world.add_zone(bank.slope([0.4 * side, 0.0])).unwrap();
    }
    world.add_wall(enclosure(0.45)).unwrap();
    add_square(&mut world, 7, 0.3, |body| body.restitution(0.0));
    world.step_to(30.0).unwrap();
    assert!(world.is_at_rest());
}

#[test]
fn a_pile_reports_each_body_that_enters_sand_and_is_not_solved_again_for_it() {
    let play = |has_sand: bool| {
        let (mut world, bodies) = herd(0.0);
        if has_sand {
            world.add_zone(Zone::circle([0.0, 0.0], 0.5).friction(0.21)).unwrap();
        }
        let inside = |world: &World| world.positions().filter(|at| at.length() < 0.5).count();
        let mut count = inside(&world);
        for _ in 0..150 {
            steer(&mut world, &bodies, STEERINGS[1]);
            for event in world.step(FRAME).unwrap() {
                count += usize::from(matches!(event.kind, EventKind::Enter { .. }));
                count -= usize::from(matches!(event.kind, EventKind::Leave { .. }));
            }
            #[cfg(feature = "serde")]
            assert_eq!(World::restore(world.snapshot()).unwrap().state_hash(), world.state_hash());
        }
        assert!(!has_sand || count == inside(&world));
        world.event_count()
    };
    assert!(play(true) < play(false) * 11 / 10);
}

#[test]
fn wading_into_a_resting_crowd_costs_the_same_however_large_it_is() {
    let work = |side: u32| {
        let mut world = floor(1.0);
        add_square(&mut world, side, 0.1, |body| body.mass(1.0).restitution(0.0));
        let wader = disc(-(0.0525 * f64::from(side) + 0.1), 0.01).restitution(0.0).mass(5.0);
        world.add_body(wader.drive(Drive::new([0.5, 0.05], 500.0))).unwrap();
        // The order in which neighbours are found must not decide who is within reach.
        let mut oracle = world.clone();
        oracle.set_search(Search::AllPairs);
        [&mut world, &mut oracle].into_iter().for_each(|world| step_to(world, 1.0));
        assert!(bits(&world) == bits(&oracle));
        assert!(deepest_overlap(&world) <= 1e-3);
        world.event_count()
    };
    assert!(work(60) < 2 * work(30));
}
