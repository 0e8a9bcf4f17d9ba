//! The objects of an object layer.

use kurbo::{Affine, Point, Rect, Size, Vec2};
use masatsu_scene::Color;
use masatsu_scene::keys::quoted;
use serde_json::Value;

use super::library::Tilesets;
use super::record::{Record, plain};
use super::{Layer, Reader, cells};
use crate::geometry::{Contour, FillRule};
use crate::level::{Item, Look, Name, Role, Tags, words};
use crate::message::{Error, Place};

/// The colour in which Tiled shows objects, unless their layer has another.
const GREY: Color = Color::new(0xa0, 0xa0, 0xa4);

impl Reader<'_> {
    pub(super) fn object(
        &mut self,
        json: &Value,
        file: &Place,
        layer: &Layer,
    ) -> Result<(), Error> {
        let id = json.get("id").map(|id| format!(" {}", plain(id))).unwrap_or_default();
        let name = json["name"].as_str().filter(|name| !name.is_empty());
        let name = name.map(|name| format!(" {}", quoted(name))).unwrap_or_default();
        let own = Record::new(
            json,
            file,
            format_args!("object{id}{name} in layer {}", quoted(&layer.name)),
        );
        let mut tags = own.tags(own.class());
        let template = own
            .text("template")
            .map(|it| self.library.template(it, self.path, &own.place))
            .transpose()?;
        let mut whole = serde_json::Map::new();
        if let Some(template) = &template {
            tags = template.tags.under(&tags);
            whole.extend(template.object.as_object().cloned().unwrap_or_default());
        }
        whole.extend(json.as_object().cloned().unwrap_or_default());
        let whole = Value::Object(whole);
        let object = Record { json: &whole, place: own.place };

        let items = if whole.get("text").is_some() {
            self.notes.warn(&object.place, "it is left out, since a scene has no text");
            return Ok(());
        } else if whole.get("gid").is_some() {
            let template = template.as_ref().filter(|_| json.get("gid").is_none());
            tile_shapes(&object, &tags, layer, template.map_or(&self.tilesets, |it| &it.tilesets))?
        } else {
            vec![(shape(&object, layer.tags.under(&tags), layer.color)?, Affine::IDENTITY)]
        };
        let is_hidden = layer.is_hidden || !object.flag("visible", true);
        for (item, by) in items {
            if tags.roles.is_empty() {
                for written in words(object.class()) {
                    Role::warn_of_near_miss(written, &item.tags.roles, &object.place, self.notes);
                }
            }
            if item.tags.is_paint() && whole.get("gid").is_some() {
                self.notes.warn(&object.place, "it is left out, since a scene has no images");
            } else {
                self.add(item, Affine::translate(layer.offset) * by, is_hidden)?;
            }
        }
        Ok(())
    }
}

/// From an object's own coordinates to its layer's.
fn placement(object: &Record) -> Result<Affine, Error> {
    let position = Vec2::new(object.or_zero("x")?, object.or_zero("y")?);
    Ok(Affine::translate(position) * Affine::rotate(object.or_zero("rotation")?.to_radians()))
}

/// An object that is not a tile, in its layer's coordinates.
pub(super) fn shape(object: &Record, tags: Tags, color: Option<Color>) -> Result<Item, Error> {
    let size = Vec2::new(object.or_zero("width")?, object.or_zero("height")?);
    let rect = Rect::from_points(Point::ZERO, size.to_point());
    let through = |key, closed| {
        let point =
            |json| Ok(Point::new(object.part(json).or_zero("x")?, object.part(json).or_zero("y")?));
        let points: Result<Vec<_>, Error> = object.list(key).iter().map(point).collect();
        points.map(|points| Contour::through(&points, closed))
    };
    let contour = if object.json["polygon"].is_array() {
        through("polygon", true)?
    } else if object.json["polyline"].is_array() {
        through("polyline", false)?
    } else if object.flag("point", false) {
        Contour::default()
    } else if object.flag("ellipse", false) && rect.area() > 0.0 {
        Contour::ellipse(rect.center(), size / 2.0)
    } else {
        let radius = if object.flag("capsule", false) { rect.size().min_side() / 2.0 } else { 0.0 };
        Contour::rectangle(rect, Vec2::splat(radius))
    };
    let paint = color.unwrap_or(GREY);
    let is_a_line = !contour.closed && (color.is_some() || tags.is_paint());
    let look = Look {
        fill: contour.closed.then_some(paint),
        is_fill_chosen: false,
        rule: FillRule::EvenOdd,
        stroke: is_a_line.then_some((paint, 1.0)),
    };
    let placement = placement(object)?;
    let contours = vec![contour.transformed(placement)];
    Ok(Item {
        place: object.place.clone(),
        tags,
        contours,
        point: Some(placement * Point::ZERO),
        look,
    })
}

/// A tile object's shapes, each with the way from its coordinates to the layer's.
fn tile_shapes(
    object: &Record,
    own: &Tags,
    layer: &Layer,
    tilesets: &Tilesets,
) -> Result<Vec<(Item, Affine)>, Error> {
    let number = cells::tile_number(&object.json["gid"], &object.place)?;
    let (tileset, tile) = tilesets.find(number, &object.place)?;
    let side = |key, usual| {
        object.number(key).map(|side| side.filter(|side| *side > 0.0).unwrap_or(usual))
    };
    let size = Size::new(side("width", tile.size.width)?, side("height", tile.size.height)?);
    let offset = Vec2::new(
        tileset.offset.x / tile.size.width.max(1.0),
        tileset.offset.y / tile.size.height.max(1.0),
    );
    let onto_layer = placement(object)?
        * Affine::scale_non_uniform(size.width, size.height)
        * Affine::translate(offset - tileset.anchor);

    let tags = layer.tags.under(&tile.tags);
    if tile.shapes.is_empty() {
        let item = whole_tile(tags.under(own), &object.place);
        return Ok(vec![(item, onto_layer)]);
    }
    let placed = |(index, shape): (usize, &Item)| {
        let mut tags = tags.under(&shape.tags).under(own);
        if index > 0 {
            tags.name = tags.name.map(Name::shared);
        }
        let item =
            Item { place: object.place.clone(), tags, look: Look::default(), ..shape.clone() };
        (item, onto_layer * tile.to_unit_square(number))
    };
    Ok(tile.shapes.iter().enumerate().map(placed).collect())
}

/// The unit square, which stands for a tile with no collision shapes. A body is the circle within it.
pub(super) fn whole_tile(tags: Tags, place: &Place) -> Item {
    let square = Rect::new(0.0, 0.0, 1.0, 1.0);
    let contour = match tags.roles[..] {
        [Role::Body] => Contour::ellipse(square.center(), Vec2::splat(0.5)),
        _ => Contour::rectangle(square, Vec2::ZERO),
    };
    Item { place: place.clone(), tags, contours: vec![contour], point: None, look: Look::default() }
}
