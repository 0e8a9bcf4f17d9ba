//! Painting the engine's shapes into a sprite.

use bevy::prelude::*;
use bevy_masatsu::Space;
use bevy_masatsu::masatsu::Shape;
use bevy_masatsu::masatsu_scene::Color;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke};

/// In pixels.
const THINNEST_LINE: f32 = 2.0;
const UNCOLORED: Color = Color::new(200, 200, 200);

/// A picture of one area of Bevy's world.
pub struct Canvas {
    pixmap: Pixmap,
    area: Rect,
    /// A pixel's size in that world.
    pixel: f32,
    space: Space,
}

impl Canvas {
    pub fn new(area: Rect, pixel: f32, space: Space) -> Result<Self> {
        let size = (area.size() / pixel).round().as_uvec2().max(UVec2::ONE);
        let pixmap = Pixmap::new(size.x, size.y).ok_or("the picture is too large")?;
        Ok(Self { pixmap, area, pixel, space })
    }

    pub fn clear(&mut self, Color { r, g, b, .. }: Color) {
        self.pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, 255));
    }

    pub fn fill(&mut self, shape: &Shape, color: Option<Color>) {
        let Some(path) = self.path(shape) else { return };
        self.pixmap.fill_path(&path, &paint(color), FillRule::EvenOdd, Default::default(), None);
    }

    /// `width` is in the engine's units.
    pub fn line(&mut self, shape: &Shape, color: Option<Color>, width: f64) {
        let Some(path) = self.path(shape) else { return };
        let width = ((width * self.space.pixels_per_unit()) as f32 / self.pixel).max(THINNEST_LINE);
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &paint(color), &stroke, Default::default(), None);
    }

    pub fn into_sprite(self, images: &mut Assets<Image>) -> Sprite {
        let mut image = Image::default();
        let size = &mut image.texture_descriptor.size;
        (size.width, size.height) = (self.pixmap.width(), self.pixmap.height());
        image.data = Some(self.pixmap.take_demultiplied());
        Sprite { custom_size: Some(self.area.size()), ..Sprite::from_image(images.add(image)) }
    }

    fn path(&self, shape: &Shape) -> Option<Path> {
        let mut path = PathBuilder::new();
        for point in self.space.outline(shape) {
            let (x, y) = (point.x - self.area.min.x, self.area.max.y - point.y);
            let add = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut path, x / self.pixel, y / self.pixel);
        }
        path.finish()
    }
}

fn paint(color: Option<Color>) -> Paint<'static> {
    let (mut paint, Color { r, g, b, .. }) = (Paint::default(), color.unwrap_or(UNCOLORED));
    paint.set_color_rgba8(r, g, b, 255);
    paint
}
