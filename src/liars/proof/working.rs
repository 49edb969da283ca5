//! Writes out the reasons within one inference.

use std::ops::RangeInclusive;

use super::inference::{Assertion, Inference, Turn};
use super::wording::Wording;
use crate::liars::formula::{Compound, Connective, KnownRoles, PlayerRole, RoleCount, RoleFormula};

const VACUOUS_IF: &str = "an \"if\" with a false first part counts as true";
const FALSE_IF: &str = "that is the only way for an \"if\" to be false";
const SAME_PARTS: &str = "that is, its two parts are both true or both false";
const DIFFERENT_PARTS: &str = "that is, one of its parts is true and the other false";
const LIARS: &str = "whoever lies says just what is false";

/// An inference being written, which goes through a formula part by part.
pub struct Working<'a> {
    pub wording: Wording<'a>,
    pub known: &'a KnownRoles,
    pub inference: Inference,
}

impl Working<'_> {
    /// Shows why the known roles give a formula its `value`, and returns that it has it.
    pub fn evaluate(&mut self, formula: &RoleFormula, value: bool) -> Assertion {
        let conclusion = self.wording.valuation(formula, value);
        let (positive, value) = formula.without_negation(value);
        let mut note = None;
        let reasons = match positive {
            RoleFormula::Count(count) => {
                self.needed_members(count, |numbers| count.value_over(numbers).is_some())
            }
            RoleFormula::Quoted(quoted) => Assertion::each(quoted.table.grounds(self.known)),
            RoleFormula::Compound(parts) => {
                if parts.left.value(self.known) == Some(false) {
                    note = match parts.connective {
                        Connective::If => Some(VACUOUS_IF),
                        Connective::WouldSay => Some(LIARS),
                        Connective::And | Connective::Or | Connective::Iff => None,
                    };
                }
                self.evaluate_parts(parts, value)
            }
            RoleFormula::Constant(_)
            | RoleFormula::Arithmetic { .. }
            | RoleFormula::Role(_)
            | RoleFormula::Not(_) => vec![],
        };
        if !reasons.is_empty() {
            self.inference.add(reasons, conclusion.clone());
            self.inference.annotate(note);
            self.inference.annotate(self.wording.gloss(formula));
        }
        conclusion
    }

    /// Evaluates one part if that settles the whole, or else both.
    fn evaluate_parts(&mut self, parts: &Compound, value: bool) -> Vec<Assertion> {
        let mut left = parts.left.value(self.known);
        let mut right = parts.right.value(self.known);
        if parts.connective.value(left, None) == Some(value) {
            right = None;
        } else if parts.connective.value(None, right) == Some(value) {
            left = None;
        }
        let mut reasons = vec![];
        for (part, value) in [(&parts.left, left), (&parts.right, right)] {
            if let Some(value) = value
                && !matches!(part, RoleFormula::Constant(_))
            {
                reasons.push(self.evaluate(part, value));
            }
        }
        reasons
    }

    /// Concludes that a formula has a value.
    pub fn state(&mut self, reasons: Vec<Assertion>, formula: &RoleFormula, value: bool) {
        let (mut words, mut note) = (self.wording.assertion(formula, value), None);
        if let (RoleFormula::Compound(parts), holds) = formula.without_negation(value) {
            if parts.connective == Connective::If && !holds {
                note = Some(FALSE_IF);
            }
            // A false "if and only if" is a true "either … or", but those are not the speaker's words.
            let quoted = self.wording.valuation(formula, value);
            if parts.connective == Connective::Iff && !value && quoted != words {
                (words, note) = (quoted, Some(if holds { SAME_PARTS } else { DIFFERENT_PARTS }));
            }
        }
        self.inference.add(reasons, words);
        self.inference.annotate(note);
        self.inference.annotate(self.wording.gloss(formula));
    }

    /// Goes on from a true formula that was stated last. Of an "and", only the part in use stays stated.
    pub fn follow_stated(&mut self, formula: &RoleFormula) -> bool {
        let parts = formula.conjuncts();
        let Some(whole) = self.inference.links.pop_if(|_| parts.len() > 1) else {
            return self.follow(formula, true);
        };
        let start = self.inference.links.len();
        let failing = parts.iter().find(|part| part.value(self.known) == Some(false));
        let mut roles = vec![];
        for part in parts.iter().filter(|part| matches!(part, RoleFormula::Role(_))) {
            self.collect_stated(part, true, &mut roles);
        }
        if failing.is_none() && !roles.is_empty() {
            self.inference.conclude(vec![], roles);
            return true;
        }
        for part in failing.into_iter().chain(&parts) {
            self.state(vec![], part, true);
            if self.follow(part, true) {
                return true;
            }
            self.inference.links.truncate(start);
        }
        self.inference.links.push(whole);
        false
    }

    /// Argues from the `value` of a formula to a contradiction or to new roles, if it can.
    pub fn follow(&mut self, formula: &RoleFormula, value: bool) -> bool {
        match formula.value(self.known) {
            Some(actual) if actual == value => false,
            Some(actual) => {
                let (part, actual) = self.failing_part(formula, actual);
                if self.contradict_quotation(part, !actual) || self.contradict_part(part, !actual) {
                    return true;
                }
                let start = self.inference.links.len();
                let denial = self.evaluate(part, actual);
                let is_evaluated = self.inference.links.len() > start;
                if !is_evaluated {
                    self.inference.add(vec![], denial);
                }
                self.inference.end_in_conflict(start);
                if let Some(last) = self.inference.links.last_mut().filter(|_| is_evaluated)
                    && last.turn == Some(Turn::Conflict)
                    && last.note.is_none()
                {
                    last.turn = Some(Turn::Denial);
                }
                true
            }
            None => self.follow_open(formula, value),
        }
    }

    /// Says what a quotation with this value demands by itself, if some of that is known to be false.
    fn contradict_quotation(&mut self, formula: &RoleFormula, value: bool) -> bool {
        let (RoleFormula::Quoted(quoted), value) = formula.without_negation(value) else {
            return false;
        };
        let mut demands = quoted.table.demands(value);
        let world = self.wording.world;
        let is_unmet = |role: &&PlayerRole| self.known[role.player] == Some(!role.honest);
        let Some(unmet) = demands.iter().find(is_unmet).map(|role| role.opposite()) else {
            return false;
        };
        demands.retain(|role| world.cell_of(role.player) == world.cell_of(unmet.player));
        let known = world.strongest(self.known, unmet);
        self.inference.add(vec![], Assertion::Roles(demands));
        self.inference.add(vec![], Assertion::Roles(known));
        self.inference.end_in_conflict(self.inference.links.len() - 1);
        true
    }

    /// Where it takes both parts to deny a `value`, says what the plainer one asks of the other.
    fn contradict_part(&mut self, formula: &RoleFormula, value: bool) -> bool {
        let (RoleFormula::Compound(parts), _) = formula.without_negation(value) else {
            return false;
        };
        let is_role = |part: &RoleFormula| matches!(part, RoleFormula::Role(_));
        let [plain, other] = match [&parts.left, &parts.right] {
            [left, right] if is_role(left) && is_role(right) => return false,
            [left, right] if is_role(right) => [right, left],
            both => both,
        };
        let (Some(plain_value), Some(other_value)) =
            (plain.value(self.known), other.value(self.known))
        else {
            return false;
        };
        if parts.connective == Connective::WouldSay || plain.players().is_empty() {
            return false;
        }
        let start = self.inference.links.len();
        let reason = self.evaluate(plain, plain_value);
        self.state(vec![reason], other, !other_value);
        self.inference.links[start].turn = Some(Turn::Addition);
        self.follow(other, !other_value)
    }

    /// The part that settles a formula's `value` alone, as a false one does in an "and".
    fn failing_part<'f>(&self, formula: &'f RoleFormula, value: bool) -> (&'f RoleFormula, bool) {
        if let (RoleFormula::Compound(parts), value) = formula.without_negation(value) {
            let left = parts.left.value(self.known);
            let right = parts.right.value(self.known);
            if parts.connective.value(left, None) == Some(value) {
                return self.failing_part(&parts.left, left == Some(true));
            }
            if parts.connective.value(None, right) == Some(value) {
                return self.failing_part(&parts.right, right == Some(true));
            }
        }
        (formula, value)
    }

    fn follow_open(&mut self, formula: &RoleFormula, value: bool) -> bool {
        let mut roles = vec![];
        self.collect_stated(formula, value, &mut roles);
        if !roles.is_empty() {
            self.inference.conclude(vec![], roles);
            return true;
        }
        match formula {
            RoleFormula::Not(inner) => self.follow_open(inner, !value),
            RoleFormula::Count(count) => self.follow_count(count, value),
            RoleFormula::Quoted(quoted) => {
                let [found, grounds] = quoted.table.consequences(self.known, value);
                let leads_on = !found.is_empty();
                if leads_on {
                    self.inference.conclude(Assertion::each(grounds), found);
                }
                leads_on
            }
            RoleFormula::Compound(parts) => {
                let Compound { connective, left, right } = &**parts;
                let is_lie =
                    *connective == Connective::WouldSay && left.value(self.known) == Some(false);
                let note = is_lie.then_some(LIARS);
                self.follow_part(left, right, None, |a, b| connective.value(a, b) == Some(!value))
                    || self.follow_part(right, left, note, |b, a| {
                        connective.value(a, b) == Some(!value)
                    })
            }
            RoleFormula::Constant(_) | RoleFormula::Arithmetic { .. } | RoleFormula::Role(_) => {
                false
            }
        }
    }

    /// The new roles that the formula states outright, as both parts of a true "and" do.
    fn collect_stated(&self, formula: &RoleFormula, value: bool, roles: &mut Vec<PlayerRole>) {
        match formula {
            RoleFormula::Role(role) => {
                // Two values for one cell are a contradiction, which the next inference shows.
                let world = self.wording.world;
                let is_listed = roles.iter().any(|&other| {
                    let are_denials = world.is_denial(other) && world.is_denial(role.is(value));
                    other.player == role.player
                        || !are_denials && world.cell_of(other.player) == world.cell_of(role.player)
                });
                if self.known[role.player].is_none() && !is_listed {
                    roles.push(role.is(value));
                }
            }
            RoleFormula::Not(inner) => self.collect_stated(inner, !value, roles),
            RoleFormula::Compound(parts) => {
                for part_value in [true, false] {
                    if parts.connective.value(Some(!part_value), None) == Some(!value) {
                        self.collect_stated(&parts.left, part_value, roles);
                    }
                }
                for part_value in [true, false] {
                    if parts.connective.value(None, Some(!part_value)) == Some(!value) {
                        self.collect_stated(&parts.right, part_value, roles);
                    }
                }
            }
            RoleFormula::Constant(_)
            | RoleFormula::Arithmetic { .. }
            | RoleFormula::Count(_)
            | RoleFormula::Quoted(_) => {}
        }
    }

    /// Goes on with `part` if one of its values is ruled out, by itself or by the `other` part.
    fn follow_part(
        &mut self,
        part: &RoleFormula,
        other: &RoleFormula,
        note: Option<&'static str>,
        is_ruled_out: impl Fn(Option<bool>, Option<bool>) -> bool,
    ) -> bool {
        let other_value = other.value(self.known);
        let forced =
            [true, false].into_iter().find(|value| is_ruled_out(Some(!value), other_value));
        let Some(value) = forced.filter(|_| part.value(self.known).is_none()) else { return false };
        let start = self.inference.links.len();
        let mut reasons = vec![];
        if let Some(other_value) = other_value
            && !is_ruled_out(Some(!value), None)
            && !matches!(other, RoleFormula::Constant(_))
        {
            reasons.push(self.evaluate(other, other_value));
        }
        let turn = (!reasons.is_empty()).then_some(Turn::Addition);
        self.state(reasons, part, value);
        self.inference.annotate(note);
        self.inference.links[start].turn = turn;
        let leads_on = self.follow_open(part, value);
        if !leads_on {
            self.inference.links.truncate(start);
        }
        leads_on
    }

    /// The open members all have one role if only the least or the greatest number will do.
    fn follow_count(&mut self, count: &RoleCount, value: bool) -> bool {
        let fitting = |numbers: RangeInclusive<usize>| -> Vec<usize> {
            numbers.filter(|&number| count.accepts[number] == value).collect()
        };
        for is_greatest in [false, true] {
            let settles = |numbers: RangeInclusive<usize>| {
                let end = if is_greatest { *numbers.end() } else { *numbers.start() };
                fitting(numbers) == [end]
            };
            if settles(count.possible(self.known)) {
                let honest = count.honest == is_greatest;
                let open = count.members.iter().filter(|&&player| self.known[player].is_none());
                let roles = open.map(|&player| PlayerRole { player, honest }).collect();
                self.inference.conclude(self.needed_members(count, settles), roles);
                return true;
            }
        }
        false
    }

    /// The known members whose roles narrow the number enough: none, those of one role, or all.
    fn needed_members(
        &self,
        count: &RoleCount,
        is_enough: impl Fn(RangeInclusive<usize>) -> bool,
    ) -> Vec<Assertion> {
        let possible = count.possible(self.known);
        let size = count.members.len();
        let used: &[bool] = if is_enough(0..=size) {
            &[]
        } else if is_enough(*possible.start()..=size) {
            &[count.honest]
        } else if is_enough(0..=*possible.end()) {
            &[!count.honest]
        } else {
            &[true, false]
        };
        let mut reasons = vec![];
        for &player in &count.members {
            if let Some(honest) = self.known[player].filter(|honest| used.contains(honest)) {
                reasons.push(Assertion::role(PlayerRole { player, honest }));
            }
        }
        reasons
    }
}
