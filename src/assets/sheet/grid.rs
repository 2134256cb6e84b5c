//! Sheets that are only an image, with every frame the same size.

use super::SpriteSheet;
use super::contents::{SheetBuilder, check_frame_count};
use super::packed::Packed;
use crate::assets::Texture;
use crate::{Error, Result};
use glam::{UVec2, Vec2};

/// How [`SpriteSheet::grid`] cuts a texture. Lengths are points, so one grid suits every density.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    cell: UVec2,
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Cells of this size, side by side from the top-left corner.
    pub fn new(width: u32, height: u32) -> Self {
        Self { cell: UVec2::new(width, height), margin: 0, spacing: 0 }
    }

    /// Sets the gap above the first row and left of the first column.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the gap between cells.
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    fn cut(self, texture: Texture) -> Result<SpriteSheet, String> {
        let (cell, density) = (self.cell.as_vec2(), texture.density());
        let (margin, spacing) = (self.margin as f32, self.spacing as f32);
        let counts = ((texture.size() - margin + spacing) / (cell + spacing)).as_uvec2();
        if self.cell.min_element() == 0 || counts.min_element() == 0 {
            return Err("no cell fits".into());
        }
        check_frame_count((counts.x as usize).saturating_mul(counts.y as usize))?;
        let frames = (0..counts.element_product()).map(|index| {
            let place = Vec2::new((index % counts.x) as f32, (index / counts.x) as f32);
            let position = ((margin + place * (cell + spacing)) * density).floor();
            let size = (cell * density).floor();
            (index.to_string(), Packed { position, size, ..Packed::default() }, None)
        });
        let mut sheet = SheetBuilder::default();
        sheet.add_page(texture, frames)?;
        Ok(sheet.finish(None))
    }
}

impl SpriteSheet {
    /// Every whole cell of a texture, row by row from the top, named `"0"`, `"1"` and so on.
    ///
    /// # Errors
    /// If no cell fits, or more than a sheet may have.
    pub fn grid(texture: Texture, grid: Grid) -> Result<Self> {
        let (cell, size) = (grid.cell, texture.size());
        grid.cut(texture).map_err(|cause| {
            Error::other(format!(
                "cannot cut a {}x{} texture into {}x{} cells: {cause}",
                size.x, size.y, cell.x, cell.y
            ))
        })
    }
}
