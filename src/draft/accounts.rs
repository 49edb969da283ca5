//! Accounts for each sentence of a statement: its keys are kept, or it is unchecked.

use super::atom_keys::keys_of;
use super::forms::FORMS;
use super::implied::{ImpliedBound, bounding_keys, implied_bounds, loosest};
use super::keeper::Keeper;
use super::key_claim::{ClaimOrigin, Key};
use super::notation::Math;
use super::operand::FieldClaim;
use super::record_layout::RecordLayout;
use super::sentence::StatedSentence;
use super::stated::{Atom, atoms};
use super::statement::Statement;

/// The claims of the first reading of each sentence that fits the format, for their types.
pub fn claims(layout: &RecordLayout, statement: &Statement) -> Vec<FieldClaim> {
    let of_sentence = |sentence: (usize, &StatedSentence)| {
        let raised = sentence.1.lost_powers.as_ref().filter(|it| it.are_likely());
        let readings = raised.map_or(&sentence.1.readings, |it| &it.readings);
        let found = readings.iter().find_map(|reading| atoms(layout, sentence, reading));
        let found = found.unwrap_or_else(|| fragments(layout, sentence));
        found.into_iter().map(|atom| atom.claim).collect::<Vec<_>>()
    };
    statement.sentences.iter().enumerate().flat_map(of_sentence).collect()
}

/// Whether a sentence of the story says only what the keys from the statement already do.
pub fn is_restatement(keeper: &Keeper, statement: &Statement, text: &str) -> bool {
    let is_held = |key: &Key| {
        let mut stated = keeper.claims.iter().filter(|it| it.origin == ClaimOrigin::Statement);
        stated.any(|it| (it.field, it.key, &it.value) == (key.field, key.name, &key.value))
    };
    let is_said = |atom: &Atom| {
        let keys = keys_of(atom, statement.is_directed).unwrap_or_default();
        !keys.is_empty() && keys.iter().all(is_held)
    };
    let sentence = StatedSentence::read(text, true);
    sentence.readings.iter().any(|reading| {
        let atoms = atoms(keeper.layout, (usize::MAX, &sentence), reading);
        atoms.is_some_and(|atoms| !atoms.is_empty() && atoms.iter().all(is_said))
    })
}

/// The atoms of those parts of a sentence that can be read.
fn fragments<'a>(
    layout: &'a RecordLayout<'a>,
    sentence: (usize, &'a StatedSentence),
) -> Vec<Atom<'a>> {
    let fragments =
        if sentence.1.is_of_subtask { vec![] } else { FORMS.fragments(sentence.1.likely_text()) };
    fragments.iter().filter_map(|it| atoms(layout, sentence, it)).flatten().collect()
}

pub struct Accounts<'a, 'k> {
    keeper: &'k mut Keeper<'a>,
    statement: &'a Statement,
    /// The bounds that follow from what is read, and those that hold at least sometimes.
    implied: Vec<ImpliedBound>,
    possible: Vec<ImpliedBound>,
    /// The keys that may hold once all bounds are known, each with its sentence.
    refused: Vec<(usize, Key)>,
    is_read: Vec<bool>,
    /// The sentences that are read, but with a number that may be another.
    doubted: Vec<usize>,
    pub warnings: Vec<String>,
}

impl<'a, 'k> Accounts<'a, 'k> {
    /// Adds the statement's keys.
    pub fn settle(keeper: &'k mut Keeper<'a>, statement: &'a Statement) -> Self {
        let mut accounts = Self {
            keeper,
            statement,
            implied: vec![],
            possible: vec![],
            refused: vec![],
            is_read: vec![],
            doubted: vec![],
            warnings: vec![],
        };
        for sentence in statement.sentences.iter().enumerate() {
            // An item of a list may hold only under what its lead says.
            let is_led = sentence.1.lead.is_none_or(|lead| accounts.is_read[lead]);
            let is_read = is_led && accounts.read(sentence).is_some();
            if !is_read {
                accounts.salvage(sentence);
            }
            accounts.is_read.push(is_read);
        }
        accounts.add_bounds();
        accounts
    }

    pub fn unchecked(&self) -> Vec<String> {
        let sentences = self.statement.sentences.iter().zip(&self.is_read).enumerate();
        let unread =
            sentences.filter(|(number, (_, is_read))| !**is_read || self.doubted.contains(number));
        unread.map(|(_, (sentence, _))| sentence.text.clone()).collect()
    }

