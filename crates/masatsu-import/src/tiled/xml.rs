//! Tiled's XML in the shape of its JSON, so that one reader serves both.

use roxmltree::Node;
use serde_json::{Map, Value, json};

use crate::message::Error;
use crate::source::{DEEPEST, Source, Xml};

/// The key under which a record keeps its line.
pub(super) const LINE: &str = "@line";

/// Attributes stay text, which the reader takes for numbers too.
pub(super) fn as_json(source: Source) -> Result<Value, Error> {
    match source {
        Source::Json(json) => Ok(json),
        Source::Xml(xml) => {
            let mut root = record(&xml, xml.document.root_element(), 0)?;
            root["type"] = xml.root_name().into();
            Ok(root)
        }
    }
}

fn record(xml: &Xml, node: Node, depth: usize) -> Result<Value, Error> {
    if depth > DEEPEST {
        let place = xml.place.at(Some(xml.line(node)), "");
        return Err(place.error(format!("groups nest more than {DEEPEST} deep")));
    }
    let mut keys: Map<_, _> =
        node.attributes().map(|it| (it.name().into(), it.value().into())).collect();
    keys.insert(LINE.into(), xml.line(node).into());
    let parent = node.tag_name().name();
    for child in node.children().filter(Node::is_element) {
        let tag = child.tag_name().name();
        let list = match (parent, tag) {
            (_, "polygon" | "polyline") => {
                keys.insert(tag.into(), points(child));
                continue;
            }
            (_, "ellipse" | "point" | "capsule") => {
                keys.insert(tag.into(), true.into());
                continue;
            }
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => "layers",
            ("objectgroup", "object") => "objects",
            ("map", "tileset") => "tilesets",
            ("tileset", "tile") => "tiles",
            ("properties", "property") => "properties",
            ("data", "chunk") => "chunks",
            ("data" | "chunk", "tile") => {
                push(&mut keys, "data", child.attribute("gid").unwrap_or("0").into());
                continue;
            }
            _ => "",
        };
        let mut inner = record(xml, child, depth + 1)?;
        match (list, tag) {
            ("", "data" | "properties") => {
                let inner = inner.as_object_mut().map(std::mem::take).unwrap_or_default();
                keys.extend(inner.into_iter().filter(|(key, _)| key != LINE));
            }
            ("", "image") => {
                keys.insert("imagewidth".into(), inner["width"].take());
                keys.insert("imageheight".into(), inner["height"].take());
            }
            ("", _) => drop(keys.insert(tag.into(), inner)),
            ("layers", _) => {
                inner["type"] = if tag == "layer" { "tilelayer" } else { tag }.into();
                push(&mut keys, list, inner);
            }
            _ => push(&mut keys, list, inner),
        }
    }
    if !node.children().any(|child| child.is_element()) {
        let text = || {
            node.children()
                .filter(Node::is_text)
                .filter_map(|it| it.text())
                .collect::<String>()
                .into()
        };
        match parent {
            "data" | "chunk" => drop(keys.insert("data".into(), text())),
            "property" => drop(keys.entry("value").or_insert_with(text)),
            _ => {}
        }
    }
    Ok(keys.into())
}

fn push(keys: &mut Map<String, Value>, list: &str, item: Value) {
    match keys.get_mut(list) {
        Some(Value::Array(items)) => items.push(item),
        _ => drop(keys.insert(list.into(), vec![item].into())),
    }
}

fn points(node: Node) -> Value {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        json!({ "x": x, "y": y })
    };
    node.attribute("points").unwrap_or_default().split_whitespace().map(point).collect()
}
