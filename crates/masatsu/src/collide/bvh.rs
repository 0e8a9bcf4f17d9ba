//! A tree of boxes, for things that do not move.
//!
//! Nodes are never changed. An edit makes new ones from its leaf up to the root, so clones share
//! all the rest.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::strip::{Capsule, Strip};
use crate::math::{Bounds, Parabola, Probe, RoughBounds, set_bits};
use crate::vec2::Vec2;

/// The most items in a leaf, and the most children of any other node.
const WIDTH: usize = 8;

/// A search of the tree, which may narrow as it finds things.
pub(crate) trait Seeker<T> {
    /// What is nearest to here is tried first.
    fn origin(&self) -> Vec2;
    fn area(&self) -> &Bounds;
    fn avoids(&self, strip: &Strip) -> bool;
    fn found(&mut self, item: T);
}

#[derive(Clone, Copy, Debug)]
struct Item<T> {
    bounds: Bounds,
    capsule: Capsule,
    value: T,
}

#[derive(Clone, Debug)]
struct Node<T> {
    bounds: Bounds,
    /// Only if it is much tighter than the box.
    strip: Option<Strip>,
    count: usize,
    below: Below<T>,
    /// The boxes of what is below.
    boxes: [RoughBounds; WIDTH],
}

#[derive(Clone, Debug)]
enum Below<T> {
    Items(Arc<[Item<T>]>),
    Nodes(Arc<[Node<T>]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Bvh<T> {
    root: Option<Node<T>>,
    /// The latest few, or all since a run of additions began. They are tried one by one.
    loose: Vec<Item<T>>,
}

impl<T: Copy + PartialEq> Bvh<T> {
    pub fn new() -> Self {
        Self { root: None, loose: Vec::new() }
    }

    pub fn push(&mut self, bounds: Bounds, capsule: Capsule, value: T) {
        // So that rounding in a box never hides what is in it.
        self.loose.push(Item { bounds: bounds.grown(1e-13 * bounds.magnitude()), capsule, value });
    }

    /// Takes out what was pushed with these `bounds`.
    pub fn remove(&mut self, bounds: Bounds, value: T) {
        self.tidy();
        if let Some(place) = self.loose.iter().position(|item| item.value == value) {
            self.loose.swap_remove(place);
        } else if let Some(rest) = self.root.as_ref().and_then(|it| it.without(&bounds, value)) {
            self.root = (rest.count > 0).then_some(rest);
        }
    }

    /// False only if no item's box meets `area`. It is exact when there are few.
    #[inline]
    pub fn may_meet(&self, area: &Bounds) -> bool {
        self.root.is_some() || self.loose.iter().any(|item| item.bounds.meets(area))
    }

    /// The least box round every item, if there is any.
    pub fn bounds(&self) -> Option<Bounds> {
        let root = self.root.as_ref().map(|root| root.bounds);
        self.loose.iter().map(|item| item.bounds).chain(root).reduce(Bounds::union)
    }

    /// Whether additions have left it slow to search.
    pub fn is_untidy(&self) -> bool {
        self.loose.len() > WIDTH
    }

    pub fn tidy(&mut self) {
        if !self.is_untidy() {
            return;
        }
        let mut loose = core::mem::take(&mut self.loose);
        self.root = Some(match self.root.take() {
            Some(root) if root.count > 4 * loose.len() => {
                loose.iter().fold(root, |it, item| it.with(item))
            }
            root => {
                root.iter().for_each(|root| root.list(&mut loose));
                Node::new(&mut loose)
            }
        });
    }

    /// Calls `found` with every item whose box meets `area`, in no promised order. It may skip
    /// those further than `reach` from the area's centre.
    #[inline]
    pub fn visit(&self, area: &Bounds, reach: f64, found: impl FnMut(T)) {
        self.search(&mut Fixed { area, reach, found });
    }

    #[inline]
    pub fn search(&self, seeker: &mut impl Seeker<T>) {
        if let Some(root) = &self.root {
            root.search(&RoughBounds::new(seeker.area()).probe(), seeker);
        }
        self.loose.iter().for_each(|item| item.offer(seeker));
    }
}

impl<T: Copy + PartialEq> Node<T> {
    fn new(items: &mut [Item<T>]) -> Self {
        let strip = Strip::around(items.iter().map(|it| it.capsule), longer_axis(items));
        if items.len() <= WIDTH {
            return Self::above(Below::Items((&*items).into()), Some(strip));
        }
        let mut children = Vec::new();
        Self::divide(items, WIDTH, &mut children);
        Self::above(Below::Nodes(children.into()), Some(strip))
    }

    /// Appends at most so many `parts`, which hold the items between them.
    fn divide(items: &mut [Item<T>], parts: usize, nodes: &mut Vec<Self>) {
        if parts == 1 || items.len() <= WIDTH {
            return nodes.push(Self::new(items));
        }
        let (axis, half) = (longer_axis(items), items.len() / 2);
        let key = |item: &Item<T>| item.bounds.center().dot(axis);
        crate::sort::around(items, half, |a, b| key(a).total_cmp(&key(b)));
        Self::divide(&mut items[..half], parts / 2, nodes);
        Self::divide(&mut items[half..], parts / 2, nodes);
    }

    fn above(below: Below<T>, strip: Option<Strip>) -> Self {
        let (mut bounds, mut count, mut boxes) =
            (Bounds::NOWHERE, 0, [RoughBounds::NOWHERE; WIDTH]);
        let part = |place: usize| match &below {
            Below::Items(items) => items.get(place).map(|item| (item.bounds, 1)),
            Below::Nodes(nodes) => nodes.get(place).map(|node| (node.bounds, node.count)),
        };
        for (place, (part, items)) in (0..).map_while(part).enumerate() {
            boxes[place] = RoughBounds::new(&part);
            (bounds, count) = (bounds.union(part), count + items);
        }
        Self { bounds, strip: strip.filter(|it| it.is_thin_in(&bounds)), count, below, boxes }
    }

    fn list(&self, items: &mut Vec<Item<T>>) {
        match &self.below {
            Below::Items(own) => items.extend_from_slice(own),
            Below::Nodes(nodes) => nodes.iter().for_each(|node| node.list(items)),
        }
    }

    /// A node is built again once one child has half of it. That takes about as many edits as it
    /// has items, so the cost of each stays small.
    fn with(&self, item: &Item<T>) -> Self {
        if let Below::Nodes(nodes) = &self.below {
            let growth = |place: usize| {
                let Self { bounds, count, .. } = nodes[place];
                let more = bounds.union(item.bounds).size() - bounds.size();
                (more.x + more.y, count)
            };
            let place = (1..nodes.len()).fold(0, |a, b| if growth(b) < growth(a) { b } else { a });
            if 2 * nodes[place].count < self.count {
                let mut nodes = nodes.to_vec();
                nodes[place] = nodes[place].with(item);
                let strip = self.strip.map(|strip| strip.widened(item.capsule));
                return Self::above(Below::Nodes(nodes.into()), strip);
            }
        }
        let mut items = alloc::vec![*item];
        self.list(&mut items);
        Self::new(&mut items)
    }

    /// `None` if it is not here.
    fn without(&self, bounds: &Bounds, value: T) -> Option<Self> {
        if !self.bounds.holds(bounds) {
            return None;
        }
        match &self.below {
            Below::Items(items) => {
                let place = items.iter().position(|item| item.value == value)?;
                let mut rest = items.to_vec();
                rest.swap_remove(place);
                Some(Self::new(&mut rest))
            }
            Below::Nodes(nodes) => (0..nodes.len()).find_map(|place| {
                let (rest, mut nodes) = (nodes[place].without(bounds, value)?, nodes.to_vec());
                nodes[place] = rest;
                if nodes[place].count == 0 {
                    nodes.swap_remove(place);
                }
                Some(match &nodes[..] {
                    [only] => only.clone(),
                    _ => Self::above(Below::Nodes(nodes.into()), self.strip),
                })
            }),
        }
    }

    /// `probe` holds the seeker's area as it was at the start.
    fn search(&self, probe: &Probe, seeker: &mut impl Seeker<T>) {
        let mut met = probe.meeting(self.boxes.iter());
        let nodes = match &self.below {
            Below::Items(items) => return set_bits(met).for_each(|at| items[at].offer(seeker)),
            Below::Nodes(nodes) => nodes,
        };
        while met != 0 {
            let (mut nearest, mut least) = (None, f64::INFINITY);
            for place in set_bits(met) {
                let bounds = &nodes[place].bounds;
                let away = (bounds.center() - seeker.origin()).length_squared();
                if !bounds.meets(seeker.area()) {
                    met &= !(1 << place);
                } else if nearest.is_none() || away < least {
                    (nearest, least) = (Some(place), away);
                }
            }
            let Some(place) = nearest else { return };
            met &= !(1 << place);
            if !nodes[place].strip.as_ref().is_some_and(|strip| seeker.avoids(strip)) {
                nodes[place].search(probe, seeker);
            }
        }
    }
}

impl<T: Copy> Item<T> {
    #[inline]
    fn offer(&self, seeker: &mut impl Seeker<T>) {
        if self.bounds.meets(seeker.area()) {
            seeker.found(self.value);
        }
    }
}

/// The axis along which the items' centres are more spread.
fn longer_axis<T>(items: &[Item<T>]) -> Vec2 {
    let spread = Bounds::around(items.iter().map(|item| item.bounds.center())).size();
    if spread.x > spread.y { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) }
}

struct Fixed<'a, F> {
    area: &'a Bounds,
    reach: f64,
    found: F,
}

