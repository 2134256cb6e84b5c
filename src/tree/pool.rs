//! Vectors with typed, four-byte indices. Unlike a slot map they keep no generations, which the
//! tree's inner links do not need and its hot loops cannot afford.

use crate::memory::{prefetch, reserve};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// An index to a `T`. `Option<Key<T>>` takes no more room.
pub(super) struct Key<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Key<T> {
    pub const FIRST: Self = Self(NonZeroU32::MIN, PhantomData);

    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Copy for Key<T> {}

impl<T> Clone for Key<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Key<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Key<T> {}

impl<T> PartialOrd for Key<T> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Key<T> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

/// One value for each `K`, which is a node unless stated.
pub(super) struct Column<T, K = super::Node>(Vec<T>, PhantomData<fn() -> K>);

impl<T, K> Default for Column<T, K> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<T, K> Column<T, K> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(&self, key: Key<K>) -> Option<&T> {
        self.0.get(key.index())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key<K>) {
        self.get(key).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// Overwrites a value, or appends it if `key` is one past the end.
    #[inline]
    pub fn put(&mut self, key: Key<K>, value: T) {
        if key.index() < self.0.len() {
            self[key] = value;
        } else {
            self.make_room(key.index() + 1);
            self.0.push(value);
        }
    }

    #[inline]
    fn make_room(&mut self, len: usize) {
        if len > self.0.capacity() {
            reserve(&mut self.0, len);
        }
    }

    /// Puts back the default, if the column reaches that far.
    #[inline]
    pub fn reset(&mut self, key: Key<K>)
    where
        T: Default,
    {
        if let Some(value) = self.0.get_mut(key.index()) {
            *value = T::default();
        }
    }

    #[inline]
    pub fn grow_to(&mut self, len: usize)
    where
        T: Default,
    {
        if len > self.0.len() {
            self.make_room(len);
            self.0.resize_with(len, T::default);
        }
    }
}

impl<T, K> Index<Key<K>> for Column<T, K> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: Key<K>) -> &T {
        &self.0[key.index()]
    }
}

impl<T, K> IndexMut<Key<K>> for Column<T, K> {
    #[inline(always)]
    fn index_mut(&mut self, key: Key<K>) -> &mut T {
        &mut self.0[key.index()]
    }
}

/// A column that hands out its own keys. A released value stays until its place is reused.
pub(super) struct Pool<T> {
    values: Column<T, T>,
    released: Vec<Key<T>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { values: Column::default(), released: Vec::new() }
    }
}

impl<T> Pool<T> {
    #[inline]
    pub fn insert(&mut self, value: T) -> Key<T> {
        let key = self.released.pop().unwrap_or(Key::at(self.values.len()));
        self.values.put(key, value);
        key
    }

    #[inline]
    pub fn release(&mut self, key: Key<T>) {
        self.released.push(key);
    }

    /// One more than the greatest index ever handed out.
    #[inline]
    pub fn span(&self) -> usize {
        self.values.len()
    }
}

impl<T> Index<Key<T>> for Pool<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: Key<T>) -> &T {
        &self.values[key]
    }
}

impl<T> IndexMut<Key<T>> for Pool<T> {
    #[inline(always)]
    fn index_mut(&mut self, key: Key<T>) -> &mut T {
        &mut self.values[key]
    }
}
