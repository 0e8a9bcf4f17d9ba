//! The buttons, sliders and text that the panels are made of.

use egui::{Align, Color32, CursorIcon, Label, Layout, Response, RichText, Role, Sense};
use egui::{Stroke, StrokeKind, Ui, Widget, WidgetInfo, vec2};

use super::icons::{self, Icon};
pub use super::slider::slider;
use super::theme;

const BUTTON_HEIGHT: f32 = 36.0;

/// A button with an icon, a caption or both.
pub struct Button<'a> {
    /// For screen readers and the tooltip.
    name: &'a str,
    icon: Option<Icon>,
    caption: Option<&'a str>,
    key: Option<&'a str>,
    fill: Color32,
    ink: Color32,
}

impl<'a> Button<'a> {
    pub fn text(name: &'a str) -> Self {
        let (fill, ink) = (Color32::TRANSPARENT, theme::TEXT);
        Self { name, icon: None, caption: Some(name), key: None, fill, ink }
    }

    pub fn icon(icon: Icon, name: &'a str) -> Self {
        Self { icon: Some(icon), caption: None, ..Self::text(name) }
    }

    pub fn caption(self, caption: Option<&'a str>) -> Self {
        Self { caption, ..self }
    }

    pub fn key(self, key: &'a str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn raised(self) -> Self {
        Self { fill: theme::RAISED, ..self }
    }

    pub fn primary(self) -> Self {
        Self { fill: theme::ACCENT, ink: theme::BACKDROP, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        if selected { self.raised() } else { Self { ink: theme::MUTED, ..self } }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let caption = (self.caption)
            .map(|text| ui.painter().layout_no_wrap(text.into(), theme::bold(13.0), self.ink));
        let lead = if self.icon.is_some() { BUTTON_HEIGHT - 2.0 } else { 12.0 };
        let width = caption.as_ref().map_or(BUTTON_HEIGHT, |text| lead + text.size().x + 12.0);
        let (rect, response) = ui.allocate_exact_size(vec2(width, BUTTON_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.name));

        let glow = Color32::from_white_alpha(if response.hovered() { 20 } else { 0 });
        let painter = ui.painter();
        painter.rect(rect, 10, self.fill.blend(glow), focus_ring(&response), StrokeKind::Outside);
        if let Some(icon) = self.icon {
            icons::draw(
                painter,
                icon,
                rect.left_center() + vec2(BUTTON_HEIGHT / 2.0, 0.0),
                self.ink,
            );
        }
        if let Some(text) = caption {
            painter.galley(rect.left_center() + vec2(lead, -text.size().y / 2.0), text, self.ink);
        }
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        match self.key {
            Some(key) => response.on_hover_text(format!("{}  ({key})", self.name)),
            None => response,
        }
    }
}

pub fn focus_ring(response: &Response) -> Stroke {
    if response.has_focus() { Stroke::new(1.5, theme::TEXT) } else { Stroke::NONE }
}

/// A section's title, with room for something at its right.
pub fn section(ui: &mut Ui, title: &str, at_right: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        let text = RichText::new(title.to_uppercase()).font(theme::bold(11.0));
        ui.label(text.color(theme::MUTED).extra_letter_spacing(0.8));
        ui.with_layout(Layout::right_to_left(Align::Center), at_right);
    });
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).size(12.0).color(theme::MUTED)).wrap());
}

/// A number to three significant figures, without trailing zeros.
pub fn figure(value: f64) -> String {
    let rounded = format!("{value:.2e}").parse().unwrap_or(value) + 0.0;
    let is_plain = rounded == 0.0 || (1e-4..1e7).contains(&f64::abs(rounded));
    if is_plain { rounded.to_string() } else { format!("{rounded:e}") }
}

/// A count with its noun, such as "1 bank" or "12,345 impacts".
pub fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}
