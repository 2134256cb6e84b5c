use crate::support::assert_near;
use crate::{Folder, assert_says, drawn, drawn_whole, json, load, stage, tmx};
use nucifera::map::ObjectShape;
use nucifera::prelude::*;

fn objects(attributes: &str, objects: &str) -> TileMap {
    load(tmx(attributes, &format!("<objectgroup>{objects}</objectgroup>")))
}

#[test]
fn objects_of_every_shape_have_y_up_and_are_alike_in_both_forms() {
    let map = objects(
        "",
        r#"
        <object id="1" name="box" type="door" x="1" y="1" width="2" height="1"/>
        <object id="2" name="turned" x="1" y="1" width="2" height="1" rotation="90" visible="0"/>
        <object id="3" name="spot" x="3" y="0.5"><point/></object>
        <object id="4" name="round" x="0" y="0" width="4" height="2"><ellipse/></object>
        <object id="5" name="path" x="1" y="3"><polyline points="0,0 2,-1"/></object>
        <object id="6" name="sign" width="4" height="4"><text halign="right" wrap="1">Hi</text></object>"#,
    );
    let twin = load(json(
        "",
        r#"{"type": "objectgroup", "objects": [
        {"id": 1, "name": "box", "class": "door", "x": 1, "y": 1, "width": 2, "height": 1},
        {"id": 2, "name": "turned", "x": 1, "y": 1, "width": 2, "height": 1, "rotation": 90, "visible": false},
        {"id": 3, "name": "spot", "x": 3, "y": 0.5, "point": true},
        {"id": 4, "name": "round", "x": 0, "y": 0, "width": 4, "height": 2, "ellipse": true},
        {"id": 5, "name": "path", "x": 1, "y": 3, "polyline": [{"x": 0, "y": 0}, {"x": 2, "y": -1}]},
        {"id": 6, "name": "sign", "width": 4, "height": 4, "text": {"text": "Hi", "halign": "right", "wrap": true}}]}"#,
    ));
    assert_eq!(map.layers, twin.layers);
    let object = |name| map.object(name).unwrap();
    assert_eq!(object("box").bounding_box(), Rect::new(1.0, 2.0, 2.0, 1.0));
    assert_near(object("turned").bounding_box().min, (0.0, 1.0), 1e-5);
    assert_eq!(object("spot").outline(), [vec2(3.0, 3.5)]);
    assert_near(object("round").bounding_box().center(), (2.0, 3.0), 1e-5);
    assert_eq!(object("path").outline(), [vec2(1.0, 1.0), vec2(3.0, 2.0)]);
    assert!(
        matches!(object("sign").shape, ObjectShape::Text(text) if text.text == "Hi" && text.wraps)
    );
    assert_eq!(map.objects_of_class("door").collect::<Vec<_>>(), [map.object_by_id(1).unwrap()]);
    assert_says(
        map.object("spout").unwrap_err(),
        "has no object \"spout\"; the nearest are \"spot\"",
    );
}

