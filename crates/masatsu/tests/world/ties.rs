//! Impacts at one instant, whose result must be as symmetric as the scene.

use masatsu::{Body, BodyId, Search, Vec2, Wall, World};

use crate::support::*;

/// A dead-centre break along `axis`, into a touching rack that is added in either order. Each row
/// of the result runs from one side to the other.
fn rack(body: Body, axis: Vec2, backwards: bool) -> (World, Vec<Vec<BodyId>>) {
    let mut world = cloth();
    let mut add = |x: f64, y: f64, speed: f64| {
        world.add_body(body.at(axis * x + axis.perp() * y).velocity(axis * speed)).unwrap()
    };
    let mut rows = vec![vec![add(-0.5, 0.0, 3.0)]];
    let mut order = [0, 1, 2, 3, 4];
    if backwards {
        order.reverse();
    }
    for row in order {
        let x = f64::from(row) * RADIUS * 3f64.sqrt();
        rows.push(
            (0..=row).map(|place| add(x, f64::from(2 * place - row) * RADIUS, 0.0)).collect(),
        );
    }
    (world, rows)
}

#[test]
fn a_dead_centre_break_is_symmetric_however_it_is_turned_and_ordered() {
    for body in [disc(0.0, 0.0), ball(0.0, 0.0), ball(0.0, 0.0).grip(0.06)] {
        // A dull rack ends in lasting contact, which is followed to a tolerance.
        for (restitution, allowed) in [(1.0, 1e-6), (0.95, 1e-6), (0.8, 1e-6), (0.5, 1e-4)] {
            for (k, angle) in [0.0, 0.4, 1.9, 3.3, 5.0].into_iter().enumerate() {
                let axis = Vec2::from_angle(angle);
                let (mut world, rows) = rack(body.restitution(restitution), axis, k % 2 == 1);
                world.run().unwrap();
                for row in rows {
                    for (&left, &right) in row.iter().zip(row.iter().rev()) {
                        let [left, right] = [left, right].map(|body| position(&world, body));
                        let mirrored = axis * (2.0 * right.dot(axis)) - right;
                        let miss = left.distance(mirrored);
                        assert!(miss < allowed, "{miss:e}: {body:?}, {restitution}, {angle}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_disc_that_strikes_two_at_once_leaves_by_the_closed_form() {
    for search in [Search::Auto, Search::Grid, Search::AllPairs] {
        for restitution in [0.0, 0.6, 1.0] {
            let mut world = floor(0.0);
            world.set_search(search);
            let [striker, left, _] = [(0.0, 0.0, 1.0), (1.0, RADIUS, 0.0), (1.0, -RADIUS, 0.0)]
                .map(|(x, y, speed)| {
                    world
                        .add_body(disc(x, y).velocity([speed, 0.0]).restitution(restitution))
                        .unwrap()
                });
            world.step_to(0.95).unwrap();
            // Each normal is 30° off the line, so an impulse j opens each pair by 5j/2.
            let cosine = 0.75_f64.sqrt();
            let impulse = (1.0 + restitution) * cosine / 2.5;
            assert_near(velocity(&world, striker), [1.0 - 2.0 * impulse * cosine, 0.0], 1e-12);
            assert_near(velocity(&world, left), [impulse * cosine, 0.5 * impulse], 1e-12);
            assert_eq!(world.impacts(), 2);
        }
    }
}

#[test]
fn two_discs_that_are_pushed_at_a_wall_abreast_strike_it_together() {
    for search in [Search::Auto, Search::Grid, Search::AllPairs] {
        for restitution in [1.0, 0.9, 0.5] {
            let mut world = floor(1.0);
            world.set_search(search);
            world.add_wall(barrier(0.25)).unwrap();
            let ahead = RADIUS * 3f64.sqrt();
            let [pusher, left, right] =
                [(0.0, 0.0, 1.0), (ahead, RADIUS, 2.0), (ahead, -RADIUS, 2.0)].map(
                    |(x, y, scale)| {
                        let body = disc(x, y).velocity([2.0, 0.0]).restitution(restitution);
                        world.add_body(body.friction_scale(scale)).unwrap()
                    },
                );
            world.run().unwrap();
            let Vec2 { x, y } = position(&world, right);
            assert_near(position(&world, left), [x, -y], 1e-8);
            assert_close(position(&world, pusher).y, 0.0, 1e-8);
        }
    }
}

#[test]
fn a_disc_comes_straight_back_out_of_a_corner_of_any_angle() {
    for half_width in [0.3, 1.0, 2.5] {
        let mut world = floor(0.0);
        world
            .add_wall(Wall::polyline([[0.0, half_width], [1.0, 0.0], [0.0, -half_width]]))
            .unwrap();
        let puck = world.add_body(disc(0.0, 0.0).velocity([1.0, 0.0]).restitution(0.8)).unwrap();
        world.step_to(1.0).unwrap();
        assert_near(velocity(&world, puck), [-0.8, 0.0], 1e-12);
    }
}

#[test]
fn a_tie_of_a_dead_pair_and_a_lively_one_adds_no_energy() {
    for mass in [0.01, 1.0, 100.0] {
        let mut world = floor(0.0);
        for (x, speed, restitution, mass) in
            [(-1.0, 1.0, 0.0, mass), (0.0, 0.0, 1.0, 0.1), (1.0, -1.0, 1.0, 1.0)]
        {
            let body = disc(x, 0.0).velocity([speed, 0.0]).restitution(restitution).mass(mass);
            world.add_body(body).unwrap();
        }
        let before = world.kinetic_energy();
        world.step_to(1.0).unwrap();
        let momentum: f64 = world.bodies().map(|body| body.mass() * body.velocity().x).sum();
        assert_close(momentum, mass - 1.0, 1e-12);
        assert!(world.impacts() >= 2 && world.kinetic_energy() <= before);
    }
}
