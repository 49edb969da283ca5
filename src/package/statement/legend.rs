//! The whole statement in LaTeX: the setter's words, with the sections that come from the spec.

use minijinja::context;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::diagnostic::{Result, visible};
use crate::emit::{Markup, statement};
use crate::spec::Spec;
use crate::template_file::TemplateFile;

const LATEX: Markup = Markup::Latex;
static STATEMENT: TemplateFile = TemplateFile::new(include_str!("problem.tex.jinja"));

/// The spec's sections go before the legend's own "Output", and yield to one of the same title.
pub fn statement_in_latex(
    spec: &Spec,
    markdown: Option<&str>,
    is_interactive: bool,
) -> Result<String> {
    let legend = match markdown {
        Some(markdown) => from_markdown(markdown),
        None => from_plain_text(spec.file.task.as_deref().unwrap_or("")),
    };
    let heading = |title| LATEX.heading(title);
    let mut sections = statement(spec, LATEX)?;
    // The contestant never sees what the interactor reads.
    sections.retain(|&(title, _)| {
        !(legend.contains(&heading(title)) || title == "Input" && is_interactive)
    });
    let sections: Vec<_> = sections.into_iter().map(|(_, text)| text).collect();
    let split = ["Output", "Interaction"].iter().find_map(|title| legend.find(&heading(title)));
    let (before, after) = legend.split_at(split.unwrap_or(legend.len()));
    let title = LATEX.escaped(&spec.file.title);
    let plain_title = visible(&spec.file.title);
    let text = STATEMENT.render(context!(title, plain_title, before, sections, after));
    Ok(text.trim_end().to_owned() + "\n")
}

fn from_plain_text(text: &str) -> String {
    text.trim()
        .lines()
        .map(|line| LATEX.escaped(&line.replace('\t', " ")) + "\n")
        .collect::<String>()
        + "\n"
}

/// Mathematics between dollars is LaTeX already. All else is text.
fn from_markdown(markdown: &str) -> String {
    let mut latex = String::new();
    let mut is_code = false;
    // A title at the start is the problem's name again.
    let mut is_title = false;
    let mut is_first_cell = false;
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        let piece = match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if latex.is_empty() => {
                is_title = true;
                continue;
            }
            Event::End(TagEnd::Heading(_)) if is_title => {
                is_title = false;
                continue;
            }
            _ if is_title => continue,
            Event::Start(Tag::TableCell) => {
                if std::mem::take(&mut is_first_cell) { "" } else { " & " }.into()
            }
            Event::Start(tag) => {
                is_code = matches!(tag, Tag::CodeBlock(_));
                is_first_cell = matches!(tag, Tag::TableHead | Tag::TableRow);
                opening(&tag)
            }
            Event::End(tag) => {
                is_code = false;
                closing(tag).into()
            }
            Event::Text(text) if is_code => {
                text.lines().map(|line| format!("\\mbox{{{}}}\\par\n", LATEX.code(line))).collect()
            }
            Event::Text(text)
            | Event::Html(text)
            | Event::InlineHtml(text)
            | Event::FootnoteReference(text) => LATEX.escaped(&text.replace(['\n', '\t'], " ")),
            Event::Code(text) => LATEX.code(&text),
            Event::InlineMath(math) => format!("${math}$"),
            Event::DisplayMath(math) => format!("\\[{math}\\]"),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\newline\n".into(),
            Event::Rule | Event::TaskListMarker(_) => "\n\n".into(),
        };
        latex += &piece;
    }
    latex
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the other tags add nothing to their text")]
fn opening(tag: &Tag) -> String {
    match tag {
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "\\section*{",
        Tag::Heading { .. } => "\\subsection*{",
        Tag::BlockQuote(_) | Tag::CodeBlock(_) => "\\begin{quote}\n",
        Tag::List(None) => "\\begin{itemize}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::Item => "\\item{} ",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::Table(columns) => {
            return format!("\\begin{{tabular}}{{{}}}\n", "l".repeat(columns.len()));
        }
        _ => "",
    }
    .into()
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the other tags add nothing to their text")]
fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::BlockQuote(_) | TagEnd::CodeBlock => "\\end{quote}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::TableHead => " \\\\ \\hline\n",
        TagEnd::TableRow => " \\\\{}\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mathematics_passes_as_latex() {
        let latex = from_markdown("# Title\n\n*50%* of $a_i$ \\input{x}\n\n## Output\n\n`a_b`");
        let expected = "\\emph{50\\%} of $a_i$ \\textbackslash{}input\\{x\\}\n\n\\section*{Output}\n\n\\texttt{a\\_b}\n\n";
        assert_eq!(latex, expected);
    }
}
