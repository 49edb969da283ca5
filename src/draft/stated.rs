//! Reads a sentence: its claims, one at a time, each with its premises and its names resolved.

use super::field_glossary::FieldGlossary;
use super::notation::Math;
use super::operand::{FieldClaim, resolved};
use super::record_layout::RecordLayout;
use super::sentence::StatedSentence;
use super::subjects::Subjects;
use crate::expr::Op;

/// A claim that is not made of others.
pub struct Atom<'a> {
    pub glossary: FieldGlossary<'a>,
    pub claim: FieldClaim,
    /// It holds where all of these do.
    pub premises: Vec<FieldClaim>,
}

/// The atoms of one reading of a sentence. `None` if it names something that is not in the format.
pub fn atoms<'a>(
    layout: &'a RecordLayout<'a>,
    (number, sentence): (usize, &'a StatedSentence),
    reading: &Math,
) -> Option<Vec<Atom<'a>>> {
    let glossary = FieldGlossary::new(layout, number);
    let claim = Subjects { glossary, sentence }.expanded(reading)?;
    let subscripts = claim.names().into_iter().flat_map(|it| it.subscript.chars());
    let mut splitter =
        Splitter { counters: subscripts.filter(|it| "ij".contains(*it)).collect(), atoms: vec![] };
    splitter.split(glossary, &claim, &[])?;
    Some(splitter.atoms)
}

struct Splitter<'a> {
    counters: Vec<char>,
    atoms: Vec<Atom<'a>>,
}

impl<'a> Splitter<'a> {
    fn split(
        &mut self,
        glossary: FieldGlossary<'a>,
        claim: &Math,
        premises: &[&Math],
    ) -> Option<()> {
        let (ranges, claims): (Vec<_>, Vec<_>) =
            claim.conjuncts().into_iter().partition(|it| self.is_range(glossary, it));
        (ranges.is_empty() || !claims.is_empty()).then_some(())?;
        let premises = [premises, &ranges].concat();
        for claim in claims {
            match claim.as_call() {
                Some(("given", [premise, inner])) => {
                    self.split(glossary, inner, &[&premises[..], &premise.conjuncts()].concat())?
                }
                Some(("query", [kind, inner])) => {
                    self.split(glossary.in_query(kind)?, inner, &premises)?
                }
                Some(("variant", [_, ..])) => {
                    self.add(glossary.in_query(claim)?, claim, &premises)?
                }
                Some(_) | None => self.add(glossary, claim, &premises)?,
            }
        }
        Some(())
    }

    /// Whether it says only which items are meant, as `1 ≤ i ≤ n` does.
    fn is_range(&self, glossary: FieldGlossary, claim: &Math) -> bool {
        let is_comparison = matches!(claim, Math::Binary(op, ..) if op.is_comparison())
            || matches!(claim.as_call(), Some(("one_of", _)));
        let picks = |claim: FieldClaim| {
            let is_counter = |it: &&FieldClaim| {
                it.without_offset()
                    .0
                    .as_variable()
                    .is_some_and(|it| it.starts_with(char::is_lowercase))
            };
            let sides = claim.parts();
            let is_count = |id| {
                glossary.layout.format.counters().contains(&id)
                    || glossary.layout.axes(id).is_empty()
            };
            let is_order = !matches!(claim, FieldClaim::Binary(Op::Equal | Op::Unequal, ..))
                && claim.as_call().is_none();
            (sides.first().is_some_and(is_counter) || is_order && sides.iter().any(is_counter))
                && claim.items().iter().all(|it| is_count(it.field))
        };
        is_comparison && resolved(glossary, claim, &self.counters).is_some_and(picks)
    }

    /// Adds an atom for each field that a name may stand for.
    fn add(&mut self, glossary: FieldGlossary<'a>, claim: &Math, premises: &[&Math]) -> Option<()> {
        let readings = glossary.readings(&claim.names());
        (!readings.is_empty()).then_some(())?;
        for glossary in readings {
            let resolve = |claim: &Math| resolved(glossary, claim, &self.counters);
            let premises = premises.iter().map(|it| resolve(it)).collect::<Option<_>>()?;
            self.atoms.push(Atom { glossary, claim: resolve(claim)?, premises });
        }
        Some(())
    }
}
