//! A statement and samples → a spec.

mod accounts;
mod atom_keys;
mod block;
mod candidate_format;
mod chain;
mod comparison;
mod cued;
mod drafter;
mod evidence;
mod field_glossary;
mod form_slots;
mod format;
mod format_search;
mod forms;
mod guesses;
mod hints;
mod implied;
mod judging;
mod keeper;
mod key_claim;
mod kinds;
mod naming;
mod notation;
mod operand;
mod outline;
mod plain_text;
mod properties;
mod quantifier;
mod query_form;
mod record_layout;
mod sample_cursor;
mod sample_file;
mod sections;
mod sentence;
mod spec_text;
mod stated;
mod stated_formula;
mod statement;
mod statement_samples;
mod story_values;
mod subjects;

pub use drafter::{DraftedSpec, MAX_STATEMENT, draft};
#[cfg(feature = "cli")]
pub use judging::DoubtTopic;
#[cfg(feature = "cli")]
pub use sample_file::SampleFile;
#[cfg(feature = "cli")]
pub use statement_samples::holds_samples;
