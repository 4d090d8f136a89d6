use glam::DVec2;

use super::Bounds;

/// A fixed hierarchy of rectangles over numbered items.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// Depth first: a node's first child follows it.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    after: u32,
    /// Only a leaf has one.
    item: Option<u32>,
}

impl Tree {
    /// Items are numbered in the order given.
    pub(crate) fn new(items: impl IntoIterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = items.into_iter().zip(0..).collect();
        let mut tree = Self { nodes: Vec::with_capacity(2 * items.len()) };
        if !items.is_empty() {
            tree.split(&mut items);
        }
        tree
    }

    fn split(&mut self, items: &mut [(Bounds, u32)]) {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.0));
        let index = self.nodes.len();
        self.nodes.push(Node { bounds, after: 0, item: (items.len() == 1).then_some(items[0].1) });
        if items.len() > 1 {
            let axis = usize::from(bounds.size().y > bounds.size().x);
            let key = |item: &(Bounds, u32)| item.0.min[axis] + item.0.max[axis];
            let half = items.len() / 2;
            // The order is total, so the halves do not depend on how they were selected.
            items
                .select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)).then(a.1.cmp(&b.1)));
            let (low, high) = items.split_at_mut(half);
            self.split(low);
            self.split(high);
        }
        self.nodes[index].after = self.nodes.len() as u32;
    }

    /// The rectangle round everything.
    pub(crate) fn bounds(&self) -> Bounds {
        self.nodes.first().map_or(Bounds::EMPTY, |root| root.bounds)
    }

    /// The items whose rectangles, and those above them, pass the test.
    #[inline]
    pub(crate) fn select(&self, test: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            while let Some(node) = self.nodes.get(next) {
                if !test(&node.bounds) {
                    next = node.after as usize;
                    continue;
                }
                next += 1;
                if let Some(item) = node.item {
                    return Some(item as usize);
                }
            }
            None
        })
    }

    pub(crate) fn overlapping(&self, window: Bounds) -> impl Iterator<Item = usize> {
        self.select(move |bounds| bounds.overlaps(&window))
    }

    /// Visits items near `point`, nearer ones first. `limit` is the squared distance beyond which
    /// nothing is wanted, and each visit may lower it.
    pub(crate) fn nearest(
        &self,
        point: DVec2,
        limit: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        if self.bounds().distance_squared(point) <= *limit && !self.nodes.is_empty() {
            self.descend(0, point, limit, visit);
        }
    }

    fn descend(
        &self,
        node: usize,
        point: DVec2,
        limit: &mut f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        if let Some(item) = self.nodes[node].item {
            return visit(item as usize, limit);
        }
        let measure = |child: usize| (self.nodes[child].bounds.distance_squared(point), child);
        let mut children = [measure(node + 1), measure(self.nodes[node + 1].after as usize)];
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (distance, child) in children {
            if distance <= *limit {
                self.descend(child, point, limit, visit);
            }
        }
    }
}
