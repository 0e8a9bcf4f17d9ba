//! Reads an SVG drawing.
//!
//! `usvg` is not used: it works in single precision, and turns circles and arcs into Béziers.

mod path;
mod shapes;
mod style;
mod tags;
mod viewport;

use std::collections::HashMap;

use kurbo::{Affine, Size, Vec2};
use masatsu_scene::keys::quoted;
use roxmltree::{Node, NodeId};

use crate::level::{Item, Level, MOST_POINTS, MOST_SHAPES, Name, TOO_MANY, Tags};
use crate::message::{Error, Notes, Place};
use crate::source::{DEEPEST, Xml};
use style::{Sheet, Style};
use viewport::Lengths;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
const SODIPODI: &str = "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd";

/// Elements that draw nothing where they stand.
const UNDRAWN: [&str; 16] = [
    "clipPath",
    "color-profile",
    "defs",
    "desc",
    "filter",
    "font",
    "linearGradient",
    "marker",
    "mask",
    "metadata",
    "pattern",
    "radialGradient",
    "style",
    "symbol",
    "title",
    "view",
];

type Ids<'a> = HashMap<&'a str, Node<'a, 'a>>;

struct Reader<'a, 'n> {
    xml: &'a Xml<'a>,
    ids: Ids<'a>,
    sheet: Sheet<'a>,
    /// Each element's own, so that its clones share its keys.
    tags: HashMap<NodeId, Tags>,
    /// The elements that are being read, outermost first.
    trail: Vec<NodeId>,
    items: Vec<Item>,
    visits: usize,
    segments: usize,
    notes: &'n mut Notes,
}

/// What an element takes from those round it.
#[derive(Clone)]
struct Context {
    transform: Affine,
    viewport: Size,
    style: Style,
    tags: Tags,
}

pub(crate) fn read<'a>(xml: &'a Xml<'a>, notes: &mut Notes) -> Result<Level, Error> {
    let root = xml.document.root_element();
    let mut ids = Ids::new();
    for (id, node) in root.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        ids.entry(id).or_insert(node);
    }
    let place = xml.place.at(Some(xml.line(root)), "");
    let page = viewport::page(root, &place, notes)?;
    let mut reader = Reader {
        xml,
        ids,
        sheet: Sheet::new(root),
        tags: HashMap::new(),
        trail: Vec::new(),
        items: Vec::new(),
        visits: 0,
        segments: 0,
        notes,
    };
    let context = Context {
        transform: Affine::IDENTITY,
        viewport: page.map_or(Size::new(100.0, 100.0), |page| page.size()),
        style: Style::default(),
        tags: Tags::default(),
    };
    reader.element(root, &context, None)?;

    let editor = root.children().find(|node| node.has_tag_name((SODIPODI, "namedview")));
    let background = editor.and_then(|editor| editor.attribute("pagecolor")?.parse().ok());
    let settings = tags::settings(root, &place);
    Ok(Level { place: xml.place.clone(), page, background, settings, items: reader.items })
}

