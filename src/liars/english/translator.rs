//! The sentences of one puzzle → its notation.

use std::borrow::Cow;

use super::cast::Cast;
use super::discourse::{ReadSentence, settle};
use super::glossary::Glossary;
use super::language::EnglishLanguage;
use super::line_writer::write_lines;
use super::paragraph::ParagraphReader;
use super::reading::{Clause, has_kind};
use super::refusal::{WAYS_ON, ambiguous, unread};
use super::sentence::Sentence;
use super::skipped::check_skipped;
use super::templates::ClauseKind;
use super::translation::{PASSED_OVER, SKIPPED, TranslatedSentence, Translation};
use super::utterance::unfold;
use crate::diagnostic::{Diagnostic, Result, Status, join};

/// A wording that works is sought for only this many of a puzzle's sentences.
const MAX_MENDED: usize = 20;
/// An assumption names at most this many people.
const MAX_NAMED: usize = 8;

/// Translates the text of one puzzle, with nothing skipped.
pub fn translate_text(language: &EnglishLanguage, text: &str) -> Result<Translation> {
    let translation = translate(language, &ParagraphReader::default().read(language, text), false);
    translation.errors.first().cloned().map_or(Ok(translation), Err)
}

/// Translates as much as it can, so that the notation of a refused puzzle is a start to edit.
pub fn translate(
    language: &EnglishLanguage,
    sentences: &[Sentence],
    skips_unread: bool,
) -> Translation {
    let (glossary, faults) = glossary_of(language, sentences);
    let mut translation = Translation::default();
    let mut read = vec![];
    let mut unread_errors = vec![];
    for (sentence, fault) in sentences.iter().zip(faults) {
        let (clauses, is_read) = match fault {
            Ok(clauses) => (clauses, true),
            Err(Unread::Skippable(_)) if skips_unread => {
                let warning = Diagnostic::warning(format!("skipped: {}", sentence.typed()));
                translation.warnings.push(sentence.place(warning));
                (&[][..], false)
            }
            Err(Unread::Skippable(cause)) => {
                let error = cause.unwrap_or_else(|| {
                    unread(&glossary, &sentence.words, unread_errors.len() < MAX_MENDED)
                });
                unread_errors.push(sentence.place(error));
                (&[][..], false)
            }
            Err(Unread::Refused(error)) => {
                translation.errors.push(sentence.place(error));
                (&[][..], false)
            }
        };
        read.push(ReadSentence { sentence, clauses: Cow::Borrowed(clauses), is_read });
    }
    if let Some(last) = unread_errors.pop() {
        unread_errors.push(last.help(WAYS_ON));
    }
    translation.errors.append(&mut unread_errors);
    let mut first_errors = std::mem::take(&mut translation.errors);

    let outcome = settle(language, &mut read);
    translation.sentences = read.iter().map(translated).collect();
    let outcome = outcome.and_then(|()| add_notation(&glossary, &read, &mut translation));
    translation.errors.extend(outcome.err());
    translation.mark_faults();
    // What goes wrong without an unread sentence may be no fault of the puzzle's.
    if !first_errors.is_empty() {
        first_errors.sort_by_key(|error| error.span.as_ref().map(|span| span.start));
        translation.errors = first_errors;
    }
    translation
}

/// Why a sentence has no one reading.
enum Unread {
    /// It has none. If templates matched it, the cause is why the glossary refused them.
    Skippable(Option<Diagnostic>),
    /// It has several, or is past a limit.
    Refused(Diagnostic),
}

/// The glossary of the sentences that are read with it, and the clauses of each.
fn glossary_of<'a>(
    language: &'a EnglishLanguage,
    sentences: &'a [Sentence],
) -> (Glossary<'a>, Vec<Result<&'a [Clause], Unread>>) {
    let mut outcomes: Vec<_> = sentences
        .iter()
        .map(|it| if it.is_unmatched() { Err(Unread::Skippable(None)) } else { Ok(&[][..]) })
        .collect();
    loop {
        let read = sentences.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_ok());
        let glossary = Glossary::of(language, read.map(|(sentence, _)| &*sentence.words).collect());
        let mut is_settled = true;
        for (sentence, outcome) in
            sentences.iter().zip(&mut outcomes).filter(|(_, outcome)| outcome.is_ok())
        {
            *outcome = match glossary.sound_readings(&sentence.words) {
                Ok(readings) => match ambiguous(&glossary, &sentence.words, &readings) {
                    Some(error) => Err(Unread::Refused(error)),
                    None => Ok(&readings[0][..]),
                },
                Err(error) if error.status == Status::Input => Err(Unread::Skippable(Some(error))),
                Err(error) => Err(Unread::Refused(error)),
            };
            // The glossary may hold a word that only this sentence brought in.
            is_settled &= outcome.is_ok();
        }
        if is_settled {
            return (glossary, outcomes);
        }
    }
}

fn translated(read: &ReadSentence) -> TranslatedSentence {
    use ClauseKind::{
        Asking, Cast, Census, Circle, Contents, Fact, Line, Mixture, Place, Present, Question,
        Remark, Series,
    };
    let has = |kinds: &[ClauseKind]| kinds.iter().any(|&kind| has_kind(&read.clauses, kind));
    let label = if !read.is_read {
        SKIPPED
    } else if has(&[Remark, Series]) {
        "remark"
    } else if has(&[Fact, Mixture, Census, Contents]) {
        "fact"
    } else if has(&[Question, Asking]) {
        "question"
    } else if read.clauses.iter().any(|clause| clause.definitions().next().is_some()) {
        "definition"
    } else if has(&[Cast, Present, Place, Circle, Line]) {
        "cast"
    } else {
        PASSED_OVER
    };
    TranslatedSentence {
        text: read.sentence.typed().into(),
        span: read.sentence.span(),
        label,
        lines: vec![],
    }
}

fn add_notation(
    glossary: &Glossary,
    read: &[ReadSentence],
    translation: &mut Translation,
) -> Result<()> {
    let cast = Cast::of(glossary, read)?;
    let utterances = unfold(&cast, read)?;
    let needs_whole_cast = write_lines(glossary, &cast, read, &utterances, translation)?;
    if read.iter().all(|it| it.is_read) {
        return Ok(());
    }
    check_skipped(glossary.language, &cast, read, needs_whole_cast)?;
    if needs_whole_cast {
        let people = if cast.size() > MAX_NAMED {
            format!("the {} people", cast.size())
        } else {
            join(&cast.names, "and")
        };
        translation.assumptions.push(format!("what was skipped brings in nobody beside {people}"));
    }
    Ok(())
}
