//! Takes a folder through its steps: tests, answers, verdicts, more tests, and the package's files.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::balancer::Balancer;
use super::destination::Files;
use super::findings;
use super::folder::Folder;
use super::junk::try_junk;
use super::kattis::Package;
use super::memo::{Digest, Memo};
use super::need::{Need, groups_to_search, need};
use super::notes::notes;
use super::package_format::PackageFormat;
use super::results::{Bench, Results, table};
use super::runner::Runner;
use super::selection::{Selection, Selector};
use super::solution::SolutionKind;
use super::spread::{Guess, Spread};
use super::statement::PackageStatement;
use super::test::Data;
use super::test_set::{GroupScope, TestId, TestSet};
use super::timing::Timing;
use crate::diagnostic::{Diagnostic, Result, Status, visible};
use crate::generate::{Completer, ExtraCheck, Generator, Overrides};
use crate::judge::{FailureFolder, Hunt, Supply, check, complete};
use crate::problem::Problem;
use crate::spec::Spec;
use crate::{emit, parallel};

pub struct Packer<'a> {
    pub problem: &'a Problem,
    pub folder: &'a Folder,
    pub format: PackageFormat,
    pub seed: u64,
    /// How long to search for a failing input, for each wrong solution that passes all tests.
    pub search_time: Duration,
    pub memo: &'a Memo,
    /// It is told of each stage of the work, and `progress` of each step within one.
    pub stage: &'a (dyn Fn(String) + Sync),
    pub progress: &'a (dyn Fn(String) + Sync),
}

pub struct Packed {
    /// The table, the bounds that no test reaches, and the time limit.
    pub report: String,
    pub findings: Vec<Diagnostic>,
    /// There are none if one of the findings is an error.
    pub files: Option<Files>,
}

/// The work under way.
struct Packing<'a> {
    packer: &'a Packer<'a>,
    scopes: &'a [GroupScope<'a>],
    check: ExtraCheck<'a>,
    completer: Option<Completer<'a>>,
    /// Stands for the spec, the chosen tests and the seed, from which a search starts.
    origin: Digest,
    runner: Runner<'a>,
    set: TestSet,
    points: Option<Vec<f64>>,
    /// Each test that a search added, after the reason for it.
    catches: Vec<(String, TestId)>,
    report: Vec<String>,
    findings: Vec<Diagnostic>,
}

impl Packer<'_> {
    pub fn pack(&self) -> Result<Packed> {
        let Self { problem, folder, seed, memo, progress, .. } = *self;
        // A folder that cannot be packed is refused before any tests are made.
        let spec = &problem.spec;
        let validator = emit::validator(spec)?;
        let checker = declared_checker(spec, folder)?;
        let mut findings = notes(spec, folder, self.format)?;
        let statement = PackageStatement::read(spec, &folder.path, folder.interactor.is_some())?;
        let runner = Runner::new(folder, spec, memo)?;
        let mut all_results = vec![];
        for solution in &folder.solutions {
            let claim = solution.claim(&spec.subtask_names())?;
            all_results.push(Results { solution, claim, outcomes: HashMap::new() });
        }

        let subtasks = problem.subtasks()?;
        let mut scopes = vec![("sample", problem)];
        scopes.extend(subtasks.iter().map(|(name, problem)| (*name, problem)));
        if subtasks.is_empty() {
            scopes.push(("secret", problem));
        }
        let scopes = &scopes[..];
        let check = &|input: &[u8]| match &folder.validator {
            Some(validator) => check(&validator.program, input),
            None => Ok(None),
        };
        let own_completer =
            (folder.completer.as_ref()).map(|file| |input: &[u8]| complete(&file.program, input));
        let completer = own_completer.as_ref().map(|it| it as Completer);
        (self.stage)("making the tests".into());
        let Selection { set, warnings } =
            memo.remember(("tests", folder.test_sources()?, seed), || {
                let (set, warnings) = (TestSet::new(scopes), vec![]);
                Selector { folder, scopes, check, completer, seed, progress, set, warnings }
                    .select()
            })?;
        findings.extend(warnings.into_iter().map(Diagnostic::warning));

        let inputs: Vec<_> = set.tests.iter().map(|test| test.input.digest).collect();
        let origin = Digest::of((&spec.source.text, inputs, seed));
        let points = spec.file.subtasks().iter().map(|(_, keys)| keys.points()).collect();
        let mut packing = Packing {
            packer: self,
            scopes,
            check,
            completer,
            origin,
            runner,
            set,
            points: Option::filter(points, |points: &Vec<f64>| !points.is_empty()),
            catches: vec![],
            report: vec![],
            findings,
        };
        packing.run(&mut all_results)?;
        packing.finish(&all_results, &statement, validator, checker)
    }
}

