//! How large a level is, and so how many digits its numbers need.

use kurbo::Rect;

use super::{LARGEST, number};
use crate::geometry::{Rounding, bounds};
use crate::level::{Item, Level, Role};
use crate::message::Error;

/// As a share of the level's longer side: the coarsest rounding, and the finest.
const COARSEST: f64 = 1e-8;
const FINEST: f64 = 1e-13;
/// In the smallest body's radius: the rounding of bodies and walls. The engine's skin is 1e-6, so
/// things that were drawn touching still touch.
const CONTACT: f64 = 2e-7;

/// All in the scene's units.
pub(super) struct Measure {
    pub page: Option<Rect>,
    /// The box round everything that bodies can feel.
    pub felt: Option<Rect>,
    /// The level's longer side.
    pub size: f64,
    /// For areas, paint and the view.
    pub plain: Rounding,
    /// For bodies and walls.
    pub contact: Rounding,
    /// For walls that join, whose errors add up to a step that a ball would bounce off.
    pub joint: Rounding,
}

impl Measure {
    pub fn new(level: &Level, scale: f64) -> Result<Self, Error> {
        let page = level.page.map(|page| page.scale_from_origin(scale));
        let (mut felt, mut painted, mut least_radius) = (None, None, f64::MAX);
        for item in &level.items {
            let Some(own) = checked_bounds(item, scale)? else { continue };
            let all = if item.tags.is_paint() { &mut painted } else { &mut felt };
            *all = Some(all.map_or(own, |all| own.union(all)));
            if item.tags.roles.contains(&Role::Body) {
                let given = item.tags.settings.iter().rfind(|setting| setting.key == "radius");
                let radius =
                    given.and_then(|it| number(&it.value)).unwrap_or(own.size().min_side() / 2.0);
                least_radius = if radius > 0.0 { least_radius.min(radius) } else { least_radius };
            }
        }
        let mut sizes = [felt, page, painted].into_iter().flatten().map(|it| it.size().max_side());
        let size = sizes.find(|size| *size > 0.0).unwrap_or(scale);
        let contact = (CONTACT * least_radius).clamp(FINEST * size, COARSEST * size);
        let [plain, contact, joint] =
            [COARSEST * size, contact, contact / 10.0].map(Rounding::within);
        Ok(Self { page, felt, size, plain, contact, joint })
    }
}

fn checked_bounds(item: &Item, scale: f64) -> Result<Option<Rect>, Error> {
    let limit = LARGEST / scale;
    let own = bounds(&item.contours).or(item.point.map(|point| Rect::from_points(point, point)));
    let mut edges = own.iter().flat_map(|own| [own.x0, own.y0, own.x1, own.y1]);
    let mut segments = item.contours.iter().flat_map(|contour| &contour.segments);
    if !(segments.all(|it| it.is_within(limit)) && edges.all(|it| it.abs() <= limit)) {
        return Err(item
            .place
            .error("its coordinates must be finite, and at most 1e12 when scaled"));
    }
    Ok(own.map(|own| own.scale_from_origin(scale)))
}
