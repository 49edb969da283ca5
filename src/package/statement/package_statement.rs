//! Reads a problem's statement, and adds its files to a package.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use minijinja::context;

use super::html::{html_text, in_html};
use super::latex::{in_latex, latex_text};
use super::manuscript::Manuscript;
use super::markdown::{ParsedMarkdown, read_markdown};
use super::node::{Element, ProseNode, pictures};
use super::outline::{Outline, SectionTopic};
use super::pdf::{Tex, Typeset};
use super::shown_sample::ShownSample;
use super::symbols::is_in_usual_fonts;
use crate::diagnostic::{Diagnostic, Result, Source, quoted, visible};
use crate::emit::{interaction_section, output_section, statement};
use crate::files::read_text;
use crate::package::contents::Contents;
use crate::package::destination::Files;
use crate::package::memo::Memo;
use crate::package::package_format::PackageFormat;
use crate::spec::Spec;
use crate::template_file::TemplateFile;

static FRAGMENT: TemplateFile = TemplateFile::new(include_str!("problem.tex.jinja"));
static DOCUMENT: TemplateFile = TemplateFile::new(include_str!("document.tex.jinja"));
static PAGE: TemplateFile = TemplateFile::new(include_str!("problem.html.jinja"));

const MOST_KIB: usize = 128;

pub struct PackageStatement {
    title: String,
    /// In MiB.
    memory_limit: Option<f64>,
    nodes: Vec<ProseNode>,
    warnings: Vec<Diagnostic>,
}

impl PackageStatement {
    /// The setter's words, with the sections that come from the spec.
    pub fn read(spec: &Spec, folder: &Path, is_interactive: bool) -> Result<Self> {
        let ParsedMarkdown { body, footnotes, warnings } = setters_words(spec, folder)?;
        let mut outline = Outline::new(body);
        let mut sections = statement(spec)?;
        // What is said of the output depends on the folder's programs too.
        sections.retain(|(title, _)| *title != "Output");
        if is_interactive {
            // The contestant never sees what the interactor reads.
            sections.retain(|(title, _)| *title != "Input");
        }
        if !outline.has(SectionTopic::Output) && !outline.has(SectionTopic::Interaction) {
            let has_checker = Contents(folder).program("checker")?.is_some();
            sections.push(if is_interactive {
                interaction_section()
            } else {
                output_section(spec, has_checker)
            });
        }
        for (title, markdown) in sections {
            let source = Source::new(format!("the spec's section {title}"), markdown);
            outline
                .offer(title, || Ok(read_markdown(&Manuscript::verbatim(&source), folder)?.body))?;
        }
        let mut nodes = outline.into_nodes();
        if !footnotes.is_empty() {
            nodes.push(ProseNode::Rule);
            nodes.extend(footnotes);
        }
        let memory_limit = spec.judge_keys().memory_limit;
        Ok(Self { title: spec.file.title.clone(), memory_limit, nodes, warnings })
    }

    /// Gives the warnings. The HTML and the PDF go in the root, where DOMjudge looks for them and
    /// no other tool takes them for a second statement.
    pub fn add_to(
        &self,
        files: &mut Files,
        format: PackageFormat,
        samples: &[ShownSample],
        time_limit: Duration,
        memo: &Memo,
    ) -> Result<Vec<Diagnostic>> {
        let mut warnings = self.warnings.clone();
        warnings.extend(self.add_latex(files, format));

        let mut nodes = self.nodes.clone();
        nodes.extend(samples.iter().zip(1..).flat_map(|(sample, number)| sample.nodes(number)));
        let mut limits = format!("Time limit: {} s.", time_limit.as_secs_f64());
        limits
            .extend(self.memory_limit.map(|limit| format!(" Memory limit: {} MiB.", limit.ceil())));
        let page =
            context!(title => html_text(&self.title), limits => &limits, body => in_html(&nodes));
        files.add("problem.html", PAGE.render(page));
        if let Some(tex) = Tex::find()? {
            warnings.extend(self.add_pdf(files, &tex, &nodes, &limits, memo)?);
        }
        Ok(warnings)
    }

    fn add_latex(&self, files: &mut Files, format: PackageFormat) -> Option<Diagnostic> {
        let folder = match format {
            PackageFormat::Legacy => "problem_statement",
            PackageFormat::Of2025 => "statement",
        };
        for picture in pictures(&self.nodes) {
            files.add(&format!("{folder}/{}", picture.file_name()), &*picture.bytes);
        }
        let [title, body] = [latex_text(&self.title), in_latex(&self.nodes).trim().into()];
        let rare: BTreeSet<_> =
            title.chars().chain(body.chars()).filter(|&c| !is_in_usual_fonts(c)).collect();
        let latex = FRAGMENT.render(context!(title, plain_title => visible(&self.title), body));
        files.add(&format!("{folder}/problem.en.tex"), latex);
        (!rare.is_empty()).then(|| {
            let rare = quoted(&String::from_iter(rare));
            Diagnostic::warning(format!(
                "a judge's LaTeX may have no font for {rare} in the statement"
            ))
        })
    }

    /// A fault of the statement is an error. One of the installation only costs the PDF.
    fn add_pdf(
        &self,
        files: &mut Files,
        tex: &Tex,
        nodes: &[ProseNode],
        limits: &str,
        memo: &Memo,
    ) -> Result<Option<Diagnostic>> {
        let [title, body] = [latex_text(&self.title), in_latex(nodes)];
        let needs_more_fonts = !title.chars().chain(body.chars()).all(is_in_usual_fonts);
        let document = DOCUMENT.render(context!(title, limits, body, needs_more_fonts));
        let without_pdf =
            |reason: &str| Diagnostic::warning(format!("the package has no PDF, since {reason}"));
        match tex.typeset(&document, &pictures(nodes), memo)? {
            Typeset::Pdf(pdf) => {
                files.add("problem.pdf", pdf);
                Ok(None)
            }
            Typeset::Lacking(characters) => {
                let characters = quoted(&String::from_iter(characters));
                Ok(Some(without_pdf(&format!("TeX has no font for {characters}"))))
            }
            Typeset::Rejected(message) => {
                let (preamble, _) =
                    document.split_once(r"\begin{document}").expect("the template has it");
                let trivial = format!(r"{preamble}\begin{{document}}$x$\end{{document}}");
                if let Typeset::Rejected(message) = tex.run(&trivial, &[])? {
                    let warning = without_pdf("TeX fails even on an empty statement");
                    return Ok(Some(
                        warning
                            .quoting(message)
                            .help("install what it lacks, or set LATEX to nothing"),
                    ));
                }
                Err(Diagnostic::usage("TeX rejects the statement").quoting(message))
            }
        }
    }
}

/// `statement.md`, or else the spec's `task`, which is plain text.
fn setters_words(spec: &Spec, folder: &Path) -> Result<ParsedMarkdown> {
    let path = folder.join("statement.md");
    if path.symlink_metadata().is_err() {
        let task = spec.file.task.as_deref().unwrap_or("").replace("\r\n", "\n");
        let body = task.split("\n\n").map(|text| Element::Paragraph.around(text)).collect();
        return Ok(ParsedMarkdown { body, footnotes: vec![], warnings: vec![] });
    }
    let source = Source::new(path.display().to_string(), read_text(&path)?);
    if source.text.len() > MOST_KIB << 10 {
        return Err(Diagnostic::limit(format!("{} has more than {MOST_KIB} KiB", source.name)));
    }
    read_markdown(&Manuscript::edited(&source)?, folder)
}
