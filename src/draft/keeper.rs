//! Tries each key against the samples, and keeps those that hold.

use super::guesses::{guesses, list_guesses};
use super::key_claim::{ClaimOrigin, Key, KeyClaim};
use super::record_layout::RecordLayout;
use super::spec_text;
use crate::diagnostic::Result;
use crate::problem::Problem;
use crate::spec::Spec;

/// Past this many keys, the statement's further sentences are unchecked.
const MAX_CLAIMS: usize = 300;

/// Holds the claims that load, and that all the samples meet.
pub struct Keeper<'a> {
    pub layout: &'a RecordLayout<'a>,
    pub inputs: Vec<String>,
    pub claims: Vec<KeyClaim>,
}

impl Keeper<'_> {
    fn problem(&self) -> Result<Problem> {
        let text = format!("title = ''\n{}", spec_text::tables(self.layout, &self.claims));
        Spec::from_text("draft.toml", &text).map(Problem::without_solver)
    }

    pub fn check(&self, name: &str, input: &str) -> Result<()> {
        self.problem()?.validate(name, input.as_bytes()).into_values().map(drop)
    }

    /// Keeps the keys if the spec loads with them and all samples meet them, and tells whether they do.
    pub fn add(&mut self, keys: &[Key], origin: ClaimOrigin) -> bool {
        let known = self.claims.len();
        for Key { field, name: key, value } in keys.iter().cloned() {
            if !self.claims.iter().any(|it| (it.field, it.key, &it.value) == (field, key, &value)) {
                self.claims.push(KeyClaim { field, key, value, origin });
            }
        }
        let admits_all = |problem: Problem| {
            self.inputs.iter().all(|it| problem.admits("", it.as_bytes()).unwrap_or(false))
        };
        let holds = self.claims.len() == known
            || self.claims.len() <= MAX_CLAIMS && self.problem().is_ok_and(admits_all);
        if !holds {
            self.claims.truncate(known);
        }
        holds
    }

    /// As `add`, for a key that needs bounds which may have to be guessed.
    pub fn add_with_bounds(&mut self, key: Key) -> bool {
        let known = self.claims.len();
        let ends = if key.name == "graph" { 2 } else { usize::from(key.name == "permutation") };
        for id in key.field..key.field + ends {
            self.add_missing(guesses(self.layout, id), ClaimOrigin::Guess);
        }
        let holds = self.add(&[key], ClaimOrigin::Statement);
        if !holds {
            self.claims.truncate(known);
        }
        holds
    }

    pub fn add_guesses(&mut self, has_statement: bool) {
        let fields = 0..self.layout.places.len();
        fields
            .clone()
            .for_each(|id| self.add_missing(guesses(self.layout, id), ClaimOrigin::Guess));
        for id in fields {
            let mut keys = list_guesses(self.layout, id);
            // A statement would have said so, but a tree goes by many words.
            keys.retain(|key| key.name == "graph" || !has_statement);
            self.add_missing(keys, ClaimOrigin::Guess);
        }
    }

    /// Adds the keys for which nothing is known yet.
    pub fn add_missing(&mut self, keys: Vec<Key>, origin: ClaimOrigin) {
        for key in keys {
            let rivals: &[&str] = match key.name {
                "min_length" | "max_length" => &[key.name, "length", "of"],
                "length" => &["length", "min_length", "max_length", "of"],
                "pattern" | "alphabet" => &["pattern", "alphabet", "of"],
                "sorted" | "permutation" | "graph" => &["sorted", "permutation", "graph"],
                _ => &[key.name],
            };
            let mut own = self.claims.iter().filter(|claim| claim.field == key.field);
            let is_known = own.any(|claim| {
                let is_stated = claim.origin != ClaimOrigin::Guess && origin == ClaimOrigin::Guess;
                rivals.contains(&claim.key)
                    // A word with only a greatest length starts at one letter.
                    || is_stated && (key.name, claim.key) == ("min_length", "max_length")
                    // The order of two values is in their bounds.
                    || key.name == "limit" && claim.key == "min" && claim.value.starts_with('"')
            });
            let is_edge = |it: &KeyClaim| it.key == "graph" && it.field + 1 == key.field;
            if !(is_known || key.name == "limit" && self.claims.iter().any(is_edge)) {
                self.add(&[key], origin);
            }
        }
    }
}
