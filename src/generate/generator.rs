//! Makes valid inputs, and starts afresh, or smaller, when an attempt meets a dead end.

use std::sync::Mutex;

use rand::SeedableRng;
use web_time::Instant;

use super::builder::build;
use super::least_size::check_least_size;
use super::read_back::valid_text;
use super::request::{Bias, ListOrder, Overrides, Scale};
use super::shortfall::{Shortfall, shortfalls};
use super::sources::{Additions, Drawing, Replay, Script};
use super::state::{Effort, State, Totals, out_of_time};
use super::strategy::Strategy;
use super::subject::Subject;
use super::trees::RegularTree;
use crate::analysis::{Analysis, MAX_COUNT};
use crate::deadline::Deadline;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::plan::Plan;
use crate::random::Random;
use crate::reader::{Options, read};
use crate::values::{MAX_STEPS, Values};

/// How often to start afresh when constraints clash in a way that looking ahead does not see.
const ATTEMPTS: usize = 60;
/// After so many attempts at one size, another is tried.
const ATTEMPTS_A_SIZE: usize = 3;
/// How often to try between a size that worked and one that did not.
const BISECTIONS: usize = 5;
/// How many values may be tried in attempts that fail before a smaller size is the only hope.
const PATIENCE: usize = 1_000_000;
/// A size at which a rule on all pairs of items stays within the limit of steps.
const PAIRWISE_SIZE: i128 = 10_000;
/// How many inputs an extra check may turn down.
const REJECTIONS: usize = 1000;
/// The share of the time left that a large attempt may take. The rest is kept for a smaller one.
const TIME_FOR_A_LARGE_ATTEMPT: f64 = 0.7;

/// An extra validator. It gives its complaint, if it has one.
pub type ExtraCheck<'a> = &'a (dyn Fn(&[u8]) -> Result<Option<Diagnostic>> + Sync);

/// Gives an input mended, such as with a derived field filled in.
pub type Completer<'a> = &'a (dyn Fn(&[u8]) -> Result<Vec<u8>> + Sync);

pub struct Generator<'a> {
    pub subject: &'a dyn Subject,
    pub analysis: Analysis<'a>,
    pub check: ExtraCheck<'a>,
    pub completer: Option<Completer<'a>>,
    strategy: Strategy<'a>,
    deadline: Mutex<Option<Instant>>,
}

pub struct Generated {
    pub text: Vec<u8>,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub values: Values,
    /// Where it is smaller than was asked, and why.
    pub shortfalls: Vec<Shortfall>,
}

/// One try at an input, with the sizes that it came to.
struct Attempt {
    outcome: Result<Generated>,
    totals: Totals,
    tried: usize,
    /// Whether its folds came near their limit of steps, which another try would do again.
    is_slow: bool,
    /// Whether it failed for want of time.
    is_late: bool,
}

impl<'a> Generator<'a> {
    pub fn new(subject: &'a dyn Subject, overrides: Overrides, check: ExtraCheck<'a>) -> Self {
        let (analysis, strategy) = Strategy::for_plan(&subject.spec().plan, overrides);
        Self { subject, analysis, check, completer: None, strategy, deadline: Mutex::default() }
    }

    pub fn completing(self, completer: Option<Completer<'a>>) -> Self {
        Self { completer, ..self }
    }

