//! A spec, loaded and compiled: its text, its keys and its plan.

use std::sync::Arc;

use super::answer_keys::AnswerKeys;
use super::counts::{self, Target};
use super::file::SpecFile;
use super::judge_keys::JudgeKeys;
use super::layout::{Layout, lay_out};
use super::list_keys::constrain_records;
use super::location::Location;
use super::slips::slips;
use super::termination;
use crate::diagnostic::{Diagnostic, Result, Source, join, quoted};
use crate::plan::{AnswerPlan, INPUT, List, Plan};

pub struct Spec {
    pub location: Location,
    pub source: Source,
    pub file: SpecFile,
    pub plan: Plan,
    /// What a right output is, if the spec declares that. Its subtasks share it.
    pub answer: Option<Arc<AnswerPlan>>,
    pub warnings: Vec<Diagnostic>,
}

impl Spec {
    pub fn load(location: Location) -> Result<Self> {
        Self::compile(location.read()?, location)
    }

    /// It also checks each subtask, though the plan has none of their limits.
    pub fn compile(source: Source, location: Location) -> Result<Self> {
        let mut spec = Self::compile_for(source, location, None)?;
        if let Some(keys) = &spec.file.answer {
            let answer = compile_answer(&spec.source, &spec.location, &spec.file, keys)?;
            spec.answer = Some(Arc::new(answer));
        }
        for name in spec.subtask_names() {
            spec.in_subtask(name)?;
        }
        Ok(spec)
    }

    /// Its own text, then that of each grammar and of the files beside it, each file once.
    pub fn sources(&self) -> Result<Vec<Source>> {
        let mut sources = vec![self.location.read()?];
        let has_prose =
            self.plan.fields.iter().any(|it| it.language().is_some_and(|it| it.is_prose()));
        for path in self.file.fields.values().filter_map(|field| field.grammar.as_ref()) {
            let grammar = self.location.neighbour(path.get_ref());
            let meanings = Some(grammar.meanings()).filter(Location::exists);
            let sentences = Some(grammar.sentences())
                .filter(|it| has_prose && meanings.is_some() && it.exists());
            for location in std::iter::once(grammar).chain(meanings).chain(sentences) {
                let source = location.read()?;
                if sources.iter().all(|earlier| earlier.name != source.name) {
                    sources.push(source);
                }
            }
        }
        Ok(sources)
    }

    pub fn subtask_names(&self) -> Vec<&str> {
        self.file.subtasks().into_iter().map(|(name, _)| name.get_ref().as_str()).collect()
    }

    /// The spec with the limits of one subtask added.
    pub fn in_subtask(&self, name: &str) -> Result<Self> {
        let names = self.subtask_names();
        if names.contains(&name) {
            let spec = Self::compile_for(self.source.clone(), self.location.clone(), Some(name))?;
            return Ok(Self { answer: self.answer.clone(), ..spec });
        }
        let error =
            Diagnostic::usage(format!("{} has no subtask {}", self.source.name, quoted(name)));
        if names.is_empty() {
            return Err(error);
        }
        Err(error.help(format!("it has {}", join(names.into_iter().map(quoted), "and"))))
    }

    fn compile_for(source: Source, location: Location, subtask: Option<&str>) -> Result<Self> {
        let file: SpecFile = source.parse_toml()?;
        if let Some(judge) = &file.judge
            && let Some(conflict) = judge.get_ref().conflict()
        {
            return Err(source.error(judge.span(), conflict));
        }
        let layout = lay_out(&source, &location, &file, None)?;
        let plan = constrain(&source, &file, layout, subtask)?;
        let warnings = slips(&source, &file, &plan);
        Ok(Self { location, source, file, plan, answer: None, warnings })
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn judge_keys(&self) -> JudgeKeys {
        self.file.judge.as_ref().map(|keys| *keys.get_ref()).unwrap_or_default()
    }

    /// A spec that is in no file, and so names no grammar.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        let location = Location {
            path: name.into(),
            store: Arc::new(Vec::new()),
            load_language: |_, _| unreachable!("an empty store holds no grammar"),
        };
        Self::compile(Source::new(name, text), location)
    }

    /// A spec of just a format and fields, for unit tests.
    #[cfg(test)]
    pub fn for_test(text: &str) -> Result<Self> {
        Self::from_text("test.toml", &format!("title = ''\n{text}"))
    }
}

fn compile_answer(
    source: &Source,
    location: &Location,
    file: &SpecFile,
    keys: &AnswerKeys,
) -> Result<AnswerPlan> {
    let layout = lay_out(source, location, file, Some(keys.format.get_ref()))?;
    let record = layout.answer.expect("the answer was laid out");
    keys.finish(source, constrain(source, file, layout, None)?, record)
}

/// The second pass: counts and constraints, which may name any field of the layout. A layout with
/// an answer gets only the answer's constraints.
fn constrain(
    source: &Source,
    file: &SpecFile,
    layout: Layout,
    subtask: Option<&str>,
) -> Result<Plan> {
    let Layout { mut plan, counts, keys, answer } = layout;
    let first_record = answer.unwrap_or(INPUT);
    let first_field = plan.records[first_record].fields.start;
    let mut item_counts = vec![];
    for pending in &counts {
        let limits = counts::resolve(&mut plan, pending);
        item_counts.extend(limits.map_err(|error| source.within(pending.line, error))?);
    }
    item_counts.retain(|count| match count.list {
        List::Row(id) => id >= first_field,
        List::Run(id) => id >= first_record,
    });
    for (id, keys) in keys.iter_enumerated().skip(first_field.index()) {
        keys.constrain(source, &mut plan, id, keys)?;
        for count in item_counts.extract_if(.., |count| count.list == List::Row(id)) {
            counts::constrain(&mut plan, count);
        }
    }
    for count in item_counts {
        counts::constrain(&mut plan, count);
    }
    for (name, list) in &file.lists {
        // A list that the input lacks may be the answer's, whose own plan refuses it if it is not.
        let is_absent = plan.records.iter().all(|record| record.name != *name.get_ref());
        if !(is_absent && answer.is_none() && file.answer.is_some()) {
            constrain_records(source, &mut plan, name, list, None, &keys, first_record)?;
        }
    }
    for pending in &counts {
        if let Target::Record(id) = pending.target
            && id >= first_record
        {
            let placed = |error: Diagnostic| {
                source.within(pending.line, error.spanning(pending.span.clone()))
            };
            termination::check(&plan, id).map_err(placed)?;
        }
    }
    for (name, added) in file.subtasks() {
        if Some(name.get_ref().as_str()) == subtask {
            added.constrain(source, &mut plan, name, &keys, &file.lists)?;
        }
    }
    Ok(plan)
}
