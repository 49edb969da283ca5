use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Status, visible};

impl Diagnostic {
    /// The text for standard error, with colours that the stream strips unless it is a terminal.
    pub fn render(&self) -> String {
        let level = if self.status == Status::Fine { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(visible(&self.message)));
        for site in &self.sites {
            let mark = AnnotationKind::Primary.span(site.marked.clone());
            let label = Some(visible(&site.label)).filter(|label| !label.is_empty());
            // The excerpt may start in mid-line, so the column is given rather than derived.
            let origin = Origin::path(visible(&site.file)).line(site.line).char_column(site.column);
            let snippet = Snippet::source(&site.excerpt).line_start(site.line);
            group = group.element(origin).element(snippet.annotation(mark.label(label)));
        }
        let helps = self.helps.iter().map(|help| Level::HELP.message(visible(help)));
        Renderer::styled().term_width(usize::from(u16::MAX)).render(&[group.elements(helps)])
    }

    /// One plain line, for JSON and for lists.
    pub fn summary(&self) -> String {
        let place = self.sites.first().map(|at| format!("{}:{}:{}: ", at.file, at.line, at.column));
        let helps: String = self.helps.iter().map(|help| format!("; {help}")).collect();
        format!("{}{}{helps}", place.unwrap_or_default(), self.message)
    }
}
