//! One move of an argument, with its reasons.

use rustc_hash::FxHashSet;

use crate::liars::formula::{KnownRoles, PlayerRole};
use crate::liars::world::World;

/// What a remark leads to, with what is known: new roles, an answer or a contradiction.
#[derive(Default)]
pub struct Inference {
    pub remarks: Vec<usize>,
    pub links: Vec<Link>,
    /// The new roles, which the last link concludes.
    pub found: Vec<PlayerRole>,
    pub is_contradiction: bool,
    /// Why the links do not go through the remark's parts, if they do not.
    pub shortcut: Option<&'static str>,
}

/// "These reasons, so this conclusion." Without reasons, it goes on from the link before.
#[derive(Clone, PartialEq)]
pub struct Link {
    pub turn: Option<Turn>,
    pub reasons: Vec<Assertion>,
    pub conclusion: Assertion,
    /// What a reader may not expect, such as a rule of logic.
    pub note: Option<String>,
}

/// How a link brings in something else that is known.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Addition,
    /// It cannot hold with what came before. Without reasons, its conclusion is known already.
    Conflict,
    /// Its reasons deny what came before outright, so its conclusion need not be written.
    Denial,
    /// It follows from all that came before, rather than from the last of that.
    Summary,
}

#[derive(Clone, PartialEq)]
pub enum Assertion {
    Roles(Vec<PlayerRole>),
    Text(String),
}

impl Assertion {
    pub fn role(role: PlayerRole) -> Self {
        Self::Roles(vec![role])
    }

    pub fn each(roles: Vec<PlayerRole>) -> Vec<Self> {
        roles.into_iter().map(Self::role).collect()
    }

    pub fn roles(&self) -> Option<&[PlayerRole]> {
        if let Self::Roles(roles) = self { Some(roles) } else { None }
    }
}

impl Link {
    /// What it takes as known.
    fn recalled(&mut self) -> impl Iterator<Item = &mut Vec<PlayerRole>> {
        let is_recalled = self.turn == Some(Turn::Conflict) && self.reasons.is_empty();
        let all = self.reasons.iter_mut().chain(is_recalled.then_some(&mut self.conclusion));
        all.filter_map(|it| if let Assertion::Roles(roles) = it { Some(roles) } else { None })
    }
}

impl Inference {
    pub fn add(&mut self, reasons: Vec<Assertion>, conclusion: Assertion) {
        self.links.push(Link { turn: None, reasons, conclusion, note: None });
    }

    /// Adds the link that concludes new roles.
    pub fn conclude(&mut self, reasons: Vec<Assertion>, roles: Vec<PlayerRole>) {
        let turn = (!reasons.is_empty() && !self.links.is_empty()).then_some(Turn::Addition);
        self.links.push(Link {
            turn,
            reasons,
            conclusion: Assertion::Roles(roles.clone()),
            note: None,
        });
        self.found = roles;
    }

    /// Marks the links from `start` on as the way to a conflict with those before.
    pub fn end_in_conflict(&mut self, start: usize) {
        let links = &mut self.links[start..];
        let goes_on = |pair: &[Link]| pair[1].reasons == [pair[0].conclusion.clone()];
        let conflict =
            links.len() - 1 - links.windows(2).rev().take_while(|it| goes_on(it)).count();
        links[0].turn = Some(Turn::Addition);
        links[conflict].turn = Some(Turn::Conflict);
        self.is_contradiction = true;
    }

    /// Gives the latest link a note, if there is one to give.
    pub fn annotate(&mut self, note: Option<impl Into<String>>) {
        if let Some(link) = self.links.last_mut() {
            link.note = note.map(Into::into).or(link.note.take());
        }
    }

    /// Gives as its reasons "Ann is a spy", where that is known, rather than "Ann is not a knight".
    pub fn strengthened(mut self, world: &World, known: &KnownRoles) -> Self {
        for roles in self.links.iter_mut().flat_map(Link::recalled) {
            *roles = roles.iter().flat_map(|&role| world.strongest(known, role)).collect();
            roles.dedup();
        }
        self.links.iter_mut().for_each(|link| link.reasons.dedup());
        self
    }

    /// The inferences that the end of a chain, or the `wanted` variables, rest on. The variables
    /// that those take as known join `wanted`.
    pub fn needed(chain: Vec<Self>, wanted: &mut FxHashSet<usize>) -> Vec<Self> {
        let mut needed = vec![];
        for mut inference in chain.into_iter().rev() {
            if !inference.found.is_empty() {
                inference.found.retain(|role| wanted.contains(&role.player));
                let Some(last) = inference.links.last_mut().filter(|_| !inference.found.is_empty())
                else {
                    continue;
                };
                last.conclusion = Assertion::Roles(inference.found.clone());
            }
            let given = inference.links.iter_mut().flat_map(Link::recalled).flatten();
            wanted.extend(given.map(|role| role.player));
            needed.push(inference);
        }
        needed.reverse();
        needed
    }
}
