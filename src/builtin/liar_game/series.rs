//! Makes many different puzzles from one seed, and prints them.

use rand::{Rng, SeedableRng};
use rustc_hash::FxHashSet;
use serde_json::{Map, Value, json};

use super::json::verdict_record;
use super::worksheet::Worksheet;
use crate::diagnostic::{Diagnostic, Result, counted};
use crate::liars::{Difficulty, GeneratedPuzzle, PuzzleGenerator, PuzzleId, PuzzleOptions};
use crate::parallel;
use crate::random::Random;

/// The depth of a puzzle whose claims are joined once.
pub const DEFAULT_PUZZLE_DEPTH: usize = 2;
/// How many puzzles are made, on all cores, between writes.
const BATCH: usize = 512;
/// The search for new puzzles ends after this many duplicates in a row.
const MAX_REPEATS: usize = 2000;

/// How new puzzles are printed.
#[derive(Clone, Copy, PartialEq)]
pub enum PuzzleForm {
    /// As `run` reads them, with a blank line between two.
    Text,
    /// A line of JSON for each, with its text, solution and proof.
    Json,
    /// Markdown to hand out: the rules, the puzzles and a key.
    Worksheet,
}

/// The English puzzles of one seed, which are made from their meanings rather than from the plan.
pub struct PuzzleSeries<'a> {
    pub generator: PuzzleGenerator<'a>,
    pub options: PuzzleOptions,
    pub seed: u64,
    pub count: usize,
    pub excluded: FxHashSet<PuzzleId>,
}

impl PuzzleSeries<'_> {
    /// Hands the puzzles to `write`, a batch at a time. If there are too few, it fails after those.
    pub fn write(
        &self,
        form: PuzzleForm,
        mut write: impl FnMut(String) -> Result<()>,
    ) -> Result<()> {
        let mut separator = "";
        match form {
            PuzzleForm::Worksheet => write(self.worksheet()?.markdown),
            PuzzleForm::Text => self.in_batches(form, |batch| {
                let mut text = String::new();
                for puzzle in batch {
                    text.extend([separator, &puzzle.text, "\n"]);
                    separator = "\n";
                }
                write(text)
            }),
            PuzzleForm::Json => self.in_batches(form, |batch| {
                let lines =
                    parallel::map(0..batch.len(), batch.len() > 1, |at| self.line(&batch[at]));
                write(lines.into_iter().collect::<Result<_>>()?)
            }),
        }
    }

    pub fn worksheet(&self) -> Result<Worksheet> {
        if self.count == 0 {
            return Err(Diagnostic::usage("a worksheet needs at least one puzzle"));
        }
        let mut puzzles = vec![];
        self.in_batches(PuzzleForm::Worksheet, |batch| {
            puzzles.extend(batch);
            Ok(())
        })?;
        Worksheet::new(&self.generator, &puzzles)
    }

    fn in_batches(
        &self,
        form: PuzzleForm,
        mut take: impl FnMut(Vec<GeneratedPuzzle>) -> Result<()>,
    ) -> Result<()> {
        let levels = self.levels(form);
        let make = |index: usize| {
            let made = self.make(levels[index % levels.len()], index);
            // A level that is rarely met may fail for one puzzle and not for the next.
            made.or_else(|error| if levels.len() > 1 { self.make(None, index) } else { Err(error) })
        };
        let mut seen = self.excluded.clone();
        let (mut made, mut tried, mut repeats) = (0, 0, 0);
        while made < self.count && repeats < MAX_REPEATS {
            // The first batch is one puzzle, so that options that cannot work fail at once.
            let size = if tried == 0 { 1 } else { BATCH.min((self.count - made).max(repeats)) };
            let mut fresh = vec![];
            for puzzle in parallel::map(tried..tried + size, size > 1, make) {
                let puzzle = puzzle?;
                repeats += 1;
                if made < self.count && puzzle.ids().all(|id| !seen.contains(&id)) {
                    seen.extend(puzzle.ids());
                    fresh.push(puzzle);
                    made += 1;
                    repeats = 0;
                }
            }
            tried += size;
            take(fresh)?;
        }
        if made == self.count {
            return Ok(());
        }
        let which = if self.excluded.is_empty() { "different puzzle" } else { "new puzzle" };
        let message = format!(
            "only {} could be found, up to renaming and rewording, of the {} asked for",
            counted(made, which),
            self.count
        );
        Err(Diagnostic::limit(message).help("more people or more depth give more"))
    }

    /// The difficulties that the puzzles take in turn. A worksheet has each that its other options allow.
    fn levels(&self, form: PuzzleForm) -> Vec<Option<Difficulty>> {
        let mut levels = vec![];
        if form == PuzzleForm::Worksheet && self.options.difficulty.is_none() {
            levels = vec![Some(Difficulty::Easy), Some(Difficulty::Medium), Some(Difficulty::Hard)];
            levels.retain(|&level| self.make(level, 0).is_ok());
        }
        if levels.is_empty() { vec![self.options.difficulty] } else { levels }
    }

    /// Each puzzle has a random stream of its own, so they can be made in any order.
    fn make(&self, difficulty: Option<Difficulty>, index: usize) -> Result<GeneratedPuzzle> {
        // The seed is scrambled first, so that neighbouring seeds share no puzzles.
        let base = Random::seed_from_u64(self.seed).next_u64();
        let mut random = Random::seed_from_u64(base ^ index as u64);
        self.generator.make(&mut random, PuzzleOptions { difficulty, ..self.options })
    }

    /// A line of JSON, with what `run` gives for the puzzle's text.
    fn line(&self, made: &GeneratedPuzzle) -> Result<String> {
        let solved = self.generator.solve(made)?;
        let mut line = json!({ "text": made.text, "difficulty": solved.difficulty() });
        solved.puzzle.explained(|explainer| {
            let mut record = verdict_record(explainer, &solved.verdict, Some(&solved.proof));
            for key in ["status", "honest", "steps"] {
                line[key] = record[key].take();
            }
            line["roles"] = self.roles(made);
            line["proof"] = explainer.lines(&solved.steps).join("\n").trim_start().into();
        });
        line["notation"] = solved.notation.into();
        line["id"] = made.id.to_string().into();
        if let Some(twin) = &made.twin {
            line["twin"] =
                json!({ "text": twin.text, "roles": self.roles(twin), "id": twin.id.to_string() });
        }
        line["parameters"] = json!(self.options);
        line["parameters"]["roles"] = self.generator.roles.nouns[..].into();
        line["parameters"]["seed"] = self.seed.into();
        Ok(format!("{line}\n"))
    }

    fn roles(&self, made: &GeneratedPuzzle) -> Value {
        let nouns = made.roles.iter().map(|&role| self.generator.roles.nouns[role].as_str().into());
        Map::from_iter(made.names.iter().map(|&name| name.into()).zip(nouns)).into()
    }
}
