//! JavaScript values to the calls' values, and back.

use js_sys::{Array, Float64Array, Int32Array, Uint8Array};
use masatsu_bindings::{Elements, NamedEvent, Value};
use wasm_bindgen::prelude::*;

use crate::Table;

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// `bridge.ts` has made the value plain: shallow, with no getters, and its typed arrays of floats.
pub(crate) fn from_js(value: JsValue) -> Value {
    if let Some(number) = value.as_f64() {
        Value::Number(number)
    } else if value.is_undefined() || value.is_null() {
        Value::None
    } else if let Some(text) = value.as_string() {
        Value::Text(text)
    } else if let Some(items) = value.dyn_ref::<Array>() {
        Value::List(items.iter().map(from_js).collect())
    } else if let Some(flag) = value.as_bool() {
        Value::Flag(flag)
    } else if let Some(floats) = value.dyn_ref::<Float64Array>() {
        Value::Array(vec![floats.length() as usize], Elements::Floats(floats.to_vec()))
    } else if let Some(bytes) = value.dyn_ref::<Uint8Array>() {
        Value::Bytes(bytes.to_vec())
    } else {
        let kind = value.js_typeof().as_string().unwrap_or_default();
        u64::try_from(value)
            .map_or_else(|_| Value::Foreign(format!("a value of type {kind}")), Value::Count)
    }
}

#[wasm_bindgen(raw_module = "./tape.js")]
extern "C" {
    fn unwind(numbers: &[f64], text: &str, objects: Option<Array>) -> JsValue;
    #[wasm_bindgen(js_name = unwindEvents)]
    fn unwind_events(numbers: &[f64], text: &str) -> JsValue;
}

pub(crate) fn to_js(value: Value) -> JsValue {
    match value {
        Value::None => JsValue::UNDEFINED,
        Value::Flag(flag) => flag.into(),
        Value::Number(number) => number.into(),
        Value::Count(count) if count <= MAX_SAFE_INTEGER => (count as f64).into(),
        Value::Count(count) => count.into(),
        Value::Text(text) | Value::Foreign(text) => text.into(),
        Value::Bytes(bytes) => Uint8Array::from(&bytes[..]).into(),
        Value::Layers(layers) => Array::from(&Uint8Array::from(&layers[..])).into(),
        Value::Tuple(numbers) => numbers.into_iter().map(JsValue::from).collect::<Array>().into(),
        Value::List(_) | Value::Record(..) => {
            let mut tape = Tape::default();
            tape.write(value);
            unwind(&tape.numbers, &tape.text, tape.objects)
        }
        Value::Events(events) => events_to_js(&events),
        Value::Array(_, Elements::Floats(floats)) => Float64Array::from(&floats[..]).into(),
        Value::Array(_, Elements::Integers(integers)) => Int32Array::from(&integers[..]).into(),
        Value::Array(_, Elements::Flags(flags)) => {
            Uint8Array::from(&flags.into_iter().map(u8::from).collect::<Vec<_>>()[..]).into()
        }
        Value::Table(table) => Table(*table).into(),
    }
}

/// Events come in every frame, so they have a layout of their own. It is as in `tape.ts`.
fn events_to_js(events: &[NamedEvent]) -> JsValue {
    let mut rows = Vec::with_capacity(events.len());
    let mut text = String::with_capacity(16 * events.len());
    for NamedEvent { time, kind, position, names, blow } in events {
        let mut row = [f64::NAN; 14];
        row[..4].copy_from_slice(&[*time, position.x, position.y, append(&mut text, kind)]);
        for (length, name) in row[4..].iter_mut().zip(names) {
            *length = name.as_ref().map_or(-1.0, |name| append(&mut text, name));
        }
        if let Some((impulse, point, normal)) = *blow {
            row[9..].copy_from_slice(&[impulse, point.x, point.y, normal.x, normal.y]);
        }
        rows.push(row);
    }
    unwind_events(rows.as_flattened(), &text)
}

/// Gives the length of `more` as JavaScript counts it.
fn append(text: &mut String, more: &str) -> f64 {
    *text += more;
    (if more.is_ascii() { more.len() } else { more.encode_utf16().count() }) as f64
}

/// A nested value laid flat, for `tape.ts` to build. Building it from here would take a call out
/// of WebAssembly for every field, which costs more than a frame's physics.
#[derive(Default)]
struct Tape {
    /// A tag and a number for each value, followed by those of its parts.
    numbers: Vec<f64>,
    /// All the strings, end to end.
    text: String,
    /// The values that have no tag of their own.
    objects: Option<Array>,
    /// The lists of field names that have been written.
    shapes: Vec<&'static [&'static str]>,
}

/// As in `tape.ts`.
enum Tag {
    Nothing,
    Number,
    Text,
    List,
    Record,
    Object,
}

impl Tape {
    fn write(&mut self, value: Value) {
        match value {
            Value::None => self.push(Tag::Nothing, 0.0),
            Value::Number(number) => self.push(Tag::Number, number),
            Value::Count(count @ ..=MAX_SAFE_INTEGER) => self.push(Tag::Number, count as f64),
            Value::Text(text) => self.write_text(&text),
            Value::Tuple(numbers) => {
                self.push(Tag::List, numbers.len() as f64);
                numbers.into_iter().for_each(|number| self.push(Tag::Number, number));
            }
            Value::List(items) => {
                self.push(Tag::List, items.len() as f64);
                items.into_iter().for_each(|item| self.write(item));
            }
            Value::Record(_, names, values) => {
                let known = self.shapes.iter().position(|shape| std::ptr::eq(*shape, names));
                self.push(Tag::Record, known.unwrap_or(self.shapes.len()) as f64);
                if known.is_none() {
                    self.shapes.push(names);
                    self.write_text(
                        &names.iter().fold(String::new(), |all, name| all + " " + name),
                    );
                }
                values.into_iter().for_each(|value| self.write(value));
            }
            other => {
                let count = self.objects.get_or_insert_with(Array::new).push(&to_js(other));
                self.push(Tag::Object, f64::from(count - 1));
            }
        }
    }

    fn write_text(&mut self, text: &str) {
        let length = append(&mut self.text, text);
        self.push(Tag::Text, length);
    }

    fn push(&mut self, tag: Tag, number: f64) {
        self.numbers.extend_from_slice(&[f64::from(tag as u8), number]);
    }
}
