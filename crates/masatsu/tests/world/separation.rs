//! Easing bodies apart.

use masatsu::{Body, Error, Layers, Search, Vec2, Wall, World};
use masatsu_soak::Random;

use crate::support::*;

fn unit(x: f64, y: f64) -> Body {
    Body::disc(1.0).at([x, y])
}

/// Every body could be added where it now is.
#[track_caller]
fn assert_clear(world: &World) {
    let mut copy = floor(1.0);
    for (_, wall) in world.walls() {
        copy.add_wall(wall.clone()).unwrap();
    }
    for body in world.bodies() {
        copy.add_body(Body::disc(body.radius()).at(body.position())).unwrap();
    }
}

#[test]
fn a_row_spreads_about_its_middle_or_from_a_wall() {
    for (count, is_walled) in [(2, false), (3, false), (40, false), (1, true), (40, true)] {
        let (mut world, along) = (floor(1.0), Vec2::from_angle(0.7));
        let first = if is_walled { 0.25 } else { -0.05 * f64::from(count - 1) };
        if is_walled {
            let ends = [-5.0, 5.0].map(|side| along * -0.75 + along.perp() * side);
            world.add_wall(Wall::polyline(ends)).unwrap();
        }
        let row = (0..count).map(|k| Body::disc(1.0).at(along * (1.9 * f64::from(k))));
        world.add_separated(row).unwrap();
        // A long row would move less by buckling, so a straight one is the bound.
        let moved = |k: i32, at: Vec2| (at - along * (1.9 * f64::from(k))).length_squared();
        let straight = |k: i32| along * (first + 2.0 * f64::from(k));
        let total: f64 = (0..).zip(world.positions()).map(|(k, at)| moved(k, at)).sum();
        assert!(total <= (0..count).map(|k| moved(k, straight(k))).sum::<f64>() * 1.0001);
        if count <= 3 {
            (0..).zip(world.positions()).for_each(|(k, at)| assert_near(at, straight(k), 1e-6));
        }
        assert_clear(&world);
    }
}

#[test]
fn a_triangle_swells_about_its_centre() {
    let mut world = floor(1.0);
    let corners = [0.3, 1.3, 2.3].map(|turn| Vec2::from_angle(turn * std::f64::consts::TAU / 3.0));
    world.add_separated(corners.map(|at| Body::disc(1.0).at(at))).unwrap();
    for (at, corner) in world.positions().zip(corners) {
        assert_near(at, corner * (2.0 / 3f64.sqrt()), 1e-6);
    }
}

#[test]
fn a_body_comes_out_of_a_corner_a_ring_and_a_peg() {
    let cases = [
        (enclosure(5.0), [4.5, -4.99], [4.0, -4.0]),
        (Wall::circle([0.0, 0.0], 6.0), [3.3, 4.4], [3.0, 4.0]),
        (Wall::circle([0.0, 0.0], 4.0), [2.7, 3.6], [3.0, 4.0]),
        (Wall::segment([0.0, 0.0], [-3.0, 0.0]), [0.3, 0.4], [0.6, 0.8]),
    ];
    for (wall, [x, y], expected) in cases {
        let mut world = floor(1.0);
        world.add_wall(wall).unwrap();
        let ids = world.add_separated([unit(x, y)]).unwrap();
        assert_near(position(&world, ids[0]), expected, 1e-6);
    }
}

#[test]
fn bystanders_give_way_only_if_they_must_and_keep_their_motion() {
    let mut world = floor(1.0);
    let [near, next, clear, ghost] = [
        unit(1.0, 0.0).velocity([0.0, 2.0]).mass(100.0),
        unit(3.2, 0.0),
        unit(5.4, 0.0),
        unit(0.0, 0.5).layers(Layers::NONE),
    ]
    .map(|body| world.add_body(body).unwrap());
    let placed = world.add_body(unit(-9.0, 0.0).velocity([1.0, 1.0])).unwrap();
    world.place_separated(placed, [0.0, 0.0]).unwrap();
    // The shifts s, s + 1 and s + 0.8 sum to zero.
    for (body, x) in [(placed, -0.6), (near, 1.4), (next, 3.4)] {
        assert_near(position(&world, body), [x, 0.0], 1e-6);
    }
    assert_near(position(&world, clear), [5.4, 0.0], 1e-6);
    assert_eq!(position(&world, ghost), Vec2::new(0.0, 0.5));
    assert_eq!(velocity(&world, placed), Vec2::ZERO);
    world.run().unwrap();
    assert_near(position(&world, near), [1.4, 2.0], 1e-5);
}

