//! Inferences from a remark that cannot be gone through part by part: it is too long, it works with
//! numbers, or its speaker's role has a condition of its own. The engine tries the values instead.

use indexmap::IndexMap;

use super::inference::{Assertion, Turn};
use super::minimal::minimal;
use super::reasoner::{Reasoner, roles_of};
use super::working::Working;
use crate::analysis::width;
use crate::liars::circuit::Lit;
use crate::liars::engine::{Engine, Timed};
use crate::liars::formula::{KnownRoles, PlayerRole};
use crate::liars::words::with_article;
use crate::liars::world::{Cell, World};

const TOO_LONG: &str = "the remark is too long to go through here";
pub const BY_TRIAL: &str = "by trying each value";
/// The values that a remark leaves a number are listed if it has at most so many, in so many runs.
const MAX_TRIED: i128 = 1024;
const MAX_RUNS: usize = 8;

/// Something new that a remark forces, and the fewest known variables with which it does.
struct Forced {
    first: PlayerRole,
    given: Vec<usize>,
    /// All that is new and follows from the same.
    found: Vec<PlayerRole>,
}

impl Reasoner<'_> {
    /// Argues from a remark that must have this `value`.
    pub(super) fn follow_long_remark(
        &self,
        working: &mut Working,
        remark: usize,
        value: bool,
    ) -> Timed<bool> {
        let known = working.known;
        let remarks = self.with_rules(remark);
        working.inference.shortcut = self.shortcut(remark);
        if !self.prover.fits(&remarks[1..], known)? {
            return Ok(false);
        }
        if !self.prover.fits(&remarks, known)? {
            let broken = if self.prover.game.is_rule(remark) {
                "is broken".into()
            } else {
                format!("cannot be {value}")
            };
            let reasons = roles_of(&self.prover.needed(&remarks, known, None)?, known);
            working.inference.add(reasons, self.remark_is(remark, &broken));
            working.inference.end_in_conflict(working.inference.links.len() - 1);
            return Ok(true);
        }
        let Some(Forced { mut given, found, .. }) = self.forced(&remarks, known)? else {
            return Ok(false);
        };
        let speaker = self.prover.game.remarks[remark].speaker.map(Cell::role_of);
        given.retain(|&variable| Some(self.wording.world.cell_of(variable)) != speaker);
        working.inference.conclude(roles_of(&given, known), found);
        Ok(true)
    }

    /// Argues from whether a remark is true to the role of its speaker.
    pub(super) fn judge_long_remark(&self, working: &mut Working, remark: usize) -> Timed<bool> {
        let known = working.known;
        let mut candidates = self.prover.players_in(&[remark]);
        candidates.retain(|&other| known[other].is_some());
        for value in [true, false] {
            let settle_it =
                |variables: &[usize]| self.settles(remark, value, &lits(variables, known));
            let found = self.ruled_out(remark, value, known);
            if !found.is_empty() && settle_it(&candidates)? {
                let reasons = roles_of(&minimal(&candidates, &settle_it)?, known);
                let predicate = if value { "is true" } else { "is not true" };
                working.inference.shortcut = self.shortcut(remark);
                working.inference.add(reasons, self.remark_is(remark, predicate));
                working.inference.conclude(vec![], found);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Argues from the mere fact that a remark was made, by the values that would have forbidden it.
    pub(super) fn weigh(
        &self,
        working: &mut Working,
        remark: usize,
        speaker: usize,
    ) -> Timed<bool> {
        let known = working.known;
        let remarks = self.with_rules(remark);
        let (world, role) = (self.wording.world, Cell::role_of(speaker));
        let rule = self.role_rule(remark, speaker, known);
        let speaker = self.wording.person(speaker);
        // The reasons always name the speaker's role, even where another role would give the same result.
        let with_role = |given: Vec<usize>| -> Vec<usize> {
            world.variables_of(role).filter(|&it| known[it].is_some()).chain(given).collect()
        };
        if !self.prover.fits(&remarks[1..], known)? {
            return Ok(false);
        }
        if !self.prover.fits(&remarks, known)? {
            let mut all = self.prover.players_in(&remarks);
            all.retain(|&variable| known[variable].is_some());
            for given in [with_role(self.prover.needed(&remarks, known, None)?), all] {
                if let Some(reason) = self.forbidden(remark, speaker, &lits(&given, known))? {
                    working.inference.add(roles_of(&given, known), Assertion::Text(reason));
                    working.inference.annotate(rule);
                    working.inference.is_contradiction = true;
                    break;
                }
            }
            return Ok(working.inference.is_contradiction);
        }
        let Some(Forced { given, first, found }) = self.forced(&remarks, known)? else {
            return Ok(false);
        };
        let given = with_role(given);
        let cell = world.cell_of(first.player);
        let mut after = known.to_vec();
        found.iter().for_each(|&claim| world.learn(&mut after, claim));
        let mut cases: IndexMap<String, Vec<i128>> = IndexMap::new();
        let mut denials = vec![];
        for value in world.unknowns[cell.unknown].all_values() {
            let claim = world.is(cell, value);
            let premises = [lits(&given, known), vec![claim.lit()]].concat();
            if known[claim.player].is_none()
                && after[claim.player] == Some(!claim.honest)
                && let Some(reason) = self.forbidden(remark, speaker, &premises)?
            {
                cases.entry(reason).or_default().push(value);
                denials.push(claim.opposite());
            }
        }
        let case = |(reason, values): (&String, &Vec<_>)| {
            format!("if {}, {reason}", self.wording.cell_is(cell, values))
        };
        let text = Vec::from_iter(cases.iter().map(case)).join("; ");
        working.inference.add(roles_of(&given, known), Assertion::Text(text));
        working.inference.annotate(rule);
        working.inference.conclude(vec![], denials);
        if let Some(last) = working.inference.links.last_mut().filter(|_| cases.len() > 1) {
            last.turn = Some(Turn::Summary);
        }
        Ok(!working.inference.found.is_empty())
    }

    /// The condition of a speaker's role, which says when they must lie.
    fn role_rule(&self, remark: usize, speaker: usize, known: &KnownRoles) -> Option<String> {
        let conditions = &self.prover.game.formulas.as_ref()?.role_conditions;
        let role =
            self.wording.world.role_of(known, speaker).or((conditions.len() == 1).then_some(0))?;
        let noun = with_article(&self.wording.value(World::ROLES, role as i128));
        let condition = conditions.get(role)?;
        let turn = format!(", and here `turn` is {}", self.turn(remark, speaker));
        let turn = if condition.contains("turn") { &turn } else { "" };
        Some(format!("the rule for {noun} is `{condition}`{turn}"))
    }

    /// Why a remark could not be made where the `premises` hold, if they give it a value.
    fn forbidden(&self, remark: usize, speaker: &str, premises: &[Lit]) -> Timed<Option<String>> {
        let name = self.remark_name(remark);
        for (value, verb) in [(true, "lie"), (false, "tell the truth")] {
            if self.settles(remark, value, premises)? {
                return Ok(Some(format!(
                    "{name} would be {value}, and {speaker} must {verb} then"
                )));
            }
        }
        Ok(None)
    }

    /// "`coins` is from 0 to 20", if that is all that a remark with this value comes to.
    pub(super) fn range_left(&self, remark: usize, value: bool) -> Option<Assertion> {
        let world = self.wording.world;
        let said = &self.conditions(remark)?.truth;
        let [cell] = self.wording.cells_of(&said.players())[..] else { return None };
        let unknown = &world.unknowns[cell.unknown];
        let mut known = vec![None; world.variables()];
        let fits = |&own: &i128| {
            world.claims_of(cell, own).into_iter().for_each(|claim| world.learn(&mut known, claim));
            said.value(&known) == Some(value)
        };
        (width(unknown.values) <= MAX_TRIED).then_some(())?;
        let values: Vec<_> = unknown.all_values().filter(fits).collect();
        let runs = values.chunk_by(|a, b| a + 1 == *b).count();
        (1..=MAX_RUNS).contains(&runs).then(|| Assertion::Text(self.wording.cell_is(cell, &values)))
    }

    /// Whether the `premises` give a remark this value.
    fn settles(&self, remark: usize, value: bool, premises: &[Lit]) -> Timed<bool> {
        let game = self.prover.game;
        let mut all = vec![game.remarks[remark].truth.is(!value)];
        all.extend(premises);
        all.extend(game.one_value_of(&self.prover.players_in(&[remark])));
        Ok(!game.cone_engine(self.prover.deadline).fits(&all)?)
    }

    /// `remarks` is a remark with its rules.
    fn forced(&self, remarks: &[usize], known: &KnownRoles) -> Timed<Option<Forced>> {
        // What the rules force alone is left to a step of their own.
        let by_rules = self.prover.consequences(&remarks[1..], known)?;
        let mut all = self.prover.consequences(remarks, known)?.into_iter();
        let Some(first) = all.find(|claim| !by_rules.contains(claim)) else { return Ok(None) };
        let given = self.prover.needed(remarks, known, Some(first.opposite()))?;
        let mut used = vec![None; known.len()];
        for &variable in &given {
            used[variable] = known[variable];
        }
        let mut found = self.prover.consequences(remarks, &used)?;
        found.retain(|claim| known[claim.player].is_none());
        // A cell's value says all that there is to say of it.
        let world = self.wording.world;
        let valued = found.iter().filter(|&&claim| !world.is_denial(claim));
        let valued: Vec<_> = valued.map(|claim| world.cell_of(claim.player)).collect();
        found.retain(|&it| !world.is_denial(it) || !valued.contains(&world.cell_of(it.player)));
        Ok(Some(Forced { given, first, found }))
    }

    /// A remark, and the rules that give one value to each unknown in it, which go without saying.
    fn with_rules(&self, remark: usize) -> Vec<usize> {
        let rules = self.prover.game.one_value_of(&self.prover.players_in(&[remark]));
        let others = rules.iter().filter_map(|rule| self.rules.get(rule).copied());
        [remark].into_iter().chain(others.filter(|&other| other != remark)).collect()
    }

    /// Whether a remark speaks of an unknown that has more than two values and is no role.
    pub(super) fn has_values(&self, remark: usize) -> bool {
        let unknowns = &self.wording.world.unknowns;
        let has_several =
            |it: &Cell| it.unknown != World::ROLES && unknowns[it.unknown].layers.len() > 1;
        self.mentions[remark].iter().any(has_several)
    }

    fn shortcut(&self, remark: usize) -> Option<&'static str> {
        let shortcut = match self.prover.game.remarks[remark].truth.value() {
            Some(true) => "it is true whatever is the case",
            Some(false) => "it is false whatever is the case",
            None if self.has_values(remark) => BY_TRIAL,
            None => TOO_LONG,
        };
        (!self.prover.game.is_rule(remark)).then_some(shortcut)
    }
}

fn lits(variables: &[usize], known: &KnownRoles) -> Vec<Lit> {
    variables
        .iter()
        .map(|&variable| Lit::honest(variable).is(known[variable] == Some(true)))
        .collect()
}
