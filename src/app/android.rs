//! What Android hands an app as it starts: its activity, its APK and its data folder.

use crate::assets::{AssetSource, SHIPPED};
use crate::saved::DATA_FOLDER;
use crate::{Error, Result};
use std::borrow::Cow;
use std::ffi::CString;
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};
use winit::event_loop::EventLoopBuilder;
use winit::platform::android::EventLoopBuilderExtAndroid;
use winit::platform::android::activity::AndroidApp;

static ACTIVITY: OnceLock<AndroidApp> = OnceLock::new();

/// What [`android_main!`](crate::android_main) calls.
#[doc(hidden)]
pub fn start_on_android(activity: AndroidApp, main: fn() -> Result<()>) -> ! {
    SHIPPED.get_or_init(|| Arc::new(Apk(activity.clone())));
    if let Some(folder) = activity.internal_data_path() {
        DATA_FOLDER.get_or_init(|| folder);
    }
    ACTIVITY.get_or_init(|| activity);
    // Android would start the next activity in this same process, where winit refuses a second
    // event loop.
    std::process::exit(main().inspect_err(Error::announce).is_err().into())
}

pub(super) fn attach(builder: &mut EventLoopBuilder<()>) -> Result<()> {
    let missing = || Error::other("on Android, a game must be started by nucifera::android_main!");
    builder.with_android_app(ACTIVITY.get().ok_or_else(missing)?.clone());
    Ok(())
}

/// The `assets` folder of the APK.
struct Apk(AndroidApp);

impl Apk {
    /// Android lists a folder's files but not its folders, so only a file's own name may be in
    /// another letter case.
    fn open(&self, name: &str) -> Option<impl Read + use<>> {
        let (name, assets) = (name.strip_prefix("assets/")?, self.0.asset_manager());
        let open = |name: &str| assets.open(&CString::new(name).ok()?);
        open(name).or_else(|| {
            let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            let files = assets.open_dir(&CString::new(folder.trim_end_matches('/')).ok()?)?;
            let (mut files, file) = (files.flat_map(CString::into_string), file.to_lowercase());
            open(&format!("{folder}{}", files.find(|other| other.to_lowercase() == file)?))
        })
    }
}

impl AssetSource for Apk {
    fn contains(&self, name: &str) -> bool {
        self.open(name).is_some()
    }

    fn read(&self, name: &str) -> io::Result<Cow<'static, [u8]>> {
        let mut bytes = Vec::new();
        self.open(name).ok_or(io::ErrorKind::NotFound)?.read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }
}