    /// The atoms and the keys of the first reading that has keys for all it claims.
    fn first_reading(
        &self,
        sentence: (usize, &'a StatedSentence),
        readings: &[Math],
    ) -> Option<(Vec<Atom<'a>>, Vec<Key>)> {
        readings.iter().find_map(|reading| {
            let atoms = atoms(self.keeper.layout, sentence, reading)?;
            let keys = atoms.iter().map(|atom| keys_of(atom, self.statement.is_directed));
            let keys = keys.collect::<Option<Vec<_>>>()?.concat();
            Some((atoms, keys))
        })
    }

    /// Whether the samples meet the keys.
    fn would_hold(&mut self, keys: &[Key]) -> bool {
        let known = self.keeper.claims.len();
        let holds = self.keeper.add(keys, ClaimOrigin::Statement);
        self.keeper.claims.truncate(known);
        holds
    }

    fn read(&mut self, sentence: (usize, &'a StatedSentence)) -> Option<()> {
        let mut reading = self.first_reading(sentence, &sentence.1.readings)?;
        if let Some(lost) = &sentence.1.lost_powers {
            let raised = self.first_reading(sentence, &lost.readings)?;
            let is_refuted = !self.would_hold(&reading.1) && self.would_hold(&raised.1);
            if !is_refuted || lost.powers.len() > 1 {
                self.doubted.push(sentence.0);
                self.warnings.extend(lost.doubts());
            }
            if is_refuted || lost.are_likely() {
                reading = raised;
            }
        }
        let (atoms, keys) = reading;
        for atom in &atoms {
            let is_always = atom.premises.iter().all(|it| it.is_range());
            (if is_always { &mut self.implied } else { &mut self.possible })
                .extend(implied_bounds(atom));
        }
        if !self.keeper.add(&keys, ClaimOrigin::Statement) {
            for key in keys {
                if !self.keeper.add(std::slice::from_ref(&key), ClaimOrigin::Statement) {
                    self.refused.push((sentence.0, key));
                }
            }
        }
        Some(())
    }

    /// Takes what an unread sentence says of the fields that it introduces. Where it bounds another on
    /// both sides, that is a better guess than the samples.
    fn salvage(&mut self, sentence: (usize, &'a StatedSentence)) {
        let layout = self.keeper.layout;
        let is_own = |id: usize| {
            layout.format.fields[id].declared.is_some_and(|it| it.sentence == sentence.0)
        };
        let mut others = vec![];
        for atom in fragments(layout, sentence) {
            let keys = keys_of(&atom, self.statement.is_directed).unwrap_or_default();
            self.keeper.add_missing(
                keys.into_iter().filter(|it| is_own(it.field) && it.name != "limit").collect(),
                ClaimOrigin::Statement,
            );
            for bound in implied_bounds(&atom) {
                (if is_own(bound.field) { &mut self.implied } else { &mut others }).push(bound);
            }
        }
        let has_both = |own: &&ImpliedBound| {
            others.iter().any(|it| it.field == own.field && it.is_upper != own.is_upper)
        };
        self.possible.extend(others.iter().filter(has_both).cloned());
    }

    fn add_bounds(&mut self) {
        let layout = self.keeper.layout;
        let sides = || (0..layout.places.len()).flat_map(|id| [(id, false), (id, true)]);
        for (id, is_upper) in sides() {
            self.keeper.add_missing(
                bounding_keys(layout, &self.implied, id, is_upper),
                ClaimOrigin::Statement,
            );
        }
        // The story and the subtasks may have the limits that the input's section lacks.
        let nothing = StatedSentence::default();
        for (_, remark) in self.statement.remarks.iter().filter(|it| it.1.contains(['≤', '<'])) {
            for fragment in FORMS.fragments(remark) {
                let atoms = atoms(layout, (usize::MAX, &nothing), &fragment).unwrap_or_default();
                self.possible.extend(
                    atoms.iter().flat_map(implied_bounds).filter(ImpliedBound::is_constant),
                );
            }
        }
        for (id, is_upper) in sides() {
            let widest = loosest(
                self.possible.iter().filter(|it| (it.field, it.is_upper) == (id, is_upper)),
            );
            let bounds = [widest.as_slice(), &self.implied].concat();
            self.keeper
                .add_missing(bounding_keys(layout, &bounds, id, is_upper), ClaimOrigin::Guess);
        }
        for (sentence, key) in std::mem::take(&mut self.refused) {
            self.is_read[sentence] &= self.keeper.add_with_bounds(key);
        }
    }
}
