//! The game's own types in prefabs, by the names that it registers for them.

use super::reader::{Dialect, Reader};
use super::writer::Writer;
use crate::assets::{Assets, Loader, Namer, Sparse, Storable};
use crate::error::Cause;
use crate::tree::{Datum, Id, Tree};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{Any, TypeId, type_name};
use std::sync::Arc;

/// What a type needs in order to be kept in prefabs and scene files, which load on other threads.
/// Deriving `Clone`, `Serialize` and `Deserialize` is enough.
pub trait Saveable: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Saveable for T {}

impl Assets {
    /// Lets prefabs hold [data](Tree::insert_data) of this type, under `name` in their files. Do it
    /// before capturing or loading them. Doing it again changes nothing.
    ///
    /// # Panics
    /// If another type has that name, or this type has another.
    #[track_caller]
    pub fn register_data<D: Saveable>(&mut self, name: &'static str) {
        self.register_own::<D>(name, |tree, id, data| _ = tree.insert_data(id, data.0.clone()));
    }

    /// Lets prefabs leave out data and behaviours of this type, which would otherwise be an error.
    pub fn leave_out_of_prefabs<D: Any>(&mut self) {
        let mut registry = Registry::clone(&self.registry());
        if !registry.left_out.contains(&TypeId::of::<D>()) {
            registry.left_out.push(TypeId::of::<D>());
            self.set_registry(registry);
        }
    }

    /// For the runtime's own data, which may hold assets.
    pub(crate) fn register_storable<D: Storable>(
        &mut self,
        name: &'static str,
        put: fn(&mut Tree, Id, &D),
    ) {
        self.register(Codec { name, dialect: Dialect::BuiltIn, take: D::clone, put });
    }

    /// For the runtime's own behaviours, which are plain settings.
    pub(crate) fn register_sparse<D: Saveable + PartialEq>(
        &mut self,
        name: &'static str,
        put: fn(&mut Tree, Id, &Sparse<D>),
    ) {
        let take = |data: &D| Sparse(data.clone());
        self.register(Codec { name, dialect: Dialect::BuiltIn, take, put });
    }

    /// Makes files that are loaded from now on lose their data of unregistered types, which would
    /// otherwise be an error. It is for tools that only show a game's files.
    pub fn skip_unregistered_data(&mut self) {
        self.set_registry(Registry {
            skips_unregistered: true,
            ..Registry::clone(&self.registry())
        });
    }

    #[track_caller]
    pub(crate) fn register_own<D: Saveable>(
        &mut self,
        name: &'static str,
        put: fn(&mut Tree, Id, &Own<D>),
    ) {
        let take = |data: &D| Own(data.clone());
        self.register(Codec { name, dialect: Dialect::Game, take, put });
    }

    #[track_caller]
    fn register<D: Any, V: Storable>(&mut self, codec: Codec<D, V>) {
        let (mut registry, name) = (Registry::clone(&self.registry()), codec.name);
        let is_same = |known: &Arc<dyn DataType>| known.carried_type().0 == TypeId::of::<D>();
        match registry.types.iter().find(|known| known.name() == name || is_same(known)) {
            Some(known) => assert!(
                known.name() == name && is_same(known),
                "{} cannot be registered as \"{name}\", since {} is registered as \"{}\"",
                type_name::<D>(),
                known.carried_type().1,
                known.name()
            ),
            None => {
                registry.types.push(Arc::new(codec));
                self.set_registry(registry);
            }
        }
    }
}

/// A value of the game's, which need not be comparable.
#[derive(Clone)]
pub(crate) struct Own<D>(pub D);

impl<D: Saveable> PartialEq for Own<D> {
    fn eq(&self, other: &Self) -> bool {
        matches!([self, other].map(|it| ron::to_string(&it.0)), [Ok(a), Ok(b)] if a == b)
    }
}

impl<D: Saveable> Storable for Own<D> {
    type Written = D;

    fn write(&self, _: &Namer) -> Result<D, Cause> {
        Ok(self.0.clone())
    }

    fn read(written: D, _: &Loader) -> Result<Self, Cause> {
        Ok(Self(written))
    }
}

#[derive(Clone)]
pub(crate) struct Registry {
    types: Vec<Arc<dyn DataType>>,
    left_out: Vec<TypeId>,
    skips_unregistered: bool,
}

impl Registry {
    pub const EMPTY: Self =
        Self { types: Vec::new(), left_out: Vec::new(), skips_unregistered: false };

