//! JSON, through `serde_json`. Its raw values are slices of the text, which gives their places.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer as _};
use serde_json::value::RawValue;

use super::bodies::{BodySink, Outline, tally};
use super::limits::{Allowance, admit};
use super::tree::{Entry, Node, Origin, Value};
use crate::error::Fault;
use crate::span::Span;

/// The top-level object, with its values still unread.
pub(crate) struct Object<'t> {
    text: &'t str,
    members: Vec<Member<'t>>,
}

struct Member<'t> {
    key: Cow<'t, str>,
    key_span: Span,
    raw: &'t str,
}

impl<'t> Object<'t> {
    pub fn parse(text: &'t str) -> Result<Self, Fault> {
        Ok(Self { text, members: members(text, text)? })
    }

    fn raw(&self, key: &str) -> Option<&'t str> {
        self.members.iter().find(|member| member.key == key).map(|member| member.raw)
    }

    pub fn span_of(&self, key: &str) -> Option<Span> {
        self.raw(key).map(|raw| span(self.text, raw))
    }

    /// One member, read by serde.
    pub fn deserialize<T: Deserialize<'t>>(&self, key: &str) -> Result<Option<T>, Fault> {
        let Some(raw) = self.raw(key) else { return Ok(None) };
        super::typed::read(raw).map_err(|(token, reason)| {
            Fault::new(
                span(self.text, token),
                format!("`{key}` is damaged: {}", shortened(&reason)),
            )
        })
    }

    /// The tree of all but the members for which `skip` holds.
    pub fn tree(&self, skip: &dyn Fn(&str) -> bool) -> Result<Node<'t>, Fault> {
        let mut allowance = Allowance::default();
        let kept = self.members.iter().filter(|member| !skip(&member.key));
        let entries = kept.map(|member| entry(self.text, member, &mut allowance, 1));
        Ok(Node { span: Span::default(), value: Value::Table(entries.collect::<Result<_, _>>()?) })
    }

    fn bodies(&self) -> Option<&'t str> {
        self.raw("bodies").filter(|raw| raw.starts_with('['))
    }

    pub(super) fn outline(&self) -> Result<Outline<'t>, Fault> {
        let mut body_count = 0;
        if let Some(bodies) = self.bodies() {
            each_child(self.text, bodies, &mut |raw| {
                let read = || node(self.text, raw, &mut Allowance::default(), 2);
                tally(&mut body_count, raw.contains("layout").then(read).transpose()?.as_ref());
                Ok(())
            })?;
        }
        let root = self.tree(&|key| key == "bodies" && self.bodies().is_some())?;
        Ok(Outline { root, body_count })
    }

    pub(super) fn each_body(&self, sink: BodySink<'_, 't>) -> Result<(), Fault> {
        each_child(self.text, self.bodies().unwrap_or("[]"), &mut |raw| {
            sink(&node(self.text, raw, &mut Allowance::default(), 2)?)
        })
    }
}

fn span(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    Span { start, end: start + part.len() }
}

fn node<'t>(
    text: &'t str,
    raw: &'t str,
    allowance: &mut Allowance,
    depth: usize,
) -> Result<Node<'t>, Fault> {
    let span = span(text, raw);
    allowance.take(span, depth)?;
    let value = match raw.as_bytes().first() {
        Some(b'{') => {
            let members = members(text, raw)?;
            let entries = members.iter().map(|member| entry(text, member, allowance, depth + 1));
            Value::Table(entries.collect::<Result<_, _>>()?)
        }
        Some(b'[') => {
            let mut items = Vec::new();
            each_child(text, raw, &mut |item| {
                items.push(node(text, item, allowance, depth + 1)?);
                Ok(())
            })?;
            Value::List(items)
        }
        Some(b'"') => Value::Text(string(text, raw)?),
        Some(b't') => Value::Bool(true),
        Some(b'f') => Value::Bool(false),
        Some(b'n') => Value::Null,
        _ => {
            Value::Number(super::number(raw).ok_or_else(|| Fault::new(span, "expected a number"))?)
        }
    };
    Ok(Node { span, value })
}

