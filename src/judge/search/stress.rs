//! The search: small and large inputs take turns, and the small get at least half the time.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::costs::Costs;
use super::examiner::{Examination, Examiner, INPUT_NAME};
use super::large_inputs::LargeInputs;
use super::record::SearchRecord;
use super::small_inputs::SmallInputs;
use super::specimen::Specimen;
use super::supply::Supply;
use crate::diagnostic::{Diagnostic, Result};
use crate::generate::Generated;
use crate::judge::judge::Judge;
use crate::judge::judgement::{Failure, Judgement};
use crate::judge::references::is_dispute;
use crate::judge::trial::{Confirmation, Trial, interference};
use crate::judge::verdict::Verdict;

/// Small inputs are made so many at a time, whatever the number of jobs, so that each is made
/// knowing the same answers.
const BATCH: usize = 32;
/// Fewer large ones, so that a walk to a border soon learns where it stands.
const LARGE_BATCH: usize = 12;
/// The small inputs that come before any large one, unless they take a tenth of the time.
const OPENING: usize = 64;
/// The longest turn of one kind of input.
const TURN: Duration = Duration::from_millis(300);

pub struct Stress<'a> {
    pub judge: &'a Judge<'a>,
    pub supply: &'a Supply<'a>,
    pub seed: u64,
    pub jobs: usize,
    pub time: Duration,
    /// Whether the spec may allow inputs that the problem does not, on which a reference may crash.
    pub may_be_invalid: bool,
    /// Whether the time limit is a guess, so that any other failure says more than a time-out.
    pub is_limit_guessed: bool,
    /// It is told how many inputs have been tried.
    pub progress: &'a dyn Fn(usize),
    pub warn: &'a dyn Fn(Diagnostic),
}

pub enum StressOutcome {
    Passed(Box<SearchRecord>),
    /// After passing this many inputs.
    ProgramFailed {
        passed: usize,
        failure: Box<Failure>,
    },
    /// The program failed on an input, and then passed it, with nothing else running.
    Flaky(Box<Failure>),
    JuryFailed {
        input: Vec<u8>,
        error: Diagnostic,
    },
}

/// The inputs of one kind that wait to be tried, and the time that the kind has had.
#[derive(Default)]
struct Lane {
    waiting: VecDeque<Generated>,
    time: Duration,
    longest_turn: Duration,
}

struct StressSearch<'a> {
    stress: &'a Stress<'a>,
    deadline: Instant,
    jobs: usize,
    small_inputs: SmallInputs<'a>,
    large_inputs: LargeInputs<'a>,
    hasher: RandomState,
    /// The hashes of the inputs as they were made, and as they were completed.
    seen: FxHashSet<u64>,
    queued: FxHashSet<u64>,
    costs: Costs,
    /// Small inputs that were too costly when their turn came. They get it if no others are left.
    put_off: Vec<Generated>,
    /// A large input that took longer than a guessed limit. It counts if no small one fails.
    slow: Option<(Generated, Trial)>,
    record: SearchRecord,
    latest_rejection: Option<Diagnostic>,
    examiner: Examiner<'a>,
}

impl Stress<'_> {
    /// Tries inputs until one fails twice, the second time alone, or until the time is up.
    pub fn run(&self) -> Result<StressOutcome> {
        let generator = self.supply.generator;
        generator.refuse_the_impossible()?;
        let patience = self.judge.time_limit().min(self.time / 4).max(self.time / 10);
        let mut search = StressSearch {
            stress: self,
            deadline: Instant::now() + self.time,
            jobs: self.jobs,
            small_inputs: SmallInputs::new(self.supply, self.seed),
            large_inputs: LargeInputs::new(
                generator,
                self.seed,
                self.supply.program.is_some(),
                self.judge.time_limit(),
            ),
            hasher: RandomState::new(),
            seen: FxHashSet::default(),
            queued: FxHashSet::default(),
            costs: Costs::default(),
            put_off: vec![],
            slow: None,
            record: SearchRecord::new(generator),
            latest_rejection: None,
            examiner: Examiner::new(self.judge, generator, patience),
        };
        let failure = search.run();
        generator.stop_at(None);
        if let Some(failure) = failure? {
            return Ok(failure);
        }
        if search.record.inputs == 0 && search.record.disputed > 0 {
            return Err(Diagnostic::usage("the references disagree on every input")
                .help("stress one against the other to see why"));
        }
        if search.record.inputs == 0 {
            let cause = search
                .latest_rejection
                .map_or("no valid input was found".into(), |it| it.summary());
            return Err(Diagnostic::usage(format!("cannot meet the constraints: {cause}")));
        }
        Ok(StressOutcome::Passed(Box::new(search.record)))
    }
}

