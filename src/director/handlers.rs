//! Registering for input, custom events and lifecycle steps.

use super::{Ctx, Scene};
use crate::callback::{CallbackId, Topic};
use crate::input::{
    Claim, CloseRequest, Control, GamepadEvent, Gesture, InputEvent, KeyEvent, NamedPress,
    OneByOne, Pinch, Pointer, Swipe, TextEvent, Touch, Touches, Wheel,
};
use crate::tree::{Children, Id, Lifecycle};
use glam::Vec2;
use std::any::Any;
use std::cell::Cell;

/// Sets the game's own events apart from any that the runtime sends of the same type.
pub(super) const CUSTOM: u8 = u8::MAX;
const SENT: u8 = CUSTOM - 1;
/// With the type of the data that was edited.
pub(super) const EDITED: u8 = CUSTOM - 2;

pub(super) struct Resized;

/// What a listener that may take input is called with.
pub(super) struct Intercepted {
    pub event: InputEvent,
    pub is_taken: Cell<bool>,
}

macro_rules! pointer_handlers {
    ($($(#[$doc:meta])* $name:ident: $gesture:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name<T>(&mut self, node: Id<T>, mut handler: impl FnMut(&mut S, &mut Self, Pointer<T>) + 'static) -> CallbackId {
            let topic = Gesture::$gesture.topic();
            self.register(node.untyped(), topic, 0, move |scene, cx, e: &Pointer| handler(scene, cx, e.cast()))
        }
    )*};
}

/// # Hit-tested handlers
///
/// A pointer goes to the topmost shown node under it that has a handler, or an ancestor with one,
/// and stays with it while held. It then bubbles up until [stopped](Self::stop_propagation). The
/// root's handlers hear the whole design area.
impl<S: Scene> Ctx<S> {
    pointer_handlers! {
        /// A finger or any mouse button goes down on the node.
        on_press: Press,
        /// What was pressed on the node comes up, wherever that is, or is
        /// [cancelled](Pointer::cancelled). Each press gets exactly one.
        on_release: Release,
        /// A finger or the left button goes down and comes up on the node, having made no other
        /// gesture.
        on_tap: Tap,
        /// A second tap follows within 0.35 seconds. Both count as taps too.
        on_double_tap: DoubleTap,
        /// A press rests for half a second. It then makes no tap or drag.
        on_long_press: LongPress,
        /// A press moves. Only the innermost node with a drag or drop handler is dragged.
        on_drag: Drag,
        /// A drag of this node ends or is [cancelled](Pointer::cancelled).
        on_drop: Drop,
        /// The mouse comes to be over the node or one of its descendants, whichever moved.
        on_hover_in: HoverIn,
        /// The mouse stops being over the node and its descendants.
        on_hover_out: HoverOut,
    }

    /// The wheel turns over the node.
    pub fn on_wheel<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, Wheel<T>) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Gesture::Wheel.topic(), 0, move |scene, cx, e: &Wheel| {
            handler(scene, cx, Wheel { pointer: e.pointer.cast(), lines: e.lines });
        })
    }

    /// A press on the node goes at least 48 logical pixels and lifts within half a second.
    pub fn on_swipe<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, Swipe<T>) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Gesture::Swipe.topic(), 0, move |scene, cx, e: &Swipe| {
            handler(
                scene,
                cx,
                Swipe { pointer: e.pointer.cast(), direction: e.direction, velocity: e.velocity },
            );
        })
    }

    /// Two fingers on the node move, to zoom or to turn. A drag that the first had begun is cancelled.
    #[doc(alias = "on_rotate")]
    pub fn on_pinch<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, Pinch<T>) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Gesture::Pinch.topic(), 0, move |scene, cx, e: &Pinch| {
            handler(
                scene,
                cx,
                Pinch { pointer: e.pointer.cast(), scale: e.scale, rotation: e.rotation },
            );
        })
    }
}

/// # Listeners
///
/// These do no hit testing. They are called by priority, lowest first. Those at priority 0, the
/// default, go from the front node to the back one, and are silent while their node is hidden.
impl<S: Scene> Ctx<S> {
    /// cocos2d's one-by-one listener. It is offered each touch as it begins, and hears the rest of
    /// those that it claims, each ending in exactly one `Ended` or `Cancelled`.
    #[doc(alias = "EventListenerTouchOneByOne")]
    pub fn on_touch<T>(
        &mut self,
        node: Id<T>,
        listener: impl FnMut(&mut S, &mut Self, Touch) -> Claim + 'static,
    ) -> CallbackId {
        self.on_touch_with_priority(node, 0, listener)
    }

