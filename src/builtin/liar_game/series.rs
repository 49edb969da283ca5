//! Makes many different puzzles from one seed, and prints them.

use std::collections::HashSet;

use rand::SeedableRng;
use serde_json::{Value, json};

use super::json::{add_world, verdict_record};
use super::worksheet::{Exercise, worksheet};
use crate::diagnostic::{Diagnostic, Result, capitalised, counted};
use crate::liars::{
    Deadline, Difficulty, GameVerdict, GeneratedPuzzle, Proof, PuzzleGenerator, PuzzleOptions,
    english,
};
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
    pub form: PuzzleForm,
}

impl PuzzleSeries<'_> {
    /// Hands `count` different puzzles to `write`, a batch at a time. Gives a warning if there are fewer.
    pub fn write(
        &self,
        count: usize,
        mut write: impl FnMut(String) -> Result<()>,
    ) -> Result<Option<Diagnostic>> {
        let mut seen = HashSet::new();
        let mut exercises = vec![];
        let mut tried = 0;
        let mut repeats = 0;
        while seen.len() < count && repeats < MAX_REPEATS {
            // The first batch is one puzzle, so that options that cannot work fail at once.
            let size = if tried == 0 { 1 } else { BATCH.min((count - seen.len()).max(repeats)) };
            let mut fresh = vec![];
            for puzzle in parallel::map(tried..tried + size, size > 1, |index| self.make(index)) {
                let puzzle = puzzle?;
                repeats += 1;
                if seen.len() < count && seen.insert(puzzle.fingerprint) {
                    fresh.push((seen.len(), puzzle));
                    repeats = 0;
                }
            }
            tried += size;
            let entries = parallel::map(0..fresh.len(), fresh.len() > 1, |at| {
                self.entry(fresh[at].0, &fresh[at].1)
            });
            let entries = entries.into_iter().collect::<Result<Vec<_>>>()?;
            if self.form == PuzzleForm::Worksheet {
                exercises.extend(
                    fresh
                        .into_iter()
                        .zip(entries)
                        .map(|((_, puzzle), key)| Exercise { puzzle, key }),
                );
            } else {
                write(entries.concat())?;
            }
        }
        if !exercises.is_empty() {
            write(worksheet(exercises))?;
        }
        let message = format!(
            "only {} could be found, up to renaming",
            counted(seen.len(), "different puzzle")
        );
        Ok((seen.len() < count)
            .then(|| Diagnostic::warning(message).help("more people or more depth give more")))
    }

    /// Each puzzle has a random stream of its own, so they can be made in any order.
    fn make(&self, index: usize) -> Result<GeneratedPuzzle> {
        let mut random = Random::seed_from_u64(self.seed);
        random.set_stream(index as u64);
        // A worksheet has some of each difficulty that its other options allow.
        if self.form == PuzzleForm::Worksheet && self.options.difficulty.is_none() {
            let difficulty =
                Some([Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][index % 3]);
            if let Ok(puzzle) =
                self.generator.make(&mut random, PuzzleOptions { difficulty, ..self.options })
            {
                return Ok(puzzle);
            }
        }
        self.generator.make(&mut random, self.options)
    }

    /// What is printed for a puzzle: its text, its line of JSON, or its part of a worksheet's key.
    fn entry(&self, number: usize, made: &GeneratedPuzzle) -> Result<String> {
        if self.form == PuzzleForm::Text {
            return Ok(format!("{}{}\n", if number > 1 { "\n" } else { "" }, made.text));
        }
        let mut record = self.solved(made)?;
        if self.form == PuzzleForm::Worksheet {
            let roles = record["roles"].as_object().into_iter().flatten();
            let roles: Vec<_> = roles
                .map(|(name, role)| format!("{name} is a {}.", role.as_str().unwrap_or_default()))
                .collect();
            return Ok(format!(
                "{}\n\n{}",
                capitalised(&roles.join(" ")),
                record["proof"].as_str().unwrap_or_default()
            ));
        }
        let mut line = json!({ "text": made.text, "difficulty": made.difficulty });
        for key in ["status", "honest", "steps", "roles", "proof"] {
            line[key] = record[key].take();
        }
        line["id"] = format!("{:016x}", made.fingerprint).into();
        line["parameters"] = json!(self.options);
        line["parameters"]["seed"] = self.seed.into();
        Ok(format!("{line}\n"))
    }

    /// What `run` gives for its text, with the proof in words.
    fn solved(&self, made: &GeneratedPuzzle) -> Result<Value> {
        let puzzle = english::read(self.generator.language, &made.text, true)?;
        let deadline = Deadline::default();
        let record = puzzle.explained(|explainer| {
            let engine = puzzle.game.engine(deadline);
            let verdict =
                GameVerdict::of(&puzzle.game, &*engine).ok().filter(|it| *it == made.verdict)?;
            let proof = Proof::of(&puzzle.game, &*engine, &verdict, deadline).ok()?;
            let mut record = verdict_record(explainer, &verdict, Some(&proof));
            let GameVerdict::Consistent { honest, .. } = &verdict else { return None };
            add_world(&mut record, Some((explainer, honest)));
            record["proof"] = explainer
                .lines(&explainer.argue(&verdict, &[], &proof, deadline).ok()?)
                .join("\n")
                .trim_start()
                .into();
            Some(record)
        });
        record.ok_or_else(|| Diagnostic::usage("a phrase does not mean what its form does"))
    }
}
