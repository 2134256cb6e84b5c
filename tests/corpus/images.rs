use crate::files;
use nucifera::Assets;

#[test]
fn every_png_loads() {
    for path in files("", &["png"]) {
        assert!(Assets::default().texture(path).unwrap().size().min_element() > 0.0);
    }
}
