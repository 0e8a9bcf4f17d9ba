//! The spin that a shot is given: a cue's on a ball, and a handle on a puck.

use masatsu::{BodyKind, BodyView, Error, Launch, Shot, Strike, Vec2};

/// The speed of a puck's rim over that of its centre: a curling stone's few turns down the sheet.
const HANDLE: f64 = 0.1;

/// All of it is as the player sees it, whichever way the scene's y points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cue {
    /// Right of and above a ball's centre, in radii.
    pub tip: Vec2,
    /// In degrees.
    pub elevation: f64,
    pub handle: Option<Handle>,
}

/// The way that a puck turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Anticlockwise,
    Clockwise,
}

/// With y down the picture is the engine's mirror image, and so are right and clockwise.
fn mirrored(value: f64, y_down: bool) -> f64 {
    if y_down { -value } else { value }
}

impl Cue {
    /// Offsets this small, in radii, count as none, so that a plain shot is easy to get back.
    const SNAP: f64 = 0.05;

    /// That of a shot that the engine found.
    pub fn of_shot(shot: &Shot, y_down: bool) -> Self {
        let [side, height] = shot.strike.map_or([0.0; 2], |strike| strike.get_offset());
        let turn = mirrored(shot.spin[2], y_down);
        let handle = if turn > 0.0 { Handle::Anticlockwise } else { Handle::Clockwise };
        let mut cue = Self { handle: (turn != 0.0).then_some(handle), ..Self::default() };
        cue.set_tip(Vec2::new(mirrored(side, y_down), height));
        cue
    }

    pub fn set_tip(&mut self, tip: Vec2) {
        let snapped = |value: f64| if value.abs() > Self::SNAP { value } else { 0.0 };
        let tip = Vec2::new(snapped(tip.x), snapped(tip.y));
        // Just inside the limit, where rounding cannot make it a miscue.
        self.tip = tip.normalize_or_zero() * tip.length().min(0.999 * Strike::MAX_OFFSET);
    }

    /// What sends `body` off at `velocity`, with the spin that its kind can take.
    pub fn launch(self, body: &BodyView, velocity: Vec2, y_down: bool) -> Result<Launch, Error> {
        match (body.kind(), self.handle) {
            (BodyKind::Ball, _) => Strike::with_ball_speed(velocity, velocity.length())
                .offset(mirrored(self.tip.x, y_down), self.tip.y)
                .elevation(self.elevation)
                .launch(body.radius()),
            (BodyKind::Puck, Some(handle)) => {
                let rate = HANDLE * velocity.length() / body.radius();
                let turn = if handle == Handle::Anticlockwise { rate } else { -rate };
                Ok(Launch::new(velocity).with_spin([0.0, 0.0, mirrored(turn, y_down)]))
            }
            _ => Ok(velocity.into()),
        }
    }

    /// The spin that it gives a body of this kind, such as "draw, left side". `None` if it is plain.
    pub fn describe(self, kind: BodyKind) -> Option<String> {
        let word = |offset: f64, words: [&'static str; 2]| {
            (offset != 0.0).then(|| words[usize::from(offset > 0.0)])
        };
        let words = match (kind, self.handle) {
            (BodyKind::Ball, _) => [
                word(self.tip.y, ["draw", "follow"]),
                word(self.tip.x, ["left side", "right side"]),
                (self.elevation > 0.0).then_some("cue raised"),
            ],
            (BodyKind::Puck, Some(Handle::Clockwise)) => [Some("clockwise"), None, None],
            (BodyKind::Puck, Some(Handle::Anticlockwise)) => [Some("anticlockwise"), None, None],
            _ => [None; 3],
        };
        let words: Vec<_> = words.into_iter().flatten().collect();
        (!words.is_empty()).then(|| words.join(", "))
    }
}
