//! A label's proofs: one for each way that it has lately been seen.

use super::press::Pins;
use super::proof::Proof;
use super::resolution::{Resolution, Sightings, VIEWS};
use crate::geometry::Rect;
use crate::tree::Brush;
use glam::Mat2;
use smallvec::SmallVec;

/// Of a label larger than this many views, only the part in and around the view is printed.
const VIEWS_PRINTED: f32 = 1.5;

/// What a still label reads comes first.
#[derive(Default)]
#[repr(C)]
pub(super) struct Views {
    steady: Option<Fit>,
    /// The latest used comes first.
    shelf: SmallVec<[Shelved; 1]>,
    sightings: Sightings,
}

#[derive(Default)]
#[repr(C)]
struct Shelved {
    proof: Proof,
    /// `None` if the proof is spare.
    edition: Option<Edition>,
}

/// What a proof is good for.
#[derive(Clone, Copy)]
pub(super) struct Edition {
    pub resolution: Resolution,
    /// In the layout's space. `None` is all of it.
    pub region: Option<Rect>,
}

/// How the first proof goes on the screen while the node has the same scale and rotation.
#[derive(Clone, Copy)]
struct Fit {
    node_to_screen: [f32; 4],
    resolution: Resolution,
}

impl Views {
    pub fn forget_proofs(&mut self) {
        self.steady = None;
        self.shelf.iter_mut().for_each(|it| it.edition = None);
    }

    /// The brush is in the space of the layout, whose ink lies in `extent`.
    #[inline]
    pub fn paint(
        &mut self,
        brush: &mut Brush,
        extent: Rect,
        print: impl FnOnce(&mut Proof, Edition) -> Pins,
    ) {
        if let (Some(fit), Some(Shelved { proof, .. })) = (&self.steady, self.shelf.first())
            && Mat2::from_cols_array(&fit.node_to_screen) == brush.to_screen.matrix2
            && proof.has_its_pages()
        {
            return paint_at(fit.resolution, proof, brush);
        }
        self.paint_changed(brush, extent, print);
    }

    #[inline(never)]
    fn paint_changed(
        &mut self,
        brush: &mut Brush,
        extent: Rect,
        print: impl FnOnce(&mut Proof, Edition) -> Pins,
    ) {
        let (to_screen, clip) = (brush.to_screen, brush.clip());
        let Some(resolution) = self.sightings.resolution_for(to_screen.matrix2) else { return };
        let in_view = || clip.transformed(to_screen.inverse());
        let suits = |edition: Edition| {
            edition.resolution.matches(resolution)
                && edition.region.is_none_or(|region| region.union(in_view()) == region)
        };
        let found = self.shelf.iter().position(|Shelved { proof, edition }| {
            edition.is_some_and(suits) && proof.has_its_pages()
        });
        let at = found.unwrap_or_else(|| self.make_room());
        self.shelf[..=at].rotate_right(1);
        let Shelved { proof, edition } = &mut self.shelf[0];
        let _pins = found.is_none().then(|| {
            let is_large =
                (extent.size() * resolution.scale).cmpgt(clip.size() * VIEWS_PRINTED).any();
            let region = is_large
                .then(in_view)
                .map(|it| Rect::from_center(it.center(), it.size() * VIEWS_PRINTED));
            print(proof, *edition.insert(Edition { resolution, region }))
        });
        let fit = Fit { node_to_screen: to_screen.matrix2.to_cols_array(), resolution };
        let is_whole = edition.is_some_and(|edition| edition.region.is_none());
        self.steady = (is_whole && self.sightings.are_alike()).then_some(fit);
        paint_at(fit.resolution, proof, brush);
    }

    /// Returns a spare proof, or else the one that was used longest ago.
    fn make_room(&mut self) -> usize {
        self.shelf.iter().position(|it| it.edition.is_none()).unwrap_or_else(|| {
            if self.shelf.len() < VIEWS {
                self.shelf.push(Default::default());
            }
            self.shelf.len() - 1
        })
    }
}

#[inline(always)]
fn paint_at(resolution: Resolution, proof: &Proof, brush: &mut Brush) {
    brush.to_screen = resolution.texels_to_screen(brush.to_screen);
    proof.paint(brush);
}
