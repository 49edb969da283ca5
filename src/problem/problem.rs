//! Runs and validates an input: the reader hands each case to the spec's solver.

use std::io::{self, Read, Write};
use std::sync::Arc;

use index_vec::IndexSlice;

use super::backlog::Backlog;
use super::binding::Binding;
use super::case::Case;
use super::frame::Frame;
use super::output::Output;
use super::solver::Solver;
use super::validation::Validation;
use crate::analysis::Interval;
use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::generate::{ColumnStart, Scale, Subject};
use crate::plan::{Field, FieldId};
use crate::random::Random;
use crate::reader::{self, Options, Reader, Report};
use crate::spec::Spec;
use crate::syntax::Language;
use crate::values::Values;

/// A spec with its solver, if it has one.
pub struct Problem {
    pub spec: Spec,
    pub binding: Option<Binding>,
}

impl Problem {
    pub fn without_solver(spec: Spec) -> Self {
        Self { spec, binding: None }
    }

    /// Fails if the spec lacks a field that the solver needs.
    pub fn with_solver(
        spec: Spec,
        new_solver: impl Fn() -> Box<dyn Solver> + Send + Sync + 'static,
    ) -> Result<Self> {
        let binding = Binding::new(&spec, Arc::new(new_solver))?;
        Ok(Self { spec, binding: Some(binding) })
    }

    /// The problem with the limits of one subtask added.
    pub fn in_subtask(&self, name: &str) -> Result<Self> {
        let spec = self.spec.in_subtask(name)?;
        let binding = self.binding.as_ref().map(|binding| binding.rebound(&spec)).transpose()?;
        Ok(Self { spec, binding })
    }

