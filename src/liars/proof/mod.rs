//! Why a verdict holds. An engine is asked only what is possible, so all engines give the same proof.

mod answers;
mod argument;
mod explainer;
mod inference;
mod listing;
mod minimal;
mod passage;
mod planner;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod proof;
mod proof_goal;
mod proof_step;
mod proof_tree;
mod prover;
mod reasoner;
mod trial;
mod wording;
mod working;

pub use explainer::Explainer;
pub use proof::Proof;
pub use proof_step::ProofStep;
pub use wording::Wording;
