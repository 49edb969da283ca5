//! How the answers of a group are spread, and whether a program that solves nothing passes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::memo::Digest;
use crate::diagnostic::{join, quoted};
use crate::judge::{echoed_fields, only_line};
use crate::plan::Plan;
use crate::values::Values;

/// How many characters of an answer are shown, and how many of the commonest answers.
const SHOWN_WIDTH: usize = 30;
const SHOWN_GUESSES: usize = 3;

/// A program that solves nothing.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Guess {
    /// It prints the same for each input, or for each case.
    Constant { shown: String, digest: Digest },
    /// It prints the field of this name.
    Echo(String),
}

impl Guess {
    /// All that are right for one input.
    pub fn all(plan: &Plan, values: &Values, answer: &[u8]) -> Vec<Self> {
        let text = only_line(answer).unwrap_or_else(|| String::from_utf8_lossy(answer).into());
        let shown = text.trim().chars().take(SHOWN_WIDTH).collect();
        let echoes = echoed_fields(plan, values, answer);
        let echoes = echoes.map(|id| Self::Echo(plan.fields[id].name.clone()));
        [Self::Constant { shown, digest: Digest::of(text) }].into_iter().chain(echoes).collect()
    }

    /// Such as "`-1`" or "the value of n".
    pub fn describe(&self) -> String {
        match self {
            Self::Constant { shown, .. } => quoted(shown),
            Self::Echo(name) => format!("the value of {name}"),
        }
    }
}

#[derive(Default)]
pub struct Spread {
    pub tests: usize,
    /// How many of them each guess passes.
    passes: BTreeMap<Guess, usize>,
}

impl Spread {
    /// From the guesses that are right for each test.
    pub fn of<'a>(tests: impl IntoIterator<Item = &'a Vec<Guess>>) -> Self {
        let mut spread = Self::default();
        tests.into_iter().for_each(|guesses| spread.add(guesses));
        spread
    }

    pub fn add(&mut self, guesses: &[Guess]) {
        self.tests += 1;
        for guess in guesses {
            *self.passes.entry(guess.clone()).or_default() += 1;
        }
    }

    /// The guess that passes the most tests, with their number.
    pub fn best_guess(&self) -> Option<(&Guess, usize)> {
        self.passes.iter().map(|(guess, &count)| (guess, count)).min_by_key(|it| self.tests - it.1)
    }

    /// Such as "12 different; `-1` in 5 tests and the value of n in 3".
    pub fn describe(&self) -> String {
        let is_constant = |guess: &&Guess| matches!(guess, Guess::Constant { .. });
        let different = self.passes.keys().filter(is_constant).count();
        let mut common: Vec<_> = self.passes.iter().filter(|(_, count)| **count > 1).collect();
        common.sort_by_key(|(_, count)| self.tests - **count);
        let common = common.into_iter().take(SHOWN_GUESSES);
        let common: Vec<_> =
            common.map(|(it, count)| format!("{} in {count}", it.describe())).collect();
        let common =
            if common.is_empty() { String::new() } else { format!("; {}", join(common, "and")) };
        format!("{different} different in {}{common}", self.tests)
    }
}
