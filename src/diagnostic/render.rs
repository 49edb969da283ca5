use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Status, visible};

/// An excerpt may start in mid-line, so the column that the renderer adds after this is cut off.
/// No user's text holds it, since `visible` escapes it.
const END_OF_PLACE: char = '\u{2028}';

impl Diagnostic {
    /// The text for standard error, with colours that the stream strips unless it is a terminal.
    pub fn render(&self) -> String {
        let level = if self.status == Status::Fine { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(visible(&self.message)));
        for site in &self.sites {
            let mark = AnnotationKind::Primary.span(site.marked.clone());
            let label = Some(visible(&site.label)).filter(|label| !label.is_empty());
            let place =
                format!("{}:{}:{}{END_OF_PLACE}", visible(&site.file), site.line, site.column);
            let snippet = Snippet::source(&site.excerpt).line_start(site.line).path(place);
            group = group.element(snippet.annotation(mark.label(label)));
        }
        let helps = self.helps.iter().map(|help| Level::HELP.message(visible(help)));
        let text =
            Renderer::styled().term_width(usize::from(u16::MAX)).render(&[group.elements(helps)]);
        text.lines()
            .filter_map(|line| line.split(END_OF_PLACE).next())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// One plain line, for JSON and for lists.
    pub fn summary(&self) -> String {
        let place = self.sites.first().map(|at| format!("{}:{}:{}: ", at.file, at.line, at.column));
        let helps: String = self.helps.iter().map(|help| format!("; {help}")).collect();
        format!("{}{}{helps}", place.unwrap_or_default(), self.message)
    }
}
