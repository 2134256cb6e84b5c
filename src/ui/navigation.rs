//! Turns keys and gamepads into moves of the focus and commands to the focused widget.

use super::control::Ticker;
use super::focus::{FocusState, focus_state, focusable, is_active, menu_around};
use super::theme::ThemeChanged;
use super::{FocusChanged, Focusable, Keystroke, Menu, Navigate};
use crate::{Behaviour, Ctx, Direction, Id, InputEvent, Key, KeyEvent, KeyState, Lifecycle, Phase};
use crate::{GamepadButton, GamepadChange, GamepadEvent, Rect, ScreenPoint, Side, TextEvent, Tree};
use glam::Vec2;

/// When a direction that is held on a gamepad first repeats, and how often after that.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.1;
/// A stick points one way from the first of these until it is back inside the second.
const STICK_PUSHED: f32 = 0.6;
const STICK_RESTING: f32 = 0.35;
/// How much further than it is a widget seems for lying off to the side.
const SIDEWAYS_COST: f32 = 8.0;

const DIRECTIONS: [(Direction, Key, GamepadButton); 4] = [
    (Direction::Left, Key::Left, GamepadButton::Left),
    (Direction::Right, Key::Right, GamepadButton::Right),
    (Direction::Up, Key::Up, GamepadButton::Up),
    (Direction::Down, Key::Down, GamepadButton::Down),
];

/// It is carried by the root of each scene that has a widget.
#[derive(Default)]
pub(super) struct Navigator {
    /// What a gamepad holds, and the seconds until that repeats.
    held: Option<(Direction, f32)>,
    stick: Option<Direction>,
    ticker: Ticker,
    /// The last key to go down, unless it did so in a text field.
    outside_key: Option<Key>,
    /// The frame of the last event, if that was a stroke of a key that went down outside a field.
    outside_stroke: Option<u64>,
}

impl Behaviour for Navigator {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let root = cx.this();
        // A key that it was too late to hear may have made the scene's first widget.
        self.outside_stroke = Some(cx.time.frame());
        cx.intercept(root, Self::hear);
        cx.on(root, |this, cx, _: &FocusChanged| this.ticker.start(cx, Self::tick));
        cx.on(root, |_, cx, command: &Navigate| {
            if let (&Navigate::Move(way), Some(from)) = (command, cx.focused()) {
                move_from(cx, from, way);
            }
        });
        cx.on_event(root, |_, cx, _: &ThemeChanged| {
            if let Some((_, ring)) = state(cx).focused.filter(|it| cx.tree.contains(it.1)) {
                cx.theme_of(ring).focus_ring.show(&mut cx.tree, ring);
            }
        });
        cx.on_lifecycle(root, |this, cx, step| {
            if step == Lifecycle::ExitStarted {
                this.let_go(cx);
                if is_typing(cx) {
                    cx.move_focus(None);
                }
            }
        });
    }
}

fn state(cx: &mut Ctx<Navigator>) -> &mut FocusState {
    let state = focus_state(&mut cx.tree);
    cx.tree.data_mut(state)
}

fn is_typing(cx: &Ctx<Navigator>) -> bool {
    cx.focused().is_some_and(|node| focusable(&cx.tree, node) == Focusable::ForText)
}

impl Navigator {
    fn let_go(&mut self, cx: &mut Ctx<Self>) {
        (self.held, self.stick) = (None, None);
        state(cx).taken_keys.clear();
    }

    fn tick(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        drop_lost_focus(cx);
        if cx.focused().is_none() {
            self.held = None;
            self.ticker.stop(cx);
        } else if let Some((way, wait)) = &mut self.held {
            *wait -= dt;
            if *wait <= 0.0 {
                *wait = REPEAT_INTERVAL;
                command(cx, Navigate::Move(*way));
            }
        }
    }

