//! A text field's answers to the pointer, the keys and the input method.

use super::editing::Stride;
use super::line::{Draft, Line};
use super::{Selection, Submitted, TextChanged, TextField};
use crate::ui::control::{Control, Ticker, View, follow, take_drags, take_pointer};
use crate::ui::focus::focus_state;
use crate::ui::scroll::is_in_scroll_view;
use crate::ui::skin::add_part;
use crate::ui::{FocusChanged, Focusable, Keystroke, Navigate, Theme};
use crate::{Behaviour, Build, Ctx, Cursor, Group, Id, Key, Place, Pointer, Rect, TextEvent, Tree};
use glam::vec2;
use std::collections::VecDeque;

/// In the theme's heights.
const NATURAL_WIDTH: f32 = 6.0;
const BLINK_SECONDS: f32 = 1.0;
const MOST_UNDOS: usize = 100;

type Snapshot = (String, Selection);

pub(in crate::ui) struct FieldView {
    control: Control<TextField>,
    background: Id,
    line: Line,
    draft: Option<Draft>,
    /// The text as this last saw it, to tell when the game has replaced it.
    known: Snapshot,
    undos: VecDeque<Snapshot>,
    redos: Vec<Snapshot>,
    /// Whether the last edit typed a letter, so that the next is undone with it.
    is_in_word: bool,
    /// Whether the focus came by the pointer, which has put the caret where it should be.
    is_pointed_at: bool,
    since_edit: f32,
    ticker: Ticker,
}

impl Behaviour for FieldView {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        follow(self, cx);
        take_pointer(cx);
        take_drags(cx, |view, cx, e| view.point(cx, e, view.has_focus(cx)));
        cx.on_press(node, |view, cx, e| {
            // In a scroll view, a press may yet turn out to be a scroll.
            let is_sure = view.has_focus(cx) || !is_in_scroll_view(&cx.tree, e.node.untyped());
            if view.control.is_held_by(e.id) && is_sure {
                view.point(cx, e, cx.modifiers().shift);
            }
        });
        cx.on_tap(node, |view, cx, e| {
            if view.control.accepts_tap() && !view.has_focus(cx) {
                view.point(cx, e, false);
            }
        });
        cx.on_double_tap(node, |view, cx, e| {
            if view.control.accepts_tap() && view.draft.is_none() {
                let byte = view.line.letter_at(view.x_of(cx, e));
                view.edit(cx, |field| field.select_word(byte));
            }
        });
        cx.on(node, Self::follow_focus);
        cx.on(node, Self::hear_text);
        cx.on(node, Self::hear_key);
        cx.on(node, |view, cx, &command: &Navigate| {
            let field = view.control.node;
            if view.draft.is_some() {
                cx.stop_propagation();
            } else if command == Navigate::Activate {
                cx.send(field, Submitted { field, text: cx.tree.data(field).text.clone() });
            }
        });
    }
}

impl FieldView {
    fn has_focus(&self, cx: &Ctx<Self>) -> bool {
        cx.focused() == Some(self.control.node.untyped())
    }

    fn x_of(&self, cx: &Ctx<Self>, e: Pointer<Self>) -> f32 {
        let origin = cx.tree.convert_to_world_space(self.line.sheet, (0.0, 0.0));
        e.local.x - cx.tree.convert_to_node_space(e.node, origin).unwrap_or_default().x
    }

    fn point(&mut self, cx: &mut Ctx<Self>, e: Pointer<Self>, extends: bool) {
        self.is_pointed_at |= !self.has_focus(cx);
        cx.move_focus(Some(e.node.untyped()));
        if self.draft.is_none() {
            let byte = self.line.byte_at(self.x_of(cx, e));
            self.edit(cx, |field| field.put_caret(byte, extends));
        }
    }

    fn follow_focus(&mut self, cx: &mut Ctx<Self>, _: &FocusChanged) {
        let is_pointed_at = std::mem::take(&mut self.is_pointed_at);
        if self.has_focus(cx) {
            self.ticker.start(cx, Self::tick);
            self.tick(cx, 0.0);
            self.edit(cx, if is_pointed_at { |_: &mut _| {} } else { TextField::select_all });
        } else {
            self.ticker.stop(cx);
            self.draft = None;
            self.edit(cx, |_| {});
        }
    }

    /// Blinks the caret, and keeps the input method's window beside it.
    fn tick(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        if !self.has_focus(cx) {
            return self.ticker.stop(cx);
        }
        self.since_edit = (self.since_edit + dt) % BLINK_SECONDS;
        let (state, tree, caret) = (focus_state(&mut cx.tree), &mut cx.tree, self.line.caret);
        tree[caret].opacity = f32::from(self.since_edit < 0.6 * BLINK_SECONDS);
        tree.data_mut(state).is_typing = true;
        cx.window.text_input =
            Some(Rect::around(tree[caret].content_rect().corners().map(|corner| {
                cx.view
                    .convert_to_gl(tree.world_to_screen(tree.convert_to_world_space(caret, corner)))
            })));
    }

    /// Takes in what the game has done to the text and the selection.
    fn catch_up(&mut self, field: &mut TextField) {
        if field.text != self.known.0 {
            (self.undos, self.redos, self.is_in_word) = Default::default();
            if field.selection == self.known.1 {
                field.selection = Selection::at(field.text.len());
            }
            self.known.0.clone_from(&field.text);
        }
        field.selection = field.sound_selection();
        self.known.1 = field.selection;
    }

