//! Says which sizes of a large input fell short, by how much and why.

use super::request::{Aim, Scale};
use super::state::Totals;
use crate::analysis::{Analysis, MAX_COUNT, SizeId};
use crate::diagnostic::Diagnostic;

pub struct Shortfall {
    /// The size that fell short, with what it was to reach. `None` stands for any.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub size: Option<(SizeId, i128)>,
    /// Whether the constraints left no room for more.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub is_forced: bool,
    pub warning: Diagnostic,
}

/// No large input could be made at all, for this reason.
impl From<Diagnostic> for Shortfall {
    fn from(warning: Diagnostic) -> Self {
        Self { size: None, is_forced: false, warning }
    }
}

/// `obstacle` is what went wrong with larger inputs, if any were tried.
pub fn shortfalls(
    analysis: &Analysis,
    scale: Scale,
    totals: &Totals,
    obstacle: Option<&Diagnostic>,
) -> Vec<Shortfall> {
    let mut found: Vec<Shortfall> = vec![];
    for ((id, size), progress) in analysis.sizes.all.iter_enumerated().zip(totals.sizes()) {
        let Some(greatest) = progress.greatest else { continue };
        // A field that is read in several places needs to reach its limit in only one.
        let namesakes = analysis.sizes.all.iter().zip(totals.sizes());
        let others = namesakes.filter(|(other, _)| other.name == size.name);
        if others.clone().any(|(_, other)| other.greatest > Some(greatest)) {
            continue;
        }
        let Some(limit) = size.limit else { continue };
        let goal = match scale.aim {
            Aim::WithinReach => continue,
            Aim::UpperHalf if size.is_length => continue,
            Aim::UpperHalf => limit / 2,
            Aim::Limit => limit,
        };
        let has_traded = progress.gave_way
            || size.competes && (progress.was_at_limit || scale.aim == Aim::UpperHalf);
        // Under `r * c <= 1e6`, a grid stays far from our limit, though its sides alone would not.
        let has_stayed_small = limit <= MAX_COUNT && (totals.values() as i128) < MAX_COUNT / 4;
        let is_held_by_us =
            size.exceeds_our_limit && !size.splits_a_sum && !(has_traded && has_stayed_small);
        let cause = if greatest >= goal {
            continue;
        } else if let Some(obstacle) = obstacle {
            format!("no larger input was found: {}", obstacle.message)
        } else if is_held_by_us {
            format!(
                "that would take more than our limit of {MAX_COUNT} items in a list, grid or string"
            )
        } else if has_traded {
            continue;
        } else {
            "the other constraints allow no more".into()
        };
        let message = format!("{} is {greatest}, short of its maximum {limit}: {cause}", size.name);
        if found.iter().all(|earlier| earlier.warning.message != message) {
            let is_forced = obstacle.is_none() && !size.exceeds_our_limit;
            found.push(Shortfall {
                size: Some((id, goal)),
                is_forced,
                warning: Diagnostic::warning(message),
            });
        }
    }
    if scale.aim == Aim::UpperHalf && totals.is_over_budget() {
        let message = format!("after {} values, the remaining sizes stay small", scale.budget);
        let warning = Diagnostic::warning(message).help("--set gives a size its range regardless");
        found.push(Shortfall { size: None, is_forced: false, warning });
    }
    found
}
