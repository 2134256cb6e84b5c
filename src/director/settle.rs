//! Delivering what game code has caused, once that code has returned.

use super::behaviour::Starter;
use super::ctx::Parts;
use super::handlers::{EDITED, Resized};
use super::script::Errand;
use crate::action::Timer;
use crate::callback::{Topic, call, invoke};
use crate::tree::{Id, Lifecycle, Notice};
use smallvec::SmallVec;
use std::any::Any;

use super::host::AnyScene;

/// Handlers that keep resizing nodes in answer to each other are cut short after this many layouts.
const MOST_LAYOUTS: usize = 32;

impl Parts<'_> {
    #[inline]
    pub(super) fn is_unsettled(&self) -> bool {
        let works = &*self.works;
        let is_quiet = works.events.is_empty()
            && works.actions.released.is_empty()
            && works.errands.borrow().is_empty();
        !works.is_settling && (self.tree.has_notices() || !is_quiet)
    }
}

/// Delivers what game code has caused, and what that causes in turn.
pub(super) fn settle(host: &mut dyn AnyScene) {
    host.parts().works.is_settling = true;
    let mut layouts = 0;
    loop {
        let Parts { tree, works, .. } = host.parts();
        while let Some(callback) = works.actions.released.pop() {
            works.cancel(callback);
        }
        if let Some((node, starter)) = tree.next_starter::<Starter>() {
            if tree.contains(node) {
                starter.0(host, node);
            }
        } else if let Some((node, notice)) = tree.next_notice() {
            heed(host, node, notice);
        } else if let Some((node, topic, event)) = works.events.pop_front() {
            tell(host, node, topic, &*event);
        } else if let Some(errand) = { works.errands.borrow_mut().pop_front() } {
            match errand {
                Errand::Wake(script) if works.callbacks.is_listening(script, tree) => {
                    _ = call(host, script, &())
                }
                Errand::Wake(script) | Errand::WakeLater(script) => {
                    works.parked_scripts.extend(works.callbacks.contains(script).then_some(script))
                }
                Errand::Cancel(handler) => works.cancel(handler),
            }
        } else if layouts < MOST_LAYOUTS && tree.lay_out() {
            layouts += 1;
        } else {
            break;
        }
    }
    host.parts().works.is_settling = false;
}

/// Gives an event to the whole scene's listeners, or to those of a node and its ancestors.
fn tell(host: &mut dyn AnyScene, node: Option<Id>, topic: Topic, event: &dyn Any) {
    let (tree, callbacks) = host.registry();
    let listeners: SmallVec<[_; 8]> = match node {
        None => callbacks.on(topic).map(|(_, listener)| listener).collect(),
        Some(node) => {
            let first = tree.is_readable(node).then_some(node);
            let lineage = std::iter::successors(first, |&below| tree.parent(below));
            lineage.flat_map(|node| callbacks.of(node, topic)).collect()
        }
    };
    let mut stopped_at = None;
    for listener in listeners {
        // As with a pointer, the rest of the node's own listeners still hear it.
        if stopped_at.is_some_and(|owner| node.is_none() || owner != listener.owner) {
            break;
        }
        let (tree, callbacks) = host.registry();
        if callbacks.is_listening(listener, tree) && call(host, listener, event) {
            stopped_at = Some(listener.owner);
        }
    }
}

/// Calls a live node's handlers of a topic, whether or not it is paused.
fn inform(host: &mut dyn AnyScene, node: Id, topic: Topic, argument: &dyn Any) {
    for handler in host.registry().1.of(node, topic).collect::<SmallVec<[_; 4]>>() {
        if host.registry().1.is_enabled(handler) {
            call(host, handler, argument);
        }
    }
}

fn heed(host: &mut dyn AnyScene, node: Id, notice: Notice) {
    use Lifecycle::*;
    let Parts { tree, works, .. } = host.parts();
    let step = match notice {
        Notice::Lifecycle(step) => step,
        Notice::Resized => {
            if let Some(size) = tree.get(node).map(|node| node.content_size) {
                inform(host, node, Topic::of::<Resized>(), &size);
            }
            return;
        }
        Notice::Edited(kind) => {
            inform(host, node, Topic::of_type(kind, EDITED), &());
            return host.parts().tree.finish_edit(node, kind);
        }
        Notice::PaceChanged => {
            for timer in works.callbacks.of(node, Topic::of::<Timer>()) {
                works.timers.set_pace(timer, works.now, tree.pace(node));
            }
            return;
        }
    };
    // A node has entered no further than its scene has.
    let is_due = matches!(
        (step, works.last_step),
        (Enter, Some(Enter | EnterFinished))
            | (EnterFinished, Some(EnterFinished))
            | (ExitStarted | Exit | Cleanup, _)
    );
    for handler in
        works.callbacks.of(node, Topic::of::<Lifecycle>()).filter(|_| is_due).collect::<Vec<_>>()
    {
        if host.registry().1.is_enabled(handler) {
            invoke(host, handler, &step);
        }
    }
    if step == Cleanup {
        let Parts { tree, works, .. } = host.parts();
        works.actions.stop(tree, node.into());
        works.end_behaviours_of(node);
        while let Some(callback) = works.callbacks.first_of(node) {
            works.cancel(callback);
        }
    }
}
