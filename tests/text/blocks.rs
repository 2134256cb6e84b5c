//! A BMFont whose glyphs are blocks, in each of its forms. Its size is 10, with 12 to a line.

use nucifera::Assets;
use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use tempfile::TempDir;

/// `A` is red on the first page, and `B` is blue on the second.
pub const TEXT: &str = r#"info face="Two Blocks" size=10 charset="" padding=0,0,0,0 outline=0
common lineHeight=12 base=10 pages=2 packed=0
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=3
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=5 page=0 chnl=15
char id=65 x=2 y=2 width=8 height=8 xoffset=1 yoffset=2 xadvance=10 page=0 chnl=15
char id=66 x=2 y=2 width=4 height=6 xoffset=0 yoffset=6 xadvance=6 page=1 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
"#;

pub const XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="Two &amp; Blocks" size="10"/>
  <common lineHeight="12" base="10" pages="2" packed="0"/>
  <pages><page id="1" file="second.png"/><page id="0" file="first page.png"/></pages>
  <chars count="3">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="5"/>
    <char id="65" x="2" y="2" width="8" height="8" xoffset="1" yoffset="2" xadvance="10"/>
    <char id="66" x="2" y="2" width="4" height="6" xoffset="0" yoffset="6" xadvance="6" page="1"/>
  </chars>
  <kernings><kerning first="65" second="66" amount="-1"/></kernings>
</font>
"#;

pub fn binary() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let glyph =
        |id, fields: [i16; 7], page| [words(&[id, 0]), words(&fields), vec![page, 15]].concat();
    let blocks = [
        [words(&[-10, 0, 100, 0, 0, 0, 0]), b"Two Blocks\0".to_vec()].concat(),
        [words(&[12, 10, 16, 16, 2]), vec![0; 5]].concat(),
        b"first page.png\0second.png\0".to_vec(),
        [
            glyph(32, [0, 0, 0, 0, 0, 0, 5], 0),
            glyph(65, [2, 2, 8, 8, 1, 2, 10], 0),
            glyph(66, [2, 2, 4, 6, 0, 6, 6], 1),
        ]
        .concat(),
        words(&[65, 0, 66, 0, -1]),
    ];
    let framed = (1..)
        .zip(blocks)
        .map(|(kind, block)| [vec![kind], words(&[block.len() as i16, 0]), block].concat());
    b"BMF\x03".iter().copied().chain(framed.flatten()).collect()
}

/// A folder with the font's two pages.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.page("first page.png", |_, _| Color::RED);
        folder.page("second.png", |_, _| Color::BLUE);
        folder
    }

    pub fn page(&self, name: &str, texel: impl Fn(u32, u32) -> Color) {
        let image = RgbaImage::from_fn(16, 16, |x, y| texel(x, y).to_array().into());
        image.save(self.0.path().join(name)).unwrap();
    }

    pub fn load_as(&self, name: &str, content: impl AsRef<[u8]>) -> Result<Font> {
        std::fs::write(self.0.path().join(name), content).unwrap();
        Assets::default().font(self.0.path().join(name))
    }

    pub fn load(&self, content: impl AsRef<[u8]>) -> Result<Font> {
        self.load_as("blocks.fnt", content)
    }
}

pub fn label(text: &str) -> Label {
    Label::new(text).font(Folder::new().load(TEXT).unwrap())
}
