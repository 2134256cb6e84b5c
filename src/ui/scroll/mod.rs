mod axis;
mod scroller;

pub(super) use scroller::{Pull, Scroller, Scrolling, Scrolls, is_in_scroll_view, take_scrolling};

use super::control::{Control, View, follow, widget};
use super::{FocusChanged, Focusable, Keystroke, Navigate, Theme};
use crate::{Behaviour, CallbackId, Clip, Ctx, Cursor, Id, Key, Place, Rect, Tree};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// In the theme's heights.
pub(super) const NATURAL_SIZE: Vec2 = vec2(7.0, 6.0);
/// How much of the view a page key moves by.
const PAGE: f64 = 0.9;

/// The ways that a [`ScrollView`] can go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ScrollAxes {
    /// Up and down.
    #[default]
    Vertical,
    /// Left and right.
    Horizontal,
    /// Every way.
    Both,
}

/// A window onto its first child, which is dragged, flung, or moved by the wheel or a scroll bar.
/// It scrolls to whatever gets the focus. Further children stay still.
///
/// A [`Stack`](crate::Stack) with no size or place of its own is made as wide as a vertical view,
/// or as high as a horizontal one.
///
/// ```
/// use nucifera::prelude::*;
///
/// fn levels(cx: &mut Ctx<()>) {
///     let view = cx.tree.add(cx.tree.root(), ScrollView::vertical().place(Place::fill()));
///     let grid = cx.tree.add(view, Stack::grid(5).gap(8.0).padding(8.0));
///     for level in 1..=100 {
///         cx.tree.add(grid, Button::new(level));
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ScrollView {
    /// The ways that it can go.
    pub axes: ScrollAxes,
    /// How far it is from the content's top-left corner, to the right and down. Set it to jump,
    /// as far as the content allows. [`Ctx::on_edit`] hears it change.
    pub offset: Vec2,
    /// Whether it goes a little past its ends and springs back.
    pub bounces: bool,
}

impl Default for ScrollView {
    fn default() -> Self {
        Self::vertical()
    }
}

impl ScrollView {
    /// One that goes these ways.
    pub fn new(axes: ScrollAxes) -> Self {
        Self { axes, offset: Vec2::ZERO, bounces: true }
    }

    /// One that goes up and down.
    pub fn vertical() -> Self {
        Self::new(ScrollAxes::Vertical)
    }

    /// One that goes left and right.
    pub fn horizontal() -> Self {
        Self::new(ScrollAxes::Horizontal)
    }
}

widget!(ScrollView, Viewport);

pub(super) struct Viewport {
    control: Control<ScrollView>,
    scroller: Scroller,
    /// With what hears it change size.
    content: Option<(Id, CallbackId)>,
    /// As it was last written to the settings.
    offset: Vec2,
    /// Whether the game has set an offset that must wait until the content is laid out.
    must_jump: bool,
    is_laid_out: bool,
}

impl Behaviour for Viewport {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        cx.on_resize(node, |view, _, _| view.is_laid_out = true);
        self.find_content(cx);
        follow(self, cx);
        take_scrolling(self, cx);
        cx.on_children_change(node, Self::find_content);
        cx.on(node, move |view, cx, e: &FocusChanged| {
            if e.is_focused && e.node != node {
                view.reveal(cx, e.node);
            }
        });
        cx.on(node, move |view, cx, command: &Navigate| {
            if let Navigate::Move(way) = *command
                && cx.focused() == Some(node.untyped())
            {
                let step = way.to_vec2() * cx.theme_of(node).height;
                let [across, down] = &mut view.scroller.axes;
                if across.glide_by(step.x.into()) | down.glide_by((-step.y).into()) {
                    view.scroller.wake(cx);
                    cx.stop_propagation();
                }
            }
        });
        cx.on(node, move |view, cx, stroke: &Keystroke| {
            let is_tall = view.scroller.axes[1].limit > 0.0;
            let axis = &mut view.scroller.axes[usize::from(is_tall)];
            axis.glide_by(match stroke.key {
                Key::PageUp => -PAGE * axis.room,
                Key::PageDown => PAGE * axis.room,
                Key::Home => -axis.limit,
                Key::End => axis.limit,
                _ => return,
            });
            view.scroller.wake(cx);
            cx.stop_propagation();
        });
    }
}

