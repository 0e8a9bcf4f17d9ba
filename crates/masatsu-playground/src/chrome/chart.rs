//! A plot against time, whose axes fit what it shows and are labelled at any size.

use egui::{Color32, Id, Label, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotBounds, PlotUi};

use super::theme;
use super::widgets::figure;

/// The least room for a tick's label along each axis, in points.
const TICK_ROOM: [f32; 2] = [44.0, 20.0];

pub struct Chart<'a> {
    pub title: &'a str,
    /// Names for the colours. They are left out where there is no room.
    pub legend: &'a [(String, Color32)],
    pub duration: f64,
    /// The least and the greatest value shown.
    pub span: [f64; 2],
}

impl Chart<'_> {
    pub fn id(title: &str) -> Id {
        Id::unique(("chart", title))
    }

    pub fn show(&self, ui: &mut Ui, rect: Rect, draw: impl FnOnce(&mut PlotUi)) {
        let mut ui = ui.new_child(UiBuilder::new().id_salt(self.title).max_rect(rect));
        ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
        ui.spacing_mut().interact_size.y = 14.0;
        let heading =
            ui.add(Label::new(RichText::new(self.title).font(theme::bold(12.5))).truncate());
        if !self.legend.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for (name, color) in self.legend {
                    ui.add(Label::new(RichText::new(name).size(11.5).color(*color)).extend());
                }
            });
        }

        ui.add_space(3.0);

        let duration = if self.duration > 0.0 { self.duration } else { 1.0 };
        let [least, most] = self.span;
        let height = if most > least { most - least } else { 1.0 };
        let bounds = PlotBounds::from_min_max(
            [-0.01 * duration, least - 0.06 * height],
            [1.03 * duration, least + 1.08 * height],
        );
        let room = ui.available_size() - vec2(30.0, 16.0);
        let axis = |hints: AxisHints<'static>| {
            let hints = hints.formatter(|mark, _| figure(mark.value)).label_spacing(0.0..=1.0);
            vec![hints.tick_label_font(theme::regular(11.0)).tick_label_color(theme::MUTED)]
        };
        let plot = Plot::new(self.title)
            .id(Self::id(self.title))
            .min_size(egui::Vec2::ZERO)
            .sense(Sense::hover())
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_axis_zoom_drag(false)
            .show_crosshair(false)
            .show_background(false)
            .custom_x_axes(axis(AxisHints::new_x()))
            .custom_y_axes(axis(AxisHints::new_y()))
            .x_grid_spacer(move |input| ticks(&input, room.x / TICK_ROOM[0]))
            .y_grid_spacer(move |input| ticks(&input, room.y / TICK_ROOM[1]))
            .grid_color(theme::HOVERED)
            .grid_spacing(4.0..=40.0);
        let shown = plot.show(&mut ui, |plot| {
            plot.set_plot_bounds(bounds);
            draw(plot);
        });
        shown.response.labelled_by(heading.id);
    }
}

/// Round values, about `most` of them or fewer, but always one besides zero.
fn ticks(input: &GridInput, most: f32) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let least_step = (high - low) / f64::from(most.clamp(1.0, 8.0));
    let decade = 10_f64.powf(least_step.log10().floor());
    let steps = [0.5, 1.0, 2.0, 5.0, 10.0].map(|times| times * decade);
    let mut shown = steps.into_iter().filter(|&step| step <= high.max(-low));
    let step = shown.clone().find(|&step| step >= least_step).or(shown.next_back());
    let Some(step_size) = step else { return Vec::new() };
    let indices = (low / step_size).ceil() as i32..=(high / step_size).floor() as i32;
    indices.map(|index| GridMark { value: f64::from(index) * step_size, step_size }).collect()
}
