//! Work on a block of rows is written as plain loops over lanes, which the compiler turns into vector instructions.

use fearless_simd::{Level, dispatch, i16x8, i32x4, prelude::*, u8x16};

/// One for each row of a block.
pub const LANES: usize = crate::storage::BLOCK;

/// Something for each row of a block.
pub type Lanes<T> = [T; LANES];

/// What a function gives for each lane.
#[inline(always)]
pub fn lanes<T: Copy + Default>(mut of: impl FnMut(usize) -> T) -> Lanes<T> {
    let mut all = splat(T::default());
    for (lane, own) in all.iter_mut().enumerate() {
        *own = of(lane);
    }
    all
}

/// The same in every lane.
#[inline(always)]
pub const fn splat<T: Copy>(value: T) -> Lanes<T> {
    [value; LANES]
}

/// The sum of bytes times their weights, in four parts. Only the bits in `mask` count.
#[inline(always)]
pub fn weighted_sum(terms: impl Iterator<Item = ([u8; 8], [i16; 8])>, mask: u8) -> [i32; 4] {
    #[inline(always)]
    fn sum_with<S: Simd>(simd: S, terms: impl Iterator<Item = ([u8; 8], [i16; 8])>, mask: u8) -> [i32; 4] {
        let mut sum = i32x4::splat(simd, 0);
        for (bytes, weights) in terms {
            let bytes = u8x16::simd_from(simd, bytemuck::cast::<_, [u8; 16]>([u64::from_ne_bytes(bytes), 0]));
            let bytes = simd.widen_u8x16(bytes).0.bitcast::<i16x8<S>>() & i16x8::splat(simd, mask.into());
            sum += simd.pairwise_dot_product_i16x8(bytes, weights.simd_into(simd));
        }
        sum.into()
    }
    // A dispatch may stay a call, which would cost more than the sum.
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = Level::baseline().as_sse2() {
        return sum_with(simd, terms, mask);
    }
    dispatch!(Level::baseline(), simd => sum_with(simd, terms, mask))
}
