//! Takes a folder through its steps: tests, answers, verdicts, more tests, and the package's files.

use std::collections::HashSet;
use std::time::Duration;

use super::destination::Files;
use super::folder::{Folder, SolutionKind};
use super::kattis::Package;
use super::memo::Memo;
use super::notes::notes;
use super::package_format::PackageFormat;
use super::results::{Results, table};
use super::selection::{Selector, reached};
use super::setter_program::SetterProgram;
use super::statement::{ShownSample, Statement};
use super::test::Group;
use crate::constraint::Reached;
use crate::diagnostic::{Diagnostic, Result, Status, visible};
use crate::generate::{Completer, Overrides, missed_bounds};
use crate::judge::{FailureFolder, Hunt, Judge, JuryProgram, Supply, Verdict, check, complete};
use crate::problem::Problem;
use crate::spec::CompareMode;
use crate::{emit, parallel};

/// The time that accepted solutions get before the real limit has been worked out.
const TRIAL_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The time limit as a multiple of the slowest accepted run. Kattis uses the same factor.
const TIME_FACTOR: f64 = 5.0;
/// The multiple of the time limit that a slow solution should exceed, to be slow on any judge.
const SAFETY_FACTOR: u32 = 2;

pub struct Packer<'a> {
    pub problem: &'a Problem,
    pub folder: &'a Folder,
    pub seed: u64,
    /// How long to search for a failing input, for each wrong solution that passes all tests.
    pub search_time: Duration,
    pub progress: &'a (dyn Fn(String) + Sync),
}

pub struct Packed {
    /// The table, the bounds that no test reaches, and the time limit.
    pub report: String,
    /// Warnings and errors. If there is an error, the files must not be used as a package.
    pub findings: Vec<Diagnostic>,
    pub files: Files,
}

/// The work under way. The first group is the samples.
struct Packing<'a> {
    packer: &'a Packer<'a>,
    selector: Selector<'a>,
    /// A judge with the first accepted solution as both its program and its reference.
    jury: Judge<'a>,
    groups: Vec<Group<'a>>,
    results: Vec<Results<'a>>,
    is_scored: bool,
    report: Vec<String>,
    findings: Vec<Diagnostic>,
}

impl Packer<'_> {
    pub fn pack(&self) -> Result<Packed> {
        let Self { problem, folder, seed, progress, .. } = *self;
        // A spec that cannot be packed is refused before any tests are made.
        let validator = emit::validator(&problem.spec)?;
        let statement = Statement::read(&problem.spec, &folder.path, folder.interactor.is_some())?;
        let findings = notes(&problem.spec, folder)?;
        let own_check = |input: &[u8]| match &folder.validator {
            Some(validator) => check(&validator.program, input),
            None => Ok(None),
        };
        let own_completer =
            (folder.completer.as_ref()).map(|file| |input: &[u8]| complete(&file.program, input));
        let completer = own_completer.as_ref().map(|it| it as Completer);
        let mut selector =
            Selector { folder, check: &own_check, completer, seed, progress, seen: HashSet::new() };
        let subtasks = problem.subtasks()?;
        let mut groups = vec![selector.samples(problem)?];
        groups.extend(subtasks.iter().map(|(name, problem)| Group::new(name, problem)));
        if subtasks.is_empty() {
            groups.push(Group::new("secret", problem));
        }
        selector.add_own(problem, &mut groups[1..])?;
        let count = groups.len() - 1;
        for (number, group) in groups[1..].iter_mut().enumerate() {
            selector.add_generated(group, number, count)?;
        }
        let results =
            folder.solutions.iter().map(|solution| Results::new(solution, &groups)).collect();
        let is_scored =
            problem.spec.file.subtasks().iter().any(|(_, keys)| keys.points().is_some());
        let jury = self.jury()?;
        let mut packing = Packing {
            packer: self,
            selector,
            jury,
            groups,
            results,
            is_scored,
            report: vec![],
            findings,
        };
        packing.run()?;
        packing.finish(validator, &statement)
    }

    /// A judge that compares outputs as the package's own judge will.
    fn jury(&self) -> Result<Judge<'_>> {
        let mut keys = self.problem.spec.judge_keys();
        if keys.compare != Some(CompareMode::Exact) {
            keys.compare = Some(CompareMode::Tokens);
        }
        keys.time_limit.get_or_insert(TRIAL_TIME_LIMIT);
        let protocol = keys.protocol.unwrap_or_default();
        let Folder { checker, interactor, solutions, .. } = self.folder;
        if checker.is_some() && interactor.is_some() {
            JuryProgram::check_pairing(protocol)?;
        }
        let jury = |file: &Option<SetterProgram>, role| {
            file.as_ref().map(|file| JuryProgram {
                program: file.program.clone(),
                protocol,
                role,
                refuses_points: true,
            })
        };
        let program = solutions[0].file.program.clone();
        Ok(Judge {
            problem: None,
            keys,
            against: Some(program.clone()),
            further_references: vec![],
            program,
            checker: jury(checker, "checker"),
            interactor: jury(interactor, "interactor"),
        })
    }
}