#[test]
fn the_maps_objects_count_the_offsets_of_their_layers() {
    let inner =
        r#"<objectgroup name="in" offsetx="1"><object name="a" x="1" y="1"/></objectgroup>"#;
    let map = load(tmx("", &format!(r#"<group offsety="2">{inner}</group>"#)));
    assert_eq!(map.find_layer("in").unwrap().objects()[0].position, vec2(1.0, 3.0));
    assert_eq!(map.object("a").unwrap().position, vec2(2.0, 1.0));
}

#[test]
fn on_an_isometric_map_objects_lie_on_the_ground() {
    let body = r#"<objectgroup><object name="a" x="8" y="0" width="8" height="8"/><object name="b" gid="1" x="4" y="12"/></objectgroup>"#;
    let map = tmx(r#"orientation="isometric""#, body);
    let map = load(map.replacen(
        r#"tilewidth="2" tileheight="2""#,
        r#"tilewidth="16" tileheight="8""#,
        1,
    ));
    let corners = map.object("a").unwrap().outline();
    assert!(
        map.grid.outline_of((1, 0)).iter().all(|corner| corners.contains(corner)),
        "{corners:?}"
    );
    let standing = map.object("b").unwrap();
    assert_eq!((standing.position, standing.anchor), (map.grid.center_of((0, 1)), vec2(0.5, 0.0)));
}

#[test]
fn a_tile_object_is_a_node_that_is_stretched_flipped_and_turned() {
    let map = objects(
        "",
        r#"<object id="9" name="flag" gid="2147483649" x="0" y="2" width="4" height="2"/>
        <object gid="1" x="0" y="2" rotation="90"/>"#,
    );
    assert_eq!(drawn_whole(&map), "ggrr wwbb br.. wg..");
    let mut tree = stage(4, 4);
    let level = tree.add(tree.root(), map);
    let flag = tree.find_map_object(level, 9).unwrap();
    assert_eq!((tree.map_object_id(flag), tree.find_map_object(level, 0)), (Some(9), None));
    assert_eq!((tree.name(flag), tree.pick((3.0, 3.0))), (Some("flag"), Some(flag)));
    assert_eq!(tree.tile_sprite(flag).unwrap().tile(), Tile::new(1).flipped_x());
    tree.remove(flag);
    assert_eq!(drawn(&tree), ".... .... br.. wg..");
}

#[test]
fn objects_are_drawn_top_down_unless_their_layer_says_by_index() {
    let pair = r#"<object gid="2" x="0" y="3"/><object gid="3" x="0" y="2"/></objectgroup>"#;
    assert_eq!(drawn_whole(&load(tmx("", &format!("<objectgroup>{pair}")))), "cc.. yy.. yy.. ....");
    let by_index = format!(r#"<objectgroup draworder="index">{pair}"#);
    assert_eq!(drawn_whole(&load(tmx("", &by_index))), "cc.. cc.. yy.. ....");
}

#[test]
fn a_text_object_is_a_label_in_its_box() {
    let map = objects(
        "",
        r#"<object name="sign" x="0" y="0" width="200" height="50"><text halign="right" valign="bottom">Hi</text></object>"#,
    );
    let mut tree = Tree::new();
    tree.add(tree.root(), map);
    let shown = tree.world_bounding_box(tree.children(tree.find("sign").unwrap())[0]);
    assert_near(vec2(shown.max.x, shown.min.y), (200.0, -46.0), 1e-3);
}

#[test]
fn an_object_takes_what_it_does_not_say_from_its_template_and_then_its_tile() {
    let set = r#"<tileset tilewidth="1" tileheight="1" objectalignment="center"><image source="dots.png"/>
        <tile id="1" type="gem"><properties><property name="worth" value="1"/><property name="shine" value="1"/></properties></tile></tileset>"#;
    let template = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "dots.tsx"}, "object": {"gid": 6, "name": "ruby",
        "width": 2, "height": 2, "properties": [{"name": "worth", "value": "5"}, {"name": "cut", "value": "5"}]}}"#;
    let body = r#"<objectgroup><object template="things/ruby.tj" x="2" y="1" width="4">
        <properties><property name="cut" value="9"/></properties></object></objectgroup>"#;
    let folder = Folder::new().with("things/dots.tsx", set).with("things/ruby.tj", template);
    let map = folder.with_image("things/dots.png", "gm").load(tmx("", body)).unwrap();
    let ruby = map.object("ruby").unwrap();
    assert_eq!(
        ["shine", "worth", "cut"].map(|name| ruby.properties.int(name)),
        [1, 5, 9].map(Some)
    );
    assert_eq!(ruby.class, "gem");
    assert_eq!(drawn_whole(&map), "mmmm mmmm .... ....");
}

#[test]
fn shapes_and_properties_in_a_tileset_decide_what_is_solid() {
    let tiles = r#"<tile id="0"><objectgroup><object x="0" y="2"><polygon points="0,0 2,0 2,-2"/></object><object><point/></object></objectgroup></tile>
        <tile id="1"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile></tileset>"#;
    let map = load(tmx("", "").replace("</tileset>", tiles));
    let [slope, platform, air] =
        [1, 2, 3].map(|number| &map.tilesets.info(Tile::new(number)).collision);
    let corners = [Vec2::ZERO, vec2(2.0, 0.0), vec2(2.0, 2.0)];
    assert!(
        matches!(slope, Collision::Outlines(all) if all.len() == 1 && all[0].points == corners)
    );
    assert_eq!((platform, air), (&Collision::OneWay, &Collision::None));
}

#[test]
fn an_objects_id_is_not_a_tag_nor_that_of_another_maps_object() {
    let (map, mut tree) = (objects("", r#"<object id="1" gid="1" x="0" y="2"/>"#), stage(4, 4));
    let level = tree.add(tree.root(), &map);
    let (own, enemy) = (tree.find_map_object(level, 1).unwrap(), tree.add(level, Group));
    tree.set_tag(enemy, Some(1));
    let room = tree.add(level, &map);
    assert_eq!(tree.find_all_by_tag(1), [enemy]);
    tree.remove(own);
    assert_eq!(tree.find_map_object(level, 1), None);
    assert!(tree.find_map_object(room, 1).is_some());
}

#[test]
fn the_members_of_a_class_in_json_are_read_as_colours_and_objects() {
    let map = load(json(
        r##""properties": [{"name": "door", "type": "class", "value":
            {"tint": "#80ff0000", "key": 7, "lock": 0, "code": "123456", "to": "b.tmx"}}],"##,
        "",
    ));
    let door = map.properties.class("door").unwrap();
    assert_eq!((door.color("tint"), door.color("code")), (Some(Color::RED.with_alpha(128)), None));
    assert_eq!((door.object("key"), door.object("lock")), (Some(7), None));
    assert_eq!((door.file("to"), door.string("to")), (None, Some("b.tmx")));
}
