//! What a scroll view and a list share: drags, the wheel, coasting and scroll bars.

use super::axis::Axis;
use crate::ui::Theme;
use crate::ui::control::{PressTaken, Ticker, View};
use crate::ui::skin::{add_blank, put};
use crate::{Ctx, HitArea, Id, Pointer, PointerId, Rect, Tree};
use glam::{Vec2, vec2};

const WHEEL_LINE: f32 = 48.0;
/// A press on content that moves faster than this, in units a second, only stops it.
const CATCH_SPEED: f64 = 60.0;
const BAR_WIDTH: f32 = 5.0;
const BAR_INSET: f32 = 3.0;
/// How far from a bar it can still be grabbed.
const BAR_REACH: f32 = 4.0;
const SHORTEST_BAR: f32 = 28.0;
/// From a node's space to offsets: dragging up, or to the left, goes further into the content.
const FORWARDS: Vec2 = vec2(-1.0, 1.0);

pub(in crate::ui) trait Scrolling: View {
    fn scroller(&mut self) -> &mut Scroller;

    /// Puts the content where the scroller's offsets say.
    fn scrolled(&mut self, cx: &mut Ctx<Self>);
}

pub(in crate::ui) struct Scroller {
    pub axes: [Axis; 2],
    pub bounces: bool,
    node: Id,
    bars: [Id; 2],
    holder: Option<PointerId>,
    /// A drag that is left to a scroll view further out.
    passed_on: Option<PointerId>,
    ticker: Ticker,
}

/// Marks the node of a scroller.
pub(in crate::ui) struct Scrolls;

pub(in crate::ui) fn is_in_scroll_view(tree: &Tree, node: Id) -> bool {
    tree.parent(node).is_some_and(|parent| tree.nearest_with_data::<Scrolls>(parent).is_some())
}

/// A step of a drag, sent up to the first scroll view that can go its way.
pub(in crate::ui) enum Pull {
    Move { pointer: PointerId, pressed: Id, delta: Vec2 },
    End { pointer: PointerId, cancelled: bool },
}

impl Pull {
    pub fn of<T>(e: Pointer<T>) -> Self {
        Self::Move { pointer: e.id, pressed: e.target, delta: e.delta }
    }

    pub fn end<T>(e: Pointer<T>) -> Self {
        Self::End { pointer: e.id, cancelled: e.cancelled }
    }
}

impl Scroller {
    pub fn new(tree: &mut Tree, node: Id) -> Self {
        tree.insert_data(node, Scrolls);
        let bars = [(); 2].map(|()| add_blank(tree, node));
        bars.into_iter().for_each(|bar| tree.set_z(bar, i32::MAX));
        let (axes, ticker) = Default::default();
        Self { axes, bounces: true, node, bars, holder: None, passed_on: None, ticker }
    }

    /// Lets it move by itself until it rests.
    pub fn wake<V: Scrolling>(&mut self, cx: &mut Ctx<V>) {
        self.ticker.start(cx, tick);
    }

    pub fn restyle(&self, tree: &mut Tree, theme: &Theme) {
        self.bars.into_iter().for_each(|bar| theme.scroll_bar.show(tree, bar));
    }

    /// The length of a bar, and how far it can go.
    fn bar_span(&self, axis: usize) -> (f32, f32) {
        let Axis { limit, room, .. } = self.axes[axis];
        let track = room as f32 - 4.0 * BAR_INSET;
        let length = (track * (room / (room + limit)) as f32).max(SHORTEST_BAR).min(track);
        (length, track - length)
    }

    pub fn place_bars(&self, tree: &mut Tree) {
        let size = tree[self.node].content_size;
        for (index, (axis, bar)) in self.axes.iter().zip(self.bars).enumerate() {
            tree[bar].visible = axis.limit > 0.0;
            if axis.limit > 0.0 {
                let (length, travel) = self.bar_span(index);
                let fraction = (axis.offset / axis.limit).clamp(0.0, 1.0) as f32;
                let along = 2.0 * BAR_INSET + travel * fraction + length / 2.0;
                let inset = BAR_INSET + BAR_WIDTH / 2.0;
                let (center, size) = match index {
                    0 => (vec2(along, inset), vec2(length, BAR_WIDTH)),
                    _ => (size - vec2(inset, along), vec2(BAR_WIDTH, length)),
                };
                put(tree, bar, center, size);
                tree.set_hit_area(
                    bar,
                    HitArea::Rect(Rect::from_center(size / 2.0, size + 2.0 * BAR_REACH)),
                );
            }
        }
    }