    /// Each of its subtasks as a problem, with its name.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn subtasks(&self) -> Result<Vec<(&str, Self)>> {
        let names = self.spec.subtask_names().into_iter();
        names.map(|name| Ok((name, self.in_subtask(name)?))).collect()
    }

    /// The language of the text that its solver takes, if it takes any.
    pub fn language(&self) -> Option<&dyn Language> {
        self.binding.as_ref()?.language(&self.spec.plan)
    }

    /// The languages of all its text fields, each grammar once.
    pub fn languages(&self) -> Vec<&dyn Language> {
        let mut languages: Vec<&dyn Language> = vec![];
        for language in self.spec.plan.fields.iter().filter_map(Field::language) {
            if languages.iter().all(|earlier| earlier.name() != language.name()) {
                languages.push(language);
            }
        }
        languages
    }

    /// The slips in its spec and grammars.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.spec.warnings.iter().chain(self.languages().into_iter().flat_map(Language::warnings))
    }

    /// Fails if `validate` would let any text pass for prose, which only a solver can read.
    pub fn check_can_validate(&self) -> Result<()> {
        let solved = self.binding.as_ref().map_or(&[][..], Binding::fields);
        for (id, field) in self.spec.plan.fields.iter_enumerated() {
            if field.language().is_some_and(Language::is_prose) && !solved.contains(&id) {
                let message = format!("`{}` is prose, which only a solver can check", field.name);
                let help = "add `solver = \"knights\"`, which reads the field `text`, \
                    or remove `grammar` to take any text";
                return Err(self.spec.source.error(field.span.clone(), message).help(help));
            }
        }
        Ok(())
    }

    /// Reads `source` and writes the answers. `note` takes each warning or error that does not stop the run.
    pub fn run(
        &self,
        name: &str,
        source: impl Read,
        options: Options,
        writer: &mut dyn Write,
        note: &mut dyn FnMut(Diagnostic) -> Result<()>,
    ) -> Report {
        match &self.binding {
            Some(binding) => {
                self.run_solver(binding.new_solver(), name, source, options, writer, note)
            }
            None => reader::read(&self.spec.plan, name, source, options, &mut |_| Ok(())),
        }
    }

    /// Like `run`, with the spec's solver as the caller has set it up.
    pub fn run_solver(
        &self,
        mut solver: Box<dyn Solver>,
        name: &str,
        source: impl Read,
        options: Options,
        writer: &mut dyn Write,
        note: &mut dyn FnMut(Diagnostic) -> Result<()>,
    ) -> Report {
        let binding = self.binding.as_ref().expect("a spec that names a solver is bound to it");
        let mut out = Output::new(writer);
        let mut frame = self.frame(&*solver);
        let options = Options { sink_parses: true, ..options };
        let joins_cases = solver.backlog().is_some();
        let mut answered = 0;
        let mut report = self.read_cases(binding, name, source, options, |case| {
            if joins_cases {
                solver.solve(case, &mut out)?;
                let backlog = solver.backlog().expect("it joins cases");
                self.solve_backlog(backlog, &mut answered, &mut frame, &mut out, note)?;
                return if options.interactive { out.flush() } else { out.check() };
            }
            if case.is_first_part() {
                frame.open(&mut out, case.number());
            }
            let outcome = solver.solve(case, &mut out);
            if outcome.is_err() {
                frame.abandon(&mut out);
            } else if case.is_last_part() {
                frame.close(&mut out, case.number());
            }
            // A note must come after the answer that it speaks of.
            if options.interactive || !out.notes.is_empty() {
                out.flush()?;
                out.notes.drain(..).try_for_each(&mut *note)?;
            }
            out.check()?;
            outcome
        });
        if let Some(backlog) = solver.backlog() {
            backlog.close(report.status() == Status::Fine);
            let outcome = self.solve_backlog(backlog, &mut answered, &mut frame, &mut out, note);
            report.diagnostics.extend(outcome.err());
        }
        report.diagnostics.extend(out.flush().err());
        report
    }

    /// The solver's whole answer.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn answer(&self, name: &str, source: impl Read) -> Result<Vec<u8>> {
        let mut answer = vec![];
        let mut stop_at_errors =
            |note: Diagnostic| if note.status == Status::Fine { Ok(()) } else { Err(note) };
        self.run(name, source, Options::default(), &mut answer, &mut stop_at_errors)
            .into_values()?;
        Ok(answer)
    }

    /// Reads strictly, with the solver's own checks too.
    pub fn validate(&self, name: &str, source: impl Read) -> Report {
        self.validate_by(name, source, Deadline::default())
    }

    fn validate_by(&self, name: &str, source: impl Read, deadline: Deadline) -> Report {
        let options = Options { strict: true, deadline, ..Options::default() };
        let Some(binding) = &self.binding else {
            let options = Options { sink_ignores_values: true, ..options };
            return reader::read(&self.spec.plan, name, source, options, &mut |_| Ok(()));
        };
        let mut solver = binding.new_solver();
        let mut validation = Validation::new(self.spec.file.output.bits);
        let mut report = self.read_cases(binding, name, source, options, |case| {
            let outcome = solver.check(case, &mut validation);
            if let Some(backlog) = solver.backlog() {
                self.check_backlog(backlog, &mut validation);
            }
            let Some(bits) = validation.take_broken_promise() else { return outcome };
            Err(case.error(format!(
                "case {} breaks the contest's promise that results fit {bits} bits",
                case.number()
            )))
        });
        if let Some(backlog) = solver.backlog() {
            backlog.close(report.status() == Status::Fine);
            self.check_backlog(backlog, &mut validation);
        }
        report.diagnostics.extend(validation.errors);
        report
    }

    /// Whether the text is valid. It is an error if a limit or a faulty spec stops the check.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn admits(&self, name: &str, text: &[u8]) -> Result<bool> {
        match self.validate(name, text).into_values() {
            Err(error) if error.status != Status::Input => Err(error),
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// Answers the joined cases that are complete, and numbers them on from `answered`.
    fn solve_backlog(
        &self,
        backlog: &mut dyn Backlog,
        answered: &mut usize,
        frame: &mut Frame,
        out: &mut Output,
        note: &mut dyn FnMut(Diagnostic) -> Result<()>,
    ) -> Result<()> {
        while backlog.has_next()
            && let Some(language) = self.language()
        {
            *answered += 1;
            frame.open(out, *answered);
            backlog.solve_next(language, out);
            frame.close(out, *answered);
            if !out.notes.is_empty() {
                out.flush()?;
                out.notes.drain(..).try_for_each(&mut *note)?;
            }
        }
        Ok(())
    }

    fn check_backlog(&self, backlog: &mut dyn Backlog, validation: &mut Validation) {
        while backlog.has_next()
            && let Some(language) = self.language()
        {
            backlog.check_next(language, validation);
        }
    }

    fn frame(&self, solver: &dyn Solver) -> Frame<'_> {
        let texts = &self.spec.file.output;
        if solver.is_framed() {
            Frame::new(&texts.between, &texts.before, &texts.after)
        } else {
            Frame::default()
        }
    }

    /// Hands each case, or part of one, to `take`.
    fn read_cases(
        &self,
        binding: &Binding,
        name: &str,
        source: impl Read,
        options: Options,
        mut take: impl FnMut(&Case) -> Result<()>,
    ) -> Report {
        let options = Options { stream: binding.stream(), ..options };
        let mut latest_case = None;
        reader::read(&self.spec.plan, name, source, options, &mut |reader: &mut Reader| {
            let is_first_part = latest_case != Some(reader.cases_done);
            latest_case = Some(reader.cases_done);
            take(&Case::new(reader, binding.fields(), is_first_part))
        })
    }
}

