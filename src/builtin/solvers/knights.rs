//! The liar game in English.

use std::collections::VecDeque;

use crate::builtin::liar_game::{
    self, DEFAULT_PUZZLE_DEPTH, EnglishPresenter, Excerpt, GameOptions, Paragraphs, PuzzleDraft,
    PuzzlePresenter, PuzzleText, cut_between, english_language, puzzle_error_record,
};
use crate::diagnostic::{Diagnostic, Result, visible};
use crate::generate::Scale;
use crate::liars::english::{EnglishLanguage, ParagraphReader, Translation, translate};
use crate::liars::{Deadline, MAX_PEOPLE, Puzzle, PuzzleGenerator, PuzzleOptions, RoleNouns};
use crate::problem::{Backlog, Case, FieldRequirement, FieldType, Output, Solver, Validation};
use crate::random::Random;
use crate::syntax::Language;

const REQUIREMENTS: &[FieldRequirement] = &[FieldRequirement::list("text", FieldType::Prose)];

#[derive(Default)]
pub struct Knights {
    options: GameOptions,
    reader: ParagraphReader,
    paragraphs: Paragraphs,
    /// The puzzles that were translated and wait to be answered.
    waiting: VecDeque<(PuzzleText, Translation)>,
    /// How many puzzles have been translated.
    count: usize,
}

impl Knights {
    pub fn new(options: GameOptions) -> Self {
        Self { options, ..Self::default() }
    }

    fn take_paragraph(&mut self, case: &Case) {
        let [lines] = case.fields();
        let language = english(lines.language().expect("prose has a grammar"));
        let excerpt = Excerpt::whole(lines.field_text());
        let paragraph = self.reader.read(language, excerpt.text());
        if self.options.one {
            self.paragraphs.append(excerpt, paragraph);
        } else {
            self.paragraphs.add(excerpt, paragraph, case.is_typed());
        }
    }

    fn next_translation(&mut self, language: &dyn Language) -> Option<(PuzzleText, Translation)> {
        if self.waiting.is_empty() {
            let run = self.paragraphs.ready.pop_front()?;
            self.waiting = self.translate_run(english(language), run).into();
            self.count += self.waiting.len();
        }
        self.waiting.pop_front()
    }

    /// Parts in a row are one puzzle if they can be read so, and either some cannot be read alone, or each speaker
    /// and the question have a paragraph to themselves. Otherwise, those that look like the halves of one are refused.
    fn translate_run(
        &self,
        language: &EnglishLanguage,
        run: Vec<PuzzleDraft>,
    ) -> Vec<(PuzzleText, Translation)> {
        let translated = |draft: &PuzzleDraft, number| {
            let (text, sentences) = draft.contents(self.count + number);
            let mut translation = translate(language, &sentences, self.options.skip_unknown);
            translation
                .errors
                .extend(draft.doubt.clone().filter(|_| translation.errors.is_empty()));
            (text, translation)
        };
        let mut parts: Vec<_> =
            run.iter().zip(1..).map(|(draft, number)| translated(draft, number)).collect();
        let cuts: Vec<_> =
            run.windows(2).map(|pair| cut_between(&pair[0].outline, &pair[1].outline)).collect();
        let is_dialogue = run.last().is_some_and(PuzzleDraft::has_closing_question)
            && run.iter().all(|it| it.outline.speakers.len() < 2);
        let is_broken = parts.iter().any(|(_, translation)| !translation.errors.is_empty());
        let is_connected = run.windows(2).all(|pair| {
            let [first, second] = [&pair[0].outline.named, &pair[1].outline.named];
            first.is_empty() || second.is_empty() || !first.is_disjoint(second)
        });
        if !cuts.is_empty() && (is_dialogue || is_broken && is_connected) {
            let mut whole = run[0].clone();
            let mut speaks_again = false;
            for next in &run[1..] {
                speaks_again |= !whole.outline.speakers.is_disjoint(&next.outline.speakers);
                whole.append(next.clone());
            }
            let whole = translated(&whole, 1);
            if whole.1.errors.is_empty() && !speaks_again {
                return vec![whole];
            }
        }
        for (at, cut) in cuts.iter().enumerate() {
            for (_, translation) in
                parts[at..=at + 1].iter_mut().filter(|(_, it)| it.errors.is_empty())
            {
                translation.errors.extend(cut.clone());
            }
        }
        parts
    }

