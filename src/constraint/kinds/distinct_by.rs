//! `distinct` over expressions: no two records give them the same values.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::repeat::{first_repeat, mix};
use crate::constraint::check::{Check, Finding, Memory};
use crate::constraint::view::View;
use crate::diagnostic::{Diagnostic, join, quoted};
use crate::plan::{DistinctBy, DistinctKey, KeyKind, Plan, Term, spell_decimal};
use crate::values::KeyValue;

impl Check for DistinctBy {
    fn describe(&self, _: &Plan) -> String {
        format!("no two agree in {}", join(self.keys.iter().map(|key| &key.formula.text), "and"))
    }

    fn check(&self, view: &View, _: &mut Memory) -> Finding {
        if view.scope.has_stand_in {
            return Ok(None);
        }
        let at_index = |key: &DistinctKey| self.key_at(&key.formula.term, &Term::Index);
        let terms: Vec<_> = self.keys.iter().map(at_index).collect();
        let mut items = vec![];
        let mut values = vec![];
        'items: for item in 0..view.scope.list(self.fields[0]).len() {
            for (key, term) in self.keys.iter().zip(&terms) {
                let value = view.scope.key_value(term, key.kind == KeyKind::Text, item);
                if value.is_missing() {
                    if let Err(error) = view.evaluate_as(&key.formula, term, item) {
                        return Ok(Some(error_at(self, view, item, error.message.clone())));
                    }
                    // A keyword stands for no value, so it may come again.
                    values.truncate(items.len() * terms.len());
                    continue 'items;
                }
                values.push(value);
            }
            items.push(item);
        }
        let rows: Vec<_> = values.chunks(terms.len()).collect();
        let hash = |at: usize| mix(0, FxBuildHasher.hash_one(rows[at]));
        let pair = first_repeat(rows.len(), hash, |a, b| rows[a].cmp(rows[b]));
        Ok(pair
            .map(|(earlier, later)| repeat(self, view, items[earlier], items[later], rows[later])))
    }
}

fn error_at(rule: &DistinctBy, view: &View, item: usize, message: String) -> Diagnostic {
    view.error_at(rule.fields[0], view.scope.list(rule.fields[0]).start + item, message)
}

/// "u + v is `5` in both edge 1 and edge 3, but must be distinct".
fn repeat(
    rule: &DistinctBy,
    view: &View,
    earlier: usize,
    later: usize,
    values: &[KeyValue],
) -> Diagnostic {
    let spelled = rule.keys.iter().zip(values).map(|(key, value)| spell(view.plan, key, value));
    let message = format!(
        "{} is {} in both {record} {} and {record} {}, but must be distinct",
        rule.text(),
        quoted(&Vec::from_iter(spelled).join(", ")),
        earlier + 1,
        later + 1,
        record = view.plan.records[rule.record].name,
    );
    let first = rule.fields[0];
    let earlier_site = view.site(first, view.scope.list(first).start + earlier).map(|site| {
        let label = format!("first here: {}", site.label);
        site.labelled(label)
    });
    error_at(rule, view, later, message).at(earlier_site)
}

fn spell(plan: &Plan, key: &DistinctKey, value: &KeyValue) -> String {
    match (value, key.kind) {
        (KeyValue::Text(text), _) => String::from_utf8_lossy(text).into(),
        (&KeyValue::Number(value), KeyKind::Number { places }) => spell_decimal(value, places),
        (&KeyValue::Number(code), KeyKind::Symbol(id)) => plan.fields[id].spell(code),
        (&KeyValue::Number(code), _) => char::from_u32(code as u32).into_iter().collect(),
        (KeyValue::Missing(_), _) => unreachable!("such a record is passed over"),
    }
}
