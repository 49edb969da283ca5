//! A diagnostic, with its place in the units of an editor.

use std::ops::Range;

use kokodakh::{Diagnostic, Source, Status};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    message: String,
    helps: Vec<String>,
    is_warning: bool,
    /// `None` if it is in none of the texts that the user can edit.
    pub place: Option<Place>,
}

#[derive(Serialize)]
pub struct Place {
    file: String,
    line: usize,
    /// In UTF-16 code units, as JavaScript counts.
    from: usize,
    to: usize,
    /// What to put there so that it is only story.
    story: Option<String>,
    #[serde(skip)]
    bytes: Range<usize>,
}

impl Fault {
    pub fn new(diagnostic: &Diagnostic, files: &[&Source]) -> Self {
        let place = diagnostic.sites.iter().find_map(|site| {
            let file = files.iter().find(|file| file.name == site.file)?;
            let start: usize =
                file.text.split('\n').take(site.line - 1).map(|it| it.len() + 1).sum();
            let start = start.min(file.text.len());
            let line = file.text[start..].split('\n').next()?;
            let byte =
                |column| start + line.char_indices().nth(column).map_or(line.len(), |it| it.0);
            let length = site.excerpt[site.marked.clone()].chars().count();
            Some(Place::new(file, site.line, byte(site.column - 1)..byte(site.column - 1 + length)))
        });
        Self {
            message: diagnostic.message.clone(),
            helps: helps(diagnostic).cloned().collect(),
            is_warning: diagnostic.status == Status::Fine,
            place,
        }
    }
}

impl Place {
    fn new(file: &Source, line: usize, bytes: Range<usize>) -> Self {
        let [from, to] = [bytes.start, bytes.end].map(|at| file.text[..at].encode_utf16().count());
        Self { file: file.name.clone(), line, from, to, story: None, bytes }
    }

    /// The whole sentence round it. As story, that needs a line of its own.
    pub fn sentence(&self, file: &Source) -> Self {
        let (text, at) = (&file.text, self.bytes.start);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].split('\n').next().unwrap_or_default();
        let starts = sentence_starts(line).map(|start| line_start + start);
        let (before, after): (Vec<_>, Vec<_>) = starts.partition(|&start| start <= at);
        let start = before.last().copied().unwrap_or(line_start);
        let end = after.first().copied().unwrap_or(line_start + line.len());
        let newline = |others: &[usize]| if others.is_empty() { "" } else { "\n" };
        let story = format!("{}# {}{}", newline(&before), text[start..end].trim(), newline(&after));
        Self { story: Some(story), ..Self::new(file, self.line, start..end) }
    }
}

/// Where each sentence of a line starts, but for the first. A quotation is never cut.
fn sentence_starts(line: &str) -> impl Iterator<Item = usize> {
    line.match_indices(' ').map(|(space, _)| space + 1).filter(|&start| {
        let (before, after) = line.split_at(start);
        before.trim_end().trim_end_matches(['"', '”']).ends_with(['.', '?', '!'])
            && after.starts_with(|letter: char| !letter.is_whitespace() && !letter.is_lowercase())
            && before.matches(['"', '“', '”']).count() % 2 == 0
    })
}

/// The message and its advice, as one text.
pub fn sentences(diagnostic: &Diagnostic) -> String {
    helps(diagnostic).fold(diagnostic.message.clone(), |text, help| format!("{text}; {help}"))
}

/// Advice that names a flag is for the command line.
fn helps(diagnostic: &Diagnostic) -> impl Iterator<Item = &String> {
    let is_flag =
        |word: &str| word.strip_prefix("--").is_some_and(|it| it.starts_with(char::is_lowercase));
    diagnostic.helps.iter().filter(move |help| !help.split([' ', '`']).any(is_flag))
}
