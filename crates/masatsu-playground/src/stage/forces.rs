//! Draws the forces on each body as arrows, in a scene that is about them.

use egui::{Align2, Color32, Stroke};
use masatsu::{State, Vec2, World};

use super::canvas::Canvas;
use super::marks::draw_arrow;
use crate::chrome::theme;
use crate::chrome::widgets::figure;
use crate::model::{Forces, Table};

pub const PULL: Color32 = Color32::from_rgb(132, 62, 226);
pub const FRICTION: Color32 = Color32::from_rgb(222, 38, 92);
/// Friction, together with the push of whatever a body leans on.
pub const SUPPORT: Color32 = Color32::from_rgb(0, 134, 150);

/// More bodies than this would be a thicket of arrows.
const MOST_BODIES: usize = 12;
/// The arrow of the scene's usual force, as a share of its shorter side.
const USUAL_LENGTH: f64 = 0.11;

/// The force on a unit of mass that sets the arrows' scale. `None` for a table that has no arrows:
/// one with neither a tilted floor nor a body with a force.
pub fn usual(table: &Table) -> Option<f64> {
    let world = &table.scene.world;
    if world.body_count() > MOST_BODIES {
        return None;
    }
    let is_pulled = world.floor().get_slope() != Vec2::ZERO
        || world.bodies().any(|body| body.force() != Vec2::ZERO);
    let forces = world.bodies().map(|body| Forces::on(&body, world));
    let strongest =
        forces.map(|it| it.pull.length().max(it.resistance.length())).fold(0.0, f64::max);
    (is_pulled && strongest > 0.0).then_some(strongest)
}

pub fn draw(canvas: &Canvas, table: &Table, world: &World, ink: Color32) {
    let Some(usual) = usual(table) else { return };
    let (camera, size) = (&canvas.camera, table.home.size());
    let points = f64::from(camera.length(USUAL_LENGTH * size.x.min(size.y)).clamp(30.0, 120.0));
    for body in world.bodies().filter(|body| body.state() != State::Sunk) {
        let Forces { pull, resistance } = Forces::on(&body, world);
        let resisting = if body.is_in_contact() { SUPPORT } else { FRICTION };
        let center = camera.to_screen(body.position());
        let radius = camera.length(body.radius());
        let aside = camera.heading(pull.normalize_or_zero()).rot90();
        // Two that point the same way stand side by side.
        let gap = if pull.dot(resistance) > 0.0 { 4.5 } else { 0.0 };
        for (force, color, side) in [(pull, PULL, -aside), (resistance, resisting, aside)] {
            let along = camera.heading(force * (points / usual));
            if along.length() < 1.0 {
                continue;
            }
            let from = center + radius * along.normalized() + gap * side;
            draw_arrow(canvas.painter, from, along, Stroke::new(3.0, color));
            let (at, text) = (from + 0.6 * along + 19.0 * side, figure(force.length()));
            canvas.painter.text(at, Align2::CENTER_CENTER, text, theme::bold(11.0), ink);
        }
    }
}
