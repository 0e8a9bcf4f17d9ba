//! The attributes and custom properties of a map, layer, tileset, tile or object.

use std::fmt::Display;
use std::rc::Rc;

use masatsu_scene::Color;
use masatsu_scene::keys::quoted;
use serde_json::Value;

use super::xml::LINE;
use crate::keys::Setting;
use crate::level::{Name, Role, Tags};
use crate::message::{Error, Place};

pub(super) struct Record<'a> {
    pub json: &'a Value,
    pub place: Place,
}

impl<'a> Record<'a> {
    /// `file` is any place in the same file.
    pub fn new(json: &'a Value, file: &Place, what: impl Display) -> Self {
        Self { json, place: file.at(json[LINE].as_u64().map(|line| line as usize), what) }
    }

    /// Something that is part of this, and goes by its place.
    pub fn part(&self, json: &'a Value) -> Self {
        Self { json, place: self.place.clone() }
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.json[key].as_str().filter(|text| !text.is_empty())
    }

    pub fn list(&self, key: &str) -> &'a [Value] {
        self.json[key].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        let value = &self.json[key];
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        match number.filter(|number: &f64| number.abs() <= 1e12) {
            None if !value.is_null() => Err(self.place.error(format!(
                "`{key}` must be a number from -1e12 to 1e12, not {}",
                quoted(&plain(value)),
            ))),
            number => Ok(number),
        }
    }

    pub fn or_zero(&self, key: &str) -> Result<f64, Error> {
        Ok(self.number(key)?.unwrap_or(0.0))
    }

    pub fn flag(&self, key: &str, default: bool) -> bool {
        match &self.json[key] {
            Value::Null => default,
            value => !matches!(&*plain(value).to_ascii_lowercase(), "0" | "false"),
        }
    }

    pub fn color(&self, key: &str) -> Option<Color> {
        without_alpha(self.text(key)?).parse().ok()
    }

    /// Of an object or a tile. Tiled 1.9 alone calls it `class`.
    pub fn class(&self) -> &'a str {
        self.text("class").or(self.text("type")).unwrap_or_default()
    }

    pub fn tags(&self, class: &str) -> Tags {
        let (names, settings): (Vec<_>, _) =
            self.settings().into_iter().partition(|it| it.key == "name");
        let name = names.last().and_then(|name| name.value.as_str()).or(self.text("name"));
        Tags { roles: Role::among(class), name: name.and_then(Name::new), settings }
    }

    pub fn settings(&self) -> Vec<Rc<Setting>> {
        let mut settings = Vec::new();
        self.add_settings("", &self.json["properties"], &mut settings);
        settings
    }

    /// The members of a property of a custom class become dotted keys.
    fn add_settings(&self, key: &str, value: &Value, settings: &mut Vec<Rc<Setting>>) {
        let member =
            |name: &str| if key.is_empty() { name.into() } else { format!("{key}.{name}") };
        match value {
            Value::Null => {}
            Value::Array(properties) if properties.iter().all(|it| it["name"].is_string()) => {
                for property in properties {
                    let value = property.get("properties").unwrap_or(&property["value"]);
                    let value = match value.as_str().filter(|_| property["type"] == "color") {
                        Some("") => continue,
                        Some(color) => &without_alpha(color).into(),
                        None => value,
                    };
                    self.add_settings(&member(&plain(&property["name"])), value, settings);
                }
            }
            Value::Object(members) => {
                for (name, value) in members {
                    self.add_settings(&member(name), value, settings);
                }
            }
            _ => settings.push(Setting::parse(key, &plain(value), &self.place)),
        }
    }
}

/// A value as it would be typed, with no quotes round text.
pub(super) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Tiled writes `#aarrggbb`.
fn without_alpha(color: &str) -> String {
    color
        .get(3..)
        .filter(|_| color.len() == 9)
        .map_or_else(|| color.into(), |rgb| format!("#{rgb}"))
}
