//! Running a loop with instructions that not every processor of its kind has.
#![allow(unsafe_code)]

/// The processor instructions that the inner loops use. The default is the fastest that the
/// processor has, and every kernel gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// Also the instructions on bits that came with AVX2.
    has_avx2: bool,
}

impl Default for Kernel {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Self { has_avx2: true };
        }
        Self::PORTABLE
    }
}

impl Kernel {
    /// Plain Rust, as compiled for the target. On 64-bit Arm that includes NEON.
    pub const PORTABLE: Self = Self { has_avx2: false };

    /// Runs `work`, compiled for these instructions. That reaches only what is inlined into it.
    /// Only of `out` does the compiler know that nothing else points into it.
    #[inline(always)]
    pub(crate) fn run<T: ?Sized, R>(self, out: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
        match self.has_avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `has_avx2` is set only where the processor has the features of `with_avx2`.
            true => unsafe { with_avx2(out, work) },
            _ => work(out),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T: ?Sized, R>(out: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(out)
}

/// [`Kernel::run`] on an expression, which may write to a named `out`.
macro_rules! with_kernel {
    ($kernel:expr, $out:ident => $work:expr) => {
        $kernel.run(
            $out,
            #[inline(always)]
            |$out| $work,
        )
    };
    ($kernel:expr, $work:expr) => {
        $kernel.run(
            &mut (),
            #[inline(always)]
            |()| $work,
        )
    };
}
pub(crate) use with_kernel;
