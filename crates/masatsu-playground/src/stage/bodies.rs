//! Draws discs, pucks and balls.

use std::f64::consts::TAU;

use egui::{Color32, ColorImage, Context, Mesh, Pos2, Rect, Stroke, TextureHandle, pos2, vec2};
use egui::{TextureFilter, TextureOptions};
use masatsu::{BodyKind, BodyView, State, Vec2, World};

use super::canvas::{Canvas, color};
use crate::model::Table;

/// Below this radius in points, a body is one plain quad in a mesh shared by the crowd.
const SMALLEST_DETAILED: f32 = 4.0;
/// Where there are only a few bodies, none is drawn too small to be found.
const FEW: usize = 4;
const SMALLEST_OF_FEW: f32 = 3.5;
const MOST_DETAILED: usize = 400;
/// A sprite is this much wider than its circle, so that its edge is smooth at any size.
const SPRITE_MARGIN: f32 = 1.25;
const WHOLE_SPRITE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Small pictures, most of a unit circle, worked out once.
#[derive(Clone)]
pub struct Sprites {
    dot: TextureHandle,
    shadow: TextureHandle,
    ball_light: TextureHandle,
    disc_light: TextureHandle,
    /// Slanting stripes, which tile.
    pub hatching: TextureHandle,
}

impl Sprites {
    pub fn new(context: &Context) -> Self {
        let dot = |at: egui::Vec2| Color32::WHITE.gamma_multiply(inside(at));
        let shadow = |at: egui::Vec2| {
            Color32::BLACK.gamma_multiply(0.36 * ramp(SPRITE_MARGIN, 0.7, at.length()))
        };
        let ball_light = |at: egui::Vec2| {
            let from_lamp = (at - vec2(-0.34, -0.4)).length();
            let shine = 0.6 * ramp(0.3, 0.05, from_lamp) + 0.18 * ramp(0.8, 0.0, from_lamp);
            lighting(shine, 0.42 * ramp(0.6, 1.6, from_lamp), at)
        };
        let disc_light = |at: egui::Vec2| {
            let toward_lamp = at.normalized().dot(vec2(-0.6, -0.8));
            let slope = ramp(0.84, 0.98, at.length()) * toward_lamp;
            lighting(0.4 * slope.max(0.0), 0.34 * (-slope).max(0.0), at)
        };
        Self {
            dot: sprite(context, "dot", dot),
            shadow: sprite(context, "shadow", shadow),
            ball_light: sprite(context, "ball light", ball_light),
            disc_light: sprite(context, "disc light", disc_light),
            hatching: hatching(context),
        }
    }
}

fn sprite(context: &Context, name: &str, pixel: impl Fn(egui::Vec2) -> Color32) -> TextureHandle {
    const SIDE: usize = 256;
    let coordinate =
        |index: usize| ((index as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0) * SPRITE_MARGIN;
    let pixels = (0..SIDE * SIDE).map(|i| pixel(vec2(coordinate(i % SIDE), coordinate(i / SIDE))));
    let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
    context.load_texture(name, ColorImage::new([SIDE; 2], pixels.collect()), options)
}

fn hatching(context: &Context) -> TextureHandle {
    const SIDE: usize = 32;
    let across = |i: usize| ((i % SIDE + i / SIDE) % SIDE) as f32 / SIDE as f32 - 0.5;
    let pixel = |i| Color32::WHITE.gamma_multiply(ramp(0.2, 0.04, across(i).abs()));
    let image = ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect());
    context.load_texture("hatching", image, TextureOptions::LINEAR_REPEAT)
}

/// Goes smoothly from 0 to 1 as `value` goes from `from` to `to`.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn inside(at: egui::Vec2) -> f32 {
    ramp(1.008, 0.992, at.length())
}

fn lighting(shine: f32, shade: f32, at: egui::Vec2) -> Color32 {
    let shine = Color32::WHITE.gamma_multiply(shine);
    Color32::BLACK.gamma_multiply(shade).blend(shine).gamma_multiply(inside(at))
}

fn stamp(mesh: &mut Mesh, center: Pos2, radius: f32, tint: Color32) {
    let rect = Rect::from_center_size(center, egui::Vec2::splat(2.0 * SPRITE_MARGIN * radius));
    mesh.add_rect_with_uv(rect, WHOLE_SPRITE, tint);
}