    /// Makes a change of the player's, and returns what was there if the text is not the same.
    fn change(
        &mut self,
        cx: &mut Ctx<Self>,
        edit: impl FnOnce(&mut TextField),
    ) -> Option<Snapshot> {
        let field = self.control.node;
        let settings = cx.tree.data_mut(field);
        // An earlier listener of this event may have edited it, which is reported only afterwards.
        self.catch_up(settings);
        edit(settings);
        let old = std::mem::replace(&mut self.known, (settings.text.clone(), settings.selection));
        (self.since_edit, self.is_in_word) = (0.0, false);
        (old.0 != self.known.0).then(|| {
            cx.send(field, TextChanged { field, text: self.known.0.clone() });
            old
        })
    }

    fn edit(&mut self, cx: &mut Ctx<Self>, edit: impl FnOnce(&mut TextField)) {
        if let Some(old) = self.change(cx, edit) {
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.undos.push_back(old);
            self.redos.clear();
        }
    }

    fn restore(&mut self, cx: &mut Ctx<Self>, snapshot: Option<Snapshot>) -> Option<Snapshot> {
        let snapshot = snapshot?;
        self.change(cx, |field| (field.text, field.selection) = snapshot)
    }

    fn hear_text(&mut self, cx: &mut Ctx<Self>, event: &TextEvent) {
        match event {
            TextEvent::Typed(text) if self.is_in_word && !text.starts_with(' ') => {
                self.change(cx, |field| field.insert(text));
                self.is_in_word = true;
            }
            TextEvent::Typed(text) | TextEvent::Pasted(text) => {
                self.draft = None;
                self.edit(cx, |field| field.insert(text));
                self.is_in_word = matches!(event, TextEvent::Typed(_));
            }
            TextEvent::Composing { text, cursor } => {
                let caret = cursor.as_ref().map(|cursor| cursor.end);
                self.draft = (!text.is_empty()).then(|| Draft { text: text.clone(), caret });
                self.edit(
                    cx,
                    if text.is_empty() {
                        |_: &mut _| {}
                    } else {
                        |field: &mut TextField| field.insert("")
                    },
                );
            }
        }
    }

    fn hear_key(&mut self, cx: &mut Ctx<Self>, &Keystroke { key, modifiers: held }: &Keystroke) {
        cx.stop_propagation();
        if self.draft.is_some() {
            return;
        }
        let stride = match (held.command, held.control || held.alt) {
            (true, _) => Stride::Line,
            (false, true) => Stride::Word,
            (false, false) => Stride::Letter,
        };
        // AltGr, which types, is reported as Control and Alt on some systems.
        let is_shortcut = (held.control || held.command) && !held.alt;
        match (key, is_shortcut, held.shift) {
            (Key::C | Key::Insert, true, _) => self.copy(cx),
            (Key::X, true, _) | (Key::Delete, false, true) => {
                self.copy(cx);
                self.edit(cx, |field| field.insert(""));
            }
            (Key::V, true, _) | (Key::Insert, false, true) => cx.window.paste(),
            (Key::A, true, _) => self.edit(cx, TextField::select_all),
            (Key::Z, true, false) => {
                let earlier = self.undos.pop_back();
                let undone = self.restore(cx, earlier);
                self.redos.extend(undone);
            }
            (Key::Y, true, _) | (Key::Z, true, true) => {
                let later = self.redos.pop();
                let redone = self.restore(cx, later);
                self.undos.extend(redone);
            }
            (Key::Left | Key::Right, _, extends) => {
                let forwards = (key == Key::Right) != self.line.is_rtl();
                self.edit(cx, |field| field.move_caret(stride, forwards, extends));
            }
            (Key::Home | Key::End, _, extends) => {
                self.edit(cx, |field| field.move_caret(Stride::Line, key == Key::End, extends));
            }
            (Key::Backspace | Key::Delete, ..) => {
                self.edit(cx, |field| field.erase(stride, key == Key::Delete));
            }
            _ => {}
        }
    }

    fn copy(&self, cx: &mut Ctx<Self>) {
        let field = cx.tree.data(self.control.node);
        if !field.secret && !field.selected_text().is_empty() {
            cx.window.copy(field.selected_text());
        }
    }
}

impl View for FieldView {
    type Settings = TextField;
    const CURSOR: Option<Cursor> = Some(Cursor::Text);

    fn new(tree: &mut Tree, node: Id<TextField>) -> Self {
        Self {
            control: Control::new(node),
            background: add_part(tree, node, Group.place(Place::fill())),
            line: Line::new(tree, node.untyped()),
            draft: None,
            known: Snapshot::default(),
            undos: VecDeque::new(),
            redos: Vec::new(),
            is_in_word: false,
            is_pointed_at: false,
            since_edit: 0.0,
            ticker: Ticker::default(),
        }
    }

    fn control(&mut self) -> &mut Control<TextField> {
        &mut self.control
    }

    fn focusable(field: &TextField) -> Focusable {
        if field.enabled { Focusable::ForText } else { Focusable::No }
    }

    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let (tree, node) = (&mut cx.tree, self.control.node);
        let mut field = tree.data(node).clone();
        self.catch_up(&mut field);
        if tree.data(node).selection != field.selection {
            tree.data_mut(node).selection = field.selection;
        }
        self.line.set_text(tree, theme, &field, self.draft.as_ref());
        tree.set_natural_size(node, vec2(NATURAL_WIDTH, 1.0) * theme.height);
    }

    fn draw(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let (state, focus) =
            (self.control.state(), self.has_focus(cx).then_some(self.draft.as_ref()));
        theme.field.show(&mut cx.tree, self.background, state);
        self.line.draw(&mut cx.tree, theme, self.control.node, state, focus);
    }
}
