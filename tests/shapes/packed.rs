//! Frames that were trimmed, turned or packed as polygons look like the picture that they were.

use super::support::texture;
use super::*;
use serde_json::json;

/// An L of distinct texels, 9 wide and 8 high, in a clear picture 12 texels square.
fn kept_texel(x: u32, y: u32) -> Option<Color> {
    (x < 9 && y < 8 && (x < 5 || y >= 4)).then(|| Color::rgb(28 * x as u8, 60 + 24 * y as u8, 0))
}

/// The picture itself, and then its frames in a sheet that is otherwise magenta.
fn frames() -> Vec<SpriteFrame> {
    let clear = |x, y| kept_texel(x, y).unwrap_or(Color::TRANSPARENT);
    let whole = texture(12, 12, |x, y| clear(x.wrapping_sub(2), y.wrapping_sub(1)));
    let page = texture(32, 12, |x, y| match (x, y) {
        (1..=9, 1..=8) => clear(x - 1, y - 1),
        (11..=18, 1..=9) => clear(y - 1, 18 - x),
        (21.., 1..) => kept_texel(x - 21, y - 1).unwrap_or(Color::MAGENTA),
        _ => Color::MAGENTA,
    });
    let frame = |x: u32, rotated: bool| {
        json!({
            "frame": { "x": x, "y": 1, "w": 9, "h": 8 },
            "rotated": rotated,
            "spriteSourceSize": { "x": 2, "y": 1, "w": 9, "h": 8 },
            "sourceSize": { "w": 12, "h": 12 },
        })
    };
    let corners = [[0, 0], [5, 0], [5, 4], [9, 4], [9, 8], [0, 8]];
    let mut polygon = frame(21, false);
    polygon["vertices"] = json!(corners.map(|[x, y]| [x + 2, y + 1]));
    polygon["verticesUV"] = json!(corners.map(|[x, y]| [x + 21, y + 1]));
    polygon["triangles"] = json!([[0, 1, 2], [0, 2, 5], [2, 3, 4], [2, 4, 5]]);
    let sheet = json!({
        "frames": { "trimmed": frame(1, false), "turned": frame(11, true), "polygon": polygon },
        "meta": { "image": "page.png" },
    });
    let folder = tempfile::tempdir().unwrap();
    page.image().save(folder.path().join("page.png")).unwrap();
    std::fs::write(folder.path().join("sheet.json"), sheet.to_string()).unwrap();
    let (_, sheet) =
        support::logged(|cx| cx.assets.sheet(folder.path().join("sheet.json")).unwrap());
    let packed = ["trimmed", "turned", "polygon"].map(|name| sheet.frame(name).unwrap());
    [whole.into()].into_iter().chain(packed).collect()
}

/// Every edge must fall between pixels, so that filtering cannot tell the frames apart.
fn assert_alike<B: Build>(node: impl Fn(SpriteFrame) -> B) {
    let place = |frame| tree_with(node(frame).anchor(0.0, 0.0).hit_area(HitArea::OpaquePixels));
    let trees = Vec::from_iter(frames().into_iter().map(place));
    on_each_backend(|renderer| {
        let expected = renderer.draw_to_image(&trees[0].0, Color::BLACK).unwrap();
        assert!(light(&expected) > 10.0);
        for (index, (tree, id)) in trees.iter().enumerate() {
            println!("frame {index}");
            let image = renderer.draw_to_image(tree, Color::BLACK).unwrap();
            assert_picture(&image, 2, |at| Some(pixel(&expected, at.x as u32, at.y as u32)));
            for (x, y, color) in pixels(&image) {
                let is_hit = tree.hits(*id, (x as f32 + 0.5, y as f32 + 0.5));
                assert_eq!(is_hit, color != Color::BLACK, "at ({x}, {y})");
            }
        }
    });
}

#[test]
fn in_a_nine_slice() {
    assert_alike(|frame| NineSlice::new(frame).borders(4.0, 5.0, 7.0, 6.0).size(50.0, 30.0));
}

#[test]
fn in_a_repeating_sprite() {
    for tile_scale in [Vec2::ONE, vec2(-1.0, 1.0)] {
        assert_alike(|frame| {
            let mut sprite = RepeatingSprite::new(frame).offset(5.0, -3.0);
            sprite.tile_scale = tile_scale;
            sprite.size(100.0, 50.0)
        });
    }
}

#[test]
fn in_a_progress_sprite() {
    assert_alike(|frame| ProgressSprite::bar(frame, BarDirection::Left).progress(0.75));
    assert_alike(|frame| ProgressSprite::radial(frame).reversed().progress(0.75));
}

#[test]
fn neighbours_in_a_sheet_never_bleed_in_and_no_seams_open() {
    let is_inside = |at| (1..7).contains(&at);
    let page =
        texture(
            8,
            8,
            |x, y| if is_inside(x) && is_inside(y) { Color::GREEN } else { Color::MAGENTA },
        );
    for filter in [TextureFilter::Linear, TextureFilter::Nearest] {
        let frame = SpriteFrame::new(page.clone().with_filter(filter), 1, 1, 6, 6);
        let mut tree = empty_tree();
        let root = tree.root();
        let nodes = [
            tree.add(root, NineSlice::new(&frame).size(7.0, 7.0).scale(40.0)).untyped(),
            tree.add(root, RepeatingSprite::new(&frame).size(90.0, 90.0).scale(4.0)).untyped(),
            tree.add(root, ProgressSprite::radial(&frame).progress(0.999_999_9).scale(40.0))
                .untyped(),
        ];
        on_each_backend(|renderer| {
            for (shown, step) in
                nodes.into_iter().flat_map(|node| (0..24_u8).map(move |step| (node, step)))
            {
                nodes.iter().for_each(|&node| tree[node].visible = node == shown);
                tree[shown].position = 64.0 + Vec2::splat(f32::from(step) / 16.0);
                (tree[shown].rotation, tree[shown].opacity) = (f32::from(step % 3) * 17.0, 0.5);
                let image = renderer.draw_to_image(&tree, Color::RED).unwrap();
                let hand = |at| {
                    tree.convert_to_node_space(shown, WorldPoint::from_vec2(at)).unwrap() - 3.0
                };
                let is_by_hand =
                    |at| shown == nodes[2] && hand(at).x.abs() < 0.02 && hand(at).y > -0.02;
                assert_picture(&image, 2, |at| {
                    (!is_by_hand(at)).then_some(Color::rgb(127, 128, 0))
                });
            }
        });
    }
}
