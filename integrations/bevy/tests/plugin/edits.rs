//! Edits that meet each other, or a body in an unusual state.

use bevy_ecs::entity_disabling::Disabled;
use masatsu::{Layers, State};

use crate::game::*;

#[test]
fn a_ghost_that_is_made_solid_is_eased_clear() {
    let mut game = Game::new();
    let ghost = game.spawn((Body::disc(0.5).layers(Layers::NONE), at(0.25, 0.0)));
    let other = game.spawn(Body::disc(0.5));
    game.settle();
    game.get_mut::<Body>(ghost).layers = Layers::ALL;
    game.settle();
    assert_eq!(game.get::<Body>(ghost).layers, Layers::ALL);
    assert_near(game.position(ghost), [0.625, 0.0]);
    assert_near(game.position(other), [-0.375, 0.0]);
}

#[test]
fn a_body_is_teleported_with_the_layers_and_size_that_it_is_given_in_that_frame() {
    let changes: [fn(&mut Body); 2] = [|it| it.layers = Layers::NONE, |it| it.radius = 0.125];
    for change in changes {
        let mut game = Game::new();
        let (carried, other) =
            (game.spawn((Body::disc(0.5), at(3.0, 0.0))), game.spawn(Body::disc(0.5)));
        game.settle();
        change(&mut game.get_mut::<Body>(carried));
        game.entity(carried).insert(at(0.75, 0.0));
        game.settle();
        assert_eq!([carried, other].map(|it| game.position(it).x), [0.75, 0.0]);

        game.entity(carried).insert((Body::disc(0.5), at(3.0, 0.0)));
        game.settle();
        assert_eq!([carried, other].map(|it| game.position(it).x), [3.0, 0.0]);
    }
}

#[test]
fn a_sunk_body_can_be_changed_and_teleported_onto_another() {
    let mut game = Game::new();
    game.spawn((Hole::circle(1.0), at(5.0, 0.0)));
    let (sunk, other) = (game.spawn((Body::disc(0.5), at(5.0, 0.0))), game.spawn(Body::disc(0.5)));
    game.play(0.1);
    let changed = Body::disc(0.5).mass(2.0).restitution(0.5).grip(0.1).layers(Layers::new(1, 1));
    game.entity(sunk).insert(changed);
    game.play(0.1);
    assert_eq!(game.physics().body(sunk).unwrap().state(), State::Sunk);
    assert_eq!(*game.get::<Body>(sunk), changed);
    game.entity(sunk).insert(at(0.25, 0.0));
    game.play(0.1);
    assert_near(game.position(sunk) - game.position(other), [1.0, 0.0]);
}

#[test]
fn a_body_that_is_teleported_into_a_hole_sinks_once_even_while_paused() {
    let mut game = Game::new();
    game.listen::<Sink>();
    game.spawn((Hole::circle(1.0), at(5.0, 0.0)));
    let puck = game.spawn(Body::disc(0.5));
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.play(0.1);
    game.entity(puck).insert(at(5.0, 0.0));
    game.play(0.5);
    assert_eq!(game.heard::<Sink>().len(), 1);
}

#[test]
fn a_levels_body_keeps_its_tables_while_it_is_disabled() {
    let mut game = Game::new();
    game.start_text("[[bodies]]\nname = 'cue'\nposition = [0, 0]\nradius = 1\nrestitution = [[0, 0.9], [4, 0.5]]");
    let cue = game.named::<Body>("cue");
    game.entity(cue).insert(Disabled);
    game.settle();
    game.entity(cue).remove::<Disabled>();
    game.settle();
    assert!(game.physics().body(cue).unwrap().restitution_table().is_some());
}

#[test]
fn a_body_and_the_wall_in_its_way_can_be_moved_together() {
    let mut game = Game::new();
    let wall = game.spawn((Wall(masatsu::Wall::segment([0.0, -1.0], [0.0, 1.0])), at(2.0, 0.0)));
    let puck = game.spawn(Body::disc(0.5));
    game.settle();
    game.entity(wall).insert(at(0.0, 0.0));
    game.entity(puck).insert(at(2.25, 0.0));
    game.settle();
    assert_eq!([wall, puck].map(|it| game.position(it).x), [0.0, 2.25]);
}
