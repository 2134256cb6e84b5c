//! The entry point that Android looks for.

/// Makes a `fn() -> Result<()>` the one that Android starts. On other systems it does nothing.
///
/// It goes at the top of a library that is built as a `cdylib`.
///
/// ```no_run
/// use nucifera::prelude::*;
///
/// pub fn main() -> Result<()> {
///     App::new("Blank").run(|_| Ok(()))
/// }
///
/// nucifera::android_main!(main);
/// ```
#[macro_export]
macro_rules! android_main {
    ($main:path) => {
        #[cfg(target_os = "android")]
        #[unsafe(no_mangle)]
        fn android_main(activity: $crate::winit::platform::android::activity::AndroidApp) {
            $crate::start_on_android(activity, $main)
        }
    };
}
