//! Loads an edited Logik, and shows what that changes in its cases.

use std::collections::BTreeMap;

use kokodakh::{InputStream, Interpreter, Result, Snapshot, Source, unified_diff};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::refusal;
use crate::solve::Language;

const OWN_CASE: &str = "cases/logik/mine";

#[derive(Deserialize)]
pub struct Edit {
    grammar: String,
    meanings: String,
    /// The input of the user's own case, unless it is blank.
    own: String,
    /// The answers that replace the built-in ones, by the names of their files.
    accepted: BTreeMap<String, String>,
}

/// The spec, the grammar and the meanings.
fn sources() -> Result<[Source; 3]> {
    Language::Logik
        .interpreter()
        .sources()?
        .try_into()
        .map_err(|_| refusal("Logik has three files"))
}

pub fn unedited() -> Result<Value> {
    let [_, grammar, meanings] = sources()?;
    Ok(json!({ "grammar": grammar.text, "meanings": meanings.text }))
}

impl Edit {
    /// The faults, each case with its diff, and the files that `copy` would write.
    pub fn review(self) -> Result<Value> {
        let [spec, mut grammar, mut meanings] = sources()?;
        (grammar.text, meanings.text) = (self.grammar.clone(), self.meanings.clone());
        let own = Source::new(format!("{OWN_CASE}.in"), &self.own);
        let editable = [&grammar, &meanings, &own];
        let snapshots = self.snapshots(&own)?;
        let mut files = vec![spec.clone(), grammar.clone(), meanings.clone()];
        let (mut faults, mut cases) = (vec![], vec![]);
        match Interpreter::load(&spec.name, files.clone()) {
            Err(error) => faults.push(Fault::new(&error, &editable)),
            Ok(edited) => {
                faults.extend(edited.warnings().map(|it| Fault::new(it, &editable)));
                for Snapshot { input, answer } in &snapshots {
                    let mut case = json!({ "name": answer.name });
                    match edited.solve(InputStream::new(&input.name, input.text.as_bytes())) {
                        Ok(printed) => {
                            faults.extend(
                                printed.warnings.iter().map(|it| Fault::new(it, &editable)),
                            );
                            case["diff"] =
                                unified_diff(answer, &Source::new("now", &printed.text)).into();
                            case["answer"] = printed.text.into();
                        }
                        Err(error) => {
                            faults.extend(
                                Some(Fault::new(&error, &editable)).filter(|it| it.place.is_some()),
                            );
                            case["failure"] = error.to_string().into();
                        }
                    }
                    cases.push(case);
                }
            }
        }
        for Snapshot { input, answer } in snapshots {
            files.push(input);
            files.extend(Some(answer).filter(|answer| !answer.text.is_empty()));
        }
        let files = BTreeMap::from_iter(files.into_iter().map(|file| (file.name, file.text)));
        Ok(json!({ "faults": faults, "cases": cases, "files": files }))
    }

    fn snapshots(&self, own: &Source) -> Result<Vec<Snapshot>> {
        let mut snapshots = Snapshot::built_in("logik")?;
        if !own.text.trim().is_empty() {
            let answer = Source::new(format!("{OWN_CASE}.ans"), "");
            snapshots.insert(0, Snapshot { input: own.clone(), answer });
        }
        for Snapshot { answer, .. } in &mut snapshots {
            if let Some(accepted) = self.accepted.get(&answer.name) {
                answer.text.clone_from(accepted);
            }
        }
        Ok(snapshots)
    }
}