    fn forwards(&self, tree: &Tree, delta: Vec2) -> Vec2 {
        tree.convert_direction_to_node_space(self.node, delta).unwrap_or_default() * FORWARDS
    }
}

pub(in crate::ui) fn take_scrolling<V: Scrolling>(view: &mut V, cx: &mut Ctx<V>) {
    let node = cx.this().untyped();
    cx.on_press(node, move |view, cx, e| {
        let scroller = view.scroller();
        if scroller.holder.is_none()
            && scroller.axes.iter().any(|it| it.velocity.abs() > CATCH_SPEED)
        {
            scroller.axes.iter_mut().for_each(Axis::stop);
            cx.send(e.target, PressTaken(e.id));
        }
        if !is_in_scroll_view(&cx.tree, node) {
            cx.stop_propagation();
        }
    });
    cx.on_drag(node, move |_, cx, e| cx.send(node, Pull::of(e)));
    cx.on_drop(node, move |_, cx, e| cx.send(node, Pull::end(e)));
    cx.on(node, pull);
    cx.on_wheel(node, move |view, cx, e| {
        let scroller = view.scroller();
        let [across, down] = &mut scroller.axes;
        let mut lines = -e.lines * WHEEL_LINE;
        // Most wheels turn only one way.
        if (down.limit == 0.0 || cx.input.is_shift_held()) && lines.x == 0.0 {
            lines = vec2(lines.y, 0.0);
        }
        if across.glide_by(lines.x.into()) | down.glide_by(lines.y.into())
            || !is_in_scroll_view(&cx.tree, node)
        {
            scroller.wake(cx);
            cx.stop_propagation();
        }
    });
    for (index, bar) in view.scroller().bars.into_iter().enumerate() {
        cx.on_press(bar, |_, cx, _| cx.stop_propagation());
        cx.on_drag(bar, move |view, cx, e| {
            let scroller = view.scroller();
            let (delta, (_, travel)) =
                (scroller.forwards(&cx.tree, e.delta), scroller.bar_span(index));
            let axis = &mut scroller.axes[index];
            axis.jump_to(axis.offset - axis.limit * f64::from(delta[index] / travel.max(1.0)));
            view.scrolled(cx);
        });
    }
}

fn pull<V: Scrolling>(view: &mut V, cx: &mut Ctx<V>, pull: &Pull) {
    let scroller = view.scroller();
    match *pull {
        Pull::Move { pointer, .. } if scroller.passed_on == Some(pointer) => return,
        Pull::Move { pointer, pressed, delta } => {
            let delta = scroller.forwards(&cx.tree, delta);
            if scroller.holder.is_none() {
                let main = &scroller.axes[usize::from(delta.y.abs() >= delta.x.abs())];
                if main.limit == 0.0 && is_in_scroll_view(&cx.tree, scroller.node) {
                    scroller.passed_on = Some(pointer);
                    return;
                }
                scroller.holder = Some(pointer);
                scroller.axes.iter_mut().for_each(Axis::stop);
                scroller.wake(cx);
                cx.send(pressed, PressTaken(pointer));
            }
            if scroller.holder == Some(pointer) {
                for (axis, distance) in scroller.axes.iter_mut().zip(delta.to_array()) {
                    axis.drag(distance.into(), scroller.bounces);
                }
                view.scrolled(cx);
            }
        }
        Pull::End { pointer, cancelled } => {
            if scroller.passed_on.take_if(|&mut other| other == pointer).is_some() {
                return;
            }
            if scroller.holder.take_if(|&mut other| other == pointer).is_some() && cancelled {
                scroller.axes.iter_mut().for_each(Axis::stop);
            }
        }
    }
    cx.stop_propagation();
}

fn tick<V: Scrolling>(view: &mut V, cx: &mut Ctx<V>, dt: f32) {
    let scroller = view.scroller();
    if scroller.holder.is_some() {
        return scroller.axes.iter_mut().for_each(|axis| axis.measure_speed(dt.into()));
    }
    let moving = scroller.axes.each_mut().map(|axis| axis.coast(dt.into(), scroller.bounces));
    if moving == [false; 2] {
        scroller.ticker.stop(cx);
    }
    view.scrolled(cx);
}
