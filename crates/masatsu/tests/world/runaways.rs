//! Runs to rest that a pull or a belt would keep going for ever.

use masatsu::{Error, Hole, Surface, Wall, World};

use crate::support::*;

#[track_caller]
fn assert_soon_refused(mut world: World) {
    assert!(matches!(world.run(), Err(Error::NeverStops { .. })));
    assert!(
        world.time() < 1e3 && world.event_count() < 2_000,
        "{} events to {}",
        world.event_count(),
        world.time()
    );
}

#[test]
fn a_body_that_leaves_everything_behind_never_stops() {
    for floor in [
        Surface::new(0.1).slope([0.5, 0.0]),
        Surface::new(0.001).slope([0.5, 0.0]).drag(0.3),
        Surface::new(0.5).velocity([-1.0, 0.0]),
    ] {
        for body in [disc, ball] {
            let mut world = on(floor);
            world.add_wall(Wall::segment([-1.0, -0.5], [-1.0, 0.1])).unwrap();
            world.add_hole(Hole::new([-3.0, -2.0], 0.1)).unwrap();
            world.add_body(body(0.0, 0.0).velocity([0.5, 1.0])).unwrap();
            assert_soon_refused(world);
        }
    }
}

#[test]
fn a_pair_that_is_pushed_away_never_stops() {
    let mut world = floor(1.0);
    world.add_body(disc(0.0, 0.0).force([3.0, 0.0])).unwrap();
    world.add_body(disc(0.1, 0.0)).unwrap();
    assert_soon_refused(world);
}

#[test]
fn a_wall_a_hole_or_a_body_far_downhill_is_waited_for() {
    let stoppers: [fn(&mut World); 3] = [
        |world| world.add_wall(barrier(-500.0)).map(drop).unwrap(),
        |world| world.add_hole(Hole::new([-500.0, 0.0], 0.1)).map(drop).unwrap(),
        |world| world.add_body(disc(-500.0, 0.0).friction_scale(99.0)).map(drop).unwrap(),
    ];
    for stopper in stoppers {
        let mut world = on(Surface::new(0.1).slope([0.5, 0.0]).drag(0.2));
        let body = world.add_body(disc(0.0, 0.0).restitution(0.5)).unwrap();
        stopper(&mut world);
        world.run().unwrap();
        assert_close(position(&world, body).x, -500.0, 0.5);
    }
}

#[test]
fn with_no_friction_only_elastic_bounces_go_on_for_ever() {
    let dropped = |restitution: f64| {
        let mut world = on(Surface::new(0.0).slope([0.5, 0.0]));
        world.add_wall(barrier(-1.0)).unwrap();
        world.add_body(disc(0.0, 0.0).restitution(restitution)).unwrap();
        world
    };
    dropped(0.9).run().unwrap();
    assert_soon_refused(dropped(1.0));
}