    fn puzzle(
        &self,
        text: &PuzzleText,
        translation: &Translation,
        deadline: Deadline,
    ) -> Result<Puzzle, Vec<Diagnostic>> {
        let errors = match translation
            .errors
            .is_empty()
            .then(|| translation.puzzle(self.options.argues(), deadline))
        {
            Some(Ok(puzzle)) => return Ok(puzzle),
            Some(Err(error)) => vec![error],
            None => translation.errors.clone(),
        };
        Err(errors.into_iter().map(|error| text.place(error)).collect())
    }

    fn refuse(&self, mut errors: Vec<Diagnostic>, out: &mut Output) {
        if self.options.json {
            let mut record = puzzle_error_record(&errors[0]);
            record["error"] =
                Vec::from_iter(errors.iter().map(Diagnostic::summary)).join("\n").into();
            out.display(record).text("\n");
        } else if !self.options.notation {
            out.text("(not understood)\n");
        }
        out.notes.append(&mut errors);
    }
}

impl Solver for Knights {
    fn requirements(&self) -> &'static [FieldRequirement] {
        REQUIREMENTS
    }

    fn check(&mut self, case: &Case, _: &mut Validation) -> Result<()> {
        self.take_paragraph(case);
        Ok(())
    }

    fn solve(&mut self, case: &Case, _: &mut Output) -> Result<()> {
        self.take_paragraph(case);
        Ok(())
    }

    fn backlog(&mut self) -> Option<&mut dyn Backlog> {
        Some(self)
    }

    fn is_framed(&self) -> bool {
        !self.options.json && !self.options.notation
    }

    fn invent(
        &self,
        language: &dyn Language,
        random: &mut Random,
        scale: Scale,
    ) -> Option<Result<Vec<u8>>> {
        let options = PuzzleOptions {
            people: scale.logarithmic(MAX_PEOPLE),
            depth: DEFAULT_PUZZLE_DEPTH,
            difficulty: None,
            spies: 0,
            everyone_speaks: false,
            twins: false,
        };
        let generator = PuzzleGenerator::new(english_language(language)?, RoleNouns::usual(false));
        let puzzle = generator.and_then(|generator| generator.make(random, options));
        Some(puzzle.map(|puzzle| (puzzle.text + "\n").into_bytes()))
    }
}

/// Puzzles are independent, so one that cannot be read does not stop the others.
impl Backlog for Knights {
    fn close(&mut self, is_input_whole: bool) {
        // With `--one`, an input cut short by an error is part of a puzzle, whose answer could be wrong.
        if is_input_whole || !self.options.one {
            self.paragraphs.finish();
        }
    }

    fn has_next(&self) -> bool {
        !self.waiting.is_empty() || !self.paragraphs.ready.is_empty()
    }

    fn check_next(&mut self, language: &dyn Language, validation: &mut Validation) {
        let deadline = Deadline::after(self.options.time_for_a_game());
        let Some((text, translation)) = self.next_translation(language) else { return };
        validation
            .errors
            .extend(self.puzzle(&text, &translation, deadline).err().into_iter().flatten());
    }

    fn solve_next(&mut self, language: &dyn Language, out: &mut Output) {
        let deadline = Deadline::after(self.options.time_for_a_game());
        let Some((text, translation)) = self.next_translation(language) else { return };
        out.notes.extend(translation.warnings.iter().map(|warning| text.place(warning.clone())));
        if self.options.notation {
            out.text(if text.number > 1 { "\n" } else { "" }).text(&translation.notation());
        }
        match self.puzzle(&text, &translation, deadline) {
            Err(errors) => self.refuse(errors, out),
            Ok(_) if self.options.notation => {}
            Ok(puzzle) => puzzle.explained(|explainer| {
                for (label, sentence) in translation.readings().filter(|_| self.options.readings) {
                    out.text(&format!("{:12} {}\n", format!("{label}:"), visible(sentence)));
                }
                let shared = PuzzlePresenter { puzzle: &puzzle, text: &text, explainer };
                let presenter = EnglishPresenter { shared, translation: &translation };
                liar_game::answer(&presenter, out, &self.options, explainer, deadline);
            }),
        }
    }
}

fn english(language: &dyn Language) -> &EnglishLanguage {
    english_language(language).expect("the solver takes only a grammar of English")
}
