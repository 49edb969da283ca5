//! The tree of a statement → LaTeX that needs no more packages than judges' templates load.

use pulldown_cmark::Alignment;

use super::node::{Element, ProseNode, plain_text};
use super::symbols::with_symbols;
use crate::emit::Markup;

/// How many lists and quotations LaTeX can nest. Deeper ones are indented paragraphs.
const DEEPEST_LIST: usize = 4;
/// About how many characters fit on a line.
const LINE_CHARACTERS: usize = 80;
const LINE_BREAK: &str = "\\mbox{}\\newline\n";

pub fn in_latex(nodes: &[ProseNode]) -> String {
    all(nodes, 0)
}

pub fn latex_text(text: &str) -> String {
    let lines: Vec<_> =
        text.split('\n').map(|line| Markup::Latex.escaped(&line.replace('\t', " "))).collect();
    with_symbols(&lines.join("\n").replace('`', "\\textasciigrave{}"))
}

/// The nodes lie within `depth` lists.
fn all(nodes: &[ProseNode], depth: usize) -> String {
    let mut latex = String::new();
    for node in nodes {
        if node.is_blank() && latex.ends_with("\n\n") {
            continue;
        }
        if node.is_block() && !latex.is_empty() && !latex.ends_with("\n\n") {
            latex += "\n\n";
        }
        latex += &one(node, depth);
    }
    latex
}

fn one(node: &ProseNode, depth: usize) -> String {
    match node {
        ProseNode::Text(text) => latex_text(text),
        ProseNode::CodeBlock(text) => {
            let lines: Vec<_> =
                text.lines().map(|line| format!("\\mbox{{}}{}", code(line))).collect();
            environment("flushleft", &lines.join("\\\\\n"), depth.min(DEEPEST_LIST - 1))
        }
        ProseNode::Math(equation) => equation.latex.clone(),
        ProseNode::Picture(picture) => {
            let share = f64::from(picture.percent) / 100.0;
            format!("\\includegraphics[width={share}\\linewidth]{{{}}}", picture.file_name())
        }
        ProseNode::LineBreak => LINE_BREAK.into(),
        ProseNode::Rule => "\\noindent\\hrulefill\n\n".into(),
        ProseNode::Element(kind, children) => element(kind, children, depth),
    }
}

fn element(kind: &Element, children: &[ProseNode], depth: usize) -> String {
    let command = |name: &str| format!("\\{name}{{{}}}", all(children, depth));
    match kind {
        Element::Paragraph | Element::Item => all(children, depth).trim().to_owned() + "\n\n",
        Element::Heading(..=2) => command("section*") + "\n\n",
        Element::Heading(_) => command("subsection*") + "\n\n",
        Element::Quote => environment("quote", &all(children, depth + 1), depth),
        Element::Centered => environment("center", &all(children, depth), 0),
        Element::List(first) => list(*first, children, depth),
        Element::Table(columns) => table(columns, children, depth),
        Element::Row | Element::Cell => all(children, depth),
        Element::Emphasis => command("emph"),
        Element::Strong => command("textbf"),
        Element::Struck => command("sout"),
        Element::Underlined => command("underline"),
        Element::Subscript => command("textsubscript"),
        Element::Superscript => command("textsuperscript"),
        Element::Code => match children {
            [ProseNode::Text(text)] => code(text),
            _ => command("texttt"),
        },
        Element::Link(address) => command(&format!("href{{{}}}", url(address))),
    }
}

fn environment(name: &str, body: &str, depth: usize) -> String {
    let body = body.trim();
    if depth < DEEPEST_LIST {
        format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}\n\n")
    } else {
        format!("{body}\n\n")
    }
}

/// A line that is wider than the page may break anywhere.
fn code(line: &str) -> String {
    let characters: Vec<_> = line.replace('\t', "    ").chars().collect();
    let piece_length = if characters.len() > LINE_CHARACTERS { 4 } else { LINE_CHARACTERS };
    let pieces = characters.chunks(piece_length).map(|piece| {
        let piece = latex_text(&String::from_iter(piece));
        piece.replace(' ', "\\ ").replace('\'', "\\textquotesingle{}")
    });
    format!("\\texttt{{{}}}", pieces.collect::<Vec<_>>().join("\\allowbreak{}"))
}

fn list(first: Option<u64>, items: &[ProseNode], depth: usize) -> String {
    let name = match first {
        None => "itemize",
        Some(1) => "enumerate",
        Some(_) => "description",
    };
    let item = |(at, item): (u64, &ProseNode)| {
        let label = first.map_or("\\textbullet{}".into(), |first| format!("{}.", first + at));
        let start = if depth >= DEEPEST_LIST {
            format!("\\noindent\\hspace*{{{}em}}{label}", 2 * (depth - DEEPEST_LIST) + 1)
        } else if name == "description" {
            format!("\\item[{label}]")
        } else {
            "\\item{}".into()
        };
        let end = if depth + 1 >= DEEPEST_LIST { "\n\n" } else { "\n" };
        format!("{start} {}{end}", one(item, depth + 1).trim())
    };
    if items.is_empty() {
        return String::new();
    }
    environment(name, &(0..).zip(items).map(item).collect::<String>(), depth)
}

fn table(columns: &[Alignment], rows: &[ProseNode], depth: usize) -> String {
    let mut widths = vec![4; columns.len()];
    let mut body = String::new();
    for row in rows {
        let ProseNode::Element(_, cells) = row else { continue };
        for (width, cell) in widths.iter_mut().zip(cells) {
            let length = plain_text(std::slice::from_ref(cell)).chars().count();
            *width = length.clamp(*width, LINE_CHARACTERS);
        }
        let cells: Vec<_> = cells.iter().map(|cell| one(cell, depth)).collect();
        body += &format!("{} \\\\ \\hline\n", cells.join(" & "));
    }
    // Only a column of a fixed width can break its lines.
    let total: usize = widths.iter().sum();
    let must_break = total > LINE_CHARACTERS || body.contains(LINE_BREAK) || body.contains("\\[");
    let room = (0.98 - 0.03 * columns.len() as f64).max(0.3);
    let column = |(alignment, width): (&Alignment, &usize)| match alignment {
        _ if must_break => format!("p{{{:.2}\\linewidth}}|", room * *width as f64 / total as f64),
        Alignment::None | Alignment::Left => "l|".into(),
        Alignment::Center => "c|".into(),
        Alignment::Right => "r|".into(),
    };
    let layout: String = columns.iter().zip(&widths).map(column).collect();
    environment(
        "center",
        &format!("\\begin{{tabular}}{{|{layout}}}\n\\hline\n{body}\\end{{tabular}}"),
        0,
    )
}

fn url(address: &str) -> String {
    let spelled = |byte: u8| match char::from(byte) {
        c @ ('%' | '#' | '&') => format!("\\{c}"),
        c if c.is_ascii_alphanumeric() || "-._:/?@!()*+,;=".contains(c) => c.into(),
        _ => format!("\\%{byte:02X}"),
    };
    address.bytes().map(spelled).collect()
}
