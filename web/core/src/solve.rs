//! Solves a puzzle in any of the three languages.

use std::sync::OnceLock;

use kokodakh::{Diagnostic, GameOptions, InputStream, Interpreter, Result, Source, Status};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::fault::Fault;

#[derive(Deserialize)]
pub struct Pasted {
    text: String,
    /// `None` leaves it to the text.
    language: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    English,
    Notation,
    Logik,
}

impl Language {
    /// Logik starts with the number of games, and notation has a line of people.
    fn of(text: &str) -> Self {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        if lines.clone().next().is_some_and(|first| first.parse::<u64>().is_ok()) {
            Self::Logik
        } else if lines.any(|line| line.starts_with("people ") && !line.ends_with('.')) {
            Self::Notation
        } else {
            Self::English
        }
    }

    /// Each is loaded once, when it is first needed.
    pub fn interpreter(self) -> &'static Interpreter {
        static LOADED: [OnceLock<Interpreter>; 3] = [const { OnceLock::new() }; 3];
        let name = ["knights", "puzzle", "logik"][self as usize];
        LOADED[self as usize].get_or_init(|| Interpreter::built_in(name).expect("it is built in"))
    }

    /// The words of each game that could be read, and all notes.
    pub fn games(self, puzzle: &Source) -> Result<(Vec<Value>, Vec<Diagnostic>)> {
        let options = GameOptions { json: true, explain: true, words: true, ..Default::default() };
        let (printed, notes) = self.run(puzzle, options)?;
        let words = |line| {
            serde_json::from_str(line).map_or(Value::Null, |mut it: Value| it["words"].take())
        };
        Ok((printed.lines().map(words).collect(), notes))
    }

    fn run(self, puzzle: &Source, options: GameOptions) -> Result<(String, Vec<Diagnostic>)> {
        let (mut printed, mut notes) = (vec![], vec![]);
        let input = InputStream::new(&puzzle.name, puzzle.text.as_bytes());
        self.interpreter().run(input, options, &mut printed, |note| notes.push(note))?;
        Ok((String::from_utf8_lossy(&printed).into(), notes))
    }
}

impl Pasted {
    pub fn solve(self) -> Result<Value> {
        let language = self.language.unwrap_or_else(|| Language::of(&self.text));
        let puzzle = Source::new("puzzle", self.text);
        let (games, notes) = language.games(&puzzle)?;
        let fault = |note: &Diagnostic| {
            let mut fault = Fault::new(note, &[&puzzle]);
            if language == Language::English && note.status == Status::Input {
                fault.place = fault.place.map(|place| place.sentence(&puzzle));
            }
            fault
        };
        let faults = Vec::from_iter(notes.iter().map(fault));
        Ok(json!({ "language": language, "games": games, "faults": faults }))
    }

    /// An unread sentence is marked in the text, so the notes add nothing.
    pub fn notation(self) -> Result<Value> {
        let options = GameOptions { notation: true, ..GameOptions::default() };
        Ok(Language::English.run(&Source::new("puzzle", self.text), options)?.0.into())
    }
}
