use super::Margins;
use crate::tree::{Blueprint, Build, Node};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Where a [`Stack`]'s children go when there is more room than they need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Justify {
    /// To the left, or the top.
    Start,
    /// To the middle.
    #[default]
    Center,
    /// To the right, or the bottom.
    End,
    /// They are made larger to fill it, and all alike if there is room for that.
    Stretch,
    /// They move apart, so that the first and the last are at the ends.
    Spread,
}

impl Justify {
    /// How much of the spare room comes before.
    pub(super) fn lead(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Center | Self::Stretch | Self::Spread => 0.5,
            Self::End => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Flow {
    Row,
    #[default]
    Column,
    Grid(u32),
}

/// Keeps a node's visible children in a row, a column or a grid, from the top-left, in the order
/// of [`Tree::children`](crate::Tree::children). Each takes its content size times its scale.
///
/// Added to a tree, it is a group anchored at its middle; [`Build::stack`] makes one of any other
/// node. It is as large as its children need, except on an axis where it is given a size.
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let hearts = tree.add(tree.root(), Stack::row().gap(4.0));
/// for _ in 0..3 {
///     tree.add(hearts, ColorRect::new(20.0, 20.0, Color::RED));
/// }
/// tree.lay_out();
/// assert_eq!(tree[hearts].content_size, vec2(68.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "HBox", alias = "VBox", alias = "Layout")]
pub struct Stack {
    pub(super) flow: Flow,
    pub(super) gap: Vec2,
    pub(super) padding: Margins,
    pub(super) justify_x: Justify,
    pub(super) justify_y: Justify,
}

impl Stack {
    /// Left to right.
    pub fn row() -> Self {
        Self { flow: Flow::Row, ..Self::default() }
    }

    /// Top to bottom.
    pub fn column() -> Self {
        Self::default()
    }

    /// Rows of this many, and at least one. Each column is as wide as its widest child.
    pub fn grid(columns: u32) -> Self {
        Self { flow: Flow::Grid(columns), ..Self::default() }
    }

    /// Sets the room between neighbours.
    pub fn gap(self, gap: f32) -> Self {
        self.gap_xy(gap, gap)
    }

    /// Sets the room between columns, and between rows.
    pub fn gap_xy(self, x: f32, y: f32) -> Self {
        Self { gap: Vec2::new(x, y), ..self }
    }

    /// Sets the room around all the children.
    pub fn padding(self, padding: impl Into<Margins>) -> Self {
        Self { padding: padding.into(), ..self }
    }

    /// Sets where children go across the width: all together in a row, and each by itself in a
    /// column or a grid's cell.
    pub fn justify_x(self, justify_x: Justify) -> Self {
        Self { justify_x, ..self }
    }

    /// As [`justify_x`](Self::justify_x), down the height.
    pub fn justify_y(self, justify_y: Justify) -> Self {
        Self { justify_y, ..self }
    }

    /// The column and row of a child.
    pub(super) fn cell_of(&self, index: usize) -> [usize; 2] {
        let columns = match self.flow {
            Flow::Row => usize::MAX,
            Flow::Column => 1,
            Flow::Grid(columns) => columns.max(1) as usize,
        };
        [index % columns, index / columns]
    }

    /// Whether there is only one column, or one row, which takes all the room.
    pub(super) fn is_across(&self, axis: usize) -> bool {
        self.flow == [Flow::Column, Flow::Row][axis]
    }

    pub(super) fn justify(&self, axis: usize) -> Justify {
        [self.justify_x, self.justify_y][axis]
    }
}

impl Build for Stack {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::new(Node { anchor: Vec2::splat(0.5), ..Node::GROUP }, None).stack(self)
    }
}
