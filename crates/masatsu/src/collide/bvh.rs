//! A tree of boxes, for things that do not move.

use alloc::vec::Vec;

use crate::math::{Bounds, Parabola, larger, smaller};
use crate::vec2::Vec2;

const LEAF: usize = 8;

/// All within `radius` of the line between two points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub ends: [Vec2; 2],
    pub radius: f64,
}

impl Capsule {
    pub fn around(bounds: &Bounds) -> Self {
        Self { ends: [bounds.center(); 2], radius: 0.5 * bounds.size().length() }
    }
}

/// All between two parallel lines. It hugs a run of short walls far closer than a box can, so a
/// body that follows a fine polygon looks at few of its sides, however many there are.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strip {
    normal: Vec2,
    middle: f64,
    half_width: f64,
}

impl Strip {
    fn around(capsules: impl Iterator<Item = Capsule> + Clone, axis: Vec2) -> Self {
        let ends = capsules.clone().flat_map(|capsule| capsule.ends);
        let order = |a: &Vec2, b: &Vec2| a.dot(axis).total_cmp(&b.dot(axis));
        let [first, last] =
            [ends.clone().min_by(order), ends.max_by(order)].map(Option::unwrap_or_default);
        let normal = (last - first).normalize_or_zero().perp();
        let (mut low, mut high, mut magnitude) = (f64::INFINITY, f64::NEG_INFINITY, 0.0);
        for Capsule { ends, radius } in capsules {
            for end in ends {
                low = smaller(low, end.dot(normal) - radius);
                high = larger(high, end.dot(normal) + radius);
                magnitude = larger(magnitude, end.magnitude() + radius);
            }
        }
        Self {
            normal,
            middle: 0.5 * (low + high),
            half_width: 0.5 * (high - low) + 1e-13 * magnitude,
        }
    }

    /// Whether a path certainly stays further than `reach` from it for `duration`.
    #[inline]
    pub fn is_clear_of(&self, path: &Parabola, duration: f64, reach: f64) -> bool {
        let across = path.along(self.normal).minus(self.middle);
        across.scaled(1f64.copysign(across.value)).least(duration) > self.half_width + reach
    }
}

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

/// Items sorted so that each node owns a run of them. Node `k` has children `2k + 1` and `2k + 2`.
#[derive(Clone, Debug)]
pub(crate) struct Bvh<T> {
    items: Vec<Item<T>>,
    nodes: Vec<(Bounds, Strip)>,
    /// Items from here on were added after the tree was built, and are tried one by one.
    sorted: usize,
}

impl<T: Copy> Bvh<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), nodes: Vec::new(), sorted: 0 }
    }

    pub fn push(&mut self, bounds: Bounds, capsule: Capsule, value: T) {
        // So that rounding in a box never hides what is in it.
        self.items.push(Item { bounds: bounds.grown(1e-13 * bounds.magnitude()), capsule, value });
    }

    pub fn retain(&mut self, keep: impl Fn(T) -> bool) {
        self.items.retain(|item| keep(item.value));
        self.sorted = 0;
    }

    /// False only if no item's box meets `area`. It is exact when there are few.
    #[inline]
    pub fn may_meet(&self, area: &Bounds) -> bool {
        self.items.len() > LEAF || self.items.iter().any(|item| item.bounds.meets(area))
    }

    /// A box round every item, if there is any.
    pub fn bounds(&self) -> Option<Bounds> {
        let root = self.nodes.first().filter(|_| self.sorted > 0).map(|node| node.0);
        self.items[self.sorted..].iter().map(|item| item.bounds).chain(root).reduce(Bounds::union)
    }

    pub fn wants_rebuild(&self) -> bool {
        self.items.len() - self.sorted > LEAF
    }

    pub fn tidy(&mut self) {
        self.sorted = self.items.len();
        let count = 2 * self.sorted.div_ceil(LEAF).next_power_of_two();
        self.nodes.clear();
        self.nodes.resize(count, (Bounds::NOWHERE, Strip::default()));
        self.split(0, 0, self.sorted);
    }

    fn split(&mut self, node: usize, from: usize, to: usize) {
        let items = &mut self.items[from..to];
        let spread = Bounds::around(items.iter().map(|item| item.bounds.center())).size();
        let axis = if spread.x > spread.y { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
        self.nodes[node] = (
            items.iter().map(|item| item.bounds).fold(Bounds::NOWHERE, Bounds::union),
            Strip::around(items.iter().map(|item| item.capsule), axis),
        );
        if items.len() > LEAF {
            let (half, key) = (items.len() / 2, |item: &Item<T>| item.bounds.center().dot(axis));
            items.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)));
            self.split(2 * node + 1, from, from + half);
            self.split(2 * node + 2, from + half, to);
        }
    }

    /// Calls `found` with every item whose box meets `area`, in no promised order. It may skip
    /// those further than `reach` from the area's centre.
    #[inline]
    pub fn visit(&self, area: &Bounds, reach: f64, found: impl FnMut(T)) {
        self.search(&mut Fixed { area, reach, found });
    }

    #[inline]
    pub fn search(&self, seeker: &mut impl Seeker<T>) {
        let mut loose = 0;
        if self.sorted > LEAF {
            self.descend(0, 0, self.sorted, seeker);
            loose = self.sorted;
        }
        Self::try_each(&self.items[loose..], seeker);
    }

    fn descend(&self, node: usize, from: usize, to: usize, seeker: &mut impl Seeker<T>) {
        if to - from <= LEAF {
            return Self::try_each(&self.items[from..to], seeker);
        }
        let middle = from + (to - from) / 2;
        let mut children = [(2 * node + 1, from, middle), (2 * node + 2, middle, to)];
        let away = |child: usize| (self.nodes[child].0.center() - seeker.origin()).length_squared();
        if away(children[1].0) < away(children[0].0) {
            children.reverse();
        }
        for (child, from, to) in children {
            let (bounds, strip) = &self.nodes[child];
            if bounds.meets(seeker.area()) && !seeker.avoids(strip) {
                self.descend(child, from, to, seeker);
            }
        }
    }

    #[inline]
    fn try_each(items: &[Item<T>], seeker: &mut impl Seeker<T>) {
        for item in items {
            if item.bounds.meets(seeker.area()) {
                seeker.found(item.value);
            }
        }
    }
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
