//! Reusable parts that nodes carry.
//!
//! A behaviour's code is lent a `Ctx` of its own type, so that all of a scene's methods are its
//! too. That is an empty stand-in, which trades fields with the scene's for the length of a call.

use super::ctx::{Fields, Works};
use super::host::AnyScene;
use super::{Ctx, Scene};
use crate::assets::Assets;
use crate::callback::{CallbackId, Closure};
use crate::geometry::Color;
use crate::prefab::Saveable;
use crate::tree::{Blueprint, Build, Id, Tree};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId, type_name};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A reusable part that a node carries: the counterpart of a cocos2d `Node` subclass.
///
/// It is a small scene of its own. Its handlers, updates, timers and actions are registered with
/// the methods that a scene uses, and are lent the behaviour in the scene's place, so it works in
/// any scene. They all end when its node is removed. It costs nothing between calls.
///
/// ```
/// use nucifera::prelude::*;
///
/// struct Crate { hits_left: u32 }
/// struct Broke;
///
/// impl Behaviour for Crate {
///     fn start(&mut self, cx: &mut Ctx<Self>) {
///         cx.on_tap(cx.this(), |this, cx, e| {
///             this.hits_left -= 1;
///             if this.hits_left == 0 {
///                 cx.send(e.node, Broke);
///             }
///         });
///     }
/// }
///
/// fn build(cx: &mut Ctx<()>) {
///     let square = ColorRect::new(40.0, 40.0, Color::RED).behaviour(Crate { hits_left: 3 });
///     let square = cx.tree.add(cx.tree.root(), square);
///     cx.on(square, move |_, cx, _: &Broke| cx.tree.remove(square));
/// }
/// ```
///
/// Others reach it as [data](Tree::data) of its node. While its own code runs, it is not there.
#[doc(alias = "Component", alias = "Behavior")]
pub trait Behaviour: Sized + 'static {
    /// Called once, as soon as the code that gave it to a node returns. The node has its
    /// children by then, but may be detached.
    fn start(&mut self, cx: &mut Ctx<Self>);
}

/// This is what lets a behaviour use a context, and any function that is generic over scenes.
#[diagnostic::do_not_recommend]
impl<B: Behaviour> Scene for B {}

/// Gives a [`Behaviour`] to whatever [`Tree::add`] accepts.
pub trait BuildBehaviour: Build {
    /// As [`Tree::attach`]: the new node's handle is an `Id<B>`.
    fn behaviour<B: Behaviour>(self, behaviour: B) -> Blueprint<B> {
        self.data(behaviour).finished_by(|tree, id| tree.ask_to_start(id, Starter(start::<B>)))
    }
}

impl<T: Build> BuildBehaviour for T {}

impl Tree {
    /// Gives a node a behaviour, in place of any of the same type, whose callbacks end.
    /// [`take_data`](Self::take_data) takes it away again.
    #[doc(alias = "addComponent")]
    #[track_caller]
    pub fn attach<T, B: Behaviour>(&mut self, id: Id<T>, behaviour: B) -> Id<B> {
        let id = self.insert_data(id, behaviour);
        self.ask_to_start(id.untyped(), Starter(start::<B>));
        id
    }
}

impl Assets {
    /// As [`register_data`](Self::register_data), for a behaviour: each instance gets a copy, which
    /// is started. Mark what `start` fills in with `#[serde(skip)]`.
    #[track_caller]
    pub fn register_behaviour<B: Behaviour + Saveable>(&mut self, name: &'static str) {
        self.register_own::<B>(name, |tree, id, behaviour| {
            _ = tree.attach(id, behaviour.0.clone())
        });
    }
}

impl<B: Behaviour> Ctx<B> {
    /// The node that carries the running behaviour.
    ///
    /// # Panics
    /// If the behaviour is being run as a scene.
    #[track_caller]
    pub fn this(&self) -> Id<B> {
        match &self.works.behaviours.running {
            Some(carrier) => carrier.node.cast(),
            None => panic!("{} is a behaviour, not a scene; give it to a node", type_name::<B>()),
        }
    }
}