impl Packing<'_> {
    fn run(&mut self) -> Result<()> {
        self.check_samples()?;
        self.answer()?;
        self.judge(|kind| kind == SolutionKind::Accepted)?;
        if self.packer.problem.spec.judge_keys().time_limit.is_none() {
            self.propose_time_limit();
        }
        self.judge(|_| true)?;
        for solution in 0..self.results.len() {
            self.hunt(solution)?;
        }
        Ok(())
    }

    fn check_samples(&mut self) -> Result<()> {
        let samples = &mut self.groups[0];
        for at in 0..samples.tests.len() {
            let test = &mut samples.tests[at];
            // An interactive problem shows a dialogue in the place of an output.
            if self.jury.interactor.is_some() {
                test.answer = None;
                continue;
            }
            let Some(shown) = test.answer.as_deref() else { continue };
            let answer = self
                .jury
                .reference("", &test.input)
                .map_err(|error| error.blaming(Status::Input))?;
            let answer = answer.unwrap_or_default();
            if let Some(details) = self.jury.objection(&test.input, shown, &answer)? {
                let name = self.results[0].solution.name();
                let error = Diagnostic::input(format!(
                    "the output of sample {} is wrong, by {name}",
                    at + 1
                ));
                self.findings.push(
                    error.help("mend the sample in the spec, or that solution").quoting(details),
                );
                test.answer = Some(answer);
            }
        }
        Ok(())
    }

    /// Runs the first accepted solution on each test that has no answer yet.
    fn answer(&mut self) -> Result<()> {
        let Packer { folder, progress, .. } = *self.packer;
        for group in &mut self.groups {
            let missing: Vec<_> =
                (0..group.tests.len()).filter(|&at| group.tests[at].answer.is_none()).collect();
            let answer = |at: usize| {
                progress(format!("answering {}", group.label(at)));
                self.jury.reference("", &group.tests[at].input)
            };
            let answers = parallel::map(0..missing.len(), true, |at| answer(missing[at]));
            let mut settled = vec![];
            for (&at, first) in missing.iter().zip(answers) {
                settled.push(first.or_else(|_| answer(at)).map_err(|error| {
                    let error = error
                        .blaming(Status::Input)
                        .help(format!("the test is {}", group.label(at)));
                    FailureFolder::new(&folder.path)
                        .save_jury_failure(&group.tests[at].input, error)
                })?);
            }
            for (at, answer) in missing.into_iter().zip(settled) {
                group.tests[at].answer = Some(answer.unwrap_or_default());
            }
        }
        Ok(())
    }

    fn judge(&mut self, is_wanted: impl Fn(SolutionKind) -> bool) -> Result<()> {
        let mut wanted = self.results.iter_mut().filter(|results| is_wanted(results.solution.kind));
        wanted
            .try_for_each(|results| results.update(&self.jury, &self.groups, self.packer.progress))
    }

    fn propose_time_limit(&mut self) {
        let passing = self.results.iter().filter(|results| results.first_failure().is_none());
        let slowest = passing.map(Results::slowest).max().unwrap_or_default().as_secs_f64();
        let limit = (TIME_FACTOR * slowest).ceil().max(1.0);
        self.jury.keys.time_limit = Some(Duration::from_secs_f64(limit));
        self.report.push(format!(
            "The slowest accepted run took {slowest:.2} s, so the proposed time limit is {limit} s. \
             To keep it, write `time_limit = {limit}` under [judge]."
        ));
    }

    /// Adds an input on which a wrong solution fails, wherever it should fail and does not.
    fn hunt(&mut self, solution: usize) -> Result<()> {
        let claimed = self.results[solution].solution.kind;
        let secret = 1..self.groups.len();
        // The last subtask is likely to be the widest.
        for group in secret.clone().rev() {
            let results = &self.results[solution];
            let fails_somewhere = secret.clone().any(|group| results.failure(group).is_some());
            let is_needed = match claimed {
                SolutionKind::Accepted => false,
                SolutionKind::PartiallyAccepted => !fails_somewhere,
                SolutionKind::WrongAnswer
                | SolutionKind::TimeLimitExceeded
                | SolutionKind::RunTimeError => {
                    if self.is_scored {
                        results.failure(group).is_none()
                    } else {
                        results.first_failure().is_none()
                    }
                }
            };
            if is_needed && let Some(input) = self.search(solution, group)? {
                let name = self.results[solution].solution.name();
                let stem =
                    self.results[solution].solution.file.path.file_stem().unwrap_or_default();
                self.selector.add(
                    &mut self.groups[group],
                    &format!("against {}", stem.display()),
                    input,
                );
                let label = self.groups[group].label(self.groups[group].tests.len() - 1);
                self.report
                    .push(format!("{name} passed the tests, so {label} was added to catch it."));
                self.answer()?;
                self.judge(|_| true)?;
            }
        }
        Ok(())
    }

    fn search(&self, solution: usize, group: usize) -> Result<Option<Vec<u8>>> {
        let solution = self.results[solution].solution;
        let problem = self.groups[group].problem;
        (self.packer.progress)(format!(
            "looking for an input in {} that {} fails",
            self.groups[group].name,
            solution.name()
        ));
        let generator = self.selector.generator(problem, Overrides::none(&problem.spec.plan));
        let generators: Vec<_> =
            self.packer.folder.generators.iter().map(|file| file.program.clone()).collect();
        let hunt = Hunt {
            judge: &Judge { program: solution.file.program.clone(), ..self.jury.clone() },
            supply: &Supply { problem, generator: &generator, program: None, folders: &[] },
            generators: &generators,
            seed: self.packer.seed,
            time: self.packer.search_time / (self.groups.len() - 1) as u32,
            is_for_slowness: solution.kind == SolutionKind::TimeLimitExceeded,
            is_new: &|input| self.selector.is_new(input),
        };
        Ok(hunt.run()?.map(|found| found.text))
    }

    fn finish(mut self, validator: String, statement: &Statement) -> Result<Packed> {
        for solution in 0..self.results.len() {
            let finding = self.finding_on(&self.results[solution])?;
            self.findings.extend(finding);
        }
        self.findings.extend(self.beyond_subtasks());
        let mut report = table(&self.groups, &self.results) + "\n";
        for group in &self.groups[1..] {
            let missed = missed_bounds(&group.problem.spec.plan, &group.reached);
            if !missed.is_empty() {
                self.report.push(format!(
                    "No test in {} reaches these bounds: {}.",
                    group.name,
                    missed.join(", ")
                ));
            }
            self.findings.extend(group.shortfalls.iter().map(|shortfall| {
                let error = shortfall.warning.clone().blaming(Status::Input);
                error.prefixed(&format!("the maximum test of {} falls short: ", group.name))
                    .help("lower the bound to what can be reached, or add a test or a generator that reaches it")
            }));
        }
        report.extend(self.report.iter().map(|line| visible(line) + "\n"));
        let samples = self.groups[0].tests.iter();
        let package = Package {
            spec: &self.packer.problem.spec,
            folder: self.packer.folder,
            groups: &self.groups,
            dialogues: samples
                .map(|test| self.jury.dialogue(&test.input))
                .collect::<Result<_>>()?,
            kinds: self.results.iter().map(|results| results.kind(self.is_scored)).collect(),
            time_limit: self.jury.time_limit(),
            is_scored: self.is_scored,
            validator,
        };
        let mut files = package.files()?;
        let shown = self.groups[0].tests.iter().zip(&package.dialogues).map(|(test, lines)| {
            match self.jury.interactor {
                Some(_) => ShownSample::Dialogue(lines),
                None => ShownSample::Batch {
                    input: &test.input,
                    output: test.answer.as_deref().unwrap_or_default(),
                },
            }
        });
        let shown: Vec<_> = shown.collect();
        let memo = Memo::for_folder(&self.packer.folder.path)?;
        let format = PackageFormat::Legacy;
        self.findings.extend(statement.add_to(
            &mut files,
            format,
            &shown,
            package.time_limit,
            &memo,
        )?);
        Ok(Packed { report, files, findings: self.findings })
    }

    /// A warning if the spec allows larger inputs than any subtask does.
    fn beyond_subtasks(&self) -> Option<Diagnostic> {
        let problem = self.packer.problem;
        let plan = &problem.spec.plan;
        let subtasks = &self.groups[1..];
        subtasks[0].problem.spec.plan.subtask.as_ref()?;
        let mut all = Reached::new(plan);
        for test in subtasks.iter().flat_map(|group| &group.tests) {
            all.add(&reached(problem, &test.input));
        }
        let mut missed = missed_bounds(plan, &all);
        for group in subtasks {
            let own = missed_bounds(&group.problem.spec.plan, &group.reached);
            missed.retain(|bound| !own.contains(bound));
        }
        let message = format!("no subtask reaches these bounds of the spec: {}", missed.join(", "));
        let warning =
            Diagnostic::warning(message).help("add a last subtask with no limits of its own");
        (!missed.is_empty()).then_some(warning)
    }

    /// What is amiss with a solution, if anything.
    fn finding_on(&self, results: &Results) -> Result<Option<Diagnostic>> {
        let name = results.solution.name();
        let claimed = results.solution.kind;
        let found = results.kind(self.is_scored);
        if let Some((group, at, outcome)) =
            results.first_failure().filter(|_| claimed == SolutionKind::Accepted)
        {
            let group = &self.groups[group];
            let path = FailureFolder::new(&self.packer.folder.path).save(&group.tests[at].input)?;
            let error = Diagnostic::input(format!(
                "{name} is not accepted: {} on {}",
                outcome.verdict,
                group.label(at)
            ));
            let help = format!(
                "the input is in {}; mend this solution or {}, which gave the answer",
                path.display(),
                self.results[0].solution.name()
            );
            return Ok(Some(error.help(help).quoting(outcome.details.clone())));
        }
        if claimed != SolutionKind::Accepted && found == SolutionKind::Accepted {
            let error = Diagnostic::input(format!(
                "{name} survives: it passes every test, and the search found none that it fails"
            ));
            return Ok(Some(error.help("put such an input in tests/, search longer with --seconds, or move it to accepted/")));
        }
        if found != claimed {
            let message = format!(
                "{name} goes into the package as {}, since that is how it is judged",
                found.folder()
            );
            return Ok(Some(Diagnostic::warning(message)));
        }
        let is_close =
            found == SolutionKind::TimeLimitExceeded && !self.is_clearly_slow(results)?;
        Ok(is_close.then(|| {
            Diagnostic::warning(format!(
                "{name} takes less than {SAFETY_FACTOR} times the time limit"
            ))
            .help("on a faster judge it may pass: lower the limit, or raise the bounds")
        }))
    }

    fn is_clearly_slow(&self, results: &Results) -> Result<bool> {
        let mut judge =
            Judge { program: results.solution.file.program.clone(), ..self.jury.clone() };
        judge.keys.time_limit = Some(self.jury.time_limit().saturating_mul(SAFETY_FACTOR));
        let tests = self.groups.iter().flat_map(|group| &group.tests);
        for (test, outcome) in tests.zip(results.groups.iter().flatten()) {
            if outcome.verdict == Verdict::TimedOut
                && judge.judge(&test.input, test.answer.clone())?.verdict == Verdict::TimedOut
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
