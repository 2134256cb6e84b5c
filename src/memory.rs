//! Two hints about memory that large scenes gain from.
//! `docs/performance.md` has what each gains.
#![allow(unsafe_code)]

/// Starts bringing a value into the cache, for a loop over scattered memory to use a few turns later.
/// An ordinary load cannot stand in for it, as that holds up the work behind it.
#[inline(always)]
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

/// Makes room for `len` values. A large vector moves to huge pages where the system gives them only
/// on request: picking 10,000 nodes out of a million is otherwise mostly address translation.
#[cold]
pub(crate) fn reserve<T>(values: &mut Vec<T>, len: usize) {
    // Linux charges nothing for room that is not used, but its allocator may keep what is outgrown.
    let growth = if cfg!(target_os = "linux") { 4 } else { 2 };
    let mut larger = Vec::<T>::with_capacity(len.max(growth * values.capacity()));
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = larger.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes =
            (larger.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: the range lies inside the allocation, and this advice changes neither its
            // contents nor its protection. If it is refused, the pages are just small.
            unsafe {
                libc::madvise(start.wrapping_add(skipped).cast(), bytes, libc::MADV_HUGEPAGE)
            };
        }
    }
    larger.append(values);
    *values = larger;
}