    /// Returns whether the game is not to hear of the event.
    fn hear(&mut self, cx: &mut Ctx<Self>, event: &InputEvent) -> bool {
        drop_lost_focus(cx);
        let follows_outside_stroke = self.outside_stroke.take() == Some(cx.time.frame());
        match *event {
            InputEvent::Key(event) => {
                self.note_stroke(cx, event);
                return hear_key(cx, event);
            }
            InputEvent::Gamepad(GamepadEvent { change, .. }) if cx.input.has_focus() => {
                return self.hear_gamepad(cx, change);
            }
            // The key that gives a field the focus does not also type in it.
            InputEvent::Text(TextEvent::Typed(_)) if follows_outside_stroke && is_typing(cx) => {
                return true;
            }
            InputEvent::Text(ref text) if is_typing(cx) => {
                cx.focused().into_iter().for_each(|node| cx.send(node, text.clone()));
                return true;
            }
            InputEvent::Touch { phase: Phase::Began, position, .. } => press(cx, Some(position)),
            InputEvent::MousePressed(_) => press(cx, cx.input.mouse()),
            InputEvent::Focus(false) => self.let_go(cx),
            _ => {}
        }
        false
    }

    fn note_stroke(&mut self, cx: &Ctx<Self>, KeyEvent { key, state }: KeyEvent) {
        if state == KeyState::Pressed {
            self.outside_key = (!is_typing(cx)).then_some(key);
        }
        let is_outside = self.outside_key == Some(key) || cx.input.is_held(key);
        self.outside_stroke = (is_outside && state != KeyState::Released).then(|| cx.time.frame());
    }

    fn hear_gamepad(&mut self, cx: &mut Ctx<Self>, change: GamepadChange) -> bool {
        match change {
            GamepadChange::Button(GamepadButton::South, KeyState::Pressed) => {
                return command(cx, Navigate::Activate);
            }
            GamepadChange::Button(button, state) => {
                if let Some(&(way, ..)) = DIRECTIONS.iter().find(|it| it.2 == button) {
                    return self.hold(cx, way, state == KeyState::Pressed);
                }
            }
            GamepadChange::Stick(Side::Left, tilt) => {
                let push = |way: &Direction| tilt.dot(way.to_vec2());
                if let Some(way) = self.stick.take_if(|way| push(way) < STICK_RESTING) {
                    self.hold(cx, way, false);
                }
                let strongest = DIRECTIONS
                    .map(|it| it.0)
                    .into_iter()
                    .max_by(|a, b| push(a).total_cmp(&push(b)));
                if let Some(way) =
                    strongest.filter(|way| self.stick.is_none() && push(way) > STICK_PUSHED)
                {
                    self.stick = Some(way);
                    self.hold(cx, way, true);
                }
            }
            GamepadChange::Disconnected => (self.held, self.stick) = (None, None),
            _ => {}
        }
        false
    }

    fn hold(&mut self, cx: &mut Ctx<Self>, way: Direction, is_down: bool) -> bool {
        self.held.take_if(|(held, _)| is_down || *held == way);
        let is_used = is_down && command(cx, Navigate::Move(way));
        self.held = is_used.then_some((way, REPEAT_DELAY)).or(self.held);
        is_used
    }
}

/// The pointer takes the focus from whatever it does not land on.
fn press(cx: &mut Ctx<Navigator>, at: Option<ScreenPoint>) {
    if let (Some(node), Some(at)) = (cx.focused(), at)
        && !(is_typing(cx) && cx.tree.hits_on_screen(at).iter().any(|hit| hit.node == node))
    {
        cx.move_focus(None);
    }
}

fn hear_key(cx: &mut Ctx<Navigator>, KeyEvent { key, state: motion }: KeyEvent) -> bool {
    let was_taken = state(cx).taken_keys.contains(&key);
    match motion {
        KeyState::Pressed | KeyState::Repeated if was_taken => {
            use_key(cx, key, true);
            true
        }
        KeyState::Pressed if !cx.input.is_held(key) && use_key(cx, key, false) => {
            state(cx).taken_keys.push(key);
            true
        }
        _ => {
            state(cx).taken_keys.retain(|&other| other != key);
            false
        }
    }
}

