//! Puts the sections of a statement together.

use minijinja::args;

use super::constraint_list::{constraints, without_repeats};
use super::constraints::{of_constraint, of_type};
use super::input::InputWriter;
use super::markup::{Bullet, Markup, heading, list};
use super::output::output_section;
use super::sentences::{SENTENCES, say};
use crate::diagnostic::Result;
use crate::plan::INPUT;
use crate::spec::Spec;

/// The title and the text of each section that has something to say.
pub fn statement(spec: &Spec) -> Result<Vec<(&'static str, String)>> {
    let plan = &spec.plan;
    let lists = [
        ("Input", InputWriter { plan, text: "input" }.record(INPUT)),
        ("Constraints", constraints(plan, plan.fields.indices(), of_type)),
        ("Subtasks", subtasks(spec)?),
    ];
    let section = |(title, bullets): (&'static str, Vec<Bullet>)| {
        let parts = args!(title, heading(title), list(&bullets));
        (title, SENTENCES.call_verbatim("section", parts))
    };
    let filled = lists.into_iter().filter(|(_, bullets)| !bullets.is_empty());
    let mut sections: Vec<_> = filled.map(section).collect();
    if spec.answer.is_some() {
        let place = sections.iter().take_while(|(title, _)| *title != "Subtasks").count();
        sections.insert(place, output_section(spec, false));
    }
    Ok(sections)
}

fn subtasks(spec: &Spec) -> Result<Vec<Bullet>> {
    let mut bullets = vec![];
    for (number, (name, keys)) in (1..).zip(spec.file.subtasks()) {
        let plan = spec.in_subtask(name.get_ref())?.plan;
        let added =
            plan.constraints.iter_enumerated().filter(|&(id, _)| plan.subtask_of(id).is_some());
        let inner = without_repeats(added.map(|(_, it)| of_constraint(&plan, &it.kind)));
        let name = Markup::Markdown.escaped(name.get_ref());
        let points = keys.points().map(|points| points.to_string());
        let text = say("subtask", args!(number, name, points, !inner.is_empty()));
        bullets.push(Bullet { text, inner });
    }
    Ok(bullets)
}
