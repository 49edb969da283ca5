//! Applies the meanings to the nodes of a statement, and so builds a game.

use std::{mem, ptr};

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::evaluation::Situation;
use super::game_builder::GameBuilder;
use super::operand::{Operand, TruthValue};
use super::stencil::{stamp, stencil_of};
use super::symbolic::{Claim, Symbolic};
use super::whole::Whole;
use crate::diagnostic::{Diagnostic, Result};
use crate::expr::Op;
use crate::liars::circuit::Lit;
use crate::liars::language::{Meaning, Node, NodeKind, StatementLanguage};
use crate::liars::term::bracketed_part;
use crate::liars::world::World;

/// A game being built from statements. Its roles are honest, liar and perhaps a free one.
pub struct Lowering<'a> {
    language: &'a StatementLanguage,
    pub builder: GameBuilder,
    huge: Vec<Whole>,
    /// Statements of one plain operand, by it and their meaning's address, since games repeat them.
    known: FxHashMap<(usize, Operand), TruthValue>,
    /// Whose line is being lowered.
    pub speaker: Option<usize>,
    /// A stencil has no words, and knows only two roles.
    uses_stencils: bool,
    wires: Vec<Lit>,
    stack: Vec<Operand>,
    /// How many operands were on the stack before each node.
    heights: Vec<usize>,
}

impl<'a> Lowering<'a> {
    pub fn new(language: &'a StatementLanguage, world: World, is_explained: bool) -> Self {
        Self {
            language,
            uses_stencils: !is_explained && world.has_two_plain_roles(),
            wires: vec![],
            builder: GameBuilder::new(world, is_explained),
            speaker: None,
            huge: vec![],
            known: FxHashMap::default(),
            stack: vec![],
            heights: vec![],
        }
    }

    /// Works through the nodes of one line, and gives the operands that no form took.
    /// `bind` gives each node that is neither a form nor a group its operand.
    pub fn lower(
        &mut self,
        text: &str,
        nodes: &[Node],
        mut bind: impl FnMut(&mut Self, &Node) -> Result<Operand>,
    ) -> Result<&[Operand]> {
        let mut stack = mem::take(&mut self.stack);
        stack.clear();
        self.heights.clear();
        for (at, node) in nodes.iter().enumerate() {
            let placed = |error: Diagnostic| error.spanning(node.span());
            self.heights.push(stack.len());
            match node.kind {
                NodeKind::Form(form) => {
                    let meaning = &self.language.meanings[usize::from(form)];
                    let first = stack.len().saturating_sub(meaning.takes.len());
                    let statement = self.apply(meaning, &stack[first..]).map_err(placed)?;
                    if meaning.is_added && self.builder.is_explained() {
                        let words = self.words_of(text, &nodes[..=at], first);
                        self.builder.quote_statement(statement, format!("\"{words}\""));
                    }
                    stack.truncate(first);
                    stack.push(Operand::Statement(statement));
                }
                NodeKind::Players => {
                    let inside =
                        nodes[..at].iter().rev().take_while(|inner| inner.start >= node.start);
                    let first = self.heights[at - inside.count()].min(stack.len());
                    let group = self.gather(&stack[first..]);
                    stack.truncate(first);
                    stack.push(group);
                }
                NodeKind::Player | NodeKind::Number | NodeKind::Prose(_) => {
                    stack.push(bind(self, node).map_err(placed)?);
                }
            }
        }
        self.stack = stack;
        Ok(&self.stack)
    }

    /// The words of the last of the `nodes`, from its operand at this `height` of the stack.
    fn words_of(&self, text: &str, nodes: &[Node], height: usize) -> String {
        let own = &nodes[self.heights.iter().rposition(|&it| it <= height).unwrap_or(0)..];
        let spans = own.iter().map(|node| node.span());
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        bracketed_part(text, span.unwrap_or_default())
    }

    fn gather(&mut self, operands: &[Operand]) -> Operand {
        let mut members = vec![];
        for operand in operands {
            match *operand {
                Operand::Player(player) => members.push(player),
                Operand::Players(group) => members.extend(&self.builder.groups[group]),
                Operand::Number(_)
                | Operand::Huge(_)
                | Operand::Role(_)
                | Operand::Statement(_) => {}
            }
        }
        Operand::Players(self.builder.group(members))
    }

    pub fn number(&mut self, digits: &str) -> Result<Operand> {
        if let Ok(number) = digits.parse() {
            return Ok(Operand::Number(number));
        }
        let number: BigInt =
            digits.parse().map_err(|_| Diagnostic::input("expected a whole number"))?;
        self.huge.push(number.into());
        Ok(Operand::Huge(self.huge.len() - 1))
    }

    pub fn remark(&mut self, speaker: usize, statement: TruthValue) {
        let allowed = [statement.truth, statement.falsity, Lit::TRUE];
        let roles = self.builder.game.world.conducts.len();
        let said = statement.conditions(&self.builder).cloned();
        self.builder.remark(speaker, statement.truth, &allowed[..roles], said);
    }

    /// The claim that just so many people have a role.
    pub fn census(&mut self, role: usize, number: usize) -> Result<Claim> {
        let world = &self.builder.game.world;
        let lits =
            (0..world.people).map(|person| world.has(person, world.role(role)).lit()).collect();
        let count = self.builder.count(lits, 0);
        self.builder.operate(Op::Equal, count, Symbolic::known(number)).map(Symbolic::claim)
    }

    /// The statement that a form makes of its operands.
    pub fn apply(&mut self, meaning: &Meaning, operands: &[Operand]) -> Result<TruthValue> {
        meaning.check_operands(operands.iter().map(|operand| operand.kind()))?;
        meaning.check_roles(self.builder.game.world.conducts.len())?;
        if self.uses_stencils
            && let Some(stencil) = meaning.stencil.get_or_init(|| stencil_of(meaning))
        {
            return Ok(stamp(stencil, operands, &mut self.builder.game.circuit, &mut self.wires));
        }
        let key = match *operands {
            [only] if meaning.is_repeatable && !self.builder.is_explained() => {
                (ptr::from_ref(meaning).addr(), only)
            }
            _ => return self.evaluate(meaning, operands),
        };
        if let Some(&statement) = self.known.get(&key) {
            return Ok(statement);
        }
        let statement = self.evaluate(meaning, operands)?;
        self.known.insert(key, statement);
        Ok(statement)
    }

    fn evaluate(&mut self, meaning: &Meaning, operands: &[Operand]) -> Result<TruthValue> {
        let situation =
            Situation { operands, huge: &self.huge, speaker: self.speaker, ..Situation::default() };
        self.builder.statement(meaning, situation)
    }
}
