//! What a form means: a table of the meanings file, type-checked.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use toml::Spanned;

use super::operand_type::Type;
use super::operands::Operands;
use crate::diagnostic::{Diagnostic, Result, Source, quoted};
use crate::expr::Expr;
use crate::liars::circuit::{Circuit, Lit};
use crate::liars::term::{GameResolver, GameSymbol, GameTerm, Sort};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct MeaningTable {
    takes: Option<Spanned<String>>,
    true_if: Spanned<String>,
    false_if: Option<Spanned<String>>,
    #[serde(default)]
    phrases: Vec<String>,
}

pub struct Meaning {
    pub name: String,
    /// Where its `takes` is, or else its name.
    pub span: Range<usize>,
    pub takes: Vec<(String, Type)>,
    pub true_if: MeaningCondition,
    pub false_if: Option<MeaningCondition>,
    /// Whether a user added it, so that a proof has no words of its own for it.
    pub is_added: bool,
    /// Whether it takes whoever is not honest for a liar.
    needs_two_roles: bool,
    /// Whether it takes one plain operand, and means the same for it whoever says it.
    pub is_repeatable: bool,
    /// Worked out on first use. There is none if its gates differ from one use to the next.
    pub stencil: OnceLock<Option<Stencil>>,
    /// Ways to say it in a new puzzle, with `{operand}` for each operand.
    pub phrases: Vec<String>,
}

/// The gates that a meaning makes of stand-ins for its operands.
pub struct Stencil {
    pub circuit: Circuit,
    /// Where it is true, and where it is false.
    pub outputs: [Lit; 2],
}

/// A `true_if` or a `false_if`.
pub struct MeaningCondition {
    pub text: String,
    pub term: GameTerm,
}

impl Meaning {
    /// All the meanings of a file, in the order of their names.
    pub fn load_all(source: &Source) -> Result<Vec<Self>> {
        let tables: BTreeMap<Spanned<String>, MeaningTable> = source.parse_toml()?;
        tables.into_iter().map(|(name, table)| Self::new(source, name, table)).collect()
    }

    pub fn takes_any(&self, wanted: Type) -> bool {
        self.takes.iter().any(|(_, kind)| *kind == wanted)
    }

    fn new(source: &Source, name: Spanned<String>, table: MeaningTable) -> Result<Self> {
        let takes = match &table.takes {
            Some(text) => {
                parse_takes(text.get_ref()).map_err(|error| source.within(text, error))?
            }
            None => vec![],
        };
        let mut needs_two_roles = false;
        let mut condition = |text: &Spanned<String>| {
            let operands = Operands(&takes);
            let mut resolver = GameResolver::new(&operands, text.get_ref(), 0);
            let term = Expr::parse(text.get_ref())
                .and_then(|expr| resolver.of_sort(&expr, Sort::Truth))
                .map_err(|error| source.within(text, error))?;
            needs_two_roles |= resolver.needs_two_roles;
            Ok(MeaningCondition { text: text.get_ref().clone(), term: resolver.finish(term, 0..0) })
        };
        let true_if = condition(&table.true_if)?;
        let false_if = table.false_if.as_ref().map(condition).transpose()?;
        let names_speaker =
            |it: &MeaningCondition| it.term.has(|symbol| *symbol == GameSymbol::Speaker);
        Ok(Self {
            span: table.takes.map_or(name.span(), |text| text.span()),
            name: name.into_inner(),
            is_repeatable: matches!(takes[..], [(_, kind)] if kind != Type::Statement)
                && !false_if.iter().chain([&true_if]).any(names_speaker),
            takes,
            true_if,
            false_if,
            is_added: false,
            needs_two_roles,
            stencil: OnceLock::new(),
            phrases: table.phrases,
        })
    }

    /// Refuses operands of other types than it takes.
    pub fn check_operands(&self, given: impl Iterator<Item = Type>) -> Result<()> {
        if given.eq(self.takes.iter().map(|(_, kind)| *kind)) {
            return Ok(());
        }
        Err(Diagnostic::usage(format!(
            "the grammar does not give `{}` the operands that it takes",
            self.name
        )))
    }

    /// Refuses a game with so many roles if the meaning has no sense there.
    pub fn check_roles(&self, roles: usize) -> Result<()> {
        if roles > 2 && self.needs_two_roles {
            let error = Diagnostic::input("this has no clear sense where there is a third role");
            return Err(error.help("say who has which role"));
        }
        Ok(())
    }
}

/// Reads a list such as `h: player, v: statement`.
fn parse_takes(text: &str) -> Result<Vec<(String, Type)>> {
    let mut takes = vec![];
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let start = text.find(item).unwrap_or(0);
        let operand = parse_operand(item, &takes);
        takes.push(operand.map_err(|error| error.spanning(start..start + item.len()))?);
    }
    Ok(takes)
}

fn parse_operand(item: &str, earlier: &[(String, Type)]) -> Result<(String, Type)> {
    let Some((name, type_name)) = item.split_once(':') else {
        return Err(Diagnostic::usage("an operand is a name and a type, as in `v: statement`"));
    };
    let name = name.trim();
    let type_name = type_name.trim();
    let Some(kind) = Type::ALL.into_iter().find(|kind| kind.name() == type_name) else {
        return Err(Diagnostic::usage(format!("unknown type {}", quoted(type_name)))
            .suggest(type_name, Type::ALL.map(Type::name))
            .help("the types are number, player, players, role and statement"));
    };
    if earlier.iter().any(|(other, _)| other == name) {
        return Err(Diagnostic::usage(format!("two operands are called {}", quoted(name))));
    }
    Ok((name.into(), kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(takes: &str, true_if: &str) -> Result<Meaning> {
        let text = format!("[form]\ntakes = '{takes}'\ntrue_if = '{true_if}'");
        Ok(Meaning::load_all(&Source { name: "test.toml".into(), text })?.remove(0))
    }

    #[test]
    fn refuses_what_is_ill_typed() {
        for (takes, true_if, message) in [
            ("h: person", "true", "unknown type `person`"),
            ("h: player, h: number", "true", "two operands are called `h`"),
            ("h: player", "h", "expected a condition, but `h` is a person"),
            ("h: player", "honest(g)", "`g` is not one of the operands in `takes`"),
            ("h: player", "lies(h)", "unknown function `lies`"),
            ("n: number", "n + 1", "expected a condition, but `n + 1` is a whole number"),
            ("", "all(p in everyone, p)", "expected a condition, but `p` is a person"),
            ("n: number", "n > 0.5", "expected a whole number"),
        ] {
            assert_eq!(load(takes, true_if).err().expect(true_if).message, message);
        }
    }
}
