//! The tree's inner steps in the AVX2 and BMI2 instructions that most x86 processors have.
//!
//! The portable code searches a node for the child and then updates it. Here one comparison of all 16
//! counts with the rank does both: the lanes that are above it give the child by their number, and as
//! -1 each they are the update. For the rank 130:
//!
//! ```text
//! counts   0  64  125  189  253 ...
//! above    0   0    0   -1   -1 ...    13 lanes, so the child is 15 - 13 = 2
//! ```

use std::arch::is_x86_feature_detected;
use std::arch::x86_64::*;

pub(super) use fearless_simd::Avx2;
use fearless_simd::{Level, SimdInto, i16x16, i32x8, kernel};

use super::Target;
use super::node::{FAN_OUT, Node};

pub(super) fn detect() -> Option<Avx2> {
    // AMD's processors before Zen 3 take hundreds of cycles for `pdep`. These two features mark them.
    let is_slow = is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vpclmulqdq");
    Level::new().as_avx2().filter(|_| !is_slow)
}

kernel!(
    pub(super) fn descend_low(avx2: Avx2, nodes: &mut [Node<i16>], targets: &mut [Target]) {
        for target in targets {
            let node = &mut nodes[target.node as usize];
            let counts: i16x16<_> = node.0.simd_into(avx2);
            let above = _mm256_cmpgt_epi16(counts.into(), _mm256_set1_epi16(target.rank as i16));
            // The mask has two bits a lane.
            let child = FAN_OUT - 1 - _mm256_movemask_epi8(above).count_ones() as usize / 2;
            target.enter(child, node.before(child % FAN_OUT));
            let counts: i16x16<_> = _mm256_add_epi16(counts.into(), above).simd_into(avx2);
            node.0 = counts.into();
        }
    }
);

kernel!(
    pub(super) fn descend_high(avx2: Avx2, nodes: &mut [Node<i32>], targets: &mut [Target]) {
        for target in targets {
            let node = &mut nodes[target.node as usize];
            let mut lanes_above = 0;
            for half in node.0.as_chunks_mut().0 {
                let counts: i32x8<_> = (*half).simd_into(avx2);
                let above =
                    _mm256_cmpgt_epi32(counts.into(), _mm256_set1_epi32(target.rank as i32));
                lanes_above += _mm256_movemask_ps(_mm256_castsi256_ps(above)).count_ones();
                let counts: i32x8<_> = _mm256_add_epi32(counts.into(), above).simd_into(avx2);
                *half = counts.into();
            }
            let child = FAN_OUT - 1 - lanes_above as usize;
            target.enter(child, node.before(child % FAN_OUT));
        }
    }
);

kernel!(
    pub(super) fn take_from_words(_avx2: Avx2, words: &mut [u64], targets: &mut [Target]) {
        for target in targets {
            let word = &mut words[target.node as usize];
            // This spreads the bits of its first argument over the set bits of its second.
            let player = _pdep_u64(1 << target.rank, *word);
            *word ^= player;
            target.rank = player.trailing_zeros();
        }
    }
);
