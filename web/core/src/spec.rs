//! Drafts a spec, and tries one out.

use kokodakh::{
    Diagnostic, GenerateOptions, InputSize, InputStream, Interpreter, Result, Source,
    StarterLanguage, Status,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;

#[derive(Deserialize)]
pub struct Trial {
    spec: String,
    input: String,
    seed: u64,
    size: InputSize,
    language: StarterLanguage,
}

pub fn draft(statement: &str) -> Result<Value> {
    Ok(Interpreter::draft(statement)?.text.into())
}

impl Trial {
    /// A part that fails is left out, and its fault is listed.
    pub fn run(self) -> Value {
        let (spec, input) = (Source::new("spec.toml", self.spec), Source::new("input", self.input));
        let faults = |all: &[Diagnostic]| {
            json!(Vec::from_iter(all.iter().map(|it| Fault::new(it, &[&input, &spec]))))
        };
        let interpreter = match Interpreter::load(&spec.name, vec![spec.clone()]) {
            Ok(interpreter) => interpreter,
            Err(error) => {
                return json!({ "faults": faults(&[error]), "unchecked": [], "inputFaults": [] });
            }
        };
        let mut notes = Vec::from_iter(interpreter.warnings().cloned());
        let mut outcome = json!({ "unchecked": interpreter.unchecked(), "inputFaults": [] });
        let options = GenerateOptions { seed: self.seed, size: self.size, ..Default::default() };
        match interpreter.generate(&options) {
            Ok(generated) => {
                outcome["generated"] = generated.text.into();
                notes.extend(generated.warnings);
            }
            Err(error) => notes.push(error),
        }
        match interpreter.starter_code(self.language) {
            Ok(code) => outcome["code"] = code.into(),
            Err(error) => notes.push(error),
        }
        if !input.text.is_empty() {
            let report = interpreter.validate(InputStream::new(&input.name, input.text.as_bytes()));
            let found = report.map_or_else(|error| vec![error], |report| report.diagnostics);
            outcome["validity"] = match found.iter().map(|it| it.status).max() {
                None | Some(Status::Fine) => "valid",
                Some(Status::Input) => "invalid",
                Some(Status::Usage | Status::Limit | Status::Unconfirmed) => "not checked",
            }
            .into();
            outcome["inputFaults"] = faults(&found);
        }
        outcome["faults"] = faults(&notes);
        outcome
    }
}