impl Subject for Problem {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn validate_by(&self, text: &mut dyn Read, deadline: Deadline) -> Report {
        Self::validate_by(self, "<generated>", text, deadline)
    }

    fn read_leniently(&self, text: &[u8]) -> Report {
        self.run("<generated>", text, Options::default(), &mut io::sink(), &mut Err)
    }

    fn refines(&self) -> bool {
        self.binding.as_ref().is_some_and(Binding::refines)
    }

    fn case_start(&self, values: &Values) -> Vec<ColumnStart> {
        self.binding.as_ref().map(|binding| binding.case_start(values)).unwrap_or_default()
    }

    fn refine(
        &self,
        values: &mut Values,
        start: &[ColumnStart],
        ranges: &IndexSlice<FieldId, [Interval]>,
        random: &mut Random,
    ) {
        if let Some(binding) = &self.binding {
            binding.refine(&self.spec.plan, values, start, ranges, random);
        }
    }

    fn invent(&self, random: &mut Random, scale: Scale) -> Option<Result<Vec<u8>>> {
        self.binding.as_ref()?.new_solver().invent(self.language()?, random, scale)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use web_time::Instant;

    use super::*;
    use crate::generate::{Generator, Overrides};

    #[test]
    fn no_input_is_made_past_the_deadline() {
        let spec = "format.input = ['n', 'a[n]']\nfields.a = { type = 'int' }\n\
                    fields.n = { type = 'int', min = 1, max = 99 }";
        let problem = Problem::without_solver(Spec::for_test(spec).unwrap());
        let generator =
            Generator::new(&problem, Overrides::none(&problem.spec.plan), &|_| Ok(None));
        let input = generator.generate(1, Scale::MAX).unwrap();

        generator.stop_at(Some(Instant::now()));
        assert!(generator.is_late());
        let errors = [
            generator.generate(1, Scale::SMALL).err(),
            generator.generate(1, Scale::MAX).err(),
            generator.repair(&input.values).err(),
            generator.complete(&input.values, &mut Random::seed_from_u64(1)).err(),
            generator.finish(input.values).err(),
        ];
        assert_eq!(errors.map(|error| error.map(|it| it.status)), [Some(Status::Limit); 5]);

        generator.stop_at(None);
        assert_eq!(generator.generate(1, Scale::MAX).unwrap().text, input.text);
    }

    #[test]
    #[cfg(feature = "cli")]
    fn discs_that_must_not_overlap_are_made_under_every_bias() {
        let spec = "format.input = ['n', 'disc[n]']\nformat.disc = ['x y r']\n\
            fields.n = { type = 'int', min = 4, max = 5000 }\n\
            fields.x = { type = 'int', min = -1e9, max = 1e9 }\n\
            fields.y = { type = 'int', min = -1e9, max = 1e9 }\n\
            [fields.r]\ntype = 'int'\nmin = 1\nmax = 1e9\n\
            limit = 'all(j in 0..index - 1, (x - x[j])^2 + (y - y[j])^2 > (r + r[j])^2)'";
        let problem = Problem::without_solver(Spec::for_test(spec).unwrap());
        let overrides = Overrides::none(&problem.spec.plan);
        let generator = Generator::new(&problem, overrides, &|_| Ok(None));
        let mut random = Random::seed_from_u64(1);
        let mut texts = std::collections::HashSet::new();
        for _ in 0..500 {
            let scale = Scale { bias: crate::generate::Bias::pick(&mut random), ..Scale::SMALL };
            texts.insert(generator.generate_unchecked(&mut random, scale).unwrap().text);
        }
        assert!(texts.len() > 490);
    }
}
