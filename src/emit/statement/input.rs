//! The format, as a list of its lines.

use minijinja::args;

use super::formulas::{Typesetter, symbol};
use super::markup::{Bullet, Markup};
use super::sentences::say;
use crate::diagnostic::capitalised;
use crate::number_words::NUMBER_WORDS;
use crate::plan::{
    Content, Count, End, Field, FieldId, FieldKind, Part, Plan, RecordId, Shape, Step,
};

pub struct InputWriter<'a> {
    pub plan: &'a Plan,
    /// "input" or "output".
    pub text: &'static str,
}

impl InputWriter<'_> {
    pub fn record(&self, id: RecordId) -> Vec<Bullet> {
        let mut bullets = vec![];
        for step in &self.plan.records[id].steps {
            match step {
                Step::Line(parts) => {
                    bullets.push(say("one_line", args!(self.contents(parts))).into());
                }
                Step::Tagged { tag, variants } => {
                    let inner = self.variants(*tag, variants);
                    bullets.push(Bullet { text: say("tagged_line", &[]), inner });
                }
                Step::Grid(id) => bullets.push(self.grid(*id).into()),
                Step::Record(inner) => bullets.extend(self.run(*inner)),
            }
        }
        bullets
    }

    /// A record as often as it comes, and what ends it.
    fn run(&self, id: RecordId) -> Vec<Bullet> {
        let record = &self.plan.records[id];
        let Some(count) = &record.count else { return self.record(id) };
        let number = self.count(count);
        let is_case = id == self.plan.case;
        let [i, _] = self.typesetter().subscripts();
        let (text, inner) = match &record.steps[..] {
            [Step::Line(parts)] => {
                (say("run_of_lines", args!(number, is_case, i, self.contents(parts))), vec![])
            }
            [Step::Tagged { tag, variants }] => (
                say("run_of_tagged_lines", args!(number, is_case, i)),
                self.variants(*tag, variants),
            ),
            _ => (say("run_of_blocks", args!(number, is_case, i)), self.record(id)),
        };
        let end = match count.end() {
            Some(End::Mark(mark)) => Some(say("end_at_mark", args!(Markup::Markdown.code(mark)))),
            Some(End::Blank) => Some(say("end_at_blank", args!(self.text))),
            Some(End::Eof) => Some(say("end_of_text", args!(self.text))),
            Some(End::Line { .. }) | None => None,
        };
        let mut bullets = vec![Bullet { text: capitalised(&text), inner }];
        bullets.extend(end.map(Bullet::from));
        bullets
    }

    fn variants(&self, tag: FieldId, variants: &[Vec<Part>]) -> Vec<Bullet> {
        let variant = |(index, parts): (usize, &Vec<Part>)| {
            let word = Markup::Markdown.code(&self.plan.fields[tag].spell(index as i128));
            Bullet::from(say("variant", args!(word, self.contents(parts))))
        };
        variants.iter().enumerate().map(variant).collect()
    }

    fn grid(&self, id: FieldId) -> String {
        let field = &self.plan.fields[id];
        let Shape::Grid { rows, width } = &field.shape else { unreachable!("the step is a grid") };
        let typesetter = self.typesetter();
        let [i, j] = typesetter.subscripts();
        let [rows, width] = [rows, width].map(|count| typesetter.number(count));
        say("grid", args!(rows, width, noun(field), typesetter.value(id), i, j))
    }

    /// What the parts of a line hold. It is empty if there are none.
    fn contents(&self, parts: &[Part]) -> String {
        let is_alike = |a: &Part, b: &Part| {
            let fields =
                a.field().zip(b.field()).map(|(a, b)| [a, b].map(|id| &self.plan.fields[id]));
            fields.is_some_and(|[a, b]| !a.is_array() && !b.is_array() && noun(a) == noun(b))
        };
        let values: Vec<_> = parts.chunk_by(is_alike).filter_map(|run| self.values(run)).collect();
        let mut fields = parts.iter().filter_map(Part::field);
        if fields.any(|id| self.plan.fields[id].next_starts.is_some())
            || parts.iter().any(|part| matches!(part.content, Content::Literal(_)))
        {
            return say("text", args!(self.form(parts), values));
        }
        say("listed", args!(values, "and"))
    }

    /// The line as it looks, with names in the place of values.
    fn form(&self, parts: &[Part]) -> String {
        let mut form = String::new();
        for (at, part) in parts.iter().enumerate() {
            if part.spaced && at > 0 {
                form.push(' ');
            }
            let shown = match &part.content {
                Content::Literal(text) => Markup::Markdown.code(text),
                Content::Field(id) if self.plan.fields[*id].is_array() => {
                    say("some_values", args!(symbol(&self.plan.fields[*id].name)))
                }
                Content::Field(id) => self.value(*id),
                Content::Record(_) => say("some_groups", &[]),
            };
            // Fields that touch share one formula, since `$$` would open a displayed one.
            match form.strip_suffix('$').zip(shown.strip_prefix('$')) {
                Some((before, after)) => form = format!("{before}{{}}{after}"),
                None => form += &shown,
            }
        }
        form
    }

    /// Some single values of one type, a row, or a record along the line.
    fn values(&self, run: &[Part]) -> Option<String> {
        let field = match run[0].content {
            Content::Literal(_) => return None,
            Content::Record(id) => return Some(self.along(id)),
            Content::Field(id) => &self.plan.fields[id],
        };
        if let Shape::Row(count) = &field.shape {
            let name = symbol(&field.name);
            return Some(say("row", args!(self.count(count), noun(field), name, self.mark(count))));
        }
        let names: Vec<_> = run.iter().filter_map(Part::field).map(|id| self.value(id)).collect();
        Some(say("singles", args!(noun(field), names, NUMBER_WORDS.get(run.len()).copied())))
    }

    fn along(&self, id: RecordId) -> String {
        let record = &self.plan.records[id];
        let contents = self.contents(record.first_line());
        let Some(count) = &record.count else { return contents };
        let [i, _] = self.typesetter().subscripts();
        say("groups", args!(self.count(count), i, contents, self.mark(count)))
    }

    /// `None` for a list that goes on until something ends it.
    fn count(&self, count: &Count) -> Option<String> {
        count.formula().map(|formula| self.typesetter().number(formula))
    }

    fn mark(&self, count: &Count) -> Option<String> {
        count.end().and_then(End::mark).map(|mark| Markup::Markdown.code(mark))
    }

    fn value(&self, id: FieldId) -> String {
        say("math", args!(self.typesetter().value(id)))
    }

    fn typesetter(&self) -> Typesetter<'_> {
        Typesetter::new(self.plan, None)
    }
}

fn noun(field: &Field) -> &'static str {
    match field.kind {
        _ if !field.keywords.is_empty() => "value",
        FieldKind::Number(numeric) if numeric.places > 0 => "real number",
        FieldKind::Number(_) | FieldKind::BigInt => "integer",
        FieldKind::Char(_) => "character",
        FieldKind::Word(_) | FieldKind::Choice(_) | FieldKind::Text(_) => "string",
    }
}
