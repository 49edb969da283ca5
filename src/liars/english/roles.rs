//! The role words of a puzzle: those that are known, and those that it defines.

use std::iter;

use super::language::EnglishLanguage;
use super::reading::{Clause, FilledSlot};
use super::sentence::SentenceText;
use super::slot_type::SlotType;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::liars::language::{NodeKind, Prose, SlotRule, TraitWord};
use crate::liars::words::{IRREGULAR_NOUNS, plural};

/// The numbers of the roles.
pub const TRUTHFUL: usize = 0;
pub const LYING: usize = 1;
pub const FREE: usize = 2;

/// The endings of plurals, each with that of its singular, from the likeliest.
const PLURAL_ENDINGS: [(&str, &str); 11] = [
    ("lves", "lf"),
    ("ieves", "ief"),
    ("arves", "arf"),
    ("ies", "y"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("sses", "ss"),
    ("oes", "o"),
    ("men", "man"),
    ("s", ""),
];

pub struct RoleWord {
    /// The singular.
    pub noun: String,
    /// Every way to write it.
    forms: Vec<String>,
    pub role: usize,
    pub is_defined: bool,
    pub is_known: bool,
}

/// The defined words come first, and so hide a known one that they give another role.
pub struct RoleWords {
    pub words: Vec<RoleWord>,
    /// For each role, the words for it that the puzzle uses.
    used: [Vec<usize>; 3],
}

impl RoleWords {
    /// Takes the definitions of any reading of these sentences.
    pub fn of(language: &EnglishLanguage, sentences: &[&SentenceText]) -> Self {
        let mut words: Vec<RoleWord> = vec![];
        let known = &language.templates.roles;
        let known = [&known.truthful, &known.lying, &known.free];
        for sentence in sentences {
            for (slot, role) in sentence.clauses().flat_map(Clause::definitions) {
                let forms = forms_of(sentence, slot);
                let is_known = |noun: &&String| known.iter().any(|words| words.contains(noun));
                let is_written = |noun: &&String| {
                    **noun != forms[forms.len() - 1]
                        && sentences.iter().any(|it| it.token_texts().any(|word| word == *noun))
                };
                let known_noun = forms.iter().find(is_known);
                let noun = match slot.slot {
                    SlotType::Plural => known_noun.or_else(|| forms.iter().find(is_written)),
                    SlotType::Singular
                    | SlotType::Grammar(_)
                    | SlotType::Place
                    | SlotType::Title => None,
                };
                let (noun, is_known) = (noun.unwrap_or(&forms[0]).clone(), known_noun.is_some());
                // "The thief always lies" is about one person.
                let is_of_one = slot.slot == SlotType::Singular
                    && sentence.text[..slot.span.start].ends_with("the ");
                if (is_known || !is_of_one && is_free_noun(language, &noun))
                    && words.iter().all(|it| it.noun != noun)
                {
                    words.push(RoleWord { noun, forms, role, is_defined: true, is_known });
                }
            }
        }
        // With "knights always lie" and no more, the knaves tell the truth.
        for pair in iter::zip(known[TRUTHFUL], known[LYING]) {
            let has =
                |noun: &String, role| words.iter().any(|it| it.noun == *noun && it.role == role);
            let is_swapped = has(pair.0, LYING) || has(pair.1, TRUTHFUL);
            for (noun, role) in [(pair.0, TRUTHFUL), (pair.1, LYING)] {
                words.push(RoleWord::known(noun, role ^ usize::from(is_swapped)));
            }
        }
        words.extend(known[FREE].iter().map(|noun| RoleWord::known(noun, FREE)));

        let mut roles = Self { words, used: Default::default() };
        let mut used: Vec<_> =
            (0..roles.words.len()).filter(|&at| roles.words[at].is_defined).collect();
        for sentence in sentences {
            let nodes = sentence.clauses().flat_map(Clause::nodes);
            let is_role = |kind| {
                matches!(kind, NodeKind::Prose(Prose::Trait(TraitWord::Role) | Prose::Proposition))
            };
            let nouns =
                nodes.filter(|node| is_role(node.kind)).map(|node| &sentence.text[node.span()]);
            used.extend(nouns.filter_map(|noun| roles.position(noun)));
        }
        for word in used {
            let of_role = &mut roles.used[roles.words[word].role];
            if !of_role.contains(&word) {
                of_role.push(word);
            }
        }
        roles
    }

    fn position(&self, written: &str) -> Option<usize> {
        self.words.iter().position(|word| word.is_written(written))
    }

    pub fn find(&self, written: &str) -> Option<&RoleWord> {
        self.position(written).map(|at| &self.words[at])
    }

    pub fn role_of(&self, written: &str) -> Result<usize> {
        let error = || {
            let error = Diagnostic::input(format!("{} is not a role", quoted(written)));
            let error = error.suggest(written, self.words.iter().map(|word| word.noun.as_str()));
            error.help("a new role word needs a definition, as in `Owls always tell the truth.`")
        };
        self.find(written).map(|word| word.role).ok_or_else(error)
    }

    /// Whether the puzzle has nouns for roles, rather than only "lies" and "tells the truth".
    pub fn has_nouns(&self) -> bool {
        self.used.iter().any(|words| !words.is_empty())
    }

    pub fn count(&self) -> usize {
        if self.used[FREE].is_empty() { 2 } else { 3 }
    }

    /// The word that answers use: the puzzle's own or, lacking that, the partner of its other one.
    pub fn word_for(&self, role: usize) -> Option<&RoleWord> {
        if let Some(&word) = self.used[role].first() {
            return Some(&self.words[word]);
        }
        let known = || self.words.iter().filter(|word| !word.is_defined);
        let other = self.used.get(role ^ 1)?.first().map(|&word| &self.words[word].noun);
        let pair = known().position(|word| Some(&word.noun) == other).unwrap_or(0) / 2;
        known().skip(2 * pair).find(|word| word.role == role)
    }

    /// Refuses a definition that is at odds with another, or that may be no definition at all.
    pub fn check_definition(&self, written: &str, role: usize, is_backed: bool) -> Result<()> {
        let Some(word) = self.find(written).filter(|word| word.is_defined) else {
            return Err(Diagnostic::input(format!("{} cannot be a role word", quoted(written))));
        };
        let is_rival =
            |other: &&RoleWord| other.is_defined && other.role == role && other.noun != word.noun;
        let is_new = |other: &&RoleWord| other.is_defined && !other.is_known;
        let is_strict = |other: &RoleWord| other.noun == word.noun && other.role != FREE;
        let message = if word.role != role {
            format!("{} is defined in two ways", quoted(written))
        } else if role == FREE && self.words.iter().any(is_strict) {
            let message =
                format!("{} cannot be the word for a role that may do either", quoted(written));
            return Err(
                Diagnostic::input(message).help("call that role something else, such as `spy`")
            );
        } else if let Some(rival) = self.words.iter().find(is_rival) {
            format!(
                "{} and {} are two roles that speak alike",
                quoted(&rival.noun),
                quoted(&word.noun)
            )
        } else if !word.is_known && !is_backed && self.words.iter().filter(is_new).count() < 2 {
            format!("cannot tell whether {} is a role, since nothing else says so", quoted(written))
        } else {
            return Ok(());
        };
        Err(Diagnostic::input(message))
    }

    /// Two words for a third role could be one role or two.
    pub fn check_third_role(&self, written: &str) -> Result<()> {
        match self.used[FREE][..] {
            [first, _, ..]
                if self
                    .position(written)
                    .is_some_and(|at| at != first && self.words[at].role == FREE) =>
            {
                let first = quoted(&self.words[first].noun);
                Err(Diagnostic::input(format!(
                    "{} would be a fourth role, beside {first}",
                    quoted(written)
                )))
            }
            _ => Ok(()),
        }
    }
}

impl RoleWord {
    fn known(noun: &str, role: usize) -> Self {
        let forms = vec![noun.into(), plural(noun)];
        Self { noun: noun.into(), forms, role, is_defined: false, is_known: true }
    }

    pub fn is_written(&self, written: &str) -> bool {
        self.forms.iter().any(|form| form.eq_ignore_ascii_case(written))
    }
}

/// The singulars that a defined word may have, from the likeliest, and then its plural.
fn forms_of(sentence: &SentenceText, slot: &FilledSlot) -> Vec<String> {
    let word = sentence.text[slot.span.clone()].to_lowercase();
    if slot.slot == SlotType::Singular {
        return vec![word.clone(), format!("{word}s"), format!("{word}es"), plural(&word)];
    }
    let singular = |(plural, ending)| Some(format!("{}{ending}", word.strip_suffix(plural)?));
    let irregular = IRREGULAR_NOUNS.iter().filter(|(_, plural)| *plural == word);
    let irregular = irregular.map(|&(singular, _)| singular.to_owned());
    irregular.chain(PLURAL_ENDINGS.into_iter().filter_map(singular)).chain([word.clone()]).collect()
}

/// Whether a word has no sense in statements yet, or only that of a noun for a person.
fn is_free_noun(language: &EnglishLanguage, noun: &str) -> bool {
    let as_role = || language.parse_whole(SlotRule::Role, &format!("the {noun}"));
    let guilt = NodeKind::Prose(Prose::Trait(TraitWord::Guilt(true)));
    !language.lexicon().is_taken(noun)
        || language.is_noun_for_person(noun)
        || as_role().is_some_and(|nodes| nodes[0].kind == guilt)
}
