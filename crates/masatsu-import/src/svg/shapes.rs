//! The outlines of SVG's shapes, in their own coordinates.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};
use roxmltree::Node;
use svgtypes::NumberListParser;

use super::viewport::Lengths;
use super::{INKSCAPE, SODIPODI, path};
use crate::geometry::{Contour, Segment};
use crate::message::{Error, Notes};

/// `None` if the element is not a shape, and no contours if it has no size.
pub(super) fn contours(
    node: Node,
    lengths: &Lengths,
    notes: &mut Notes,
) -> Result<Option<Vec<Contour>>, Error> {
    let point = |x, y| Ok::<_, Error>(Point::new(lengths.or_zero(x)?, lengths.or_zero(y)?));
    // Either radius stands for both.
    let radii = || {
        let (x, y) = (lengths.get("rx")?, lengths.get("ry")?);
        Ok::<_, Error>(Vec2::new(x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0)))
    };
    let ellipse = |center, radii: Vec2| {
        (radii.x > 0.0 && radii.y > 0.0).then(|| Contour::ellipse(center, radii))
    };
    let contour = match node.tag_name().name() {
        "rect" => {
            let (corner, size, radii) = (point("x", "y")?, point("width", "height")?, radii()?);
            let rect = Rect::from_points(corner, corner + size.to_vec2());
            (size.x > 0.0 && size.y > 0.0).then(|| Contour::rectangle(rect, radii))
        }
        "circle" => ellipse(point("cx", "cy")?, Vec2::splat(lengths.or_zero("r")?)),
        "ellipse" => ellipse(point("cx", "cy")?, radii()?),
        "line" => Some(Contour::through(&[point("x1", "y1")?, point("x2", "y2")?], false)),
        tag @ ("polyline" | "polygon") => {
            let numbers =
                NumberListParser::from(node.attribute("points").unwrap_or_default().trim());
            let numbers: Vec<f64> = numbers.collect::<Result<_, _>>().map_err(|error| {
                lengths.place.error(format!("its `points` cannot be read: {error}"))
            })?;
            let (pairs, odd) = numbers.as_chunks();
            if !odd.is_empty() {
                notes.warn(
                    lengths.place,
                    "the last number of its `points` is ignored, since it has no y",
                );
            }
            let points: Vec<_> = pairs.iter().map(|&[x, y]| Point::new(x, y)).collect();
            Some(Contour::through(&points, tag == "polygon"))
        }
        "path" => match inkscape_arc(node) {
            Some(arc) => Some(arc),
            None => {
                return path::contours(node.attribute("d").unwrap_or_default(), lengths.place)
                    .map(Some);
            }
        },
        _ => return Ok(None),
    };
    Ok(Some(Vec::from_iter(contour)))
}

/// What Inkscape's ellipse tool drew. Its path gives the centre of a half circle to only 4 digits.
fn inkscape_arc(node: Node) -> Option<Contour> {
    let text = |name| node.attribute((SODIPODI, name));
    let number = |name| text(name)?.trim().parse::<f64>().ok();
    if text("type") != Some("arc") || node.has_attribute((INKSCAPE, "path-effect")) {
        return None;
    }
    let center = Point::new(number("cx")?, number("cy")?);
    let radii = Vec2::new(number("rx")?, number("ry")?);
    // Radians of 8 digits hold degrees to 5 places, so 3.1415927 means 180.
    let angle =
        |name| ((number(name).unwrap_or(0.0).to_degrees() * 1e5).round() / 1e5).to_radians();
    let sweep = (angle("end") - angle("start")).rem_euclid(TAU);
    if sweep.min(TAU - sweep) < 1e-9 {
        return Some(Contour::ellipse(center, radii));
    }
    let arc = Segment::oval(center, radii, angle("start"), sweep);
    let mut contour = Contour { segments: vec![arc], closed: false };
    match (text("arc-type"), text("open")) {
        (Some("arc"), _) | (None, Some("true")) => return Some(contour),
        (Some("chord"), _) => {}
        _ => contour.add_line(arc.at(1.0), center),
    }
    Some(contour.close())
}
