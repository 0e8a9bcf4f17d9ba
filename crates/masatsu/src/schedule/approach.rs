//! When two bodies' pieces meet.

use crate::bodies::BodyPiece;
use crate::collide::{Skin, parts, search_circle, stays_clear};
use crate::math::tolerance::SKIN;
use crate::math::{Instant, Parabola, smaller};

/// Two pieces that draw nearer at some time, expanded at the later of their starts.
pub(super) struct Approach<'a> {
    later: &'a BodyPiece,
    earlier: &'a BodyPiece,
    /// The later piece as seen from the earlier.
    path: Parabola,
    lead: f64,
    duration: f64,
}

impl<'a> Approach<'a> {
    /// `None` if they only part, as half of all neighbours do.
    #[inline(always)]
    pub fn new(mine: &'a BodyPiece, theirs: &'a BodyPiece) -> Option<Self> {
        let lead = mine.start.since(theirs.start);
        let (later, earlier) =
            core::hint::select_unpredictable(lead >= 0.0, (mine, theirs), (theirs, mine));
        let lead = lead.abs();
        let path = later.path.relative_to(&earlier.path.advanced(lead));
        let duration = smaller(later.duration, earlier.duration - lead);
        (!parts(&path, duration)).then_some(Self { later, earlier, path, lead, duration })
    }

    /// When they first touch, and whether they press. A touch after `latest` may be skipped.
    #[inline(always)]
    pub fn touch(&self, latest: f64, is_bouncing: impl Fn() -> bool) -> Option<(Instant, bool)> {
        let Self { later, earlier, ref path, lead, duration } = *self;
        let reach = later.radius + earlier.radius;
        let end = path.finite_duration(duration, reach);
        let generous = (1.0 + 4.0 * SKIN) * reach + 1e-14 * later.path.position.magnitude();
        let horizon = latest * (1.0 + 4.0 * f64::EPSILON) - later.start.0;
        if stays_clear(path, generous, smaller(end, horizon)) | (end <= 0.0) {
            return None;
        }
        let advanced = earlier.path.advanced(lead);
        let skin = Skin::new(
            smaller(later.radius, earlier.radius),
            later.path.position.magnitude() + advanced.position.magnitude() + reach,
            later.path.velocity.magnitude() + advanced.velocity.magnitude(),
        );
        let is_near = path.position.length_squared() <= generous * generous;
        let touch = search_circle(
            path,
            reach,
            end,
            &Skin { is_bouncing: is_near && is_bouncing(), ..skin },
        )?;
        Some((later.start.after(touch.time), touch.pressed))
    }
}
