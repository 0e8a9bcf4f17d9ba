//! Lengths, transforms and view boxes.

use std::f64::consts::SQRT_2;
use std::fmt::Display;
use std::str::FromStr;

use kurbo::{Affine, Rect, Size, Vec2};
use masatsu_scene::keys::quoted;
use roxmltree::Node;
use svgtypes::{Align, AspectRatio, Length, LengthUnit, Transform, ViewBox};

use crate::message::{Error, Notes, Place};

/// User units to the inch, and to the em, as in CSS.
const INCH: f64 = 96.0;
const EM: f64 = 16.0;

/// Reads an attribute, if it is there.
pub(super) fn parsed<T: FromStr<Err: Display>>(
    node: Node,
    name: &str,
    place: &Place,
) -> Result<Option<T>, Error> {
    let is_unset =
        |text: &str| matches!(text, "" | "auto") || (name, text) == ("transform", "none");
    let text = node.attribute(name).map(str::trim).filter(|text| !is_unset(text));
    let read = |text: &str| {
        text.parse()
            .map_err(|error| place.error(format!("`{name}` cannot be {}: {error}", quoted(text))))
    };
    text.map(read).transpose()
}

pub(super) fn transform(node: Node, place: &Place) -> Result<Affine, Error> {
    let Transform { a, b, c, d, e, f } = parsed(node, "transform", place)?.unwrap_or_default();
    Ok(Affine::new([a, b, c, d, e, f]))
}

fn view_box(node: Node, place: &Place) -> Result<Option<Rect>, Error> {
    let view: Option<ViewBox> = parsed(node, "viewBox", place)?;
    Ok(view.map(|view| Rect::from_origin_size((view.x, view.y), (view.w, view.h))))
}

/// The drawing's page, in its own units.
pub(super) fn page(root: Node, place: &Place, notes: &mut Notes) -> Result<Option<Rect>, Error> {
    let lengths = Lengths::new(root, Size::ZERO, place);
    let size = lengths.get("width")?.zip(lengths.get("height")?).map(Size::from);
    let size = size.filter(|size| size.min_side() > 0.0);
    let view = view_box(root, place)?;
    if let (Some(view), Some(size), Some("none")) =
        (view, size, root.attribute("preserveAspectRatio"))
        && (view.width() * size.height / (view.height() * size.width) - 1.0).abs() > 1e-3
    {
        notes
            .warn(place, "the drawing is stretched to its page, but the scene keeps the `viewBox`");
    }
    Ok(view
        .or(size.map(Size::to_rect))
        .filter(|page| page.is_finite() && page.size().max_side() < 1e12))
}

/// An element's lengths, in user units.
pub(super) struct Lengths<'a> {
    node: Node<'a, 'a>,
    viewport: Size,
    pub place: &'a Place,
}

impl<'a> Lengths<'a> {
    pub fn new(node: Node<'a, 'a>, viewport: Size, place: &'a Place) -> Self {
        Self { node, viewport, place }
    }

    pub fn get(&self, name: &str) -> Result<Option<f64>, Error> {
        Ok(parsed(self.node, name, self.place)?.map(|length| self.resolve(length, name)))
    }

    pub fn or_zero(&self, name: &str) -> Result<f64, Error> {
        Ok(self.get(name)?.unwrap_or(0.0))
    }

    /// The attribute's name tells what a percentage is of.
    pub fn resolve(&self, length: Length, name: &str) -> f64 {
        let whole = match name {
            "x" | "cx" | "x1" | "x2" | "rx" | "width" => self.viewport.width,
            "y" | "cy" | "y1" | "y2" | "ry" | "height" => self.viewport.height,
            _ => self.viewport.to_vec2().hypot() / SQRT_2,
        };
        let (units, per) = match length.unit {
            LengthUnit::None | LengthUnit::Px => (1.0, 1.0),
            LengthUnit::Em => (EM, 1.0),
            LengthUnit::Ex => (EM, 2.0),
            LengthUnit::In => (INCH, 1.0),
            LengthUnit::Cm => (INCH, 2.54),
            LengthUnit::Mm => (INCH, 25.4),
            LengthUnit::Pt => (INCH, 72.0),
            LengthUnit::Pc => (INCH, 6.0),
            LengthUnit::Percent => (whole, 100.0),
        };
        length.number * units / per
    }

    /// For a nested `svg` or a `symbol`: the way into its coordinates, and its size in them.
    pub fn inner_viewport(&self, clone: Option<Node>) -> Result<(Affine, Size), Error> {
        let side = |name, whole| -> Result<f64, Error> {
            let given = clone.map(|clone| Lengths::new(clone, self.viewport, self.place).get(name));
            Ok(given.transpose()?.flatten().or(self.get(name)?).unwrap_or(whole))
        };
        let size =
            Size::new(side("width", self.viewport.width)?, side("height", self.viewport.height)?);
        let corner = Vec2::new(self.or_zero("x")?, self.or_zero("y")?);
        let Some(view) = view_box(self.node, self.place)? else {
            return Ok((Affine::translate(corner), size));
        };
        let ratio: AspectRatio =
            parsed(self.node, "preserveAspectRatio", self.place)?.unwrap_or_default();
        let (x, y) = (size.width / view.width(), size.height / view.height());
        let scale = match ratio.align {
            Align::None => Vec2::new(x, y),
            _ => Vec2::splat(if ratio.slice { x.max(y) } else { x.min(y) }),
        };
        let (across, down) = match ratio.align {
            Align::None | Align::XMinYMin => (0.0, 0.0),
            Align::XMidYMin => (0.5, 0.0),
            Align::XMaxYMin => (1.0, 0.0),
            Align::XMinYMid => (0.0, 0.5),
            Align::XMidYMid => (0.5, 0.5),
            Align::XMaxYMid => (1.0, 0.5),
            Align::XMinYMax => (0.0, 1.0),
            Align::XMidYMax => (0.5, 1.0),
            Align::XMaxYMax => (1.0, 1.0),
        };
        let slack = Vec2::new(
            across * (size.width - view.width() * scale.x),
            down * (size.height - view.height() * scale.y),
        );
        let inward = Affine::translate(corner + slack)
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate(-view.origin().to_vec2());
        Ok((inward, view.size()))
    }
}
