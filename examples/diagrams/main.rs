//! The diagrams of docs/coordinates.md, in which every mark and figure comes from the runtime.
//! `cargo run --example diagrams -- anchors` shows one, and `scripts/pictures` saves them all.

mod nodes;
mod pen;
mod window;

use nucifera::prelude::*;

struct Diagram {
    name: &'static str,
    height: f32,
    draw: fn(&mut Tree),
}

const DIAGRAMS: [Diagram; 4] = [
    Diagram { name: "spaces", height: 380.0, draw: window::spaces },
    Diagram { name: "anchors", height: 260.0, draw: nodes::anchors },
    Diagram { name: "children", height: 320.0, draw: nodes::children },
    Diagram { name: "policies", height: 420.0, draw: window::policies },
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let names = DIAGRAMS.map(|diagram| diagram.name);
    let name = std::env::args().nth(1).unwrap_or(names[0].to_owned());
    let Diagram { height, draw, .. } = (DIAGRAMS.into_iter().find(|diagram| diagram.name == name))
        .ok_or_else(|| format!("there is no diagram {name}, only {}", names.join(", ")))?;
    App::new("Diagrams").design_size(800.0, height).background(pen::PAPER).run(move |cx| {
        draw(&mut cx.tree);
        Ok(())
    })?;
    Ok(())
}
