//! A setter's solution, with what its folder and its comment claim of it.

use std::sync::LazyLock;

use regex::Regex;

use super::setter_program::SetterProgram;
use crate::diagnostic::{Result, Source, Status, join, quoted};
use crate::files::{file_name, read};
use crate::judge::Verdict;

/// A comment in any of the languages, and the names after its `passes:`.
static PASSES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)(?:#|//|/\*|^\s*\*)[ \t]*passes:[ \t]*(.*?)[ \t.]*(?:\*/.*)?\r?$")
        .expect("the pattern is valid")
});

pub struct Solution {
    pub file: SetterProgram,
    pub kind: SolutionKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SolutionKind {
    Accepted,
    PartiallyAccepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
    /// It must fail, in any way.
    Rejected,
}

impl SolutionKind {
    pub const ALL: [Self; 6] = [
        Self::Accepted,
        Self::PartiallyAccepted,
        Self::WrongAnswer,
        Self::TimeLimitExceeded,
        Self::RunTimeError,
        Self::Rejected,
    ];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::PartiallyAccepted => "partially_accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
            Self::Rejected => "rejected",
        }
    }

    /// The verdict that it names, if it names one.
    pub fn verdict(self) -> Option<Verdict> {
        let verdicts = [Verdict::WrongAnswer, Verdict::TimedOut, Verdict::Crashed];
        verdicts.into_iter().find(|&verdict| Self::of(verdict) == self)
    }

    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::WrongAnswer => Self::WrongAnswer,
            Verdict::TimedOut => Self::TimeLimitExceeded,
            Verdict::Crashed | Verdict::MemoryLimit => Self::RunTimeError,
            // Judges differ on what they call this.
            Verdict::OutputLimit => Self::Rejected,
        }
    }
}

impl Solution {
    /// Such as "accepted/fast.cpp".
    pub fn name(&self) -> String {
        format!("{}/{}", self.kind.folder(), file_name(&self.file.path))
    }

    /// For each subtask, whether its `passes:` comments name it. `None` if it has no such comment.
    pub fn claim(&self, subtasks: &[&str]) -> Result<Option<Vec<bool>>> {
        let path = &self.file.path;
        let text = String::from_utf8_lossy(&read(path)?).into_owned();
        let mut claim = None;
        for list in PASSES.captures_iter(&text).filter_map(|comment| comment.get(1)) {
            let passed = claim.get_or_insert_with(|| vec![false; subtasks.len()]);
            for name in names_in(list.as_str(), subtasks) {
                let Some(at) = subtasks.iter().position(|subtask| *subtask == name) else {
                    let source = Source::new(path.display().to_string(), &*text);
                    let known = join(subtasks.iter().map(|name| quoted(name)), "and");
                    return Err(source
                        .error(list.range(), format!("{} is not a subtask", quoted(name)))
                        .blaming(Status::Input)
                        .suggest(name, subtasks.iter().copied())
                        .help(match subtasks {
                            [] => "the spec has no subtasks: reword the comment".into(),
                            _ => format!("the spec has {known}; for no subtask, write `none`"),
                        }));
                };
                passed[at] = true;
            }
        }
        Ok(claim)
    }
}

/// Commas part the names, and so do spaces where they are not within a subtask's name.
fn names_in<'a>(list: &'a str, subtasks: &[&str]) -> Vec<&'a str> {
    let mut names = vec![];
    for piece in list.split(',').map(str::trim) {
        if subtasks.contains(&piece) {
            names.push(piece);
        } else if piece != "none" {
            names.extend(piece.split_whitespace());
        }
    }
    names
}
