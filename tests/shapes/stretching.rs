//! Nine-slices and repeating sprites.

use super::support::texture;
use super::*;

const SLICES: [[Color; 3]; 3] = [
    [Color::RED, Color::GREEN, Color::BLUE],
    [Color::YELLOW, Color::WHITE, Color::CYAN],
    [Color::MAGENTA, Color::GRAY, Color::rgb(90, 40, 0)],
];

/// The colour of the slice that holds a point, given the corners of the middle one.
fn slice_at(at: Vec2, low: Vec2, high: Vec2) -> Color {
    let index =
        |axis: usize| usize::from(at[axis] > low[axis]) + usize::from(at[axis] > high[axis]);
    SLICES[index(1)][index(0)]
}

/// Thirty texels square.
fn sliced(low: Vec2, high: Vec2) -> Texture {
    texture(30, 30, |x, y| slice_at(vec2(x as f32 + 0.5, 29.5 - y as f32), low, high))
}

fn assert_slices(node: impl Build, size: Vec2, low: Vec2, high: Vec2) {
    check_drawn(node.anchor(0.0, 0.0).size(size.x, size.y), |image| {
        assert_picture(image, 1, |at| {
            Some(if at.cmplt(size).all() { slice_at(at, low, high) } else { Color::BLACK })
        });
    });
}

#[test]
fn a_nine_slice_stretches_only_its_middle() {
    let (low, high) = (vec2(4.0, 8.0), vec2(24.0, 20.0));
    let from_sheet =
        SpriteFrame::from(sliced(low, high)).with_center_slice(Rect::from_corners(low, high));
    for panel in
        [NineSlice::new(sliced(low, high)).borders(4.0, 8.0, 6.0, 10.0), NineSlice::new(from_sheet)]
    {
        assert_slices(panel, vec2(100.0, 70.0), low, vec2(94.0, 60.0));
    }
}

#[test]
fn a_nine_slice_with_no_borders_given_is_cut_in_thirds() {
    let third = Vec2::splat(10.0);
    assert_slices(
        NineSlice::new(sliced(third, 2.0 * third)),
        vec2(90.0, 50.0),
        third,
        vec2(80.0, 40.0),
    );
}

#[test]
fn borders_shrink_in_proportion_where_they_do_not_fit() {
    let panel = NineSlice::new(sliced(Vec2::splat(10.0), Vec2::splat(20.0)));
    assert_slices(panel, vec2(10.0, 60.0), vec2(5.0, 5.0), vec2(5.0, 55.0));
}

#[test]
fn borders_that_cross_or_make_no_sense_leave_no_hole() {
    for border in [15.0, 400.0, 0.0, -3.0, f32::NAN] {
        let panel = NineSlice::new(texture(30, 30, |_, _| Color::WHITE)).border(border);
        check_drawn(panel.size(100.0, 60.0).at(64.0, 64.0), |image| {
            assert_eq!(light(image), 6000.0)
        });
    }
}

#[test]
fn a_nine_slice_keeps_its_size_when_its_picture_changes() {
    let (mut tree, button) = tree_with(NineSlice::new(quarters(3)).size(80.0, 40.0).at(64.0, 64.0));
    tree.nine_slice_mut(button).frame = texture(9, 9, |_, _| Color::WHITE).into();
    on_each_backend(|renderer| {
        assert_eq!(light(&renderer.draw_to_image(&tree, Color::BLACK).unwrap()), 3200.0)
    });
}

fn quarter_at(at: Vec2, side: f32) -> Color {
    let [column, row] = (at / side).to_array().map(|cell| cell.rem_euclid(2.0) as usize);
    [[Color::BLUE, Color::WHITE], [Color::RED, Color::GREEN]][row][column]
}

#[test]
fn a_repeating_sprite_fills_its_size_from_its_offset() {
    let pattern = quarters(3).with_filter(TextureFilter::Nearest);
    let floor = RepeatingSprite::new(pattern).tile_scale(2.0).offset(5.0, -1000.0);
    check_drawn(floor.size(101.0, 57.0).anchor(0.0, 0.0).at(3.0, 4.0), |image| {
        assert_picture(image, 1, |at| match Rect::new(3.0, 4.0, 101.0, 57.0).contains(at) {
            true => Some(quarter_at(at - vec2(8.0, -996.0), 6.0)),
            false => Some(Color::BLACK),
        });
    });
}

#[test]
fn a_pixel_on_the_edge_of_a_repeating_sprite_is_not_from_the_far_side() {
    let hills = texture(7, 30, |_, y| if y < 15 { Color::BLACK } else { Color::RED });
    let (mut tree, strip) =
        tree_with(RepeatingSprite::new(hills).size(1e4, 30.0).anchor(0.5, 1.0).scale(0.64));
    on_each_backend(|renderer| {
        for nudge in -4..=4 {
            tree[strip].position.y = 40.5 + nudge as f32 / 1100.0;
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_picture(&image, 0, |at| (at.y > 35.0).then_some(Color::BLACK));
        }
    });
}

#[test]
fn a_million_units_of_the_smallest_tiles_are_exact_to_the_far_end() {
    let (mut tree, floor) =
        tree_with(RepeatingSprite::new(quarters(1)).size(1e6, 1e6).anchor(0.0, 0.0));
    tree.camera_mut().position.x += 999_001.0;
    tree.repeating_sprite_mut(floor).offset.y = 3_000_001.0;
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert_picture(&image, 2, |at| Some(quarter_at(at + 1.0, 1.0)));
    });
}

#[test]
fn tiles_with_no_size_draw_nothing() {
    let sprite = RepeatingSprite::new(quarters(2));
    for sprite in [
        sprite.clone().tile_scale(0.0),
        sprite.clone().tile_scale(f32::NAN),
        sprite.offset(f32::NAN, 0.0),
    ] {
        check_drawn(sprite.size(99.0, 99.0), |image| assert_eq!(light(image), 0.0));
    }
}

#[test]
fn a_nine_slice_snaps_to_pixels_as_a_sprite_does() {
    let art = texture(30, 30, |x, y| grey(((x + y) % 2) as f32));
    let (mut sprite, _) = tree_with(Sprite::new(&art).at(60.3, 60.4));
    let (mut panel, _) = tree_with(NineSlice::new(&art).at(60.3, 60.4));
    (sprite.camera_mut().pixel_snap, panel.camera_mut().pixel_snap) = (true, true);
    on_each_backend(|renderer| {
        let [sprite, panel] =
            [&sprite, &panel].map(|tree| renderer.draw_to_image(tree, Color::BLACK).unwrap());
        assert_picture(&panel, 2, |at| Some(pixel(&sprite, at.x as u32, at.y as u32)));
    });
}