#[test]
fn with_no_overlap_it_is_a_plain_add() {
    let bodies = [unit(0.0, 0.0), unit(2.0 - 1.99e-6, 0.0), unit(4.0, 0.0).velocity([1.0, 0.0])];
    let (mut plain, mut eased) = (floor(1.0), floor(1.0));
    let ids = bodies.map(|body| plain.add_body(body).unwrap());
    assert_eq!(eased.add_separated(bodies).unwrap(), ids);
    assert_eq!(eased.add_separated([]).unwrap(), []);
    assert_eq!(bits(&eased), bits(&plain));
}

#[test]
fn a_row_with_no_room_along_it_buckles() {
    let mut world = floor(1.0);
    world.add_wall(enclosure(4.9)).unwrap();
    world.add_separated((-2..3).map(|k| unit(1.95 * f64::from(k), 0.0))).unwrap();
    assert_clear(&world);
    assert!(world.positions().all(|at| at.y.abs() < 0.6));
}

#[test]
fn bodies_in_one_place_fan_out() {
    for count in [2, 7, 60] {
        let mut world = floor(1.0);
        world.add_separated(vec![unit(3.0, 4.0); count]).unwrap();
        assert_clear(&world);
        let furthest = 1.5 * (count as f64).sqrt();
        assert!(world.positions().all(|at| at.distance([3.0, 4.0].into()) < furthest));
    }
}

#[test]
fn random_heaps_are_cleared_inside_their_walls_whatever_the_search() {
    for number in 0..24 {
        let mut random = Random::new(14, number);
        let ratio = random.pick(&[1.0, 3.0, 30.0]);
        let mut draw =
            || Body::disc(random.scale(1.0 / ratio, 1.0)).at(random.point([6.0, 6.0].into()));
        let (earlier, later) = ([(); 16].map(|()| draw()), [(); 16].map(|()| draw()));
        let [first, second] = [Search::AllPairs, Search::Grid].map(|search| {
            let mut world = floor(1.0);
            world.set_search(search);
            let wall = if number % 2 == 0 { enclosure(6.1) } else { Wall::circle([0.0, 0.0], 8.5) };
            world.add_wall(wall).unwrap();
            world.add_separated(earlier).unwrap();
            world.add_separated(later).unwrap();
            world
        });
        assert_clear(&first);
        assert!(first.positions().all(|at| at.length() < 8.5));
        assert_eq!(bits(&first), bits(&second), "heap {number}");
    }
}

#[test]
fn with_no_room_nothing_changes() {
    let mut world = floor(1.0);
    world.add_wall(enclosure(2.0)).unwrap();
    // Four fit exactly.
    let corners = [[0.9, 1.1], [-1.2, 0.8], [-0.9, -0.9], [1.0, -1.3]];
    world.add_separated(corners.map(|[x, y]| unit(x, y))).unwrap();
    assert!(world.positions().all(|at| (at.x.abs() - 1.0).abs() + (at.y.abs() - 1.0).abs() < 1e-5));
    let outside = world.add_body(unit(9.0, 0.0)).unwrap();
    let before = bits(&world);
    let refusals = [
        world.add_separated([unit(20.0, 0.0), unit(0.25, 0.5)]).unwrap_err(),
        world.place_separated(outside, [0.25, 0.5]).unwrap_err(),
    ];
    for error in refusals {
        assert_eq!(error.to_string(), "no room was found for a body at or near [0.25, 0.5]");
    }
    let not_a_number = world.add_separated([unit(20.0, 0.0), unit(f64::NAN, 0.0)]);
    assert!(matches!(not_a_number, Err(Error::OutOfRange { quantity: "position", .. })));
    assert!(matches!(world.add_separated(vec![unit(50.0, 0.0); 3000]), Err(Error::NoRoom { .. })));
    assert_eq!(bits(&world), before);
}
