//! Makes puzzles to practise on, and checks a guess.

use kokodakh::{Difficulty, PuzzleRequest, Result, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal;
use crate::solve::Language;

/// How the truth table ends the row of a solution. Any other row ends in numbers of remarks.
const FITS: &str = "none: it fits";

#[derive(Deserialize)]
pub struct Wish {
    people: usize,
    difficulty: Option<Difficulty>,
    count: usize,
    seed: u64,
}

#[derive(Deserialize)]
pub struct Guess {
    text: String,
    /// A role for each person, in the order of their seats.
    roles: Vec<String>,
}

impl Wish {
    fn request(&self) -> PuzzleRequest<'static> {
        let Self { people, difficulty, count, seed } = *self;
        PuzzleRequest {
            people,
            difficulty,
            count,
            seed,
            everyone_speaks: true,
            ..Default::default()
        }
    }

    pub fn puzzle(&self) -> Result<Value> {
        let mut text = String::new();
        Language::English.interpreter().make_puzzles(&self.request(), |batch| {
            text += &batch;
            Ok(())
        })?;
        Ok(text.into())
    }

    pub fn worksheet(&self) -> Result<Value> {
        Ok(Language::English.interpreter().worksheet(&self.request())?.html.into())
    }
}

impl Guess {
    /// The positions of the remarks that rule the guess out.
    pub fn check(self) -> Result<Value> {
        let (games, _) = Language::English.games(&Source::new("puzzle", self.text))?;
        let table = games.first().map_or(Value::Null, |game| game["table"].clone());
        let rows: Vec<Vec<String>> = serde_json::from_value(table).unwrap_or_default();
        let mut rows = rows.iter().filter_map(|row| row.split_last());
        let Some((outcome, _)) = rows.find(|(_, roles)| *roles == self.roles) else {
            return Err(refusal("this guess does not give each person of the puzzle one role"));
        };
        if outcome == FITS {
            return Ok(json!([]));
        }
        let positions =
            outcome.split(", ").map(|number| number.parse::<usize>().ok()?.checked_sub(1));
        Ok(json!(
            positions
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| refusal("the guess could not be checked"))?
        ))
    }
}
