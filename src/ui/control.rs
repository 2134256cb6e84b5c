//! What all widgets' views share: following their settings, size, theme and the pointer.

use super::focus::enrol;
use super::scroll::{Pull, is_in_scroll_view};
use super::skin::{State, remove_parts};
use super::theme::ThemeChanged;
use super::{FocusChanged, Focusable, Theme};
use crate::{Behaviour, CallbackId, Ctx, Cursor, Id, Label, Lifecycle, Pointer, PointerId, Tree};

pub(super) trait View: Behaviour {
    type Settings: Behaviour;

    /// The mouse cursor over it while it is enabled.
    const CURSOR: Option<Cursor> = Some(Cursor::Hand);

    fn new(tree: &mut Tree, node: Id<Self::Settings>) -> Self;

    fn control(&mut self) -> &mut Control<Self::Settings>;

    /// It counts as disabled if this is [`Focusable::No`].
    fn focusable(settings: &Self::Settings) -> Focusable;

    /// Follows a change of settings or theme. It is drawn afterwards.
    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme);

    /// Follows a change of state or size.
    fn draw(&mut self, cx: &mut Ctx<Self>, theme: &Theme);

    fn redraw(&mut self, cx: &mut Ctx<Self>) {
        let theme = cx.theme_of(cx.this());
        self.draw(cx, &theme);
    }
}

pub(super) struct Control<W> {
    pub node: Id<W>,
    pub is_enabled: bool,
    is_hovered: bool,
    /// The first pointer that is down on it, unless a scroll view has taken that.
    press: Option<PointerId>,
    /// Whether the pointer that was last released may still make a tap.
    may_tap: bool,
    /// Whether the drag that is going on is its own, once that is known.
    owns_drag: Option<bool>,
    /// The cursor to put back.
    replaced_cursor: Option<Cursor>,
}

/// Sent up from a node that was pressed, when a scroll view takes that pointer.
pub(super) struct PressTaken(pub PointerId);

impl<W> Control<W> {
    pub fn new(node: Id<W>) -> Self {
        Self {
            node,
            is_enabled: true,
            is_hovered: false,
            press: None,
            may_tap: false,
            owns_drag: None,
            replaced_cursor: None,
        }
    }

    pub fn state(&self) -> State {
        let is_over = self.is_hovered || self.owns_drag == Some(true);
        match self.press {
            _ if !self.is_enabled => State::Disabled,
            Some(PointerId::Finger(_)) => State::Pressed,
            Some(_) if is_over => State::Pressed,
            _ if is_over => State::Hovered,
            _ => State::Normal,
        }
    }

    pub fn is_held_by(&self, pointer: PointerId) -> bool {
        self.is_enabled && self.press == Some(pointer)
    }

    pub fn accepts_tap(&self) -> bool {
        self.is_enabled && self.may_tap
    }
}

/// Gives a widget its view, unless it has one.
pub(super) fn show<V: View>(cx: &mut Ctx<V::Settings>) {
    let node = cx.this();
    if cx.tree.with_data::<V>(node).is_none() {
        let view = V::new(&mut cx.tree, node);
        cx.tree.attach(node, view);
    }
}

fn refresh<V: View>(view: &mut V, cx: &mut Ctx<V>) {
    let node = view.control().node;
    if cx.tree.with_data::<V::Settings>(node).is_none() {
        enrol(&mut cx.tree, node.untyped()).as_widget = None;
        cx.tree.take_data(cx.this());
        return remove_parts(&mut cx.tree, node);
    }
    let (focusable, theme) = (V::focusable(cx.tree.data(node)), cx.theme_of(node));
    view.control().is_enabled = focusable != Focusable::No;
    enrol(&mut cx.tree, node.untyped()).as_widget = Some(focusable);
    show_cursor(view, cx);
    view.restyle(cx, &theme);
    view.draw(cx, &theme);
}

/// Keeps a view in step with its settings, size and theme.
pub(super) fn follow<V: View>(view: &mut V, cx: &mut Ctx<V>) {
    let node = view.control().node;
    refresh(view, cx);
    cx.on_edit(node, refresh);
    cx.on_resize(node, |view, cx, _| view.redraw(cx));
    cx.on_event(node, |view, cx, _: &ThemeChanged| refresh(view, cx));
    cx.on(node, |view, cx, _: &FocusChanged| view.redraw(cx));
    cx.on_lifecycle(node, |view, cx, step| match step {
        // The theme may have changed while it was away.
        Lifecycle::Enter => refresh(view, cx),
        Lifecycle::Exit => {
            let control = view.control();
            (control.is_hovered, control.press) = (false, None);
            show_cursor(view, cx);
        }
        _ => {}
    });
}

