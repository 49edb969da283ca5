//! Draws what follows from one remark and what is known, with no supposition.

use std::collections::BTreeSet;
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inference::{Assertion, Inference};
use super::prover::Prover;
use super::wording::Wording;
use super::working::Working;
use crate::liars::circuit::Lit;
use crate::liars::conduct::Conduct;
use crate::liars::engine::Timed;
use crate::liars::formula::{KnownRoles, PlayerRole, QuotedClaim, RoleFormula, TruthConditions};
use crate::liars::words::with_article;
use crate::liars::world::{Cell, Encoding, World};

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

pub struct Reasoner<'a> {
    pub prover: &'a Prover<'a>,
    pub wording: Wording<'a>,
    /// For each remark, the cells whose values may let something follow from it.
    pub mentions: Vec<Vec<Cell>>,
    /// The remarks that each player makes.
    remarks_by: Vec<Vec<usize>>,
    /// The number of each of the world's rules, by what it requires.
    pub(super) rules: FxHashMap<Lit, usize>,
}

impl<'a> Reasoner<'a> {
    pub fn new(prover: &'a Prover<'a>, wording: Wording<'a>) -> Self {
        let remarks = &prover.game.remarks;
        let mut remarks_by = vec![vec![]; wording.names.len()];
        for (index, remark) in remarks.iter().enumerate() {
            remark.speaker.into_iter().for_each(|speaker| remarks_by[speaker].push(index));
        }
        let rules =
            (remarks.len() - prover.game.rules..remarks.len()).map(|it| (remarks[it].allowed, it));
        let mut reasoner =
            Self { prover, wording, mentions: vec![], remarks_by, rules: rules.collect() };
        reasoner.mentions = (0..remarks.len()).map(|remark| reasoner.cells_in(remark)).collect();
        reasoner
    }

    /// The remarks that a reader has to be told of.
    pub fn stated(&self, remarks: &[usize]) -> Vec<usize> {
        remarks.iter().copied().filter(|&remark| !self.prover.is_one_value_rule(remark)).collect()
    }