impl Packing<'_> {
    fn bench(&self) -> Bench<'_> {
        let Self { runner, set, points, packer, .. } = self;
        Bench { runner, set, points: points.as_deref(), progress: packer.progress }
    }

    fn run(&mut self, all_results: &mut [Results]) -> Result<()> {
        let stage = self.packer.stage;
        stage("answering the tests".into());
        self.answer()?;
        if self.packer.folder.interactor.is_none() {
            self.balance()?;
        }
        self.findings.extend(try_junk(self.bench(), self.packer.folder)?);
        let count = all_results.partition_point(|it| it.solution.kind == SolutionKind::Accepted);
        let accepted = &mut all_results[..count];
        stage("running the accepted solutions".into());
        self.judge(accepted)?;
        if self.packer.problem.spec.judge_keys().time_limit.is_none() {
            self.propose_time_limit(accepted)?;
        }
        stage("running the other solutions".into());
        self.judge(all_results)?;
        (count..all_results.len()).try_for_each(|solution| self.hunt(all_results, solution))
    }

    fn judge(&self, all_results: &mut [Results]) -> Result<()> {
        all_results.iter_mut().try_for_each(|results| results.update(self.bench()))
    }

    /// Runs the first accepted solution on each test that has no answer yet.
    fn answer(&mut self) -> Result<()> {
        let mut missing: Vec<_> = self.set.tests.indices().collect();
        missing.retain(|&id| self.set.tests[id].answer.is_none());
        let answers = parallel::map(0..missing.len(), true, |at| self.printed(missing[at]));
        for (id, first_try) in missing.into_iter().zip(answers) {
            let printed = first_try.or_else(|_| self.printed(id)).map_err(|error| {
                let help = format!("the test is {}", self.set.label(id));
                let error = error.blaming(Status::Input).help(help);
                FailureFolder::new(&self.packer.folder.path)
                    .save_jury_failure(&self.set.tests[id].input.bytes, error)
            })?;
            self.set.tests[id].answer = Some(self.settled(id, printed)?);
        }
        Ok(())
    }

    fn printed(&self, id: TestId) -> Result<Data> {
        (self.packer.progress)(format!("answering {}", self.set.label(id)));
        self.runner.answer(&self.set.tests[id].input)
    }

    /// The setter's answer to a test if there is one, which must agree with the `printed` one.
    fn settled(&self, id: TestId, printed: Data) -> Result<Data> {
        let Runner { jury, memo, rules, .. } = &self.runner;
        let test = &self.set.tests[id];
        for stated in test.stated.iter().filter(|_| jury.interactor.is_none()) {
            let key = ("stated", rules, test.input.digest, stated.text.digest, printed.digest);
            let objection = memo.remember(key, || {
                jury.objection(&test.input.bytes, &stated.text.bytes, &printed.bytes)
            })?;
            if let Some(details) = objection {
                let name = self.packer.folder.solutions[0].name();
                let error = Diagnostic::input(format!("{} is wrong, by {name}", stated.origin));
                return Err(error.help("mend that answer, or that solution").quoting(details));
            }
        }
        Ok(test.stated.first().map_or(printed, |stated| stated.text.clone()))
    }

    /// The run that sets the limit is timed anew, since the memo's time may be long out of date.
    fn propose_time_limit(&mut self, accepted: &mut [Results]) -> Result<()> {
        let mut timed = vec![];
        let mut slowest = Duration::ZERO;
        loop {
            let passing = accepted.iter().enumerate();
            let passing = passing.filter(|(_, it)| it.first_failure(self.bench()).is_none());
            let runs = passing.filter_map(|(at, results)| Some((at, results.slowest()?)));
            let Some((at, (id, time))) = runs.max_by_key(|&(_, (_, time))| time) else { break };
            if timed.contains(&(at, id)) || !timed.is_empty() && is_same_limit(time, slowest) {
                break;
            }
            accepted[at].run_alone(self.bench(), id)?;
            slowest = slowest.max(accepted[at].outcomes[&id].time);
            timed.push((at, id));
        }
        let limit = Timing::proposal(slowest);
        self.runner.jury.keys.time_limit = Some(limit);
        let (slowest, limit) = (slowest.as_secs_f64(), limit.as_secs());
        self.report.push(format!(
            "The slowest accepted run took {slowest:.2} s, so the proposed time limit is {limit} s. \
             To keep it, write `time_limit = {limit}` under [judge]."
        ));
        Ok(())
    }

    /// Adds tests until the answers of each group vary as much as they can.
    fn balance(&mut self) -> Result<()> {
        let Packer { folder, memo, seed, search_time, progress, .. } = *self.packer;
        // A later group's tests may tilt an earlier one, so all have a second turn.
        for (turn, group) in self.set.secret().chain(self.set.secret()).enumerate() {
            let is_second = turn >= self.set.secret().len();
            if is_second && !findings::is_hollow(&self.spread(group)?) {
                continue;
            }
            let (group_name, problem) = self.scopes[group];
            let key =
                ("balance", self.origin, self.runner.reference.digest, self.runner.rules, turn);
            let additions = memo.remember(key, || {
                progress(format!("looking for other answers in {group_name}"));
                let oracle = &|input: &[u8]| {
                    let answer = self.runner.jury.reference("", input).map_err(|error| {
                        let error = error.blaming(Status::Input);
                        FailureFolder::new(&folder.path).save_jury_failure(input, error)
                    });
                    answer.map(Option::unwrap_or_default)
                };
                let generator = &self.generator(problem);
                let supply = &Supply { problem, generator, program: None, folders: &[] };
                let deadline = Instant::now() + search_time;
                Balancer { supply, oracle, seed: seed ^ (turn as u64) << 32, deadline }
                    .additions(&self.set, group)
            })?;
            for (name, input) in additions {
                self.set.add(self.scopes, &name, input)?;
            }
            self.answer()?;
        }
        Ok(())
    }

    fn spread(&self, group: usize) -> Result<Spread> {
        let members = self.set.groups[group].members.iter();
        Ok(Spread::of(&members.map(|&id| self.guesses(id)).collect::<Result<Vec<_>>>()?))
    }

    fn guesses(&self, id: TestId) -> Result<Vec<Guess>> {
        let (test, problem) = (&self.set.tests[id], self.packer.problem);
        let key = ("guesses", self.origin, test.input.digest, test.answer().digest);
        self.packer.memo.remember(key, || {
            let input = self.generator(problem).adopt(&test.name, test.input.bytes.clone())?;
            Ok(Guess::all(&problem.spec.plan, &input.values, &test.answer().bytes))
        })
    }

    fn generator<'p>(&'p self, problem: &'p Problem) -> Generator<'p> {
        Generator::new(problem, Overrides::none(&problem.spec.plan), self.check)
            .completing(self.completer)
    }

    /// Adds an input on which a wrong solution fails, wherever it needs one.
    fn hunt(&mut self, all_results: &mut [Results], solution: usize) -> Result<()> {
        for group in groups_to_search(self.bench(), &all_results[solution]) {
            // A remembered input may have stopped working, as when the reference was mended.
            for is_fresh in [false, true] {
                let results = &all_results[solution];
                let Some(need) = need(self.bench(), results, group) else { break };
                let Some(input) = self.search(results, group, need, is_fresh)? else { continue };
                let stem = results.solution.file.path.file_stem().unwrap_or_default();
                let id =
                    self.set.add(self.scopes, &format!("against {}", stem.display()), input)?;
                let fault = match need {
                    Need::AnyFailure => "passed the tests",
                    Need::FailureInTime => "was only slow on the tests",
                };
                self.catches.push((format!("{} {fault}", results.solution.name()), id));
                self.answer()?;
                self.judge(all_results)?;
            }
        }
        Ok(())
    }

    /// An input of the group that the solution fails: a remembered one, or a fresh one.
    fn search(
        &self,
        results: &Results,
        group: usize,
        need: Need,
        is_fresh: bool,
    ) -> Result<Option<Data>> {
        let Packer { folder, memo, seed, search_time, stage, .. } = *self.packer;
        let (solution, (group_name, problem)) = (results.solution, self.scopes[group]);
        let found_key = ("found", self.origin, solution.file.digest, group, need);
        if !is_fresh {
            return Ok(memo.get(found_key));
        }
        let judge = &self.runner.judge_for(&solution.file);
        let Runner { reference, rules, .. } = self.runner;
        let vain_key = (found_key, reference.digest, rules, judge.time_limit(), search_time);
        if memo.get::<()>(vain_key).is_some() {
            return Ok(None);
        }
        stage(format!("looking for an input in {group_name} that {} fails", solution.name()));
        let generator = &self.generator(problem);
        let generators: Vec<_> = folder.generators.iter().map(|it| it.program.clone()).collect();
        let hunt = Hunt {
            judge,
            supply: &Supply { problem, generator, program: None, folders: &[] },
            generators: &generators,
            seed,
            time: search_time / self.set.secret().len() as u32,
            expected: solution.kind.verdict(),
            is_known_slow: need == Need::FailureInTime,
            is_new: &|input| self.set.tests.iter().all(|test| test.input.bytes != input),
        };
        let found = hunt.run()?.map(Data::new);
        match &found {
            Some(input) => memo.put(found_key, input)?,
            None => memo.put(vain_key, &())?,
        }
        Ok(found)
    }

    fn finish(
        mut self,
        all_results: &[Results],
        statement: &PackageStatement,
        validator: String,
        checker: Option<String>,
    ) -> Result<Packed> {
        let Packer { problem, folder, format, .. } = *self.packer;
        let (mut findings, mut lines) =
            (std::mem::take(&mut self.findings), std::mem::take(&mut self.report));
        let bench = self.bench();
        for results in all_results {
            findings.extend(findings::on_solution(bench, folder, results)?);
        }
        for (reason, id) in &self.catches {
            lines.push(format!("{reason}, so {} was added to catch it.", self.set.label(*id)));
        }
        for group in self.set.secret().filter(|_| folder.interactor.is_none()) {
            let spread = self.spread(group)?;
            lines.push(format!("Answers in {}: {}.", self.scopes[group].0, spread.describe()));
            findings.extend(findings::on_answers(bench, group, &spread));
        }
        findings.extend(findings::on_bounds_beyond_subtasks(bench, self.scopes));
        lines.extend(findings::on_missed_bounds(bench, self.scopes));

        let mut files = None;
        if findings.iter().all(|finding| finding.status == Status::Fine) {
            (self.packer.stage)("writing the package".into());
            let timing = Timing::of(bench, all_results);
            findings.extend(findings::on_interpreters(bench, all_results, &timing));
            lines.extend(timing.legacy_note().filter(|_| format == PackageFormat::Legacy));
            let spec = &problem.spec;
            let package = Package {
                spec,
                folder,
                format,
                bench,
                all_results,
                timing,
                statement,
                validator,
                checker,
            };
            files = Some(package.files(&mut findings)?);
        }
        let mut report = table(bench, all_results) + "\n";
        report.extend(lines.iter().map(|line| visible(line) + "\n"));
        Ok(Packed { report, findings, files })
    }
}

/// The text of the checker that the spec's `[answer]` gives, if that is what judges.
fn declared_checker(spec: &Spec, folder: &Folder) -> Result<Option<String>> {
    if spec.answer.is_none() || folder.checker.is_some() {
        return Ok(None);
    }
    if folder.interactor.is_some() {
        let error = Diagnostic::usage("a package cannot have both an interactor and an [answer]");
        return Err(error.help("let the interactor give the verdict, or add a `checker.*`"));
    }
    emit::checker(spec).map(Some)
}

fn is_same_limit(one: Duration, other: Duration) -> bool {
    Timing::proposal(one) == Timing::proposal(other)
}
