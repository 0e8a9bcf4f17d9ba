//! From a level's shapes to a scene's entries.

mod measure;
mod shape;
mod stage;
mod wall;

use kurbo::{Affine, Point};
use masatsu_scene::Color;
use toml::{Table, Value};

use crate::document::{Document, Entry};
use crate::geometry::{Contour, Rounding, bounds};
use crate::keys::{self, Sorter};
use crate::level::{Item, Level, MOST_POINTS, Name, Role, TOO_MANY};
use crate::message::{Error, Notes, Place};
use crate::{Importer, naming};
use measure::Measure;
use shape::Shape;

/// The largest number that a scene can hold.
const LARGEST: f64 = 1e12;
/// As a share of a shape's longer side: how far its outline may stray, by default and at the least.
const TOLERANCE: f64 = 2e-4;
const FINEST: f64 = 1e-7;
/// As a share of the level's longer side: how far paint may stray. It is less than a pixel.
const PAINT_TOLERANCE: f64 = 3e-4;

struct Converter<'a> {
    scale: f64,
    tolerance: Option<f64>,
    measure: Measure,
    points_left: usize,
    document: Document,
    notes: &'a mut Notes,
}

pub(crate) fn scene(
    level: &Level,
    options: &Importer,
    notes: &mut Notes,
) -> Result<Document, Error> {
    let mut top = keys::top_level(&level.settings, notes);
    let own_scale = top.remove("scale").map(|scale| number(&scale).unwrap_or(f64::NAN));
    let scale = positive("scale", options.scale.or(own_scale), &level.place)?.unwrap_or(1.0);
    let tolerance = positive("tolerance", options.tolerance, &level.place)?;

    let measure = Measure::new(level, scale)?;
    if measure.felt.is_none() {
        let advice = "give a shape one of those classes, or give its layer one of those names";
        notes.warn(&level.place, format!("there is no wall, zone, hole or body; {advice}"));
    }
    let document = Document { top, ..Document::default() };
    let mut converter =
        Converter { scale, tolerance, measure, points_left: MOST_POINTS, document, notes };

    let mut sorter = Sorter::new();
    for item in &level.items {
        let roles = if item.tags.roles.is_empty() { &[Role::Paint] } else { &item.tags.roles[..] };
        for &role in roles {
            converter.add(item, role, sorter.keys(&item.tags.settings, role))?;
        }
    }
    converter.set_stage(level);
    let Converter { mut document, notes, .. } = converter;
    sorter.warn_of_the_unused(notes);
    for (role, entries) in Role::ALL.into_iter().zip(&mut document.entries) {
        naming::make_unique(entries, role, notes);
    }
    Ok(document)
}

fn positive(name: &str, value: Option<f64>, place: &Place) -> Result<Option<f64>, Error> {
    match value {
        Some(value) if !(1.0 / LARGEST..=LARGEST).contains(&value) => {
            Err(place.error(format!("the {name} must be a positive number, from 1e-12 to 1e12")))
        }
        _ => Ok(value),
    }
}

