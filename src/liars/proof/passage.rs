//! Lays out the arguments of one step as lines of text.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::inference::{Assertion, Inference, Link, Turn};
use super::planner::ProofMove;
use super::proof_step::{ProofLine, ProofStep};
use super::proof_tree::{ProofTree, Split};
use super::wording::Wording;
use crate::diagnostic::{capitalised, join};
use crate::liars::formula::PlayerRole;
use crate::liars::world::World;

/// One of three or more values is ruled out on one line, if that has at most this many bytes.
const MAX_LINE: usize = 330;

/// The number of the step that proved each claim.
pub type ProvedIn = FxHashMap<PlayerRole, usize>;

/// The sentences of one step, with a line for each inference.
pub struct Passage<'a> {
    wording: Wording<'a>,
    proved_in: &'a ProvedIn,
    /// The variables whose steps have been pointed to.
    cited: BTreeSet<usize>,
    /// What was said last, so that "Then" can stand for it.
    latest: Option<Assertion>,
    /// The links of the line before, which need not be repeated.
    previous: Vec<Link>,
    /// The notes given so far, so that none is given twice.
    notes: BTreeSet<String>,
    /// The supposition and the cases that the next line stands in.
    supposed: Vec<PlayerRole>,
    /// The number of each of those cases.
    cases: Vec<usize>,
    pub remarks: BTreeSet<usize>,
    lines: Vec<ProofLine>,
}

impl<'a> Passage<'a> {
    pub fn new(wording: Wording<'a>, proved_in: &'a ProvedIn) -> Self {
        Self {
            wording,
            proved_in,
            cited: BTreeSet::new(),
            latest: None,
            previous: vec![],
            notes: BTreeSet::new(),
            supposed: vec![],
            cases: vec![],
            remarks: BTreeSet::new(),
            lines: vec![],
        }
    }

    pub fn finish(self, heading: String) -> ProofStep {
        let remarks = self.remarks.into_iter().collect();
        ProofStep { heading, remarks, lines: self.lines, ..ProofStep::default() }
    }

    pub fn argue(&mut self, own: &ProofMove) {
        let conclusion = self.wording.claims(&own.found);
        let Some(supposed) = own.supposed else { return self.derive(&own.tree, Some(&conclusion)) };
        let start = self.lines.len();
        self.suppose("Suppose", supposed);
        self.derive(&own.tree, Some(&conclusion));
        self.supposed.pop();
        self.latest = Some(Assertion::Roles(own.found.clone()));
        self.previous.clear();
        let is_denial = self.wording.world.is_denial(supposed.opposite());
        let length: usize = self.lines[start..].iter().map(|line| line.text.len()).sum();
        if is_denial && own.tree.split.is_none() && length <= MAX_LINE {
            self.join_lines(start);
        }
    }

    /// Writes a tree. That of a case has no `conclusion`, and leaves it to the one round it.
    pub fn derive(&mut self, tree: &ProofTree, conclusion: Option<&str>) {
        tree.inferences.iter().for_each(|inference| self.infer(inference));
        tree.split.iter().for_each(|split| self.try_cases(split));
        let so = conclusion.map_or(String::new(), |conclusion| format!(", so {conclusion}"));
        match (&tree.split, conclusion) {
            (Some(_), _) if tree.is_contradiction() => {
                self.say(&format!("Every case is a contradiction{so}."));
            }
            (None, _) if tree.is_contradiction() => {
                self.say(&format!("That is a contradiction{so}."));
                if conclusion.is_none() {
                    self.join_lines(self.lines.len() - 2);
                }
            }
            (Some(Split { cases, .. }), Some(conclusion)) => {
                let opening = match cases.len() {
                    _ if cases.iter().any(|(_, it)| it.is_contradiction()) => {
                        "In every case that is left"
                    }
                    2 => "Either way",
                    _ => "In every case",
                };
                self.say(&format!("{opening}, {conclusion}."));
            }
            _ => {}
        }
    }

    fn try_cases(&mut self, Split { cell, excluded, cases }: &Split) {
        let trial = self.wording.trial_of(*cell);
        let opening = match excluded[..] {
            [] => format!("{trial}."),
            _ => format!(
                "{trial}, knowing that {}.",
                self.recall(&[Assertion::Roles(excluded.clone())])
            ),
        };
        self.say(&opening);
        for (number, (value, case)) in (1..).zip(cases) {
            let outer: String = self.cases.iter().map(|outer| format!("{outer}.")).collect();
            self.suppose(&format!("Case {outer}{number}:"), *value);
            self.cases.push(number);
            self.derive(case, None);
            self.cases.pop();
            self.supposed.pop();
        }
        self.latest = None;
        self.previous.clear();
    }

    pub fn say(&mut self, sentence: &str) {
        self.lines.push(ProofLine { depth: self.cases.len(), text: capitalised(sentence) });
    }

    fn join_lines(&mut self, start: usize) {
        for line in self.lines.split_off(start + 1) {
            self.lines[start].text.extend([" ", &line.text]);
        }
    }

    fn suppose(&mut self, opening: &str, role: PlayerRole) {
        self.say(&format!("{opening} {}.", self.wording.claim(role)));
        self.supposed.push(role);
        self.latest = Some(Assertion::role(role));
        self.previous.clear();
    }

