//! Counts its launches under the id that it is given, prints the count, and ends in an error.

use nucifera::prelude::*;

fn main() -> Result<()> {
    let app = std::env::args().skip(1).fold(App::new("saver"), App::id);
    app.run(|cx: &mut Ctx<()>| {
        let launches = cx.saved.get_or("launches", 0) + 1;
        cx.saved.set("launches", launches);
        println!("{launches}");
        Err(Error::other("that is all"))
    })
}
