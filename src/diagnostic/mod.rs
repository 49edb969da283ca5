//! Errors and warnings as data, and the one place that renders them.

mod render;
mod site;
mod source;
mod wording;

use std::ops::{Deref, Range};

pub use site::Site;
pub use source::Source;
pub use wording::{capitalised, counted, join, nearest, quoted, visible};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Who is to blame. The discriminant is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Nobody: a warning.
    Fine = 0,
    /// The input, or the program under test.
    Input = 1,
    /// The call, a spec or a grammar.
    Usage = 2,
    /// The product: one of its stated limits was reached.
    Limit = 3,
}

/// Boxed, so that a `Result` in a hot loop stays small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub status: Status,
    pub message: String,
    /// The place at fault, then any others that bear on it.
    pub sites: Vec<Site>,
    pub helps: Vec<String>,
    /// Where the fault is in a piece of text whose own place only a caller knows.
    pub span: Option<Range<usize>>,
}

impl Diagnostic {
    #[cold]
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { status, message, sites: vec![], helps: vec![], span: None }))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Status::Fine, message)
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Status::Input, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Status::Usage, message)
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(Status::Limit, message)
    }

    pub fn unread(name: &str, error: &std::io::Error) -> Self {
        Self::usage(format!("cannot read {name}: {error}"))
    }

    pub fn unwritten(error: std::io::Error) -> Self {
        Self::usage(format!("cannot write the output: {error}"))
    }

    pub fn at(mut self, site: impl Into<Option<Site>>) -> Self {
        self.0.sites.extend(site.into());
        self
    }

    pub fn spanning(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Turns the pending span into the first site.
    pub fn placed(mut self, locate: impl FnOnce(Range<usize>) -> Option<Site>) -> Self {
        let site = self.0.span.take().and_then(locate);
        self.0.sites.splice(..0, site);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.helps.push(help.into());
        self
    }

    pub fn blaming(mut self, status: Status) -> Self {
        self.0.status = status;
        self
    }

    /// Adds "did you mean" if one of `known` is close to `name`.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, known) {
            Some(near) => self.help(format!("did you mean {}?", quoted(near))),
            None => self,
        }
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