/// Makes a view follow the pointer, and keeps that from the game's handlers around it.
pub(super) fn take_pointer<V: View>(cx: &mut Ctx<V>) {
    let node = cx.this();
    cx.on_press(node, |view, cx, e| {
        let control = view.control();
        if e.id.is_primary() && control.press.is_none() {
            control.press = Some(e.id);
            control.is_hovered |= matches!(e.id, PointerId::Mouse(_));
            cx.resume_focus_at(e.node.untyped());
            view.redraw(cx);
        }
        if !is_in_scroll_view(&cx.tree, e.node.untyped()) {
            cx.stop_propagation();
        }
    });
    cx.on_release(node, |view, cx, e| {
        let control = view.control();
        control.may_tap = control.press.take_if(|&mut held| held == e.id).is_some();
        view.redraw(cx);
    });
    cx.on(node, |view, cx, &PressTaken(pointer)| {
        view.control().press.take_if(|&mut held| held == pointer);
        view.redraw(cx);
    });
    cx.on_tap(node, |_, cx, _| cx.stop_propagation());
    cx.on_hover_in(node, |view, cx, _| hover(view, cx, true));
    cx.on_hover_out(node, |view, cx, _| hover(view, cx, false));
}

/// Gives a view the drags that begin on it, except those up or down a scroll view.
pub(super) fn take_drags<V: View>(cx: &mut Ctx<V>, drag: fn(&mut V, &mut Ctx<V>, Pointer<V>)) {
    let node = cx.this();
    cx.on_drag(node, move |view, cx, e| {
        let control = view.control();
        let is_own = || {
            let way = cx.tree.convert_direction_to_node_space(node, e.delta).unwrap_or_default();
            control.is_enabled && way.x.abs() >= way.y.abs()
                || !is_in_scroll_view(&cx.tree, node.untyped())
        };
        let is_own = control.owns_drag.unwrap_or_else(is_own);
        control.owns_drag = Some(is_own);
        if !is_own {
            cx.send(node, Pull::of(e));
        } else if control.is_held_by(e.id) {
            drag(view, cx, e);
        }
    });
    cx.on_drop(node, move |view, cx, e| {
        if view.control().owns_drag.take() == Some(false) {
            cx.send(node, Pull::end(e));
        }
        view.redraw(cx);
    });
}

fn hover<V: View>(view: &mut V, cx: &mut Ctx<V>, is_hovered: bool) {
    view.control().is_hovered = is_hovered;
    show_cursor(view, cx);
    view.redraw(cx);
}

fn show_cursor<V: View>(view: &mut V, cx: &mut Ctx<V>) {
    let (control, Some(own)) = (view.control(), V::CURSOR) else { return };
    let shown = &mut cx.window.cursor;
    if control.is_hovered && control.is_enabled {
        control.replaced_cursor.get_or_insert_with(|| std::mem::replace(shown, own));
    } else if let Some(old) = control.replaced_cursor.take().filter(|_| *shown == own) {
        *shown = old;
    }
}

/// Changes a label only if it would differ, since shaping text is slow.
pub(super) fn relabel(tree: &mut Tree, part: Id, label: Label) {
    if tree.label(part) != Some(&label) {
        tree.set_label(part, label);
    }
}

/// A callback for each frame of real time, which exists only while something moves.
#[derive(Default)]
pub(super) struct Ticker(Option<CallbackId>);

impl Ticker {
    pub fn start<B: Behaviour>(&mut self, cx: &mut Ctx<B>, tick: fn(&mut B, &mut Ctx<B>, f32)) {
        self.0.get_or_insert_with(|| cx.on_frame(cx.this(), tick));
    }

    pub fn stop<B: Behaviour>(&mut self, cx: &mut Ctx<B>) {
        self.0.take().into_iter().for_each(|callback| cx.cancel(callback));
    }
}

/// Makes a widget's settings a behaviour with this view, and something that a tree can add.
macro_rules! widget {
    ($settings:ident, $view:ident) => {
        impl $crate::Behaviour for $settings {
            fn start(&mut self, cx: &mut $crate::Ctx<Self>) {
                $crate::ui::control::show::<$view>(cx);
            }
        }

        impl $crate::Build for $settings {
            type Kind = Self;

            fn into_blueprint(self) -> $crate::Blueprint<Self> {
                $crate::BuildBehaviour::behaviour($crate::Group.anchor(0.5, 0.5), self)
            }
        }
    };
}

pub(super) use widget;
