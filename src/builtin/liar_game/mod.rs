//! Joins the liar game to the problem runtime, for both its languages.

mod answer;
mod english_presenter;
mod exclusions;
mod findings;
mod json;
mod language;
mod options;
mod paragraphs;
mod presenter;
mod puzzle_presenter;
mod puzzle_text;
mod series;
mod worksheet;

pub use answer::{answer, refuse};
pub use english_presenter::EnglishPresenter;
pub use exclusions::stored_ids;
pub use json::{error_record, puzzle_error_record};
pub use language::{
    english_language, is_liar_game, load_language, notation_language, puzzle_language,
    statement_language,
};
pub use options::GameOptions;
pub use paragraphs::{Paragraphs, PuzzleDraft, cut_between};
pub use presenter::{Decision, Presenter};
pub use puzzle_presenter::PuzzlePresenter;
pub use puzzle_text::{Excerpt, PuzzleText};
pub use series::{DEFAULT_PUZZLE_DEPTH, PuzzleForm, PuzzleSeries};
pub use worksheet::Worksheet;
