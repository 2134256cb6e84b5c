use std::f64::consts::{FRAC_PI_2, TAU};

/// A curve that reshapes an action's progress. Each starts at exactly 0 and ends at exactly 1.
///
/// `_IN` curves start slowly, `_OUT` curves end slowly and `_IN_OUT` curves do both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "ActionEase")]
pub struct Easing {
    curve: Curve,
    ends: Ends,
}

/// Each in its `_IN` form.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Curve {
    Linear,
    Quad,
    Cubic,
    Quart,
    Quint,
    Power(f32),
    Sine,
    Expo,
    Circ,
    Back { overshoot: f32 },
    Elastic { period: f32 },
    Bounce,
    Bezier([f32; 4]),
    Css([f32; 4]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ends {
    In,
    Out,
    InOut,
}

macro_rules! families {
    ($($what:literal: $in:ident $out:ident $in_out:ident = $curve:expr $(, $wide:expr)?;)*) => {$(
        #[doc = concat!($what, ", at the start.")]
        pub const $in: Self = Self { curve: $curve, ends: Ends::In };
        #[doc = concat!($what, ", at the end.")]
        pub const $out: Self = Self { curve: $curve, ends: Ends::Out };
        #[doc = concat!($what, ", at both ends.")]
        pub const $in_out: Self = Self { curve: [$($wide,)? $curve][0], ends: Ends::InOut };
    )*};
}

const OVERSHOOT: f32 = 1.70158;

impl Easing {
    /// Constant speed.
    pub const LINEAR: Self = Self { curve: Curve::Linear, ends: Ends::InOut };

    families! {
        "The square of time": QUAD_IN QUAD_OUT QUAD_IN_OUT = Curve::Quad;
        "The cube of time": CUBIC_IN CUBIC_OUT CUBIC_IN_OUT = Curve::Cubic;
        "The fourth power of time": QUART_IN QUART_OUT QUART_IN_OUT = Curve::Quart;
        "The fifth power of time": QUINT_IN QUINT_OUT QUINT_IN_OUT = Curve::Quint;
        "A quarter of a sine wave": SINE_IN SINE_OUT SINE_IN_OUT = Curve::Sine;
        "An exponential": EXPO_IN EXPO_OUT EXPO_IN_OUT = Curve::Expo;
        "A quarter of a circle": CIRC_IN CIRC_OUT CIRC_IN_OUT = Curve::Circ;
        "An overshoot": BACK_IN BACK_OUT BACK_IN_OUT =
            Curve::Back { overshoot: OVERSHOOT }, Curve::Back { overshoot: OVERSHOOT * 1.525 };
        "A spring with a period of 0.3": ELASTIC_IN ELASTIC_OUT ELASTIC_IN_OUT = Curve::Elastic { period: 0.3 };
        "A bouncing ball": BOUNCE_IN BOUNCE_OUT BOUNCE_IN_OUT = Curve::Bounce;
    }

    /// `t` to the power `rate`.
    #[doc(alias = "EaseIn")]
    pub const fn rate_in(rate: f32) -> Self {
        Self { curve: Curve::Power(rate), ends: Ends::In }
    }

    /// `t` to the power `1 / rate`, as in cocos2d. It is not the mirror image of `rate_in`.
    #[doc(alias = "EaseOut")]
    pub const fn rate_out(rate: f32) -> Self {
        Self::rate_in(1.0 / rate)
    }

    /// [`rate_in`](Self::rate_in), then its mirror image.
    #[doc(alias = "EaseInOut")]
    pub const fn rate_in_out(rate: f32) -> Self {
        Self { curve: Curve::Power(rate), ends: Ends::InOut }
    }

    /// A spring at the start, whose `period` is a fraction of the whole.
    pub const fn elastic_in(period: f32) -> Self {
        Self { curve: Curve::Elastic { period }, ends: Ends::In }
    }

    /// A spring at the end.
    pub const fn elastic_out(period: f32) -> Self {
        Self::elastic_in(period).mirrored()
    }

    /// A spring at both ends.
    pub const fn elastic_in_out(period: f32) -> Self {
        Self { curve: Curve::Elastic { period }, ends: Ends::InOut }
    }

    /// cocos2d's one-dimensional cubic Bézier with these four control values.
    #[doc(alias = "EaseBezierAction")]
    pub const fn bezier(values: [f32; 4]) -> Self {
        Self { curve: Curve::Bezier(values), ends: Ends::In }
    }

    /// CSS's `cubic-bezier(x1, y1, x2, y2)`. The x values are kept between 0 and 1.
    pub const fn css(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        Self { curve: Curve::Css([x1.clamp(0.0, 1.0), y1, x2.clamp(0.0, 1.0), y2]), ends: Ends::In }
    }

    /// The curve that retraces this one: `1 - f(1 - t)`.
    pub const fn mirrored(self) -> Self {
        let ends = match self.ends {
            Ends::In => Ends::Out,
            Ends::Out => Ends::In,
            Ends::InOut => Ends::InOut,
        };
        Self { ends, ..self }
    }

    /// The eased progress at `t`, which is kept between 0 and 1.
    pub fn at(self, t: f32) -> f32 {
        self.precise(super::seconds(t).min(1.0)) as f32
    }

    /// Outside 0 to 1, and for parameters that make no curve, progress is left as it is.
    #[inline]
    pub(super) fn precise(&self, t: f64) -> f64 {
        if matches!(self.curve, Curve::Linear) || t <= 0.0 || t >= 1.0 {
            return t;
        }
        let (x, gain, base) = match self.ends {
            Ends::In => (t, 1.0, 0.0),
            Ends::Out => (1.0 - t, -1.0, 1.0),
            Ends::InOut if t < 0.5 => (2.0 * t, 0.5, 0.0),
            Ends::InOut => (2.0 - 2.0 * t, -0.5, 1.0),
        };
        let eased = base + gain * self.curve.at(x);
        if eased.is_finite() { eased } else { t }
    }

    /// Whether progress only ever goes forwards.
    pub(super) fn is_monotonic(&self) -> bool {
        match self.curve {
            Curve::Back { .. } | Curve::Elastic { .. } | Curve::Bounce => false,
            Curve::Power(rate) => rate > 0.0,
            Curve::Bezier([a, b, c, d]) => [0.0, a, b, c, d, 1.0].is_sorted(),
            Curve::Css([_, y1, _, y2]) => [y1, y2].iter().all(|y| (0.0..=1.0).contains(y)),
            _ => true,
        }
    }
}

impl Curve {
    #[inline]
    fn at(&self, t: f64) -> f64 {
        match *self {
            Self::Linear => t,
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => (t * t) * (t * t),
            Self::Quint => (t * t) * (t * t) * t,
            Self::Power(rate) => t.powf(rate.into()),
            Self::Sine => {
                // The series of 1 - cos, which is within 1e-10 here and much faster than `cos`.
                let x2 = (t * FRAC_PI_2) * (t * FRAC_PI_2);
                let x4 = x2 * x2;
                let pair = |first: f64, second: f64| first.recip() - x2 * second.recip();
                let tail = pair(3_628_800.0, 479_001_600.0) + x4 * 87_178_291_200.0_f64.recip();
                x2 * (pair(2.0, 24.0) + x4 * pair(720.0, 40_320.0) + (x4 * x4) * tail)
            }
            Self::Expo => (10.0 * (t - 1.0)).exp2(),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back { overshoot } => t * t * (f64::from(overshoot) * (t - 1.0) + t),
            Self::Elastic { period } => {
                (10.0 * (t - 1.0)).exp2() * (TAU * (t - 1.0) / f64::from(period)).cos()
            }
            Self::Bounce => {
                let x = 2.75 * (1.0 - t);
                let (peak, height) = match x {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 1.0 / 4.0),
                    ..2.5 => (2.25, 1.0 / 16.0),
                    _ => (2.625, 1.0 / 64.0),
                };
                height - (x - peak) * (x - peak)
            }
            Self::Bezier(values) => cubic(values, t),
            Self::Css([x1, y1, x2, y2]) => {
                cubic([0.0, y1, y2, 1.0], first_reaching(t, 24, |s| cubic([0.0, x1, x2, 1.0], s)))
            }
        }
    }
}

fn cubic(values: [f32; 4], t: f64) -> f64 {
    bezier_weights(t).into_iter().zip(values).map(|(weight, value)| weight * f64::from(value)).sum()
}

pub(super) fn bezier_weights(t: f64) -> [f64; 4] {
    let u = 1.0 - t;
    [u * u * u, 3.0 * u * u * t, 3.0 * u * t * t, t * t * t]
}

/// Where in 0 to 1 a rising function first reaches `value`, to this many `bits`, erring late.
pub(super) fn first_reaching(value: f64, bits: u32, rising: impl Fn(f64) -> f64) -> f64 {
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if rising(middle) < value { (middle, high) } else { (low, middle) }
    };
    (0..bits).fold((0.0, 1.0), halve).1
}
