use masatsu::{State, WallMotion};

use crate::game::*;

#[derive(Resource, Default)]
struct Observed(Vec<Impact>);

fn fence(x: f64) -> masatsu::Wall {
    masatsu::Wall::segment([x, -1.0], [x, 1.0])
}

#[test]
fn an_impact_is_one_message_and_is_observed_from_both_sides() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(10.0));
    game.listen::<Impact>();
    game.app.init_resource::<Observed>();
    let wall = game.spawn(Wall(fence(2.0)));
    let puck = game.spawn((Body::disc(0.5).restitution(1.0), going(20.0, 0.0)));
    for entity in [wall, puck] {
        game.entity(entity).observe(|it: On<Impact>, mut all: ResMut<Observed>| all.0.push(*it));
    }
    game.play(3.0);

    let [impact] = game.heard::<Impact>()[..] else { panic!("not one impact") };
    assert_eq!((impact.entity, impact.other), (puck, wall));
    assert_eq!((impact.point, impact.normal), (Vec2::new(20.0, 0.0), Vec2::NEG_X));
    assert!((impact.time - 1.0).abs() < 1e-12 && (impact.impulse - 2.0).abs() < 1e-12);
    let observed = game.app.world().resource::<Observed>().0.iter();
    let observed = Vec::from_iter(observed.map(|it| (it.entity, it.other, it.normal)));
    assert_eq!(observed, [(puck, wall, Vec2::NEG_X), (wall, puck, Vec2::X)]);
}

#[test]
fn a_body_crosses_a_zone_sinks_and_is_brought_back() {
    let mut game = Game::new();
    game.listen::<ZoneEnter>();
    game.listen::<ZoneLeave>();
    game.listen::<Sink>();
    game.listen::<Stop>();
    let zone = game.spawn((Zone(masatsu::Zone::circle([0.0, 0.0], 0.25)), at(0.5, 0.0)));
    let hole = game.spawn((Hole::circle(0.5), at(2.0, 0.0)));
    let puck = game.spawn((Body::disc(0.1), going(2.0, 0.0)));
    game.play(3.0);
    let [enter] = game.heard::<ZoneEnter>()[..] else { panic!("not one entry") };
    let [leave] = game.heard::<ZoneLeave>()[..] else { panic!("not one exit") };
    let [sink] = game.heard::<Sink>()[..] else { panic!("not one sinking") };
    assert_eq!([enter.zone, leave.zone, sink.hole, sink.entity], [zone, zone, hole, puck]);
    assert!((sink.time - 1.0).abs() < 1e-9);

    assert!(!game.physics().launch(puck, Vec2::X));
    game.entity(puck).insert((at(0.0, 3.0), going(1.0, 0.0)));
    game.play(2.0);
    assert!(game.refusal().to_string().contains("has sunk"));
    assert_eq!(game.physics().body(puck).unwrap().state(), State::Resting);
    assert_near(game.position(puck), [0.5, 3.0]);
    assert_eq!(game.heard::<Stop>().last().map(|it| (it.entity, it.time)), Some((puck, 4.0)));
}

#[test]
fn an_observer_may_despawn_what_later_events_name() {
    let mut game = Game::new();
    game.frame *= 4;
    let [left, right] = [-1.0, 1.0].map(|x| game.spawn(Wall(fence(x))));
    game.spawn((Body::disc(0.1), going(4000.0, 0.0)));
    game.app.add_observer(|impact: On<Impact>, mut commands: Commands| {
        commands.entity(impact.entity).try_despawn();
    });
    game.play(0.4);
    assert!([left, right].iter().all(|&wall| game.app.world().get_entity(wall).is_err()));
    assert_eq!(game.physics().engine().body_count(), 0);
}

#[test]
fn a_contact_ends_when_its_wall_is_despawned() {
    let mut game = Game::new();
    game.listen::<ContactBegin>();
    game.listen::<ContactEnd>();
    let wall = game.spawn(Wall(fence(1.0)));
    let puck = game.spawn(Body::disc(0.5).restitution(0.0).force([2.0, 0.0]));
    game.play(2.0);
    game.entity(wall).despawn();
    game.play(0.1);
    let [begin] = game.heard::<ContactBegin>()[..] else { panic!("not one beginning") };
    let [end] = game.heard::<ContactEnd>()[..] else { panic!("not one end") };
    assert_eq!([(begin.entity, begin.other), (end.entity, end.other)], [(puck, wall); 2]);
}

#[test]
fn a_crush_names_its_wall() {
    let mut game = Game::new();
    game.listen::<Crush>();
    game.spawn(Wall(fence(0.5)));
    let piston = game.spawn(Wall(fence(-1.0).motion(WallMotion::new().velocity([1.0, 0.0]))));
    let puck = game.spawn(Body::disc(0.5).restitution(0.0));
    game.play(1.0);
    let [crush] = game.heard::<Crush>()[..] else { panic!("not one crush") };
    assert_eq!((crush.entity, crush.wall), (puck, piston));
}
