//! Keeps the C library's allocator from holding on to memory that a search has given back.

/// Has every block of 1 MiB or more go straight back to the system when it is freed.
///
/// Left alone, glibc raises that threshold as it goes and keeps a heap for each thread. Three jobs under a
/// limit of 48 MiB were measured at 110 MiB that way, and at 41 MiB this way, in the same time.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the standard library has no way to tune the allocator")]
pub(super) fn return_large_blocks() {
    use std::ffi::c_int;

    const M_TRIM_THRESHOLD: c_int = -1;
    const M_MMAP_THRESHOLD: c_int = -3;
    unsafe extern "C" {
        fn mallopt(parameter: c_int, value: c_int) -> c_int;
    }
    // SAFETY: it takes two integers, and glibc locks the allocator while it changes them.
    unsafe {
        mallopt(M_MMAP_THRESHOLD, 1 << 20);
        mallopt(M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// The setting is glibc's own.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) const fn return_large_blocks() {}
