//! Reads a Tiled map.
//!
//! The `tiled` crate is not used: it reads no JSON, and its zstd is written in C.

mod cells;
mod library;
mod object;
mod record;
mod tiles;
mod xml;

use std::io;
use std::path::Path;

use kurbo::{Affine, Size, Vec2};
use masatsu_scene::keys::quoted;
use serde_json::Value;

use crate::level::{Item, Level, MOST_POINTS, MOST_SHAPES, Role, TOO_MANY, Tags};
use crate::message::{Error, Notes, Place};
use crate::source::Source;
use library::{Library, Tilesets};
use record::Record;

type Files<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

struct Reader<'a> {
    path: &'a Path,
    library: Library<'a>,
    tilesets: Tilesets,
    /// The size of a cell.
    grid: Size,
    /// Whether its tiles are in chunks.
    is_infinite: bool,
    cells_left: usize,
    points_left: usize,
    items: Vec<Item>,
    notes: &'a mut Notes,
}

/// What the things in a layer take from it, and from the groups round it.
#[derive(Clone, Default)]
struct Layer {
    name: String,
    offset: Vec2,
    is_hidden: bool,
    color: Option<masatsu_scene::Color>,
    tags: Tags,
}

pub(crate) fn is_map(json: &Value) -> bool {
    json["type"] == "map" || (json["layers"].is_array() && json.get("tilewidth").is_some())
}

pub(crate) fn read<'a>(
    source: Source,
    path: &'a Path,
    files: Files<'a>,
    notes: &'a mut Notes,
) -> Result<Level, Error> {
    let place = Place::file(path);
    let json = xml::as_json(source)?;
    if !is_map(&json) {
        return Err(place.error(match json["type"].as_str() {
            Some(kind @ ("tileset" | "template")) => {
                format!("this is a {kind}; import the map that uses it")
            }
            _ => "this is neither an SVG drawing nor a Tiled map".into(),
        }));
    }
    let map = Record::new(&json, &place, "");
    if let Some(other) = map.text("orientation").filter(|it| !it.eq_ignore_ascii_case("orthogonal"))
    {
        let reason = "only orthogonal maps can be imported, since the floor is seen from above";
        return Err(map.place.error(format!("the map is {}; {reason}", quoted(other))));
    }
    let grid = Size::new(map.or_zero("tilewidth")?, map.or_zero("tileheight")?);
    let size = Size::new(map.or_zero("width")? * grid.width, map.or_zero("height")? * grid.height);
    let is_infinite = map.flag("infinite", false);
    let page =
        (size.min_side() > 0.0 && size.max_side() < 1e12 && !is_infinite).then(|| size.to_rect());

    let mut library = Library::new(files);
    let tilesets = match map.list("tilesets") {
        [] => Tilesets::blank(grid),
        listed => library.tilesets(listed, path, &place)?,
    };
    let mut reader = Reader {
        path,
        library,
        tilesets,
        grid,
        is_infinite,
        cells_left: cells::MOST_CELLS,
        points_left: MOST_POINTS,
        items: Vec::new(),
        notes,
    };
    reader.layers(&map, &Layer::default())?;
    let (background, settings) = (map.color("backgroundcolor"), map.settings());
    Ok(Level { place, page, background, settings, items: reader.items })
}

impl Reader<'_> {
    fn layers(&mut self, parent: &Record, outer: &Layer) -> Result<(), Error> {
        for json in parent.list("layers") {
            let name = json["name"].as_str().unwrap_or_default();
            let record = Record::new(json, &parent.place, format_args!("layer {}", quoted(name)));
            let class = record.text("class").unwrap_or_default();
            let mut own = record.tags(class);
            own.name = None;
            if own.roles.is_empty() {
                own.roles.extend(Role::named(name));
            }
            let layer = Layer {
                name: name.into(),
                offset: outer.offset
                    + Vec2::new(record.or_zero("offsetx")?, record.or_zero("offsety")?),
                is_hidden: outer.is_hidden || !record.flag("visible", true),
                color: record.color("color"),
                tags: outer.tags.under(&own),
            };
            if own.roles.is_empty() {
                for written in [name, class] {
                    Role::warn_of_near_miss(written, &outer.tags.roles, &record.place, self.notes);
                }
            }
            match record.text("type") {
                Some("group") => self.layers(&record, &layer)?,
                Some("tilelayer") => self.tile_layer(&record, &layer)?,
                Some("objectgroup") => {
                    for object in record.list("objects") {
                        self.object(object, &record.place, &layer)?;
                    }
                }
                _ => self.notes.warn(&record.place, "it is left out, since a scene has no images"),
            }
        }
        Ok(())
    }

    /// Counts points against the limit, which tiles with shapes of their own can soon reach.
    fn spend(&mut self, points: usize, place: &Place) -> Result<(), Error> {
        let left = self.points_left.checked_sub(points).filter(|_| self.items.len() < MOST_SHAPES);
        self.points_left = left.ok_or_else(|| place.error(TOO_MANY))?;
        Ok(())
    }

    /// Adds an item, unless it is hidden paint. Layers of walls are often hidden to show the art.
    fn add(&mut self, mut item: Item, by: Affine, is_hidden: bool) -> Result<(), Error> {
        match (is_hidden, item.tags.is_paint()) {
            (true, true) => {
                self.notes.warn(&item.place, "it is left out, since it is hidden paint");
                return Ok(());
            }
            (true, false) => {
                self.notes.warn(&item.place, "it is hidden in Tiled, but is in the scene")
            }
            _ => {}
        }
        self.spend(item.contours.iter().map(|it| it.segments.len()).sum(), &item.place)?;
        for contour in &mut item.contours {
            *contour = contour.transformed(by);
            // So that a flipped tile's one-way wall is its mirror image.
            if by.determinant() < 0.0 {
                *contour = contour.reversed();
            }
        }
        item.point = item.point.map(|point| by * point);
        self.items.push(item);
        Ok(())
    }
}
