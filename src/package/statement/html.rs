//! The tree of a statement → HTML that loads nothing and runs nothing.

use pulldown_cmark::Alignment;

use super::node::{Element, ProseNode};
use crate::diagnostic::visible;

pub fn in_html(nodes: &[ProseNode]) -> String {
    nodes.iter().map(one).collect()
}

pub fn html_text(text: &str) -> String {
    let spelled = |character| match character {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        '\n' | '\t' => character.into(),
        _ => visible(&character.to_string()),
    };
    text.chars().map(spelled).collect()
}

fn one(node: &ProseNode) -> String {
    match node {
        ProseNode::Text(text) => html_text(text),
        // Browsers drop the first line break, which would otherwise be the text's own.
        ProseNode::CodeBlock(text) => format!("<pre>\n{}</pre>\n", html_text(text)),
        ProseNode::Math(equation) => equation.mathml.clone(),
        ProseNode::Picture(picture) => format!(
            r#"<img alt="{}" style="width: {}%" src="{}">"#,
            html_text(&picture.description),
            picture.percent,
            picture.data_uri()
        ),
        ProseNode::LineBreak => "<br>\n".into(),
        ProseNode::Rule => "<hr>\n".into(),
        ProseNode::Element(kind, children) => element(kind, children),
    }
}

fn element(kind: &Element, children: &[ProseNode]) -> String {
    let end = if kind.is_inline() { "" } else { "\n" };
    let tag_with = |name: &str, attribute: &str| {
        format!("<{name}{attribute}>{}</{name}>{end}", in_html(children))
    };
    let tag = |name| tag_with(name, "");
    match kind {
        Element::Paragraph => tag("p"),
        Element::Heading(level) => tag_with(&format!("h{}", level.min(&6)), ""),
        Element::Quote => tag("blockquote"),
        Element::Centered => tag_with("div", r#" style="text-align: center""#),
        Element::List(None) => tag("ul"),
        Element::List(Some(first)) => tag_with("ol", &format!(r#" start="{first}""#)),
        Element::Item => tag("li"),
        Element::Table(columns) => table(columns, children),
        Element::Row | Element::Cell => in_html(children),
        Element::Emphasis => tag("em"),
        Element::Strong => tag("strong"),
        Element::Struck => tag("s"),
        Element::Underlined => tag("u"),
        Element::Subscript => tag("sub"),
        Element::Superscript => tag("sup"),
        Element::Code => tag("code"),
        Element::Link(address) => tag_with("a", &format!(r#" href="{}""#, html_text(address))),
    }
}

fn table(columns: &[Alignment], rows: &[ProseNode]) -> String {
    let mut html = String::from("<table>\n");
    for (at, row) in rows.iter().enumerate() {
        let ProseNode::Element(_, cells) = row else { continue };
        let name = if at == 0 { "th" } else { "td" };
        let cells = cells.iter().zip(columns).map(|(cell, alignment)| {
            let side = match alignment {
                Alignment::None | Alignment::Left => "left",
                Alignment::Center => "center",
                Alignment::Right => "right",
            };
            format!(r#"<{name} style="text-align: {side}">{}</{name}>"#, one(cell).trim())
        });
        html += &format!("<tr>{}</tr>\n", cells.collect::<String>());
    }
    html + "</table>\n"
}
