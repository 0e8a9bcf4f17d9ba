//! A tree of boxes, for things that do not move.

use alloc::vec::Vec;

use crate::math::Bounds;

const LEAF: usize = 8;

/// Items sorted so that each node owns a run of them. Node `k` has children `2k + 1` and `2k + 2`.
#[derive(Clone, Debug)]
pub(crate) struct Bvh<T> {
    items: Vec<(Bounds, T)>,
    nodes: Vec<Bounds>,
    /// Items from here on were added after the tree was built, and are tried one by one.
    sorted: usize,
}

impl<T: Copy> Bvh<T> {
    pub fn new(items: Vec<(Bounds, T)>) -> Self {
        let mut tree = Self { items, nodes: Vec::new(), sorted: 0 };
        tree.rebuild();
        tree
    }

    pub fn push(&mut self, bounds: Bounds, item: T) {
        self.items.push((bounds, item));
    }

    pub fn retain(&mut self, keep: impl Fn(T) -> bool) {
        self.items.retain(|(_, item)| keep(*item));
        self.sorted = 0;
    }

    /// False only if no item's box meets `area`. It is exact when there are few.
    #[inline]
    pub fn may_meet(&self, area: &Bounds) -> bool {
        self.items.len() > LEAF || self.items.iter().any(|(bounds, _)| bounds.meets(area))
    }

    pub fn wants_rebuild(&self) -> bool {
        self.items.len() - self.sorted > LEAF
    }

    pub fn rebuild(&mut self) {
        self.sorted = self.items.len();
        self.nodes.clear();
        self.nodes.resize(2 * self.sorted.div_ceil(LEAF).next_power_of_two(), Bounds::NOWHERE);
        self.split(0, 0, self.sorted);
    }

    fn split(&mut self, node: usize, from: usize, to: usize) {
        let items = &mut self.items[from..to];
        self.nodes[node] = items.iter().map(|item| item.0).fold(Bounds::NOWHERE, Bounds::union);
        if items.len() > LEAF {
            let spread = Bounds::around(items.iter().map(|item| item.0.center())).size();
            let key = |item: &(Bounds, T)| {
                if spread.x > spread.y { item.0.center().x } else { item.0.center().y }
            };
            let half = items.len() / 2;
            items.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)));
            self.split(2 * node + 1, from, from + half);
            self.split(2 * node + 2, from + half, to);
        }
    }

    /// Calls `found` with every item whose box meets `area`, in no promised order.
    #[inline]
    pub fn visit(&self, area: &Bounds, mut found: impl FnMut(T)) {
        let mut loose = 0;
        if self.sorted > LEAF {
            self.descend(0, 0, self.sorted, area, &mut found);
            loose = self.sorted;
        }
        Self::try_each(&self.items[loose..], area, &mut found);
    }

    fn descend(
        &self,
        node: usize,
        from: usize,
        to: usize,
        area: &Bounds,
        found: &mut impl FnMut(T),
    ) {
        if to - from <= LEAF {
            return Self::try_each(&self.items[from..to], area, found);
        }
        let middle = from + (to - from) / 2;
        for (child, from, to) in [(2 * node + 1, from, middle), (2 * node + 2, middle, to)] {
            if self.nodes[child].meets(area) {
                self.descend(child, from, to, area, found);
            }
        }
    }

    #[inline]
    fn try_each(items: &[(Bounds, T)], area: &Bounds, found: &mut impl FnMut(T)) {
        for (bounds, item) in items {
            if bounds.meets(area) {
                found(*item);
            }
        }
    }
}