pub(super) type FieldsOf = fn(&mut dyn Any) -> Fields<'_>;
pub(super) type TypedClosure<B> = Box<dyn FnMut(&mut B, &mut Ctx<B>, &dyn Any)>;

/// Starts one type of behaviour on a node.
pub(super) struct Starter(pub fn(&mut dyn AnyScene, Id));

/// One behaviour on one node.
pub(super) struct Carrier {
    node: Id,
    fields_of: FieldsOf,
    /// A `RefCell<Ctx<B>>`, shared by all of the type.
    stand_in: Rc<dyn Any>,
    /// They may belong to other nodes.
    callbacks: RefCell<Vec<CallbackId>>,
}

#[derive(Default)]
pub(super) struct Behaviours {
    pub running: Option<Rc<Carrier>>,
    carriers: BTreeMap<(usize, Option<TypeId>), Rc<Carrier>>,
    stand_ins: FxHashMap<TypeId, Rc<dyn Any>>,
}

fn start<B: Behaviour>(host: &mut dyn AnyScene, node: Id) {
    let (fields_of, kind) = (host.fields_of(), TypeId::of::<B>());
    let parts = host.parts();
    let view = *parts.view;
    let stand_in = parts.works.behaviours.stand_ins.entry(kind);
    let stand_in = stand_in
        .or_insert_with(|| Rc::new(RefCell::new(Ctx::<B>::new(view, Color::BLACK))))
        .clone();
    let carrier = Rc::new(Carrier { node, fields_of, stand_in, callbacks: RefCell::default() });
    parts.tree.watch(node);
    let key = (node.index(), Some(kind));
    if let Some(old) = parts.works.behaviours.carriers.insert(key, carrier.clone()) {
        old.end(parts.works);
    }
    carrier.run(host, &mut B::start);
}

impl Carrier {
    pub fn wrap<B: 'static>(self: Rc<Self>, mut closure: TypedClosure<B>) -> Closure {
        Box::new(move |host, argument| self.run(host, &mut |this, cx| closure(this, cx, argument)))
    }

    pub fn adopt(&self, callback: CallbackId, works: &Works) {
        let callbacks = &mut *self.callbacks.borrow_mut();
        if callbacks.len() == callbacks.capacity() {
            callbacks.retain(|&old| works.callbacks.contains(old));
            callbacks.reserve(callbacks.len());
        }
        callbacks.push(callback);
    }

    fn end(&self, works: &mut Works) {
        self.callbacks.take().into_iter().for_each(|callback| works.cancel(callback));
    }

    fn run<B: 'static>(
        self: &Rc<Self>,
        host: &mut dyn Any,
        code: &mut dyn FnMut(&mut B, &mut Ctx<B>),
    ) {
        let mut scene = (self.fields_of)(host);
        let Some(mut behaviour) = scene.tree.lend_data::<B>(self.node) else {
            return self.end(scene.works);
        };
        let stand_in = self.stand_in.downcast_ref::<RefCell<Ctx<B>>>();
        let cx = &mut *stand_in.expect("it is keyed by its behaviour's type").borrow_mut();
        scene.works.behaviours.running = Some(self.clone());
        scene.trade(cx.fields());
        code(&mut behaviour, cx);
        scene.trade(cx.fields());
        scene.works.behaviours.running = None;
        scene.tree.return_data(self.node, behaviour);
    }
}

impl Works {
    pub fn end_behaviours_of(&mut self, node: Id) {
        while let Some((&key, _)) = self.behaviours.carriers.range((node.index(), None)..).next()
            && key.0 == node.index()
            && let Some(carrier) = self.behaviours.carriers.remove(&key)
        {
            carrier.end(self);
        }
    }
}
