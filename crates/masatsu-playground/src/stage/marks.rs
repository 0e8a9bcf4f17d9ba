//! Draws what is laid over the table: trails, previews, the pull of a flick and the target.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Stroke, vec2};
use masatsu::{EventKind, Piece, State, Vec2};

use super::canvas::{Canvas, color};
use crate::chrome::theme;
use crate::model::{Preview, Table, Timeline};

/// Points along a path, as far as the time `until`.
fn trace(canvas: &Canvas, path: &[Piece], until: f64) -> Vec<Pos2> {
    let samples = path.iter().take_while(|piece| piece.start <= until).flat_map(|piece| {
        let duration = piece.end.min(until) - piece.start;
        let sideways = piece.velocity.normalize_or_zero().perp_dot(piece.acceleration).abs();
        let count = canvas.camera.length(sideways * duration * duration).sqrt().clamp(1.0, 64.0);
        let count = count.ceil() as u32;
        (0..=count).map(move |i| {
            piece.position_at(piece.start + duration * f64::from(i) / f64::from(count))
        })
    });
    canvas.project(samples)
}

/// Where each body has been since the timeline's start.
pub fn draw_trails(canvas: &Canvas, table: &Table, timeline: &Timeline, ink: Color32) {
    let world = timeline.world();
    let strength = if world.body_count() > 4 { 0.3 } else { 0.5 };
    for body in world.bodies() {
        let points = trace(canvas, timeline.recording().path(body.id()), world.time());
        if let [start, _, ..] = points[..] {
            let tint = color(table.palette().body(body.id())).lerp_to_gamma(ink, 0.25);
            let tint = tint.gamma_multiply(strength);
            canvas.painter.line(points, Stroke::new(1.5, tint));
            canvas.painter.circle_filled(start, 2.0, tint);
        }
    }
}

/// The paths that a shot would take, and a ghost of each body where it would come to rest.
pub fn draw_preview(canvas: &Canvas, table: &Table, preview: &Preview, ink: Color32) {
    let (painter, recording) = (canvas.painter, &preview.prediction.recording);
    for body in preview.bodies() {
        let points = trace(canvas, recording.path(body.id()), f64::INFINITY);
        if points.len() < 2 {
            continue;
        }
        let is_struck = body.id() == preview.body;
        let own = color(table.palette().body(body.id()));
        let tint = if is_struck { ink } else { own.lerp_to_gamma(ink, 0.45) };
        painter.line(points, Stroke::new(if is_struck { 2.0 } else { 1.5 }, tint));
        let center = canvas.camera.to_screen(body.position());
        let radius = canvas.camera.length(body.radius()).max(3.0);
        if body.state() == State::Sunk {
            painter.circle(center, 0.55 * radius, own, Stroke::new(1.5, Color32::WHITE));
        } else if preview.reaches_rest() {
            painter.circle(center, radius - 1.5, own.gamma_multiply(0.25), Stroke::new(1.5, tint));
        }
    }
    // The struck body as it first meets something: a player's "ghost ball".
    let first_impact = recording.events().iter().find(|event| match event.kind {
        EventKind::Impact { other, .. } => {
            event.body == preview.body || other == masatsu::Obstacle::Body(preview.body)
        }
        _ => false,
    });
    let place = first_impact.and_then(|event| recording.position_at(preview.body, event.time));
    if let (Some(place), Ok(body)) = (place, preview.prediction.world.body(preview.body)) {
        let stroke = Stroke::new(1.0, ink.gamma_multiply(0.6));
        let radius = canvas.camera.length(body.radius());
        painter.circle_stroke(canvas.camera.to_screen(place), radius, stroke);
    }
}

/// The band from a body to the pointer, and a ring that fills with the flick's `power`.
pub fn draw_pull(
    canvas: &Canvas,
    center: Pos2,
    radius: f32,
    pointer: Pos2,
    power: f32,
    ink: Color32,
) {
    let painter = canvas.painter;
    let ring = radius + 7.0;
    let back = (pointer - center).normalized();
    painter.circle_stroke(center, ring - 1.5, Stroke::new(3.0, ink.gamma_multiply(0.2)));
    let arc = (-24..=24_i8).map(|step| {
        center + ring * egui::Vec2::angled(back.angle() + TAU * power * f32::from(step) / 48.0)
    });
    painter.line(arc.collect(), Stroke::new(3.0, theme::ACCENT));
    if pointer.distance(center) > ring {
        painter.line_segment([center + back * ring, pointer], Stroke::new(3.0, theme::ACCENT));
    }
    painter.circle(pointer, 6.0, Color32::WHITE, Stroke::new(3.0, theme::ACCENT));
}

pub fn draw_target(canvas: &Canvas, target: Vec2) {
    let center = canvas.camera.to_screen(target);
    let stroke = Stroke::new(2.0, theme::ACCENT);
    canvas.painter.circle_stroke(center, 7.0, stroke);
    for arm in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
        canvas.painter.line_segment([center + 4.0 * arm, center + 14.0 * arm], stroke);
    }
}

/// An arrow with a solid head, which shrinks to fit a short one.
pub fn draw_arrow(painter: &Painter, from: Pos2, along: egui::Vec2, stroke: Stroke) {
    let head = along.normalized() * (3.2 * stroke.width).min(along.length());
    let (tip, neck, barb) = (from + along, from + along - head, 0.5 * head.rot90());
    painter.line_segment([from, neck], stroke);
    let corners = vec![tip, neck - barb, neck + barb];
    painter.add(egui::Shape::convex_polygon(corners, stroke.color, Stroke::NONE));
}
