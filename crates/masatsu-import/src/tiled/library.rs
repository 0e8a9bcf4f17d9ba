//! Tilesets and templates, each read once.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use kurbo::{Affine, Size, Vec2};
use masatsu_scene::keys::quoted;
use serde_json::Value;

use super::record::{Record, plain};
use super::{Files, object, xml};
use crate::level::{Item, Tags};
use crate::message::{Error, Place};
use crate::source::{self, Source};

/// The top bits of a tile's number say how it is flipped. The fourth is for hexagons.
const FLIPPED_IN_X: u32 = 1 << 31;
const FLIPPED_IN_Y: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
pub(super) const TILE_BITS: u32 = (1 << 28) - 1;

pub(super) struct Library<'a> {
    files: Files<'a>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

pub(super) struct Template {
    pub object: Value,
    pub tags: Tags,
    pub tilesets: Tilesets,
}

/// Each with the number of its first tile, in order.
pub(super) struct Tilesets(Vec<(u32, Tileset)>);

#[derive(Default)]
pub(super) struct Tileset {
    pub offset: Vec2,
    /// The point of a tile object that is at its position, as shares of its width and height.
    pub anchor: Vec2,
    pub fills_cells: bool,
    tiles: HashMap<u32, Tile>,
    /// Stands for every tile that has nothing of its own.
    plain: Tile,
}

#[derive(Default)]
pub(super) struct Tile {
    pub size: Size,
    pub tags: Tags,
    /// Its collision shapes, from its top left corner.
    pub shapes: Vec<Item>,
}

impl<'a> Library<'a> {
    pub fn new(files: Files<'a>) -> Self {
        Self { files, templates: HashMap::new() }
    }

    /// `owner` is the file that lists them.
    pub fn tilesets(
        &mut self,
        listed: &[Value],
        owner: &Path,
        file: &Place,
    ) -> Result<Tilesets, Error> {
        let mut tilesets = Vec::new();
        for json in listed {
            let entry = Record::new(json, file, "");
            let tileset = match entry.text("source") {
                None => Tileset::new(&entry)?,
                Some(source) => {
                    let path = beside(owner, source);
                    let json = self.load(&path, "tileset", &entry.place)?;
                    Tileset::new(&Record::new(&json, &Place::file(&path), ""))?
                }
            };
            tilesets.push((entry.number("firstgid")?.unwrap_or(1.0) as u32, tileset));
        }
        tilesets.sort_by_key(|(first, _)| *first);
        Ok(Tilesets(tilesets))
    }

    pub fn template(
        &mut self,
        source: &str,
        map: &Path,
        user: &Place,
    ) -> Result<Rc<Template>, Error> {
        let path = beside(map, source);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let (mut json, file) = (self.load(&path, "template", user)?, Place::file(&path));
        let tilesets =
            self.tilesets(json.get("tileset").map_or(&[], std::slice::from_ref), &path, &file)?;
        let Some(object) = json.get_mut("object").map(Value::take) else {
            return Err(file.error("the template has no object"));
        };
        let record = Record::new(&object, &file, "");
        let tags = record.tags(record.class());
        let template = Rc::new(Template { object, tags, tilesets });
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    fn load(&mut self, path: &Path, kind: &str, user: &Place) -> Result<Value, Error> {
        let bytes = (self.files)(path).map_err(|error| {
            user.error(format!("cannot read the {kind} {}: {error}", path.display()))
                .for_want_of(path)
        })?;
        let file = Place::file(path);
        let text = source::text(&bytes).map_err(|reason| file.error(reason))?;
        let json = xml::as_json(Source::parse(&text, &file)?)?;
        match json["type"].as_str() {
            Some(other) if other != kind => Err(file.error(format!("this is not a Tiled {kind}"))),
            _ => Ok(json),
        }
    }
}

/// The path of a file that another names. A browser or an asset server would not follow `..`.
fn beside(owner: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in owner.with_file_name("").join(relative.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}

impl Tilesets {
    /// For a map with no art, as a program may write: every tile is a plain cell.
    pub fn blank(size: Size) -> Self {
        let plain = Tile { size, ..Tile::default() };
        Self(vec![(1, Tileset { anchor: Vec2::new(0.0, 1.0), plain, ..Tileset::default() })])
    }

    pub fn find(&self, number: u32, place: &Place) -> Result<(&Tileset, &Tile), Error> {
        let number = number & TILE_BITS;
        let found = self.0.iter().rfind(|(first, _)| *first <= number);
        let (first, tileset) =
            found.ok_or_else(|| place.error(format!("tile {number} is in no tileset")))?;
        Ok((tileset, tileset.tiles.get(&(number - first)).unwrap_or(&tileset.plain)))
    }
}

impl Tileset {
    fn new(record: &Record) -> Result<Self, Error> {
        let size = Size::new(record.or_zero("tilewidth")?, record.or_zero("tileheight")?);
        let offset = record.part(&record.json["tileoffset"]);
        let alignment = record.text("objectalignment").filter(|it| *it != "unspecified");
        let share = |least, most| match alignment.unwrap_or("bottomleft") {
            words if words.contains(least) => 0.0,
            words if words.contains(most) => 1.0,
            _ => 0.5,
        };
        // The tileset's own properties hold for all its tiles.
        let common = Tags { name: None, ..record.tags("") };
        let mut tiles = HashMap::new();
        for json in record.list("tiles") {
            let name = quoted(record.text("name").unwrap_or_default());
            let tile = Record::new(
                json,
                &record.place,
                format_args!("tile {} of {name}", plain(&json["id"])),
            );
            let side = |cut, whole, usual| {
                Ok::<_, Error>(tile.number(cut)?.or(tile.number(whole)?).unwrap_or(usual))
            };
            let size = Size::new(
                side("width", "imagewidth", size.width)?,
                side("height", "imageheight", size.height)?,
            );
            let mut shapes = Vec::new();
            for json in tile.part(&json["objectgroup"]).list("objects") {
                let shape = tile.part(json);
                shapes.push(object::shape(&shape, shape.tags(shape.class()), None)?);
            }
            let tags = common.under(&tile.tags(tile.class()));
            tiles.insert(tile.or_zero("id")? as u32, Tile { size, tags, shapes });
        }
        Ok(Self {
            offset: Vec2::new(offset.or_zero("x")?, offset.or_zero("y")?),
            anchor: Vec2::new(share("left", "right"), share("top", "bottom")),
            fills_cells: record.text("tilerendersize") == Some("grid"),
            tiles,
            plain: Tile { size, tags: common, shapes: Vec::new() },
        })
    }
}

impl Tile {
    /// Its size once it is flipped as its number says.
    pub fn turned_size(&self, number: u32) -> Size {
        if number & TRANSPOSED == 0 {
            self.size
        } else {
            Size::new(self.size.height, self.size.width)
        }
    }

    /// From its own coordinates to the unit square, flipped as its number says.
    pub fn to_unit_square(&self, number: u32) -> Affine {
        let flips = [
            (TRANSPOSED, [0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
            (FLIPPED_IN_X, [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0]),
            (FLIPPED_IN_Y, [1.0, 0.0, 0.0, -1.0, 0.0, 1.0]),
        ];
        let shrink = Affine::scale_non_uniform(
            1.0 / self.size.width.max(1.0),
            1.0 / self.size.height.max(1.0),
        );
        let chosen = flips.into_iter().filter(|(bit, _)| number & bit != 0);
        chosen.fold(shrink, |so_far, (_, flip)| Affine::new(flip) * so_far)
    }
}
