//! What small inputs cost to try, by their length. A few slow ones must not crowd out the many quick.

use std::collections::BTreeMap;
use std::time::Duration;

/// Inputs are costly if they take this many times as long as the quickest.
const COSTLY_FACTOR: u32 = 4;
/// Costly inputs get one part in so many of the time.
const COSTLY_SHARE: u32 = 3;

/// For each power of two, how many inputs had about so many tokens, and their total time.
#[derive(Default)]
pub struct Costs(BTreeMap<u32, (u32, Duration)>);

impl Costs {
    pub fn note(&mut self, input: &[u8], time: Duration) {
        let (count, total) = self.0.entry(class(input)).or_default();
        *count += 1;
        *total += time;
    }

    /// Whether inputs as long as this are costly, and have had their share.
    pub fn is_over_share(&self, input: &[u8]) -> bool {
        let mean = |&(count, total): &(u32, Duration)| total / count;
        let Some(least) = self.0.values().map(mean).min() else { return false };
        let is_costly = |cost: &&(u32, Duration)| mean(cost) > COSTLY_FACTOR * least;
        let all: Duration = self.0.values().map(|cost| cost.1).sum();
        let costly: Duration = self.0.values().filter(is_costly).map(|cost| cost.1).sum();
        let nearest = self.0.range(..=class(input)).next_back();
        nearest.is_some_and(|(_, cost)| is_costly(&cost)) && COSTLY_SHARE * costly > all
    }
}

fn class(input: &[u8]) -> u32 {
    input.split(u8::is_ascii_whitespace).count().ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_costly_length_waits_until_the_quick_ones_have_caught_up() {
        let (short, long) = (b"1 2\n", b"1 2 3 4 5 6 7 8 9\n");
        let mut costs = Costs::default();
        costs.note(short, Duration::from_millis(10));
        costs.note(long, Duration::from_millis(500));
        assert!(costs.is_over_share(long) && !costs.is_over_share(short));
        (0..100).for_each(|_| costs.note(short, Duration::from_millis(10)));
        assert!(!costs.is_over_share(long));
    }
}
