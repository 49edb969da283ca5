//! Moves the work of folds out of a constraint's loops, so that checking a list is not quadratic.

use minijinja::args;

use super::expression::{CheckPrinter, HoistedFold};
use super::python::python;
use super::variables::ValidatorNames;
use crate::analysis::Ranges;
use crate::plan::{Fold, FoldKind, FoldLookup, FoldLoop, Plan, Term};
use crate::template_file::block;

/// The definitions that stand before the constraint's loops, and the folds that use them.
pub fn hoist(
    plan: &Plan,
    ranges: &Ranges,
    names: &mut ValidatorNames,
    turns: &FoldLoop,
) -> (String, Vec<(Fold, HoistedFold)>) {
    let mut hoister =
        FoldHoister { plan, ranges, names, turns, definitions: vec![], hoisted: vec![] };
    for term in &turns.terms {
        hoister.add_all(term);
    }
    let FoldHoister { definitions, hoisted, .. } = hoister;
    let mut code = block(definitions);
    if let Some(along) = turns.along.filter(|_| !turns.is_whole && !code.is_empty()) {
        code = python("at_first_item", args!(&names.fields[along].list, code));
    }
    (code, hoisted)
}

struct FoldHoister<'a> {
    plan: &'a Plan,
    ranges: &'a Ranges,
    names: &'a mut ValidatorNames,
    turns: &'a FoldLoop<'a>,
    definitions: Vec<String>,
    hoisted: Vec<(Fold, HoistedFold)>,
}

impl FoldHoister<'_> {
    /// Takes inner folds first, since the definition of an outer one may use theirs.
    fn add_all(&mut self, term: &Term) {
        for part in term.parts().into_iter().rev() {
            if let Term::Fold(fold) = part
                && !self.hoisted.iter().any(|(known, _)| known == &**fold)
                && let Some(form) = self.form(part, fold)
            {
                self.hoisted.push(((**fold).clone(), form));
            }
        }
    }

    /// Prepares the fold for the outermost of the loops round it in which that gains something.
    fn form(&mut self, whole: &Term, fold: &Fold) -> Option<HoistedFold> {
        let (plan, turns) = (self.plan, self.turns);
        let loops = self.loop_counters(fold.depth);
        let list_loops = loops.len() - fold.depth;
        for outermost in 0..loops.len() {
            let counters = outermost.saturating_sub(list_loops)..fold.depth;
            let changes = |part: &Term| {
                outermost < list_loops && turns.changes(plan, part)
                    || matches!(part, Term::Variable(depth) if counters.contains(depth))
            };
            if outermost == 0 && !whole.has(&changes) {
                return Some(self.once(whole));
            }
            if let Some(lookup) = FoldLookup::of(fold, &changes) {
                return Some(self.looked_up(fold, lookup, loops[..outermost].to_vec()));
            }
        }
        None
    }

    /// What tells the turns apart of each loop round a fold at this depth, from the outside in.
    fn loop_counters(&self, depth: usize) -> Vec<String> {
        let along = self.turns.along.map(|id| match self.turns.is_whole {
            true => "index".into(),
            false => format!("len({})", self.names.fields[id].list),
        });
        along.into_iter().chain(self.names.counters.folds[..depth].iter().cloned()).collect()
    }

    fn once(&mut self, whole: &Term) -> HoistedFold {
        let name = self.names.identifiers.fresh("fold");
        let printer = CheckPrinter {
            plan: self.plan,
            ranges: self.ranges,
            names: self.names,
            owner: Some(self.turns.owner),
            is_in_loop: self.turns.is_whole,
            hoisted: self.hoisted.clone(),
            items: vec![],
        };
        self.definitions.push(python("once", args!(&name, printer.text(whole))));
        HoistedFold::Once { name }
    }

    fn looked_up(&mut self, fold: &Fold, lookup: FoldLookup, context: Vec<String>) -> HoistedFold {
        let in_parts = lookup.by_inclusion_and_exclusion(fold);
        if let Some(parts) = &in_parts {
            self.add_all(parts);
        }
        let name = self.names.identifiers.fresh("fold");
        let kind = match fold.kind {
            FoldKind::All => "all",
            FoldKind::Any => "any",
            FoldKind::Sum => "sum",
            FoldKind::Min => "min",
            FoldKind::Max => "max",
        };
        let ways = lookup.ways.iter().map(|way| way.iter().map(|key| [key.item, key.argument]));
        let ways = format!("{:?}", Vec::from_iter(ways.map(Vec::from_iter)));
        self.definitions.push(python("lookup", args!(&name, kind, ways)));
        HoistedFold::LookedUp { name, lookup, context, in_parts }
    }
}
