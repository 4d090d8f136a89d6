use glam::DVec3;

use super::{Cuboid, Shape};

const SHAPES_IN_A_LEAF: usize = 3;

/// A fixed hierarchy of boxes over shapes, each of which has a tag.
#[derive(Clone, Debug)]
pub(crate) struct ShapeTree<T> {
    /// Depth first: a node's first child follows it.
    nodes: Vec<Node>,
    pub(crate) shapes: Vec<(Shape, T)>,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Cuboid,
    /// The first node that is not below this one.
    after: u32,
    /// The range of a leaf's shapes; empty for any other node.
    shapes: [u32; 2],
}

impl<T: Copy> ShapeTree<T> {
    pub(crate) fn new(shapes: Vec<(Shape, T)>) -> Self {
        let mut items: Vec<(DVec3, u32)> =
            shapes.iter().map(|it| it.0.bounds().middle()).zip(0..).collect();
        let mut tree = Self { nodes: Vec::new(), shapes: Vec::with_capacity(shapes.len()) };
        if !items.is_empty() {
            tree.split(&mut items, &shapes);
        }
        tree
    }

    fn split(&mut self, items: &mut [(DVec3, u32)], all: &[(Shape, T)]) -> Cuboid {
        let (index, first) = (self.nodes.len(), self.shapes.len());
        self.nodes.push(Node { bounds: Cuboid::EMPTY, after: 0, shapes: [0; 2] });
        let bounds = if items.len() <= SHAPES_IN_A_LEAF {
            items.sort_unstable_by_key(|item| item.1);
            self.shapes.extend(items.iter().map(|item| all[item.1 as usize]));
            self.nodes[index].shapes = [first as u32, self.shapes.len() as u32];
            self.shapes[first..].iter().fold(Cuboid::EMPTY, |all, it| all.union(it.0.bounds()))
        } else {
            let axis = Cuboid::around(items.iter().map(|item| item.0)).size().max_position();
            let half = items.len() / 2;
            // The order is total, so the halves do not depend on how they were selected.
            items.select_nth_unstable_by(half, |a, b| {
                a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
            });
            let (low, high) = items.split_at_mut(half);
            self.split(low, all).union(self.split(high, all))
        };
        (self.nodes[index].bounds, self.nodes[index].after) = (bounds, self.nodes.len() as u32);
        bounds
    }

    pub(crate) fn bounds(&self) -> Cuboid {
        self.nodes.first().map_or(Cuboid::EMPTY, |root| root.bounds)
    }

    /// Visits the shapes in boxes that pass a test, until a visit gives true. Says whether one did.
    #[inline]
    pub(crate) fn any(
        &self,
        test: impl Fn(&Cuboid) -> bool,
        mut visit: impl FnMut(&Shape, T) -> bool,
    ) -> bool {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if !test(&node.bounds) {
                next = node.after as usize;
                continue;
            }
            next += 1;
            let shapes = &self.shapes[node.shapes[0] as usize..node.shapes[1] as usize];
            if shapes.iter().any(|(shape, tag)| visit(shape, *tag)) {
                return true;
            }
        }
        false
    }
}