impl Viewport {
    fn find_content(&mut self, cx: &mut Ctx<Self>) {
        let node = self.control.node;
        let found = cx.tree.children(node).into_iter().find(|&child| !cx.tree.is_internal(child));
        if found == self.content.map(|(content, _)| content) {
            return;
        }
        self.content.take().into_iter().for_each(|(_, listener)| cx.cancel(listener));
        if let Some(content) = found {
            let is_free =
                cx.tree.place(content).is_none() && cx.tree.given_size(content) == Vec2::ZERO;
            if is_free && cx.tree.stack(content).is_some() {
                let place = match cx.tree.data(node).axes {
                    ScrollAxes::Vertical => Some(Place::new().width(1.0)),
                    ScrollAxes::Horizontal => Some(Place::new().height(1.0)),
                    ScrollAxes::Both => None,
                };
                cx.tree.set_place(content, place);
            }
            self.content = Some((content, cx.on_resize(content, |view, cx, _| view.redraw(cx))));
        } else {
            self.redraw(cx);
        }
    }

    fn content(&self, tree: &Tree) -> Option<Id> {
        self.content.map(|(content, _)| content).filter(|&content| tree.contains(content))
    }

    fn reveal(&mut self, cx: &mut Ctx<Self>, inner: Id) {
        let node = self.control.node;
        cx.tree.lay_out();
        self.is_laid_out = true;
        self.redraw(cx);
        let (margin, tree) = (cx.theme_of(node).padding(), &cx.tree);
        let Some(to_view) = tree.world_to_node(node).filter(|_| tree.contains(inner)) else {
            return;
        };
        let Rect { min, max } =
            tree[inner].content_rect().transformed(to_view * tree.node_to_world(inner));
        let top = tree[node].content_size.y;
        let stretches = [(min.x, max.x), (top - max.y, top - min.y)];
        for (axis, (start, end)) in self.scroller.axes.iter_mut().zip(stretches) {
            axis.reveal(
                axis.offset + f64::from(start - margin),
                axis.offset + f64::from(end + margin),
            );
        }
        self.scroller.wake(cx);
    }
}

impl View for Viewport {
    type Settings = ScrollView;
    const CURSOR: Option<Cursor> = None;

    fn new(tree: &mut Tree, node: Id<ScrollView>) -> Self {
        tree.set_clip(node, Some(Clip::Content));
        let (control, scroller) = (Control::new(node), Scroller::new(tree, node.untyped()));
        Self {
            control,
            scroller,
            content: None,
            offset: Vec2::ZERO,
            must_jump: false,
            is_laid_out: false,
        }
    }

    fn control(&mut self) -> &mut Control<ScrollView> {
        &mut self.control
    }

    fn focusable(_: &ScrollView) -> Focusable {
        Focusable::IfEmpty
    }

    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let ScrollView { offset, bounces, .. } = *cx.tree.data(self.control.node);
        (self.scroller.bounces, self.must_jump) = (bounces, offset != self.offset);
        self.scroller.restyle(&mut cx.tree, theme);
        cx.tree.set_natural_size(self.control.node, NATURAL_SIZE * theme.height);
    }

    fn draw(&mut self, cx: &mut Ctx<Self>, _: &Theme) {
        if !self.is_laid_out {
            return;
        }
        let (tree, must_jump) = (&mut cx.tree, std::mem::take(&mut self.must_jump));
        if must_jump {
            tree.lay_out();
        }
        let (room, settings) = (tree[self.control.node].content_size, tree.data(self.control.node));
        let size =
            self.content(tree).map_or(Vec2::ZERO, |content| tree.bounding_box(content).size());
        let fixed = [ScrollAxes::Vertical, ScrollAxes::Horizontal];
        for (index, axis) in self.scroller.axes.iter_mut().enumerate() {
            axis.resize(
                room[index],
                if settings.axes == fixed[index] { 0.0 } else { size[index].into() },
            );
            if must_jump {
                axis.jump_to(settings.offset[index].into());
            }
        }
        self.scrolled(cx);
    }
}

impl Scrolling for Viewport {
    fn scroller(&mut self) -> &mut Scroller {
        &mut self.scroller
    }

    fn scrolled(&mut self, cx: &mut Ctx<Self>) {
        let (tree, node) = (&mut cx.tree, self.control.node);
        self.offset = self.scroller.axes.map(|axis| axis.offset as f32).into();
        if tree.data(node).offset != self.offset {
            tree.data_mut(node).offset = self.offset;
        }
        if let Some(content) = self.content(tree) {
            let top_left = vec2(-self.offset.x, tree[node].content_size.y + self.offset.y);
            tree[content].position = Vec2::ZERO;
            tree[content].position = top_left - tree.bounding_box(content).point_at(Vec2::Y);
        }
        self.scroller.place_bars(tree);
    }
}