impl<T, F: FnMut(T)> Seeker<T> for Fixed<'_, F> {
    fn origin(&self) -> Vec2 {
        self.area.center()
    }

    fn area(&self) -> &Bounds {
        self.area
    }

    fn avoids(&self, strip: &Strip) -> bool {
        strip.is_clear_of(&Parabola::still(self.origin()), 0.0, self.reach)
    }

    fn found(&mut self, item: T) {
        (self.found)(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depth(node: &Node<u32>) -> u32 {
        match &node.below {
            Below::Items(_) => 0,
            Below::Nodes(nodes) => 1 + nodes.iter().map(depth).max().unwrap(),
        }
    }

    /// A level that scrolls is the worst case: all is added at one end and removed at the other.
    #[test]
    fn it_stays_shallow_and_exact_while_a_level_scrolls() {
        let place = |k: u32| Vec2::new(k.into(), (k * 7 % 5).into());
        let mut tree = Bvh::new();
        for k in 0..5_000 {
            tree.push(Bounds::point(place(k)), Capsule::around(&Bounds::point(place(k))), k);
            tree.tidy();
            if let Some(old) = k.checked_sub(1_000) {
                tree.remove(Bounds::point(place(old)), old);
                assert!(depth(tree.root.as_ref().unwrap()) <= 8);
                assert_eq!(tree.bounds().unwrap().min.x.round(), f64::from(old + 1));
                for sought in [old, old + 1, k - 400, k - 20, k] {
                    let mut found = Vec::new();
                    tree.visit(&Bounds::point(place(sought)), 0.0, |item| found.push(item));
                    assert_eq!(found, Vec::from_iter((sought != old).then_some(sought)));
                }
            }
        }
    }
}
