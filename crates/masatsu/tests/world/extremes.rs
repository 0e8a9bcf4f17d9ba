//! Anything that the world accepts, however far from a real table, it can play.

use std::panic::catch_unwind;

use masatsu::{
    Body, Cast, Error, Heights, Hole, Search, SpeedTable, Surface, Vec2, Wall, World, Zone,
};
use masatsu_soak::{Random, energy};

use crate::support::bits;

/// From anywhere in the accepted range, its ends included.
fn size(random: &mut Random) -> f64 {
    let (any, usual) = (random.scale(1e-12, 1e12), random.scale(0.1, 10.0));
    random.pick(&[1e-12, 1e12, any, any, usual, usual])
}

/// The same, or none, or so little that its square underflows.
fn amount(random: &mut Random) -> f64 {
    let some = size(random);
    random.pick(&[0.0, 1e-200, 5e-324, some, some, some, some, some])
}

fn extreme_world(random: &mut Random) -> World {
    let floor = Surface::new(amount(random)).rolling_friction(amount(random));
    let mut world = World::with_gravity(floor, size(random)).unwrap();
    world.set_event_budget(2_000);
    let length = size(random) / 20.0;
    let room = Vec2::new(10.0, 10.0) * length;
    // Refusals are expected here, and tested elsewhere.
    for _ in 0..3 {
        let [a, b, c] = [(); 3].map(|()| random.point(room));
        let _ = match random.count(0, 4) {
            0 => world.add_wall(Wall::polygon([a, b, c])).map(drop),
            1 => {
                world.add_wall(Wall::segment(a, a + random.direction() * amount(random))).map(drop)
            }
            2 => world.add_wall(Wall::circle(Vec2::ZERO, 15.0 * length)).map(drop),
            3 => world.add_zone(Zone::polygon([a, b, c]).friction(amount(random))).map(drop),
            _ => world.add_hole(Hole::new(a, length).max_speed(amount(random))).map(drop),
        };
    }
    for _ in 0..6 {
        let radius = length * random.pick(&[1.0, 2.0, 1e-3, 1e-6]);
        let ball =
            Body::ball(radius).spin(random.clone().spin(amount(random))).grip(amount(random));
        let body = if random.chance(0.5) { ball } else { Body::disc(radius) };
        let at = random.point(room);
        let body =
            body.at(at).velocity(-at.normalize_or_zero() * amount(random)).mass(size(random));
        let _ = world.add_body(body.restitution(random.pick(&[0.0, 0.5, 1.0])));
    }
    world
}

/// Adds some of the laws that pull, carry or vary.
fn drive(world: &mut World, random: &mut Random) {
    let some = |random: &mut Random| if random.chance(0.4) { amount(random) } else { 0.0 };
    let slope = |random: &mut Random| {
        random.direction() * random.pick(&[0.0, 1e-200, 1e-9, 0.3, 1.0 - 1e-15])
    };
    let floor = (world.floor().slope(slope(random)).drag(some(random)))
        .velocity(random.direction() * some(random))
        .static_friction(world.floor().get_friction() + some(random))
        .rolling_friction_while_sliding(random.chance(0.5));
    let _ = world.set_floor(floor);
    let reach = world.positions().map(Vec2::length).fold(0.0, f64::max);
    let rows = [[(); 4]; 3].map(|row| row.map(|()| reach * random.pick(&[0.0, 1e-9, 0.1])));
    let heights =
        Heights::new([-reach, -reach], [reach, reach], rows).ok().filter(|_| random.chance(0.4));
    let table = SpeedTable::new([[some(random), amount(random)], [size(random), amount(random)]]);
    let table = table.ok().filter(|_| random.chance(0.4));
    let _ = world.set_terrain(world.terrain().clone().heights(heights).friction_table(table));
    let _ = world.add_zone(Zone::circle([0.5 * reach, 0.0], 0.5 * reach).slope(slope(random)));
    for body in world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        let _ = world.set_force(body, random.direction() * some(random));
    }
}

/// Returns how many impacts there were.
fn play_extreme(number: u64, is_driven: bool) -> u64 {
    let random = &mut Random::new(25, number);
    let mut world = extreme_world(random);
    if is_driven {
        drive(&mut world, random);
    }
    let mut gridded = world.clone();
    gridded.set_search(Search::Grid);
    let launch_energy = energy(&world);
    for _ in 0..3 {
        let time = world.time() + amount(random);
        let outcome = world.step_to(time).map(drop);
        assert!(matches!(outcome, Ok(()) | Err(Error::BudgetSpent { .. })), "{outcome:?}");
        assert_eq!(gridded.step_to(time).map(drop), outcome, "the searches differ");
        assert!(bits(&gridded) == bits(&world), "the searches differ");
        assert!(world.positions().all(Vec2::is_finite), "a position is not finite");
        let most = if is_driven { f64::MAX } else { launch_energy * (1.0 + 1e-7) + 1e-300 };
        assert!(energy(&world) <= most, "energy rose");

        let (any, radius) = (random.direction(), amount(random));
        let way = random.pick(&[any, Vec2::new(1.0, 0.0)]);
        let [plain, fast] =
            [&world, &gridded].map(|world| world.cast(Cast::new(Vec2::ZERO, way).radius(radius)));
        assert_eq!(plain, fast, "the casts differ");
        #[cfg(feature = "serde")]
        assert_eq!(World::restore(world.snapshot()).unwrap().state_hash(), world.state_hash());
    }
    world.impacts()
}

#[test]
fn extreme_values_give_no_panic_no_nan_and_no_energy() {
    let play =
        |n| catch_unwind(|| play_extreme(n, false)).unwrap_or_else(|_| panic!("in world {n}"));
    let eventful = (0..1000).filter(|&number| play(number) > 0).count();
    assert!(eventful > 200, "only {eventful} worlds had an impact");
}

#[test]
fn extreme_slopes_belts_and_forces_give_no_panic_and_no_nan() {
    let play = |n: u64| catch_unwind(|| play_extreme(n, true)).ok().ok_or(n);
    let (impacts, failures): (Vec<_>, Vec<_>) = (0..150).map(play).partition(Result::is_ok);
    assert!(failures.is_empty(), "in worlds {failures:?}");
    assert!(impacts.iter().flatten().filter(|&&count| count > 0).count() > 15);
}

#[test]
fn a_drag_too_small_to_square_is_none() {
    let mut world = World::new(Surface::new(0.0).drag(5e-324)).unwrap();
    let body = world.add_body(Body::disc(1.0).velocity([2.0, 0.0])).unwrap();
    world.step_to(3.0).unwrap();
    assert_eq!(world.body(body).unwrap().position(), Vec2::new(6.0, 0.0));
}
