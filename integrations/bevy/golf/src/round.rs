//! The level, the score, and what follows a sinking.

use bevy::prelude::*;
use bevy_masatsu::prelude::*;

/// The seconds for which a sunk ball stays out of sight.
const PAUSE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_observer(tee_up.pipe(quit_on_error)).add_systems(Update, (carry_on, quit_if_unloaded));
}

/// How the ball's round is going.
#[derive(Component)]
pub struct Round {
    pub cup: Entity,
    pub strokes: u32,
    /// Where the last stroke was played from.
    pub lie: masatsu::Vec2,
    pub sunk: Option<Sunk>,
}

pub struct Sunk {
    pub is_in_cup: bool,
    pause: Timer,
}

fn tee_up(
    _: On<LevelReady>,
    bodies: Query<(Entity, &Name), With<Body>>,
    holes: Query<(Entity, &Name), With<Hole>>,
    physics: Res<Physics>,
    mut commands: Commands,
) -> Result<(), String> {
    let ball = bodies.iter().find(|(_, name)| name.as_str() == "ball");
    let cup = holes.iter().find(|(_, name)| name.as_str() == "cup");
    let (ball, _) = ball.ok_or("the level has no body named `ball`")?;
    let (cup, _) = cup.ok_or("the level has no hole named `cup`")?;
    let lie = physics.body(ball).map_err(|refusal| refusal.to_string())?.position();
    commands.entity(ball).insert(Round { cup, strokes: 0, lie, sunk: None }).observe(sink);
    Ok(())
}

fn quit_on_error(In(result): In<Result<(), String>>, mut exit: MessageWriter<AppExit>) {
    if let Err(reason) = result {
        eprintln!("error: {reason}");
        exit.write(AppExit::error());
    }
}

/// The log already says why.
fn quit_if_unloaded(
    mut refusals: MessageReader<Refusal>,
    root: Single<Entity, With<LevelRoot>>,
    mut exit: MessageWriter<AppExit>,
) {
    if refusals.read().any(|refusal| refusal.entity == Some(*root)) {
        exit.write(AppExit::error());
    }
}

fn sink(sink: On<Sink>, mut round: Single<&mut Round>) {
    let is_in_cup = sink.hole == round.cup;
    round.strokes += u32::from(!is_in_cup);
    round.sunk = Some(Sunk { is_in_cup, pause: Timer::from_seconds(PAUSE, TimerMode::Once) });
}

/// After the cup the level starts again, and after the water the ball goes back to its lie.
fn carry_on(
    ball: Single<(Entity, &mut Round)>,
    mut level: Single<&mut LevelRoot>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut physics: ResMut<Physics>,
) {
    let (ball, mut round) = ball.into_inner();
    let ended = round.sunk.take_if(|sunk| sunk.pause.tick(time.delta()).is_finished());
    if keys.just_pressed(KeyCode::KeyR) || ended.as_ref().is_some_and(|sunk| sunk.is_in_cup) {
        level.set_changed();
    } else if ended.is_some() {
        physics.place(ball, round.lie);
    }
}
