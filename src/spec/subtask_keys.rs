//! A table of `[subtasks]`: limits that are added to the spec's own.

use std::collections::BTreeMap;

use index_vec::IndexVec;
use toml::Spanned;

use super::bound::Text;
use super::field_keys::{FieldKeys, TypeName};
use super::list_keys::{ListKeys, constrain_records};
use crate::diagnostic::{Result, Source, quoted};
use crate::plan::{FieldId, INPUT, Plan, Subtask};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubtaskKeys {
    points: Option<Spanned<f64>>,
    #[serde(default)]
    fields: BTreeMap<Text, FieldKeys>,
    #[serde(default)]
    lists: BTreeMap<Text, ListKeys>,
}

impl SubtaskKeys {
    pub fn points(&self) -> Option<f64> {
        self.points.as_ref().map(|points| *points.get_ref())
    }

    /// Adds its limits to a plan that has all of the spec's own, whose keys are given too.
    pub fn constrain(
        &self,
        source: &Source,
        plan: &mut Plan,
        name: &Text,
        field_keys: &IndexVec<FieldId, &FieldKeys>,
        list_keys: &BTreeMap<Text, ListKeys>,
    ) -> Result<()> {
        if let Some(points) = &self.points
            && !(0.0..f64::INFINITY).contains(points.get_ref())
        {
            return Err(source.error(points.span(), "`points` is a number that is not negative"));
        }
        if name.get_ref().trim().is_empty() {
            return Err(source.error(name.span(), "a subtask needs a name"));
        }
        let first = plan.constraints.next_idx();
        plan.subtask = Some(Subtask { name: name.get_ref().clone(), first });
        for (name, keys) in &self.fields {
            if let Some(key) = keys.reading_key() {
                let message = format!("a subtask only adds limits, so it cannot have `{key}`");
                return Err(source.error(name.span(), message));
            }
            for id in fields_named(source, plan, name)? {
                keys.refuse_strays(source, TypeName::of(&plan.fields[id].kind))?;
                keys.constrain(source, plan, id, field_keys[id])?;
            }
        }
        for (name, keys) in &self.lists {
            constrain_records(source, plan, name, keys, list_keys.get(name), field_keys, INPUT)?;
        }
        Ok(())
    }
}

fn fields_named(source: &Source, plan: &Plan, name: &Text) -> Result<Vec<FieldId>> {
    let found: Vec<_> = plan.fields_named(name.get_ref()).collect();
    if found.is_empty() {
        return Err(source
            .error(name.span(), format!("{} is not a field", quoted(name.get_ref())))
            .suggest(name.get_ref(), plan.fields.iter().map(|field| field.name.as_str())));
    }
    Ok(found)
}
