//! Chooses the steps of a proof.

use std::collections::{BTreeSet, VecDeque};

use super::minimal::minimal;
use crate::liars::circuit::Lit;
use crate::liars::engine::{Deadline, Engine, TABLE_PLAYERS, Timed};
use crate::liars::formula::{KnownRoles, PlayerRole};
use crate::liars::game::Game;

/// Sets of up to this many remarks are tried in order of size, up to this many sets of each size.
const SMALL_STEP: usize = 3;
const MAX_SETS: usize = 5000;
/// Beyond that, the shortest step for one of this many players is taken.
const TARGETS: usize = 6;

/// These remarks, with the roles of these players from earlier steps, force one player's role.
#[derive(Debug, PartialEq)]
pub struct Deduction {
    pub player: usize,
    pub honest: bool,
    pub remarks: Vec<usize>,
    pub given: Vec<usize>,
}

/// Finds the smallest sets of remarks that force each role.
pub struct Prover<'a> {
    pub game: &'a Game,
    pub engine: &'a dyn Engine,
    pub deadline: Deadline,
    /// The players that each remark depends on.
    mentions: Vec<Vec<usize>>,
    /// The remarks that depend on each player.
    mentioned_in: Vec<Vec<usize>>,
}

/// Some remarks, and the role that they force.
struct ForcedRole {
    remarks: Vec<usize>,
    role: PlayerRole,
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, engine: &'a dyn Engine, deadline: Deadline) -> Timed<Self> {
        let mut mentions = vec![];
        let mut mentioned_in = vec![vec![]; game.circuit.variables];
        for (index, remark) in game.remarks.iter().enumerate() {
            deadline.check()?;
            let players = game.circuit.players_in(&[remark.allowed]);
            for &player in &players {
                mentioned_in[player].push(index);
            }
            mentions.push(players);
        }
        Ok(Self { game, engine, deadline, mentions, mentioned_in })
    }

    pub fn players_in(&self, remarks: &[usize]) -> Vec<usize> {
        let mut players: Vec<_> =
            remarks.iter().flat_map(|&remark| &self.mentions[remark]).copied().collect();
        players.sort_unstable();
        players.dedup();
        players
    }

    /// The literals which say that the remarks are allowed, and that the roles in them are as
    /// known.
    fn premises(
        &self,
        remarks: &[usize],
        players: &[usize],
        known: &KnownRoles,
    ) -> Timed<Vec<Lit>> {
        self.deadline.check()?;
        let roles =
            players.iter().filter_map(|&player| Some(Lit::honest(player).is(known[player]?)));
        Ok(remarks.iter().map(|&remark| self.game.remarks[remark].allowed).chain(roles).collect())
    }

    pub fn fits(&self, remarks: &[usize], known: &KnownRoles) -> Timed<bool> {
        self.engine.fits(&self.premises(remarks, &self.players_in(remarks), known)?)
    }

    /// The first unknown role that the remarks force.
    pub fn consequence(&self, remarks: &[usize], known: &KnownRoles) -> Timed<Option<PlayerRole>> {
        Ok(self.consequences(remarks, known)?.first().copied())
    }

    /// Every unknown role that the remarks force.
    pub fn consequences(&self, remarks: &[usize], known: &KnownRoles) -> Timed<Vec<PlayerRole>> {
        let mut players = self.players_in(remarks);
        let premises = self.premises(remarks, &players, known)?;
        players.retain(|&player| known[player].is_none() && self.game.world.is_spoken(player));
        if players.is_empty() {
            return Ok(vec![]);
        }
        let about: Vec<_> = players.iter().copied().map(Lit::honest).collect();
        let forced = self.engine.forced(&premises, &about)?.unwrap_or_default();
        let roles = players.into_iter().zip(forced);
        Ok(roles.filter_map(|(player, role)| Some(PlayerRole { player, honest: role? })).collect())
    }

    /// The fewest of the `known` roles with which the remarks cannot hold. A `supposed` one is free.
    pub fn needed(
        &self,
        remarks: &[usize],
        known: &KnownRoles,
        supposed: Option<PlayerRole>,
    ) -> Timed<Vec<usize>> {
        let mut candidates = self.players_in(remarks);
        candidates.retain(|&player| {
            known[player].is_some() && supposed.is_none_or(|role| role.player != player)
        });
        minimal(&candidates, &|players| {
            let mut premises = self.premises(remarks, players, known)?;
            if let Some(role) = supposed {
                premises.push(role.lit());
            }
            Ok(!self.engine.fits(&premises)?)
        })
    }

    /// Whether a remark is the rule that some cell has just one value, which goes without saying.
    pub fn is_one_value_rule(&self, remark: usize) -> bool {
        let game = self.game;
        game.is_rule(remark)
            && game.one_value_of(&self.mentions[remark]) == [game.remarks[remark].allowed]
    }

    /// Remarks of a contradictory game that cannot all hold, with none to spare.
    ///
    /// The rules that each cell has one value are taken last, so that no fact can stand in for one.
    pub fn clash(&self) -> Timed<Vec<usize>> {
        let game = self.game;
        let unknown = vec![None; game.circuit.variables];
        let is_one_value = |&remark: &usize| self.is_one_value_rule(remark);
        let (rules, others): (Vec<_>, Vec<_>) = (0..game.remarks.len()).partition(is_one_value);
        let clashes = |a: &[usize], b: &[usize]| Ok(!self.fits(&[a, b].concat(), &unknown)?);
        let mut clash = minimal(&others, &|others| clashes(others, &rules))?;
        clash.extend(minimal(&rules, &|rules| clashes(&clash, rules))?);
        clash.sort_unstable();
        Ok(clash)
    }

    /// Derives each role in `honest`, always by the simplest step that is at hand.
    pub fn steps(&self, honest: &KnownRoles) -> Timed<Vec<Deduction>> {
        let spoken = |(player, role): (usize, &Option<bool>)| {
            role.filter(|_| self.game.world.is_spoken(player))
        };
        let honest = &honest.iter().enumerate().map(spoken).collect::<Vec<_>>()[..];
        let mut known = vec![None; honest.len()];
        let mut steps = vec![];
        // The remarks that may force something alone, the simplest first.
        let by_size = |remark: usize| (self.mentions[remark].len(), remark);
        let mut untried: BTreeSet<_> = (0..self.mentions.len()).map(by_size).collect();
        while known != honest {
            let ForcedRole { remarks, role } = if let Some((_, remark)) = untried.pop_first() {
                let Some(role) = self.consequence(&[remark], &known)? else { continue };
                ForcedRole { remarks: vec![remark], role }
            } else if let Some(step) = self.small_step(&known)? {
                step
            } else {
                self.large_step(&known, honest)?
            };
            let given = self.needed(&remarks, &known, Some(role.opposite()))?;
            steps.push(Deduction { player: role.player, honest: role.honest, remarks, given });
            known[role.player] = Some(role.honest);
            untried.extend(self.mentioned_in[role.player].iter().copied().map(by_size));
        }
        Ok(steps)
    }

    fn unknown_in(&self, remark: usize, known: &KnownRoles) -> impl Iterator<Item = usize> {
        self.mentions[remark].iter().copied().filter(|&player| known[player].is_none())
    }

    /// The remarks that share an unknown player with `remark`.
    fn neighbours(&self, remark: usize, known: &KnownRoles) -> impl Iterator<Item = usize> {
        self.unknown_in(remark, known).flat_map(|player| &self.mentioned_in[player]).copied()
    }

    /// Grows sets of neighbouring remarks, one remark at a time, until one forces a role.
    fn small_step(&self, known: &KnownRoles) -> Timed<Option<ForcedRole>> {
        let mut is_open = vec![false; self.mentions.len()];
        let mut sets = BTreeSet::new();
        for (remark, is_open) in is_open.iter_mut().enumerate() {
            *is_open = (1..=TABLE_PLAYERS).contains(&self.unknown_in(remark, known).count());
            if *is_open {
                sets.insert(vec![remark]);
            }
        }
        for _ in 1..SMALL_STEP {
            let mut larger = BTreeSet::new();
            for set in &sets {
                for more in set.iter().flat_map(|&remark| self.neighbours(remark, known)) {
                    if !is_open[more] || set.contains(&more) || larger.len() >= MAX_SETS {
                        continue;
                    }
                    let mut remarks = [&set[..], &[more]].concat();
                    remarks.sort_unstable();
                    if larger.insert(remarks.clone())
                        && let Some(role) = self.consequence(&remarks, known)?
                    {
                        // Some smaller sets may have gone untried.
                        return self.minimise(&remarks, known, role).map(Some);
                    }
                }
            }
            sets = larger;
        }
        Ok(None)
    }

    fn large_step(&self, known: &KnownRoles, honest: &KnownRoles) -> Timed<ForcedRole> {
        let unknown = (0..known.len()).filter(|&player| known[player].is_none());
        let targets =
            unknown.filter_map(|player| Some(PlayerRole { player, honest: honest[player]? }));
        let mut steps = vec![];
        for target in targets.take(TARGETS) {
            // The nearest and simplest remarks come first, and so are the ones that stay.
            let mut remarks = self.remarks_near(target.player, known);
            remarks.sort_by_key(|&remark| self.mentions[remark].len() > TABLE_PLAYERS);
            steps.push(self.minimise(&remarks, known, target)?);
        }
        let shortest = steps.into_iter().min_by_key(|step| step.remarks.len());
        Ok(shortest.expect("some forced role is still unknown"))
    }

    /// The remarks that are linked to a player through unknown players, breadth first.
    pub fn remarks_near(&self, start: usize, known: &KnownRoles) -> Vec<usize> {
        let mut queue = VecDeque::from([start]);
        let mut seen_players = vec![false; known.len()];
        let mut seen_remarks = vec![false; self.mentions.len()];
        let mut remarks = vec![];
        while let Some(player) = queue.pop_front() {
            for &remark in &self.mentioned_in[player] {
                if seen_remarks[remark] {
                    continue;
                }
                seen_remarks[remark] = true;
                remarks.push(remark);
                for other in self.unknown_in(remark, known) {
                    if !seen_players[other] {
                        seen_players[other] = true;
                        queue.push_back(other);
                    }
                }
            }
        }
        remarks
    }

    /// Drops the remarks that are not needed to force `role`.
    fn minimise(
        &self,
        remarks: &[usize],
        known: &KnownRoles,
        role: PlayerRole,
    ) -> Timed<ForcedRole> {
        let mut supposed = known.to_vec();
        supposed[role.player] = Some(!role.honest);
        let mut remarks = minimal(remarks, &|remarks| Ok(!self.fits(remarks, &supposed)?))?;
        remarks.sort_unstable();
        Ok(ForcedRole { remarks, role })
    }
}