impl StressSearch<'_> {
    fn run(&mut self) -> Result<Option<StressOutcome>> {
        let Stress { supply, warn, time, .. } = *self.stress;
        let mut small = Lane::default();
        let mut large = Lane::default();
        for input in supply.given(warn)? {
            let copy = Generated {
                text: input.text.clone(),
                values: input.values.clone(),
                shortfalls: vec![],
            };
            self.small_inputs.corpus.add_given(&Specimen::new(supply.generator, copy, &[]));
            self.queue(&mut small, Some(input))?;
        }
        if supply.program.is_none() {
            self.queue(&mut small, supply.generator.simplest().ok())?;
        }
        let given = small.waiting.len();
        // At least one input is tried, however short the time.
        while !self.is_late()
            || self.record.inputs + self.record.rejected == 0 && !small.waiting.is_empty()
        {
            let is_opening = self.record.inputs < OPENING && small.time < time / 10;
            // A turn of large inputs is long, so it starts only if it can end within their half.
            let left_for_large = (time / 2).saturating_sub(large.time);
            let is_small = is_opening
                || self.small_inputs.is_exhausted()
                || self.slow.is_some()
                || small.time <= large.time
                || left_for_large <= large.longest_turn;
            let start = Instant::now();
            let allowance = if is_small { time / 4 } else { left_for_large.min(time / 4) };
            supply.generator.stop_at(Some(self.deadline.min(start + allowance)));
            let lane = if is_small { &mut small } else { &mut large };
            if self.small_inputs.is_exhausted() {
                lane.waiting.extend(self.put_off.drain(..));
                if lane.waiting.is_empty() {
                    self.record.is_exhaustive = true;
                    break;
                }
            } else if is_small {
                if lane.waiting.is_empty() {
                    self.make_small(lane)?;
                }
                if self.record.inputs >= given {
                    self.put_off_costly(lane);
                }
            } else if lane.waiting.is_empty() {
                self.make_large(lane)?;
            }
            let was_idle = lane.waiting.is_empty();
            if let Some(failure) = self.take_turn(lane, is_small)? {
                return Ok(Some(failure));
            }
            lane.longest_turn = lane.longest_turn.max(start.elapsed());
            lane.time += if was_idle && !is_small { TURN } else { start.elapsed() };
        }
        self.slow.take().map_or(Ok(None), |(input, trial)| self.confirm(input, trial, false))
    }

    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Queues the input, completed, unless it has come before.
    fn queue(&mut self, lane: &mut Lane, input: Option<Generated>) -> Result<()> {
        let Some(input) = input else { return Ok(()) };
        let hash = self.hasher.hash_one(&input.text);
        if !self.seen.contains(&hash)
            && let Some(input) = self.stress.supply.generator.completed(input)?
            && self.queued.insert(self.hasher.hash_one(&input.text))
        {
            lane.waiting.push_back(input);
        }
        self.seen.insert(hash);
        Ok(())
    }

    fn make_small(&mut self, lane: &mut Lane) -> Result<()> {
        // A user's generator may be slow, and each of its inputs is worth trying at once.
        let batch = if self.stress.supply.program.is_some() { BATCH / 4 } else { BATCH };
        for _ in 0..batch {
            let input =
                self.small_inputs.next(&|text| !self.seen.contains(&self.hasher.hash_one(text)))?;
            self.queue(lane, input)?;
            if self.stress.supply.generator.is_late() {
                break;
            }
        }
        Ok(())
    }

    fn put_off_costly(&mut self, lane: &mut Lane) {
        let is_costly = |input: &Generated| self.costs.is_over_share(&input.text);
        let (costly, quick): (VecDeque<_>, _) = lane.waiting.drain(..).partition(is_costly);
        self.put_off.extend(costly);
        lane.waiting = quick;
        // The quick inputs may all have been tried.
        if lane.waiting.is_empty() {
            lane.waiting.extend(self.put_off.drain(self.put_off.len().saturating_sub(self.jobs)..));
        }
    }

    fn make_large(&mut self, lane: &mut Lane) -> Result<()> {
        let start = Instant::now();
        // Where even the largest inputs are quick to make, a turn takes several.
        for made in 0..LARGE_BATCH {
            let bytes: usize = lane.waiting.iter().map(|input| input.text.len()).sum();
            let is_growing = self.large_inputs.rejections > 0;
            if self.stress.supply.generator.is_late()
                || made >= self.jobs && (is_growing || bytes > 1 << 16 || start.elapsed() > TURN)
            {
                break;
            }
            let input = self.large_inputs.next();
            self.queue(lane, input)?;
        }
        Ok(())
    }

    /// Tries some of the lane's inputs, and takes in the results in order.
    fn take_turn(&mut self, lane: &mut Lane, is_small: bool) -> Result<Option<StressOutcome>> {
        for (attempt, time) in self.attempt_some(lane.waiting.make_contiguous()) {
            let input = lane.waiting.pop_front().expect("each attempt has its input");
            let examination = attempt?;
            if is_small && matches!(examination, Examination::Tried(_)) {
                self.costs.note(&input.text, time);
            }
            match examination {
                Examination::Rejected(complaint) => {
                    self.record.rejected += 1;
                    self.large_inputs.rejections += usize::from(!is_small);
                    self.latest_rejection = Some(complaint);
                }
                Examination::Tried(Trial::Judged(judgement)) if judgement.is_accepted() => {
                    self.learn(input, &judgement, is_small);
                }
                Examination::Tried(Trial::JuryFailed(error)) if is_dispute(&error) => {
                    self.record.disputed += 1;
                }
                Examination::Tried(Trial::JuryFailed(_))
                    if self.stress.may_be_invalid && self.record.inputs > 0 =>
                {
                    self.record.unanswered += 1;
                }
                Examination::Tried(trial)
                    if self.stress.is_limit_guessed && !is_small && has_timed_out(&trial) =>
                {
                    self.slow.get_or_insert((input, trial));
                }
                Examination::Tried(trial) => return self.confirm(input, trial, is_small),
            }
        }
        (self.stress.progress)(self.record.inputs);
        Ok(None)
    }

    /// The outcomes and times of the first of the inputs: up to a failure, or while a turn lasts.
    fn attempt_some(&self, inputs: &[Generated]) -> Vec<(Result<Examination>, Duration)> {
        let end = self.deadline.min(Instant::now() + TURN);
        let next = AtomicUsize::new(0);
        let is_over = AtomicBool::new(false);
        let examiner = &self.examiner;
        let is_first = self.record.inputs == 0;
        let work = || {
            let mut outcomes = vec![];
            while !is_over.load(Ordering::Relaxed) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(input) = inputs.get(index) else { break };
                let start = Instant::now();
                let attempt = examiner.attempt(&input.text, is_first && index == 0);
                if !attempt.as_ref().is_ok_and(Examination::is_fine) || Instant::now() > end {
                    is_over.store(true, Ordering::Relaxed);
                }
                outcomes.push((index, (attempt, start.elapsed())));
            }
            outcomes
        };
        let mut outcomes: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> =
                (0..self.jobs.min(inputs.len())).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("a worker does not panic"))
                .collect()
        });
        outcomes.sort_by_key(|&(index, _)| index);
        outcomes.into_iter().map(|(_, attempt)| attempt).collect()
    }

    fn learn(&mut self, input: Generated, judgement: &Judgement, is_small: bool) {
        self.record.note(self.stress.supply.generator, &input, judgement);
        if judgement.expected.is_none() && self.stress.judge.against.is_some() {
            self.record.uncompared += 1;
        }
        let answer = judgement.expected.as_ref().unwrap_or(&judgement.run.output);
        let input = Specimen::new(self.stress.supply.generator, input, answer);
        self.large_inputs.learn(&input, Some(judgement.run.cpu_time));
        if is_small {
            self.small_inputs.learn(&input);
        }
    }

    /// Runs a failure again, alone.
    fn confirm(
        &mut self,
        input: Generated,
        first: Trial,
        is_small: bool,
    ) -> Result<Option<StressOutcome>> {
        let judge = match &first {
            Trial::Judged(judgement) => self.stress.judge.that_gave(judgement),
            Trial::JuryFailed(_) => self.stress.judge.clone(),
        };
        let text = input.text.clone();
        Ok(Some(match Trial::confirm(&judge, INPUT_NAME, &text)? {
            Confirmation::Repeated(Trial::Judged(judgement)) => {
                let failure = Box::new(Failure { input: text, judgement: *judgement });
                StressOutcome::ProgramFailed { passed: self.record.inputs, failure }
            }
            Confirmation::Repeated(Trial::JuryFailed(error)) => {
                StressOutcome::JuryFailed { input: text, error }
            }
            // CPU time varies a little from run to run, which does not make a program flaky.
            Confirmation::Vanished(second) if self.jobs == 1 && has_timed_out(&first) => {
                (self.stress.warn)(Diagnostic::warning(format!(
                    "the program ran out of time once, but took {:.2} s on the same input again",
                    second.run.time.as_secs_f64()
                )));
                self.learn(input, &second, is_small);
                return Ok(None);
            }
            Confirmation::Vanished(second) if self.jobs == 1 => flaky(text, first, &second),
            Confirmation::Vanished(second) => {
                (self.stress.warn)(interference());
                self.jobs = 1;
                self.learn(input, &second, is_small);
                return Ok(None);
            }
        }))
    }
}

fn has_timed_out(trial: &Trial) -> bool {
    matches!(trial, Trial::Judged(it) if it.verdict == Verdict::TimedOut)
}

/// Blames whichever side differed between the two runs.
fn flaky(input: Vec<u8>, first: Trial, second: &Judgement) -> StressOutcome {
    let error = match first {
        Trial::JuryFailed(error) => error.help("it is flaky: a second run went well"),
        Trial::Judged(first)
            if first.run.succeeded()
                && first.run.output == second.run.output
                && first.expected != second.expected =>
        {
            Diagnostic::usage("the reference is flaky: it gave two answers to the same input")
        }
        Trial::Judged(first) => {
            return StressOutcome::Flaky(Box::new(Failure { input, judgement: *first }));
        }
    };
    StressOutcome::JuryFailed { input, error }
}
