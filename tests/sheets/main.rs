//! Sprite sheets and frame animation, on files that the tests write.

#[path = "../support/mod.rs"]
mod support;

mod animation_files;
mod bad_files;
mod drawing;
mod formats;
mod packer;
mod playing;
