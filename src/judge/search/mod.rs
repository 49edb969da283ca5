//! Looks for an input on which a program fails.

mod answer_guide;
mod answer_kind;
mod answer_survey;
mod border;
mod corpus;
mod costs;
mod examiner;
mod growth;
mod hunt;
mod large_inputs;
mod mutation;
mod record;
mod small_inputs;
mod specimen;
mod stress;
mod supply;

pub use answer_kind::{AnswerKind, echoed_fields, only_line};
pub use answer_survey::{AnswerSurvey, Answered, Oracle, is_large};
pub use hunt::Hunt;
pub use specimen::{SMALL_BYTES, Specimen};
pub use stress::{Stress, StressOutcome};
pub use supply::Supply;
