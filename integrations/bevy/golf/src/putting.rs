//! Aiming with the mouse, and the engine's hint.

use bevy::prelude::*;
use bevy_masatsu::prelude::*;
use masatsu::{Aim, Launch, Limit, Shot, State};

use crate::round::Round;

/// The drag that gives the top speed, in the screen's pixels.
const LONGEST_DRAG: f32 = 300.0;
/// The top speed is that of a fall from this many of the ball's radii, which suits any units.
const TOP_FALL: f64 = 350.0;
/// In the engine's time. On a slope, a shot may never end.
const LONGEST_PREVIEW: f64 = 1000.0;
/// A preview that went all the way would leave nothing to judge.
const PREVIEWED_IMPACTS: u64 = 2;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (hint, drag));
}

/// A shot that sinks the ball from where it lies, if one was found.
#[derive(Component)]
pub struct Hint(pub Option<Shot>);

fn putt(ball: Entity, round: &mut Round, physics: &mut Physics, launch: Launch) {
    if let Ok(lie) = physics.body(ball).map(|body| body.position())
        && physics.launch(ball, launch)
    {
        (round.lie, round.strokes) = (lie, round.strokes + 1);
    }
}

fn is_resting(ball: Entity, physics: &Physics) -> bool {
    physics.body(ball).is_ok_and(|body| body.state() == State::Resting)
}

fn top_speed(ball: Entity, physics: &Physics) -> Result<f64> {
    Ok((2.0 * physics.engine().gravity() * TOP_FALL * physics.body(ball)?.radius()).sqrt())
}

fn preview(ball: Entity, physics: &Physics, launch: Launch, limit: Limit) -> Vec<Vec2> {
    let limit = limit.time(physics.engine().time() + LONGEST_PREVIEW);
    physics.preview(ball, launch, limit).map(|preview| preview.path(ball)).unwrap_or_default()
}

fn drag(
    ball: Single<(Entity, &mut Round)>,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut ends: Local<Option<[Vec2; 2]>>,
    mut physics: ResMut<Physics>,
    mut gizmos: Gizmos,
) -> Result {
    let (ball, mut round) = ball.into_inner();
    // The window's y runs down, and the world's up.
    if let Some(pointer) = window.cursor_position().map(|it| it.with_y(-it.y)) {
        let pressed = buttons.just_pressed(MouseButton::Left).then_some(pointer);
        *ends = pressed.or(ends.map(|[start, _]| start)).map(|start| [start, pointer]);
    }
    let Some([start, end]) = *ends else { return Ok(()) };
    let is_held = buttons.pressed(MouseButton::Left);
    *ends = ends.filter(|_| is_held);
    if start == end || !is_resting(ball, &physics) {
        return Ok(());
    }

    let speed = (top_speed(ball, &physics)? * physics.space().pixels_per_unit()) as f32;
    let pull = ((start - end) / LONGEST_DRAG).clamp_length_max(1.0);
    // Squared, so that a short putt has room for fine control.
    let velocity = pull * pull.length() * speed;
    let launch = Launch::new(physics.space().to_floor(velocity));
    if is_held {
        let path = preview(ball, &physics, launch, Limit::REST.impacts(PREVIEWED_IMPACTS));
        gizmos.linestrip_2d(path, Color::WHITE);
    } else {
        putt(ball, &mut round, &mut physics, launch);
    }
    Ok(())
}

/// H finds a shot, and the space bar plays it.
fn hint(
    ball: Single<(Entity, &mut Round, Option<&Hint>)>,
    keys: Res<ButtonInput<KeyCode>>,
    mut physics: ResMut<Physics>,
    mut gizmos: Gizmos,
    mut commands: Commands,
) -> Result {
    let (ball, mut round, hint) = ball.into_inner();
    if !is_resting(ball, &physics) {
        commands.entity(ball).try_remove::<Hint>();
    } else if let Some(&Hint(Some(shot))) = hint {
        let path = preview(ball, &physics, shot.launch(), Limit::REST);
        gizmos.linestrip_2d(path, Color::srgb(1.0, 0.85, 0.2));
        if keys.just_pressed(KeyCode::Space) {
            putt(ball, &mut round, &mut physics, shot.launch());
        }
    } else if keys.just_pressed(KeyCode::KeyH) {
        let (id, cup) = (physics.body_id(ball)?, physics.hole_id(round.cup)?);
        let aim = Aim::sink(id, id).hole(cup).max_speed(top_speed(ball, &physics)?).shots(1);
        let shot = physics.aim(&aim).ok().and_then(|aimed| aimed.shots.first().copied());
        commands.entity(ball).try_insert(Hint(shot));
    }
    Ok(())
}
