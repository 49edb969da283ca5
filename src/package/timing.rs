//! The time limit, and the multipliers from which a judge gets the same one.

use std::time::Duration;

use super::results::{Bench, Results};
use super::solution::SolutionKind;

/// The limit as a multiple of the slowest accepted run, unless a legacy package names another.
const USUAL_MULTIPLIER: f64 = 5.0;
/// The least such multiple, unless a package of 2025-09 names another.
const USUAL_HEADROOM: f64 = 2.0;
/// A shorter time, in seconds, varies too much between runs for a limit to follow from it.
const LEAST_STEADY_TIME: f64 = 0.05;

/// Times are in seconds.
pub struct Timing {
    pub limit: f64,
    pub slowest_accepted: f64,
    /// The slowest run of any solution that ends within the limit.
    pub slowest_in_time: f64,
    /// Whether some verdict would change with twice the time.
    pub is_tight: bool,
}

impl Timing {
    pub fn of(bench: Bench, all_results: &[Results]) -> Self {
        let limit = bench.runner.time_limit();
        let slowest = |is_wanted: fn(SolutionKind) -> bool| {
            let wanted = all_results.iter().filter(|results| is_wanted(results.solution.kind));
            let times = wanted.flat_map(|results| results.outcomes.values()).map(|it| it.time);
            times.filter(|&time| time <= limit).max().unwrap_or_default().as_secs_f64()
        };
        Self {
            limit: limit.as_secs_f64(),
            slowest_accepted: slowest(|kind| kind == SolutionKind::Accepted),
            slowest_in_time: slowest(|_| true),
            is_tight: all_results.iter().any(|results| results.is_close_to_limit(bench)),
        }
    }

    pub fn proposal(slowest_accepted: Duration) -> Duration {
        Duration::from_secs_f64(derived_limit(slowest_accepted.as_secs_f64(), USUAL_MULTIPLIER))
    }

    pub fn is_steady(&self) -> bool {
        self.slowest_accepted >= LEAST_STEADY_TIME
    }

    /// The legacy format has no key for the limit, only this multiple of the slowest accepted run.
    /// It aims at the middle of the limit's last second, since judges round up.
    pub fn multiplier(&self) -> Option<f64> {
        let usual = derived_limit(self.slowest_accepted, USUAL_MULTIPLIER);
        let is_needed = self.is_steady() || 2.0 * self.slowest_in_time > usual;
        let exact = (self.limit.ceil() - 0.5) / self.slowest_accepted.max(1e-3);
        (usual != self.limit.ceil() && is_needed)
            .then(|| ((exact * 100.0).round() / 100.0).max(1.0))
    }

    /// Says so if Kattis cannot be led to the limit.
    pub fn legacy_note(&self) -> Option<String> {
        let derived = self.legacy_limit();
        let cause = if derived < self.limit {
            "the accepted solutions are too quick to multiply"
        } else {
            "it takes only whole seconds"
        };
        (derived != self.limit).then(|| {
            format!(
                "Kattis will set a time limit of {derived} s, since {cause}. DOMjudge takes {} s.",
                self.limit
            )
        })
    }

    /// The limit that Kattis and problemtools work out, on a machine as fast as this one.
    fn legacy_limit(&self) -> f64 {
        derived_limit(self.slowest_accepted, self.multiplier().unwrap_or(USUAL_MULTIPLIER))
    }

    /// Whether the accepted solutions come closer to the limit than 2025-09 allows unasked. It
    /// leaves room for a judge that is slower by half.
    pub fn lacks_headroom(&self) -> bool {
        1.5 * USUAL_HEADROOM * self.slowest_accepted > self.limit
    }
}

fn derived_limit(slowest: f64, multiplier: f64) -> f64 {
    (slowest * multiplier).ceil().max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(limit: f64, slowest_accepted: f64, slowest_in_time: f64) -> Timing {
        Timing { limit, slowest_accepted, slowest_in_time, is_tight: false }
    }

    #[test]
    fn the_multiplier_leads_a_judge_to_the_limit() {
        for limit in 1..=20 {
            for hundredths in 5..limit * 100 {
                let slowest = f64::from(hundredths) / 100.0;
                let derived = timing(limit.into(), slowest, slowest).legacy_limit();
                assert_eq!(derived, f64::from(limit), "{limit} s, {slowest} s");
            }
        }
    }

    #[test]
    fn a_tiny_time_is_multiplied_only_where_a_verdict_needs_it() {
        assert_eq!(timing(10.0, 0.002, 0.1).multiplier(), None);
        assert_eq!(timing(10.0, 0.002, 3.0).legacy_limit(), 10.0);
    }
}
