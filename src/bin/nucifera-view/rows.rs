//! Setting things side by side.

use nucifera::prelude::*;

/// Boxes in rows that run right and down from the origin, with their tops in line.
pub struct Rows {
    width: f32,
    gap: f32,
    /// The top-left corner of the next box, if it fits.
    next: Vec2,
    bounds: Rect,
}

impl Rows {
    pub fn new(width: f32, gap: f32) -> Self {
        Self { width, gap, next: Vec2::ZERO, bounds: Rect::new(0.0, 0.0, 0.0, 0.0) }
    }

    pub fn place(&mut self, size: Vec2) -> Rect {
        if self.next.x + size.x > self.width {
            self.break_row();
        }
        let area = Rect::new(self.next.x, self.next.y - size.y, size.x, size.y);
        self.next.x = area.max.x + self.gap;
        self.bounds = self.bounds.union(area);
        area
    }

    pub fn break_row(&mut self) {
        if self.next.x > 0.0 {
            self.next = vec2(0.0, self.bounds.min.y - self.gap);
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }
}
