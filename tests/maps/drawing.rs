use crate::support::{assert_color, assert_near};
use crate::{Folder, art, drawn, drawn_whole, load, stage, tmx};
use nucifera::map::{Orientation, RenderOrder, Stagger, TileSprite, Tilesets};
use nucifera::prelude::*;
use nucifera::{Backend, Renderer};

fn layer_of(tilesets: impl Into<Tilesets>, grid: TileGrid, tiles: &[Option<Tile>]) -> TileLayer {
    let mut layer = TileLayer::new(grid, tilesets);
    layer.fill(|cell| tiles[(cell.y * grid.cells.x as i32 + cell.x) as usize]);
    layer
}

fn numbers<const N: usize>(numbers: [u32; N]) -> [Option<Tile>; N] {
    numbers.map(Tile::from_gid)
}

fn shown(layer: TileLayer) -> (Tree, Id<TileLayer>) {
    let size = layer.grid().size().as_uvec2();
    let mut tree = stage(size.x, size.y);
    let id = tree.add(tree.root(), layer);
    (tree, id)
}

fn dot(color: Color, height: f32) -> nucifera::Blueprint<ColorRect> {
    ColorRect::new(1.0, height, color).anchor(0.0, 0.0)
}

#[test]
fn a_tile_has_eight_poses() {
    let tiles: Vec<_> = (0..8).map(|flips| Tile::from_gid(flips << 29 | 1)).collect();
    let layer =
        layer_of(Tileset::new(art("rg bw"), (2.0, 2.0)), TileGrid::new((8, 1), (2.0, 2.0)), &tiles);
    assert_eq!(drawn(&shown(layer).0), "rgrbbwgwgrbrwbwg bwgwrgrbwbwggrbr");
}

#[test]
fn a_long_tile_that_is_turned_still_stands_on_its_cells_corner() {
    let tiles = [None, None, Some(Tile::new(1).flipped_diagonally()), None];
    let layer =
        layer_of(Tileset::collection([art("rg")]), TileGrid::new((2, 2), (1.0, 1.0)), &tiles);
    assert_eq!(drawn(&shown(layer).0), "r. g.");
}

#[test]
fn a_hexagonal_tile_turns_by_sixths() {
    let arrow = crate::support::texture(40, 40, |x, y| {
        if x > 28 && (16..24).contains(&y) { Color::RED } else { Color::TRANSPARENT }
    });
    let grid = TileGrid::new((1, 1), (40.0, 40.0))
        .oriented(Orientation::Hexagonal { stagger: Stagger::OddRows, side: 20.0 });
    let tile = Tile::new(1);
    let turns = [
        tile,
        tile.flipped_diagonally(),
        tile.turned_120(),
        tile.turned_120().flipped_diagonally(),
        tile.flipped_x().flipped_diagonally(),
    ];
    for (sixths, tile) in turns.into_iter().enumerate() {
        let (mut tree, id) = shown(layer_of(Tileset::collection([&arrow]), grid, &[Some(tile)]));
        let tip = 20.0 + 15.0 * Vec2::from_angle((-60.0 * sixths as f32).to_radians());
        let rows = drawn(&tree);
        assert_eq!(
            rows.split(' ').nth(39 - tip.y as usize).unwrap().as_bytes()[tip.x as usize],
            b'r',
            "{tile:?}"
        );
        tree.set_hit_area(id, HitArea::OpaquePixels);
        assert!(tree.hits(id, (tip.x, tip.y)) && !tree.hits(id, (20.0, 20.0)));
    }
}

#[test]
fn the_render_order_decides_which_oversized_tile_is_on_top() {
    let tileset = Tileset::collection(["rr rr", "gg gg", "bb bb", "ww ww"].map(art));
    let orders = [
        (RenderOrder::RightDown, "bw bw"),
        (RenderOrder::RightUp, "rg bw"),
        (RenderOrder::LeftDown, "bb bb"),
        (RenderOrder::LeftUp, "rr bb"),
    ];
    for (render_order, picture) in orders {
        let grid = TileGrid { render_order, ..TileGrid::new((2, 2), (1.0, 1.0)) };
        assert_eq!(
            drawn(&shown(layer_of(tileset.clone(), grid, &numbers([1, 2, 3, 4]))).0),
            picture
        );
    }
}

#[test]
fn each_orientation_draws_a_tile_where_its_grid_says() {
    for grid in crate::grids::grids() {
        let mut layer = TileLayer::new(grid, Tileset::collection([art("r")]));
        layer.set((3, 1), Tile::new(1));
        let (picture, corner) = (drawn(&shown(layer).0), grid.rect_of((3, 1)).min);
        let at = (grid.size().y - 1.0 - corner.y) * (grid.size().x + 1.0) + corner.x;
        assert_eq!(picture.find('r'), Some(at as usize), "{grid:?}");
    }
}

