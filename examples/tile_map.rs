//! A map made in Tiled. Walk with the arrow keys and gather the starfish; click to plant a palm.
//!
//! The sea is animated, the shore and the props are solid in the shapes that their tilesets give,
//! the hero is sorted among the props by y, and the clouds pass with parallax.

use nucifera::prelude::*;

/// The part of the hero that meets tiles.
const FEET: Vec2 = vec2(28.0, 14.0);

fn main() -> Result<()> {
    App::new("Tile map").design_size(1280.0, 720.0).run(Lagoon::new)
}

struct Lagoon {
    shore: Id<TileLayer>,
    starfish: Id<TileLayer>,
    props: Id<TileLayer>,
    hero: Id<Sprite>,
    speed: f32,
    hud: Id<Label>,
}

impl Lagoon {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let (root, map) = (cx.tree.root(), cx.assets.tile_map("lagoon.tmx")?);
        let level = cx.tree.add(root, &map);
        cx.on_tap(level, Self::plant);

        // The children of a y-sorted layer stand among its tiles.
        let props = cx.tree.find_tile_layer(level, "Props")?;
        cx.tree.set_y_sorted(props, true);
        let start = map.object("Start")?;
        let bunny = cx.assets.texture("bunny.png")?.with_filter(TextureFilter::Nearest);
        let hero = Sprite::new(bunny).anchor(0.5, 0.1).position(start.position).scale(2.0);
        let hero = cx.tree.add(props, hero);
        cx.tree.camera_mut().follow = Some(Follow::new(hero).smoothing(0.15));
        cx.tree.camera_mut().limits = Some(map.bounds());

        let bar = ColorRect::new(1280.0, 40.0, Color::BLACK.with_alpha(130)).anchor(0.0, 0.0);
        let bar = cx.tree.add(root, bar.layer(Layer::Screen));
        let title = map.properties.string("title").unwrap_or_default();
        let help = Label::new(format!("{title}. Walk with the arrows, and click to plant a palm."));
        cx.tree.add(bar, help.font_size(18.0).anchor(0.0, 0.5).at(16.0, 20.0));
        let lagoon = Self {
            shore: cx.tree.find_tile_layer(level, "Shore")?,
            starfish: cx.tree.find_tile_layer(level, "Starfish")?,
            props,
            hero,
            speed: start.properties.float("speed").unwrap_or(200.0),
            hud: cx.tree.add(bar, Label::new("").font_size(18.0).anchor(1.0, 0.5).at(1264.0, 20.0)),
        };
        lagoon.count(cx);
        Ok(lagoon)
    }

    /// Plants a palm on dry land, or clears away what stands there.
    fn plant(&mut self, cx: &mut Ctx<Self>, e: Pointer<TileMap>) {
        let shore = cx.tree.tiles(self.shore);
        let cell = shore.grid().cell_at(e.local);
        if shore.info(cell).is_some_and(|ground| ground.collision == Collision::None) {
            let props = cx.tree.tiles_mut(self.props);
            let palm = props.tilesets().tile("props", 0);
            props.set(cell, palm.filter(|_| props.get(cell).is_none()));
        }
    }

    fn count(&self, cx: &mut Ctx<Self>) {
        let left = cx.tree.tiles(self.starfish).tiles().count();
        cx.tree.set_text(self.hud, format_args!("Starfish left: {left}"));
    }
}

impl Scene for Lagoon {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        let feet = Rect::from_center(cx.tree[self.hero].position, FEET);
        let solid = [cx.tree.tiles(self.shore), cx.tree.tiles(self.props)];
        let stride = cx.input.direction() * self.speed * dt;
        let position = MoveRules::TOP_DOWN.move_box(&solid, feet, stride).rect.center();
        cx.tree[self.hero].position = position;

        let cell = cx.tree.tiles(self.starfish).grid().cell_at(position);
        if cx.tree.tiles_mut(self.starfish).set(cell, None).is_some() {
            self.count(cx);
        }
    }
}
