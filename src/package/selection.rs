//! Chooses the tests.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::test::Data;
use super::test_set::{GroupScope, SAMPLES, TestSet};
use crate::analysis::Interval;
use crate::constraint::Bound;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::generate::{
    Completer, ExtraCheck, Generated, Generator, Overrides, Scale, Shortfall, suite, towards_bounds,
};
use crate::plan::ConstraintKind;
use crate::problem::Problem;
use crate::random::Random;

/// How many tests of the usual kinds all subtasks share, and how many each has at least.
const SHARED_TESTS: usize = 36;
const LEAST_TESTS: usize = 6;
/// How often a small input, or a large one, is drawn in search of a new one that is accepted.
const SMALL_TRIES: usize = 40;
const LARGE_TRIES: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Selection {
    pub set: TestSet,
    pub warnings: Vec<String>,
}

pub struct Selector<'a> {
    pub folder: &'a Folder,
    pub scopes: &'a [GroupScope<'a>],
    /// The setter's own validator.
    pub check: ExtraCheck<'a>,
    pub completer: Option<Completer<'a>>,
    pub seed: u64,
    pub progress: &'a (dyn Fn(String) + Sync),
    pub set: TestSet,
    pub warnings: Vec<String>,
}

impl<'a> Selector<'a> {
    pub fn select(mut self) -> Result<Selection> {
        self.add_own()?;
        let shortfalls = self.set.secret().map(|group| self.add_usual(group));
        let shortfalls = shortfalls.collect::<Result<Vec<_>>>()?;
        // Groups share their tests, so what one of them lacks is known only now.
        for (group, shortfalls) in self.set.secret().zip(shortfalls) {
            self.add_for_bounds(group)?;
            self.check_maximum(group, shortfalls)?;
        }
        if self.problem().spec.file.subtasks().is_empty() {
            self.set.drop_secret_samples();
        }
        Ok(Selection { set: self.set, warnings: self.warnings })
    }

