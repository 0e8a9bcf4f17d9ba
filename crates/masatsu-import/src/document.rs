//! A scene as TOML, checked by loading it.

use std::fmt::Write;

use masatsu_scene::Scene;
use masatsu_scene::keys::{keys_of, printable, quoted};
use toml::{Table, Value};

use crate::level::{Name, Role};
use crate::message::{Error, Place};

const LINE_WIDTH: usize = 100;

/// One body, wall, zone, hole or marking.
pub(crate) struct Entry {
    pub place: Place,
    pub name: Option<Name>,
    pub keys: Table,
}

#[derive(Default)]
pub(crate) struct Document {
    pub comments: Vec<String>,
    pub top: Table,
    /// A list for each role.
    pub entries: [Vec<Entry>; Role::ALL.len()],
}

impl Document {
    /// The text, unless it would not load. The error is then told of the level's own shape.
    pub fn into_checked_toml(mut self, level: &Place, most_bodies: usize) -> Result<String, Error> {
        let mut text = String::new();
        for comment in &self.comments {
            text.extend("# ".chars().chain(comment.chars().map(printable)).chain(['\n']));
        }
        let tables = ["view", "floor"].map(|name| match self.top.get(name) {
            Some(Value::Table(_)) => Some((name, self.top.remove(name)?)),
            _ => None,
        });
        write_keys(&mut text, &self.top, &["version"]);
        for (name, table) in tables.iter().flatten() {
            let _ = writeln!(text, "\n[{name}]");
            table.as_table().inspect(|table| write_keys(&mut text, table, &keys_of(name)));
        }
        let mut starts = Vec::new();
        for (role, entries) in Role::ALL.iter().zip(&self.entries) {
            let order = keys_of(role.plural());
            for (index, entry) in entries.iter().enumerate() {
                starts.push((text.len(), *role, index));
                let _ = writeln!(text, "\n[[{}]]", role.plural());
                write_keys(&mut text, &entry.keys, &order);
            }
        }
        let Err(error) = Scene::from_bytes_up_to(text.as_bytes(), 0, most_bodies) else {
            return Ok(text);
        };
        let lines_before = error.line().unwrap_or(1) - 1;
        let offset: usize = text.split_inclusive('\n').take(lines_before).map(str::len).sum();
        Err(match starts.iter().rfind(|(start, ..)| *start <= offset) {
            Some(&(_, role, index)) => self.blame(role, index, error.message()),
            None => level.error(error.message()),
        })
    }

    /// Rewords a message about an entry for someone who has never seen the TOML.
    fn blame(&self, role: Role, index: usize, message: &str) -> Error {
        let path = format!("{}[{index}]", role.plural());
        let mut message = message
            .replacen(&format!("{path}."), "", 1)
            .replacen(&format!("{path}: "), "", 1)
            .replacen(&path, &format!("this {}", role.noun()), 1)
            .replacen("at the top level to", "on the whole drawing or map to", 1);
        for other in [Role::Wall, Role::Body] {
            for (index, entry) in self.entries[other as usize].iter().enumerate() {
                let name = entry.keys.get("name").and_then(Value::as_str);
                let name = quoted(name.unwrap_or(&index.to_string()));
                let mention = format!("overlap {} {name}", other.noun());
                if message.contains(&mention) {
                    let located = format!("{mention} ({})", entry.place.within_file());
                    message = message.replacen(&mention, &located, 1);
                }
            }
        }
        self.entries[role as usize][index].place.error(message)
    }
}

/// Writes keys in the manual's order, with any others last.
fn write_keys(text: &mut String, table: &Table, order: &[&str]) {
    let mut keys: Vec<_> = table.iter().collect();
    keys.sort_by_key(|(key, _)| order.iter().position(|known| known == key).unwrap_or(usize::MAX));
    for (key, value) in keys {
        let key = as_key(key);
        let items: Vec<_> = value.as_array().into_iter().flatten().map(inline).collect();
        if key.len() + items.iter().map(|item| item.len() + 2).sum::<usize>() + 3 <= LINE_WIDTH {
            let _ = writeln!(text, "{key} = {}", inline(value));
            continue;
        }
        let _ = write!(text, "{key} = [");
        let mut column = LINE_WIDTH;
        for item in items {
            if column + item.len() + 2 > LINE_WIDTH {
                text.push_str("\n ");
                column = 1;
            }
            let _ = write!(text, " {item},");
            column += item.len() + 2;
        }
        text.push_str("\n]\n");
    }
}

fn as_key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { key.into() } else { Value::from(key).to_string() }
}

/// A value as someone would type it, with `3` for `3.0`.
fn inline(value: &Value) -> String {
    match value {
        Value::Float(number) if number.abs() < 1e15 => (number + 0.0).to_string(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Table(table) if !table.is_empty() => {
            let pair = |(key, value): (&String, _)| format!("{} = {}", as_key(key), inline(value));
            format!("{{ {} }}", table.iter().map(pair).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
