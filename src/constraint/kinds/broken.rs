//! Says why a condition does not hold.

use crate::constraint::view::View;
use crate::diagnostic::{Diagnostic, quoted, visible};
use crate::expr::Op;
use crate::plan::constraint::Condition;
use crate::plan::{FieldId, FieldKind, FoldKind, Function, Term};
use crate::values::{MAX_STEPS, Scope};

/// How many characters of an item's values are shown.
const LONGEST_ITEM: usize = 60;

/// Names the values in the part of the condition that fails.
#[cold]
pub fn explain(condition: &Condition, view: &View, index: usize) -> Diagnostic {
    let Condition { owner, ref formula, .. } = *condition;
    let scope = view.scope;
    let steps_left = scope.steps_left.replace(MAX_STEPS);
    let mut facts = vec![];
    let failed = failing_part(&formula.term, scope, index, &mut facts);
    let is_whole_array = view.plan.fields[owner].is_array() && !condition.is_for_each;
    let last = view.column(owner).len().saturating_sub(1);
    let mut place = (owner, if is_whole_array { last } else { scope.tracks[owner].at });
    for part in known_parts(failed) {
        if let Term::Element(id, indices) = part
            && condition.along.is_none()
            && (*id == owner || place.0 != owner || formula.term.has_fold())
            && let Ok(at) = scope.element(*id, indices, index)
            && view.site(*id, at).is_some()
        {
            place = (*id, at);
        }
        facts.extend(fact(part, view, index).filter(|fact| !facts.contains(fact)));
    }
    let item = item_of(failed, view, index).filter(|_| condition.along.is_none());
    facts.splice(..0, item);
    scope.steps_left.set(steps_left);
    let mut message = format!("the {} `{}` is broken", condition.noun, formula.text);
    if !facts.is_empty() {
        message += &format!(": {}", facts.join(", "));
    }
    view.error_near(view.site(place.0, place.1), message)
}

/// Goes into `&&` and `all`, and leaves each counter at the first value for which that fails.
fn failing_part<'a>(
    term: &'a Term,
    scope: &Scope,
    index: usize,
    facts: &mut Vec<String>,
) -> &'a Term {
    let fails = |term: &Term| scope.evaluate(term, index) == Ok(0);
    if let Term::Binary(Op::And, left, right) = term {
        return failing_part(if fails(left) { left } else { right }, scope, index, facts);
    }
    if let Term::Fold(fold) = term
        && fold.kind == FoldKind::All
        && let Ok(mut counters) = scope.counters(fold, index)
    {
        let body = scope.hoisted(&fold.body, fold.depth, index, &|_| false);
        let witness = counters.find(|&counter| {
            scope.bind(fold.depth, counter);
            fails(&body)
        });
        if let Some(counter) = witness {
            facts.extend(fold.variable.as_ref().map(|name| format!("{name} = {counter}")));
            return failing_part(&fold.body, scope, index, facts);
        }
    }
    term
}

/// The parts of a term that have one value now. Within a search that failed, such as an `any`, those
/// are what it was looking for.
fn known_parts(term: &Term) -> Vec<&Term> {
    let mut parts = term.parts_within(|part| !is_told_whole(part));
    for part in parts.clone() {
        if let Term::Fold(fold) = part {
            let is_inner = |it: &Term| matches!(it, Term::Variable(depth) if *depth >= fold.depth);
            let is_outer = |it: &Term| matches!(it, Term::Variable(_));
            let inside = known_parts(&fold.body).into_iter();
            parts.extend(inside.filter(|it| !it.has(&is_inner) && it.has(&is_outer)));
        }
    }
    parts
}

/// "edge 3 (4, 1)", if the term looks at several fields of just one item of a repeated record.
fn item_of(term: &Term, view: &View, index: usize) -> Option<String> {
    let mut items = vec![];
    for part in known_parts(term) {
        if let Term::Element(id, indices) = part
            && let Some(record) = view.plan.fields[*id].listed_by
        {
            let at = view.scope.element(*id, indices, index).ok()?;
            items.push((record, at - view.scope.list(*id).start, *id));
        }
    }
    let &(record, number, first) = items.first()?;
    let is_one_item = items.iter().all(|&(other, at, _)| (other, at) == (record, number));
    let record = &view.plan.records[record];
    let is_plain = record.listed.iter().all(|&id| view.plan.fields[id].variant.is_none());
    if !is_one_item || !is_plain || items.iter().all(|&(.., id)| id == first) {
        return None;
    }
    let value = |&id: &FieldId| {
        let at = view.scope.list(id).nth(number)?;
        Some(visible(&view.column(id).spell(&view.plan.fields[id], at)))
    };
    let values = record.listed.iter().map(value).collect::<Option<Vec<_>>>()?;
    Some(format!("{} {} ({:.LONGEST_ITEM$})", record.name, number + 1, values.join(", ")))
}

fn is_told_whole(term: &Term) -> bool {
    matches!(
        term,
        Term::Fold(_) | Term::Call(Function::Letter | Function::CompareStrings | Function::Big, _)
    )
}

/// "a[3] = 7", if the term is a value of the input or a total of some.
fn fact(term: &Term, view: &View, index: usize) -> Option<String> {
    if let Term::Call(Function::CompareStrings | Function::Big, strings) = term {
        let told = |string: &Term| {
            let text = String::from_utf8_lossy(view.scope.string(string, index).ok()?);
            Some(format!("{} = {}", name(string, view, index)?.1, quoted(&text)))
        };
        let facts: Vec<_> = strings.iter().filter_map(told).collect();
        return Some(facts.join(", "));
    }
    let value = view.scope.evaluate(term, index).ok()?;
    if let Term::Fold(fold) = term {
        return (!term.is_truth()).then(|| format!("{} = {value}", fold.text));
    }
    if let Term::Call(Function::Letter, arguments) = term {
        let position = view.scope.evaluate(&arguments[1], index).ok()?;
        let letter = char::from_u32(value as u32)?;
        return Some(format!("{}[{position}] = '{letter}'", name(&arguments[0], view, index)?.1));
    }
    let (id, name) = name(term, view, index)?;
    let field = &view.plan.fields[id];
    Some(match field.kind {
        _ if matches!(term, Term::Length(_)) => format!("length({name}) = {value}"),
        FieldKind::BigInt | FieldKind::Word(_) | FieldKind::Text(_) => {
            format!("length({name}) = {value}")
        }
        FieldKind::Char(_) => format!("{name} = '{}'", field.spell(value)),
        FieldKind::Number(_) | FieldKind::Choice(_) => format!("{name} = {}", field.spell(value)),
    })
}

fn name(term: &Term, view: &View, index: usize) -> Option<(FieldId, String)> {
    let id = term.field()?;
    let field = &view.plan.fields[id];
    let mut name = field.name.clone();
    if let Term::Element(_, indices) = term {
        let at = view.scope.element(id, indices, index).ok()?;
        name = if field.is_array() {
            view.value_name(id, at)
        } else {
            format!("{name}[{}]", at - view.scope.list(id).start)
        };
    } else if let Term::Previous { .. } = term {
        name = format!("previous({name})");
    }
    Some((id, name))
}