/// Returns whether the key was for the widgets.
fn use_key(cx: &mut Ctx<Navigator>, key: Key, repeats: bool) -> bool {
    use Key::*;
    let (stroke, typing) = (Keystroke { key, modifiers: cx.modifiers() }, is_typing(cx));
    let way = DIRECTIONS.iter().find(|it| it.1 == key).map(|it| it.0);
    match (key, cx.focused(), way) {
        (F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12, ..) => false,
        (Tab, ..) => !stroke.modifiers.alt && tab(cx, stroke.modifiers.shift),
        (Escape, Some(_), _) => {
            cx.move_focus(None);
            typing
        }
        (Up | Down, _, Some(way)) => command(cx, Navigate::Move(way)),
        (Enter | NumpadEnter, ..) => repeats || command(cx, Navigate::Activate),
        (_, Some(node), _) if typing || matches!(key, Home | End | PageUp | PageDown) => {
            cx.send(node, stroke);
            true
        }
        (Space, Some(_), _) => repeats || command(cx, Navigate::Activate),
        (.., Some(way)) => command(cx, Navigate::Move(way)),
        _ => false,
    }
}

/// Returns whether there was a widget to take it.
fn command(cx: &mut Ctx<Navigator>, command: Navigate) -> bool {
    let node = cx.focused().or_else(|| {
        let node = take_up(cx)?;
        // Waking the focus is all that a first move does.
        cx.move_focus(Some(node));
        (command == Navigate::Activate).then_some(node)
    });
    node.into_iter().for_each(|node| cx.send(node, command));
    cx.focused().is_some()
}

/// The widget that the arrow keys begin at when none has the focus, if they are not the game's.
fn take_up(cx: &mut Ctx<Navigator>) -> Option<Id> {
    // A lone field, such as one for chat, gives the keys back once it is left.
    let resume = state(cx).resume.filter(|&node| {
        let is_field = focusable(&cx.tree, node) == Focusable::ForText;
        is_active(&cx.tree, node) && !(is_field && menu_around(&cx.tree, node).is_none())
    });
    let menu = menus(cx).pop();
    if resume.is_none() && menu.is_none() {
        return None;
    }
    let (all, tree) = (candidates(cx), &cx.tree);
    let is_in_menu = |node: &Id| menu.is_some_and(|menu| tree.is_ancestor_of(menu, *node));
    // A menu that has opened in front comes before one that was in use.
    let resume = resume.filter(|node| is_in_menu(node) || menu_around(tree, *node).is_none());
    let nearest = resume.and_then(|old| {
        let center = |node| tree.world_bounding_box(node).center();
        let home = menu_around(tree, old);
        let neighbours = all.iter().copied().filter(|&node| menu_around(tree, node) == home);
        least_by(neighbours, |node| Some(center(node).distance(center(old))))
    });
    nearest.or(all.into_iter().find(is_in_menu))
}

fn menus(cx: &mut Ctx<Navigator>) -> Vec<Id<Menu>> {
    let state = focus_state(&mut cx.tree);
    let shown = cx.tree.data(state).menus.active(&cx.tree);
    shown.into_iter().filter_map(|menu| cx.tree.with_data(menu)).collect()
}

fn modal_menu(cx: &mut Ctx<Navigator>) -> Option<Id<Menu>> {
    menus(cx).into_iter().rfind(|&menu| cx.tree.data(menu).modal)
}

/// What can have the focus now, in the order of the tree.
fn candidates(cx: &mut Ctx<Navigator>) -> Vec<Id> {
    let (modal, state, tree) = (modal_menu(cx), focus_state(&mut cx.tree), &cx.tree);
    let mut all = tree.data(state).focusables.active(tree);
    all.retain(|&node| {
        focusable(tree, node) != Focusable::No
            && modal.is_none_or(|it| tree.is_ancestor_of(it, node))
    });
    let is_passed_over = |node: Id| {
        focusable(tree, node) == Focusable::IfEmpty
            && all.iter().any(|&it| tree.is_ancestor_of(node, it))
    };
    all.iter().copied().filter(|&node| !is_passed_over(node)).collect()
}

