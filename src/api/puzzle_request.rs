//! What a caller may ask of new liar puzzles.

use crate::builtin::{DEFAULT_PUZZLE_DEPTH, PuzzleForm, PuzzleSeries, puzzle_language, stored_ids};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::liars::{Difficulty, MAX_PEOPLE, PuzzleGenerator, PuzzleOptions, RoleNouns};
use crate::problem::Problem;

/// The choices of [`Interpreter::make_puzzles`](super::Interpreter::make_puzzles).
#[derive(Clone, Copy)]
pub struct PuzzleRequest<'a> {
    /// Within one release, a seed always gives the same puzzles. The default is 1.
    pub seed: u64,
    /// How many different puzzles to make. The default is 1.
    pub count: usize,
    /// How many people each has, from 2 to 100. The default is 4.
    pub people: usize,
    /// How many of them are spies, who may say anything.
    pub spies: usize,
    /// From 1, for plain claims, to 6. The default is 2, for claims joined once.
    pub depth: usize,
    /// By default, any.
    pub difficulty: Option<Difficulty>,
    /// Whether nobody is left silent.
    pub everyone_speaks: bool,
    /// Other words for the truthful, the lying and perhaps the spies, in the singular.
    pub roles: &'a [&'a str],
    /// Files of JSON Lines, whose puzzles are not made again.
    pub exclude: &'a [Source],
    /// Whether each puzzle in JSON gets a twin, with one claim changed and another solution.
    pub twins: bool,
    /// How the puzzles are printed.
    pub form: PuzzleForm,
}

impl PuzzleRequest<'_> {
    pub(crate) const MAX_DEPTH: usize = 6;

    pub(super) fn series<'a>(&self, problem: &'a Problem) -> Result<PuzzleSeries<'a>> {
        let Some(language) = puzzle_language(problem) else {
            return Err(Diagnostic::usage("only a spec of puzzles in English can make puzzles"));
        };
        let excluded = self.exclude.iter().map(|file| stored_ids(language, file));
        Ok(PuzzleSeries {
            options: self.options()?,
            generator: PuzzleGenerator::new(language, RoleNouns::new(self.roles, self.spies > 0)?)?,
            seed: self.seed,
            count: self.count,
            excluded: excluded.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect(),
        })
    }

    fn options(&self) -> Result<PuzzleOptions> {
        let Self { people, spies, depth, difficulty, everyone_speaks, twins, .. } = *self;
        if twins && self.form != PuzzleForm::Json {
            return Err(
                Diagnostic::usage("a twin is a field of a puzzle in JSON").help("add --json")
            );
        }
        if !(2..=MAX_PEOPLE).contains(&people) || !(1..=Self::MAX_DEPTH).contains(&depth) {
            return Err(Diagnostic::usage(format!(
                "a puzzle has from 2 to {MAX_PEOPLE} people, and a depth from 1 to {}",
                Self::MAX_DEPTH
            )));
        }
        Ok(PuzzleOptions { people, spies, depth, difficulty, everyone_speaks, twins })
    }
}

impl Default for PuzzleRequest<'_> {
    fn default() -> Self {
        Self {
            seed: 1,
            count: 1,
            people: 4,
            spies: 0,
            depth: DEFAULT_PUZZLE_DEPTH,
            difficulty: None,
            everyone_speaks: false,
            roles: &[],
            exclude: &[],
            twins: false,
            form: PuzzleForm::Text,
        }
    }
}
