use glam::{Affine2, DAffine2, DVec2, Mat3, Mat4, Vec2, Vec4, Vec4Swizzles};

/// The other forms of a 2D transform.
pub trait AffineExt {
    /// The 3x3 homogeneous matrix: `a b 0, c d 0, tx ty 1` by columns.
    fn to_mat3(&self) -> Mat3;

    /// The GL 4x4 matrix: `a b 0 0, c d 0 0, 0 0 1 0, tx ty 0 1` by columns.
    #[doc(alias = "CGAffineToGL")]
    fn to_gl_mat4(&self) -> Mat4;
}

impl AffineExt for Affine2 {
    fn to_mat3(&self) -> Mat3 {
        (*self).into()
    }

    fn to_gl_mat4(&self) -> Mat4 {
        let column = |v: Vec2, w: f32| Vec4::new(v.x, v.y, 0.0, w);
        let (x, y) = (self.matrix2.x_axis, self.matrix2.y_axis);
        Mat4::from_cols(column(x, 0.0), column(y, 0.0), Vec4::Z, column(self.translation, 1.0))
    }
}

/// `None` for a transform that flattens the plane or is not finite.
#[inline]
pub(crate) fn invert(transform: &DAffine2) -> Option<DAffine2> {
    let invertible =
        transform.matrix2.determinant().is_normal() && transform.translation.is_finite();
    invertible.then(|| transform.inverse())
}

/// A transform from its matrix `[a, b, c, d]` and its translation.
#[inline]
pub(crate) fn widen(linear: Vec4, translation: DVec2) -> DAffine2 {
    DAffine2::from_cols(linear.xy().as_dvec2(), linear.zw().as_dvec2(), translation)
}

/// The matrix `[a, b, c, d]` of a transform.
#[inline]
pub(crate) fn narrow(transform: &DAffine2) -> Vec4 {
    (transform.matrix2.x_axis.as_vec2(), transform.matrix2.y_axis.as_vec2()).into()
}
