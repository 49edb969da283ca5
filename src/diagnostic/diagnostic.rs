//! An error or a warning, as data.

use std::fmt;
use std::ops::{Deref, Range};
use std::path::Path;

use super::render::render;
use super::site::Site;
use super::status::Status;
use super::wording::{nearest, quoted, visible};

/// A result whose error is a [`Diagnostic`].
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or a warning. It has the fields of [`Details`], and displays as one line.
// Boxed, so that a `Result` in a hot loop stays small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

/// The parts of a [`Diagnostic`].
#[derive(Clone, Debug)]
pub struct Details {
    /// Who is to blame. It is [`Status::Fine`] for a warning.
    pub status: Status,
    /// What is wrong.
    pub message: String,
    /// The place at fault, then any others that bear on it.
    pub sites: Vec<Site>,
    /// Advice on how to mend it.
    pub helps: Vec<String>,
    /// Lines that another program printed, shown as they are.
    pub quotation: Vec<String>,
    /// Where the fault is in a piece of text whose own place only a caller knows.
    pub(crate) span: Option<Range<usize>>,
}

impl Diagnostic {
    /// One with no place and no advice.
    #[cold]
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            status,
            message,
            sites: vec![],
            helps: vec![],
            quotation: vec![],
            span: None,
        }))
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Status::Fine, message)
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(Status::Input, message)
    }

    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Self::new(Status::Usage, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(Status::Limit, message)
    }

    pub(crate) fn unread(name: &str, error: &std::io::Error) -> Self {
        Self::usage(format!("cannot read {name}: {error}"))
    }

    pub(crate) fn unwritten(error: std::io::Error) -> Self {
        Self::usage(format!("cannot write the output: {error}"))
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn unsaved(path: &Path, error: &std::io::Error) -> Self {
        Self::usage(format!("cannot write {}: {error}", path.display()))
    }

    pub(crate) fn at(mut self, site: impl Into<Option<Site>>) -> Self {
        self.0.sites.extend(site.into());
        self
    }

    pub(crate) fn map_sites(mut self, map: impl FnMut(Site) -> Site) -> Self {
        self.0.sites = self.0.sites.drain(..).map(map).collect();
        self
    }

    pub(crate) fn spanning(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Turns the pending span into the first site.
    pub(crate) fn placed(mut self, locate: impl FnOnce(Range<usize>) -> Option<Site>) -> Self {
        if let Some(site) = self.0.span.take().and_then(locate) {
            self.0.sites.insert(0, site);
        }
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.helps.push(help.into());
        self
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn quoting(mut self, lines: Vec<String>) -> Self {
        self.0.quotation = lines;
        self
    }

    /// Puts `context` before the message.
    pub(crate) fn prefixed(mut self, context: &str) -> Self {
        self.0.message.insert_str(0, context);
        self
    }

    pub(crate) fn blaming(mut self, status: Status) -> Self {
        self.0.status = status;
        self
    }

    /// Adds "did you mean" if one of `known` is close to `name`.
    pub(crate) fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, known) {
            Some(near) => self.help(format!("did you mean {}?", quoted(near))),
            None => self,
        }
    }

    /// The message with an excerpt of each place, in ANSI colours for a terminal.
    pub fn render(&self) -> String {
        let mut text = render(self.status, &self.message, &self.sites, &self.helps);
        for line in &self.quotation {
            text += "\n  ";
            text += &visible(line);
        }
        text
    }

    /// One plain line, for JSON and for lists.
    pub(crate) fn summary(&self) -> String {
        let mut line = match self.sites.first() {
            Some(site) => format!("{}: {}", site.place(), self.message),
            None => self.message.clone(),
        };
        for help in &self.helps {
            line += "; ";
            line += help;
        }
        line
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&visible(&self.summary()))
    }
}

impl std::error::Error for Diagnostic {}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
