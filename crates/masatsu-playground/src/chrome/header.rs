//! The bar across the top.

use egui::{Align, Color32, Layout, RichText, Sense, Stroke, Ui, vec2};

use super::icons::Icon;
use super::theme;
use super::widgets::Button;
use crate::command::{Command, View};

/// `panel_open` is given on a narrow screen, where the sidebar folds away.
pub fn show(
    ui: &mut Ui,
    view: View,
    panel_open: Option<bool>,
    has_links: bool,
    commands: &mut Vec<Command>,
) {
    let is_wide = panel_open.is_none();
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        logo(ui);
        if ui.available_width() > 290.0 {
            ui.label(RichText::new("Masatsu").font(theme::bold(17.0)));
        }
        ui.add_space(if is_wide { 164.0 } else { 10.0 });
        let compare = if is_wide { "Compare laws" } else { "Compare" };
        for (tab, name, key) in
            [(View::Play, "Playground", "P"), (View::Compare, "Compare laws", "C")]
        {
            let caption = if tab == View::Compare {
                compare
            } else if is_wide {
                name
            } else {
                "Play"
            };
            let button = Button::text(name).caption(Some(caption)).key(key).selected(view == tab);
            commands.extend(ui.add(button).clicked().then_some(Command::Show(tab)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match panel_open {
            Some(open) => {
                let button = Button::icon(Icon::Sliders, "Scenes and settings");
                let button = if open { button.primary() } else { button.raised() };
                commands.extend(ui.add(button).clicked().then_some(Command::TogglePanel));
            }
            None if view == View::Play => file_buttons(ui, has_links, commands),
            None => {}
        });
    });
}

/// Only a web page `has_links`.
pub fn file_buttons(ui: &mut Ui, has_links: bool, commands: &mut Vec<Command>) {
    let mut buttons = vec![
        (Icon::Open, ["Open scene", "Open"], "Ctrl+O", Command::OpenFile),
        (Icon::Save, ["Save snapshot", "Save"], "Ctrl+S", Command::SaveSnapshot),
    ];
    buttons.extend(has_links.then_some((
        Icon::Link,
        ["Copy link", "Link"],
        "L",
        Command::CopyLink,
    )));
    if ui.layout().prefer_right_to_left() {
        buttons.reverse();
    }
    let is_roomy = ui.available_width() > 135.0 * buttons.len() as f32;
    for (icon, [name, short], key, command) in buttons {
        let caption = if is_roomy { name } else { short };
        let button = Button::icon(icon, name).caption(Some(caption)).key(key).raised();
        commands.extend(ui.add(button).clicked().then_some(command));
    }
}

/// A disc sliding to rest.
fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(36.0, 24.0), Sense::hover());
    let center = rect.left_center() + vec2(22.0, 0.0);
    for (y, from, to) in [(-5.0, -17.0, -10.5), (0.0, -22.0, -12.0), (5.0, -17.0, -10.5)] {
        let stroke = Stroke::new(2.0, theme::ACCENT.lerp_to_gamma(Color32::BLACK, 0.3));
        ui.painter().line_segment([center + vec2(from, y), center + vec2(to, y)], stroke);
    }
    ui.painter().circle_filled(center, 9.0, theme::ACCENT);
}
