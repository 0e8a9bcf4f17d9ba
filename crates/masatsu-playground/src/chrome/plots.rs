//! Speed and energy against time, drawn as far as the moment shown.

use egui::{Color32, Ui};
use egui_plot::{Line, PlotUi, Points};
use masatsu::BodyId;

use super::chart::Chart;
use super::{theme, widgets};
use crate::model::{Curves, Session};
use crate::stage::color;

const KINETIC: Color32 = Color32::from_rgb(255, 196, 87);
const POTENTIAL: Color32 = Color32::from_rgb(98, 176, 255);
/// With more bodies than this, their colours must speak for them.
const MOST_NAMES: usize = 8;

#[derive(Default)]
pub struct Plots {
    curves: Option<Curves>,
    /// What they were worked out from: a run's start and end, and the chosen body.
    made_for: Option<(u64, f64, Option<BodyId>)>,
}

struct Series<'a> {
    name: String,
    color: Color32,
    values: &'a [f64],
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, chosen: Option<BodyId>) {
        let (table, timeline) = (session.table(), session.scrubbed());
        let subject = Some((timeline.first().state_hash(), timeline.end(), chosen));
        if self.made_for != subject {
            (self.curves, self.made_for) = (Curves::new(timeline, chosen), subject);
        }
        let whole = ui.available_rect_before_wrap();
        ui.take_available_space();
        let Some(curves) = &self.curves else {
            return widgets::note(ui, "Flick a body, and its speed and energy are plotted here.");
        };

        let palette = table.palette();
        let speeds = curves.speeds.iter().map(|(id, values)| {
            let own = color(palette.body(*id));
            Series { name: table.scene.body_name(*id).into(), color: legible(own), values }
        });
        let climbs = curves.potential.iter().any(|&energy| energy != 0.0);
        let energies = [
            Some(("kinetic", KINETIC, &curves.kinetic)),
            climbs.then_some(("potential", POTENTIAL, &curves.potential)),
            Some(("lost", theme::ACCENT, &curves.lost)),
        ];
        let energies = (energies.into_iter().flatten()).map(|(name, color, values)| Series {
            name: name.into(),
            color,
            values,
        });

        let is_stacked = whole.height() > 0.8 * whole.width();
        let (first, second) = if is_stacked {
            let (top, bottom) = whole.split_top_bottom_at_fraction(0.5);
            (top.with_max_y(top.bottom() - 6.0), bottom.with_min_y(bottom.top() + 6.0))
        } else {
            let (left, right) = whole.split_left_right_at_fraction(0.5);
            (left.with_max_x(left.right() - 5.0), right.with_min_x(right.left() + 5.0))
        };
        let whose = chosen.map(|id| format!(" of {}", table.scene.body_name(id)));
        let now = session.cursor() - timeline.start();
        for (rect, quantity, series, is_named) in [
            (first, "Speed", Vec::from_iter(speeds), is_stacked && chosen.is_none()),
            (second, "Energy", Vec::from_iter(energies), true),
        ] {
            let named = series.iter().filter(|_| is_named && series.len() <= MOST_NAMES);
            let values = series.iter().flat_map(|series| series.values);
            let chart = Chart {
                title: &format!("{quantity}{}", whose.as_deref().unwrap_or_default()),
                legend: &Vec::from_iter(named.map(|series| (series.name.clone(), series.color))),
                duration: curves.times.last().copied().unwrap_or_default(),
                span: values.fold([0.0; 2], |[low, high], &it| [it.min(low), it.max(high)]),
            };
            chart.show(ui, rect, |plot| {
                series.iter().for_each(|series| draw(plot, series, &curves.times, now));
            });
        }
    }
}

/// Faint all along, and strong up to `now`.
fn draw(plot: &mut PlotUi, series: &Series, times: &[f64], now: f64) {
    let Series { name, color, values } = series;
    let mut all: Vec<_> = times.iter().zip(*values).map(|(&time, &value)| [time, value]).collect();
    // Another body's impact leaves two points in one place, which would pinch the line.
    all.dedup_by_key(|point| point.map(|coordinate| coordinate as f32));
    let mut past = all[..all.partition_point(|&[time, _]| time <= now)].to_vec();
    if let (Some(&[before, from]), Some(&[after, to])) = (past.last(), all.get(past.len())) {
        past.push([now, egui::remap(now, before..=after, from..=to)]);
    }
    let tip = Vec::from_iter(past.last().copied());
    plot.line(Line::new(name, all).color(color.gamma_multiply(0.25)).width(1.5));
    plot.line(Line::new(name, past).color(*color).width(2.0));
    plot.points(Points::new(name, tip).color(*color).radius(3.5));
}

/// A body's colour, lightened if it would be lost on the panel.
fn legible(color: Color32) -> Color32 {
    color.lerp_to_gamma(Color32::WHITE, (1.6 * (0.55 - color.intensity())).clamp(0.0, 0.6))
}
