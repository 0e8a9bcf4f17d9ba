//! Bodies with next to no room: a true rattle goes on, and owes nothing to the rest of the world.

use masatsu::{Error, Vec2, Wall, World};

use crate::support::*;

#[test]
fn an_elastic_disc_in_a_tight_box_goes_on_until_the_budget_says_why_not() {
    for play in [1e-2, 1e-3, 1e-4] {
        let mut world = floor(0.0);
        world.add_wall(enclosure(RADIUS * (1.0 + 0.5 * play))).unwrap();
        let puck = world.add_body(disc(0.0, 0.0).velocity([0.8, 0.6])).unwrap();
        // Five million impacts in the widest box, and fewer in the others.
        let impacts = if play == 1e-2 { 5e6 } else { 5e5 };
        world.step_to(impacts * play * RADIUS / 1.4).unwrap();
        assert_close(world.impacts() as f64, impacts, 2.0);
        assert_close(velocity(&world, puck).length(), 1.0, 1e-8);
        world.set_event_budget(1_000);
        assert!(matches!(world.step(1.0), Err(Error::BudgetSpent { body, .. }) if body == puck));
    }
}

#[test]
fn bodies_that_are_never_met_change_no_bit() {
    for (name, trial) in trials(21, 120).filter(|(_, trial)| trial.edits.is_empty()) {
        let mut alone = trial.world;
        let mut accompanied = alone.clone();
        add_a_busy_table(&mut accompanied);
        for world in [&mut alone, &mut accompanied] {
            world.step_to(1.0).unwrap();
        }
        for body in alone.bodies() {
            let twin = accompanied.body(body.id()).unwrap();
            assert_eq!(
                (body.position(), body.velocity()),
                (twin.position(), twin.velocity()),
                "{name}"
            );
        }
    }
}

/// Far off: a ring in which two discs rattle and one pushes another.
fn add_a_busy_table(world: &mut World) {
    let radius = world.bodies().next().unwrap().radius();
    let center = world.positions().next().unwrap() + Vec2::new(1e6 * radius, 0.0);
    world.add_wall(Wall::circle(center, 6.0 * radius)).unwrap();
    for (k, restitution) in [0.0, 0.0, 1.0, 0.9].into_iter().enumerate() {
        let outward = Vec2::from_angle(0.5 * k as f64);
        let body = masatsu::Body::disc(radius).at(center + outward * (4.9 * radius));
        let speed = 100.0 * radius / (1.0 + k as f64);
        world.add_body(body.velocity(outward.perp() * speed).restitution(restitution)).unwrap();
    }
}

#[test]
fn a_heavy_elastic_disc_that_pins_several_light_ones_loses_nothing() {
    for lights in 1..=3 {
        let mut world = floor(0.0);
        world.add_wall(barrier(-RADIUS)).unwrap();
        for place in (0..lights).map(f64::from) {
            world.add_body(disc(2.0 * RADIUS * place, 0.0)).unwrap();
        }
        let heavy = world.add_body(disc(1.0, 0.0).velocity([-1.0, 0.0]).mass(1e6)).unwrap();
        world.step_to(2.0).unwrap();
        assert_close(world.kinetic_energy(), 5e5, 1e-4);
        assert_near(velocity(&world, heavy), [1.0, 0.0], 1e-5);
    }
}