fn drop_lost_focus(cx: &mut Ctx<Navigator>) {
    let (Some((node, _)), state) = (state(cx).focused, focus_state(&mut cx.tree)) else { return };
    let tree = &cx.tree;
    let is_shut_out = |menu: Id| {
        let is_modal = tree.with_data::<Menu>(menu).is_some_and(|menu| tree.data(menu).modal);
        is_modal && is_active(tree, menu) && !tree.is_ancestor_of(menu, node)
    };
    // This runs every frame, so the menus are put in order only if one might matter.
    if !is_active(tree, node)
        || focusable(tree, node) == Focusable::No
        || tree.data(state).menus.iter().any(is_shut_out)
            && modal_menu(cx).is_some_and(|menu| !cx.tree.is_ancestor_of(menu, node))
    {
        cx.move_focus(None);
    }
}

fn tab(cx: &mut Ctx<Navigator>, backwards: bool) -> bool {
    let mut all = candidates(cx);
    if backwards {
        all.reverse();
    }
    let from = cx.focused().or(state(cx).resume);
    let after = all.iter().position(|&node| Some(node) == from).map_or(0, |at| at + 1);
    let next = all.get(after).or(all.first()).copied();
    cx.move_focus(next);
    next.is_some()
}

fn move_from(cx: &mut Ctx<Navigator>, from: Id, way: Direction) {
    let (all, tree) = (candidates(cx), &cx.tree);
    let (way, start) = (way.to_vec2(), screen_box(tree, from));
    let others = || all.iter().copied().filter(|&node| node != from);
    let within = |top: Id| others().filter(move |&node| tree.is_ancestor_of(top, node));
    let ahead = |node| separation(start, screen_box(tree, node), way).map(|it| it.x + it.y);
    let behind = |node| separation(start, screen_box(tree, node), -way).map(|it| it.y - it.x);
    let menu = menu_around(tree, from).map(Id::untyped);
    // What is scrolled out of sight comes before what lies beyond the scroll view's edge.
    let groups = tree.ancestors(from).into_iter();
    let mut groups =
        groups.filter(|&top| Some(top) == menu || focusable(tree, top) == Focusable::IfEmpty);
    let next = groups.find_map(|top| {
        least_by(within(top), ahead)
            .or_else(|| least_by(within(top).filter(|_| Some(top) == menu), behind))
    });
    if let Some(next) = next.or_else(|| least_by(others(), ahead)) {
        cx.move_focus(Some(next));
    }
}

/// With y up, so that directions are the player's whatever the camera does.
fn screen_box(tree: &Tree, node: Id) -> Rect {
    Rect::around(tree[node].content_rect().corners().map(|corner| {
        tree.view().convert_to_gl(tree.world_to_screen(tree.convert_to_world_space(node, corner)))
    }))
}

/// How far `to` lies that way from `from`, and the cost of its lying aside; `None` if it does not.
fn separation(from: Rect, to: Rect, way: Vec2) -> Option<Vec2> {
    let (apart, reach) = (to.center() - from.center(), (from.size() + to.size()) / 2.0);
    let (along, side) = (apart.dot(way), way.perp().abs());
    let aside = apart.dot(side).abs();
    let gap = along - reach.dot(way.abs());
    let least = from.size().min(to.size()).dot(way.abs());
    (gap > -least / 2.0)
        .then(|| Vec2::new(gap, SIDEWAYS_COST * (aside - reach.dot(side)).max(0.0) + aside / 100.0))
}

fn least_by(nodes: impl Iterator<Item = Id>, cost: impl Fn(Id) -> Option<f32>) -> Option<Id> {
    let costed = nodes.filter_map(|node| Some((cost(node)?, node)));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
}
