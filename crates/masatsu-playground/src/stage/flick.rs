//! Dragging back from a body to flick it.

use egui::{Pos2, Rect};
use masatsu::{BodyId, BodyView};

use super::Camera;
use crate::model::{Cue, Preview, Session};

/// Points that a press must travel before it is a drag rather than a click.
const LEAST_DRAG: f32 = 6.0;
/// The strip round the screen that a finger can hardly get into, in points.
const EDGE: f32 = 10.0;

/// A body held by the pointer.
pub struct Pull {
    pub body: BodyId,
    pressed_at: Pos2,
    pub pointer: Pos2,
    pub dragged: bool,
    /// From 0 to 1.
    pub power: f32,
    /// `None` while letting go would do nothing.
    pub preview: Option<Preview>,
}

impl Pull {
    pub fn new(body: BodyId, at: Pos2) -> Self {
        Self { body, pressed_at: at, pointer: at, dragged: false, power: 0.0, preview: None }
    }

    pub fn move_to(
        &mut self,
        pointer: Pos2,
        screen: Rect,
        camera: &Camera,
        session: &Session,
        cue: Cue,
    ) {
        let (table, world) = (session.table(), session.world());
        self.pointer = pointer;
        self.dragged |= pointer.distance(self.pressed_at) > LEAST_DRAG;
        let Ok(body) = world.body(self.body) else { return };
        self.power = if self.dragged { power(&body, camera, pointer, screen) } else { 0.0 };
        let direction = (body.position() - camera.to_scene(pointer)).normalize_or_zero();
        // Gentle shots get more than their share of the pull, since they need the finer touch.
        let velocity = direction * table.top_speed(&body) * f64::from(self.power).powf(1.4);
        let launch = cue.launch(&body, velocity, table.scene.looks.y_down()).ok();
        let launch = launch.filter(|_| self.power > 0.0);
        if launch != self.preview.as_ref().map(|preview| preview.launch) {
            self.preview =
                launch.and_then(|launch| Preview::new(table, world, self.body, launch).ok());
        }
    }
}

/// Zero over the body itself, so that a flick can be called off by going back there, and full
/// before the pointer runs out of screen.
fn power(body: &BodyView, camera: &Camera, pointer: Pos2, screen: Rect) -> f32 {
    let center = camera.to_screen(body.position());
    let room = room(center, (pointer - center).normalized(), screen.shrink(EDGE));
    let slack = camera.length(body.radius()).max(10.0).min(room / 3.0);
    let full = (0.3 * camera.rect.size().min_elem()).clamp(70.0, 190.0).min(room - slack);
    ((center.distance(pointer) - slack) / full).clamp(0.0, 1.0)
}

/// How far one can go from `start` along the unit vector `way`, before leaving `screen`.
fn room(start: Pos2, way: egui::Vec2, screen: Rect) -> f32 {
    let along = |axis: usize| {
        let edge = if way[axis] > 0.0 { screen.max[axis] } else { screen.min[axis] };
        if way[axis] == 0.0 { f32::INFINITY } else { (edge - start[axis]) / way[axis] }
    };
    along(0).min(along(1)).max(LEAST_DRAG)
}
