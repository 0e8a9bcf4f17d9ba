//! Draws slopes and belts as the pictures do, and keeps the tracing while the view stays near.

use egui::Mesh;
use masatsu::{Shape, Vec2, World};
use masatsu_render::{Wash, relief_washes};

use super::canvas::{Canvas, tint};
use super::{area, forces, scenery};
use crate::model::{Bounds, Table};

/// How far beyond the view is traced, in its longer side, and how far it may zoom either way.
const MARGIN: f64 = 0.12;
const ZOOM: f64 = 1.4;

#[derive(Default)]
pub struct Relief(Option<Tracing>);

struct Tracing {
    area: Bounds,
    scale: f64,
    /// The floor's, which a slider can change.
    slope: Vec2,
    /// Each with the corners and triangles of its inside, if it is filled.
    washes: Vec<(Wash, Vec<Vec2>, Vec<u32>)>,
}

impl Relief {
    pub fn draw(&mut self, canvas: &Canvas, table: &Table, world: &World) {
        let camera = canvas.camera;
        let (screen, board) = (camera.sees(canvas.painter.clip_rect()), board(&table.scene.world));
        let on_board = |area: Bounds| area.intersection(board.unwrap_or(area));
        let Some(seen) = on_board(screen) else { return };
        let (scale, slope) = (camera.scale(), world.floor().get_slope());
        self.0.take_if(|kept| {
            kept.area.union(seen) != kept.area
                || !(1.0 / ZOOM..ZOOM).contains(&(kept.scale / scale))
                || kept.slope != slope
        });
        let tracing = self.0.get_or_insert_with(|| {
            let margin = MARGIN * screen.size().x.max(screen.size().y);
            let area = on_board(screen.with_points([screen.min, screen.max], margin));
            Tracing::new(table, world, area.unwrap_or(seen), scale)
        });
        let mut painter = canvas.painter.with_clip_rect(camera.rect_of(seen));
        // Its arrows must not be taken for those of the forces.
        painter.multiply_opacity(if forces::usual(table).is_some() { 0.5 } else { 1.0 });
        tracing.draw(&Canvas { painter: &painter, camera });
    }
}

impl Tracing {
    fn new(table: &Table, world: &World, area: Bounds, scale: f64) -> Self {
        let washes = relief_washes(world, scenery::ground(table), [area.min, area.max], scale);
        let with_inside = |wash: Wash| {
            let filled = if wash.width.is_none() { &wash.lines[..] } else { &[] };
            let (corners, triangles) = area::triangles(filled);
            (wash, corners, triangles)
        };
        let washes = washes.into_iter().map(with_inside).collect();
        Self { area, scale, slope: world.floor().get_slope(), washes }
    }

    fn draw(&self, canvas: &Canvas) {
        for (wash, corners, triangles) in &self.washes {
            let mut mesh = Mesh { indices: triangles.clone(), ..Mesh::default() };
            for &corner in corners {
                mesh.colored_vertex(canvas.camera.to_screen(corner), tint(wash));
            }
            canvas.painter.add(mesh);
            canvas.wash(wash);
        }
    }
}

/// The box round a fixed outline that holds every body. A slope beyond it is out of play.
fn board(world: &World) -> Option<Bounds> {
    let outlines = world.walls().map(|(_, wall)| wall).filter(|wall| {
        matches!(wall.shape(), Shape::Polygon { .. })
            && wall.is_enabled()
            && !wall.is_one_way()
            && wall.get_motion().is_none()
    });
    let boxes = outlines.map(|wall| Bounds::of_shape(wall.shape()));
    let largest = boxes.max_by(|a, b| a.area().total_cmp(&b.area()))?;
    (world.body_count() > 0 && world.positions().all(|at| largest.holds(at))).then_some(largest)
}
