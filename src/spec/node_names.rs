//! The key `nodes`: which words the edges of a graph may name.

use toml::Spanned;

use super::bound::{self, WrittenBound};
use super::resolver::Resolver;
use crate::diagnostic::{Result, Source};
use crate::expr::Op;
use crate::plan::constraint::NodeNames;
use crate::plan::{
    Bounds, ConstraintKind, FieldId, FieldKind, Formula, Plan, RecordId, Shape, Term,
};

/// What the nodes of the `edge` records are, and their numbers from 0.
pub fn node_names(
    source: &Source,
    plan: &Plan,
    edge: RecordId,
    key: Option<&Spanned<WrittenBound>>,
) -> Result<(NodeNames, Bounds<Formula>)> {
    let Some(key) = key else { return Ok((NodeNames::Occurring, numbers(Formula::ZERO))) };
    let Some(list) = word_field(plan, edge, key.get_ref()) else {
        let count = bound::formula(source, &Resolver::before_record(plan, edge), key, 0)?;
        return Ok((NodeNames::Counted, numbers(count)));
    };
    let field = &plan.fields[list];
    if !is_list_before(plan, list, edge) {
        let message = format!("`{}` is not one list of words before the edges", field.name);
        return Err(source.error(key.span(), message));
    }
    let is_distinct = plan.constraints_on(list).any(|constraint| {
        matches!(&constraint.kind, ConstraintKind::Distinct(it) if it.fields == [list])
    });
    if !is_distinct {
        let message = format!("`{}` names the nodes, so it needs `distinct = true`", field.name);
        return Err(source.error(key.span(), message));
    }
    let stated = match field.listed_by {
        Some(record) => plan.records[record].count_formula(),
        None => field.shape.counts().pop(),
    };
    let length = Formula { term: Term::Length(list), text: format!("length({})", field.name) };
    Ok((NodeNames::Listed(list), numbers(stated.cloned().unwrap_or(length))))
}

/// The word field that the key names. Of several, the last before the edges.
fn word_field(plan: &Plan, edge: RecordId, key: &WrittenBound) -> Option<FieldId> {
    let WrittenBound::Expression(name) = key else { return None };
    let named = plan.fields_named(name.trim());
    let words = named.filter(|&id| matches!(plan.fields[id].kind, FieldKind::Word(_)));
    words.max_by_key(|&id| (id < plan.records[edge].fields.start, id))
}

/// Whether the field has one whole list whenever the edges start.
fn is_list_before(plan: &Plan, id: FieldId, edge: RecordId) -> bool {
    let field = &plan.fields[id];
    let is_round_edges = |record| plan.ancestry(edge).any(|it| it == record);
    let is_list = matches!(field.shape, Shape::Row(_))
        || field.listed_by.is_some_and(|record| !is_round_edges(record));
    is_list
        && id < plan.records[edge].fields.start
        && field.variant.is_none()
        && plan.repeats_round(id).all(|it| Some(it) == field.listed_by || is_round_edges(it))
}

/// The last number keeps the count's text, which is what messages show.
fn numbers(count: Formula) -> Bounds<Formula> {
    let last = Term::binary(Op::Subtract, count.term, Term::Constant(1));
    Bounds::new(Formula::ZERO, Formula { term: last, text: count.text })
}
