use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};

/// State that outlives every scene: one value of each type.
///
/// ```
/// # use nucifera::prelude::*;
/// #[derive(Default)]
/// struct Best(u32);
///
/// fn record(cx: &mut Ctx<()>, score: u32) {
///     let best = cx.shared.get_or_default::<Best>();
///     best.0 = best.0.max(score);
/// }
/// ```
#[derive(Default)]
pub struct Shared(FxHashMap<TypeId, Box<dyn Any>>);

impl Shared {
    /// The value, if there is one.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// The value, if there is one.
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.0.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The value, which starts as its default.
    pub fn get_or_default<T: Any + Default>(&mut self) -> &mut T {
        let value = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        value.downcast_mut().expect("it is keyed by its own type")
    }

    /// Stores a value, and returns the one that it replaces.
    pub fn insert<T: Any>(&mut self, value: T) -> Option<T> {
        let old = self.remove();
        self.0.insert(TypeId::of::<T>(), Box::new(value));
        old
    }

    /// Takes the value out.
    pub fn remove<T: Any>(&mut self) -> Option<T> {
        self.0.remove(&TypeId::of::<T>())?.downcast().ok().map(|value| *value)
    }
}
