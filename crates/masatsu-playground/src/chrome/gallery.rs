//! The built-in scenes, drawn small to be picked from.

use egui::{Align2, CursorIcon, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui};
use egui::{WidgetInfo, vec2};
use masatsu_scene::{BUILT_INS, BuiltIn};

use super::{theme, widgets};
use crate::command::Command;
use crate::model::{Source, Table};
use crate::stage::{Stage, color};

const GAP: f32 = 8.0;

pub struct Gallery(Vec<Card>);

struct Card {
    /// Among the built-in scenes.
    index: usize,
    table: Table,
    /// Its picture and where that was drawn. Drawing all afresh would be most of a frame's work.
    drawn: Option<(Rect, Vec<Shape>)>,
}

impl Gallery {
    pub fn new() -> Self {
        let load = |(index, scene): (usize, &BuiltIn)| {
            Some(Card { index, table: Table::load(Source::built_in(scene), 0).ok()?, drawn: None })
        };
        Self(BUILT_INS.iter().enumerate().filter_map(load).collect())
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &Stage, open: &Source, commands: &mut Vec<Command>) {
        widgets::section(ui, "Scenes", |_| {});
        let columns = (ui.available_width() / 84.0).round().max(1.0);
        let width = ((ui.available_width() + GAP) / columns - GAP).floor();
        for row in self.0.chunks_mut(columns as usize) {
            ui.horizontal(|ui| {
                for card in row {
                    let is_open = open.built_in && open.name == card.table.source.name;
                    let response = card.show(ui, width, stage, is_open);
                    if response.on_hover_text(BUILT_INS[card.index].summary()).clicked() {
                        commands.push(Command::OpenBuiltIn(card.index));
                    }
                }
            });
        }
    }
}

impl Card {
    fn show(&mut self, ui: &mut Ui, width: f32, stage: &Stage, is_open: bool) -> Response {
        let name = BUILT_INS[self.index].name();
        let (rect, response) = ui.allocate_exact_size(vec2(width, 56.0), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, name));
        let picture = Rect::from_min_size(rect.min, vec2(width, 39.0)).shrink(1.0);
        let painter = ui.painter();
        painter.rect_filled(picture, 8, color(self.table.palette().floor()));
        self.draw_picture(ui, picture.shrink(3.0), stage);
        let (border, ink) = match (is_open, response.hovered() || response.has_focus()) {
            (true, _) => (Stroke::new(2.0, theme::ACCENT), theme::TEXT),
            (_, true) => (Stroke::new(1.5, theme::MUTED), theme::TEXT),
            _ => (Stroke::new(1.0, theme::HOVERED), theme::MUTED),
        };
        painter.rect_stroke(picture, 8, border, StrokeKind::Middle);
        painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, name, theme::regular(11.5), ink);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn draw_picture(&mut self, ui: &Ui, rect: Rect, stage: &Stage) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let painter = ui.painter_at(rect.expand(1.0));
        if let Some((_, shapes)) = self.drawn.as_ref().filter(|(place, _)| *place == rect) {
            return painter.extend(shapes.iter().cloned());
        }
        let layer = ui.layer_id();
        let earlier = ui.graphics_mut(|graphics| graphics.entry(layer).all_entries().len());
        stage.draw_thumbnail(&painter, rect, &self.table);
        let shapes = ui.graphics_mut(|graphics| {
            let added = graphics.entry(layer).all_entries().skip(earlier);
            added.map(|clipped| clipped.shape.clone()).collect()
        });
        // What is clipped is not drawn at all, so only a whole picture is kept.
        self.drawn = ui.clip_rect().contains_rect(rect).then_some((rect, shapes));
    }
}
