//! A spec's format and constraints in words, for `show`.

use super::*;
use crate::diagnostic::join;

impl Spec {
    /// Each record with its lines, in reading order.
    pub fn describe_format(&self) -> Vec<String> {
        let records = self.plan.groups.iter().filter_map(|group| {
            Some((&group.name, self.file.format.get_ref().get(group.name.as_str())?))
        });
        let rows = records.map(|(name, lines)| {
            let lines = lines.iter().map(|line| {
                if line.get_ref().trim().is_empty() { "(a blank line)" } else { line.get_ref() }
            });
            (name.clone(), lines.map(String::from).collect())
        });
        table(rows.collect())
    }

    pub fn describe_constraints(&self) -> Vec<String> {
        let plan = &self.plan;
        let fields = (0..plan.fields.len())
            .map(|id| (plan.fields[id].name.clone(), vec![self.describe_field(id).join("; ")]));
        let lists = plan.groups.iter().flat_map(|group| {
            let shared = group.rules.iter().filter(|rule| rule.fields().len() > 1);
            shared.map(|rule| (group.name.clone(), vec![self.describe_rule(rule)]))
        });
        let bits = self.file.output.bits.map(|bits| {
            ("answer".into(), vec![format!("every number fits a signed {bits}-bit integer")])
        });
        table(fields.chain(lists).chain(bits).collect())
    }

    fn describe_field(&self, id: FieldId) -> Vec<String> {
        let (plan, field) = (&self.plan, &self.plan.fields[id]);
        let mut facts = vec![match &field.kind {
            Kind::Number(Numeric { signed: false, .. }) => "unsigned integer".into(),
            Kind::Number(Numeric { places: 0, .. }) => "integer".into(),
            Kind::Number(Numeric { places, .. }) => {
                format!("decimal with {}", crate::diagnostic::counted(*places as usize, "place"))
            }
            Kind::Char(alphabet) => format!("character of `{}`", alphabet.text),
            Kind::Word(word) => word
                .alphabet
                .as_ref()
                .map_or("word".into(), |alphabet| format!("word of `{}`", alphabet.text)),
            Kind::Choice(words) => join(words, "or"),
            Kind::Text(None) => "text".into(),
            Kind::Text(Some(language)) => format!("text in {}", language.source.name),
        }];
        facts.extend(
            range(&field.bounds)
                .map(|range| if field.is_string() { format!("length {range}") } else { range }),
        );
        if let Kind::Word(word) = &field.kind {
            facts.extend(word.pattern.iter().map(|pattern| format!("matches {}", pattern.text)));
            facts.extend(
                (!word.except.is_empty()).then(|| format!("not {}", join(&word.except, "or"))),
            );
            facts.extend(word.distinct_chars.then(|| "no character twice".into()));
        }
        let rules = field.rules.iter().chain(plan.groups.iter().flat_map(|group| &group.rules));
        facts.extend(
            rules.filter(|rule| rule.fields() == [id]).map(|rule| self.describe_rule(rule)),
        );
        let conditions = plan
            .fields
            .iter()
            .flat_map(|field| &field.conditions)
            .filter(|condition| condition.owner == id);
        facts.extend(conditions.map(|condition| condition.formula.text.clone()));
        if let Some(sum) = &field.sum {
            let within = sum.per.map(|group| {
                format!(" in each {}", plan.groups[group].name).replace("each input", "the input")
            });
            facts.extend(range(&sum.bounds).map(|range| {
                format!("{}{} is {range}", field.sum_name(), within.unwrap_or_default())
            }));
        }
        facts.extend(field.wrap.then(|| "may run over several lines".into()));
        facts.extend(
            (field.padding > 0).then(|| format!("up to {} spaces before each", field.padding)),
        );
        facts
    }

    fn describe_rule(&self, rule: &ListRule) -> String {
        let names = join(rule.fields().iter().map(|&id| &self.plan.fields[id].name), "and");
        match rule {
            ListRule::Distinct(fields) if fields.len() == 1 => "distinct".into(),
            ListRule::Distinct(_) => format!("no two agree in {names}"),
            ListRule::Permutation { .. } => "a permutation".into(),
            ListRule::Sorted(_, order) => order.name().into(),
            ListRule::Graph(graph) => {
                let traits = [
                    (graph.simple, " simple"),
                    (graph.connected, " connected"),
                    (graph.directed, " directed"),
                    (graph.acyclic, " acyclic"),
                ];
                let traits: String =
                    traits.into_iter().filter_map(|(holds, word)| holds.then_some(word)).collect();
                let kind = match (graph.acyclic && !graph.directed, graph.connected) {
                    (true, true) => " tree".into(),
                    (true, false) => " forest".into(),
                    (false, _) => format!("{traits} graph"),
                };
                format!(
                    "{names} are the edges of a{kind} on the nodes {} to {}",
                    graph.nodes[0].text, graph.nodes[1].text
                )
            }
        }
    }
}

fn range(bounds: &[Option<Formula>; 2]) -> Option<String> {
    Some(match bounds.each_ref().map(|bound| bound.as_ref().map(|bound| &bound.text)) {
        [Some(min), Some(max)] if min == max => format!("exactly {min}"),
        [Some(min), Some(max)] => format!("from {min} to {max}"),
        [Some(min), None] => format!("at least {min}"),
        [None, Some(max)] => format!("at most {max}"),
        [None, None] => return None,
    })
}

/// Names in one column and their lines in another. What is read in several places shows once.
fn table(rows: Vec<(String, Vec<String>)>) -> Vec<String> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let new_rows = rows.iter().enumerate().filter(|&(at, row)| !rows[..at].contains(row));
    let lines = new_rows.flat_map(|(_, (name, lines))| {
        lines.iter().enumerate().map(move |(at, line)| (if at == 0 { name } else { "" }, line))
    });
    lines.map(|(name, line)| format!("{name:width$}  {line}")).collect()
}
