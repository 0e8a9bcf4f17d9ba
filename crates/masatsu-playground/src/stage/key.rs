//! The key to what is drawn on the table, in a row under the caption.

use std::sync::Arc;

use egui::{Color32, Galley, Painter, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use masatsu::{Vec2, Wall};

use super::canvas::{color, ink_on};
use super::marks::draw_arrow;
use super::{caption_height, forces, is_short, scenery};
use crate::chrome::theme;
use crate::model::Table;

/// From the stage's sides to the key, in points.
const INSET: f32 = 16.0;
const ROW: f32 = 18.0;
const SIGN: f32 = 20.0;
const GAP: f32 = 14.0;
/// On a stage lower than this, the key would crowd out the table.
const LEAST_STAGE: f32 = 200.0;

#[derive(Clone, Copy)]
enum Sign {
    Turned,
    Force(Color32),
    Downhill,
    Belt,
    Bumper(Color32),
    OneWay,
    Hole,
}

pub struct Key {
    entries: Vec<(Sign, Pos2, Arc<Galley>)>,
    rect: Rect,
    floor: Color32,
}

impl Key {
    pub fn lay_out(ui: &Ui, stage: Rect, table: &Table, is_turned: bool) -> Self {
        let floor = color(table.palette().floor());
        let start = stage.min + vec2(INSET, caption_height(stage));
        let mut key = Self { entries: Vec::new(), rect: Rect::from_pos(start), floor };
        let mut at = start;
        let shown =
            if stage.height() < LEAST_STAGE { Vec::new() } else { entries(table, is_turned) };
        for (sign, words) in shown {
            let text = ui.painter().layout_no_wrap(words.into(), theme::regular(11.5), key.ink());
            let size = vec2(SIGN + text.size().x, ROW);
            if at.x > start.x && at.x + size.x > stage.right() - INSET {
                if is_short(stage) {
                    break;
                }
                at = Pos2::new(start.x, at.y + ROW);
            }
            key.rect |= Rect::from_min_size(at, size);
            key.entries.push((sign, at, text));
            at.x += size.x + GAP;
        }
        key
    }

    pub fn height(&self) -> f32 {
        self.rect.height()
    }

    pub fn show(self, ui: &Ui) {
        if self.entries.is_empty() {
            return;
        }
        let words: Vec<_> = self.entries.iter().map(|(.., text)| text.text()).collect();
        let response = ui.interact(self.rect, ui.make_persistent_id("key"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words.join("; ")));
        let (painter, ink) = (ui.painter(), self.ink());
        painter.rect_filled(self.rect.expand2(vec2(8.0, 2.0)), 8, self.floor.gamma_multiply(0.85));
        for (sign, at, text) in self.entries {
            sign.draw(painter, at + vec2(7.0, ROW / 2.0), ink);
            painter.galley(at + vec2(SIGN, (ROW - text.size().y) / 2.0), text, ink);
        }
    }

    fn ink(&self) -> Color32 {
        ink_on(self.floor).gamma_multiply(0.75)
    }
}

fn entries(table: &Table, is_turned: bool) -> Vec<(Sign, &'static str)> {
    let world = &table.scene.world;
    let zones = || world.zones().map(|(_, zone)| zone);
    let is_some = |vector: Option<Vec2>| vector.is_some_and(|it| it != Vec2::ZERO);
    let slopes = is_some(Some(world.floor().get_slope()))
        || world.terrain().get_heights().is_some()
        || zones().any(|zone| is_some(zone.get_slope()) || zone.get_heights().is_some());
    let belts =
        is_some(Some(world.floor().get_velocity())) || zones().any(|it| is_some(it.get_velocity()));
    let wall = |test: fn(&Wall) -> bool| world.walls().find(|(_, it)| it.is_enabled() && test(it));
    let bumper = wall(|wall| wall.get_kick() > 0.0).map(|(id, _)| color(table.palette().wall(id)));
    let mut holes = world.holes().filter_map(|(id, _)| world.shaped_hole(id).ok());
    let has_forces = forces::usual(table).is_some();
    [
        is_turned.then_some((Sign::Turned, "turned 90°")),
        has_forces.then_some((Sign::Force(forces::PULL), "pull ÷ mass")),
        has_forces.then_some((Sign::Force(forces::FRICTION), "friction")),
        has_forces.then_some((Sign::Force(forces::SUPPORT), "friction + contact")),
        slopes.then_some((Sign::Downhill, "downhill")),
        belts.then_some((Sign::Belt, "belt")),
        bumper.map(|color| (Sign::Bumper(color), "bumper")),
        wall(Wall::is_one_way).map(|_| (Sign::OneWay, "one way")),
        holes.any(|hole| scenery::is_hatched(hole.shape())).then_some((Sign::Hole, "hole")),
    ]
    .into_iter()
    .flatten()
    .collect()
}

impl Sign {
    fn draw(self, painter: &Painter, center: Pos2, ink: Color32) {
        let line = |points: &[[f32; 2]]| {
            let points = points.iter().map(|&[x, y]| center + vec2(x, y)).collect();
            painter.line(points, Stroke::new(1.2, ink));
        };
        match self {
            Self::Turned => {
                line(&[[-6.0, 5.0], [0.0, 5.0], [3.0, 2.0], [3.0, -6.0]]);
                line(&[[-0.5, -2.5], [3.0, -6.0], [6.5, -2.5]]);
            }
            Self::Force(color) => {
                let stroke = Stroke::new(2.5, color.lerp_to_gamma(Color32::WHITE, 0.15));
                draw_arrow(painter, center - vec2(7.0, 0.0), vec2(15.0, 0.0), stroke);
            }
            Self::Downhill => {
                line(&[[-7.0, 0.0], [7.0, 0.0]]);
                line(&[[3.5, -2.5], [7.0, 0.0], [3.5, 2.5]]);
            }
            Self::Belt => {
                for x in [-5.0, 1.0] {
                    line(&[[x, -4.5], [x + 4.0, 0.0], [x, 4.5]]);
                }
            }
            Self::Bumper(color) => {
                painter.circle_filled(center, 6.5, color);
                painter.circle_stroke(center, 3.5, Stroke::new(1.2, Color32::WHITE));
            }
            Self::OneWay => {
                line(&[[-7.0, 3.0], [7.0, 3.0]]);
                draw_arrow(
                    painter,
                    center + vec2(0.0, 3.0),
                    vec2(0.0, -7.0),
                    Stroke::new(3.0, ink),
                );
            }
            Self::Hole => {
                line(&[[-6.0, -5.0], [6.0, -5.0], [6.0, 5.0], [-6.0, 5.0], [-6.0, -5.0]]);
                line(&[[-6.0, 2.0], [1.0, -5.0]]);
                line(&[[-1.0, 5.0], [6.0, -2.0]]);
            }
        }
    }
}
