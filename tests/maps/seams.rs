use crate::stage;
use crate::support::{on_each_backend, texture};
use nucifera::Renderer;
use nucifera::image::RgbaImage;
use nucifera::prelude::*;

const FILTERS: [TextureFilter; 3] =
    [TextureFilter::Nearest, TextureFilter::Linear, TextureFilter::Mipmapped];
const GREEN: Tile = Tile::new(5);

/// Nine tiles, of which the middle one is green and the rest are magenta.
fn atlas(side: u32, filter: TextureFilter) -> Tileset {
    let ink = |x, y| if (x / side, y / side) == (1, 1) { Color::GREEN } else { Color::MAGENTA };
    Tileset::new(texture(3 * side, 3 * side, ink).with_filter(filter), Vec2::splat(side as f32))
}

fn over_red(renderer: &mut Renderer, tree: &Tree) -> RgbaImage {
    renderer.draw_to_image(tree, Color::RED).unwrap()
}

#[track_caller]
fn assert_all_green(picture: &RgbaImage, tree: &Tree) {
    let other = picture.enumerate_pixels().find(|(.., pixel)| pixel.0 != Color::GREEN.to_array());
    assert!(other.is_none(), "{other:?} with {:?}", tree.camera());
}

#[test]
fn a_column_of_tiles_has_no_seam_and_no_bleeding_wherever_the_camera_is() {
    on_each_backend(|renderer| {
        for filter in FILTERS {
            let mut column = TileLayer::new(TileGrid::new((1, 100), (8.0, 8.0)), atlas(8, filter));
            column.fill(|_| Some(GREEN));
            let mut tree = stage(32, 200);
            tree.add(tree.root(), column);
            tree.camera_mut().zoom = 4.0;
            for y in (0..=64).map(|step| 230.0 + step as f32 / 64.0).chain([230.12491]) {
                tree.camera_mut().position = (4.0, y).into();
                assert_all_green(&over_red(renderer, &tree), &tree);
            }
        }
    });
}

#[test]
fn there_is_no_seam_at_any_zoom_or_angle() {
    on_each_backend(|renderer| {
        let mut rng = nucifera::Rng::new(1);
        for filter in FILTERS {
            let mut field =
                TileLayer::new(TileGrid::new((64, 64), (16.0, 16.0)), atlas(16, filter));
            field.fill(|_| Tile::from_gid(rng.bits() << 29 | GREEN.gid()));
            let mut tree = stage(96, 64);
            tree.add(tree.root(), field.at(-512.0, -512.0));
            for step in 0..40 {
                let camera = tree.camera_mut();
                camera.zoom = rng.range(-2.5..7.0).exp2();
                let at =
                    rng.point_in(Rect::from_center(Vec2::ZERO, Vec2::splat(48.0 / camera.zoom)));
                (camera.position, camera.pixel_snap) = ((at.x, at.y).into(), step % 4 == 1);
                camera.rotation = if step % 4 == 0 { rng.range(0.0..360.0) } else { 0.0 };
                assert_all_green(&over_red(renderer, &tree), &tree);
            }
        }
    });
}

#[test]
fn far_tiles_draw_as_those_at_the_origin_do() {
    let art = texture(48, 16, |x, y| Color::rgb(0, (x * 5) as u8, (y * 16) as u8));
    on_each_backend(|renderer| {
        for filter in [TextureFilter::Nearest, TextureFilter::Linear] {
            let tileset = Tileset::new(art.clone().with_filter(filter), (16.0, 16.0));
            let mut layer = TileLayer::new(TileGrid::new((40_000, 40_000), (16.0, 16.0)), tileset);
            let places = [Vec2::ZERO, Vec2::splat(320_000.0)];
            for middle in places.map(|place| layer.grid().cell_at(place)) {
                for (x, y) in (-4..=4).flat_map(|x| (-4..=4).map(move |y| (x, y))) {
                    layer.set(middle + ivec2(x, y), Tile::new(1 + (x + 2 * y + 12) as u32 % 3));
                }
            }
            let mut tree = stage(160, 120);
            tree.add(tree.root(), layer);
            tree.camera_mut().zoom = 3.0;
            for pan in (0..24).map(|step| step as f32 * 0.25) {
                let [near, far] = places.map(|place| {
                    tree.camera_mut().position = (place.x + pan, place.y + pan).into();
                    over_red(renderer, &tree)
                });
                assert!(far.pixels().all(|pixel| pixel[0] == 0), "the background shows at {pan}");
                assert!(near == far, "the pictures differ at {pan}");
            }
        }
    });
}
