//! The top of a scene: its comments, its view and the floor's colour.

use kurbo::{Point, Rect};
use toml::Table;

use super::measure::Measure;
use super::{Converter, colored, pair, table};
use crate::level::Level;

/// In the scene's units: a level wider than this is unlikely to be in metres.
const WIDEST_IN_METRES: f64 = 100.0;

impl Converter<'_> {
    pub(super) fn set_stage(&mut self, level: &Level) {
        let Measure { page, felt, size, plain: rounding, .. } = self.measure;
        let top = &mut self.document.top;
        let mut view = table([("y", "down".into())]);
        if let Some(title) = top.remove("name") {
            view.insert("title".into(), title);
        }
        // A page that cuts off part of the level is no use as a view.
        let margin = 1e-3 * size;
        let shows_all =
            |page: &Rect| felt.is_none_or(|it| page.inflate(margin, margin).contains_rect(it));
        if let Some(page) = page.filter(shows_all) {
            let [min, max] =
                [page.origin(), Point::new(page.x1, page.y1)].map(|it| rounding.point(it));
            if min.x < max.x && min.y < max.y {
                view.extend(table([("min", pair(min)), ("max", pair(max))]));
            }
        }
        for (name, defaults) in [("view", view), ("floor", colored(Table::new(), level.background))]
        {
            for (key, value) in defaults {
                let given = top.entry(name).or_insert(Table::new().into()).as_table_mut();
                given.map(|given| given.entry(key).or_insert(value));
            }
        }
        top.entry("version").or_insert(1.into());

        let comments = &mut self.document.comments;
        comments.push(format!(
            "Imported from {} at a scale of {}.",
            level.place.file_name(),
            self.scale
        ));
        if !top.contains_key("gravity") && size > WIDEST_IN_METRES {
            comments.push(
                "Gravity is 9.81, which suits metres. For other units, set `gravity`.".into(),
            );
        }
    }
}
