//! Takes the title and the samples out of a statement.

use std::sync::LazyLock;

use regex::Regex;

use super::plain_text::unescaped;
use super::sample_file::SampleFile;
use super::sections::{SectionKind, heading};

const FENCE: &str = "```";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

/// A line such as "Sample Input 2", once its markup is gone.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(sample|example)? ?[0-9]* ?(?:(input|入力例)|output|出力例) ?(?:for (?:the )?sample input)? ?([0-9]*) ?(?:copy)?$",
    )
});

pub struct StatementParts {
    pub title: Option<String>,
    pub samples: Vec<SampleFile>,
    /// The rest of the text.
    pub prose: String,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn holds_samples(statement: &str) -> bool {
    !take_apart(statement).samples.is_empty()
}

pub fn take_apart(text: &str) -> StatementParts {
    let opening = r"(?s)<pre[^<>]*>(?:<code[^<>]*>)?\n?(.*?)(?:</code>)?</pre>|\\begin\{(?:verbatim|lstlisting)\}\n?(.*?)\\end\{(?:verbatim|lstlisting)\}";
    let fenced = pattern(opening).replace_all(text, |found: &regex::Captures| {
        let html = found.get(1).map(|it| it.as_str());
        let inside = html.map_or_else(
            || found[2].into(),
            |it| if it.contains("<var>") { it.into() } else { without_tags(it) },
        );
        format!("\n{FENCE}\n{}\n{FENCE}\n", inside.trim_end())
    });
    let text = pattern(r"(?s)\\exmp\{(.*?)\}\{(.*?)\}%?")
        .replace_all(&fenced, "\n```input\n$1\n```\n```output\n$2\n```\n");
    let title =
        pattern(r"\\problemname\{([^{}]*)\}|\A\s*# +(.+)|<h1[^<>]*>([^<>]+)</h1>").captures(&text);
    let title = title.and_then(|found| {
        Some((found.get(0)?.range(), found.iter().skip(1).flatten().next()?.as_str().trim()))
    });
    let title = title.filter(|(_, title)| heading(title).is_none());
    let (start, end) = title.as_ref().map_or((0, 0), |(span, _)| (span.start, span.end));
    let rest = format!("{}{}", &text[..start], &text[end..]);
    let mut reader = SampleReader { lines: rest.lines().collect(), at: 0, is_among_samples: false };
    let mut parts = StatementParts {
        title: title.map(|it| it.1.into()),
        samples: vec![],
        prose: String::new(),
    };
    while let Some(&line) = reader.lines.get(reader.at) {
        match reader.sample() {
            Some((true, input)) => {
                let name = format!("sample {}", parts.samples.len() + 1);
                parts.samples.push(SampleFile { name, input, answer: None });
                parts.prose += "\nExample\n";
            }
            // A further output belongs to an explanation.
            Some((false, output)) => {
                if let Some(sample) = parts.samples.last_mut() {
                    sample.answer.get_or_insert(output);
                }
            }
            None => {
                reader.is_among_samples |= ["example", "examples", "sample", "samples"]
                    .contains(&label(line).trim_end_matches(|it: char| !it.is_alphabetic()));
                parts.prose += if line.trim_start().starts_with(FENCE) { "" } else { line };
                parts.prose += "\n";
                reader.at += 1;
            }
        }
    }
    parts
}

fn without_tags(html: &str) -> String {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| pattern("(<br ?/?>\n?|</div>\n?)|</?[a-zA-Z][^<>]*>"));
    unescaped(&TAG.replace_all(
        html,
        |found: &regex::Captures| if found.get(1).is_some() { "\n" } else { "" },
    ))
}

/// The words of a short line, in small letters.
fn label(line: &str) -> String {
    if line.len() > 200 {
        return String::new();
    }
    let text = if line.contains('<') { without_tags(line) } else { line.into() }.to_lowercase();
    let words = text.split(|it: char| !it.is_alphanumeric());
    let is_kept = |word: &&str| !["", "section", "subsection", "textbf"].contains(word);
    words.filter(is_kept).collect::<Vec<_>>().join(" ")
}

struct SampleReader<'a> {
    lines: Vec<&'a str>,
    at: usize,
    /// After a heading for samples, "Input" alone starts one.
    is_among_samples: bool,
}

impl SampleReader<'_> {
    /// Whether the line starts a sample's input or its output, if either.
    fn starts_input(&self, at: usize) -> Option<bool> {
        let line = self.lines.get(at)?;
        let words = label(line);
        let found = LABEL.captures(&words)?;
        let is_plain = found.get(1).is_none()
            && found[3].is_empty()
            && words.is_ascii()
            && !line.trim_start().starts_with(FENCE);
        (!is_plain || self.is_among_samples).then(|| found.get(2).is_some())
    }

    /// Passes an input or an output that starts here, and gives whether it is an input, and its text.
    fn sample(&mut self) -> Option<(bool, String)> {
        let is_input = self.starts_input(self.at)?;
        let is_fence = |line: &str| line.trim_start().starts_with(FENCE);
        let is_filler = |&at: &usize| {
            self.lines.get(at).is_some_and(|it| {
                !is_fence(it) && (without_tags(it).trim().is_empty() || it.trim() == "Copy")
            })
        };
        let mut start = self.at + usize::from(!is_fence(self.lines[self.at]));
        start += (start..).take_while(is_filler).count();
        let is_fenced = is_fence(self.lines.get(start)?);
        start += usize::from(is_fenced);
        // An explanation may follow an output, after a blank line.
        let is_end = |&at: &usize| match self.lines[at] {
            line if is_fenced => is_fence(line),
            line => {
                self.starts_input(at).is_some()
                    || !is_input && line.trim().is_empty()
                    || line.len() < 40 && heading(line) == Some(SectionKind::Other)
            }
        };
        let end = (start..self.lines.len()).find(is_end).unwrap_or(self.lines.len());
        let text = self.lines[start..end].join("\n");
        (!is_input || !text.trim().is_empty()).then_some(())?;
        self.at = end + usize::from(is_fenced);
        let text = text.trim_matches('\n').trim_end();
        Some((is_input, if text.is_empty() { String::new() } else { format!("{text}\n") }))
    }
}
