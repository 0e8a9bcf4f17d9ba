//! The nearest place with room for a body.

use masatsu::{Body, Error, Layers, Vec2, Wall};
use masatsu_soak::Random;

use crate::support::*;

fn unit(x: f64, y: f64) -> Body {
    Body::disc(1.0).at([x, y])
}

#[test]
fn it_is_beside_one_thing_or_between_two() {
    let mut world = floor(1.0);
    world.add_wall(enclosure(10.0)).unwrap();
    let [left, _, _] =
        [unit(-1.0, 0.0), unit(1.0, 0.0), unit(8.0, 5.0)].map(|it| world.add_body(it).unwrap());
    let spot = |body, ignore| world.free_spot(body, ignore).unwrap();
    assert_eq!(spot(unit(3.0, 0.0), None), Vec2::new(3.0, 0.0));
    assert_eq!(spot(unit(1.0, 0.0).layers(Layers::NONE), None), Vec2::new(1.0, 0.0));
    assert_near(spot(unit(1.3, 0.4), None), [2.2, 1.6], 1e-12);
    assert_near(spot(unit(0.1, -0.1), None), [0.0, -3f64.sqrt()], 1e-12);
    assert_near(spot(unit(-0.5, 0.0), Some(left)), [-1.0, 0.0], 1e-12);
    assert_near(spot(unit(-9.5, 9.9), None), [-9.0, 9.0], 1e-12);
    // Beyond the wall would be nearer.
    assert_near(spot(unit(9.9, 5.1), None), [9.0, 5.0 + 3f64.sqrt()], 1e-12);
}

#[test]
fn it_finds_the_one_gap_in_a_full_box_and_then_none() {
    let mut world = floor(1.0);
    world.add_wall(enclosure(5.0)).unwrap();
    for place in (0..25).filter(|place| *place != 8) {
        let [x, y] = [place % 5, place / 5].map(|at| f64::from(2 * at - 4));
        world.add_body(unit(x, y)).unwrap();
    }
    let spot = world.free_spot(unit(-4.5, 4.5), None).unwrap();
    assert_near(spot, [2.0, -2.0], 1e-6);
    let last = world.add_body(Body::disc(1.0).at(spot)).unwrap();
    assert!(matches!(world.free_spot(unit(-4.5, 4.5), None), Err(Error::NoRoom { .. })));
    assert!(matches!(world.free_spot(unit(f64::NAN, 0.0), None), Err(Error::OutOfRange { .. })));
    world.remove_body(last).unwrap();
    assert!(matches!(world.free_spot(unit(0.0, 0.0), Some(last)), Err(Error::StaleHandle { .. })));
}

#[test]
fn no_sampled_place_is_free_and_nearer() {
    let (mut moved, room) = (0, Vec2::new(5.0, 5.0));
    for number in 0..40 {
        let (mut random, mut world) = (Random::new(15, number), floor(1.0));
        world.add_wall(Wall::circle([0.0, 0.0], 7.5)).unwrap();
        for _ in 0..30 {
            // Those that find no room are left out.
            let _ = world.add_body(Body::disc(random.scale(0.2, 2.0)).at(random.point(room)));
        }
        let wanted = random.point(room);
        let spot = world.free_spot(Body::disc(0.7).at(wanted), None).unwrap();
        let way = spot.distance(wanted);
        moved += u32::from(way > 0.0);
        for _ in 0..if way > 0.0 { 500 } else { 0 } {
            let nearer = wanted + random.direction() * (way * random.scale(0.3, 0.999));
            assert!(nearer.length() > 7.5 || world.add_body(Body::disc(0.7).at(nearer)).is_err());
        }
        world.add_body(Body::disc(0.7).at(spot)).unwrap();
    }
    assert!(moved > 20);
}