impl<'a> Reader<'a, '_> {
    /// `clone` is the `use` that shows this element, if one does.
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        outer: &Context,
        clone: Option<Node<'a, 'a>>,
    ) -> Result<(), Error> {
        self.visits += 1;
        let tag = node.tag_name().name();
        let is_foreign = node.tag_name().namespace().is_some_and(|namespace| namespace != SVG);
        if is_foreign || (UNDRAWN.contains(&tag) && !(tag == "symbol" && clone.is_some())) {
            return Ok(());
        }
        let place = self.place(node);
        if self.visits > MOST_SHAPES || self.segments > MOST_POINTS {
            return Err(place.error(TOO_MANY));
        } else if self.trail.len() >= DEEPEST {
            return Err(place.error(format!("groups and clones nest more than {DEEPEST} deep")));
        }
        let style = outer.style.inherit(self.sheet.declarations(node), &place, self.notes);
        if !style.is_displayed {
            self.notes.warn(&place, "it is left out, since it is hidden");
            return Ok(());
        }
        let context = Context {
            transform: outer.transform * viewport::transform(node, &place)?,
            viewport: outer.viewport,
            style,
            tags: outer.tags.under(&self.own_tags(node, &outer.tags, &place)),
        };
        self.trail.push(node.id());
        match tag {
            "svg" | "symbol" if self.trail.len() > 1 => {
                let lengths = Lengths::new(node, context.viewport, &place);
                let (inward, viewport) = lengths.inner_viewport(clone)?;
                self.children(
                    node,
                    &Context { transform: context.transform * inward, viewport, ..context },
                )?;
            }
            "svg" | "g" | "a" => self.children(node, &context)?,
            "switch" => {
                let mut choices = node.children().filter(Node::is_element);
                if let Some(chosen) = choices.find(|it| !it.has_attribute("requiredExtensions")) {
                    self.element(chosen, &context, None)?;
                }
            }
            "use" => self.clone_of(node, context, &place)?,
            _ => self.shape(node, context, place)?,
        }
        self.trail.pop();
        Ok(())
    }

    fn children(&mut self, node: Node<'a, 'a>, context: &Context) -> Result<(), Error> {
        let mut children = node.children().filter(Node::is_element);
        children.try_for_each(|child| self.element(child, context, None))
    }

    fn clone_of(
        &mut self,
        node: Node<'a, 'a>,
        mut context: Context,
        place: &Place,
    ) -> Result<(), Error> {
        let link = link(node).unwrap_or_default();
        let original = link.strip_prefix('#').and_then(|id| self.ids.get(id)).copied();
        let Some(original) = original.filter(|it| !self.trail.contains(&it.id())) else {
            let fault = if original.is_some() { "contains it" } else { "is not in this file" };
            self.notes.warn(place, format!("it is left out, since {} {fault}", quoted(link)));
            return Ok(());
        };
        let lengths = Lengths::new(node, context.viewport, place);
        context.transform *=
            Affine::translate(Vec2::new(lengths.or_zero("x")?, lengths.or_zero("y")?));
        let first = self.items.len();
        self.element(original, &context, Some(node))?;

        // A clone overrules its original, so that each can have its own velocity, say.
        let mut own = self.tags[&node.id()].clone();
        let is_single = self.items.len() == first + 1;
        own.name = own.name.filter(|_| is_single);
        for item in &mut self.items[first..] {
            item.tags = item.tags.under(&own);
            item.tags.name = item.tags.name.take().map(Name::shared);
            if is_single {
                item.place = place.clone();
            }
        }
        Ok(())
    }

    fn shape(&mut self, node: Node, context: Context, place: Place) -> Result<(), Error> {
        let lengths = Lengths::new(node, context.viewport, &place);
        let is_visible = context.style.is_visible;
        let drawn = if is_visible { shapes::contours(node, &lengths, self.notes)? } else { None };
        let Some(contours) = drawn else {
            let reason = match node.tag_name().name() {
                _ if !is_visible => "it is hidden",
                "text" | "flowRoot" => "a scene has no text; turn it into paths to keep it",
                _ => "a scene has nothing of the kind",
            };
            self.notes.warn(&place, format!("it is left out, since {reason}"));
            return Ok(());
        };
        let contours: Vec<_> =
            contours.iter().map(|it| it.transformed(context.transform)).collect();
        self.segments += contours.iter().map(|it| it.segments.len()).sum::<usize>();
        let stretch = context.transform.determinant().abs().sqrt();
        let look = context.style.look(stretch, &lengths, &self.ids, self.notes);
        if node.children().any(|it| it.tag_name().name().starts_with("animate")) {
            self.notes.warn(&place, "its animation is ignored; give a wall a `motion`");
        }
        self.items.push(Item { place, tags: context.tags, contours, point: None, look });
        Ok(())
    }

    fn own_tags(&mut self, node: Node, outer: &Tags, place: &Place) -> Tags {
        let read = || tags::read(node, outer, place, self.notes);
        self.tags.entry(node.id()).or_insert_with(read).clone()
    }

    fn place(&self, node: Node) -> Place {
        let is_layer = node.attribute((INKSCAPE, "groupmode")) == Some("layer");
        let tag = match node.tag_name().name() {
            "g" if is_layer => "layer",
            "g" => "group",
            tag => tag,
        };
        let name = tags::name(node).map(|name| format!(" {}", quoted(&name))).unwrap_or_default();
        self.xml.place.at(Some(self.xml.line(node)), format_args!("{tag}{name}"))
    }
}

fn link<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute("href").or(node.attribute((XLINK, "href"))).map(str::trim)
}
