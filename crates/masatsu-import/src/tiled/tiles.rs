//! A tile layer, with its tiles merged into outlines.

use std::collections::HashMap;

use kurbo::{Affine, Point, Size, Vec2};

use super::library::TILE_BITS;
use super::object::whole_tile;
use super::record::Record;
use super::{Layer, Reader, cells};
use crate::geometry::{Contour, FillRule, union};
use crate::level::{Item, Look, Name, Role, Tags};
use crate::message::{Error, Place};

/// The shapes of one tile as it is flipped, in a cell at the origin.
#[derive(Default)]
struct Stamp {
    /// Each with the patch that it joins.
    polygons: Vec<(usize, Vec<Point>)>,
    /// Curves, open lines and bodies, which stay as they are.
    others: Vec<(Item, Affine)>,
    /// The patch whose whole cell it fills, if that is all that it does.
    fills: Option<usize>,
}

/// Polygons that have the same roles and keys, and so can be merged.
#[derive(Default)]
struct Patches {
    all: Vec<(Tags, Vec<Vec<Point>>)>,
    by_meaning: HashMap<String, usize>,
    has_pictures: bool,
}

impl Patches {
    fn index_of(&mut self, tags: &Tags) -> usize {
        let mut keys: Vec<_> =
            tags.settings.iter().map(|it| (&it.key, it.value.to_string())).collect();
        keys.sort();
        let meaning = format!("{:?}", (&tags.roles, tags.name.as_ref().map(|it| &it.text), keys));
        *self.by_meaning.entry(meaning).or_insert_with(|| {
            self.all.push((tags.clone(), Vec::new()));
            self.all.len() - 1
        })
    }
}

impl Reader<'_> {
    pub(super) fn tile_layer(&mut self, record: &Record, layer: &Layer) -> Result<(), Error> {
        let place = &record.place;
        let (mut stamps, mut patches) = (HashMap::new(), Patches::default());
        let chunks = if self.is_infinite {
            record.list("chunks")
        } else {
            std::slice::from_ref(record.json)
        };
        for chunk in chunks.iter().map(|chunk| record.part(chunk)) {
            let [width, height] =
                [chunk.or_zero("width")?, chunk.or_zero("height")?].map(|side| side as usize);
            let count = width.checked_mul(height).filter(|count| *count <= self.cells_left);
            let count = count.ok_or_else(|| {
                place.error("the map is too large: the limit is 67 million tiles")
            })?;
            self.cells_left -= count;
            let numbers = cells::numbers(&chunk.json["data"], count, record)?;
            for &number in &numbers {
                if number & TILE_BITS != 0 && !stamps.contains_key(&number) {
                    self.spend(4, place)?;
                    stamps.insert(number, self.stamp(number, layer, place, &mut patches)?);
                }
            }
            let first = Vec2::new(chunk.or_zero("x")?, chunk.or_zero("y")?);
            for (row, numbers) in numbers.chunks(width.max(1)).enumerate() {
                let stamps: Vec<_> = numbers.iter().map(|number| stamps.get(number)).collect();
                self.tile_row(
                    first + Vec2::new(0.0, row as f64),
                    &stamps,
                    layer,
                    place,
                    &mut patches,
                )?;
            }
        }
        if patches.has_pictures {
            let reason = "a scene has no images; for walls or zones, name the layer so";
            self.notes.warn(place, format!("its tiles with no class are left out, since {reason}"));
        }
        for (tags, polygons) in patches.all {
            let contours = union(polygons).iter().map(|it| Contour::through(it, true)).collect();
            let look = Look { rule: FillRule::EvenOdd, ..Look::default() };
            let item = Item { place: place.clone(), tags, contours, point: None, look };
            self.add(item, Affine::translate(layer.offset), layer.is_hidden)?;
        }
        Ok(())
    }

    /// `cell` is where the row starts, in cells.
    fn tile_row(
        &mut self,
        mut cell: Vec2,
        stamps: &[Option<&Stamp>],
        layer: &Layer,
        place: &Place,
        patches: &mut Patches,
    ) -> Result<(), Error> {
        let fills = |stamp: &Option<&Stamp>| stamp.and_then(|stamp| stamp.fills);
        // A run of full cells is one rectangle, which keeps a large map cheap.
        for run in stamps.chunk_by(|a, b| fills(a).is_some() && fills(a) == fills(b)) {
            let corner = Vec2::new(cell.x * self.grid.width, cell.y * self.grid.height);
            let onto_map =
                Affine::translate(corner) * Affine::scale_non_uniform(run.len() as f64, 1.0);
            cell.x += run.len() as f64;
            let Some(stamp) = run[0] else { continue };
            for (patch, polygon) in &stamp.polygons {
                self.spend(polygon.len(), place)?;
                patches.all[*patch].1.push(polygon.iter().map(|point| onto_map * *point).collect());
            }
            for (item, by) in &stamp.others {
                self.add(
                    item.clone(),
                    Affine::translate(layer.offset) * onto_map * *by,
                    layer.is_hidden,
                )?;
            }
        }
        Ok(())
    }

    fn stamp(
        &self,
        number: u32,
        layer: &Layer,
        place: &Place,
        patches: &mut Patches,
    ) -> Result<Stamp, Error> {
        let (tileset, tile) = self.tilesets.find(number, place)?;
        let stretch = |size: Size| Affine::scale_non_uniform(size.width, size.height);
        let tags = Tags { name: Name::new(&layer.name), ..layer.tags.clone() }.under(&tile.tags);
        // A tile of another size stands on the bottom left corner of its cell.
        let size = if tileset.fills_cells { self.grid } else { tile.turned_size(number) };
        let corner = tileset.offset + Vec2::new(0.0, self.grid.height - size.height);
        let onto_cell = Affine::translate(corner) * stretch(size) * tile.to_unit_square(number);
        let placed = |shape: &Item| {
            let (place, tags) = (place.clone(), tags.under(&shape.tags));
            (Item { place, tags, look: Look::default(), ..shape.clone() }, onto_cell)
        };
        let mut shapes: Vec<_> = tile.shapes.iter().map(placed).collect();
        if shapes.is_empty() {
            shapes.push((whole_tile(tags, place), stretch(self.grid)));
        }
        let mut stamp = Stamp::default();
        for (mut item, by) in shapes {
            item.tags.name = item.tags.name.map(Name::shared);
            let contour = item.contours[0].transformed(by);
            let is_polygon = contour.closed && contour.is_straight() && contour.segments.len() > 2;
            if item.tags.is_paint() {
                patches.has_pictures = true;
            } else if is_polygon && !item.tags.roles.contains(&Role::Body) {
                let patch = patches.index_of(&item.tags);
                stamp
                    .polygons
                    .push((patch, contour.segments.iter().map(|it| it.at(0.0)).collect()));
                stamp.fills = tile.shapes.is_empty().then_some(patch);
            } else {
                stamp.others.push((item, by));
            }
        }
        Ok(stamp)
    }
}
