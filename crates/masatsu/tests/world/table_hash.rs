//! The hash of the table, without the clock.

use std::collections::BTreeSet;

use masatsu::{Body, BodyId, Hole, Layers, Surface, World, Zone};
use masatsu_soak::{Random, table_shot};

use crate::support::*;

/// A new world with the same things where they now lie.
fn laid_out_again(world: &World) -> World {
    let mut copy = World::with_gravity(world.floor(), world.gravity()).unwrap();
    for (_, wall) in world.walls() {
        copy.add_wall(wall.clone()).unwrap();
    }
    for (_, zone) in world.zones() {
        copy.add_zone(zone.clone()).unwrap();
    }
    for (_, hole) in world.holes() {
        copy.add_hole(*hole).unwrap();
    }
    for body in world.bodies() {
        let place = body.hole().map_or(body.position(), |hole| world.hole(hole).unwrap().center());
        let disc = Body::disc(body.radius()).mass(body.mass()).restitution(body.restitution());
        copy.add_body(disc.friction_scale(body.friction_scale()).at(place)).unwrap();
        copy.run().unwrap();
    }
    copy
}

#[test]
fn a_table_that_was_played_hashes_as_one_laid_out_by_hand() {
    for number in 0..30 {
        let mut world = table_shot(&mut Random::new(18, number)).world;
        world.run().unwrap();
        let copy = laid_out_again(&world);
        assert_eq!(world.table_hash(), copy.table_hash(), "shot {number}");
        assert_ne!(world.state_hash(), copy.state_hash());
    }
}

#[test]
fn old_handles_and_contacts_leave_no_trace() {
    let mut world = on(Surface::new(0.1).slope([-0.6, 0.0]));
    let patch = || Zone::circle([0.0, 5.0], 1.0);
    let wall = world.add_wall(barrier(9.0)).unwrap();
    let zone = world.add_zone(patch()).unwrap();
    let hole = world.add_hole(Hole::new([0.0, 3.0], 1.0)).unwrap();
    let body = world.add_body(disc(-5.0, 0.0)).unwrap();
    world.add_wall(barrier(1.0)).unwrap();
    world.add_zone(patch()).unwrap();
    world.add_hole(Hole::new([0.0, 7.0], 1.0)).unwrap();
    world.add_body(disc(0.0, 0.0).restitution(0.5)).unwrap();
    world.add_body(disc(0.5, 7.0)).unwrap();
    world.remove_wall(wall).unwrap();
    world.remove_zone(zone).unwrap();
    world.remove_hole(hole).unwrap();
    world.remove_body(body).unwrap();
    world.run().unwrap();
    assert!(world.bodies().any(|body| body.is_in_contact()));
    assert_eq!(world.table_hash(), laid_out_again(&world).table_hash());
}

#[test]
fn every_change_to_the_table_shows() {
    let changes: [fn(&mut World, BodyId); 11] = [
        |_, _| {},
        |world, id| world.place(id, [1e-300, 0.0]).unwrap(),
        |world, id| world.launch(id, [1.0, 0.0]).unwrap(),
        |world, id| world.set_mass(id, 2.0).unwrap(),
        |world, id| world.set_radius(id, 0.1).unwrap(),
        |world, id| world.set_layers(id, Layers::NONE).unwrap(),
        |world, _| world.set_floor(Surface::new(2.0)).unwrap(),
        |world, _| world.add_wall(barrier(1.0)).map(drop).unwrap(),
        |world, _| world.add_zone(Zone::circle([0.0, 0.0], 1.0)).map(drop).unwrap(),
        |world, id| world.place(id, [3.0, 0.0]).and_then(|()| world.run()).unwrap(),
        |world, id| world.place(id, [-3.0, 0.0]).and_then(|()| world.run()).unwrap(),
    ];
    let hashes = changes.map(|change| {
        let mut world = floor(1.0);
        for x in [3.0, -3.0] {
            world.add_hole(Hole::new([x, 0.0], 1.0)).unwrap();
        }
        let id = world.add_body(disc(0.0, 0.0)).unwrap();
        change(&mut world, id);
        world.table_hash()
    });
    assert_eq!(BTreeSet::from(hashes).len(), hashes.len());
}
