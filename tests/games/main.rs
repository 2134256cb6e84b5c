//! Plays each example game as a player would, from its title to its end.

// Each game is included whole, and so brings its own copy of `arcade`.
#![allow(clippy::duplicate_mod)]

pub mod picture;

mod arcade;
mod platformer;
mod solitaire;
mod swarm;
