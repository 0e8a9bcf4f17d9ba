//! Speed against time, under each law.

use egui::{Rect, Ui};
use egui_plot::{Line, Points};
use masatsu::{Law, Slide};

use super::{tint, title};
use crate::chrome::chart::Chart;

pub fn show(ui: &mut Ui, rect: Rect, slides: &[Slide], frame: f64, last_frame: f64) {
    let top = slides.first().map_or(0.0, |slide| slide.velocity_at(0.0).length());
    let chart = Chart {
        title: "Speed, frame by frame",
        legend: &[],
        duration: last_frame,
        span: [0.0, top],
    };
    chart.show(ui, rect, |plot| {
        // The exact law last, on top.
        for slide in slides.iter().rev() {
            let point = |at: f64| [at, slide.velocity_at(at).length()];
            let until = |end: f64| (0..=end as u32).map(f64::from).map(point).collect::<Vec<_>>();
            let (name, tint) = (title(slide.law()), tint(slide.law()));
            // The exact and per-frame laws lose speed alike, so the lower line is the wider.
            let width = if slide.law() == Law::PerFrame { 5.0 } else { 2.0 };
            plot.line(
                Line::new(name, until(last_frame)).color(tint.gamma_multiply(0.22)).width(1.5),
            );
            plot.line(Line::new(name, until(frame)).color(tint).width(width));
            plot.points(
                Points::new(name, point(frame.floor())).color(tint).radius(2.5 + width / 2.0),
            );
        }
    });
}