    /// As [`on_touch`](Self::on_touch): below 0 before every node, and above 0 after them.
    #[doc(alias = "addEventListenerWithFixedPriority")]
    pub fn on_touch_with_priority<T>(
        &mut self,
        node: Id<T>,
        priority: i32,
        mut listener: impl FnMut(&mut S, &mut Self, Touch) -> Claim + 'static,
    ) -> CallbackId {
        self.register(
            node.untyped(),
            Topic::of::<OneByOne>(),
            priority,
            move |scene, cx, e: &OneByOne| e.claim.set(listener(scene, cx, e.touch)),
        )
    }

    /// cocos2d's all-at-once listener. It hears together the touches that changed in the same way
    /// at the same time, leaving out those that were swallowed or taken by a node's handlers.
    #[doc(alias = "EventListenerTouchAllAtOnce")]
    pub fn on_touches<T>(
        &mut self,
        node: Id<T>,
        listener: impl FnMut(&mut S, &mut Self, &[Touch]) + 'static,
    ) -> CallbackId {
        self.on_touches_with_priority(node, 0, listener)
    }

    /// As [`on_touches`](Self::on_touches), with a fixed priority.
    pub fn on_touches_with_priority<T>(
        &mut self,
        node: Id<T>,
        priority: i32,
        mut listener: impl FnMut(&mut S, &mut Self, &[Touch]) + 'static,
    ) -> CallbackId {
        self.register(
            node.untyped(),
            Topic::of::<Touches>(),
            priority,
            move |scene, cx, e: &Touches| listener(scene, cx, &e.0),
        )
    }

    /// Hears keys go down and repeat, and then either come up or be cancelled.
    #[doc(alias = "EventListenerKeyboard")]
    pub fn on_key<T>(
        &mut self,
        node: Id<T>,
        mut listener: impl FnMut(&mut S, &mut Self, KeyEvent) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<KeyEvent>(), 0, move |scene, cx, &e| {
            listener(scene, cx, e)
        })
    }

    /// Hears each of the player's events before [`Input`](crate::Input) or any other listener
    /// does. If it returns true they never do, so a key whose press it takes is never held. It
    /// also hears, but cannot take, the window's events and gamepads' coming and going.
    ///
    /// The newest of these listeners goes first, whether or not its node is shown.
    pub fn intercept<T>(
        &mut self,
        node: Id<T>,
        mut listener: impl FnMut(&mut S, &mut Self, &InputEvent) -> bool + 'static,
    ) -> CallbackId {
        let topic = Topic::of::<Intercepted>();
        self.register(node.untyped(), topic, 0, move |scene, cx, e: &Intercepted| {
            e.is_taken.set(listener(scene, cx, &e.event))
        })
    }

    /// Hears text be typed, composed and pasted. A key that types is first heard by
    /// [`on_key`](Self::on_key).
    #[doc(alias = "IMEDelegate")]
    pub fn on_text<T>(
        &mut self,
        node: Id<T>,
        listener: impl FnMut(&mut S, &mut Self, &TextEvent) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<TextEvent>(), 0, listener)
    }

    /// Hears gamepads come, go and be used. A button that goes down then either comes up or is
    /// cancelled.
    #[doc(alias = "EventListenerController")]
    pub fn on_gamepad<T>(
        &mut self,
        node: Id<T>,
        mut listener: impl FnMut(&mut S, &mut Self, GamepadEvent) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<GamepadEvent>(), 0, move |scene, cx, &e| {
            listener(scene, cx, e)
        })
    }

    /// Hears a named input be pressed. Unlike an update, it runs while game time is paused.
    ///
    /// # Panics
    /// If the [bindings](crate::Input::bindings) do not know the name.
    #[track_caller]
    pub fn on_named_press<T>(
        &mut self,
        node: Id<T>,
        name: &str,
        mut listener: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        let is_meant = self.input.presses_of(name);
        self.register(node.untyped(), Topic::of::<NamedPress>(), 0, move |scene, cx, press| {
            if is_meant(press) {
                listener(scene, cx);
            }
        })
    }

    /// Takes the next key, mouse button, gamepad button or push of a stick, for rebinding. Nothing
    /// else hears that press. Fingers go on as usual.
    #[doc(alias = "capture", alias = "rebind")]
    pub fn on_next_control<T>(
        &mut self,
        node: Id<T>,
        listener: impl FnOnce(&mut S, &mut Self, Control) + 'static,
    ) -> CallbackId {
        let mut listener = Some(listener);
        self.register(node.untyped(), Topic::of::<Control>(), 0, move |scene, cx, &control| {
            if let Some(listener) = listener.take() {
                listener(scene, cx, control);
            }
        })
    }

    /// Hears the player try to close the window, which then stays open until the game
    /// [quits](Self::quit). With no such listener in the running scene, it closes at once.
    pub fn on_close<T>(
        &mut self,
        node: Id<T>,
        mut listener: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        let topic = Topic::of::<CloseRequest>();
        self.register(node.untyped(), topic, 0, move |scene, cx, CloseRequest| listener(scene, cx))
    }

    /// Hears every event before it is routed: the mouse wherever it is, focus and resizing too.
    #[doc(alias = "EventListenerMouse")]
    pub fn on_input<T>(
        &mut self,
        node: Id<T>,
        mut listener: impl FnMut(&mut S, &mut Self, InputEvent) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<InputEvent>(), 0, move |scene, cx, e| {
            listener(scene, cx, InputEvent::clone(e))
        })
    }
}