    fn infer(&mut self, inference: &Inference) {
        self.remarks.extend(&inference.remarks);
        let mut line = String::new();
        let repeated = self.repeated(&inference.links);
        self.previous.clone_from(&inference.links);
        for link in &inference.links[repeated..] {
            let follows = link.reasons.len() == 1 && link.reasons.first() == self.latest.as_ref();
            let conclusion = self.text(&link.conclusion);
            if line.is_empty() && repeated > 0 {
                line = format!("It also follows that {conclusion}");
            } else if line.is_empty() && follows && self.text(&link.reasons[0]) == conclusion {
                continue;
            } else if line.is_empty() && follows {
                line = format!("Then {conclusion}");
            } else if line.is_empty() {
                line = self.sentence(link);
            } else if link.turn.is_some() || !(follows || link.reasons.is_empty()) {
                line = format!("{line}. {}", self.sentence(link));
            } else if self.latest.as_ref().is_none_or(|latest| self.text(latest) != conclusion) {
                line += &format!(", so {conclusion}");
            }
            if let Some(note) = &link.note
                && self.notes.insert(note.clone())
            {
                line += &format!(" ({note})");
            }
            self.latest = Some(link.conclusion.clone());
        }
        if let Some(shortcut) = inference.shortcut {
            line += &format!(" ({shortcut})");
        }
        if !line.is_empty() {
            self.say(&format!("{line}."));
        }
    }

    /// How many links the line before has given already, if the next goes straight on from them.
    fn repeated(&self, links: &[Link]) -> usize {
        let shared = links.iter().zip(&self.previous).take_while(|(new, old)| new == old).count();
        let goes_on =
            links.get(shared).is_some_and(|link| link.reasons.is_empty() && link.turn.is_none());
        if goes_on && shared > 1 { shared } else { 0 }
    }

    fn sentence(&mut self, link: &Link) -> String {
        let words = match (link.turn, &link.reasons[..]) {
            (Some(Turn::Conflict), []) => self.denial(std::slice::from_ref(&link.conclusion)),
            (Some(Turn::Denial), reasons) => self.denial(reasons),
            (Some(Turn::Summary), []) => {
                format!("together, these show that {}", self.text(&link.conclusion))
            }
            (Some(Turn::Summary), reasons) => {
                let reasons = self.recall(reasons);
                format!(
                    "also, {reasons}. Together, these show that {}",
                    self.text(&link.conclusion)
                )
            }
            (_, []) => self.text(&link.conclusion),
            (_, [only]) if self.text(only) == self.text(&link.conclusion) => {
                self.recall(&link.reasons)
            }
            (_, reasons) => format!("{}, so {}", self.recall(reasons), self.text(&link.conclusion)),
        };
        match link.turn {
            Some(Turn::Conflict | Turn::Denial) => format!("But {words}"),
            Some(Turn::Addition) => format!("Also, {words}"),
            Some(Turn::Summary) | None => capitalised(&words),
        }
    }

    fn denial(&mut self, reasons: &[Assertion]) -> String {
        if self.supposed.iter().any(|&role| reasons == [Assertion::role(role)]) {
            return format!("we supposed that {}", self.text(&reasons[0]));
        }
        self.recall(reasons)
    }

    /// Lists what is known. The first mention of a proved role points to its step.
    fn recall(&mut self, assertions: &[Assertion]) -> String {
        let mut roles = vec![];
        let mut texts = vec![];
        for assertion in assertions {
            match assertion {
                Assertion::Roles(more) => roles.extend(more),
                Assertion::Text(text) => texts.push(text.clone()),
            }
        }
        if !roles.is_empty() {
            // A role that a step has ruled out stands apart from what holds only here, so that it can be cited.
            let world = self.wording.world;
            let is_proved = |it: &PlayerRole| {
                let is_role = world.cell_of(it.player).unknown == World::ROLES;
                is_role && world.is_denial(*it) && self.proved_in.contains_key(it)
            };
            let halves = |group: Vec<_>| {
                <[Vec<_>; 2]>::from(group.into_iter().partition::<Vec<_>, _>(is_proved))
            };
            let groups: Vec<_> =
                self.wording.grouped(&roles).into_iter().flat_map(halves).collect();
            let claims = groups.iter().filter(|it| !it.is_empty()).map(|it| self.cite(it));
            texts.insert(0, join(claims, "and"));
        }
        texts.join(", and ")
    }

    fn cite(&mut self, group: &[PlayerRole]) -> String {
        let claim = self.wording.group_claim(group);
        let first_mention =
            |role: &PlayerRole| self.proved_in.get(role).filter(|_| self.cited.insert(role.player));
        let steps: BTreeSet<_> = group.iter().filter_map(first_mention).collect();
        let partly =
            if group.iter().all(|it| self.proved_in.contains_key(it)) { "" } else { "partly by " };
        match steps.len() {
            0 => claim,
            1 => format!("{claim} ({partly}step {})", join(steps, "and")),
            _ => format!("{claim} ({partly}steps {})", join(steps, "and")),
        }
    }

    fn text(&self, assertion: &Assertion) -> String {
        match assertion {
            Assertion::Roles(roles) => self.wording.claims(roles),
            Assertion::Text(text) => text.clone(),
        }
    }

    /// What a step has shown. Where it rules out many values of a cell, those of earlier steps are left out too.
    pub fn claims(&self, roles: &[PlayerRole]) -> String {
        let world = self.wording.world;
        let mut all = roles.to_vec();
        for group in self.wording.grouped(roles).iter().filter(|group| group.len() > 2) {
            let denials = world.variables_of(world.cell_of(group[0].player));
            let denials = denials.map(|player| PlayerRole { player, honest: false });
            all.extend(
                denials.filter(|it| world.is_denial(*it) && self.proved_in.contains_key(it)),
            );
        }
        self.wording.claims(&all)
    }
}
