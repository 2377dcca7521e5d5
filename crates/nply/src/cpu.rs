//! Speed without build flags: hot code is compiled twice, and one copy is chosen at run time.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

const UNKNOWN: u8 = 0;
const PORTABLE: u8 = 1;
const AVX2: u8 = 2;

static PATH: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Whether code may use AVX2, BMI1, BMI2, POPCNT and LZCNT: the CPU has them
/// all, and `NPLY_PORTABLE=1` is not set.
///
/// Only a game with vector intrinsics of its own needs to ask. It costs one
/// well-predicted branch.
#[inline(always)]
pub fn has_avx2() -> bool {
    cfg!(target_arch = "x86_64") && (PATH.load(Ordering::Relaxed) == AVX2 || settle_path())
}

#[cold]
#[inline(never)]
fn settle_path() -> bool {
    if PATH.load(Ordering::Relaxed) == UNKNOWN {
        let forced = std::env::var_os("NPLY_PORTABLE").is_some_and(|flag| !flag.is_empty() && flag != "0");
        PATH.store(if !forced && cpu_supports_avx2() { AVX2 } else { PORTABLE }, Ordering::Relaxed);
    }
    PATH.load(Ordering::Relaxed) == AVX2
}

#[cfg(target_arch = "x86_64")]
fn cpu_supports_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn cpu_supports_avx2() -> bool {
    false
}

/// An instruction set, as a value that can exist only where the CPU has it.
///
/// A recursion that is generic over `Cpu` wraps its body in
/// `cpu.run(#[inline(always)] || ...)`. Whatever is inlined into the body is
/// then compiled for that instruction set.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// The instructions that every CPU of the target has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// The instructions that [`has_avx2`] names.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Avx2> {
        has_avx2().then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: an `Avx2` is made only by `detect`, once the CPU has shown these features.
        unsafe { with_avx2(body) }
    }
}

/// Evaluates an expression with `$cpu` bound to the best [`Cpu`] of this machine.
#[cfg(target_arch = "x86_64")]
macro_rules! with_cpu {
    (|$cpu:ident| $body:expr) => {
        match $crate::cpu::Avx2::detect() {
            Some($cpu) => $body,
            None => {
                let $cpu = $crate::cpu::Portable;
                $body
            }
        }
    };
}
#[cfg(not(target_arch = "x86_64"))]
macro_rules! with_cpu {
    (|$cpu:ident| $body:expr) => {{
        let $cpu = $crate::cpu::Portable;
        $body
    }};
}
pub(crate) use with_cpu;

/// Runs `body`, with all that is inlined into it compiled for the best instruction set of this machine.
#[inline(always)]
pub fn with_best_cpu<R>(body: impl FnOnce() -> R) -> R {
    with_cpu!(|cpu| cpu.run(body))
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
