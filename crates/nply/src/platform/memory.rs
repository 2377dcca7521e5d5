//! Large tables: reserved at once, but paid for only as they are touched.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

#[cfg(target_family = "wasm")]
pub(crate) use allocated::{Zeroed, zeroed_bytes};
#[cfg(not(target_family = "wasm"))]
pub(crate) use mapped::{Zeroed, zeroed_bytes};

/// What a search may use unless it is told otherwise. Without memory maps, all of a table is paid for at once.
pub(crate) const DEFAULT_MEMORY: usize = if cfg!(target_family = "wasm") { 16 << 20 } else { 256 << 20 };

/// Ends the program for want of memory, as a `Vec` would.
pub(crate) fn out_of_memory() -> ! {
    std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>())
}

/// A cache line of atomic words.
#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct CacheLine(pub(crate) [[AtomicU64; 2]; 4]);

#[cfg(not(target_family = "wasm"))]
mod mapped {
    use std::io;
    use std::marker::PhantomData;
    use std::ops::Deref;
    use std::sync::atomic::{AtomicI8, AtomicI16, AtomicU32, AtomicU64};

    use memmap2::{MmapMut, MmapOptions, MmapRaw};

    use super::CacheLine;

    /// A type made of atomic integers alone.
    ///
    /// # Safety
    /// All zeros must be a valid value, every byte must be behind an atomic, and
    /// the alignment must be no more than a page.
    pub(crate) unsafe trait Atomics: Sync {}

    // SAFETY: it is an atomic integer.
    unsafe impl Atomics for AtomicI8 {}

    // SAFETY: it is an atomic integer.
    unsafe impl Atomics for AtomicI16 {}

    // SAFETY: it is an atomic integer.
    unsafe impl Atomics for AtomicU32 {}

    // SAFETY: it is an atomic integer.
    unsafe impl Atomics for AtomicU64 {}

    // SAFETY: eight atomic words fill its 64 bytes.
    unsafe impl Atomics for CacheLine {}

    /// At least `count` zeros, in large pages where the system has them.
    pub(crate) fn zeroed_bytes(count: usize) -> io::Result<MmapMut> {
        const LARGE_PAGE: usize = 2 << 20;
        let bytes = if count > LARGE_PAGE { count.next_multiple_of(LARGE_PAGE) } else { count };
        let map = MmapOptions::new().len(bytes).map_anon()?;
        // Large pages spare most reads a miss in the address cache. A refusal only costs speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(map)
    }

    /// A slice that starts as zeros.
    pub(crate) struct Zeroed<T> {
        map: MmapRaw,
        items: PhantomData<T>,
    }

    impl<T: Atomics> Zeroed<T> {
        /// Room for at least `count` items.
        pub(crate) fn new(count: usize) -> io::Result<Zeroed<T>> {
            Ok(Zeroed { map: zeroed_bytes(count.max(1) * size_of::<T>())?.into(), items: PhantomData })
        }
    }

    impl<T: Atomics> Deref for Zeroed<T> {
        type Target = [T];

        #[inline(always)]
        fn deref(&self) -> &[T] {
            // SAFETY: the map is ours alone, writable, aligned to a page, and lives as long as `self`.
            // It starts as zeros, which are a valid `T`, and is only ever accessed through `T`'s atomics.
            unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / size_of::<T>()) }
        }
    }
}

#[cfg(target_family = "wasm")]
mod allocated {
    use std::io;
    use std::ops::Deref;

    /// At least `count` zeros.
    pub(crate) fn zeroed_bytes(count: usize) -> io::Result<Vec<u8>> {
        Ok(Zeroed::new(count)?.0)
    }

    /// A slice that starts as zeros.
    pub(crate) struct Zeroed<T>(Vec<T>);

    impl<T: Default> Zeroed<T> {
        /// Room for at least `count` items.
        pub(crate) fn new(count: usize) -> io::Result<Zeroed<T>> {
            let mut items = Vec::new();
            items.try_reserve_exact(count)?;
            items.resize_with(count, T::default);
            Ok(Zeroed(items))
        }
    }

    impl<T> Deref for Zeroed<T> {
        type Target = [T];

        #[inline(always)]
        fn deref(&self) -> &[T] {
            &self.0
        }
    }
}