    pub(super) fn conditions(&self, remark: usize) -> Option<&'a TruthConditions> {
        let conditions = self.prover.game.formulas.as_ref()?.remarks.get(&remark)?;
        let is_constant = |formula| matches!(formula, &RoleFormula::Constant(_));
        (!is_constant(&conditions.truth) && !is_constant(&conditions.falsity)).then_some(conditions)
    }

    /// What each role asks of a remark.
    fn conducts(&self, remark: usize) -> &'a [Conduct] {
        let game = self.prover.game;
        game.formulas
            .as_ref()
            .and_then(|it| it.conducts.get(&remark))
            .unwrap_or(&game.world.conducts)
    }

    /// The remark's words, if it is argued in them as a whole.
    fn quoted(&self, remark: usize) -> Option<&'a QuotedClaim> {
        if let RoleFormula::Quoted(whole) = &self.conditions(remark)?.truth {
            Some(whole)
        } else {
            None
        }
    }

    fn cells_in(&self, remark: usize) -> Vec<Cell> {
        let world = self.wording.world;
        let speaker = self.prover.game.remarks[remark].speaker;
        let mut variables =
            Vec::from_iter(speaker.and_then(|it| world.variables_of(Cell::role_of(it)).next()));
        if let Some(said) = self.conditions(remark) {
            variables.extend([said.truth.players(), said.falsity.players()].concat());
        }
        variables.extend(self.prover.players_in(&[remark]));
        variables.retain(|&variable| !world.is_sole_value(variable));
        self.wording.cells_of(&variables)
    }

    pub(super) fn working(&self, known: &'a KnownRoles) -> Working<'a> {
        Working { wording: self.wording, known, inference: Inference::default() }
    }

    pub fn infer(&self, remark: usize, known: &KnownRoles) -> Timed<Option<Inference>> {
        self.prover.deadline.check()?;
        let mut working = self.working(known);
        working.inference.remarks.push(remark);
        let leads_on =
            match (self.demand(&mut working, remark), self.wavering_speaker(remark, known)) {
                (Some(value), _) => self.follow_remark(&mut working, remark, value)?,
                (None, Some(speaker)) => self.weigh(&mut working, remark, speaker)?,
                (None, None) => self.judge_speaker(&mut working, remark)?,
            };
        Ok(leads_on.then(|| working.inference.strengthened(self.wording.world, known)))
    }

    /// The speaker, if they are known to have a role that asks for the truth only at times.
    fn wavering_speaker(&self, remark: usize, known: &KnownRoles) -> Option<usize> {
        let speaker = self.prover.game.remarks[remark].speaker?;
        let conduct = match self.conducts(remark) {
            [only] => only,
            conducts => &conducts[self.wording.world.role_of(known, speaker)?],
        };
        (*conduct == Conduct::Conditional).then_some(speaker)
    }

    /// Concludes a cell's value when all its others are ruled out, or a contradiction when all are.
    pub fn eliminate(&self, cell: Cell, known: &KnownRoles) -> Option<Inference> {
        let world = self.wording.world;
        if world.encoding_of(cell) != Encoding::OneHot || world.value(known, cell).is_some() {
            return None;
        }
        let (denied, left): (Vec<_>, Vec<_>) =
            world.variables_of(cell).partition(|&variable| known[variable].is_some());
        let mut inference = Inference { is_contradiction: left.is_empty(), ..Inference::default() };
        match left[..] {
            [] => inference.add(
                roles_of(&denied, known),
                Assertion::Text(format!("nothing is left for {}", self.wording.cell(cell))),
            ),
            [player] => inference
                .conclude(roles_of(&denied, known), vec![PlayerRole { player, honest: true }]),
            _ => return None,
        }
        Some(inference)
    }

    /// Adds to `known` what single remarks force, until that `is_enough`, nothing follows or there
    /// is a contradiction. It goes breadth first, so that the way to each is short.
    pub fn propagate(
        &self,
        remarks: &[usize],
        known: &mut KnownRoles,
        is_enough: impl Fn(&KnownRoles) -> bool,
    ) -> Timed<Vec<Inference>> {
        let world = self.wording.world;
        let mut chain = vec![];
        let mut changed: FxHashSet<Cell> =
            remarks.iter().flat_map(|&remark| &self.mentions[remark]).copied().collect();
        let mut awake = BTreeSet::from_iter(remarks.iter().copied());
        while !awake.is_empty() && !is_enough(known) {
            let mut cells = Vec::from_iter(changed.drain());
            cells.sort_unstable_by_key(|cell| (cell.unknown, cell.entry));
            let mut round: Vec<_> =
                cells.iter().filter_map(|&it| self.eliminate(it, known)).collect();
            // A cell's last value is named before any remark is argued from it.
            if round.is_empty() {
                for remark in mem::take(&mut awake) {
                    round.extend(self.infer(remark, known)?);
                }
            }
            round.sort_by_key(|inference| (!inference.is_contradiction, inference.links.len()));
            for inference in round {
                if inference.is_contradiction {
                    chain.push(inference);
                    return Ok(chain);
                }
                if inference.found.iter().all(|role| known[role.player].is_none()) {
                    for &role in &inference.found {
                        world.learn(known, role);
                        changed.insert(world.cell_of(role.player));
                    }
                    chain.push(inference);
                }
            }
            let is_woken =
                |&&it: &&usize| self.mentions[it].iter().any(|cell| changed.contains(cell));
            awake.extend(remarks.iter().filter(is_woken));
        }
        Ok(chain)
    }

    /// "What Ann says", or the remark's number if Ann says more. A fact's words stand above the step.
    pub(super) fn remark_name(&self, remark: usize) -> String {
        let speaker = self.prover.game.remarks[remark].speaker;
        let name = match speaker.filter(|&speaker| self.remarks_by[speaker].len() == 1) {
            Some(speaker) => format!("what {} says", self.wording.person(speaker)),
            None => self.prover.game.name_of(remark),
        };
        match self.quoted(remark).filter(|_| speaker.is_some()) {
            Some(whole) => format!("{name} ({})", whole.text),
            None => name,
        }
    }

    pub(super) fn remark_is(&self, remark: usize, predicate: &str) -> Assertion {
        Assertion::Text(format!("{} {predicate}", self.remark_name(remark)))
    }

    /// What is new in that the speaker has none of the roles which forbid a remark of this value.
    pub(super) fn ruled_out(
        &self,
        remark: usize,
        value: bool,
        known: &KnownRoles,
    ) -> Vec<PlayerRole> {
        let world = self.wording.world;
        let conducts = self.conducts(remark);
        let forbidding =
            (0..conducts.len()).filter(|&role| conducts[role].demand() == Some(!value));
        let speaker = self.prover.game.remarks[remark].speaker;
        let denials =
            forbidding.filter_map(|role| Some(world.has(speaker?, world.role(role)).opposite()));
        let mut denials: Vec<_> = denials.filter(|denial| known[denial.player].is_none()).collect();
        denials.dedup_by_key(|denial| denial.player);
        denials
    }

    /// Writes that a remark must be true, or must be false, if its speaker's role settles that.
    pub(super) fn demand(&self, working: &mut Working, remark: usize) -> Option<bool> {
        let (game, world) = (self.prover.game, self.wording.world);
        let (reasons, value, predicate) =
            match (game.remarks[remark].speaker, self.conducts(remark)) {
                (None, _) if game.is_rule(remark) => (vec![], true, "holds".into()),
                (None, _) => (vec![], true, "is a fact".into()),
                (_, [only]) => (vec![], only.demand()?, format!("must be {}", only.demand()?)),
                (Some(speaker), conducts) => {
                    let role = world.role_of(working.known, speaker)?;
                    let value = conducts[role].demand()?;
                    let has_role = Assertion::role(world.has(speaker, world.role(role)));
                    (vec![has_role], value, format!("is {value}"))
                }
            };
        working.inference.add(reasons, self.remark_is(remark, &predicate));
        working.inference.annotate(self.habit(remark, &working.inference.links.last()?.reasons));
        match self.conditions(remark) {
            Some(said) if let Some(whole) = self.quoted(remark) => {
                working.inference.annotate(self.wording.gloss(&said.truth));
                // The gloss gives the claim, so its denial is spelled out.
                if let Some(claim) = whole.paraphrase.as_ref().filter(|_| !value)
                    && matches!(claim.without_negation(true).0, RoleFormula::Count(_))
                {
                    working.state(vec![], claim, false);
                }
            }
            Some(said) if value || said.is_two_valued() => {
                working.state(vec![], &said.truth, value)
            }
            Some(said) => working.state(vec![], &said.falsity, true),
            None => {}
        }
        Some(value)
    }

    /// What one of these roles of a speaker asks of just this remark, as an alternator's does.
    fn habit(&self, remark: usize, roles: &[Assertion]) -> Option<String> {
        let (game, world) = (self.prover.game, self.wording.world);
        let speaker = game.remarks[remark].speaker?;
        let is_meant = |&role: &usize| {
            world.conducts[role] == Conduct::Conditional
                && roles.contains(&Assertion::role(world.has(speaker, world.role(role))))
        };
        let role = (0..world.conducts.len()).find(is_meant)?;
        let verb = if self.conducts(remark)[role].demand()? { "tells the truth" } else { "lies" };
        let turn = self.turn(remark, speaker);
        let which = ORDINALS
            .get(turn)
            .map_or(format!("remark number {}", turn + 1), |it| format!("{it} remark"));
        let noun = with_article(&self.wording.value(World::ROLES, role as i128));
        Some(format!("this is {}'s {which}, in which {noun} {verb}", self.wording.person(speaker)))
    }

    /// The number of a remark among its speaker's, from 0.
    pub(super) fn turn(&self, remark: usize, speaker: usize) -> usize {
        self.remarks_by[speaker].partition_point(|&earlier| earlier < remark)
    }

    /// Argues through what is said, from its `value`.
    fn follow_remark(&self, working: &mut Working, remark: usize, value: bool) -> Timed<bool> {
        let Some(conditions) = self.conditions(remark) else {
            return self.follow_long_remark(working, remark, value);
        };
        let leads_on = if value {
            working.follow_stated(&conditions.truth)
        } else {
            working.follow(&conditions.falsity, true)
        };
        // A formula does not know that "Mon or Tue" rules out the other days.
        Ok(leads_on
            || self.quoted(remark).is_none()
                && self.has_values(remark)
                && self.follow_long_remark(working, remark, value)?)
    }

    /// Argues from whether a remark is true to the role of its speaker.
    fn judge_speaker(&self, working: &mut Working, remark: usize) -> Timed<bool> {
        let Some(conditions) = self.conditions(remark) else {
            return self.judge_long_remark(working, remark);
        };
        let truth = &conditions.truth;
        let falsity = &conditions.falsity;
        let (formula, value, predicate, is_true) =
            match (truth.value(working.known), falsity.value(working.known)) {
                (Some(true), _) => (truth, true, "is true", true),
                (Some(false), _) if conditions.is_two_valued() => (truth, false, "is false", false),
                (_, Some(true)) => (falsity, true, "is false", false),
                (Some(false), _) => (truth, false, "is not true", false),
                (_, Some(false)) => (falsity, false, "is not false", true),
                (None, None) => return Ok(false),
            };
        let found = self.ruled_out(remark, is_true, working.known);
        if found.is_empty() {
            return Ok(false);
        }
        let reasons = match self.quoted(remark) {
            Some(whole) => Assertion::each(whole.table.grounds(working.known)),
            None if value => {
                formula.conjuncts().iter().map(|part| working.evaluate(part, true)).collect()
            }
            None => vec![working.evaluate(formula, value)],
        };
        let always =
            if reasons.is_empty() { format!("is always {is_true}") } else { predicate.into() };
        working.inference.add(reasons, self.remark_is(remark, &always));
        working.inference.annotate(self.wording.gloss(formula));
        let habit =
            self.habit(remark, &Assertion::each(found.iter().map(|it| it.opposite()).collect()));
        working.inference.conclude(vec![], found);
        working.inference.annotate(habit);
        Ok(true)
    }
}

/// That these players have the roles that they are known to have.
pub fn roles_of(players: &[usize], known: &KnownRoles) -> Vec<Assertion> {
    let role = |player| PlayerRole { player, honest: known[player] == Some(true) };
    players.iter().map(|&player| Assertion::role(role(player))).collect()
}
