//! What a generated puzzle calls its roles.

use crate::diagnostic::{Diagnostic, Result, capitalised, quoted};
use crate::liars::words::{plural, with_article};

const USUAL: [&str; 3] = ["knight", "knave", "spy"];
const MAX_LETTERS: usize = 30;

/// The truthful, the lying and, if the puzzle has them, those who may do either.
pub struct RoleNouns {
    pub nouns: Vec<String>,
    /// For each, "a knight" and "knights".
    forms: Vec<[String; 2]>,
}

impl RoleNouns {
    pub fn usual(has_spies: bool) -> Self {
        Self::of(&USUAL[..2 + usize::from(has_spies)])
    }

    /// The usual nouns stand in for those that are not `chosen`.
    pub fn new(chosen: &[&str], has_spies: bool) -> Result<Self> {
        let count = 2 + usize::from(has_spies);
        if chosen.len() == 1 || chosen.len() > count {
            return Err(Diagnostic::usage(
                "the roles are two words, for the truthful and the lying",
            )
            .help("write `--roles owl,fox`; with --spies, a third word may follow"));
        }
        let all = chosen.iter().chain(&USUAL[chosen.len()..count]);
        let nouns: Vec<_> = all.map(|noun| noun.trim().to_lowercase()).collect();
        for (at, noun) in nouns.iter().enumerate() {
            let letters = noun.chars().count();
            if !(1..=MAX_LETTERS).contains(&letters) || !noun.chars().all(char::is_alphabetic) {
                let message =
                    format!("{} is not one word of at most {MAX_LETTERS} letters", quoted(noun));
                return Err(Diagnostic::usage(message).help("name each role in the singular"));
            }
            if nouns[..at].contains(noun) {
                return Err(Diagnostic::usage(format!("two roles are called {}", quoted(noun))));
            }
        }
        Ok(Self::of(&Vec::from_iter(nouns.iter().map(String::as_str))))
    }

    fn of(nouns: &[&str]) -> Self {
        Self {
            nouns: nouns.iter().map(|&noun| noun.into()).collect(),
            forms: nouns.iter().map(|noun| [with_article(noun), plural(noun)]).collect(),
        }
    }

    pub fn are_usual(&self) -> bool {
        self.nouns == USUAL[..self.nouns.len()]
    }

    /// "A knight", or "knights".
    pub fn form(&self, role: usize, is_plural: bool) -> &str {
        &self.forms[role][usize::from(is_plural)]
    }

    /// "Knights and knaves".
    pub fn title(&self) -> String {
        capitalised(&format!("{} and {}", self.form(0, true), self.form(1, true)))
    }

    /// The rules of the island.
    pub fn legend(&self) -> String {
        let [truthful, lying] = [0, 1].map(|role| self.form(role, true));
        capitalised(&match self.forms.get(2) {
            None => format!("{truthful} always tell the truth, and {lying} always lie."),
            Some([_, free]) => format!(
                "{truthful} always tell the truth, {lying} always lie, and {free} may do either."
            ),
        })
    }

    pub fn question(&self) -> String {
        match &self.forms[..] {
            [[truthful, _], [lying, _]] => format!("Who is {truthful} and who is {lying}?"),
            _ => "Who is who?".into(),
        }
    }
}
