//! The tests that the setter gives: samples, files, and the outputs of generators.

use std::path::Path;

use super::selection::Selector;
use super::setter_program::SetterProgram;
use super::test::{Data, StatedAnswer};
use super::test_set::{SAMPLES, TestId};
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::files::read;
use crate::judge::{Supply, answer_file};

/// How many inputs each of the setter's generators gives.
const SEEDS: u64 = 3;

impl Selector<'_> {
    pub(super) fn add_own(&mut self) -> Result<()> {
        self.add_samples()?;
        for path in &self.folder.inputs {
            let name = format!("own-{}", stem(path));
            let id = self.add_secret(&name, &path.display().to_string(), read(path)?)?;
            if let Some(path) = answer_file(path) {
                let origin = format!("the answer in {}", path.display());
                let text = Data::tidied(&path.to_string_lossy(), &read(&path)?)?;
                self.set.tests[id].stated.push(StatedAnswer { origin, text });
            }
        }
        self.folder.generators.iter().try_for_each(|file| self.add_outputs_of(file))?;
        self.folder.invalid_inputs.iter().try_for_each(|path| self.check_rejected(path))
    }

    fn add_samples(&mut self) -> Result<()> {
        for (number, sample) in (1..).zip(&self.problem().spec.file.samples) {
            let origin = format!("sample {number}");
            let input = Data::tidied(&origin, sample.input.as_bytes())?;
            self.validate(&origin, &input.bytes)?;
            let id = self.set.add(self.scopes, "sample", input)?;
            if !self.set.groups[SAMPLES].members.contains(&id) {
                self.set.groups[SAMPLES].members.push(id);
            }
            // An interactive problem shows a dialogue in the place of an output.
            if let Some(output) =
                sample.output.as_ref().filter(|_| self.folder.interactor.is_none())
            {
                let text = Data::tidied(&origin, output.as_bytes())?;
                let origin = format!("the output of {origin}");
                self.set.tests[id].stated.push(StatedAnswer { origin, text });
            }
        }
        Ok(())
    }

    fn add_outputs_of(&mut self, file: &SetterProgram) -> Result<()> {
        let generator = self.generator(self.problem());
        let supply =
            Supply { problem: self.problem(), generator: &generator, program: None, folders: &[] };
        let run = |seed| {
            supply.run_generator(&file.program, seed).map_err(|error| error.blaming(Status::Input))
        };
        let path = file.path.display();
        let first_seed = self.seed.wrapping_sub(1) % 1_000_000 * SEEDS + 1;
        let mut outputs = vec![];
        for seed in first_seed..first_seed + SEEDS {
            let made = run(seed)?;
            if run(seed)?.text != made.text {
                let message = format!("{path} prints two different inputs for the seed {seed}");
                return Err(Diagnostic::input(message).help(
                    "seed its random numbers with its first argument, and with nothing else",
                ));
            }
            outputs.push(made.text.clone());
            if let Some(made) = generator.completed(made)? {
                let origin = format!("what {path} prints for the seed {seed}");
                self.add_secret(&format!("{}-{seed}", stem(&file.path)), &origin, made.text)?;
            }
        }
        if outputs.iter().all(|output| *output == outputs[0]) {
            self.warnings.push(format!("{path} ignores its seed, so it gives only one test"));
        }
        Ok(())
    }

    fn add_secret(&mut self, name: &str, origin: &str, input: Vec<u8>) -> Result<TestId> {
        self.validate(origin, &input)?;
        let id = self.set.add(self.scopes, name, Data::new(input))?;
        if !self.set.is_secret(id) {
            let error = Diagnostic::input(format!("{origin} meets no subtask"));
            return Err(error.help("add a subtask with no limits of its own, or change the input"));
        }
        Ok(id)
    }

    fn validate(&self, origin: &str, input: &[u8]) -> Result<()> {
        let help = format!("{origin} is not valid: mend it, or the spec");
        self.problem().validate(origin, input).into_values().map_err(|error| error.help(&help))?;
        (self.check)(input)?.map_or(Ok(()), |complaint| Err(complaint.help(help)))
    }

    fn check_rejected(&self, path: &Path) -> Result<()> {
        let (name, input) = (path.display().to_string(), read(path)?);
        if self.problem().admits(&name, &input)? && (self.check)(&input)?.is_none() {
            let error = Diagnostic::input(format!("{name} should be invalid, but it is accepted"));
            return Err(error.help("add the rule that it breaks to the spec or to the validator"));
        }
        Ok(())
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
