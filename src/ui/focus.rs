//! Which widget the keyboard and the gamepad work.

use super::Menu;
use super::navigation::Navigator;
use super::skin::add_part;
use super::theme::RING_GAP;
use crate::{Build, Ctx, Direction, Group, Id, Key, Place, Scene, Tree};
use serde::{Deserialize, Serialize};
use std::mem::take;

/// Whether a node can have the focus. `true` and `false` convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Focusable {
    /// It is skipped.
    No,
    /// While it has the focus it is sent each [`Navigate`], and a [`Keystroke`] for Home, End,
    /// Page Up and Page Down.
    Yes,
    /// While it has the focus it is sent each [`Keystroke`] and [`TextEvent`](crate::TextEvent),
    /// and the game hears no key but the function keys.
    ForText,
    /// As `Yes`, but only while nothing under it can have the focus.
    IfEmpty,
}

impl From<bool> for Focusable {
    fn from(is_focusable: bool) -> Self {
        if is_focusable { Self::Yes } else { Self::No }
    }
}

/// [Sent](Ctx::send) from a node that has gained or lost the focus.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FocusChanged {
    /// Which one.
    pub node: Id,
    /// Whether it has the focus now.
    pub is_focused: bool,
}

/// [Sent](Ctx::send) to the focused node for a key or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Navigate {
    /// An arrow key, the directional pad or the left stick. Unless it is
    /// [stopped](Ctx::stop_propagation), the focus moves that way.
    Move(Direction),
    /// Enter, Space or the south button.
    Activate,
}

/// [Sent](Ctx::send) to the focused node for a key that goes down or repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Keystroke {
    /// Which key.
    pub key: Key,
    /// What is held with it.
    pub modifiers: Modifiers,
}

/// Which modifier keys are held, on either side of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub control: bool,
    /// Alt, or Option.
    pub alt: bool,
    /// Command, or the Windows key.
    pub command: bool,
}

/// Nodes, of which those that are gone are dropped before the list grows.
#[derive(Default)]
pub(super) struct Roster(Vec<Id>);

impl Roster {
    pub fn add(&mut self, node: Id, tree: &Tree) {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|&old| tree.contains(old));
            self.0.reserve(self.0.len());
        }
        self.0.push(node);
    }

    pub fn iter(&self) -> impl Iterator<Item = Id> {
        self.0.iter().copied()
    }

    /// Those that are shown and not paused, back to front.
    pub fn active(&self, tree: &Tree) -> Vec<Id> {
        tree.in_draw_order(self.iter().filter(|&node| is_active(tree, node)))
    }
}

/// It is data of the root, apart from the navigator, so that any code can reach it.
#[derive(Default)]
pub(super) struct FocusState {
    /// With its ring.
    pub focused: Option<(Id, Id)>,
    /// Where the arrow keys take up again. Without one, and outside a menu, they are the game's.
    pub resume: Option<Id>,
    pub focusables: Roster,
    pub menus: Roster,
    /// Those that are down, and that the game has not heard of.
    pub taken_keys: Vec<Key>,
    /// Whether the window's text input is on for the focused node.
    pub is_typing: bool,
}

pub(super) fn focus_state(tree: &mut Tree) -> Id<FocusState> {
    let root = tree.root();
    tree.with_data(root).unwrap_or_else(|| {
        tree.attach(root, Navigator::default());
        tree.insert_data(root, FocusState::default())
    })
}

pub(super) fn is_active(tree: &Tree, node: Id) -> bool {
    tree.is_shown(node) && !tree.is_paused(node)
}

/// Marks a node that is in the roster of focusables. What the game has said of the node is apart
/// from this, as its [`Focusable`] data.
pub(super) struct Enrolled {
    /// What its widget says, if it is one.
    pub as_widget: Option<Focusable>,
}

pub(super) fn enrol(tree: &mut Tree, node: Id) -> &mut Enrolled {
    let enrolled = tree.with_data(node).unwrap_or_else(|| {
        let state = focus_state(tree);
        let mut focusables = take(&mut tree.data_mut(state).focusables);
        focusables.add(node, tree);
        tree.data_mut(state).focusables = focusables;
        tree.insert_data(node, Enrolled { as_widget: None })
    });
    tree.data_mut(enrolled)
}

