//! Fetching a game's files before its first scene, so that loading them need not wait.

use super::page::{self, Status};
use crate::assets::{Embedded, SHIPPED};
use crate::error::{Cause, thrown};
use crate::{Error, Result};
use js_sys::{Promise, Uint8Array};
use std::collections::VecDeque;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

/// Browsers fail requests once some thousands are under way.
const MOST_AT_ONCE: usize = 32;

/// Fetches the files that a manifest lists, one a line, each by its path from the manifest.
pub(super) async fn assets(manifest: &str) -> Result<()> {
    let list = file(manifest).await?;
    let list = String::from_utf8_lossy(&list).replace('\\', "/");
    let names = list.trim_start_matches('\u{feff}').lines().filter(|name| !name.trim().is_empty());
    let (folder, count) = (manifest.trim_end_matches(|last| last != '/'), names.clone().count());
    let mut requests = names.map(|name| {
        let escaped = String::from(js_sys::encode_uri_component(name)).replace("%2F", "/");
        (name, request(&format!("{folder}{escaped}")))
    });
    let mut under_way: VecDeque<_> = requests.by_ref().take(MOST_AT_ONCE).collect();
    let mut files = Vec::new();
    while let Some((name, request)) = under_way.pop_front() {
        page::show(Status::Waiting(&format!("Loading… {} of {count}", files.len() + 1)));
        // They are kept for as long as the page lives, as if they were compiled in.
        files.push((name, &*receive(name, request).await?.leak()));
        under_way.extend(requests.next());
    }
    SHIPPED.get_or_init(|| Arc::new(Embedded::new(files)));
    Ok(())
}

pub(super) async fn file(url: &str) -> Result<Vec<u8>> {
    receive(url, request(url)).await
}

/// A cached copy is used only if the host says that it is current, so versions never mix.
fn request(url: &str) -> Promise {
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    page::window().fetch_with_str_and_init(url, &options)
}

async fn receive(name: &str, request: Promise) -> Result<Vec<u8>> {
    body(request).await.map_err(|cause| Error::load(name.as_ref(), cause))
}

async fn body(request: Promise) -> Result<Vec<u8>, Cause> {
    let response: Response = JsFuture::from(request).await.map_err(thrown)?.unchecked_into();
    if !response.ok() {
        return Err(
            format!("the host answered {} {}", response.status(), response.status_text()).into()
        );
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(thrown)?).await.map_err(thrown)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
