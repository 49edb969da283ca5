//! The names that a puzzle's people, roles and unknowns have in notation.

use rustc_hash::FxHashSet;

use super::cast::Cast;
use super::code::Code;
use super::glossary::Glossary;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::liars::term::Quotation;

/// The names that the notation has, and those of the variables in the folds that are written here.
const RESERVED: [&str; 30] = [
    "true",
    "false",
    "people",
    "speaker",
    "said",
    "turn",
    "role",
    "could_say",
    "all",
    "any",
    "count",
    "sum",
    "min",
    "max",
    "left",
    "right",
    "place",
    "if",
    "abs",
    "gcd",
    "is_prime",
    "possible",
    "certain",
    "least",
    "greatest",
    "in",
    "p",
    "s",
    "each",
    SPOKE_TRULY,
];
pub const SPOKE_TRULY: &str = "spoke_truly";
/// A group of more neighbours than this is written as a range.
const MAX_LISTED: usize = 3;

/// What someone can be.
#[derive(Clone, Copy, PartialEq)]
pub enum PersonTrait {
    Role(usize),
    /// Beside a third role: whether their one remark is true.
    SpokeTruly(bool),
    /// The number of a deed, and whether they did it.
    Deed(usize, bool),
}

pub struct PuzzleSetting<'a> {
    pub glossary: &'a Glossary<'a>,
    pub cast: &'a Cast<'a>,
    pub people: Vec<String>,
    /// There are none where the puzzle says how many of each person's statements are true.
    pub roles: Vec<String>,
    pub deeds: Vec<String>,
    /// The noun of each proposition so far, and its name.
    pub propositions: Vec<(String, String)>,
    /// How many remarks each person makes.
    pub remarks: Vec<usize>,
    /// Whether some statement so far depends on who else is there.
    pub needs_whole_cast: bool,
    pub needs_spoke_truly: bool,
    /// The words for the statements of the line at hand, each after its notation.
    pub glosses: Vec<(String, Quotation)>,
    taken: FxHashSet<String>,
}

impl<'a> PuzzleSetting<'a> {
    pub fn new(
        glossary: &'a Glossary,
        cast: &'a Cast,
        remarks: Vec<usize>,
        has_roles: bool,
    ) -> Self {
        let mut setting = Self {
            glossary,
            cast,
            people: vec![],
            roles: vec![],
            deeds: vec![],
            propositions: vec![],
            remarks,
            needs_whole_cast: false,
            needs_spoke_truly: false,
            glosses: vec![],
            taken: FxHashSet::default(),
        };
        for role in (0..glossary.roles.count()).filter(|_| has_roles) {
            let noun = glossary.roles.word_for(role).map_or("role", |word| &word.noun);
            let name = setting.new_name(noun);
            setting.roles.push(name);
        }
        for (person, name) in cast.names.iter().enumerate() {
            let name =
                if cast.is_crowd { (person + 1).to_string() } else { setting.new_name(name) };
            setting.people.push(name);
        }
        for deed in &glossary.deeds.all {
            let [_, predicate] = deed.predicates();
            let name = setting.new_name(predicate.trim_start_matches("is "));
            setting.deeds.push(name);
        }
        setting
    }

    /// A name like `words` that nothing else has. Those of the folds in meanings start with `_`.
    fn new_name(&mut self, words: &str) -> String {
        let is_kept = |c: char| c.is_alphabetic() || c.is_ascii_digit();
        let mut name =
            words.split(|c| !is_kept(c)).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("_");
        if !name.starts_with(char::is_alphabetic) {
            name.insert_str(0, "the_");
        }
        while RESERVED.contains(&name.as_str()) || !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    pub fn proposition(&mut self, noun: &str) -> Code {
        if self.propositions.iter().all(|(known, _)| known != noun) {
            let name = self.new_name(noun);
            self.propositions.push((noun.into(), name));
        }
        let (_, name) =
            self.propositions.iter().find(|(known, _)| known == noun).expect("it was added");
        Code::atom(name)
    }

    pub fn everyone(&mut self) -> Result<Vec<usize>> {
        if let Some(outsider) = &self.cast.outsider {
            let error =
                Diagnostic::input(format!("cannot tell who is meant, since {}", outsider.message));
            return Err(outsider.helps.iter().fold(error, Diagnostic::help));
        }
        self.needs_whole_cast = true;
        Ok((0..self.cast.size()).collect())
    }

    /// The range of a fold over some people, of whom there is at least one.
    pub fn range(&self, group: &[usize]) -> String {
        let is_in_a_row = group.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        match group {
            _ if group.len() == self.people.len() => "people".into(),
            [first, .., last] if is_in_a_row && group.len() > MAX_LISTED => {
                format!("{}..{}", self.people[*first], self.people[*last])
            }
            _ => format!(
                "[{}]",
                Vec::from_iter(group.iter().map(|&it| self.people[it].as_str())).join(", ")
            ),
        }
    }

    /// That `person`, who is one of `among`, has a trait.
    pub fn has(&mut self, person: &str, among: &[usize], of_person: PersonTrait) -> Result<Code> {
        let is_of_remarks = !self.glossary.roles.has_nouns() && !self.deeds.is_empty();
        Ok(match of_person {
            PersonTrait::Deed(deed, holds) => {
                Code::atom(format!("{}[{person}]", self.deeds[deed])).is(holds)
            }
            PersonTrait::Role(_) | PersonTrait::SpokeTruly(_) if self.roles.is_empty() => {
                return Err(Diagnostic::input(
                    "this has no clear sense where each may both lie and tell the truth",
                ));
            }
            PersonTrait::Role(role) => {
                if is_of_remarks {
                    self.check_one_remark(among)?;
                }
                Code::atom(format!("{}({person})", self.roles[role]))
            }
            PersonTrait::SpokeTruly(holds) => {
                self.check_one_remark(among)?;
                self.needs_spoke_truly = true;
                Code::atom(format!("{SPOKE_TRULY}[{person}]")).is(holds)
            }
        })
    }

    /// Refuses to speak of the truth of "the" remark of someone who makes none, or several.
    pub fn check_one_remark(&self, people: &[usize]) -> Result<()> {
        let Some(&person) = people.iter().find(|&&person| self.remarks[person] != 1) else {
            return Ok(());
        };
        let fault =
            if self.remarks[person] == 0 { "says nothing" } else { "makes several remarks" };
        let name = quoted(&self.cast.names[person]);
        Err(Diagnostic::input(format!("this has no clear sense for {name}, who {fault}")))
    }
}
