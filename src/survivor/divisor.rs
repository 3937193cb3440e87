//! Division by a number that is known early, as a multiplication.
//!
//! To divide by 3 is to multiply by 0.333..., so keep 2^s / 3, rounded up, and shift the product right
//! by s. The rounding is too small to show as long as the dividend is a bit shorter than the multiplier.

/// For dividends below 2^31. Its product has 64 bits, so a vector unit makes several at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct SmallDivisor {
    multiplier: u32,
    shift: u32,
}

impl SmallDivisor {
    pub(super) const LIMIT: u64 = 1 << 31;

    /// `divisor` is from 1 up to [`Self::LIMIT`].
    pub(super) fn new(divisor: u64) -> Self {
        let shift = 31 + divisor.next_power_of_two().ilog2();
        Self { multiplier: (1_u64 << shift).div_ceil(divisor) as u32, shift }
    }

    #[inline(always)]
    pub(super) fn divide(self, dividend: u64) -> u64 {
        (u64::from(dividend as u32) * u64::from(self.multiplier)) >> self.shift
    }
}

/// For dividends below 2^63.
#[derive(Clone, Copy, Debug)]
pub(super) struct Divisor {
    multiplier: u64,
    /// Of the product's upper half.
    shift: u32,
}

impl Divisor {
    pub(super) const LIMIT: u64 = 1 << 63;

    /// `None` unless `divisor` is from 2 up to [`Self::LIMIT`].
    pub(super) fn new(divisor: u64) -> Option<Self> {
        let shift = divisor.checked_next_power_of_two()?.ilog2().checked_sub(1)?;
        Some(Self { multiplier: (1_u128 << (64 + shift)).div_ceil(divisor.into()) as u64, shift })
    }

    #[inline]
    pub(super) fn divide(self, dividend: u64) -> u64 {
        ((u128::from(dividend) * u128::from(self.multiplier)) >> 64) as u64 >> self.shift
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An error would show first just below the last multiple.
    fn hardest(divisor: u64, limit: u64) -> [u64; 5] {
        let last = (limit - 1) / divisor * divisor;
        [0, divisor - 1, last.saturating_sub(1), last, limit - 1]
    }

    #[test]
    fn quotients_are_exact_up_to_the_limits() {
        let near_powers = (2..63).flat_map(|power| (1 << power) - 1..=(1 << power) + 1);
        for divisor in (1..5000).chain(near_powers).chain([Divisor::LIMIT]) {
            for dividend in hardest(divisor, Divisor::LIMIT) {
                let quotient = Divisor::new(divisor).map(|it| it.divide(dividend));
                assert_eq!(quotient, (divisor > 1).then_some(dividend / divisor));
            }
            if divisor <= SmallDivisor::LIMIT {
                for dividend in hardest(divisor, SmallDivisor::LIMIT) {
                    assert_eq!(SmallDivisor::new(divisor).divide(dividend), dividend / divisor);
                }
            }
        }
    }
}
