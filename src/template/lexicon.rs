//! Splits text into words and marks, and knows those of the templates and the grammar.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// What follows an apostrophe as a word of its own.
const CLITICS: [&str; 3] = ["'s", "'m", "'re"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct WordId(u32);

#[derive(Clone, Copy)]
pub struct KnownWord {
    pub id: WordId,
    /// Whether statements are made of it.
    pub is_in_grammar: bool,
    /// Whether it keeps a capital, and so can be a name.
    pub may_be_name: bool,
}

/// The words of a language, in small letters.
#[derive(Default)]
pub struct Lexicon(FxHashMap<String, KnownWord>);

impl Lexicon {
    pub fn add(&mut self, word: &str) -> &mut KnownWord {
        let id = WordId(self.0.len() as u32);
        let may_be_name = word.chars().nth(1).is_none();
        let new = KnownWord { id, is_in_grammar: false, may_be_name };
        self.0.entry(word.to_ascii_lowercase()).or_insert(new)
    }

    /// Adds the words within the strings of a pest grammar.
    pub fn add_grammar(&mut self, grammar: &str) {
        for line in grammar.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for string in line.replace("\\\"", " ").split('"').skip(1).step_by(2) {
                for span in tokens(string) {
                    self.add(&string[span]).is_in_grammar = true;
                }
            }
        }
    }

    pub fn get(&self, word: &str) -> Option<KnownWord> {
        self.0.get(word).copied()
    }

    /// Whether a word already has a sense in statements, so that a puzzle cannot give it another.
    pub fn is_taken(&self, word: &str) -> bool {
        self.get(word).is_some_and(|known| known.is_in_grammar && !known.may_be_name)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// The spans of the words and marks of a text. A word may have hyphens, and the apostrophe of "isn't".
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = text.len() - text[done..].trim_start().len();
        done = start + token_length(&text[start..])?;
        Some(start..done)
    })
}

fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if !first.is_alphanumeric() {
        return Some(clitic(text).map_or(first.len_utf8(), str::len));
    }
    let mut rest = text.trim_start_matches(char::is_alphanumeric);
    while let Some(part) = rest.strip_prefix(['-', '\''])
        && part.starts_with(char::is_alphabetic)
        && clitic(rest).is_none()
    {
        rest = part.trim_start_matches(char::is_alphanumeric);
    }
    Some(text.len() - rest.len())
}

fn clitic(text: &str) -> Option<&'static str> {
    let is_whole = |rest: &str| !rest.starts_with(char::is_alphanumeric);
    CLITICS.into_iter().find(|clitic| text.strip_prefix(clitic).is_some_and(is_whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_off_marks_and_clitics() {
        let text = "Zoë's label: \"O'Neil isn't a truth-teller\"-Ann.";
        let words: Vec<_> = tokens(text).map(|span| &text[span]).collect();
        assert_eq!(words.join(" "), "Zoë 's label : \" O'Neil isn't a truth-teller \" - Ann .");
    }
}
