//! A label's quads at one resolution, ready to be drawn frame after frame.

use super::atlas::Page;
use crate::assets::Texture;
use crate::geometry::Rect;
use crate::tree::{Brush, Shading, Stamp, StampStyle};
use glam::Vec2;
use smallvec::SmallVec;
use std::rc::Weak;

pub(super) enum Source {
    Solid,
    Bitmap(Texture),
    /// A label that is out of sight must not keep an evicted page alive.
    Page(Weak<Page>),
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Page(a), Self::Page(b)) => a.ptr_eq(b),
            (Self::Bitmap(a), Self::Bitmap(b)) => a == b,
            _ => matches!((self, other), (Self::Solid, Self::Solid)),
        }
    }
}

/// Stamps that are drawn alike.
struct Run {
    source: Source,
    style: StampStyle,
    len: u32,
}

#[derive(Default)]
pub(super) struct Proof {
    /// In texels of its resolution, from the node's origin. A short label's lie in line, so that
    /// they can be fetched with no pointer to wait for.
    stamps: SmallVec<[Stamp; 16]>,
    runs: SmallVec<[Run; 1]>,
}

impl Proof {
    pub fn has_its_pages(&self) -> bool {
        self.runs
            .iter()
            .all(|run| !matches!(&run.source, Source::Page(page) if page.strong_count() == 0))
    }

    #[inline(always)]
    fn for_each_run(&self, mut visit: impl FnMut(Option<&Texture>, StampStyle, &[Stamp])) {
        let mut rest = &self.stamps[..];
        for run in &self.runs {
            let (stamps, page);
            (stamps, rest) = rest.split_at(run.len as usize);
            let texture = match &run.source {
                Source::Solid => None,
                Source::Bitmap(texture) => Some(texture),
                Source::Page(weak) => {
                    let Some(alive) = weak.upgrade() else { continue };
                    page = alive;
                    page.is_in_use.set(true);
                    Some(&page.texture)
                }
            };
            visit(texture, run.style, stamps);
        }
    }

    #[inline]
    pub fn paint(&self, brush: &mut Brush) {
        self.for_each_run(|texture, style, stamps| brush.stamps(texture, style, stamps));
    }

    pub fn covers(&self, point: Vec2) -> bool {
        let mut is_covered = false;
        self.for_each_run(|texture, style, stamps| {
            is_covered |= stamps.iter().any(|stamp| covers(stamp, texture, style, point));
        });
        is_covered
    }

    pub fn clear(&mut self, room: usize) {
        self.runs.clear();
        self.stamps.clear();
        self.stamps.reserve(room);
    }

    /// Starts a run unless the last will do.
    #[inline]
    pub fn add(&mut self, rect: Rect, texels: [u16; 4], source: Source, style: StampStyle) {
        self.stamps.push(Stamp { origin: rect.min, size: rect.size(), texels });
        match self.runs.last_mut().filter(|last| last.source == source && last.style == style) {
            Some(last) => last.len += 1,
            None => self.runs.push(Run { source, style, len: 1 }),
        }
    }
}

fn covers(stamp: &Stamp, texture: Option<&Texture>, style: StampStyle, point: Vec2) -> bool {
    let offset = point - stamp.origin;
    let unit = (offset - Vec2::X * style.slant * offset.y) / stamp.size;
    let [left, bottom, right, top] = stamp.texels.map(f32::from);
    let at = (Vec2::new(left, bottom) + unit * Vec2::new(right - left, top - bottom)).as_uvec2();
    let is_inside = unit.min_element() > 0.0 && unit.max_element() < 1.0;
    is_inside
        && texture.is_none_or(|texture| match style.shading {
            Shading::Distance { threshold, .. } => {
                texture.image().get_pixel_checked(at.x, at.y).is_some_and(|texel| {
                    texel.0[..3].iter().filter(|&&distance| distance >= threshold).count() >= 2
                })
            }
            _ => texture.is_opaque_at(at),
        })
}
