//! A loaded spec, and all that a caller can do with it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::description::description;
use super::generate_options::GenerateOptions;
use super::input_stream::InputStream;
use super::printed::Printed;
use super::puzzle_request::PuzzleRequest;
use super::starter_language::StarterLanguage;
use crate::builtin::{
    self, GameOptions, PuzzleForm, Worksheet, error_record, is_liar_game, puzzle_error_record,
    puzzle_language,
};
use crate::diagnostic::{Diagnostic, Result, Source, Status};
use crate::draft::{DraftedSpec, MAX_STATEMENT, draft};
use crate::emit::{CPP, PYTHON, RUST, program};
use crate::generate::{Generator, Overrides};
use crate::problem::{Problem, Solver};
use crate::reader::{self, Options, Report};
use crate::spec::FileStore;
use crate::values::case_to_json;

/// A spec, with its grammars and its solver if it has any. It can be shared between threads.
pub struct Interpreter {
    pub(crate) problem: Problem,
}

impl Interpreter {
    /// The names that [`built_in`](Self::built_in) takes, in alphabetical order.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        builtin::spec_names()
    }

    /// Loads a built-in spec by its name, such as `logik`.
    pub fn built_in(name: &str) -> Result<Self> {
        builtin::load_built_in(name).map(|problem| Self { problem })
    }

    /// Loads the spec at `path` in `store`, which also holds the grammars that the spec names, each
    /// with its meanings beside it. A `Vec` of [`Source`]s is a store.
    ///
    /// ```
    /// use kokodakh::{Interpreter, Source};
    ///
    /// let text = r#"
    ///     title = "Sum"
    ///     format.input = ["n", "a[n]"]
    ///     fields.n = { type = "int", min = 1, max = 10 }
    ///     fields.a = { type = "int", min = 0, max = 99 }
    /// "#;
    /// let sum = Interpreter::load("sum.toml", vec![Source::new("sum.toml", text)])?;
    /// assert!(sum.validate("2\n3 4\n")?.is_fine());
    /// # Ok::<(), kokodakh::Diagnostic>(())
    /// ```
    pub fn load(path: impl AsRef<Path>, store: impl FileStore + 'static) -> Result<Self> {
        builtin::load(path.as_ref(), Arc::new(store)).map(|problem| Self { problem })
    }

    /// The text of a spec, drafted from a statement that holds its samples.
    pub fn draft(statement: &str) -> Result<Printed> {
        if statement.len() as u64 > MAX_STATEMENT {
            let message =
                format!("the statement is larger than the limit of {} KiB", MAX_STATEMENT >> 10);
            return Err(Diagnostic::limit(message));
        }
        let DraftedSpec { text, warnings } =
            draft("Draft", Some(&statement.replace("\r\n", "\n")), &[])?;
        Ok(Printed { text, warnings })
    }

    /// A program that reads the input, and calls an empty `solve` for each case.
    pub fn starter_code(&self, language: StarterLanguage) -> Result<String> {
        let language = match language {
            StarterLanguage::Cpp => &CPP,
            StarterLanguage::Python => &PYTHON,
            StarterLanguage::Rust => &RUST,
        };
        program(&self.problem.spec.plan, language)
    }

    /// The spec, then each of its grammars with its meanings, named by their paths.
    /// They can be edited and loaded again:
    ///
    /// ```
    /// use kokodakh::Interpreter;
    ///
    /// let mut sources = Interpreter::built_in("logik")?.sources()?;
    /// assert_eq!(sources[1].name, "grammar/logik.pest");
    /// sources[1].text = sources[1].text.replace("poctivec", "rytir");
    ///
    /// let edited = Interpreter::load("specs/logik.toml", sources)?;
    /// let answer = edited.solve("1\n\n1\nJan\n1\nJan: Jan je rytir.\n")?;
    /// assert!(answer.text.contains("Neda se nic zjistit."));
    /// # Ok::<(), kokodakh::Diagnostic>(())
    /// ```
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.problem.spec.sources()
    }

    /// The likely slips in the spec and its grammars.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.problem.warnings()
    }

    /// The promises of the statement that the spec does not hold, and so nothing checks.
    pub fn unchecked(&self) -> &[String] {
        &self.problem.spec.file.unchecked
    }

    /// The task, format, limits and samples, as plain text.
    pub fn describe(&self) -> Result<String> {
        description(&self.problem)
    }

    /// The same spec, with the limits of one of its subtasks added.
    pub fn in_subtask(&self, name: &str) -> Result<Self> {
        self.problem.in_subtask(name).map(|problem| Self { problem })
    }

    /// Reads an input as people save it, and hands each case to `take_case` as a line of JSON.
    ///
    /// ```
    /// let mocneni = kokodakh::Interpreter::built_in("mocneni")?;
    /// let mut cases = vec![];
    /// let report = mocneni.read("1\n7\n1\n2 3\n", |case| Ok(cases.push(case)));
    /// assert!(report.is_fine());
    /// assert_eq!(cases, [r#"{"M":7,"H":1,"player":[{"A":2,"B":3}]}"#]);
    /// # Ok::<(), kokodakh::Diagnostic>(())
    /// ```
    pub fn read<'a>(
        &self,
        input: impl Into<InputStream<'a>>,
        mut take_case: impl FnMut(String) -> Result<()>,
    ) -> Report {
        let InputStream { name, source, is_interactive } = input.into();
        let plan = &self.problem.spec.plan;
        let options = Options { interactive: is_interactive, ..Options::default() };
        reader::read(plan, &name, source, options, &mut |reader| {
            take_case(case_to_json(plan, reader.values()))
        })
    }

    /// Checks an input strictly against the format, the limits and the solver's own rules.
    /// The report holds the faults of the input; an error means that the spec cannot check any.
    ///
    /// ```
    /// let mocneni = kokodakh::Interpreter::built_in("mocneni")?;
    /// let report = mocneni.validate("1\n07\n1\n2 3\n")?;
    /// assert_eq!(report.status(), kokodakh::Status::Input);
    /// assert_eq!(report.diagnostics[0].to_string(), "<input>:2:1: `07` must be written `7`");
    /// # Ok::<(), kokodakh::Diagnostic>(())
    /// ```
    pub fn validate<'a>(&self, input: impl Into<InputStream<'a>>) -> Result<Report> {
        self.problem.check_can_validate()?;
        let input = input.into();
        Ok(self.problem.validate(&input.name, input.source))
    }

    /// The whole answer to an input, or else the first error.
    pub fn solve<'a>(&self, input: impl Into<InputStream<'a>>) -> Result<Printed> {
        self.whole_answer(input.into(), GameOptions::default())
    }

    /// Like [`solve`](Self::solve), with a proof after each answer. It is only for the liar game.
    pub fn explain<'a>(&self, input: impl Into<InputStream<'a>>) -> Result<Printed> {
        self.whole_answer(input.into(), GameOptions { explain: true, ..GameOptions::default() })
    }

    /// The general form of [`solve`](Self::solve). It writes each answer to `out` as it is found,
    /// hands each warning and error to `note`, and gives the gravest status among those.
    /// An error means that the spec has no solver, or that its solver would not heed `options`.
    pub fn run<'a>(
        &self,
        input: impl Into<InputStream<'a>>,
        options: GameOptions,
        out: &mut dyn Write,
        mut note: impl FnMut(Diagnostic),
    ) -> Result<Status> {
        let solver = self.solver(options)?;
        let InputStream { name, source, is_interactive } = input.into();
        let reading = Options { interactive: is_interactive, ..Options::default() };
        let mut status = Status::Fine;
        let mut take_note = |diagnostic: Diagnostic| {
            status = status.max(diagnostic.status);
            note(diagnostic);
            Ok(())
        };
        let report = self.problem.run_solver(solver, &name, source, reading, out, &mut take_note);
        // The game at which the run stopped gets its line of JSON too.
        if options.json
            && let Some(error) = report.diagnostics.last()
            && matches!(error.status, Status::Input | Status::Limit)
        {
            let is_puzzle = self.problem.language().is_some_and(|it| it.is_prose());
            let record = if is_puzzle { puzzle_error_record(error) } else { error_record(error) };
            let written = out.write_all(format!("{record}\n").as_bytes());
            written.map_err(Diagnostic::unwritten).or_else(&mut take_note)?;
        }
        report.diagnostics.into_iter().try_for_each(take_note)?;
        Ok(status)
    }

    /// A valid input. A warning says where it is smaller than was asked.
    ///
    /// ```
    /// use kokodakh::{GenerateOptions, Interpreter};
    ///
    /// let mocneni = Interpreter::built_in("mocneni")?;
    /// let options = GenerateOptions { seed: 7, set: vec!["M=2".into()], ..Default::default() };
    /// let input = mocneni.generate(&options)?.text;
    /// assert_eq!(input.lines().nth(1), Some("2"));
    /// assert!(mocneni.validate(&input)?.is_fine());
    /// # Ok::<(), kokodakh::Diagnostic>(())
    /// ```
    pub fn generate(&self, options: &GenerateOptions) -> Result<Printed> {
        let is_steered = !options.set.is_empty() || options.shape.is_some();
        if is_steered && puzzle_language(&self.problem).is_some() {
            return Err(Diagnostic::usage("a puzzle in English has no field to set, and no shape"));
        }
        let settings = Overrides::parse(&self.problem.spec.plan, &options.set)?;
        let overrides = Overrides { shape: options.shape, ..settings };
        let validator = options.validator.unwrap_or(&|_| Ok(None));
        let generator =
            Generator::new(&self.problem, overrides, validator).completing(options.completer);
        let generated = generator.generate(options.seed, options.size.scale())?;
        let warnings = generated.shortfalls.into_iter().map(|shortfall| shortfall.warning);
        Ok(Printed::new(generated.text, warnings.collect()))
    }

    /// Makes different puzzles in English, each with one solution, and hands their text to `write`
    /// a batch at a time. If there are fewer than were asked for, it fails after the last.
    pub fn make_puzzles(
        &self,
        request: &PuzzleRequest,
        write: impl FnMut(String) -> Result<()>,
    ) -> Result<()> {
        request.series(&self.problem)?.write(request.form, write)
    }

    /// Such puzzles to hand out, with hints and a key.
    pub fn worksheet(&self, request: &PuzzleRequest) -> Result<Worksheet> {
        PuzzleRequest { form: PuzzleForm::Worksheet, ..*request }.series(&self.problem)?.worksheet()
    }

    /// Refuses a spec with no solver, and options that its solver would not heed.
    pub(crate) fn solver(&self, options: GameOptions) -> Result<Box<dyn Solver>> {
        let Some(new_solver) = builtin::solver_of(&self.problem.spec)? else {
            let name = &self.problem.spec.source.name;
            let message = format!("{name} names no solver, so it has no answers");
            return Err(
                Diagnostic::usage(message).help("`read`, `show`, `validate` and `gen` need none")
            );
        };
        if (options.readings || options.notation || options.one)
            && puzzle_language(&self.problem).is_none()
        {
            return Err(Diagnostic::usage(
                "--readings, --notation and --one are only for puzzles in English",
            ));
        }
        if !is_liar_game(&self.problem) && options != GameOptions::default() {
            let flags = "--json, --explain, --table, --all, --time-limit and --skip-unknown";
            let message = format!("{flags} are only for the liar game");
            return Err(Diagnostic::usage(message).help("`kokodakh read` prints any input as JSON"));
        }
        Ok(new_solver(options))
    }

    fn whole_answer(&self, input: InputStream, options: GameOptions) -> Result<Printed> {
        let mut answer = vec![];
        let mut notes = vec![];
        self.run(input, options, &mut answer, |note| notes.push(note))?;
        match notes.iter().position(|note| note.status != Status::Fine) {
            Some(first_error) => Err(notes.swap_remove(first_error)),
            None => Ok(Printed::new(answer, notes)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::InputSize;

    #[test]
    fn every_built_in_spec_answers_its_samples_from_its_sources() {
        for name in Interpreter::built_in_names() {
            let sources = Interpreter::built_in(name).unwrap().sources().unwrap();
            let copy = Interpreter::load(format!("specs/{name}.toml"), sources).unwrap();
            let samples = &copy.problem.spec.file.samples;
            assert!(!samples.is_empty(), "{name}");
            for sample in samples {
                assert_eq!(Some(copy.solve(&sample.input).unwrap().text), sample.output, "{name}");
            }
        }
    }

    #[test]
    fn every_built_in_spec_solves_what_it_generates() {
        for name in Interpreter::built_in_names() {
            let interpreter = Interpreter::built_in(name).unwrap();
            let input = interpreter.generate(&GenerateOptions::default()).unwrap().text;
            assert!(interpreter.validate(&input).unwrap().is_fine(), "{name}");
            assert_ne!(interpreter.solve(&input).unwrap().text, "", "{name}");
        }
    }

    /// With the feature `cli`, so large an input is read back on a second thread.
    #[test]
    fn a_large_input_is_generated_whole() {
        let spec = "title = ''\nformat.input = ['a[200000]']\nfields.a = { type = 'int', min = 0, max = 9 }";
        let digits = Interpreter::load("s.toml", vec![Source::new("s.toml", spec)]).unwrap();
        let options = GenerateOptions { size: InputSize::Max, ..GenerateOptions::default() };
        assert_eq!(digits.generate(&options).unwrap().text.len(), 400_000);
    }

    #[test]
    fn an_answer_comes_with_its_warnings_or_not_at_all() {
        let mocneni = Interpreter::built_in("mocneni").unwrap();
        let answer = mocneni.solve("1\n7\n1\n2 3\n9\n").unwrap();
        assert_eq!(answer.text, "1\n");
        assert_eq!(answer.warnings[0].message, "data after the last case");
        assert_eq!(mocneni.solve("2\n7\n1\n2 3\n").unwrap_err().status, Status::Input);
        assert_eq!(mocneni.explain("1\n7\n1\n2 3\n").unwrap_err().status, Status::Usage);
    }

    #[test]
    fn a_missing_grammar_is_an_error_at_its_place_in_the_spec() {
        let mut sources = Interpreter::built_in("logik").unwrap().sources().unwrap();
        sources.truncate(1);
        let error = Interpreter::load("specs/logik.toml", sources).err().unwrap();
        assert!(error.message.starts_with("cannot read grammar/logik.pest"), "{error}");
        assert_eq!(error.sites[0].file, "specs/logik.toml");
    }

    #[test]
    fn a_puzzle_request_is_checked() {
        let knights = Interpreter::built_in("knights").unwrap();
        let mut text = String::new();
        let request = PuzzleRequest::default();
        let append = |batch: String| {
            text += &batch;
            Ok(())
        };
        knights.make_puzzles(&request, append).unwrap();
        assert_eq!(knights.solve(&text).unwrap().text.matches(" is a kn").count(), request.people);
        for (people, depth) in [(1, 2), (101, 2), (4, 0), (4, 7)] {
            let request = PuzzleRequest { people, depth, ..request };
            let error = knights.make_puzzles(&request, |_| Ok(())).unwrap_err();
            assert_eq!(error.status, Status::Usage);
        }
    }
}
