//! Points that know their space, so that one cannot be taken for a node's position by accident.

use glam::{DVec2, Vec2};
use std::ops::{Add, AddAssign, Sub, SubAssign};

macro_rules! point {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            /// The horizontal coordinate.
            pub x: f32,
            /// The vertical coordinate.
            pub y: f32,
        }

        impl $name {
            /// The point at these coordinates.
            #[inline]
            pub const fn new(x: f32, y: f32) -> Self {
                Self { x, y }
            }

            /// Takes a vector's coordinates to be in this space.
            #[inline]
            pub const fn from_vec2(coordinates: Vec2) -> Self {
                Self::new(coordinates.x, coordinates.y)
            }

            /// The bare coordinates.
            #[inline]
            pub const fn to_vec2(self) -> Vec2 {
                Vec2::new(self.x, self.y)
            }

            /// The distance to another point of this space.
            #[inline]
            pub fn distance(self, other: Self) -> f32 {
                (self - other).length()
            }

            #[inline]
            pub(crate) fn precise(self) -> DVec2 {
                self.to_vec2().as_dvec2()
            }

            #[inline]
            pub(crate) fn rounded(precise: DVec2) -> Self {
                Self::from_vec2(precise.as_vec2())
            }
        }

        impl From<(f32, f32)> for $name {
            #[inline]
            fn from((x, y): (f32, f32)) -> Self {
                Self::new(x, y)
            }
        }

        impl Sub for $name {
            type Output = Vec2;

            #[inline]
            fn sub(self, other: Self) -> Vec2 {
                self.to_vec2() - other.to_vec2()
            }
        }

        impl Add<Vec2> for $name {
            type Output = Self;

            #[inline]
            fn add(self, offset: Vec2) -> Self {
                Self::from_vec2(self.to_vec2() + offset)
            }
        }

        impl Sub<Vec2> for $name {
            type Output = Self;

            #[inline]
            fn sub(self, offset: Vec2) -> Self {
                self + -offset
            }
        }

        impl AddAssign<Vec2> for $name {
            #[inline]
            fn add_assign(&mut self, offset: Vec2) {
                *self = *self + offset;
            }
        }

        impl SubAssign<Vec2> for $name {
            #[inline]
            fn sub_assign(&mut self, offset: Vec2) {
                *self = *self - offset;
            }
        }
    };
}

point! {
    /// Physical pixels from the window's top-left corner, y down.
    ScreenPoint
}

point! {
    /// Design units in the scene, y up. With the default camera it equals the GL point.
    WorldPoint
}
