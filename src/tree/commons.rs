//! What the nodes of all a game's trees share, such as the glyph cache.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// One value of each type, made when it is first asked for. Clones share the values.
#[derive(Clone, Default)]
pub(crate) struct Commons(Rc<RefCell<Vec<Rc<dyn Any>>>>);

impl Commons {
    pub fn get<T: Any + Default>(&self) -> Rc<T> {
        let values = &mut *self.0.borrow_mut();
        values.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Rc::<T>::default();
            values.push(value.clone());
            value
        })
    }
}
