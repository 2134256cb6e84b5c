use super::{Rect, ScreenPoint};
use glam::{DAffine2, DVec2, UVec2, Vec2};

/// How the design area is fitted to a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum ResolutionPolicy {
    /// The whole design is shown, undistorted, with bars where the window's shape differs.
    #[default]
    #[doc(alias = "letterbox")]
    ShowAll,
    /// The design fills the window, undistorted, and loses two of its edges.
    NoBorder,
    /// The design is stretched to the window.
    ExactFit,
    /// The design's height is kept and its width follows the window's shape.
    FixedHeight,
    /// The design's width is kept and its height follows the window's shape.
    FixedWidth,
    /// `ShowAll` at a whole-number scale and on whole pixels, for pixel art. In a window smaller
    /// than the design it shrinks as `ShowAll` does.
    PixelPerfect,
    /// The whole design is shown, undistorted, and its width or its height grows to fill the
    /// window. With [`Place`](crate::Place)s, this fits one layout to a screen of any shape.
    Expand,
}

/// The size that a game is laid out for, and how to fit it.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Design {
    pub size: Vec2,
    pub policy: ResolutionPolicy,
}

impl Design {
    #[track_caller]
    pub fn new(size: Vec2, policy: ResolutionPolicy) -> Self {
        let design = Self { size, policy };
        assert!(design.is_valid(), "a design size must be positive, not {size}");
        design
    }

    pub fn is_valid(&self) -> bool {
        self.size.is_finite() && self.size.min_element() > 0.0
    }
}

/// How GL space (design units, y up) lies in the window (physical pixels, y down).
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "GLView")]
pub struct View {
    window_size: UVec2,
    scale_factor: f32,
    design: Option<Design>,
    size: DVec2,
    scale: DVec2,
    top_left: DVec2,
}

impl View {
    /// A view with no design size, in which a unit is `scale_factor` pixels.
    pub fn new(window_size: impl Into<UVec2>, scale_factor: f32) -> Self {
        Self::fit(window_size.into(), scale_factor, None)
    }

    /// This window, showing a design area of `size` under `policy`.
    ///
    /// # Panics
    /// If `size` is not positive.
    #[track_caller]
    pub fn with_design(self, size: impl Into<Vec2>, policy: ResolutionPolicy) -> Self {
        Self::fit(self.window_size, self.scale_factor, Some(Design::new(size.into(), policy)))
    }

    /// The same design in another window. A window with no area, such as a minimised one, keeps
    /// the layout that it had.
    pub fn resized(self, window_size: impl Into<UVec2>, scale_factor: f32) -> Self {
        let window_size = window_size.into();
        if window_size.min_element() == 0 {
            self
        } else {
            Self::fit(window_size, scale_factor, self.design)
        }
    }

    pub(crate) fn fit(window_size: UVec2, scale_factor: f32, design: Option<Design>) -> Self {
        use ResolutionPolicy::*;
        let window_size = window_size.max(UVec2::ONE);
        let scale_factor = if scale_factor.is_normal() { scale_factor.abs() } else { 1.0 };
        let window = window_size.as_dvec2();
        let (wanted, policy) = match design {
            Some(design) => (design.size.as_dvec2(), design.policy),
            None => (window / f64::from(scale_factor), ExactFit),
        };
        let ratio = window / wanted;
        let uniform = |scale: f64| (DVec2::splat(scale), wanted);
        // Multiplying before dividing keeps a whole number whole for `ceil`.
        let followed =
            (window * DVec2::new(wanted.y, wanted.x) / DVec2::new(window.y, window.x)).ceil();
        let (scale, size) = match policy {
            ExactFit => (ratio, wanted),
            NoBorder => uniform(ratio.max_element()),
            PixelPerfect if ratio.min_element() >= 1.0 => uniform(ratio.min_element().floor()),
            ShowAll | PixelPerfect => uniform(ratio.min_element()),
            FixedHeight => (DVec2::splat(ratio.y), wanted.with_x(followed.x)),
            FixedWidth => (DVec2::splat(ratio.x), wanted.with_y(followed.y)),
            Expand => (DVec2::splat(ratio.min_element()), window / ratio.min_element()),
        };
        let margin = (window - size * scale) / 2.0;
        let top_left =
            if policy == PixelPerfect { margin.max(DVec2::ZERO).floor() } else { margin };
        Self { window_size, scale_factor, design, size, scale, top_left }
    }

    /// The window's size in physical pixels.
    #[doc(alias = "getFrameSize")]
    pub fn window_size(&self) -> UVec2 {
        self.window_size
    }

    /// The display's physical pixels per logical pixel.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// The size of the design area, after the policy has adjusted it.
    #[doc(alias = "getWinSize")]
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// The middle of the design area.
    pub fn center(&self) -> Vec2 {
        self.size() / 2.0
    }

    /// Physical pixels per design unit, on each axis.
    pub fn scale(&self) -> Vec2 {
        self.scale.as_vec2()
    }

    /// Where the design area lies on the screen. It can reach outside the window.
    pub fn viewport(&self) -> Rect {
        Rect::from_corners(
            self.top_left.as_vec2(),
            (self.top_left + self.size * self.scale).as_vec2(),
        )
    }

    /// The part of the design area that can be seen, in GL space.
    pub fn visible_rect(&self) -> Rect {
        let crops = self.design.is_some_and(|design| design.policy == ResolutionPolicy::NoBorder);
        let size = if crops { self.window_size.as_dvec2() / self.scale } else { self.size };
        Rect::from_center(self.center(), size.as_vec2())
    }

    /// The bottom-left corner of [`visible_rect`](Self::visible_rect).
    pub fn visible_origin(&self) -> Vec2 {
        self.visible_rect().min
    }

    /// The size of [`visible_rect`](Self::visible_rect).
    pub fn visible_size(&self) -> Vec2 {
        self.visible_rect().size()
    }

    /// Screen to GL. A point on a bar gives coordinates outside the design area.
    #[doc(alias = "convertToGL")]
    pub fn convert_to_gl(&self, point: ScreenPoint) -> Vec2 {
        let from_top = (point.precise() - self.top_left) / self.scale;
        from_top.with_y(self.size.y - from_top.y).as_vec2()
    }

    /// GL to screen.
    #[doc(alias = "convertToUI")]
    pub fn convert_to_ui(&self, point: impl Into<Vec2>) -> ScreenPoint {
        ScreenPoint::rounded(self.gl_to_screen().transform_point2(point.into().as_dvec2()))
    }

    pub(crate) fn gl_to_screen(&self) -> DAffine2 {
        let bottom_left = self.top_left + DVec2::Y * self.size * self.scale;
        DAffine2::from_cols(DVec2::X * self.scale, DVec2::NEG_Y * self.scale, bottom_left)
    }

    /// The whole pixels of the window that a GL rectangle covers.
    pub(crate) fn pixels_of(&self, area: Rect) -> Rect {
        let window = self.window_size.as_vec2();
        let pixel =
            |corner| self.convert_to_ui(corner).to_vec2().round().max(Vec2::ZERO).min(window);
        Rect::from_corners(pixel(area.min), pixel(area.max))
    }
}