    /// Past the deadline, making, repairing and completing inputs fail, on every thread.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn stop_at(&self, deadline: Option<Instant>) {
        *self.deadline.lock().expect("no holder panics") = deadline;
    }

    /// What `stop_at` was last given.
    pub fn stops_at(&self) -> Option<Instant> {
        *self.deadline.lock().expect("no holder panics")
    }

    /// Whether the deadline has passed, so that an error says nothing about the spec.
    pub fn is_late(&self) -> bool {
        self.deadline().is_past()
    }

    fn deadline(&self) -> Deadline {
        Deadline::at(self.stops_at())
    }

    fn check_clock(&self) -> Result<()> {
        if self.is_late() { Err(out_of_time()) } else { Ok(()) }
    }

    /// The input as the completer mends it, validated. A completer knows nothing of subtasks, so
    /// breaking the limits of one is no error, and gives `None`.
    pub fn completed(&self, input: Generated) -> Result<Option<Generated>> {
        let Some(completer) = self.completer else { return Ok(Some(input)) };
        let text = completer(&input.text)?;
        let may_be_outside = self.plan().subtask.is_some()
            && self.subject.read_leniently(&text).diagnostics.is_empty();
        match self.adopt("<completed>", text) {
            Ok(valid) => Ok(Some(Generated { shortfalls: input.shortfalls, ..valid })),
            Err(_) if may_be_outside => Ok(None),
            Err(error) => {
                Err(error.blaming(Status::Usage).help("the completer printed this invalid input"))
            }
        }
    }

    /// An input that the spec and the extra check accept. The same seed always gives the same one.
    pub fn generate(&self, seed: u64, scale: Scale) -> Result<Generated> {
        let mut random = Random::seed_from_u64(seed);
        let mut rejections = 0;
        loop {
            let generated = self.generate_unchecked(&mut random, scale)?;
            let complaint = match self.completed(generated)? {
                Some(completed) => match (self.check)(&completed.text)? {
                    Some(complaint) => complaint,
                    None => return Ok(completed),
                },
                None => Diagnostic::input("the completer's output is not within the subtask"),
            };
            rejections += 1;
            if rejections == REJECTIONS {
                return Err(self.impossible(complaint));
            }
        }
    }

    /// An input that the spec accepts.
    pub fn generate_unchecked(&self, random: &mut Random, scale: Scale) -> Result<Generated> {
        self.check_clock()?;
        if let Some(text) = self.subject.invent(random, scale) {
            return self.adopt("<generated>", text?);
        }
        self.refuse_the_impossible()?;
        let mut effort = Effort::default();
        let mut obstacle = None;
        let mut too_large = None;
        let mut tried_at_this_size = 0;
        for number in 1..=ATTEMPTS {
            let mut attempt = self.attempt(random, widened(scale, number), effort);
            if !attempt.is_slow {
                tried_at_this_size += attempt.tried;
            }
            // Cheap attempts deserve more tries, as long as enough are left for smaller sizes.
            let is_hopeless = tried_at_this_size > PATIENCE || number >= ATTEMPTS / 4;
            let gives_up_size = scale.is_large() && number % ATTEMPTS_A_SIZE == 0 && is_hopeless;
            if attempt.outcome.is_err()
                && !attempt.is_late
                && (gives_up_size || attempt.is_slow || number == ATTEMPTS)
                && let Some(regular) = self.attempt_regular_trees(random, scale, effort)
            {
                (effort, attempt) = regular;
            }
            let drawn = attempt.totals.largest_size();
            let largest = drawn.min(effort.cap.unwrap_or(MAX_COUNT));
            // A size that is fixed takes no heed of the cap.
            let can_shrink = scale.is_large() && effort.cap.is_none_or(|cap| drawn <= cap);
            let error = match attempt.outcome {
                Ok(generated) => {
                    let found = (generated, attempt.totals);
                    let (generated, totals) = self.enlarge(random, scale, effort, too_large, found);
                    let shortfalls = shortfalls(&self.analysis, scale, &totals, obstacle.as_ref());
                    return Ok(Generated { shortfalls, ..generated });
                }
                Err(error) if attempt.is_late => {
                    self.check_clock()?;
                    if number == ATTEMPTS {
                        return Err(error);
                    }
                    too_large = None;
                    effort.cap = Some(largest / 8);
                    obstacle = Some(error);
                    continue;
                }
                Err(error) if attempt.is_slow && can_shrink && number < ATTEMPTS => {
                    too_large = None;
                    effort.cap = Some(PAIRWISE_SIZE.min(largest / 4));
                    // Once the steps have run out, a rule may be broken for just that reason.
                    let is_named = error.status == Status::Limit;
                    let slow = Diagnostic::limit("the folds take too many steps");
                    obstacle = Some(if is_named { error } else { slow });
                    continue;
                }
                Err(error) if error.status != Status::Input => return Err(error),
                Err(error) if number == ATTEMPTS => return Err(self.impossible(error)),
                Err(error) => error,
            };
            effort.backtracks = true;
            effort.failures += 1;
            effort.conservative = number % ATTEMPTS_A_SIZE == 2;
            if gives_up_size {
                too_large = Some(largest);
                effort.cap = Some(largest / 4);
                obstacle = Some(error);
            }
        }
        unreachable!("the last attempt returns")
    }

    /// The first attempt with a regular tree that succeeds, and the effort that it took. These draw
    /// from a copy of `random`, so that those which fail have no bearing on what a seed gives.
    fn attempt_regular_trees(
        &self,
        random: &mut Random,
        scale: Scale,
        effort: Effort,
    ) -> Option<(Effort, Attempt)> {
        if !self.has_shape() {
            return None;
        }
        let mut copy = random.clone();
        for tree in RegularTree::candidates(self.strategy.overrides.shape) {
            let effort = Effort { tree: Some(tree), ..effort };
            let attempt = self.attempt(&mut copy, scale, effort);
            if attempt.outcome.is_ok() {
                *random = copy;
                return Some((effort, attempt));
            }
            if attempt.is_slow || attempt.is_late {
                break;
            }
        }
        None
    }

    /// After a smaller size had to be taken, looks between that and the one that was `too_large`.
    fn enlarge(
        &self,
        random: &mut Random,
        scale: Scale,
        effort: Effort,
        too_large: Option<i128>,
        mut best: (Generated, Totals),
    ) -> (Generated, Totals) {
        let Some((mut low, mut high)) = effort.cap.zip(too_large) else { return best };
        for _ in 0..BISECTIONS {
            let middle = (low + high) / 2;
            let attempt = self.attempt(random, scale, Effort { cap: Some(middle), ..effort });
            match attempt.outcome {
                Ok(generated) => {
                    best = (generated, attempt.totals);
                    low = middle;
                }
                Err(_) if attempt.is_late => break,
                Err(_) => high = middle,
            }
        }
        best
    }

    fn attempt(&self, random: &mut Random, scale: Scale, effort: Effort) -> Attempt {
        let mut state = State { effort, ..self.state(random, scale) };
        if scale.is_large() && self.has_free_size() {
            state.scope.deadline = self.deadline().share(TIME_FOR_A_LARGE_ATTEMPT);
        }
        let deadline = state.scope.deadline;
        let outcome = build(&mut state, Drawing::new(self.subject));
        let State { scope, totals, work, lists, .. } = state;
        // Reading back needs the memory.
        drop(lists);
        let outcome = outcome.and_then(|()| {
            // A problem's own refinement knows nothing of overrides, or of edits to the spec.
            let values =
                if self.subject.refines() { self.repair(&scope.values)? } else { scope.values };
            self.finish_by(values, deadline)
        });
        let is_over_limit = outcome.as_ref().is_err_and(|error| error.status == Status::Limit);
        let has_folds = || self.plan().formulas().any(|formula| formula.term.has_fold());
        let is_slow = work.most_fold_steps() > MAX_STEPS / 2 || is_over_limit && has_folds();
        let is_late = outcome.is_err() && deadline.is_past();
        Attempt { outcome, totals, tried: work.tries(), is_slow, is_late }
    }

    /// Whether some size has a choice, so that an input can be made smaller.
    fn has_free_size(&self) -> bool {
        let Analysis { sizes, ranges, .. } = &self.analysis;
        let fields = sizes.of_field.iter().zip(&ranges.fields);
        let fixed = fields.filter(|(size, range)| size.is_some() && range.min == range.max);
        fixed.count() < sizes.all.len()
    }

    /// Whether the spec has a tree, a graph or an array of parents.
    pub fn has_shape(&self) -> bool {
        let has_parents = self.strategy.traits.iter().any(|traits| traits.is_parent);
        has_parents || self.analysis.facts.graphs().next().is_some()
    }

    /// Whether `--set` rules out no valid input.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn is_unsteered(&self) -> bool {
        self.strategy
            .overrides
            .values
            .iter()
            .chain(&self.strategy.overrides.runs)
            .all(Option::is_none)
    }

    /// The input with these values, if it is valid.
    pub fn finish(&self, values: Values) -> Result<Generated> {
        self.finish_by(values, self.deadline())
    }

    fn finish_by(&self, values: Values, deadline: Deadline) -> Result<Generated> {
        Ok(Generated {
            text: valid_text(self.subject, &values, deadline)?,
            values,
            shortfalls: vec![],
        })
    }

    /// An input from elsewhere, if it is valid.
    pub fn adopt(&self, name: &str, text: Vec<u8>) -> Result<Generated> {
        let options = Options { strict: true, keep: true, ..Options::default() };
        let values = read(self.plan(), name, &text[..], options, &mut |_| Ok(())).into_values()?;
        self.subject.validate(&mut &text[..]).into_values()?;
        Ok(Generated { text, values, shortfalls: vec![] })
    }

    /// The script's next input, if that is valid.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn enumerate(&self, script: &mut Script) -> Option<Generated> {
        let mut random = Random::seed_from_u64(0);
        let mut state = self.state(&mut random, Scale::reaching(0));
        let values = build(&mut state, &mut *script).map(|()| state.scope.values);
        let input = values.and_then(|values| self.finish(values));
        if input.as_ref().is_err_and(|error| error.status != Status::Input) {
            script.leave_out();
        }
        script.advance();
        input.ok()
    }

    /// The input with the simplest value everywhere, as far as the constraints allow.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn simplest(&self) -> Result<Generated> {
        self.finish(self.repair(&Values::new(self.plan()))?)
    }

    /// The nearest values to `model` that the spec allows.
    pub fn repair(&self, model: &Values) -> Result<Values> {
        let mut random = Random::seed_from_u64(0);
        let mut state = self.state(&mut random, Scale::reaching(0));
        build(&mut state, Replay::new(self.plan(), model, Additions::Simplest))?;
        Ok(state.scope.values)
    }

    /// As `repair`, but what has to be added is drawn at random.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub fn complete(&self, model: &Values, random: &mut Random) -> Result<Values> {
        let bias = Bias { list_order: ListOrder::AsDrawn, ..Bias::pick(random) };
        let mut state = self.state(random, Scale { bias, has_small_bounds: false, ..Scale::SMALL });
        build(&mut state, Replay::new(self.plan(), model, Additions::Random))?;
        Ok(state.scope.values)
    }

    /// Refuses at once a `--shape` where there is no tree or graph, and a size beyond our limits.
    pub fn refuse_the_impossible(&self) -> Result<()> {
        if self.strategy.overrides.shape.is_some() && !self.has_shape() {
            let message = "--shape needs a graph in [lists], or parents with `max = \"index + 1\"`";
            return Err(Diagnostic::usage(message));
        }
        check_least_size(self.plan(), &self.analysis, &self.strategy.overrides)
    }

    fn impossible(&self, cause: Diagnostic) -> Diagnostic {
        let cause = cause.placed(|span| Some(self.subject.spec().source.site(span)));
        Diagnostic::usage(format!("cannot meet the constraints: {}", cause.message))
            .at(cause.sites.first().cloned())
    }

    fn plan(&self) -> &'a Plan {
        &self.subject.spec().plan
    }

    fn state<'s>(&'s self, random: &'s mut Random, scale: Scale) -> State<'s> {
        let mut state = State::new(self.plan(), &self.analysis, &self.strategy, random, scale);
        state.scope.deadline = self.deadline();
        state
    }
}

/// Small inputs that keep failing may need more room, or less, so later attempts try both.
fn widened(scale: Scale, attempt: usize) -> Scale {
    let round = attempt / ATTEMPTS_A_SIZE;
    if scale.is_large() || round < 2 {
        return scale;
    }
    let reach = if round.is_multiple_of(2) {
        scale.reach / round as i128
    } else {
        scale.reach * round as i128
    };
    Scale { reach: reach.max(1), ..scale }
}