#[test]
fn a_tile_whose_cell_is_out_of_view_still_shows_what_reaches_in() {
    let mut tileset = Tileset::collection([art(&["rrrrrrrrg"; 9].join(" "))]);
    tileset.offset = vec2(20.0, 0.0);
    let mut layer = TileLayer::new(TileGrid::new((2, 1), (1.0, 1.0)), tileset);
    layer.set((-28, 8), Tile::new(1));
    assert_eq!(drawn(&shown(layer).0), "g.");
}

#[test]
fn a_tile_that_is_set_shows_in_the_same_frame_wherever_it_is() {
    let tilesets =
        Tilesets::from_iter([Tileset::new(art("rg"), (1.0, 1.0)), Tileset::collection([art("b")])]);
    let (mut tree, id) =
        shown(layer_of(tilesets, TileGrid::new((3, 1), (1.0, 1.0)), &numbers([1, 3, 2])));
    for _ in 0..100 {
        tree.add(tree.root(), dot(Color::WHITE, 1.0).at(-50.0, 0.0));
    }
    for _ in 0..20 {
        tree.end_frame(0.0);
        assert_eq!(drawn(&tree), "rbg");
    }
    tree.tiles_mut(id).set((9001, 0), Tile::new(2));
    tree.camera_mut().position.x += 9000.0;
    assert_eq!(drawn(&tree), ".g.");
}

#[test]
fn animated_tiles_follow_their_nodes_time() {
    let tilesets =
        Tilesets::from(Tileset::new(art("rgb"), (1.0, 1.0)).with_animation(0, [1, 2], 0.1));
    let (mut tree, id) =
        shown(layer_of(tilesets.clone(), TileGrid::new((3, 1), (1.0, 1.0)), &numbers([1, 2, 0])));
    tree.add(tree.root(), TileSprite::new(&tilesets, Tile::new(1)).at(2.5, 0.5));
    assert_eq!(drawn(&tree), "ggg");
    (0..6).for_each(|_| tree.end_frame(1.0 / 60.0));
    assert_eq!(drawn(&tree), "bgb");
    tree.set_paused(id, true);
    tree.end_frame(0.1);
    assert_eq!(drawn(&tree), "bgg");
}

#[test]
fn a_sprite_on_a_layer_stands_between_it_and_the_next_and_can_be_hit() {
    let mut map =
        TileMap::new(TileGrid::new((2, 1), (1.0, 1.0)), Tileset::new(art("rg"), (1.0, 1.0)));
    map.add_tile_layer("Ground").fill(|_| Some(Tile::new(1)));
    map.add_tile_layer("Roof").set((1, 0), Tile::new(2));
    let mut tree = stage(2, 1);
    let level = tree.add(tree.root(), map);
    assert_eq!(tree.pick((0.5, 0.5)), Some(level.untyped()));
    let hero = tree
        .add(tree.find_tile_layer(level, "Ground").unwrap(), dot(Color::BLUE, 1.0).size(2.0, 1.0));
    assert_eq!((&*drawn(&tree), tree.pick((0.5, 0.5))), ("bg", Some(hero.untyped())));
}

#[test]
fn the_children_of_a_y_sorted_layer_stand_among_its_rows() {
    let posts = Tileset::collection(["r r r r r", "g g g g g"].map(art));
    let (mut tree, id) =
        shown(layer_of(posts, TileGrid::new((1, 4), (1.0, 2.0)), &numbers([0, 1, 0, 2])));
    tree.set_y_sorted(id, true);
    let hero = tree.add(id, dot(Color::BLUE, 3.0));
    // Out of view, they make the spatial index worth using.
    for _ in 0..200 {
        tree.add(id, dot(Color::WHITE, 1.0).at(50.0, 3.0));
    }
    let places = [
        (5.0, "r r r g g g g g"),
        (3.0, "r r b g g g g g"),
        (-1.0, "r r r g g g b b"),
        (0.0, "r r r g g b b b"),
    ];
    for (y, picture) in places.repeat(5) {
        tree[hero].position.y = y;
        tree.end_frame(0.0);
        assert_eq!(drawn(&tree), picture, "at {y}");
    }
    tree[hero].position.y = 5.0;
    tree.set_z(hero, 1);
    assert_eq!(drawn(&tree), "b b b g g g g g");
    tree[hero].position.y = 0.0;
    tree.set_z(hero, -1);
    assert_eq!(drawn(&tree), "r r r g g g g g");
    assert_eq!(tree.draw_order().iter().filter(|&&node| node == id.untyped()).count(), 1);
}

#[test]
fn on_an_isometric_layer_a_child_passes_a_tile_at_its_middle() {
    let grid = TileGrid::new((1, 1), (2.0, 4.0)).oriented(Orientation::Isometric);
    let (mut tree, id) =
        shown(layer_of(Tileset::collection([art("r r r r")]), grid, &numbers([1])));
    tree.set_y_sorted(id, true);
    let hero = tree.add(id, dot(Color::BLUE, 1.0).at(0.0, 3.0));
    assert_eq!(drawn(&tree), "r. r. r. r.");
    tree[hero].position.y = 1.0;
    assert_eq!(drawn(&tree), "r. r. b. r.");
}

