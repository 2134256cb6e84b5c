/// An sRGB-encoded colour with straight (not premultiplied) alpha, 0 to 255 in each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[doc(alias = "Color3B", alias = "Color4B")]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent.
    pub a: u8,
}

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#808080`.
    pub const GRAY: Self = Self::hex(0x808080);
    /// `#ff0000`.
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`.
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#ff00ff`.
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// `#00ffff`.
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// Zero in every channel.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The channels in the order red, green, blue, alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour a fraction `t` of the way to `other`. Channels stop at 0 and 255.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::from_vec4(self.to_vec4().lerp(other.to_vec4(), t))
    }

    pub(crate) fn to_vec4(self) -> glam::Vec4 {
        self.to_array().map(f32::from).into()
    }

    pub(crate) fn from_vec4(channels: glam::Vec4) -> Self {
        channels.to_array().map(|channel| (channel + 0.5) as u8).into()
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// Tints one colour by another, channel by channel.
impl std::ops::Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.to_array(), other.to_array());
        std::array::from_fn(|i| ((u16::from(a[i]) * u16::from(b[i]) + 127) / 255) as u8).into()
    }
}
