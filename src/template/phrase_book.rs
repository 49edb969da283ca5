//! Named phrases, each with its templates, indexed by their first words.

use rustc_hash::FxHashMap;
use toml::Spanned;

use super::lexicon::{Lexicon, WordId};
use super::pattern::{PatternParser, SlotKind, WordPattern};
use crate::diagnostic::{Diagnostic, Result, Source};

/// How deep phrases may lie within each other.
const MAX_PHRASE_DEPTH: usize = 40;

pub type TemplateText = Spanned<String>;
/// The number of a phrase, and that of one of its templates.
pub type TemplateId = (usize, usize);

pub struct PhraseBook<S> {
    pub phrases: Vec<TemplatePhrase<S>>,
    /// The first so many phrases are kinds: a match tells where each starts and ends.
    pub(super) kinds: usize,
}

/// The templates that one name stands for.
pub struct TemplatePhrase<S> {
    pub templates: Vec<SentenceTemplate<S>>,
    /// The templates that can start with each word.
    pub(super) by_first_word: FxHashMap<WordId, Vec<usize>>,
    /// Those that can start with a slot, or match no text.
    pub(super) open: Vec<usize>,
    is_indexed: bool,
}

pub struct SentenceTemplate<S> {
    pub pattern: WordPattern<S>,
    pub text: TemplateText,
}

#[derive(Default)]
struct FirstWords {
    words: Vec<WordId>,
    is_any: bool,
}

impl<S: SlotKind> PhraseBook<S> {
    pub fn new(phrases: usize, kinds: usize) -> Self {
        let empty = |_| TemplatePhrase {
            templates: vec![],
            by_first_word: FxHashMap::default(),
            open: vec![],
            is_indexed: false,
        };
        Self { phrases: (0..phrases).map(empty).collect(), kinds }
    }

    pub fn template(&self, (phrase, number): TemplateId) -> &SentenceTemplate<S> {
        &self.phrases[phrase].templates[number]
    }

    /// Adds a template for each alternative of the text. `names` are those of all the phrases.
    pub fn add(
        &mut self,
        source: &Source,
        phrase: usize,
        text: &TemplateText,
        names: &[&str],
        lexicon: &mut Lexicon,
    ) -> Result<Vec<TemplateId>> {
        let patterns = PatternParser::parse(text.get_ref(), names, lexicon)
            .map_err(|error| within_template(source, text, error))?;
        let templates = &mut self.phrases[phrase].templates;
        let add = |pattern| {
            templates.push(SentenceTemplate { pattern, text: text.clone() });
            (phrase, templates.len() - 1)
        };
        Ok(patterns.into_iter().map(add).collect())
    }

    /// Must be called once all templates are added.
    pub fn index(&mut self, source: &Source) -> Result<()> {
        (0..self.phrases.len()).try_for_each(|phrase| self.index_phrase(source, phrase, 0))
    }

    /// Sorts a phrase's templates by their first words, after those of the phrases within it.
    fn index_phrase(&mut self, source: &Source, phrase: usize, depth: usize) -> Result<()> {
        if self.phrases[phrase].is_indexed {
            return Ok(());
        }
        for number in 0..self.phrases[phrase].templates.len() {
            let template = &self.phrases[phrase].templates[number];
            if depth > MAX_PHRASE_DEPTH {
                let message = "this phrase contains itself, or lies too deep within others";
                return Err(source.error(template.text.span(), message));
            }
            for inner in inner_phrases(&template.pattern) {
                self.index_phrase(source, inner, depth + 1)?;
            }
            let mut first = FirstWords::default();
            let pattern = &self.phrases[phrase].templates[number].pattern;
            let is_open = self.add_first_words(pattern, &mut first) || first.is_any;
            let phrase = &mut self.phrases[phrase];
            if is_open {
                phrase.open.push(number);
                continue;
            }
            for word in first.words {
                let numbers = phrase.by_first_word.entry(word).or_default();
                if numbers.last() != Some(&number) {
                    numbers.push(number);
                }
            }
        }
        self.phrases[phrase].is_indexed = true;
        Ok(())
    }

    /// Tells whether the pattern can match no text.
    fn add_first_words(&self, pattern: &WordPattern<S>, first: &mut FirstWords) -> bool {
        match pattern {
            WordPattern::Words(words) => first.words.extend(words),
            WordPattern::Slot { .. } => first.is_any = true,
            WordPattern::Phrase(phrase) => {
                first.words.extend(self.phrases[*phrase].by_first_word.keys());
                first.is_any |= !self.phrases[*phrase].open.is_empty();
            }
            WordPattern::Sequence(parts) => {
                return parts.iter().all(|part| self.add_first_words(part, first));
            }
            WordPattern::Choice(parts) => {
                return parts.iter().filter(|part| self.add_first_words(part, first)).count() > 0;
            }
            WordPattern::Optional(inner) | WordPattern::Repeat(inner) => {
                self.add_first_words(inner, first);
                return true;
            }
            WordPattern::Lookahead { .. } => return true,
        }
        false
    }
}

fn inner_phrases<S>(pattern: &WordPattern<S>) -> Vec<usize> {
    if let &WordPattern::Phrase(phrase) = pattern {
        return vec![phrase];
    }
    pattern.parts().iter().flat_map(inner_phrases).collect()
}

/// Places an error within a template or a meaning.
pub fn within_template(source: &Source, text: &TemplateText, error: Diagnostic) -> Diagnostic {
    let span = error.span.clone().unwrap_or(0..text.get_ref().len());
    source.within(text, error.spanning(span))
}
