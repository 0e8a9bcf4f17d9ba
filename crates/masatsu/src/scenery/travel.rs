//! Where a moving wall is at each moment.

use core::f64::consts::TAU;

use crate::collide::{Arc, Element};
use crate::define::WallMotion;
use crate::math::tolerance::LATEST;
use crate::math::{Bounds, Frame, Instant, Pose, larger, smaller};
use crate::vec2::Vec2;

/// A motion, from the moment that it began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Travel {
    pub motion: WallMotion,
    pub since: Instant,
    /// A box round everywhere that the wall will ever be.
    pub reach: Bounds,
    /// Of its fastest point.
    pub top_speed: f64,
}

/// A wall's motion from some moment until it next turns back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// At that moment, from where the motion began.
    pub pose: Pose,
    pub frame: Frame,
    pub end: Instant,
}

impl Travel {
    pub fn new(motion: WallMotion, since: Instant, elements: &[Element]) -> Self {
        let Frame { velocity, pivot, spin } = motion.frame;
        let cover = |element: &Element| match spin {
            0.0 => element.bounds(),
            _ => Bounds::point(pivot).grown(element.distances_from(pivot)[1]),
        };
        let first = elements.iter().map(cover).fold(Bounds::NOWHERE, Bounds::union);
        let way = velocity * motion.reverse_every.unwrap_or(LATEST);
        let reach = first.union(Bounds { min: first.min + way, max: first.max + way });
        let arm = elements.iter().map(|it| it.distances_from(pivot)[1]).fold(0.0, larger);
        Self { motion, since, reach, top_speed: velocity.length() + spin.abs() * arm }
    }

    #[inline(never)]
    pub fn leg(&self, time: Instant) -> Leg {
        let (frame, elapsed) = (self.motion.frame, time.since(self.since));
        let Some(length) = self.motion.reverse_every else {
            let (pose, frame) = (frame.pose_at(elapsed), frame.advanced(elapsed));
            return Leg { pose, frame, end: Instant::NEVER };
        };
        // The moments that it turns back decide, since the quotient may round across one.
        let start = |count: f64| self.since.after(count * length);
        let guess = libm::floor(elapsed / length);
        let count = guess + f64::from(start(guess + 1.0) <= time) - f64::from(start(guess) > time);
        let gone = smaller(larger(time.since(start(count)), 0.0), length);
        let (sense, out) =
            if libm::fmod(count, 2.0) == 0.0 { (1.0, gone) } else { (-1.0, length - gone) };
        let Frame { velocity, pivot, spin } = frame.advanced(out);
        Leg {
            pose: frame.pose_at(out),
            frame: Frame { velocity: velocity * sense, pivot, spin: spin * sense },
            end: start(count + 1.0).or_later(time),
        }
    }

    /// How long it takes to have been everywhere that it will be, if it repeats itself.
    pub fn round(&self) -> Option<f64> {
        let Frame { velocity, spin, .. } = self.motion.frame;
        let one_turn = (velocity == Vec2::ZERO).then(|| TAU / spin.abs());
        self.motion.reverse_every.map(|length| 2.0 * length).or(one_turn)
    }

    /// No point of it ever goes further than this from where it began.
    pub fn furthest_shift(&self) -> f64 {
        self.motion.reverse_every.map_or(f64::INFINITY, |length| length * self.top_speed)
    }

    /// Whether a part stays, to within `slack`, as far from `point` as it is: a roller, or a rail
    /// that goes to and fro along itself.
    pub fn keeps_distance(&self, element: &Element, point: Vec2, slack: f64) -> bool {
        const POSES: u32 = 7;
        let Frame { velocity, pivot, spin } = self.motion.frame;
        if spin != 0.0 {
            let [inner, outer] = element.distances_from(pivot);
            let stays_on_face = match element {
                Element::Arc(arc @ Arc { limits: Some(limits), .. }) => {
                    // The end that comes toward the point, and the angle that it has to go.
                    let (end, offset) = (limits[usize::from(spin < 0.0)], point - arc.center);
                    let angle = libm::atan2(end.perp_dot(offset) * spin.signum(), end.dot(offset));
                    let swing = spin.abs() * self.motion.reverse_every.unwrap_or(f64::INFINITY);
                    arc.spans(offset) && swing <= if angle < 0.0 { angle + TAU } else { angle }
                }
                _ => true,
            };
            return velocity == Vec2::ZERO && outer - inner <= slack && stays_on_face;
        }
        let Some(length) = self.motion.reverse_every else { return false };
        let distance = |pose: u32| {
            element
                .nearest(point - velocity * (length * f64::from(pose) / f64::from(POSES)))
                .distance
        };
        (1..=POSES).all(|pose| (distance(pose) - distance(0)).abs() <= slack)
    }
}
