//! A clipboard that only the game itself sees.

#[derive(Default)]
pub(super) struct Clipboard(Option<String>);

impl Clipboard {
    pub fn set(&mut self, text: String) {
        self.0 = Some(text);
    }

    pub fn get(&mut self) -> Option<String> {
        self.0.clone()
    }
}
