//! The velocity with which a body on a curve meets something.
//!
//! The meeting is found on its parabola, and the true path gets there a moment sooner or later. In
//! a low bounce that moment is a few per cent of the speed, which would keep it bouncing for ever.

use super::course::Truth;
use super::flow::Flow;
use super::friction::Split;
use super::law::Law;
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
        let delay = delay(&sides, normal);
        sides.map(|side| side.changed(side.accelerations.map(|it| normal * it.dot(normal)), delay))
    }

    /// The state after the edge with this `normal`, beyond which the `next` law holds.
    ///
    /// Along the edge, the true path has had the old law for a moment longer.
    pub fn crossed(self, normal: Vec2, next: &Law) -> BodyState {
        let flow = Flow::new(*next, &self.state);
        let after = flow.accelerations(&flow.forces, &flow.parts);
        let along = |part: usize| normal.perp() * normal.perp_dot(after[part]);
        let rates = [0, 1].map(|part| self.accelerations[part] - along(part));
        self.changed(rates, delay(&[self, Self::default()], normal))
    }

    fn changed(&self, rates: Split, delay: f64) -> BodyState {
        let ([rolling, slipping], state) = (rates.map(|rate| rate * delay), self.state);
        let slip = state.slip + slipping * SLIP_GAIN;
        BodyState { velocity: state.velocity + rolling + slipping, slip, ..state }
    }
}

/// How much later the true paths meet than the pieces. If they never do, when they come nearest.
fn delay([first, second]: &[Truth; 2], normal: Vec2) -> f64 {
    let across = |of: fn(&Truth) -> Vec2| (of(first) - of(second)).dot(normal);
    let (gap, speed) = (across(|it| it.offset), across(|it| it.state.velocity));
    let rate = across(|it| it.accelerations[0] + it.accelerations[1]);
    let square = speed * speed - 2.0 * rate * gap;
    match square > 0.0 {
        true => -2.0 * gap / (speed + libm::sqrt(square).copysign(speed)),
        false if rate != 0.0 => -speed / rate,
        false => 0.0,
    }
}