fn entry<'t>(
    text: &'t str,
    member: &Member<'t>,
    allowance: &mut Allowance,
    depth: usize,
) -> Result<Entry<'t>, Fault> {
    Ok(Entry {
        key: member.key.clone(),
        key_span: member.key_span,
        node: node(text, member.raw, allowance, depth)?,
        origin: Origin::Value,
    })
}

fn string<'t>(text: &str, raw: &'t str) -> Result<Cow<'t, str>, Fault> {
    if raw.contains('\\') {
        serde_json::from_str(raw).map(Cow::Owned).map_err(|error| fault(text, raw, &error))
    } else {
        Ok(Cow::Borrowed(raw.trim_matches('"')))
    }
}

fn members<'t>(text: &'t str, object: &'t str) -> Result<Vec<Member<'t>>, Fault> {
    let mut members: Vec<Member> = Vec::new();
    let mut pending_key = None;
    each_child(text, object, &mut |raw| {
        match pending_key.take() {
            None => pending_key = Some((string(text, raw)?, span(text, raw))),
            Some((key, key_span)) => {
                admit(members.iter().map(|member| &*member.key), &key, key_span)?;
                members.push(Member { key, key_span, raw });
            }
        }
        Ok(())
    })?;
    Ok(members)
}

type ChildSink<'s, 't> = &'s mut dyn FnMut(&'t str) -> Result<(), Fault>;

/// Calls `sink` with each item of a list, or with each key and value of an object in turn.
fn each_child<'t>(text: &str, parent: &'t str, sink: ChildSink<'_, 't>) -> Result<(), Fault> {
    let mut refusal = None;
    let mut parser = serde_json::Deserializer::from_str(parent);
    let walk = Walk { sink, refusal: &mut refusal };
    let result = parser.deserialize_any(walk).and_then(|()| parser.end());
    result.map_err(|error| refusal.unwrap_or_else(|| fault(text, parent, &error)))
}

struct Walk<'s, 't> {
    sink: ChildSink<'s, 't>,
    /// Serde's errors cannot carry a span, so the sink's own is left here.
    refusal: &'s mut Option<Fault>,
}

impl<'t> Walk<'_, 't> {
    fn pass<E: de::Error>(&mut self, raw: &'t RawValue) -> Result<(), E> {
        (self.sink)(raw.get()).map_err(|fault| {
            *self.refusal = Some(fault);
            E::custom("refused")
        })
    }
}

impl<'t> de::Visitor<'t> for Walk<'_, 't> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_seq<A: de::SeqAccess<'t>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.pass(item)?;
        }
        Ok(())
    }

    fn visit_map<A: de::MapAccess<'t>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry()? {
            self.pass(key)?;
            self.pass(value)?;
        }
        Ok(())
    }
}

/// Places an error that `serde_json` met in `part`.
fn fault(text: &str, part: &str, error: &serde_json::Error) -> Fault {
    let lines_before = part.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let start = text.floor_char_boundary(span(text, part).start + offset);
    let described = error.to_string();
    let reason = described.rsplit_once(" at line ").map_or(&*described, |(reason, _)| reason);
    let (reason, (before, after)) = (shortened(reason), text.split_at(start));
    let message = format!("invalid JSON{}: {reason}{}", after_key(before), hint(before, after));
    Fault::new(Span { start, end: start }, message)
}

/// It may quote any amount of the text.
fn shortened(reason: &str) -> String {
    reason.chars().take(200).map(crate::wording::printable).collect()
}

/// Names the last key written before a syntax error.
fn after_key(before: &str) -> String {
    let key = before.rsplit_once("\":").and_then(|(head, _)| head.rsplit_once('"'));
    key.map_or_else(String::new, |(_, key)| format!(" after {}", crate::wording::quoted(key)))
}

fn hint(before: &str, after: &str) -> &'static str {
    if after.starts_with("NaN") || after.starts_with("Infinity") {
        "; numbers must be finite"
    } else if after.starts_with(['/', '#']) {
        "; JSON has no comments, but TOML has"
    } else if after.starts_with(['\'', '“', '”']) {
        "; JSON needs plain double quotes"
    } else if after.starts_with([']', '}']) && before.trim_end().ends_with(',') {
        "; remove the comma before the bracket"
    } else {
        ""
    }
}
