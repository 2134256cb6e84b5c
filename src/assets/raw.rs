//! Files in a game's own formats.

use super::file::{Asset, AssetFile};
use crate::error::Cause;
use std::sync::{Arc, Weak};

/// Not `[u8]` and `str`, whose memory a `Weak` in the cache would keep from being freed.
pub(super) trait Raw: Send + Sync + 'static {
    fn read(file: &AssetFile) -> Result<Arc<Self>, Cause>;
}

impl Raw for Vec<u8> {
    fn read(file: &AssetFile) -> Result<Arc<Self>, Cause> {
        Ok(Arc::new(file.bytes().into()))
    }
}

impl Raw for String {
    fn read(file: &AssetFile) -> Result<Arc<Self>, Cause> {
        Ok(Arc::new(file.text()?.into()))
    }
}

impl<T: Raw> Asset for Arc<T> {
    type Weak = Weak<T>;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        T::read(file)
    }

    fn downgrade(&self) -> Weak<T> {
        Arc::downgrade(self)
    }

    fn upgrade(weak: &Weak<T>) -> Option<Self> {
        weak.upgrade()
    }
}
