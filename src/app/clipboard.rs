//! The system's clipboard.

/// It is opened on first use, and then kept: on X11, what was copied lives only as long as this.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn set(&mut self, text: String) {
        if let Err(cause) = self.open().and_then(|clipboard| clipboard.set_text(text)) {
            log::warn!("cannot copy: {cause}");
        }
    }

    pub fn get(&mut self) -> Option<String> {
        let text = self.open().and_then(|clipboard| clipboard.get_text());
        text.inspect_err(|cause| log::info!("nothing to paste: {cause}")).ok()
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}