    pub(super) fn problem(&self) -> &'a Problem {
        self.scopes[SAMPLES].1
    }

    pub(super) fn generator(&self, problem: &'a Problem) -> Generator<'a> {
        self.steered(problem, Overrides::none(&problem.spec.plan))
    }

    fn steered(&self, problem: &'a Problem, overrides: Overrides) -> Generator<'a> {
        Generator::new(problem, overrides, self.check).completing(self.completer)
    }

    fn is_new(&self, input: &[u8]) -> bool {
        self.set.tests.iter().all(|test| test.input.bytes != input)
    }

    fn add(&mut self, name: &str, made: Generated) -> Result<()> {
        self.set.add(self.scopes, name, Data::new(made.text)).map(drop)
    }

    fn random(&self, group: usize, step: u64) -> Random {
        Random::seed_from_u64(self.seed ^ (group as u64) << 32 ^ step << 48)
    }

    /// Adds the simplest input and the usual kinds. It tells where the largest falls short.
    fn add_usual(&mut self, group: usize) -> Result<Vec<Shortfall>> {
        let (group_name, problem) = self.scopes[group];
        let generator = self.generator(problem);
        let mut random = self.random(group, 0);
        if let Ok(simplest) = generator.simplest()
            && let Some(simplest) = generator.completed(simplest)?
            && (self.check)(&simplest.text)?.is_none()
        {
            self.add("simplest", simplest)?;
        }
        let count = LEAST_TESTS.max(SHARED_TESTS / self.set.secret().len());
        let mut shortfalls = vec![];
        // For each kind that is not tiny, why there is none, if there is none.
        let mut obstacles = vec![];
        for (at, (name, scale)) in suite(&generator).into_iter().take(count).enumerate() {
            (self.progress)(format!("making {group_name}/{name}"));
            // The first is the plain maximum, which every group must have.
            let made = self.draw(&generator, &mut random, scale)?;
            if scale.reach > Scale::SMALL.reach {
                obstacles.push(made.as_ref().err().cloned());
            }
            match made {
                Ok(Some(mut made)) => {
                    shortfalls.extend(made.shortfalls.drain(..).filter(|_| at == 0));
                    self.add(&name, made)?;
                }
                Err(error) if at == 0 => shortfalls.push(error.into()),
                Ok(None) | Err(_) => {}
            }
        }
        self.check_dropped(group_name, obstacles)?;
        Ok(shortfalls)
    }

    /// The setter's own tests may reach the maximum, and so hide that ours are missing.
    fn check_dropped(&mut self, group: &str, obstacles: Vec<Option<Diagnostic>>) -> Result<()> {
        let kinds = obstacles.len();
        let mut dropped: Vec<_> = obstacles.into_iter().flatten().collect();
        let way_out = "a `complete.*` program can mend each generated input, as by filling in a derived field";
        if dropped.len() == kinds && self.folder.validator.is_some() {
            let context = format!("no test of {group} could be generated, but for tiny ones: ");
            return Err(dropped.remove(0).blaming(Status::Input).prefixed(&context).help(way_out));
        }
        if let Some(first) = dropped.first().filter(|_| 3 * dropped.len() > kinds) {
            let (count, cause) = (dropped.len(), &first.message);
            self.warnings.push(format!("{count} of {kinds} kinds of test are missing from {group}, since {cause}; {way_out}"));
        }
        Ok(())
    }

    /// Adds a test for each bound that the group still misses.
    fn add_for_bounds(&mut self, group: usize) -> Result<()> {
        let problem = self.scopes[group].1;
        let mut random = self.random(group, 1);
        for bound in self.generator(problem).analysis.attainable_bounds(&problem.spec.plan) {
            if !self.set.groups[group].reached.has(&bound) {
                self.add_for_bound(self.scopes[group], &bound, &mut random)?;
            }
        }
        Ok(())
    }

    fn add_for_bound(
        &mut self,
        (group_name, problem): GroupScope<'a>,
        bound: &Bound,
        random: &mut Random,
    ) -> Result<()> {
        (self.progress)(format!("reaching {bound} in {group_name}"));
        let plan = &problem.spec.plan;
        let mut fixed = Overrides::none(plan);
        if let ConstraintKind::Within(within) = &plan.constraints[bound.constraint].kind {
            fixed.values[within.field] = bound.limit.term.constant().map(Interval::exactly);
        }
        let generators = [Overrides::none(plan), fixed].map(|it| self.steered(problem, it));
        let reaches = |input: &[u8]| problem.validate("", input).reached.has(bound);
        for scale in towards_bounds() {
            for generator in &generators {
                let Ok(made) = generator.generate_unchecked(random, scale) else { continue };
                let made = generator.completed(made)?.filter(|made| reaches(&made.text));
                if let Some(made) = made.filter(|made| matches!((self.check)(&made.text), Ok(None)))
                    && (self.is_new(&made.text) || scale.is_large())
                {
                    let subject = bound.subject.trim_start_matches("the ");
                    return self.add(&format!("{subject} at {}", bound.side()), made);
                }
            }
        }
        Ok(())
    }

    /// Draws an input that no group has yet, or gives `None` if each try repeats one. The inner
    /// error says why there is none of this scale, and the outer that a program of the setter's failed.
    fn draw(
        &self,
        generator: &Generator,
        random: &mut Random,
        scale: Scale,
    ) -> Result<Result<Option<Generated>>> {
        let mut complaint = None;
        for _ in 0..if scale.is_large() { LARGE_TRIES } else { SMALL_TRIES } {
            let made = match generator.generate_unchecked(random, scale) {
                Ok(made) => made,
                Err(obstacle) => return Ok(Err(obstacle)),
            };
            let Some(made) = generator.completed(made)? else {
                complaint =
                    Some(Diagnostic::input("the completer's output is not within the subtask"));
                continue;
            };
            if self.is_new(&made.text) {
                complaint = (self.check)(&made.text)?;
                if complaint.is_none() {
                    return Ok(Ok(Some(made)));
                }
            }
        }
        Ok(complaint.map_or(Ok(None), Err))
    }

    /// Fails if the group's largest input falls short, unless another test reaches that size, or
    /// the subtask's other limits rule the size out.
    fn check_maximum(&self, group: usize, mut shortfalls: Vec<Shortfall>) -> Result<()> {
        let (name, problem) = self.scopes[group];
        let members = &self.set.groups[group].members;
        if !shortfalls.is_empty() && !members.is_empty() {
            let generator = self.generator(problem);
            let inputs = members.iter().map(|&id| self.set.tests[id].input.bytes.clone());
            let tests = inputs.filter_map(|input| generator.adopt("", input).ok());
            let sizes: Vec<_> =
                tests.map(|test| generator.analysis.sizes.greatest(&test.values)).collect();
            let is_reached = |(size, goal)| sizes.iter().any(|greatest| greatest[size] >= goal);
            let all_sizes = generator.analysis.sizes.all.iter_enumerated();
            let has_maximum =
                all_sizes.filter_map(|(id, size)| Some((id, size.limit?))).all(is_reached);
            let is_subtask = problem.spec.plan.subtask.is_some();
            shortfalls.retain(|it| {
                !(it.size.map_or(has_maximum, is_reached) || it.is_forced && is_subtask)
            });
        }
        let mut warnings = shortfalls.into_iter().map(|shortfall| shortfall.warning);
        let Some(first) = warnings.next() else {
            let error = Diagnostic::input(format!("there is no test for {name}"));
            return if members.is_empty() { Err(error.help("put one in tests/")) } else { Ok(()) };
        };
        let error = first
            .blaming(Status::Input)
            .prefixed(&format!("the maximum test of {name} falls short: "));
        Err(warnings.fold(error, |error, other| error.help(&other.message)).help(
            "lower the bound to what can be reached, or add a test or a generator that reaches it",
        ))
    }
}
