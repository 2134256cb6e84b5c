/// Starts bringing a value into the cache, for a loop over scattered memory to use a few turns later.
///
/// This is the crate's only `unsafe`. An ordinary load cannot stand in for it, as that holds up the
/// work behind it; `docs/performance.md` has what it gains.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: the instruction exists wherever SSE does, and it neither faults nor changes memory.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset))
        };
    }
    _ = value;
}
