//! The velocity with which a body on a curve meets something.
//!
//! The meeting is found on its parabola, and the true path gets there a moment sooner or later. In
//! a low bounce that moment is a few per cent of the speed, which would keep it bouncing for ever.

use super::course::Truth;
use super::sphere::SLIP_GAIN;
use super::state::BodyState;
use crate::vec2::Vec2;

impl Truth {
    /// Of a body whose piece is exact.
    pub fn exact(state: BodyState, acceleration: Vec2, slip_rate: Vec2) -> Self {
        let slipping = slip_rate / SLIP_GAIN;
        Self { state, offset: Vec2::ZERO, accelerations: [acceleration - slipping, slipping] }
    }

    /// The states of two sides that meet along `normal`, with their speeds along it as they are
    /// when the true paths meet. Something fixed is the default.
    pub fn landed(sides: [Self; 2], normal: Vec2) -> [BodyState; 2] {
        let across = |of: fn(&Self) -> Vec2| (of(&sides[0]) - of(&sides[1])).dot(normal);
        let (gap, speed) = (across(|it| it.offset), across(|it| it.state.velocity));
        let rate = across(|it| it.accelerations[0] + it.accelerations[1]);
        let square = speed * speed - 2.0 * rate * gap;
        // If they never meet, this is when they come nearest.
        let delay = match square > 0.0 {
            true => -2.0 * gap / (speed + libm::sqrt(square).copysign(speed)),
            false if rate != 0.0 => -speed / rate,
            false => 0.0,
        };
        sides.map(|Self { state, accelerations, .. }| {
            let [rolling, slipping] = accelerations.map(|it| normal * (it.dot(normal) * delay));
            let slip = state.slip + slipping * SLIP_GAIN;
            BodyState { velocity: state.velocity + rolling + slipping, slip, ..state }
        })
    }
}
