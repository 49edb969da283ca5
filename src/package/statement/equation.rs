//! A piece of mathematics, in LaTeX and in MathML.

use std::sync::LazyLock;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::Content;
use pulldown_latex::{Event, Parser, ParserError, RenderConfig, Storage, push_mathml};
use regex::{Captures, Regex};

use super::symbols::{mathematics_for, with_symbols};
use crate::diagnostic::{Diagnostic, Result, quoted, visible};

/// The environments that start a display of their own.
pub const DISPLAYS: &str = r"(?:align|alignat|equation|gather|multline)\*?";
/// Commands that pages on the web know and LaTeX does not, or the reverse, with one that both know.
const SYNONYMS: [(&str, &str); 9] = [
    (r"\lt", "<"),
    (r"\gt", ">"),
    (r"\N", r"\mathbb{N}"),
    (r"\Z", r"\mathbb{Z}"),
    (r"\Q", r"\mathbb{Q}"),
    (r"\R", r"\mathbb{R}"),
    (r"\mbox", r"\text"),
    (r"\textnormal", r"\text"),
    (r"\emph", r"\textit"),
];
/// How a character is written among the words of a formula.
const ESCAPES: [(&str, &str); 17] = [
    (r"\textbackslash{}", "\\"),
    (r"\textasciicircum{}", "^"),
    (r"\textasciitilde{}", "~"),
    (r"\textless{}", "<"),
    (r"\textgreater{}", ">"),
    (r"\{", "{"),
    (r"\}", "}"),
    (r"\$", "$"),
    (r"\&", "&"),
    (r"\#", "#"),
    (r"\_", "_"),
    (r"\%", "%"),
    (r"\ ", "\u{a0}"),
    (r"\,", "\u{2009}"),
    // The parser writes a blank between symbols so.
    ("&nbsp;", "\u{a0}"),
    ("~", "\u{a0}"),
    ("{}", ""),
];

static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\\(?:[a-zA-Z]+|.)|%"));
static DISPLAY: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^\\begin\{{{DISPLAYS}\}}")));
static MATH_IN_WORDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(\\text[a-z]*\{)((?:[^{}$\\]|\\.)*)\$([^$]*)\$"));
static WORDS_OR_SYMBOL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(\\text[a-z]*\{[^{}]*\})|[^\x00-\x7f]"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[derive(Clone)]
pub struct Equation {
    pub source: String,
    /// With its delimiters.
    pub latex: String,
    pub mathml: String,
}

impl Equation {
    /// Only known commands pass, so a formula cannot make a judge's TeX read a file.
    pub fn new(source: &str, is_display: bool) -> Result<Self> {
        let source = source.trim();
        let common = in_common_commands(source)?;
        let is_environment = DISPLAY.is_match(&common);
        let mathml = mathml(&common, is_display || is_environment)?;
        let body = WORDS_OR_SYMBOL.replace_all(&common, |found: &Captures| {
            match found[0].chars().next().and_then(mathematics_for) {
                Some(mathematics) => format!("{mathematics} "),
                None if found.get(1).is_some() => with_symbols(&found[0]),
                None => format!("\\text{{{}}}", with_symbols(&found[0])),
            }
        });
        let latex = if is_environment {
            body.into()
        } else if !is_display {
            format!("${body}{}$", if body.is_empty() { "{}" } else { "" })
        } else {
            format!("\\[{body}\\]")
        };
        Ok(Self { source: source.into(), latex, mathml })
    }
}

fn in_common_commands(source: &str) -> Result<String> {
    if COMMAND.find_iter(source).any(|found| found.as_str() == "%") {
        return Err(Diagnostic::usage("`%` would hide the rest of this formula")
            .help(r"write `\%` for the sign, or `\bmod` for a remainder"));
    }
    let common = COMMAND.replace_all(source, |found: &Captures| {
        let synonym = SYNONYMS.iter().find(|(command, _)| *command == &found[0]);
        synonym.map_or(&found[0], |(_, common)| common).to_owned()
    });
    // TeX ends a formula at an empty line.
    let lines: Vec<_> = common.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut common = lines.join("\n");
    // The source was trimmed, which may have cut a final `\ ` in two.
    if common.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1 {
        common.push(' ');
    }
    while MATH_IN_WORDS.is_match(&common) {
        common = MATH_IN_WORDS.replace_all(&common, "${1}${2}}{${3}}${1}").into();
    }
    Ok(common)
}

fn mathml(latex: &str, is_display: bool) -> Result<String> {
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(latex, &storage).collect::<Result<_, _>>().map_err(refusal)?;
    let words: Vec<_> = events.iter().map(words_of).collect::<Result<_>>()?;
    let events = events.into_iter().zip(&words).map(|(event, words)| {
        Ok::<_, ParserError>(
            words.as_ref().map_or(event, |words| Event::Content(Content::Text(words))),
        )
    });
    let display_mode = if is_display { DisplayMode::Block } else { DisplayMode::Inline };
    let mut mathml = String::new();
    push_mathml(&mut mathml, events, RenderConfig { display_mode, ..RenderConfig::default() })
        .map_err(|error| Diagnostic::usage(format!("cannot show this formula: {error}")))?;
    Ok(mathml)
}

fn refusal(error: ParserError) -> Diagnostic {
    let text = error.to_string();
    let mut lines = text.lines().map(visible);
    let reason = lines.next().unwrap_or_default().replace("parsing error: ", "");
    Diagnostic::usage(format!("cannot read this formula: {reason}")).quoting(lines.collect())
}

/// The words of a `\text`, which the parser hands on with their commands unread.
fn words_of(event: &Event) -> Result<Option<String>> {
    if let Event::Content(Content::Function(name)) = event
        && name.contains(['<', '&', '\\'])
    {
        return Err(Diagnostic::usage(format!("{} cannot be an operator's name", quoted(name))));
    }
    let Event::Content(Content::Text(text)) = event else { return Ok(None) };
    let mut rest = *text;
    let mut words = String::new();
    while let Some(character) = rest.chars().next() {
        if let Some((escape, plain)) = ESCAPES.iter().find(|(escape, _)| rest.starts_with(escape)) {
            words += plain;
            rest = &rest[escape.len()..];
        } else if "\\$^_#&".contains(character) {
            let message = format!("cannot show {} among the words of a formula", quoted(rest));
            return Err(
                Diagnostic::usage(message).help(r"write it outside the `\text`, or escape it")
            );
        } else {
            words.extend(Some(character).filter(|c| !"{}".contains(*c)));
            rest = &rest[character.len_utf8()..];
        }
    }
    Ok(Some(words))
}
