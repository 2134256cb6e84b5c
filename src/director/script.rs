//! Cutscenes as `async` blocks, polled by the scene itself.

use super::{Ctx, Scene};
use crate::action::Action;
use crate::callback::{CallbackId, Topic};
use crate::input::Pointer;
use crate::tree::Id;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

type Request<S> = Box<dyn FnOnce(&mut S, &mut Ctx<S>)>;

/// A [script](Ctx::script)'s way into its scene. Nothing stays borrowed across an `await`.
pub struct Script<S> {
    link: Rc<Link<S>>,
}

struct Link<S> {
    owner: Id,
    id: Cell<Option<CallbackId>>,
    requests: RefCell<VecDeque<Request<S>>>,
    errands: Errands,
}

/// What a script's parts ask of the scene as they are dropped, when they cannot reach it.
pub(super) enum Errand {
    Wake(CallbackId),
    /// In the next frame, or a loop that awaits something that is gone would never let this one end.
    WakeLater(CallbackId),
    Cancel(CallbackId),
}

pub(super) type Errands = Rc<RefCell<VecDeque<Errand>>>;

/// Takes a handler off another node once the script has its answer, or has ended without one.
struct Waiting {
    handler: Rc<Cell<Option<CallbackId>>>,
    errands: Errands,
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.errands.borrow_mut().extend(self.handler.get().map(Errand::Cancel));
    }
}

/// Wakes the script when it is dropped, answered or not, so that none waits for ever on an action
/// that was stopped or a node that is gone.
struct Reply<S, R> {
    answer: Rc<Cell<Option<R>>>,
    link: Rc<Link<S>>,
}

impl<S, R> Reply<S, R> {
    fn send(self, answer: R) {
        self.answer.set(Some(answer));
    }
}

impl<S, R> Drop for Reply<S, R> {
    fn drop(&mut self) {
        let answer = self.answer.take();
        let wake = if answer.is_some() { Errand::Wake } else { Errand::WakeLater };
        self.answer.set(answer);
        self.link.errands.borrow_mut().extend(self.link.id.get().map(wake));
    }
}

impl<S: Scene> Script<S> {
    /// Reads or changes the scene. No time passes.
    pub async fn with<R: 'static>(
        &self,
        closure: impl FnOnce(&mut S, &mut Ctx<S>) -> R + 'static,
    ) -> R {
        self.ask(|scene, cx, reply| reply.send(closure(scene, cx)))
            .await
            .expect("the closure always answers")
    }

    /// Runs an action and waits for it. Returns false, a frame later, if it was stopped or
    /// something else removed its node.
    pub async fn run<T>(&self, node: Id<T>, action: Action) -> bool {
        let node = node.untyped();
        self.ask(move |_, cx, reply| _ = cx.run(node, action).call(|_, _| reply.send(())))
            .await
            .is_some()
    }

    /// Waits for `seconds` of the owner's time, or with zero, for the next frame.
    pub async fn wait(&self, seconds: f32) {
        let owner = self.link.owner;
        self.ask(move |_, cx, reply| _ = cx.after(owner, seconds, |_, _| reply.send(()))).await;
    }

    /// Waits, looking once a frame, until `condition` holds.
    pub async fn until(&self, condition: impl Fn(&S, &Ctx<S>) -> bool + Clone + 'static) {
        loop {
            let condition = condition.clone();
            if self.with(move |scene, cx| condition(scene, cx)).await {
                return;
            }
            self.wait(0.0).await;
        }
    }

    /// Waits for a tap on a node; on the root, for one anywhere. `None` if the node is removed.
    pub async fn tap<T>(&self, node: Id<T>) -> Option<Pointer<T>> {
        let (node, waiting) = (
            node.untyped(),
            Waiting { handler: Rc::default(), errands: self.link.errands.clone() },
        );
        let handler = waiting.handler.clone();
        let tapped = self.ask(move |_, cx, reply| {
            let mut reply = Some(reply);
            handler.set(Some(cx.on_tap(node, move |_, _, e| {
                if let Some(reply) = reply.take() {
                    reply.send(e);
                }
            })));
        });
        tapped.await.map(Pointer::cast)
    }

    async fn ask<R: 'static>(
        &self,
        request: impl FnOnce(&mut S, &mut Ctx<S>, Reply<S, R>) + 'static,
    ) -> Option<R> {
        let answer = Rc::new(Cell::new(None));
        let (for_reply, link) = (answer.clone(), Rc::downgrade(&self.link));
        self.link.requests.borrow_mut().push_back(Box::new(move |scene, cx| {
            if let Some(link) = link.upgrade() {
                request(scene, cx, Reply { answer: for_reply, link });
            }
        }));
        std::future::poll_fn(|_| {
            if Rc::strong_count(&answer) == 1 { Poll::Ready(answer.take()) } else { Poll::Pending }
        })
        .await
    }
}

impl<S: Scene> Ctx<S> {
    /// Runs an `async` block that belongs to `owner` and ends early if that is removed. It starts
    /// as soon as the running callback returns, waits while `owner` is paused, and
    /// may await only its [`Script`]'s methods.
    ///
    /// ```
    /// # use nucifera::prelude::*;
    /// # fn intro(cx: &mut Ctx<()>, hero: Id, door: Id) {
    /// cx.script(hero, async move |script| {
    ///     script.run(hero, move_to(1.0, (400.0, 100.0))).await;
    ///     script.tap(door).await;
    ///     script.with(move |_, cx| cx.tree.remove(door)).await;
    /// });
    /// # }
    /// ```
    pub fn script<T>(
        &mut self,
        owner: Id<T>,
        body: impl AsyncFnOnce(Script<S>) + 'static,
    ) -> CallbackId {
        let errands = self.works.errands.clone();
        let link = Rc::new(Link {
            owner: owner.untyped(),
            id: Cell::new(None),
            requests: RefCell::default(),
            errands,
        });
        let (script, own) = (Script { link: link.clone() }, link.clone());
        let mut future = Box::pin(async move { body(script).await });
        let id = self.register(
            owner.untyped(),
            Topic::of::<Script<()>>(),
            0,
            move |scene, cx, (): &()| {
                if future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
                    own.id.take().into_iter().for_each(|id| cx.cancel(id));
                }
                for request in own.requests.take() {
                    request(scene, cx);
                }
            },
        );
        link.id.set(Some(id));
        link.errands.borrow_mut().push_back(Errand::Wake(id));
        id
    }
}