/// # Events
impl<S: Scene> Ctx<S> {
    /// Sends a value to this scene's listeners for its type, as soon as the running callback returns.
    #[doc(alias = "dispatchCustomEvent")]
    pub fn emit<E: Any>(&mut self, event: E) {
        self.works.events.push_back((None, Topic::kind_of::<E>(CUSTOM), Box::new(event)));
    }

    /// Hears each [emitted](Self::emit) `E`, in the order of registering, unless the node is paused.
    #[doc(alias = "addCustomEventListener")]
    pub fn on_event<T, E: Any>(
        &mut self,
        node: Id<T>,
        listener: impl FnMut(&mut S, &mut Self, &E) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::kind_of::<E>(CUSTOM), 0, listener)
    }

    /// Sends a value to the node's [listeners](Self::on) for its type, as soon as the running
    /// callback returns. It then bubbles up until [stopped](Self::stop_propagation).
    pub fn send<T, E: Any>(&mut self, node: Id<T>, event: E) {
        let topic = Topic::kind_of::<E>(SENT);
        self.works.events.push_back((Some(node.untyped()), topic, Box::new(event)));
    }

    /// Hears each `E` that is [sent](Self::send) to the node or one of its descendants, unless
    /// the node is paused.
    pub fn on<T, E: Any>(
        &mut self,
        node: Id<T>,
        listener: impl FnMut(&mut S, &mut Self, &E) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::kind_of::<E>(SENT), 0, listener)
    }

    /// Hears the node's content size once it is first laid out, and whenever it has changed,
    /// before the frame is drawn.
    pub fn on_resize<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, Vec2) + 'static,
    ) -> CallbackId {
        self.tree.watch_size(node.untyped());
        self.register(node.untyped(), Topic::of::<Resized>(), 0, move |scene, cx, &size| {
            handler(scene, cx, size)
        })
    }

    /// Hears that the node's `D` has been replaced, taken or [borrowed mutably](crate::Tree::data_mut),
    /// as soon as the code that did so returns. This lets a behaviour have public fields.
    pub fn on_edit<D: Any>(
        &mut self,
        node: Id<D>,
        mut handler: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        self.tree.watch_edits(node.untyped());
        self.register(node.untyped(), Topic::kind_of::<D>(EDITED), 0, move |scene, cx, &()| {
            handler(scene, cx)
        })
    }

    /// Hears that the node has gained or lost children, or that their order has changed, as soon
    /// as the code that did so returns.
    pub fn on_children_change<T>(
        &mut self,
        node: Id<T>,
        handler: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        self.on_edit(node.cast::<Children>(), handler)
    }

    /// Hears the node enter, leave and be cleaned up. If it is already on stage, the handler first
    /// hears it enter, so that entries and exits always pair up.
    pub fn on_lifecycle<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, Lifecycle) + 'static,
    ) -> CallbackId {
        use Lifecycle::*;
        let mut last = Exit;
        let id =
            self.register(node.untyped(), Topic::of::<Lifecycle>(), 0, move |scene, cx, &step| {
                if let (Exit, Enter)
                | (Enter, EnterFinished)
                | (Enter | EnterFinished, ExitStarted)
                | (ExitStarted, Exit)
                | (_, Cleanup) = (last, step)
                {
                    last = step;
                    handler(scene, cx, step);
                }
            });
        if self.tree.is_in_scene(node) {
            self.tree.announce_to(node.untyped(), Enter);
            self.tree.announce_to(node.untyped(), EnterFinished);
        }
        id
    }
}
