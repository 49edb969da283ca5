//! English puzzles: prose → sentences → their readings, by templates → notation.

mod binder;
mod cast;
mod cast_member;
mod code;
mod declarations;
mod deeds;
mod discourse;
mod emphasis;
mod glossary;
mod language;
mod line_writer;
mod name_check;
mod outline;
mod paragraph;
mod people;
mod person_name;
mod plain_text;
mod reading;
mod refusal;
mod renderer;
mod roles;
mod sentence;
mod setting;
mod skipped;
mod slot_type;
mod slots;
mod templates;
mod translation;
mod translator;
mod utterance;

pub use language::EnglishLanguage;
pub use outline::PuzzleOutline;
pub use paragraph::{Paragraph, ParagraphReader};
pub use sentence::Sentence;
pub use translation::Translation;
pub use translator::{translate, translate_text};
