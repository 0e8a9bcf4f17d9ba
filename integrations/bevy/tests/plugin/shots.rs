use masatsu::{Aim, Limit};

use crate::game::*;

#[test]
fn a_preview_is_the_shot_to_come_and_changes_nothing() {
    let mut game = Game::with(Game::plugin().pixels_per_unit(10.0));
    let wall = game.spawn(Wall(masatsu::Wall::segment([1.5, -1.0], [1.5, 1.0])));
    let hole = game.spawn((Hole::circle(0.25), at(-7.5, 0.0)));
    let puck = game.spawn(Body::disc(0.5).restitution(1.0));
    game.settle();
    let physics = game.physics();
    let before = physics.engine().state_hash();
    let preview = physics.preview(puck, Vec2::new(30.0, 0.0), Limit::REST).unwrap();
    let path = preview.path(puck);
    assert_eq!(path[0], Vec2::ZERO);
    assert!(path.contains(&Vec2::new(10.0, 0.0)));
    assert_near(path[path.len() - 1], [-5.0, 0.0]);
    assert_eq!((preview.hole(puck), preview.path(wall)), (Some(hole), Vec::new()));
    assert_eq!(physics.engine().state_hash(), before);

    let foreseen = preview.world.table_hash();
    game.physics().launch(puck, Vec2::new(30.0, 0.0));
    game.play(1.0);
    assert_eq!(game.physics().engine().table_hash(), foreseen);
}

#[test]
fn a_previews_path_follows_a_curve() {
    let mut game = Game::with(Game::plugin().floor(masatsu::Surface::new(0.0)));
    let puck = game.spawn((Name::new("puck"), Body::disc(0.1).force([0.0, 2.0])));
    game.settle();
    let physics = game.physics();
    let endless = physics.preview(puck, Vec2::X, Limit::REST).unwrap_err();
    assert!(endless.to_string().contains("never stops"));
    let path = physics.preview(puck, Vec2::X, Limit::REST.time(1.0)).unwrap().path(puck);
    assert_near(path[path.len() - 1], [1.0, 1.0]);
    for middle in path.windows(2).map(|pair| pair[0].midpoint(pair[1])) {
        assert!((middle.y - middle.x * middle.x).abs() < 0.002);
    }
}

#[test]
fn an_aimed_putt_sinks_on_the_imported_hole() {
    let mut game = Game::with(MasatsuPlugin::default().pixels_per_unit(300.0));
    game.listen::<Sink>();
    game.load("crates/masatsu-import/levels/hole.svg");
    let (ball, cup) = (game.named::<Body>("ball"), game.named::<Hole>("cup"));
    let mut physics = game.physics();
    assert_near(physics.space().to_bevy(physics.body(ball).unwrap().position()), [150.0, -540.0]);
    assert!(physics.place(ball, [2.8, 0.4]));
    let (id, hole) = (physics.body_id(ball).unwrap(), physics.hole_id(cup).unwrap());
    let shot = physics.aim(&Aim::sink(id, id).hole(hole).max_speed(4.0).shots(1)).unwrap().shots[0];
    assert!(physics.launch(ball, shot));
    game.frame *= 4;
    game.play(8.0);
    let [sink] = game.heard::<Sink>()[..] else { panic!("not one sinking") };
    assert_eq!((sink.entity, sink.hole), (ball, cup));
}
