//! A message that must be read before the game goes on.

use egui::{Context, Id, Key, Label, Modal, RichText, ScrollArea};

use super::theme;
use super::widgets::Button;

/// Says whether the player has closed it.
pub fn show(context: &Context, title: &str, details: &str) -> bool {
    let screen = context.content_rect();
    let modal = Modal::new(Id::unique("dialog")).frame(theme::card().inner_margin(18));
    let response = modal.show(context, |ui| {
        ui.set_width((screen.width() - 64.0).min(680.0));
        ui.heading(title);
        // Sentences wrap. An excerpt, from its arrow on, points into a file and must not.
        let arrow = details.find("--> ").and_then(|at| details[..at].rfind('\n'));
        let (sentences, excerpt) = details.split_at(arrow.unwrap_or(details.len()));
        let area = ScrollArea::vertical().max_height(0.6 * screen.height());
        area.min_scrolled_height(0.6 * screen.height()).show(ui, |ui| {
            for sentence in sentences.lines() {
                ui.add(Label::new(sentence).wrap());
            }
            if let Some(excerpt) = excerpt.strip_prefix('\n') {
                theme::panel(12, 10).fill(theme::BACKDROP).corner_radius(8).show(ui, |ui| {
                    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                        ui.add(Label::new(RichText::new(excerpt).monospace()).extend())
                    });
                });
            }
        });
        ui.add(Button::text("Close").primary()).clicked()
    });
    response.inner || response.should_close() || context.input(|it| it.key_pressed(Key::Enter))
}
