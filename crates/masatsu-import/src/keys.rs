//! Scene keys, as a level's attributes and properties give them.

use std::collections::HashSet;
use std::rc::Rc;

use masatsu_scene::keys::{keys_of, meant_key, quoted};
use toml::{Table, Value};

use crate::level::Role;
use crate::message::{Notes, Place};

/// The keys of the top level that a level may set. `scale` is the importer's own.
const TOP_LEVEL: [&str; 7] = ["version", "gravity", "until", "separate", "floor", "view", "scale"];
/// The keys that a shape's outline supplies.
const DRAWN: [&str; 3] = ["points", "center", "position"];
const MOTION: [&str; 4] = ["velocity", "pivot", "spin", "reverse_every"];

/// One key and its value.
pub(crate) struct Setting {
    /// As a scene spells it, with dots between a table and its keys.
    pub key: String,
    pub value: Value,
    written: String,
    place: Place,
}

impl Setting {
    pub fn new(written: &str, value: Value, place: &Place) -> Rc<Self> {
        let key = spelled_for_a_scene(written);
        Rc::new(Self { key, value, written: written.into(), place: place.clone() })
    }

    /// Reads a value as TOML. What is not TOML is text, so that words need no quotes.
    pub fn parse(written: &str, text: &str, place: &Place) -> Rc<Self> {
        let is_words = matches!(&*spelled_for_a_scene(written), "name" | "title" | "view.title");
        let bare = text.trim();
        let value = match bare.parse() {
            _ if is_words => Some(unquoted(text).into()),
            Ok(Value::Datetime(_)) => None,
            Ok(value) => Some(value),
            // SVG's own numbers may be `.5`, and some tools capitalise `True`.
            Err(_) => (bare.parse().map(Value::Float).ok()).or(bare
                .to_ascii_lowercase()
                .parse()
                .map(Value::Boolean)
                .ok()),
        };
        Self::new(written, value.unwrap_or_else(|| bare.into()), place)
    }

    fn head(&self) -> &str {
        self.key.split('.').next().unwrap_or_default()
    }

    /// Puts the value in a table, beside any other keys of the same inner table.
    fn apply(&self, table: &mut Table) {
        let nested = self.key.rsplitn(3, '.').fold(self.value.clone(), |value, key| {
            Value::Table(Table::from_iter([(key.to_owned(), value)]))
        });
        if let Value::Table(nested) = nested {
            merge(table, nested);
        }
    }

    fn ignored(&self, why: &str, names: &[&str]) -> String {
        let help = match meant_key(self.head(), names.iter().copied()) {
            _ if names.contains(&"motion") && MOTION.contains(&self.head()) => {
                format!("; did you mean `motion.{}`?", self.head())
            }
            Some(meant) => format!("; did you mean `{meant}`?"),
            None => String::new(),
        };
        format!("{} is ignored, since {why}{help}", quoted(&self.written))
    }
}

/// A value that can only be text: what a TOML string says, or else the words themselves.
pub(crate) fn unquoted(text: &str) -> String {
    match text.trim().parse() {
        Ok(Value::String(words)) => words,
        _ => text.trim().into(),
    }
}

fn spelled_for_a_scene(written: &str) -> String {
    let key = written.trim().to_lowercase();
    key.strip_prefix("data-").unwrap_or(&key).replace(['-', ' '], "_")
}

fn merge(table: &mut Table, newer: Table) {
    for (key, value) in newer {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(newer)) => merge(inner, newer),
            (_, value) => drop(table.insert(key, value)),
        }
    }
}

/// The top level of a scene, from the keys of the map or the root element.
pub(crate) fn top_level(settings: &[Rc<Setting>], notes: &mut Notes) -> Table {
    let (floor, view) = (keys_of("floor"), keys_of("view"));
    let mut top = Table::new();
    for setting in settings {
        let mut own = Table::new();
        setting.apply(&mut own);
        let within = |table: &str, own| Table::from_iter([(table.into(), Value::Table(own))]);
        match setting.head() {
            key if TOP_LEVEL.contains(&key) => merge(&mut top, own),
            key if floor.contains(&key) => merge(&mut top, within("floor", own)),
            key if view.contains(&key) => merge(&mut top, within("view", own)),
            // Illustrator names the drawing so.
            "name" => drop(top.entry("name").or_insert(setting.value.clone())),
            _ => {
                let names = [&TOP_LEVEL[..], &floor, &view].concat();
                let why = "it is no key of the top level, the floor or the view";
                notes.warn(&setting.place, setting.ignored(why, &names));
            }
        }
    }
    top
}

/// Gives each shape the keys that suit its role, and remembers those that suit none. A layer's key
/// need only suit one of its shapes.
pub(crate) struct Sorter {
    names: [Vec<&'static str>; Role::ALL.len()],
    used: HashSet<*const Setting>,
    refused: Vec<(Rc<Setting>, Role)>,
    seen: HashSet<*const Setting>,
}

impl Sorter {
    pub fn new() -> Self {
        let names = Role::ALL.map(|role| {
            let is_drawn =
                |key: &str| DRAWN.contains(&key) || (key == "radius" && role != Role::Body);
            keys_of(role.plural()).into_iter().filter(|key| !is_drawn(key)).collect()
        });
        Self { names, used: HashSet::new(), refused: Vec::new(), seen: HashSet::new() }
    }

    pub fn keys(&mut self, settings: &[Rc<Setting>], role: Role) -> Table {
        let mut table = Table::new();
        for setting in settings {
            if self.names[role as usize].contains(&setting.head()) {
                setting.apply(&mut table);
                self.used.insert(Rc::as_ptr(setting));
            } else if self.seen.insert(Rc::as_ptr(setting)) {
                self.refused.push((setting.clone(), role));
            }
        }
        table
    }

    pub fn warn_of_the_unused(&self, notes: &mut Notes) {
        for (setting, role) in &self.refused {
            let key = setting.head();
            let is_physical = self.names.iter().any(|names| names.contains(&key));
            let message = match role {
                _ if self.used.contains(&Rc::as_ptr(setting)) => continue,
                _ if DRAWN.contains(&key) || (key == "radius" && *role != Role::Paint) => {
                    setting.ignored("the shape itself gives that", &[])
                }
                Role::Paint if is_physical => {
                    let why = "this is paint; make its class `wall`, `zone`, `hole` or `body`";
                    setting.ignored(why, &[])
                }
                Role::Paint => {
                    setting.ignored("paint has no such key", &self.names[*role as usize])
                }
                _ => {
                    let why = format!("a {} has no such key", role.noun());
                    setting.ignored(&why, &self.names[*role as usize])
                }
            };
            notes.warn(&setting.place, message);
        }
    }
}
