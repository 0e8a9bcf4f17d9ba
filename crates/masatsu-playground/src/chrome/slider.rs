//! A named slider, with a number that can be typed.
//!
//! egui's own takes every drag that starts on it, so a finger could not scroll a list of them.

use std::ops::RangeInclusive;

use egui::emath::smart_aim::best_in_range_f64;
use egui::text::CCursorRange;
use egui::{Align2, EventFilter, Id, Key, Label, Rangef, Rect, Response, RichText, Role, Sense};
use egui::{TextEdit, Ui, WidgetInfo, pos2, vec2};

use super::theme;
use super::widgets::{figure, focus_ring};

const HANDLE_RADIUS: f32 = 7.0;
/// Points that a finger travels before its direction tells a slide from a scroll.
const SLOP: f32 = 6.0;

/// Says whether the player changed the value.
pub fn slider(ui: &mut Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>) -> bool {
    let most = *range.end();
    slider_up_to(ui, name, value, range, most)
}

/// A slider that takes typed numbers beyond the end of its rail, up to `most`.
pub fn slider_up_to(
    ui: &mut Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    most: f64,
) -> bool {
    let before = *value;
    ui.push_id(name, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let id = ui.scope_id();
        let row = egui::Sides::new().shrink_left().truncate();
        let (label, (field, typed)) =
            row.show(ui, |ui| ui.label(name), |ui| number(ui, id.with("number"), before));
        let field = field.labelled_by(label.id);
        let rail = rail(ui, value, &range).labelled_by(label.id);

        let complaint = id.with("complaint");
        if let Some(text) = typed {
            let least = *range.start();
            let number = parse(&text);
            *value = number.map_or(before, |number| number.clamp(least, most));
            let words = match number {
                None => Some("That is not a number".to_owned()),
                Some(number) if (least..=most).contains(&number) => None,
                Some(_) => Some(format!("It goes from {} to {}", figure(least), figure(most))),
            };
            ui.data_mut(|data| data.insert_temp(complaint, words.map(|words| (words, *value))));
        } else if field.has_focus() || rail.dragged() {
            ui.data_mut(|data| data.remove::<Option<(String, f64)>>(complaint));
        }
        let complaint = ui.data(|data| data.get_temp::<Option<(String, f64)>>(complaint)).flatten();
        if let Some((words, _)) = complaint.filter(|(_, about)| figure(*about) == figure(*value)) {
            ui.add(Label::new(RichText::new(words).size(12.0).color(theme::ACCENT)).wrap());
        }
    });
    *value != before
}

/// A number as people type it: with a decimal comma, a typeset minus or a degree sign.
fn parse(text: &str) -> Option<f64> {
    let plain = text.trim().trim_end_matches('°').replace(',', ".").replace('−', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Also gives what was typed, once it is entered. Esc drops it.
fn number(ui: &mut Ui, id: Id, value: f64) -> (Response, Option<String>) {
    let draft = ui.data(|data| data.get_temp::<String>(id));
    let mut text = draft.clone().unwrap_or_else(|| figure(value));
    let edit = TextEdit::singleline(&mut text)
        .id(id)
        .desired_width(66.0)
        .align(Align2::CENTER_CENTER)
        .background_color(theme::RAISED);
    let response = ui.add(edit);
    ui.ctx().accesskit_node_builder(id, |node| node.set_role(Role::SpinButton));
    if !ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.remove::<String>(id));
        let is_entered = (draft.is_some() || response.changed())
            && !ui.input(|input| input.key_pressed(Key::Escape));
        return (response, is_entered.then_some(text));
    }
    if response.changed() {
        ui.data_mut(|data| data.insert_temp(id, text));
    } else if draft.is_none() && (response.gained_focus() || response.clicked()) {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::select_all_str(&text)));
        state.store(ui.ctx(), id);
    }
    (response, None)
}

fn rail(ui: &mut Ui, value: &mut f64, range: &RangeInclusive<f64>) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::click());
    let travel = rect.x_range().shrink(HANDLE_RADIUS);
    if is_grabbed(ui, &response) {
        ui.ctx().set_dragged_id(response.id);
    }
    let is_moved = response.dragged() || response.clicked();
    let pointer = response.interact_pointer_pos().filter(|_| is_moved);
    let steps = arrow_steps(ui, &response);
    if let Some(pointer) = pointer {
        *value = roundest_near(pointer.x, travel, range);
    } else if steps != 0.0 {
        let x = place(*value, travel, range) + steps * travel.span() / 100.0;
        *value = roundest_near(x, travel, range);
    }
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), *value, ""));

    let handle = pos2(place(*value, travel, range), rect.center().y);
    let bar = Rect::from_x_y_ranges(rect.x_range(), handle.y - 2.0..=handle.y + 2.0);
    let painter = ui.painter();
    painter.rect_filled(bar, 2, theme::HOVERED);
    painter.rect_filled(bar.with_max_x(handle.x), 2, theme::ACCENT);
    let grown = if response.hovered() || response.dragged() { 1.0 } else { 0.0 };
    painter.circle_filled(handle, HANDLE_RADIUS + grown, theme::TEXT);
    painter.circle_stroke(handle, HANDLE_RADIUS + 3.0, focus_ring(&response));
    response
}

/// A mouse takes hold as it moves, and a finger if it sets off along the rail rather than across.
/// Neither does at the press, which a browser reports before it says that a finger made it.
fn is_grabbed(ui: &Ui, rail: &Response) -> bool {
    let (origin, now, by_finger) = ui.input(|input| {
        (input.pointer.press_origin(), input.pointer.latest_pos(), input.any_touches())
    });
    let (Some(origin), Some(now)) = (origin, now) else { return false };
    let slop = if by_finger { SLOP } else { 0.0 };
    // Judged at the press, since a scroll soon brings other rails to that place.
    if ui.input(|input| input.pointer.primary_pressed()) {
        let is_on_rail = rail.interact_rect.expand2(vec2(0.0, slop)).contains(origin)
            && ui.layer_id_at(origin).is_none_or(|top| top == ui.layer_id());
        ui.data_mut(|data| data.insert_temp(rail.id, is_on_rail));
    }
    let travel = (now - origin).abs();
    // Only once, so that a scroll that drifts sideways stays a scroll.
    travel.length() > slop
        && ui.data_mut(|data| data.remove_temp(rail.id)) == Some(true)
        && (!by_finger || travel.x > travel.y)
}

fn arrow_steps(ui: &Ui, rail: &Response) -> f32 {
    if !rail.has_focus() {
        return 0.0;
    }
    let filter = EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(rail.id, filter));
    ui.input(|it| it.num_presses(Key::ArrowRight) as f32 - it.num_presses(Key::ArrowLeft) as f32)
}

fn place(value: f64, travel: Rangef, range: &RangeInclusive<f64>) -> f32 {
    egui::lerp(travel, egui::remap_clamp(value, range.clone(), 0.0..=1.0) as f32)
}

/// The value with the fewest digits within a point of `x`.
fn roundest_near(x: f32, travel: Rangef, range: &RangeInclusive<f64>) -> f64 {
    let at = |x: f32| egui::lerp(range.clone(), f64::from(egui::remap_clamp(x, travel, 0.0..=1.0)));
    best_in_range_f64(at(x - 1.0), at(x + 1.0))
}
