//! The numbers and words that a story names, as `hints` for the fields that could hold them.

use indexmap::IndexSet;
use regex::Regex;

use super::evidence::TokenKind;
use super::format::DraftFieldId;
use super::keeper::Keeper;
use super::key_claim::{ClaimOrigin, Key, string};
use super::notation::parse_amount;
use super::sections::SectionKind;
use super::statement::Statement;
use crate::plan::Alphabet;

const NUMBER: &str = r"[ (](-?[0-9]+(?:\^\{[0-9]+\}|\^[0-9]+)?)";
const WORD: &str = "`([^` ]{3,})`";
/// A search comes upon smaller numbers, and upon words over fewer letters, by itself.
const LEAST_NUMBER: i128 = 1000;
const LEAST_LETTERS: usize = 10;
/// A hint sets a word's length, so a longer word would seldom reach its limit.
const LONGEST_WORD: i128 = 100;
const MAX_HINTS: usize = 12;

pub fn add_hints(keeper: &mut Keeper, statement: &Statement) {
    // What follows the section on the output explains the samples.
    let story = statement.remarks.iter().take_while(|it| it.0 != SectionKind::Output);
    // A modulus belongs to the answer.
    let story = story.filter(|(_, sentence)| !sentence.contains("modulo"));
    let story: String = story.map(|(_, sentence)| format!(" {sentence}")).collect();
    let found = |pattern: &str| -> IndexSet<&str> {
        let pattern = Regex::new(pattern).expect("the pattern is sound");
        pattern.captures_iter(&story).map(|it| it.extract::<1>().1[0]).collect()
    };
    let (numbers, words) = (found(NUMBER), found(WORD));
    let layout = keeper.layout;
    for id in 0..layout.places.len() {
        let hints = match layout.evidence[id].kind {
            TokenKind::Int if !layout.format.counters().contains(&id) => {
                fitting_numbers(keeper, id, &numbers)
            }
            TokenKind::Word => fitting_words(keeper, id, &words),
            TokenKind::Int
            | TokenKind::Padded
            | TokenKind::BigInt
            | TokenKind::Decimal(..)
            | TokenKind::Text => None,
        };
        if let Some(hints) = hints.filter(|it| (1..=MAX_HINTS).contains(&it.len())) {
            let key = Key::new(id, "hints", format!("[{}]", hints.join(", ")));
            keeper.add(&[key], ClaimOrigin::Statement);
        }
    }
}

fn fitting_numbers(keeper: &Keeper, id: DraftFieldId, all: &IndexSet<&str>) -> Option<Vec<String>> {
    let (min, max) = (constant(keeper, id, "min")?, constant(keeper, id, "max")?);
    let numbers = all.iter().filter_map(|text| parse_amount(text)?.constant());
    let fitting = numbers.filter(|&it| min < it && it < max && it.abs() >= LEAST_NUMBER);
    Some(fitting.collect::<IndexSet<_>>().iter().map(i128::to_string).collect())
}

fn fitting_words(keeper: &Keeper, id: DraftFieldId, all: &IndexSet<&str>) -> Option<Vec<String>> {
    let longest = constant(keeper, id, "max_length").filter(|&it| it <= LONGEST_WORD)?;
    let letters: String = serde_json::from_str(value(keeper, id, "alphabet")?).ok()?;
    let alphabet = Alphabet::parse(&letters, false).ok()?;
    (alphabet.letters.len() >= LEAST_LETTERS).then_some(())?;
    let fits =
        |word: &&&str| word.len() as i128 <= longest && alphabet.contains_all(word.as_bytes());
    Some(all.iter().filter(fits).map(|word| string(word)).collect())
}

fn value<'k>(keeper: &'k Keeper, id: DraftFieldId, key: &str) -> Option<&'k str> {
    keeper.claims.iter().find(|it| it.field == id && it.key == key).map(|it| &*it.value)
}

fn constant(keeper: &Keeper, id: DraftFieldId, key: &str) -> Option<i128> {
    parse_amount(value(keeper, id, key)?.trim_matches('"'))?.constant()
}
