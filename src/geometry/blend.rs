use serde::{Deserialize, Serialize};

/// How a picture combines with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "BlendFunc")]
#[non_exhaustive]
pub enum BlendMode {
    /// Covers it in proportion to alpha.
    #[default]
    Normal,
    /// Adds light. It shares draw calls with `Normal`.
    Additive,
    /// Darkens: white changes nothing.
    Multiply,
    /// Lightens: black changes nothing.
    Screen,
    /// Overwrites it, alpha too.
    Replace,
    /// The picture's premultiplied colour times the first factor, plus the colour behind it times
    /// the second. Alpha combines as in `Normal`.
    #[doc(alias = "glBlendFunc")]
    Factors(BlendFactor, BlendFactor),
}

/// What [`BlendMode::Factors`] multiplies a colour by. The source is the picture, and the
/// destination is what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BlendFactor {
    /// `GL_ZERO`.
    Zero,
    /// `GL_ONE`.
    One,
    /// `GL_SRC_COLOR`.
    SourceColor,
    /// `GL_ONE_MINUS_SRC_COLOR`.
    OneMinusSourceColor,
    /// `GL_SRC_ALPHA`.
    SourceAlpha,
    /// `GL_ONE_MINUS_SRC_ALPHA`.
    OneMinusSourceAlpha,
    /// `GL_DST_COLOR`.
    DestinationColor,
    /// `GL_ONE_MINUS_DST_COLOR`.
    OneMinusDestinationColor,
    /// `GL_DST_ALPHA`.
    DestinationAlpha,
    /// `GL_ONE_MINUS_DST_ALPHA`.
    OneMinusDestinationAlpha,
}

impl BlendFactor {
    /// In the order of their declaration.
    const ALL: [Self; 10] = [
        Self::Zero,
        Self::One,
        Self::SourceColor,
        Self::OneMinusSourceColor,
        Self::SourceAlpha,
        Self::OneMinusSourceAlpha,
        Self::DestinationColor,
        Self::OneMinusDestinationColor,
        Self::DestinationAlpha,
        Self::OneMinusDestinationAlpha,
    ];
}

const FACTORS: usize = BlendFactor::ALL.len();

impl BlendMode {
    const NAMED: [Self; 5] =
        [Self::Normal, Self::Additive, Self::Multiply, Self::Screen, Self::Replace];
    /// One more than the greatest [`index`](Self::index).
    pub(crate) const COUNT: u32 = (Self::NAMED.len() + FACTORS * FACTORS) as u32;

    #[inline]
    pub(crate) fn index(self) -> u32 {
        match self {
            Self::Normal => 0,
            Self::Additive => 1,
            Self::Multiply => 2,
            Self::Screen => 3,
            Self::Replace => 4,
            Self::Factors(source, destination) => {
                (Self::NAMED.len() + source as usize * FACTORS + destination as usize) as u32
            }
        }
    }

    #[inline]
    pub(crate) fn at_index(index: u32) -> Self {
        match (index as usize).checked_sub(Self::NAMED.len()) {
            None => Self::NAMED[index as usize],
            Some(pair) => {
                Self::Factors(BlendFactor::ALL[pair / FACTORS], BlendFactor::ALL[pair % FACTORS])
            }
        }
    }
}
