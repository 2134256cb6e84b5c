//! How a particle looks, which follows from its age.

use super::flight::Flight;
use super::whereabouts::Whereabouts;
use crate::assets::Texture;
use crate::geometry::{Color, rotation_matrix};
use crate::tree::{Brush, Piece};
use glam::{Mat2, Vec2, Vec4, Vec4Swizzles};

/// One particle as it is now, in its emitter's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its middle.
    pub position: Vec2,
    /// The side of its square.
    pub size: f32,
    /// Clockwise degrees.
    pub rotation: f32,
    /// Before the node's own colour and opacity.
    pub color: Color,
    /// Seconds since its birth.
    pub age: f32,
}

/// All of a particle but its flight. With a thrown one's, it fills a cache line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Life {
    pub born: f64,
    pub length: f32,
    /// Where the emitter was, in the space that the particle stays in.
    pub origin: Vec2,
    /// Its size and rotation.
    pub start: Vec2,
    /// What they gain each second.
    pub growth: Vec2,
    pub colors: Colors,
}

/// Each channel's first and last value side by side, so that one multiplication mixes all four.
#[derive(Clone, Copy, Debug)]
pub(super) struct Colors(u64);

impl Colors {
    pub fn new(from: Color, to: Color) -> Self {
        Self(u64::from_le_bytes([to.r, from.r, to.b, from.b, to.g, from.g, to.a, from.a]))
    }

    /// Red is the lowest byte.
    #[inline(always)]
    fn at(self, fraction: f32) -> u32 {
        const LANES: u64 = 0x00ff_00ff_00ff_00ff;
        let (from, to) = (self.0 >> 8 & LANES, self.0 & LANES);
        let gain = to.wrapping_sub(from).wrapping_mul(in_256ths(fraction).into());
        let lanes = from.wrapping_add(gain >> 8) & LANES;
        (lanes | lanes >> 24) as u32
    }
}

/// What all particles are seen under.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub now: f64,
    pub gravity: Vec2,
    pub whereabouts: Whereabouts,
    /// One over the fraction of life that fading in takes, if there is any.
    pub fade_in_rate: Option<f32>,
}

impl Life {
    #[inline(always)]
    pub fn age_at(&self, now: f64) -> Option<f32> {
        Some((now - self.born) as f32).filter(|&age| age < self.length)
    }

    /// The x and y of its flight, its size and its rotation, worked out together.
    #[inline(always)]
    fn state<F: Flight>(&self, flight: &F, age: f32, gravity: Vec2) -> Vec4 {
        let (start, velocity) = flight.terms(age);
        let mut rate = Vec4::from((velocity, self.growth));
        if F::FALLS {
            rate += Vec4::from((gravity * 0.5, Vec2::ZERO)) * age;
        }
        Vec4::from((start, self.start)) + rate * age
    }

    #[inline(always)]
    fn color(&self, age: f32, fade_in_rate: Option<f32>) -> Color {
        let fraction = age / self.length;
        let mut bits = self.colors.at(fraction);
        if let Some(rate) = fade_in_rate {
            let alpha = ((bits >> 24) * in_256ths((fraction * rate).min(1.0))) >> 8;
            bits = bits & 0x00ff_ffff | alpha << 24;
        }
        bytemuck::cast(bits.to_le())
    }
}

/// Rounds without the checks that a cast makes: next to 2^15, an `f32` has eight bits of fraction.
#[inline(always)]
fn in_256ths(fraction: f32) -> u32 {
    (fraction + 32_768.0).to_bits() & 511
}

pub(super) fn living<F: Flight>(
    all: &[(Life, F)],
    moment: Moment,
) -> impl Iterator<Item = Particle> {
    all.iter().filter_map(move |(life, flight)| {
        let age = life.age_at(moment.now)?;
        let state = life.state(flight, age, moment.gravity);
        let position = moment.whereabouts.inside(life.origin) + state.xy();
        let color = life.color(age, moment.fade_in_rate);
        Some(Particle { position, size: state.z, rotation: state.w, color, age })
    })
}

/// `unit` is the picture of a particle of size 1 at the origin. The dead are drawn with no size,
/// which is quicker than telling them apart.
#[inline]
pub(super) fn paint<F: Flight>(
    all: &[(Life, F)],
    moment: Moment,
    any_turns: bool,
    picture: (&Texture, Piece),
    brush: &mut Brush,
) {
    match (all.is_empty(), any_turns) {
        (true, _) => {}
        (false, true) => paint_all::<F, true>(all, moment, picture, brush),
        (false, false) => paint_all::<F, false>(all, moment, picture, brush),
    }
}

#[inline(never)]
fn paint_all<F: Flight, const TURNS: bool>(
    all: &[(Life, F)],
    moment: Moment,
    (texture, unit): (&Texture, Piece),
    brush: &mut Brush,
) {
    let Moment { now, gravity, whereabouts, fade_in_rate } = moment;
    let columns = |matrix: Mat2| Vec4::from(matrix.to_cols_array());
    let times = |matrix: Vec4, two: Vec4| matrix.xyxy() * two.xxzz() + matrix.zwzw() * two.yyww();
    let linear = columns(brush.to_screen.matrix2);
    let from_outside = columns(brush.to_screen.matrix2 * whereabouts.to_node);
    let here = Vec4::from((whereabouts.here(), whereabouts.here()));
    let translation = Vec4::from((brush.to_screen.translation, Vec2::ZERO));
    let corner = Vec4::from((unit.origin, Vec2::ZERO));
    let upright = (times(linear, unit.axes), times(linear, corner));
    brush.screen_pieces(
        texture,
        all,
        #[inline(always)]
        move |(life, flight)| {
            let age = (now - life.born) as f32;
            let is_alive = Vec4::splat(age).cmplt(Vec4::splat(life.length));
            let state = Vec4::select(is_alive, life.state(flight, age, gravity), Vec4::ZERO);
            let (axes, corner) = if !TURNS {
                upright
            } else {
                let turned = times(linear, rotation_matrix(state.w, state.w));
                (times(turned, unit.axes), times(turned, corner))
            };
            let origin = Vec4::from((life.origin, life.origin)) - here;
            let halves = from_outside * origin.xxyy()
                + translation
                + corner * state.zzzz()
                + linear * state.xxyy();
            let origin = halves + halves.zwzw();
            let color = life.color(age, fade_in_rate);
            Piece { axes: axes * state.zzzz(), origin: origin.xy(), texels: unit.texels, color }
        },
    );
}
