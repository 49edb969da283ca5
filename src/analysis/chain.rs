//! Finds the lists in which each value is bounded on one side by those before it, such as sorted ones.

use index_vec::IndexVec;

use super::clause::{ClauseForm, FieldClause};
use super::pairwise::PairRole;
use super::restriction::Restriction;
use crate::plan::{FieldId, FoldKind, Function, Plan, Term};

#[derive(Clone, Copy)]
pub struct OrderChain {
    pub is_rising: bool,
    /// Whether each step is bounded by the step before, as in a convex list.
    pub is_curved: bool,
    /// How many fields of each item take from the same room.
    pub links: i128,
}

impl OrderChain {
    pub const RISING: Self = Self { is_rising: true, is_curved: false, links: 1 };

    pub fn find_all(
        plan: &Plan,
        restrictions: &IndexVec<FieldId, Restriction>,
        pair_roles: &IndexVec<FieldId, Option<PairRole>>,
    ) -> IndexVec<FieldId, Option<Self>> {
        let mut chains: IndexVec<FieldId, _> = plan.fields.iter().map(|_| None).collect();
        for (id, restriction) in restrictions.iter_enumerated() {
            // Disjoint intervals are each bounded only by some earlier ones, and come in any order.
            let is_by_some = |clause: &FieldClause| {
                pair_roles[id].is_some()
                    && clause.has(|it| matches!(it, Term::Call(Function::If, _)))
            };
            let clauses = restriction.clauses.iter().filter(|clause| !is_by_some(clause));
            let looking_back = clauses.filter(|clause| !earlier(clause, id).is_empty());
            let (lower, upper): (Vec<_>, Vec<_>) = looking_back
                .filter(|clause| matches!(clause.form, ClauseForm::Min(_) | ClauseForm::Max(_)))
                .partition(|clause| matches!(clause.form, ClauseForm::Min(_)));
            if lower.is_empty() == upper.is_empty() {
                continue;
            }
            let is_rising = upper.is_empty();
            let clauses = if is_rising { lower } else { upper };
            let looked_at: Vec<_> = clauses.iter().map(|clause| earlier(clause, id)).collect();
            let is_curved = looked_at.iter().any(|fields| fields[..] == [id, id]);
            let mut linked = [looked_at.concat(), vec![id]].concat();
            linked.sort_unstable();
            linked.dedup();
            for &field in &linked {
                chains[field] = Some(Self { is_rising, is_curved, links: linked.len() as i128 });
            }
        }
        chains
    }
}

/// The fields at whose earlier items the clause on `id` looks, once for each look.
fn earlier(clause: &FieldClause, id: FieldId) -> Vec<FieldId> {
    let looks_back = |part: &&Term| {
        matches!(part, Term::Previous { .. }) || matches!(part, Term::Element(own, _) if *own == id)
    };
    // A total of the earlier items does not bound a value by any one of them.
    let is_open = |part: &Term| !matches!(part, Term::Fold(fold) if fold.kind == FoldKind::Sum);
    let parts = clause.terms().into_iter().flat_map(|term| term.parts_within(is_open));
    parts.filter(looks_back).filter_map(Term::field).collect()
}
