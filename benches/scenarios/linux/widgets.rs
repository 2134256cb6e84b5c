//! A long list, and behaviours.

use super::measure;
use nucifera::prelude::*;
use workload::Args;

/// So that each frame brings a row or two into sight, and a run stays within 1,000 rows.
const ROWS_PER_FRAME: f32 = 1.25;

/// A list of `n` rows that fills the view and keeps scrolling.
pub fn list(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let rows = List::new(args.n).row_height(24.0).place(Place::fill());
        let (list, len) = (cx.tree.add(cx.tree.root(), rows), args.n as f64);
        cx.on_row(list, |_, cx, row| {
            cx.tree.set_text(row.label, format_args!("Row {:06}", row.index));
        });
        cx.on_update(list, move |_, cx, _| {
            let top = (cx.time.frame() as f64 * f64::from(ROWS_PER_FRAME) + len / 4.0) % len;
            cx.tree.data_mut(list).top_row = top;
        });
        Ok(())
    })
}

struct Spinner(f32);

impl Behaviour for Spinner {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        cx.on_update(node, move |this, cx, dt| cx.tree[node].rotation += this.0 * dt);
    }
}

/// `n` unseen nodes, each turned by a behaviour of its own.
pub fn behaviours(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        for index in 0..args.n {
            cx.tree.add(cx.tree.root(), Group.behaviour(Spinner(index as f32)));
        }
        Ok(())
    })
}
