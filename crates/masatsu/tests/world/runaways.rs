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

#[test]
fn a_ball_whose_spin_will_bring_it_back_first_reaches_the_hole_uphill() {
    let mut world = on(Surface::new(0.5).slope([0.3, 0.0]));
    world.add_hole(Hole::new([0.3, 0.0], 0.1)).unwrap();
    let body = ball(0.0, 0.0).velocity([1.0, 0.01]).spin([0.0, -200.0, 0.0]);
    let body = world.add_body(body).unwrap();
    world.run().unwrap();
    assert!(world.body(body).unwrap().hole().is_some());
}

#[test]
fn a_body_that_is_overtaken_and_blocked_does_not_run_away() {
    let mut world = on(Surface::new(1.0).drag(0.01));
    let pushed = world.add_body(disc(0.0, 0.0).force([1.1, 0.0]).restitution(0.0)).unwrap();
    for side in [-1.0, 1.0] {
        let velocity = [2.0, -0.2 * side];
        world.add_body(disc(-0.5, 0.26 * side).velocity(velocity).mass(9.0)).unwrap();
    }
    world.run().unwrap();
    assert!(world.body(pushed).unwrap().is_in_contact());
}

#[test]
fn a_force_that_cancels_a_belts_drag_leaves_a_body_at_rest() {
    let mut world = on(Surface::new(0.0).drag(2.0).velocity([1.0, 0.0]));
    let body = world.add_body(disc(0.0, 0.0).velocity([0.0, 2.0]).force([-2.0, 0.0])).unwrap();
    world.run().unwrap();
    assert_near(position(&world, body), [0.0, 1.0], 1e-6);
}

#[test]
fn a_slow_glide_along_a_wall_takes_few_steps() {
    let mut world = on(Surface::new(0.0).slope([0.0, 0.5]));
    world.add_wall(enclosure(1.0)).unwrap();
    let body = world.add_body(disc(0.0, -0.95).velocity([1e-5, 0.0])).unwrap();
    world.step_to(9e4).unwrap();
    assert_close(position(&world, body).x, 0.9, 1e-9);
    assert!(world.event_count() < 50, "{}", world.event_count());
}
