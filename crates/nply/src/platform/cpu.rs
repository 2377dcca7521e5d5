//! Speed without build flags: hot code is compiled for each level of CPU, and one copy is chosen at run time.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU8, Ordering};

const UNKNOWN: u8 = 0;
const PORTABLE: u8 = 1;
const AVX2: u8 = 2;
const AVX512: u8 = 3;

static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Whether code may use AVX2, BMI1, BMI2, POPCNT and LZCNT: the CPU has them
/// all, and `NPLY_PORTABLE=1` is not set.
///
/// Only a game with vector intrinsics of its own needs to ask. It costs one
/// well-predicted branch.
#[inline(always)]
fn has_avx2() -> bool {
    cfg!(target_arch = "x86_64") && (LEVEL.load(Ordering::Relaxed) >= AVX2 || settled_level() >= AVX2)
}

#[cold]
#[inline(never)]
fn settled_level() -> u8 {
    if LEVEL.load(Ordering::Relaxed) == UNKNOWN {
        let is_set = |name| std::env::var_os(name).is_some_and(|flag| !flag.is_empty() && flag != "0");
        let allowed = [(PORTABLE, "NPLY_PORTABLE"), (AVX2, "NPLY_NO_AVX512")].into_iter().find(|it| is_set(it.1));
        LEVEL.store(level_of_cpu().min(allowed.map_or(AVX512, |it| it.0)), Ordering::Relaxed);
    }
    LEVEL.load(Ordering::Relaxed)
}

#[cfg(target_arch = "x86_64")]
fn level_of_cpu() -> u8 {
    macro_rules! has {
        ($($feature:tt),*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    // CPUs from before VPOPCNTDQ slow their clocks for AVX-512.
    let has_avx512 = has!("avx512f", "avx512cd", "avx512vl", "avx512bw", "avx512dq", "avx512vpopcntdq", "fma", "f16c");
    match has!("avx2", "bmi1", "bmi2", "popcnt", "lzcnt") {
        true if has_avx512 => AVX512,
        true => AVX2,
        false => PORTABLE,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn level_of_cpu() -> u8 {
    PORTABLE
}

/// An instruction set, as a value that can exist only where the CPU has it.
///
/// A recursion that is generic over `Cpu` wraps its body in [`compiled_for`].
///
/// # Safety
/// A value may be made only once the CPU has shown the features that the constants claim.
pub unsafe trait Cpu: Copy + Send + Sync + 'static {
    const HAS_AVX2: bool = false;
    const HAS_AVX512: bool = false;
}

/// The instructions that every CPU of the target has.
#[derive(Clone, Copy)]
pub struct Portable;

// SAFETY: it claims nothing.
unsafe impl Cpu for Portable {}

/// The instructions that `has_avx2` names.
#[derive(Clone, Copy)]
pub struct Avx2(());

// SAFETY: only `detect` makes one.
unsafe impl Cpu for Avx2 {
    const HAS_AVX2: bool = true;
}

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Avx2> {
        has_avx2().then_some(Avx2(()))
    }

    #[inline(always)]
    pub fn wider(self) -> Option<Avx512> {
        (LEVEL.load(Ordering::Relaxed) == AVX512).then_some(Avx512(()))
    }
}

/// Those, and AVX-512 as Ice Lake and Zen 4 have it.
#[derive(Clone, Copy)]
pub struct Avx512(());

// SAFETY: only `wider` makes one.
unsafe impl Cpu for Avx512 {
    const HAS_AVX2: bool = true;
    const HAS_AVX512: bool = true;
}

/// Calls a closure, with all that is inlined into it compiled for a [`Cpu`].
///
/// As a macro it makes a function wherever it is used, so a profile shows each under the name of its owner.
#[doc(hidden)]
#[macro_export]
macro_rules! compiled_for {
    ($cpu:expr, $($closure:tt)*) => {{
        #[inline(always)]
        #[allow(unsafe_code)]
        fn on<C: $crate::cpu::Cpu, R>(_: C, body: impl FnOnce() -> R) -> R {
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
                fn avx2<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
                #[target_feature(enable = "avx512f,avx512cd,avx512vl,avx512bw,avx512dq,avx512vpopcntdq")]
                fn avx512<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                if C::HAS_AVX2 {
                    // SAFETY: there is a value of `C`, so the CPU has what `C` claims.
                    return unsafe { if C::HAS_AVX512 { avx512(body) } else { avx2(body) } };
                }
            }
            // A function of its own, at which inlining can stop in a recursion.
            #[inline]
            fn portable<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
            portable(body)
        }
        on($cpu, #[inline(always)] $($closure)*)
    }};
}
pub use compiled_for;

/// Evaluates an expression with `$cpu` bound to the best [`Cpu`] of this machine. That is AVX2 at most,
/// unless a game is named that [asks for more](crate::Tuning::avx512).
#[doc(hidden)]
#[macro_export]
macro_rules! with_cpu {
    (|$cpu:ident| $body:expr) => {
        match $crate::cpu::Avx2::detect() {
            #[cfg(target_arch = "x86_64")]
            Some($cpu) => $body,
            _ => {
                let $cpu = $crate::cpu::Portable;
                $body
            }
        }
    };
    ($game:ty, |$cpu:ident| $body:expr) => {
        match $crate::cpu::Avx2::detect() {
            // The constant comes first, so that no copy is compiled for a game that does not ask.
            #[cfg(target_arch = "x86_64")]
            Some($cpu) => {
                if const { $crate::cpu::asks_for_avx512(<$game as $crate::Game>::TUNING) }
                    && let Some($cpu) = $cpu.wider()
                {
                    $body
                } else {
                    $body
                }
            }
            _ => {
                let $cpu = $crate::cpu::Portable;
                $body
            }
        }
    };
}
pub use with_cpu;

pub const fn asks_for_avx512(tuning: crate::Tuning) -> bool {
    tuning.avx512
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
