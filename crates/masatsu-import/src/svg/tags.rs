//! An element's name, role and keys.

use std::rc::Rc;

use roxmltree::Node;

use super::INKSCAPE;
use crate::keys::{Setting, unquoted};
use crate::level::{Name, Role, Tags, words};
use crate::message::{Notes, Place};

/// What an element is called, best first. Illustrator keeps its layers' names in `data-name`.
fn names(node: Node) -> impl Iterator<Item = String> {
    let given = node.attributes().find(|it| it.name().eq_ignore_ascii_case("data-name"));
    let [label, id] =
        [node.attribute((INKSCAPE, "label")), node.attribute("id")].map(|it| it.map(String::from));
    let all = [given.map(|it| unquoted(it.value())), label, id];
    all.into_iter().flatten().filter(|name| !name.trim().is_empty())
}

pub(super) fn name(node: Node) -> Option<String> {
    names(node).next()
}

pub(super) fn settings(node: Node, place: &Place) -> Vec<Rc<Setting>> {
    let keys = node.attributes().filter(|it| it.name().to_ascii_lowercase().starts_with("data-"));
    keys.map(|key| Setting::parse(key.name(), key.value(), place)).collect()
}

pub(super) fn read(node: Node, outer: &Tags, place: &Place, notes: &mut Notes) -> Tags {
    if node.parent_element().is_none() {
        return Tags::default();
    }
    let class = node.attribute("class").unwrap_or_default();
    let mut roles = Role::among(class);
    let name = name(node);
    let mut name = name.as_deref();
    let is_group = node.has_tag_name("g") || node.tag_name().name() == "svg";
    // Only Inkscape marks its layers. Figma and Illustrator may wrap theirs in further groups.
    let is_layer = is_group
        && (node.attribute((INKSCAPE, "groupmode")) == Some("layer") || outer.roles.is_empty());
    let layer_role = names(node).find_map(|name| Role::named(&name)).filter(|_| is_group);
    if roles.is_empty() {
        roles.extend(layer_role);
    }
    if roles.is_empty() {
        for written in words(class).chain(name.filter(|_| is_layer)) {
            Role::warn_of_near_miss(written, &outer.roles, place, notes);
        }
    }
    // A group lends its name to shapes that have none, but `walls` would tell nothing.
    name = name.filter(|_| layer_role.is_none());
    let mut settings = settings(node, place);
    settings.retain(|setting| setting.key != "name");
    Tags { roles, name: name.and_then(Name::new), settings }
}