impl Converter<'_> {
    fn add(&mut self, item: &Item, role: Role, mut keys: Table) -> Result<(), Error> {
        let mut contours: Vec<_> =
            item.contours.iter().map(|it| it.transformed(Affine::scale(self.scale))).collect();
        match keys.remove("closed") {
            Some(Value::Boolean(true)) => {
                contours = contours.into_iter().map(Contour::close).collect();
            }
            Some(Value::Boolean(false)) if contours.iter().any(|it| it.closed) => {
                self.notes.warn(&item.place, "`closed` is ignored, since it is drawn closed");
            }
            Some(Value::Boolean(false)) | None => {}
            Some(_) => return Err(item.place.error("closed must be true or false")),
        }
        let size = bounds(&contours).map_or(0.0, |bounds| bounds.size().max_side());
        let tolerance = self.tolerance.unwrap_or(TOLERANCE * size).max(FINEST * size);
        let shape = Shape { item, contours, tolerance };
        let (fill, stroke) = (item.look.fill, item.look.stroke.map(|(color, _)| color));
        let chosen_fill = fill.filter(|_| item.look.is_fill_chosen);
        let (outlines, color) = match role {
            Role::Body => (Vec::from_iter(self.body(&shape, &keys)), chosen_fill.or(stroke)),
            Role::Wall => (self.walls(&shape, &mut keys)?, stroke.or(chosen_fill)),
            Role::Zone | Role::Hole => (self.areas(&shape)?, chosen_fill),
            Role::Paint => return self.paint(shape, keys),
        };
        if outlines.is_empty() {
            let lack = match role {
                Role::Body => "a body needs a size, or else a `radius`",
                Role::Wall => "a wall needs a length",
                _ => "it encloses nothing",
            };
            self.notes.warn(&item.place, format!("it is left out, since {lack}"));
        }
        self.push(item, role, outlines, colored(keys, color));
        // A wall is only a line, so what it encloses is painted.
        if item.tags.roles == [Role::Wall] && chosen_fill.is_some() {
            let shape = self.as_paint(shape);
            let areas = self.areas(&shape)?;
            self.push(item, Role::Paint, areas, colored(Table::new(), chosen_fill));
        }
        Ok(())
    }

    fn as_paint<'a>(&self, shape: Shape<'a>) -> Shape<'a> {
        let size = bounds(&shape.contours).map_or(0.0, |bounds| bounds.size().max_side());
        let coarse = (PAINT_TOLERANCE * self.measure.size).min(size / 200.0);
        Shape { tolerance: shape.tolerance.max(coarse), ..shape }
    }

    fn paint(&mut self, shape: Shape, mut keys: Table) -> Result<(), Error> {
        let shape = self.as_paint(shape);
        let (item, look) = (shape.item, &shape.item.look);
        if keys.remove("degrees").is_some() {
            self.notes.warn(&item.place, "`degrees` is ignored, since this is paint");
        }
        let before = self.document.entries[Role::Paint as usize].len();
        // A `width` makes it a line, as in a scene.
        let width = keys.remove("width");
        let has_color = keys.contains_key("color") && look.stroke.is_none();
        if width.is_none() && (look.fill.is_some() || has_color) {
            let areas = self.areas(&shape)?;
            self.push(item, Role::Paint, areas, colored(keys.clone(), look.fill));
        }
        let drawn = look.stroke.map(|(_, width)| significant(width * self.scale, 4).into());
        if let Some(width) = width.or(drawn) {
            keys.insert("width".into(), width);
            let color = look.stroke.map(|(color, _)| color).or(look.fill);
            let lines = self.lines(&shape)?;
            self.push(item, Role::Paint, lines, colored(keys, color));
        }
        if self.document.entries[Role::Paint as usize].len() == before {
            self.notes.warn(&item.place, "it is left out, since it is paint and shows nothing");
        }
        Ok(())
    }

    fn push(&mut self, item: &Item, role: Role, outlines: Vec<Table>, keys: Table) {
        let mut name = item.tags.name.clone().filter(|_| role != Role::Paint);
        for mut outline in outlines {
            outline.extend(keys.clone());
            let entry = Entry { place: item.place.clone(), name: name.clone(), keys: outline };
            self.document.entries[role as usize].push(entry);
            name = name.map(Name::shared);
        }
    }

    /// Counts points against the limit. `None` stands for too many to make.
    fn spend<T>(&mut self, made: Option<Vec<T>>, place: &Place) -> Result<Vec<T>, Error> {
        let made = made.filter(|made| made.len() <= self.points_left);
        let made = made.ok_or_else(|| place.error(TOO_MANY))?;
        self.points_left -= made.len();
        Ok(made)
    }
}

fn colored(mut keys: Table, color: Option<Color>) -> Table {
    if let Some(color) = color {
        keys.entry("color").or_insert_with(|| color.to_string().into());
    }
    keys
}

fn significant(value: f64, digits: i32) -> f64 {
    Rounding::within(value * 10_f64.powi(1 - digits)).number(value)
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn pair(point: Point) -> Value {
    vec![point.x, point.y].into()
}

fn table<const N: usize>(keys: [(&str, Value); N]) -> Table {
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