pub fn draw(canvas: &Canvas, sprites: &Sprites, table: &Table, world: &World) {
    let [mut dots, mut shadows, mut ball_lights, mut disc_lights] =
        [&sprites.dot, &sprites.shadow, &sprites.ball_light, &sprites.disc_light]
            .map(|texture| Mesh::with_texture(texture.id()));
    let mut detailed = Vec::new();
    let findable = (canvas.camera.rect.height() / 30.0).min(SMALLEST_OF_FEW);
    let least = if world.body_count() <= FEW { findable } else { 0.75 };
    let clip = canvas.painter.clip_rect();
    for body in world.bodies().filter(|body| body.state() != State::Sunk) {
        let center = canvas.camera.to_screen(body.position());
        let radius = canvas.camera.length(body.radius()).max(least);
        if !clip.expand(1.5 * radius).contains(center) {
            continue;
        }
        let fill = color(table.palette().body(body.id()));
        if radius >= SMALLEST_DETAILED {
            stamp(&mut shadows, center + radius * vec2(0.08, 0.14), radius, Color32::WHITE);
            let is_ball = body.kind() == BodyKind::Ball;
            let lights = if is_ball { &mut ball_lights } else { &mut disc_lights };
            stamp(lights, center, radius, Color32::WHITE);
        }
        if radius >= SMALLEST_DETAILED && detailed.len() < MOST_DETAILED {
            detailed.push((body, center, radius, fill));
        } else {
            stamp(&mut dots, center, radius, fill);
        }
        if radius < SMALLEST_DETAILED && body.kind() == BodyKind::Puck && body.spin()[2] != 0.0 {
            draw_pointer(canvas, &body, radius, fill);
        }
    }
    canvas.painter.extend([shadows.into(), dots.into()]);
    for (body, center, radius, fill) in detailed {
        canvas.painter.circle_filled(center, radius, fill);
        match body.kind() {
            BodyKind::Puck => draw_pointer(canvas, &body, radius, fill),
            _ => draw_spots(canvas, &body, fill),
        }
        if body.drive().is_some() {
            draw_knob(canvas, center, radius, fill);
        }
    }
    canvas.painter.extend([ball_lights.into(), disc_lights.into()]);
}

/// What a hand would hold a paddle by.
fn draw_knob(canvas: &Canvas, center: Pos2, radius: f32, fill: Color32) {
    canvas.painter.circle_filled(center, 0.72 * radius, fill.lerp_to_gamma(Color32::BLACK, 0.25));
    canvas.painter.circle_filled(center, 0.42 * radius, fill.lerp_to_gamma(Color32::WHITE, 0.2));
}

/// A line from a puck's centre, which shows how it turns. On a puck too small for it, it sticks out.
fn draw_pointer(canvas: &Canvas, puck: &BodyView, radius: f32, fill: Color32) {
    let Some(angle) = puck.angle() else { return };
    let length = if radius < SMALLEST_DETAILED { radius + 4.0 } else { 0.66 * radius };
    let center = canvas.camera.to_screen(puck.position());
    let ends = [center, center + length * canvas.camera.heading(Vec2::from_angle(angle))];
    let is_dark = fill.intensity() > 0.55 || radius < SMALLEST_DETAILED;
    let ink = if is_dark { Color32::BLACK } else { Color32::WHITE };
    let stroke = Stroke::new((0.22 * radius).max(1.3), fill.lerp_to_gamma(ink, 0.8));
    canvas.painter.line_segment(ends, stroke);
    for end in ends {
        canvas.painter.circle_filled(end, stroke.width / 2.0, stroke.color);
    }
}

/// Spots at the ends of a ball's three axes, which show how it turns.
fn draw_spots(canvas: &Canvas, ball: &BodyView, fill: Color32) {
    const SPOT_RADIUS: f64 = 0.26;
    const CORNERS: u32 = 16;
    let Some([x, y, z, w]) = ball.orientation() else { return };
    let axes = [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
        [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
        [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
    ];
    let flat = |axis: usize| Vec2::new(axes[axis % 3][0], axes[axis % 3][1]);
    let spot =
        if fill.intensity() > 0.85 { Color32::from_rgb(214, 60, 50) } else { Color32::WHITE };
    for (axis, &[.., height]) in axes.iter().enumerate() {
        // Of each pair of spots, the upper one. It fades as it nears the edge.
        let middle = flat(axis) * height.signum() * (1.0 - SPOT_RADIUS * SPOT_RADIUS).sqrt();
        let corners = (0..CORNERS).map(|corner| {
            let turn = Vec2::from_angle(TAU * f64::from(corner) / f64::from(CORNERS));
            let offset = middle + (flat(axis + 1) * turn.x + flat(axis + 2) * turn.y) * SPOT_RADIUS;
            canvas.camera.to_screen(ball.position() + offset * ball.radius())
        });
        let tint = spot.gamma_multiply(0.9 * ramp(0.15, 0.5, height.abs() as f32));
        if tint.a() > 0 {
            canvas.painter.add(egui::Shape::convex_polygon(corners.collect(), tint, Stroke::NONE));
        }
    }
}
