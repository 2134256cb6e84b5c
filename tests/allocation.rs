//! A steady frame makes no allocation of ours. This needs its own allocator, so its own binary.

use nucifera::Backend;
use nucifera::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::Cell;

thread_local! {
    static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
    static TRACES: Cell<Vec<Backtrace>> = const { Cell::new(Vec::new()) };
}

struct Watched;

// SAFETY: every request goes unchanged to the system allocator.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // Taking a trace allocates too, and a panic may be taking one already.
        if !std::thread::panicking() && IS_WATCHING.replace(false) {
            let mut traces = TRACES.take();
            traces.push(Backtrace::force_capture());
            TRACES.set(traces);
            IS_WATCHING.set(true);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watched = Watched;

/// Some of 4,000 sprites over `side` squared move by update, fixed step and action, and some are replaced.
fn busy_scene(side: f32, movers: usize) -> impl FnOnce(&mut Ctx<()>) -> Result<()> {
    move |cx| {
        let (root, area) = (cx.tree.root(), Rect::new(0.0, 0.0, side, side));
        let texture = Texture::from_pixels(8, 8, [255; 256])?;
        let layer = cx.tree.add(root, Group.y_sorted());
        let mut sprites: Vec<_> = (0..4000)
            .map(|_| {
                cx.tree.add(layer, Sprite::new(texture.clone()).position(cx.rng.point_in(area)))
            })
            .collect();
        cx.tree.add(root, ColorRect::new(9.0, 9.0, Color::RED).layer(Layer::Screen).global_z(1.0));
        for &sprite in &sprites[1..movers] {
            let there = move_by(0.1, cx.rng.direction() * 20.0).with(rotate_by(0.05, 90.0));
            cx.run(sprite, there.clone().then(there.reversed()).repeat_forever());
        }
        let fire = Emitter::new(ParticleEffect::fire()).prewarmed(20.0);
        cx.tree.add(sprites[2], fire);
        cx.tree.add(sprites[2], MotionStreak::new(0.2, 8.0));
        cx.tree.add(root, Stream::generated((500.0, 500.0), |_| Ok(())));
        let menu = cx.tree.add(root, Menu::new().layer(Layer::Screen).at(100.0, 100.0));
        cx.tree.add(menu, Button::new("Play"));
        let name = cx.tree.add(menu, TextField::new("Name"));
        cx.focus(name);
        let row = cx.tree.add(root, Stack::row().place(Place::center()));
        let pulsing = cx.tree.add(row, ColorRect::new(9.0, 9.0, Color::RED));
        cx.run(pulsing, scale_to(0.1, 2.0).then(scale_to(0.1, 1.0)).repeat_forever());
        let runner = sprites[1];
        cx.on_fixed_update(root, move |(), cx, dt| cx.tree[runner].rotation += dt);
        cx.on_hover_in(runner, |(), _, _| {});
        cx.on_hover_in(root, |(), _, _| {});
        cx.every(root, 0.02, move |(), cx| {
            let position = cx.tree[sprites[0]].position;
            cx.tree.remove(sprites[0]);
            sprites[0] = cx.tree.add(layer, Sprite::new(texture.clone()).position(position));
        });
        cx.on_update(root, move |(), cx, _| {
            cx.tree.camera_mut().position.x = 400.0 + (cx.time.frame() % 20) as f32;
            std::hint::black_box(cx.tree.pick((100.0, 100.0)));
        });
        Ok(())
    }
}

#[test]
fn a_steady_frame_allocates_only_inside_wgpu() {
    // Or wgpu may take traces of its own, and taking one inside another deadlocks.
    // SAFETY: this is the binary's only test, so no other thread is reading the environment.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
    for (side, movers) in [(600.0, 4000), (20_000.0, 40)] {
        let mut game = Harness::new(busy_scene(side, movers)).unwrap();
        game.set_backend(Backend::Null);
        game.move_mouse((100.0, 100.0));
        for frame in 0..112 {
            IS_WATCHING.set(frame >= 100);
            game.step();
            game.draw().unwrap();
            IS_WATCHING.set(false);
        }
        let traces: Vec<_> = TRACES.take().iter().map(Backtrace::to_string).collect();
        assert!(
            !traces.is_empty(),
            "wgpu allocates in every frame, so the allocator must have seen it"
        );
        let ours: Vec<_> = traces.iter().filter(|trace| !trace.contains("wgpu")).collect();
        assert!(ours.is_empty(), "{} allocations, the first at\n{}", ours.len(), ours[0]);
    }
}
