//! Running a loop with instructions that not every processor of its kind has.
#![allow(unsafe_code)]

use super::Kernel;

/// Runs `work`, compiled for the newest instructions that the processor has, up to `limit`. That
/// reaches only what is inlined into it.
#[inline(always)]
pub(crate) fn with_best_instructions<R>(limit: Option<Kernel>, work: impl FnOnce() -> R) -> R {
    with_best_instructions_on(
        limit,
        &mut (),
        #[inline(always)]
        |()| work(),
    )
}

/// The same for work that writes to `out`. Only of an argument does the compiler know that nothing
/// else points into it.
#[inline(always)]
pub(crate) fn with_best_instructions_on<T: ?Sized, R>(
    limit: Option<Kernel>,
    out: &mut T,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    match limit {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the processor has the features that `with_avx2` is compiled for.
        None | Some(Kernel::Avx2) if has_avx2() => unsafe { with_avx2(out, work) },
        _ => work(out),
    }
}

/// Whether the processor has AVX2, and the instructions on bits that came with it.
#[cfg(target_arch = "x86_64")]
#[inline]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T: ?Sized, R>(out: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(out)
}