pub(super) fn set_own_focusable(tree: &mut Tree, node: Id, focusable: &Focusable) {
    enrol(tree, node);
    tree.insert_data(node, *focusable);
}

pub(super) fn focusable(tree: &Tree, node: Id) -> Focusable {
    let as_widget = tree.with_data::<Enrolled>(node).and_then(|node| tree.data(node).as_widget);
    match tree.with_data(node).map(|node| *tree.data(node)) {
        Some(Focusable::No) => Focusable::No,
        own => as_widget.or(own).unwrap_or(Focusable::No),
    }
}

pub(super) fn menu_around(tree: &Tree, node: Id) -> Option<Id<Menu>> {
    tree.nearest_with_data(node)
}

/// # Focus
impl<S: Scene> Ctx<S> {
    /// The widget that the keyboard and the gamepad work.
    pub fn focused(&self) -> Option<Id> {
        let state = self.tree.with_data::<FocusState>(self.tree.root())?;
        self.tree.data(state).focused.map(|(node, _)| node).filter(|&node| self.tree.contains(node))
    }

    /// Gives a widget the focus, and so the arrow keys and the gamepad to the widgets around it.
    /// It loses the focus when it is hidden, disabled, paused or removed.
    #[doc(alias = "requestFocus", alias = "setFocused")]
    #[track_caller]
    pub fn focus<T>(&mut self, node: Id<T>) {
        let state = focus_state(&mut self.tree);
        self.tree.data_mut(state).resume = Some(node.untyped());
        self.move_focus(Some(node.untyped()));
    }

    /// Leaves nothing focused, and outside a menu gives the keys back to the game.
    pub fn clear_focus(&mut self) {
        let state = focus_state(&mut self.tree);
        self.tree.data_mut(state).resume = None;
        self.move_focus(None);
    }

    /// Lets a node of the game's own take the focus as a widget does, or stops that. A widget can
    /// be kept from the focus in this way too. Prefabs keep it.
    #[track_caller]
    pub fn set_focusable<T>(&mut self, node: Id<T>, focusable: impl Into<Focusable>) {
        set_own_focusable(&mut self.tree, node.untyped(), &focusable.into());
    }

    /// Which modifier keys are held, counting those that a text field keeps from the game.
    pub fn modifiers(&self) -> Modifiers {
        let state = self.tree.with_data::<FocusState>(self.tree.root());
        let taken = state.map_or(&[][..], |state| &self.tree.data(state).taken_keys);
        let any =
            |keys: [Key; 2]| keys.iter().any(|key| taken.contains(key) || self.input.is_held(*key));
        Modifiers {
            shift: any([Key::ShiftLeft, Key::ShiftRight]),
            control: any([Key::ControlLeft, Key::ControlRight]),
            alt: any([Key::AltLeft, Key::AltRight]),
            command: any([Key::SuperLeft, Key::SuperRight]),
        }
    }

    /// Makes the arrow keys go on from this widget, if they are the widgets' at all.
    pub(super) fn resume_focus_at(&mut self, node: Id) {
        let state = focus_state(&mut self.tree);
        let is_steered =
            self.tree.data(state).resume.is_some_and(|old| {
                self.tree.is_shown(old) && menu_around(&self.tree, old).is_none()
            });
        if is_steered || menu_around(&self.tree, node).is_some() {
            self.tree.data_mut(state).resume = Some(node);
        }
    }

    #[track_caller]
    pub(super) fn move_focus(&mut self, to: Option<Id>) {
        let state = focus_state(&mut self.tree);
        if self.tree.data(state).focused.map(|(node, _)| node) == to {
            return;
        }
        if take(&mut self.tree.data_mut(state).is_typing) {
            self.window.text_input = None;
        }
        if let Some((node, ring)) = self.tree.data_mut(state).focused.take() {
            self.tree.remove(ring);
            self.send(node, FocusChanged { node, is_focused: false });
        }
        if let Some(node) = to {
            let margin = if self.tree.clip(node).is_some() { 1.0 } else { -RING_GAP };
            let ring = add_part(&mut self.tree, node, Group.place(Place::fill().margin(margin)));
            self.tree.set_z(ring, i32::MAX);
            self.theme_of(node).focus_ring.show(&mut self.tree, ring);
            self.tree.data_mut(state).focused = Some((node, ring));
            self.resume_focus_at(node);
            self.send(node, FocusChanged { node, is_focused: true });
        }
    }
}
