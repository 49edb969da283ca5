//! A puzzle in notation, with the English that each line came from.

use std::fmt::Write as _;
use std::ops::Range;

use crate::diagnostic::{Diagnostic, Result, capitalised, join, visible};
use crate::liars::engine::Deadline;
use crate::liars::notation::{Caption, NotationLanguage, Puzzle, SourceLine};
use crate::liars::verdict::GameVerdict;
use crate::liars::words::{UnknownWords, Words};
use crate::liars::world::{Cell, World};

pub const PASSED_OVER: &str = "passed over";
pub const SKIPPED: &str = "skipped";

#[derive(Default)]
pub struct Translation {
    /// Why there is no answer. Their spans are in the puzzle's text, as are those of the warnings.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub(super) declarations: Vec<String>,
    pub(super) sentences: Vec<TranslatedSentence>,
    /// The lines that no one sentence gave.
    pub(super) rules: Vec<CaptionedLine>,
    /// What is taken for granted, but needs no line.
    pub(super) assumptions: Vec<String>,
    /// Conditions that the rest must force, each with the number of its sentence.
    pub(super) doubts: Vec<(usize, String)>,
    /// Each question of who did a deed, with the number of its unknown and the value that is asked for.
    pub(super) who_questions: Vec<(String, usize, bool)>,
    pub(super) names: Vec<String>,
    /// `None` where the answer says "lies" and "tells the truth".
    pub(super) role_nouns: Option<Vec<String>>,
    pub(super) unknowns: Vec<UnknownInEnglish>,
}

pub struct TranslatedSentence {
    pub text: String,
    /// Where it is in the puzzle's text.
    pub span: Range<usize>,
    /// How it was read, in a word or two.
    pub label: &'static str,
    pub lines: Vec<CaptionedLine>,
}

pub struct CaptionedLine {
    pub text: String,
    pub caption: Caption,
}

pub struct UnknownInEnglish {
    /// What its predicates are said of, unless that is each person.
    pub subject: Option<&'static str>,
    /// Where it is false, and where it is true.
    pub predicates: [String; 2],
}

