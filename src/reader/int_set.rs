use fearless_simd::{Level, dispatch};

/// A set of integers that is quick to build and to ask.
pub enum IntSet {
    /// A bit for each number from `least` on.
    Dense {
        least: i64,
        bits: Vec<u64>,
    },
    Sorted(Vec<i64>),
}

impl IntSet {
    /// `None` if a value comes twice.
    pub fn of_distinct(values: &[i64]) -> Option<Self> {
        dispatch!(Level::new(), _ => Self::build(values))
    }

    #[inline(always)]
    fn build(values: &[i64]) -> Option<Self> {
        let (least, most) = values.iter().fold((i64::MAX, i64::MIN), |(least, most), &value| {
            (least.min(value), most.max(value))
        });
        let words = most.abs_diff(least) / 64 + 1;
        if words > 4 * values.len() as u64 {
            let mut sorted = values.to_vec();
            sorted.sort_unstable();
            return sorted.is_sorted_by(|a, b| a < b).then_some(Self::Sorted(sorted));
        }
        let mut bits = vec![0_u64; words as usize];
        for value in values {
            let bit = value.wrapping_sub(least) as usize;
            bits[bit / 64] |= 1 << (bit % 64);
        }
        let members: usize = bits.iter().map(|word| word.count_ones() as usize).sum();
        (members == values.len()).then_some(Self::Dense { least, bits })
    }

    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        match self {
            Self::Dense { least, bits } => {
                let bit = value.wrapping_sub(*least) as u64;
                usize::try_from(bit / 64)
                    .ok()
                    .and_then(|word| bits.get(word))
                    .is_some_and(|word| word >> (bit % 64) & 1 == 1)
            }
            Self::Sorted(sorted) => sorted.binary_search(&value).is_ok(),
        }
    }
}