#[test]
fn groups_hand_down_offset_tint_opacity_and_visibility() {
    let layer = r##"<layer offsetx="1" opacity="0.5" tintcolor="#ff80ff"><data encoding="csv">1,0,0,0</data></layer>"##;
    let hidden = r#"<group visible="0"><layer><data encoding="csv">2,2,2,2</data></layer></group>"#;
    let map = load(tmx(
        "",
        &format!(
            r##"<group offsety="2" opacity="0.5" tintcolor="#00ffff">{layer}</group>{hidden}"##
        ),
    ));
    let mut tree = stage(4, 4);
    tree.add(tree.root(), map);
    let picture =
        Renderer::headless(Backend::Auto).unwrap().draw_to_image(&tree, Color::BLACK).unwrap();
    assert_color(picture[(2, 3)].0.into(), Color::rgb(0, 32, 64), 1);
    assert_color(picture[(0, 0)].0.into(), Color::BLACK, 0);
}

#[test]
fn an_image_layer_hangs_from_the_top_and_may_repeat_for_ever() {
    let layer = |attributes| {
        format!(
            r#"<imagelayer offsetx="1" {attributes}><image source="strip.png"/></imagelayer><imagelayer/>"#
        )
    };
    let load = |attributes| {
        Folder::new().with_image("strip.png", "rgb").load(tmx("", &layer(attributes))).unwrap()
    };
    assert_eq!(drawn_whole(&load("")), ".rgb .... .... ....");
    assert_eq!(drawn_whole(&load(r#"repeaty="1""#)), ".rgb .rgb .rgb .rgb");
    let mut tree = stage(4, 4);
    tree.add(tree.root(), load(r#"repeatx="1""#));
    tree.camera_mut().position.x -= 300_000.0;
    assert_eq!(drawn(&tree), "brgb .... .... ....");
}

#[test]
fn parallax_multiplies_through_groups_and_lines_up_at_the_maps_origin() {
    let body = r#"<group parallaxx="0.5" offsetx="8"><layer name="Far" parallaxx="0.5" parallaxy="0"/></group>"#;
    let mut tree = Tree::new();
    let map = load(tmx(r#"parallaxoriginx="1" parallaxoriginy="3""#, body));
    let level = tree.add(tree.root(), map.at(100.0, 0.0).scale(2.0));
    let far = tree.find_tile_layer(level, "Far").unwrap();
    tree.camera_mut().position = (102.0, 2.0).into();
    assert_near(tree.world_position(far).to_vec2(), (116.0, 0.0), 1e-3);
    tree.camera_mut().position = (142.0, 42.0).into();
    assert_near(tree.world_position(far).to_vec2(), (146.0, 40.0), 1e-3);
}

#[test]
fn a_map_with_no_size_or_no_place_spoils_nothing_else() {
    let mut tree = stage(1, 1);
    tree.add(tree.root(), dot(Color::BLUE, 1.0));
    for (cell, scale) in
        [(1.0, 0.0), (1.0, f32::NAN), (f32::NAN, 1.0), (0.0, 0.0), (f32::INFINITY, 1.0)]
    {
        let grid = TileGrid::new((1, 1), (cell, cell));
        let layer = layer_of(Tileset::collection([art(".")]), grid, &numbers([1]));
        assert!(layer.move_box(Rect::new(9.0, 9.0, 1.0, 1.0), (1.0, 1.0)).rect.min.is_finite());
        tree.add(tree.root(), layer.scale(scale));
    }
    assert_eq!(drawn(&tree), "b");
}

#[test]
fn cells_smaller_than_a_pixel_cost_no_more_than_the_pixels() {
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    for orientation in [Orientation::Orthogonal, Orientation::Staggered(Stagger::OddRows)] {
        let grid = TileGrid::new((256, 256), (2.0, 2.0)).oriented(orientation);
        let mut layer = TileLayer::new(grid, Tileset::new(art("rrggbb rrggbb"), (2.0, 2.0)));
        layer.fill(|cell| Some(Tile::new(if cell.y < 64 { 3 } else { 1 + cell.x as u32 / 128 })));
        let mut tree = stage(16, 20);
        let id = tree.add(tree.root(), layer);
        tree[id].scale = 16.0 / vec2(512.0, grid.size().y);
        // Rows stand among a y-sorted layer's children.
        tree.set_y_sorted(id, true);
        tree.add(id, dot(Color::TRANSPARENT, 1.0).at(0.0, 100.0));
        let picture = crate::sketch(&renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap());
        let rows: Vec<_> = picture.split(' ').collect();
        assert_eq!([rows[2], &rows[5][2..]], [".".repeat(16), "b".repeat(14)], "{picture}");
        assert!(
            rows[10..19].iter().all(|row| row[2..7] == *"rrrrr" && row[9..] == *"ggggggg"),
            "{picture}"
        );
        let quads: u32 = renderer.draw_calls().iter().map(|call| call.quads).sum();
        assert!(quads <= 2 * 16 * 16 + 1, "{quads}");
    }
}
