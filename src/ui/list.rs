use super::control::{Control, View, follow, relabel, take_pointer, widget};
use super::scroll::{NATURAL_SIZE, Scroller, Scrolling, take_scrolling};
use super::skin::{State, add_blank, add_part, put};
use super::{FocusChanged, Focusable, Keystroke, Navigate, Theme};
use crate::{Behaviour, Build, CallbackId, Clip, Ctx, Cursor, Direction, Group, Id, Key, Label};
use crate::{Place, Scene, Tree};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The room between the list's edge and its rows.
const INSET: f32 = 4.0;
/// Rows are made taller than asked, if that is what it takes to show no more than this many.
const MOST_ROWS_SHOWN: f32 = 1000.0;

/// Any number of rows of one height, of which only those in sight exist. As a row scrolls out, its
/// nodes are used again for the one that scrolls in, and the game [fills](Ctx::on_row) them.
///
/// Borrowing the list through [`Tree::data_mut`] fills the rows in sight again, unless that was only
/// to scroll. So that is also how to show that the game's own data has changed.
///
/// ```
/// use nucifera::prelude::*;
///
/// fn scores(cx: &mut Ctx<()>) {
///     let list = cx.tree.add(cx.tree.root(), List::new(100_000).place(Place::fill()));
///     cx.on_row(list, |_, cx, row| cx.tree.set_text(row.label, format_args!("Row {}", row.index)));
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "ListView", alias = "TableView")]
#[non_exhaustive]
pub struct List {
    /// How many rows there are.
    pub len: usize,
    /// `None` is the theme's height.
    pub row_height: Option<f32>,
    /// The row that is marked. Setting it scrolls there, and sends no [`RowChosen`].
    pub selected: Option<usize>,
    /// How many rows have scrolled past the top. Set it to jump.
    pub top_row: f64,
}

/// [Sent](Ctx::send) from a [`List`] for a row that must be filled, before it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Which row it now is, from 0 at the top.
    pub index: usize,
    /// A group of the row's size. It keeps the children that it was given as an earlier row.
    pub node: Id,
    /// A label at its left, in the theme's style, which starts empty.
    pub label: Id,
    /// Whether the node is used for the first time, and so is to be given any children now.
    pub is_new: bool,
}

/// [Sent](Ctx::send) from a [`List`] whose row was tapped, or activated by a key or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RowChosen {
    /// Which list.
    pub list: Id<List>,
    /// Which row. It is now the selected one.
    pub index: usize,
}

impl List {
    /// A list of this many rows, with none selected.
    pub fn new(len: usize) -> Self {
        Self { len, ..Self::default() }
    }

    /// Sets the height of every row.
    pub fn row_height(self, height: f32) -> Self {
        Self { row_height: Some(height), ..self }
    }

    /// The index of the row that a node now belongs to, for the handler of a widget in a row.
    pub fn row_of<T>(tree: &Tree, node: Id<T>) -> Option<usize> {
        tree.nearest_with_data::<Shows>(node).and_then(|row| tree.data(row).0)
    }
}

/// # Lists
impl<S: Scene> Ctx<S> {
    /// Fills each of a [`List`]'s rows as it comes into sight. If the list was added by an earlier
    /// callback, those in sight are filled at once.
    #[track_caller]
    pub fn on_row(
        &mut self,
        list: Id<List>,
        mut fill: impl FnMut(&mut S, &mut Self, Row) + 'static,
    ) -> CallbackId {
        self.send(list, StartAfresh);
        self.on(list, move |scene, cx, &row: &Row| {
            cx.stop_propagation();
            fill(scene, cx, row);
        })
    }

    /// Hears the index of each row of a [`List`] that the player chooses.
    pub fn on_row_chosen<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, usize) + 'static,
    ) -> CallbackId {
        self.on(node, move |scene, cx, e: &RowChosen| handler(scene, cx, e.index))
    }
}

widget!(List, ListView);

/// The index that a row's node stands for.
struct Shows(Option<usize>);

/// Rows that were made before there was anyone to fill them are to be made again.
struct StartAfresh;

#[derive(Clone, Copy)]
struct Slot {
    node: Id<Shows>,
    background: Id,
    label: Id,
    is_new: bool,
    /// Whether it was selected and in what state, when its background was last set.
    look: Option<(bool, State)>,
}

pub(super) struct ListView {
    control: Control<List>,
    scroller: Scroller,
    background: Id,
    window: Id,
    /// Row `n` is shown by slot `n % len`.
    slots: Vec<Slot>,
    row_height: f32,
    /// As this last left or saw them.
    known: List,
    is_own_edit: bool,
    is_laid_out: bool,
    hovered: Option<Id<Shows>>,
    pressed: Option<usize>,
}

