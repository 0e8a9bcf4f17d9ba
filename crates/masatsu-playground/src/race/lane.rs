//! One law's share of the comparison or, on a small screen, all four together.

use egui::{CursorIcon, Label, Rect, Response, RichText, Role, Sense, Shape, Stroke, Ui};
use egui::{UiBuilder, WidgetInfo, vec2};
use masatsu::{Law, Slide, Vec2};

use super::{tint, title};
use crate::chrome::theme;
use crate::chrome::widgets::figure;
use crate::model::Bounds;
use crate::stage::{Camera, Canvas};

pub struct Lane<'a> {
    pub exact: &'a Slide,
    pub slides: &'a [Slide],
    pub frame: f64,
}

impl Lane<'_> {
    /// Also gives the point of the floor being dragged, if any.
    pub fn show(&self, ui: &mut Ui, rect: Rect, view: Bounds) -> (Response, Option<Vec2>) {
        let name = if let [slide] = self.slides { slide.law().name() } else { "all laws" };
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 12, theme::PANEL);

        let field = self.show_words(ui, rect).shrink(8.0);
        let canvas =
            Canvas { painter: &painter, camera: Camera::fitting(view, field, false, false) };
        let radius = (0.055 * field.size().min_elem()).clamp(5.0, 12.0);
        let straight =
            [Vec2::ZERO, self.exact.stopping_place()].map(|at| canvas.camera.to_screen(at));
        let guide = Stroke::new(1.0, theme::MUTED.gamma_multiply(0.6));
        painter.extend(Shape::dashed_line(&straight, guide, 4.0, 5.0));
        painter.circle_stroke(straight[1], radius + 2.0, guide);
        // The exact law last, on top.
        for slide in self.slides.iter().rev() {
            self.draw_slide(&canvas, slide, radius);
        }

        let target = response.interact_pointer_pos().map(|at| canvas.camera.to_scene(at));
        (response.on_hover_cursor(CursorIcon::Crosshair), target)
    }

    /// Gives the room that is left for the paths.
    fn show_words(&self, ui: &mut Ui, rect: Rect) -> Rect {
        let is_shared = self.slides.len() > 1;
        let margin = if is_shared { vec2(12.0, 6.0) } else { vec2(14.0, 11.0) };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(margin)));
        ui.shrink_clip_rect(rect);
        ui.spacing_mut().item_spacing.y = if is_shared { 0.0 } else { 3.0 };
        let (heading, small) = if is_shared { (12.0, 11.0) } else { (14.0, 12.0) };
        let has_rule = rect.width() > 260.0 && rect.height() > 150.0;
        for slide in self.slides {
            let law = slide.law();
            ui.label(RichText::new(title(law)).font(theme::bold(heading)).color(tint(law)));
            ui.add(Label::new(RichText::new(verdict(slide, self.exact)).size(small)).truncate());
            if is_shared {
                ui.add_space(((rect.height() - 130.0) / 4.0).clamp(0.0, 8.0));
            } else if has_rule {
                ui.label(RichText::new(rule(law)).monospace().size(11.0).color(theme::MUTED));
            }
        }
        // Beside the words if there is room, and else below them.
        let clear = match (is_shared, rect.width() > 400.0) {
            (true, _) => vec2(132.0, 0.0),
            (_, true) => vec2(150.0, 0.0),
            _ => vec2(0.0, if has_rule { 62.0 } else { 44.0 }),
        };
        Rect::from_min_max(rect.min + clear, rect.max)
    }

    fn draw_slide(&self, canvas: &Canvas, slide: &Slide, radius: f32) {
        let (painter, tint) = (canvas.painter, tint(slide.law()));
        let on_screen = |frame| canvas.camera.to_screen(slide.position_at(frame));
        let frames = (0..=self.frame as u32).map(f64::from);
        let trail = frames.clone().chain([self.frame]).map(|at| slide.position_at(at));
        painter.line(canvas.project(trail), Stroke::new(2.0, tint.gamma_multiply(0.7)));
        // Dots at equal times: their spacing is the speed.
        for at in frames.step_by((self.exact.frames() as usize).div_ceil(12).max(1)) {
            painter.circle_filled(on_screen(at), 2.5, tint);
        }
        painter.circle_filled(on_screen(self.frame), radius, tint);
    }
}

fn rule(law: Law) -> &'static str {
    match law {
        Law::Exact => "a = −f·v/|v|",
        Law::PerFrame => "speed −= f",
        Law::PerAxis => "|vx| −= f; |vy| −= f",
        Law::Damping => "v *= k",
        _ => "",
    }
}

fn verdict(slide: &Slide, exact: &Slide) -> String {
    let Some(stop) = slide.stopping_time() else { return "Never stops".into() };
    let short = slide.stopping_place().distance(exact.stopping_place());
    if slide.stray() > 1e-9 {
        format!("Veers {} off the line", figure(slide.stray()))
    } else if short > 1e-9 {
        format!("Stops {} short", figure(short))
    } else {
        format!("Stops at frame {}", figure(stop))
    }
}
