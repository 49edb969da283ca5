//! Templates that account for every word of a sentence, for English puzzles and for statements.

mod lexicon;
mod matcher;
mod pattern;
mod phrase_book;

pub use lexicon::{Lexicon, tokens};
pub use matcher::{MatchEvent, Matcher, SentenceToken, SlotReader, span_of, too_many_parts};
pub use pattern::{SlotKind, WordPattern};
pub use phrase_book::{PhraseBook, TemplateId, TemplateText, within_template};