impl Behaviour for ListView {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = self.control.node;
        cx.on_resize(node, |view, _, _| view.is_laid_out = true);
        follow(self, cx);
        // An edit that it makes while following another is not reported.
        cx.on_edit(node, |view, _| view.is_own_edit = false);
        cx.on_press(node, |view, cx, e| view.pressed = List::row_of(&cx.tree, e.target));
        take_pointer(cx);
        take_scrolling(self, cx);
        cx.on(node, |view, cx, _: &StartAfresh| {
            cx.stop_propagation();
            view.slots.drain(..).for_each(|slot| cx.tree.remove(slot.node));
            view.redraw(cx);
        });
        cx.on_tap(node, |view, cx, _| {
            if let Some(index) = view.pressed.filter(|_| view.control.accepts_tap()) {
                view.choose(cx, index);
            }
        });
        cx.on(node, |view, cx, e: &FocusChanged| {
            let row = e.is_focused.then(|| List::row_of(&cx.tree, e.node)).flatten();
            row.into_iter().for_each(|index| view.reveal(cx, index));
        });
        cx.on(node, Self::navigate);
        cx.on(node, Self::turn_page);
    }
}

impl ListView {
    fn edit(&mut self, cx: &mut Ctx<Self>, edit: impl FnOnce(&mut List)) {
        edit(&mut self.known);
        if *cx.tree.data(self.control.node) != self.known {
            self.is_own_edit = true;
            cx.tree.data_mut(self.control.node).clone_from(&self.known);
        }
    }

    fn reveal(&mut self, cx: &mut Ctx<Self>, index: usize) {
        let height = f64::from(self.row_height);
        let top = index as f64 * height;
        self.scroller.axes[1].reveal(top, top + height + 2.0 * f64::from(INSET));
        self.scroller.wake(cx);
    }

    fn select(&mut self, cx: &mut Ctx<Self>, index: usize) {
        self.edit(cx, |list| list.selected = Some(index));
        self.reveal(cx, index);
    }

    fn choose(&mut self, cx: &mut Ctx<Self>, index: usize) {
        if index < self.known.len {
            self.select(cx, index);
            cx.send(self.control.node, RowChosen { list: self.control.node, index });
        }
    }

    fn navigate(&mut self, cx: &mut Ctx<Self>, command: &Navigate) {
        if cx.focused() != Some(self.control.node.untyped()) {
            return;
        }
        let next = match (command, self.known.selected) {
            (Navigate::Activate, Some(index)) => return self.choose(cx, index),
            (Navigate::Move(Direction::Up), Some(index)) => index.checked_sub(1),
            (Navigate::Move(Direction::Down), Some(index)) => index.checked_add(1),
            (Navigate::Move(Direction::Up | Direction::Down), None) => {
                Some(self.known.top_row.ceil() as usize)
            }
            _ => None,
        };
        if let Some(next) = next.filter(|&next| next < self.known.len) {
            self.select(cx, next);
            cx.stop_propagation();
        }
    }

    fn turn_page(&mut self, cx: &mut Ctx<Self>, stroke: &Keystroke) {
        let page = (self.scroller.axes[1].room / f64::from(self.row_height)).max(1.0) as usize;
        let from = self.known.selected.unwrap_or(self.known.top_row as usize);
        let to = match stroke.key {
            Key::PageUp => from.saturating_sub(page),
            Key::PageDown => from.saturating_add(page),
            Key::Home => 0,
            Key::End => usize::MAX,
            _ => return,
        };
        if let Some(last) = self.known.len.checked_sub(1) {
            self.select(cx, to.min(last));
        }
        cx.stop_propagation();
    }

    fn add_slot(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.tree.add(self.window, Group.data(Shows(None)));
        let (background, label) = (add_blank(&mut cx.tree, node), Label::new("").anchor(0.0, 0.5));
        let label = add_part(&mut cx.tree, node, label);
        cx.on_hover_in(node, |view, cx, e| {
            view.hovered = Some(e.node);
            view.scrolled(cx);
        });
        cx.on_hover_out(node, |view, cx, _| {
            view.hovered = None;
            view.scrolled(cx);
        });
        self.slots.push(Slot { node, background, label, is_new: true, look: None });
    }

    fn forget_rows(&mut self, tree: &mut Tree) {
        for slot in &mut self.slots {
            (tree.data_mut(slot.node).0, slot.look) = (None, None);
        }
    }