impl Translation {
    /// Each sentence, after how it was read.
    pub fn readings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.sentences.iter().map(|sentence| (sentence.label, sentence.text.as_str()))
    }

    pub fn passed_over(&self) -> Vec<&str> {
        self.labelled(PASSED_OVER)
    }

    pub fn skipped(&self) -> Vec<&str> {
        self.labelled(SKIPPED)
    }

    fn labelled(&self, wanted: &str) -> Vec<&str> {
        self.readings().filter(|&(label, _)| label == wanted).map(|(_, text)| text).collect()
    }

    /// Marks as unread each sentence that an error points into or, if there is no cast, all that say something.
    pub(super) fn mark_faults(&mut self) {
        for sentence in &mut self.sentences {
            let is_at_fault = |error: &Diagnostic| {
                error.span.as_ref().is_some_and(|it| sentence.span.contains(&it.start))
            };
            if self.errors.iter().any(is_at_fault)
                || self.declarations.is_empty() && sentence.label != PASSED_OVER
            {
                sentence.label = SKIPPED;
            }
        }
    }

    /// The text for `run puzzle`, with each sentence as a comment above what it became.
    pub fn notation(&self) -> String {
        let mut text = String::new();
        let mut add = |comment: &str, lines: &[&str]| {
            if !comment.is_empty() {
                let _ = writeln!(text, "# {}", visible(comment.trim_start_matches(['#', ' '])));
            }
            lines.iter().for_each(|line| text.extend([line, "\n"]));
        };
        add("", &Vec::from_iter(self.declarations.iter().map(String::as_str)));
        for sentence in &self.sentences {
            let is_unread = sentence.label == SKIPPED;
            let lines: Vec<_> = sentence.lines.iter().map(|line| line.text.as_str()).collect();
            add(&format!("{}{}", if is_unread { "UNREAD: " } else { "" }, sentence.text), &lines);
        }
        for rule in &self.rules {
            add(&capitalised(&rule.caption.text), &[&rule.text]);
        }
        for assumption in &self.assumptions {
            add(&format!("Assumed: {assumption}."), &[]);
        }
        text
    }

    /// The puzzle that the notation states, with the English words for its answers.
    pub fn puzzle(&self, is_explained: bool, deadline: Deadline) -> Result<Puzzle> {
        self.check_doubts(deadline)?;
        let mut puzzle = self.compile(&[], is_explained)?;
        puzzle.words = self.words(&puzzle.game.world);
        // The rules that each person has one role name them as the notation does.
        let rules = puzzle.remarks.iter_mut().filter(|text| text.ends_with(" has just one role."));
        for (rule, name) in rules.zip(&self.names) {
            *rule = format!("{} has just one role.", capitalised(name));
        }
        puzzle.names.clone_from(&self.names);
        puzzle.assumptions.splice(..0, self.assumptions.iter().cloned());
        Ok(puzzle)
    }

    fn compile(&self, more: &[String], is_explained: bool) -> Result<Puzzle> {
        // Each line's text, its caption, and the span of its sentence.
        let mut lines = vec![];
        lines.extend(self.declarations.iter().map(|text| (text.as_str(), None, None)));
        for sentence in &self.sentences {
            lines.extend(
                sentence
                    .lines
                    .iter()
                    .map(|it| (&*it.text, Some(&it.caption), Some(&sentence.span))),
            );
        }
        lines.extend(self.rules.iter().map(|it| (&*it.text, Some(&it.caption), None)));
        lines.extend(more.iter().map(|text| (text.as_str(), None, None)));
        let sources = lines.iter().scan(0, |start, &(text, caption, _)| {
            let line = SourceLine { text, start: *start, caption };
            *start += text.len() + 1;
            Some(line)
        });
        NotationLanguage::built_in().read(sources.clone(), is_explained).map_err(|error| {
            let at = error.span.as_ref().map_or(0, |span| span.start);
            let line = sources.take_while(|line| line.start <= at).count().saturating_sub(1);
            error.spanning(lines[line].2.cloned().unwrap_or(0..0))
        })
    }

    fn check_doubts(&self, deadline: Deadline) -> Result<()> {
        for (sentence, condition) in &self.doubts {
            let game = self.compile(&[format!("ask {condition}")], false)?.game;
            let is_forced = match GameVerdict::of(&game, &*game.engine(deadline)) {
                Ok(GameVerdict::Consistent { answers, .. }) => answers.last() == Some(&Some(true)),
                Ok(GameVerdict::Contradictory { .. }) => true,
                Err(_) => false,
            };
            if !is_forced {
                return Err(Diagnostic::input("this may mean that there is at least one of each role, or be only the scene")
                    .spanning(self.sentences[*sentence].span.clone())
                    .help("write `At least one of them is a knight, and at least one is a knave.`, or put `#` before it"));
            }
        }
        Ok(())
    }

    fn words(&self, world: &World) -> Words {
        let nouns =
            self.role_nouns.as_ref().map(|nouns| Vec::from_iter(nouns.iter().map(String::as_str)));
        let mut words = Words::nouns(nouns.as_deref().unwrap_or(&["knight", "knave"]));
        if nouns.is_none() {
            words.use_verbs();
        }
        for (unknown, UnknownInEnglish { subject, predicates }) in
            world.unknowns[1..].iter().zip(&self.unknowns)
        {
            let own = UnknownWords {
                label: subject.map_or(predicates[1].clone(), |subject| {
                    format!("{subject} {}", predicates[1])
                }),
                subjects: subject.map(|subject| vec![subject.into()]),
                subscripts: if subject.is_some() { vec![] } else { vec![self.names.clone()] },
                values: vec![],
            };
            words.add(unknown, own);
            words.reword(unknown.layers.start, predicates);
        }
        words
    }

    /// Each question of who did a deed, with its answer.
    pub fn who_answers(&self, world: &World, known: &[Option<bool>]) -> Vec<String> {
        let answer = |(question, unknown, holds): &(String, usize, bool)| {
            let with_value = |wanted: Option<i128>| {
                let cells = world
                    .cells_of(*unknown)
                    .filter(|&cell: &Cell| world.value(known, cell) == wanted);
                Vec::from_iter(cells.map(|cell| self.names[cell.entry].as_str()))
            };
            let answer = match (&with_value(Some((*holds).into()))[..], &with_value(None)[..]) {
                ([], []) => "none".into(),
                (sure, []) => join(sure, "and"),
                ([], open) => format!("not determined: perhaps {}", join(open, "or")),
                (sure, open) => format!("{}, and perhaps {}", join(sure, "and"), join(open, "or")),
            };
            format!("{question} {}.", capitalised(&answer))
        };
        self.who_questions.iter().map(answer).collect()
    }
}
