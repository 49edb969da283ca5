//! The puzzles of an earlier data set, which are not to be made again.

use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::liars::english::{EnglishLanguage, translate_text};
use crate::liars::{Deadline, PuzzleId};
use crate::parallel::{self, PARALLEL_BYTES};

/// The fields of a line of `gen --json` that tell which puzzle it is.
#[derive(Deserialize)]
struct StoredPuzzle {
    id: Option<serde_json::Value>,
    text: Option<String>,
    twin: Option<Box<Self>>,
}

/// The ids of the puzzles in a file of JSON Lines, and of their twins.
pub fn stored_ids(language: &EnglishLanguage, file: &Source) -> Result<Vec<PuzzleId>> {
    let spans = file.text.split('\n').scan(0, |start, line| {
        let span = *start..*start + line.trim_end().len();
        *start += line.len() + 1;
        Some(span)
    });
    let spans: Vec<_> = spans.filter(|span| !span.is_empty()).collect();
    let lines = parallel::map(0..spans.len(), file.text.len() >= PARALLEL_BYTES, |at| {
        let start = spans[at].start;
        ids_in(language, &file.text[spans[at].clone()]).map_err(|cause| {
            file.error(start..start, format!("cannot exclude this puzzle: {}", cause.message))
                .help("each line needs the `id` or the `text` that `gen --json` gave it")
        })
    });
    Ok(lines.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

fn ids_in(language: &EnglishLanguage, line: &str) -> Result<Vec<PuzzleId>> {
    let stored: StoredPuzzle = serde_json::from_str(line)
        .map_err(|_| Diagnostic::usage("the line is no puzzle in JSON"))?;
    [&stored].into_iter().chain(stored.twin.as_deref()).map(|it| it.id(language)).collect()
}

impl StoredPuzzle {
    /// An id of another kind tells nothing, so then the text is read.
    fn id(&self, language: &EnglishLanguage) -> Result<PuzzleId> {
        if let Some(id) = self.id.as_ref().and_then(|id| PuzzleId::parse(id.as_str()?)) {
            return Ok(id);
        }
        let text = self.text.as_ref();
        let text =
            text.ok_or_else(|| Diagnostic::usage("it has no `text`, and no `id` of this release"))?;
        Ok(PuzzleId::of(&translate_text(language, text)?.puzzle(false, Deadline::default())?.game))
    }
}