    fn show_row(&mut self, cx: &mut Ctx<Self>, theme: &Theme, index: usize) {
        let (tree, count) = (&mut cx.tree, self.slots.len());
        let slot = &mut self.slots[index % count];
        let Slot { node, background, label, .. } = *slot;
        tree[node].visible = index < self.known.len;
        if index >= self.known.len {
            return;
        }
        let view = tree[self.control.node].content_size;
        let size = vec2((view.x - 2.0 * INSET).max(0.0), self.row_height);
        let below_top = (index + 1) as f64 * f64::from(size.y) - self.scroller.axes[1].offset;
        (tree[node].position, tree[node].content_size) =
            (vec2(INSET, view.y - INSET - below_top as f32) - 1.0, size);
        if tree[background].content_size != size {
            put(tree, background, size / 2.0, size);
        }
        let state = match self.control.state() {
            State::Pressed if self.pressed == Some(index) => State::Pressed,
            _ if self.hovered == Some(node) => State::Hovered,
            _ => State::Normal,
        };
        let look = (self.known.selected == Some(index), state);
        let old = slot.look.replace(look);
        if old != Some(look) {
            if old.is_none() {
                let text = theme.label(tree.text(label));
                relabel(tree, label, text);
                tree[label].position = vec2(theme.padding(), size.y / 2.0);
            }
            let (skin, ink) = if look.0 {
                (&theme.selected_row, theme.accent_text)
            } else {
                (&theme.row, theme.text)
            };
            skin.show(tree, background, state);
            tree[label].color = ink;
        }
        if tree.data_mut(node).0.replace(index) != Some(index) {
            let is_new = std::mem::take(&mut slot.is_new);
            cx.send(self.control.node, Row { index, node: node.untyped(), label, is_new });
        }
    }
}

impl View for ListView {
    type Settings = List;
    const CURSOR: Option<Cursor> = None;

    fn new(tree: &mut Tree, node: Id<List>) -> Self {
        let background = add_part(tree, node, Group.place(Place::fill()));
        let window = add_part(tree, node, Group.place(Place::fill().margin(1.0)));
        // In front of the list itself, for its rows to be hit.
        tree.set_z(window, 0);
        tree.set_clip(window, Some(Clip::Content));
        Self {
            control: Control::new(node),
            scroller: Scroller::new(tree, node.untyped()),
            background,
            window,
            slots: Vec::new(),
            row_height: 1.0,
            known: List::default(),
            is_own_edit: false,
            is_laid_out: false,
            hovered: None,
            pressed: None,
        }
    }

    fn control(&mut self) -> &mut Control<List> {
        &mut self.control
    }

    fn focusable(_: &List) -> Focusable {
        Focusable::Yes
    }

    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let list = cx.tree.data(self.control.node);
        let is_jump =
            *list != self.known && List { top_row: self.known.top_row, ..*list } == self.known;
        if !(std::mem::take(&mut self.is_own_edit) || is_jump) {
            theme.field.show(&mut cx.tree, self.background, State::Normal);
            self.scroller.restyle(&mut cx.tree, theme);
            cx.tree.set_natural_size(self.control.node, NATURAL_SIZE * theme.height);
            self.forget_rows(&mut cx.tree);
        }
    }

    fn draw(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        if !self.is_laid_out {
            return;
        }
        let (size, mut list): (Vec2, _) =
            (cx.tree[self.control.node].content_size, cx.tree.data(self.control.node).clone());
        let room = if size.y.is_finite() { size.y.max(0.0) } else { 0.0 };
        let asked = list.row_height.filter(|height| height.is_finite()).unwrap_or(theme.height);
        let height = asked.max(room / MOST_ROWS_SHOWN).max(1.0);
        list.selected = list.selected.filter(|&index| index < list.len);
        let old = std::mem::replace(&mut self.known, list.clone());
        let axis = &mut self.scroller.axes[1];
        axis.resize(room, list.len as f64 * f64::from(height) + 2.0 * f64::from(INSET));
        if std::mem::replace(&mut self.row_height, height) != height || list.top_row != old.top_row
        {
            axis.jump_to(list.top_row * f64::from(height));
        }
        if let Some(index) = list.selected.filter(|_| list.selected != old.selected) {
            self.reveal(cx, index);
        }
        let count = ((room / height).ceil() as usize + 1).min(list.len);
        if count > self.slots.len() {
            (self.slots.len()..count).for_each(|_| self.add_slot(cx));
        }
        self.scrolled(cx);
    }
}

impl Scrolling for ListView {
    fn scroller(&mut self) -> &mut Scroller {
        &mut self.scroller
    }

    fn scrolled(&mut self, cx: &mut Ctx<Self>) {
        let (offset, height) = (self.scroller.axes[1].offset, f64::from(self.row_height));
        self.edit(cx, |list| list.top_row = offset / height);
        let (first, theme) =
            (((offset - f64::from(INSET)) / height) as usize, cx.theme_of(cx.this()));
        for index in first..first.saturating_add(self.slots.len()) {
            self.show_row(cx, &theme, index);
        }
        self.scroller.place_bars(&mut cx.tree);
    }
}
