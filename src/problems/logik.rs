//! The liar game, in the contest's Czech.

use super::{Case, Given, Holds, Need, Output, Problem};
use crate::diagnostic::{Diagnostic, Result};
use crate::liars::{Deadline, Duty, Game, Lowering, Names, Operand, OutOfTime, Verdict};

pub const PROBLEM: Problem = Problem {
    name: "logik",
    needs: &[Need::list("name", Holds::Word), Need::list("line", Holds::Text("line"))],
    solver: || Box::new(solve),
};

fn solve(case: &Case, out: &mut Output) -> Result<()> {
    let [declared, lines] = case.fields();
    let names = (0..declared.len()).map(|player| declared.column().text(player)).collect();
    let names = Names::new(names).map_err(|_| declared.duplicate())?;
    let game = game(&names, lines, case.is_strict())?;
    if !case.is_strict() {
        let verdict = Verdict::of(&game, &*game.engine(Deadline::after(case.settings.time_limit)));
        let verdict = verdict.map_err(|OutOfTime| case.at_end(Diagnostic::limit("undecided")))?;
        write_verdict(&verdict, &names.list, out);
    }
    Ok(())
}

fn game(names: &Names, lines: Given, exact: bool) -> Result<Game> {
    let language = lines.field().language().expect("the need is for a grammar");
    let mut lowering = Lowering::new(language, names.list.len());
    for (index, parsed) in lines.parsed.iter().enumerate() {
        let text = lines.text(index);
        let operands = lowering.lower(&parsed.nodes, |lowering, node| match node.duty {
            Duty::Number => lowering.number(&text[node.span()]).map(Some),
            _ => names.find(&text[node.span()], exact).map(|player| Some(Operand::Player(player))),
        });
        match *operands.map_err(|error| lines.place(index, error))? {
            [Operand::Player(speaker), Operand::Statement(statement)] => {
                lowering.remark(Some(speaker), statement)
            }
            _ => {
                return Err(lines.place(
                    index,
                    Diagnostic::usage(
                        "the grammar does not make a speaker and one statement of this line",
                    ),
                ));
            }
        }
    }
    Ok(lowering.game)
}

fn write_verdict(verdict: &Verdict, names: &[&str], out: &mut Output) {
    match verdict {
        Verdict::Consistent { honest, .. } if honest.iter().all(Option::is_none) => {
            out.text("Neda se nic zjistit.\n")
        }
        Verdict::Consistent { honest, .. } => {
            names.iter().zip(honest).fold(out, |out, (name, role)| match role {
                Some(true) => out.text(name).text(" je poctivec.\n"),
                Some(false) => out.text(name).text(" je lhar.\n"),
                None => out,
            })
        }
        Verdict::Contradictory { suspects } => {
            match &suspects.iter().map(|&player| names[player]).collect::<Vec<_>>()[..] {
                [] => out.text("Pravidla porusilo vice hracu.\n"),
                [loser] => out.text(loser).text(" prohral.\n"),
                several => out
                    .text("Prohral nektery z techto hracu: ")
                    .text(&several.join(", "))
                    .text(".\n"),
            }
        }
    };
}