    /// `None` if its type is to be left out.
    pub(super) fn capture(&self, datum: &Datum) -> Result<Option<Carried>, String> {
        let (id, type_name) = ((*datum.value).type_id(), datum.type_name);
        if id == TypeId::of::<super::link::Mark>() || self.left_out.contains(&id) {
            return Ok(None);
        }
        let carried = self.types.iter().find_map(|kind| Carried::of(kind, datum));
        carried.map(Some).ok_or_else(|| {
            if self.types.iter().any(|known| known.carried_type().1 == type_name) {
                return format!("its {type_name} cannot be captured while its own code runs");
            }
            format!(
                "it carries a {type_name}, which is not registered; call `register_data`, \
                 `register_behaviour` or `leave_out_of_prefabs` on `Assets`"
            )
        })
    }

    /// Reads the name of a type. `None` if its values are to be skipped.
    pub(super) fn read_type(
        &self,
        reader: &mut Reader,
    ) -> Result<Option<&Arc<dyn DataType>>, Cause> {
        let name = reader.value::<String>(Dialect::BuiltIn)?;
        let found = self.types.iter().find(|known| known.name() == name);
        if found.is_none() && !self.skips_unregistered {
            let known = self.types.iter().map(|known| known.name());
            return Err(reader.unknown("registered type", &name, known));
        }
        Ok(found)
    }
}

type Value = Arc<dyn Any + Send + Sync>;

/// A [`Codec`] with its types forgotten.
pub(super) trait DataType: Send + Sync {
    fn name(&self) -> &'static str;
    fn carried_type(&self) -> (TypeId, &'static str);
    fn take(&self, data: &dyn Any) -> Option<Value>;
    fn put(&self, value: &Value, tree: &mut Tree, id: Id);
    fn are_equal(&self, a: &Value, b: &Value) -> bool;
    fn read(&self, reader: &mut Reader, loader: &Loader) -> Result<Value, Cause>;
    fn write(&self, value: &Value, writer: &mut Writer) -> Result<(), Cause>;
}

/// How a `D` on a node is kept in a prefab as a `V`.
struct Codec<D, V> {
    name: &'static str,
    dialect: Dialect,
    take: fn(&D) -> V,
    put: fn(&mut Tree, Id, &V),
}

impl<D: Any, V: Storable> DataType for Codec<D, V> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn carried_type(&self) -> (TypeId, &'static str) {
        (TypeId::of::<D>(), type_name::<D>())
    }

    fn take(&self, data: &dyn Any) -> Option<Value> {
        Some(Arc::new((self.take)(data.downcast_ref()?)))
    }

    fn put(&self, value: &Value, tree: &mut Tree, id: Id) {
        value.downcast_ref().into_iter().for_each(|value| (self.put)(tree, id, value));
    }

    fn are_equal(&self, a: &Value, b: &Value) -> bool {
        Arc::ptr_eq(a, b) || a.downcast_ref::<V>() == b.downcast_ref()
    }

    fn read(&self, reader: &mut Reader, loader: &Loader) -> Result<Value, Cause> {
        Ok(Arc::new(reader.stored::<V>(loader, self.dialect)?))
    }

    fn write(&self, value: &Value, writer: &mut Writer) -> Result<(), Cause> {
        value.downcast_ref::<V>().into_iter().try_for_each(|it| writer.value(it, self.dialect))
    }
}

/// One value of a registered type.
#[derive(Clone)]
pub(super) struct Carried {
    pub kind: Arc<dyn DataType>,
    value: Value,
}

impl Carried {
    pub fn of(kind: &Arc<dyn DataType>, datum: &Datum) -> Option<Self> {
        Some(Self { value: kind.take(&*datum.value)?, kind: kind.clone() })
    }

    pub fn read(kind: &Arc<dyn DataType>, from: &mut Reader, with: &Loader) -> Result<Self, Cause> {
        Ok(Self { value: kind.read(from, with)?, kind: kind.clone() })
    }

    pub fn name(&self) -> &'static str {
        self.kind.name()
    }

    pub fn put(&self, tree: &mut Tree, id: Id) {
        self.kind.put(&self.value, tree, id);
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.kind.are_equal(&self.value, &other.value)
    }

    pub fn write(&self, writer: &mut Writer) -> Result<(), Cause> {
        let written = self.kind.write(&self.value, writer);
        written.map_err(|cause| format!("its \"{}\": {cause}", self.name()).into())
    }
}
