//! Fills, strokes and visibility, from attributes, style sheets and `style`.

use std::collections::HashMap;
use std::rc::Rc;

use masatsu_scene::Color;
use masatsu_scene::keys::quoted;
use roxmltree::Node;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{Length, LengthUnit, Paint};

use super::viewport::Lengths;
use super::{Ids, link};
use crate::geometry::FillRule;
use crate::level::Look;
use crate::message::{Notes, Place};

/// What changes how a shape looks, or where it is, but has no counterpart in a scene.
const IGNORED: [&str; 9] = [
    "clip-path",
    "mask",
    "filter",
    "marker",
    "marker-start",
    "marker-mid",
    "marker-end",
    "stroke-dasharray",
    "transform-origin",
];
/// What is read as an attribute, but ignored in a style.
const ATTRIBUTES_ONLY: [&str; 9] = ["transform", "x", "y", "cx", "cy", "r", "rx", "ry", "d"];

type Declarations<'a> = HashMap<&'a str, &'a str>;

pub(super) struct Sheet<'a>(StyleSheet<'a>);

impl<'a> Sheet<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        let mut sheet = StyleSheet::new();
        let styles = root.descendants().filter(|node| node.has_tag_name("style"));
        for text in styles.flat_map(|style| style.children()).filter_map(|part| part.text()) {
            sheet.parse_more(text);
        }
        Self(sheet)
    }

    pub fn declarations(&self, node: Node<'a, 'a>) -> Declarations<'a> {
        let attributes = node
            .attributes()
            .filter(|it| it.namespace().is_none() && !ATTRIBUTES_ONLY.contains(&it.name()));
        let rules = self.0.rules.iter().filter(|rule| rule.selector.matches(&Styled(node)));
        let mut declared: Vec<_> =
            rules.flat_map(|rule| rule.declarations.iter().copied()).collect();
        declared.extend(DeclarationTokenizer::from(node.attribute("style").unwrap_or_default()));
        declared.sort_by_key(|it| it.important);
        let all = attributes
            .map(|it| (it.name(), it.value()))
            .chain(declared.iter().map(|it| (it.name, it.value)));
        all.map(|(name, value)| (name, value.trim()))
            .filter(|(_, value)| *value != "inherit")
            .collect()
    }
}

/// A fill or a stroke.
#[derive(Clone)]
struct Ink {
    /// As it was written, if it was.
    paint: Option<Rc<str>>,
    opacity: f64,
}

#[derive(Clone)]
pub(super) struct Style {
    pub is_displayed: bool,
    pub is_visible: bool,
    fill: Ink,
    stroke: Ink,
    stroke_width: Length,
    rule: FillRule,
    current_color: Rc<str>,
    opacity: f64,
}

impl Default for Style {
    fn default() -> Self {
        let unset = Ink { paint: None, opacity: 1.0 };
        Self {
            is_displayed: true,
            is_visible: true,
            fill: unset.clone(),
            stroke: unset,
            stroke_width: Length::new_number(1.0),
            rule: FillRule::NonZero,
            current_color: "black".into(),
            opacity: 1.0,
        }
    }
}

impl Style {
    /// The style of a child with these declarations.
    pub fn inherit(&self, own: Declarations, place: &Place, notes: &mut Notes) -> Self {
        let says =
            |name: &str, word: &str| own.get(name).map(|value| value.eq_ignore_ascii_case(word));
        let length = |name| own.get(name).and_then(|value| value.parse::<Length>().ok());
        let share = |name| {
            length(name).map(|it| {
                if it.unit == LengthUnit::Percent { it.number / 100.0 } else { it.number }
            })
        };
        let ink = |outer: &Ink, paint, opacity| Ink {
            paint: own.get(paint).map(|paint| (*paint).into()).or_else(|| outer.paint.clone()),
            opacity: share(opacity).unwrap_or(outer.opacity),
        };
        for (names, within) in [(&IGNORED[..], ""), (&ATTRIBUTES_ONLY[..], " in its style")] {
            for name in names.iter().filter(|name| says(name, "none") == Some(false)) {
                notes.warn(place, format!("the `{name}`{within} is ignored"));
            }
        }
        let rule = |is_even_odd| if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
        Self {
            is_displayed: says("display", "none") != Some(true),
            is_visible: says("visibility", "visible").unwrap_or(self.is_visible),
            fill: ink(&self.fill, "fill", "fill-opacity"),
            stroke: ink(&self.stroke, "stroke", "stroke-opacity"),
            stroke_width: length("stroke-width").unwrap_or(self.stroke_width),
            rule: says("fill-rule", "evenodd").map_or(self.rule, rule),
            current_color: own
                .get("color")
                .map_or_else(|| self.current_color.clone(), |it| (*it).into()),
            opacity: self.opacity * share("opacity").unwrap_or(1.0),
        }
    }

    /// `stretch` is how much the shape's transform widens its stroke.
    pub fn look(&self, stretch: f64, lengths: &Lengths, ids: &Ids, notes: &mut Notes) -> Look {
        let mut color = |ink: &Ink, default: &str| {
            let written = ink.paint.as_deref().unwrap_or(default);
            let mut warn = |message: &str| notes.warn(lengths.place, message);
            let color = match Paint::from_str(written) {
                _ if written.eq_ignore_ascii_case("none") => return None,
                Ok(Paint::Color(color)) => Some(color),
                Ok(Paint::CurrentColor) => self.current_color.parse().ok(),
                Ok(Paint::FuncIRI(id, _)) => first_stop(id, ids)
                    .inspect(|_| warn("its gradient is drawn in the first of its colours")),
                _ => None,
            };
            let Some(color) = color else {
                warn(&format!("{} is no plain colour, so it is not drawn", quoted(written)));
                return None;
            };
            let opacity = self.opacity * ink.opacity * f64::from(color.alpha) / 255.0;
            if 0.0 < opacity && opacity < 0.99 {
                warn("it is drawn opaque");
            }
            (opacity > 0.0).then_some(Color::new(color.red, color.green, color.blue))
        };
        let width = stretch * lengths.resolve(self.stroke_width, "stroke-width");
        Look {
            fill: color(&self.fill, "black"),
            is_fill_chosen: self.fill.paint.is_some(),
            rule: self.rule,
            stroke: color(&self.stroke, "none").filter(|_| width > 0.0).map(|color| (color, width)),
        }
    }
}

fn first_stop(id: &str, ids: &Ids) -> Option<svgtypes::Color> {
    // Inkscape keeps the stops in another gradient, which this one links to.
    let linked = |gradient: &Node| ids.get(link(*gradient)?.strip_prefix('#')?).copied();
    let mut gradients = std::iter::successors(ids.get(id).copied(), linked).take(8);
    let stop = gradients.find_map(|it| it.children().find(|child| child.has_tag_name("stop")))?;
    let own = Sheet(StyleSheet::new()).declarations(stop);
    own.get("stop-color").unwrap_or(&"black").parse().ok()
}

struct Styled<'a>(Node<'a, 'a>);

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.has_tag_name(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
