//! Markdown → the tree of a statement. What the tree cannot hold is refused, with its place.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use indexmap::IndexMap;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::equation::Equation;
use super::html_tag::HtmlTag;
use super::manuscript::Manuscript;
use super::node::{Element, ProseNode, plain_text};
use super::picture::Picture;
use crate::diagnostic::{Diagnostic, Result, quoted};

const OPTIONS: Options = Options::ENABLE_MATH
    .union(Options::ENABLE_TABLES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES);
const DEEPEST: usize = 64;
/// Before a block of HTML, it makes a paragraph of it, whose tags the parser hands over one by one.
const PARAGRAPH_MARK: &str = "<wbr>";

/// A command or a dollar that is not escaped.
static STRAY_LATEX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\[a-zA-Z]{2,}|\$").expect("the pattern is valid"));

pub struct ParsedMarkdown {
    pub body: Vec<ProseNode>,
    pub footnotes: Vec<ProseNode>,
    pub warnings: Vec<Diagnostic>,
}

/// What becomes of the nodes between a start and its end.
enum Container {
    Body,
    Element(Element),
    CodeBlock { is_math: bool },
    Picture(String),
    Footnote(String),
}

struct OpenContainer {
    container: Container,
    /// The name of the tag that must close it, if HTML opened it.
    tag: Option<String>,
    span: Range<usize>,
    children: Vec<ProseNode>,
}

struct MarkdownReader<'a> {
    manuscript: &'a Manuscript<'a>,
    folder: &'a Path,
    open: Vec<OpenContainer>,
    /// By their labels, in the order of their numbers.
    footnotes: IndexMap<String, Vec<ProseNode>>,
    /// Where the last cell of a table ended.
    cell_end: usize,
    warnings: Vec<Diagnostic>,
    has_warned_of_latex: bool,
}

pub fn read_markdown(manuscript: &Manuscript, folder: &Path) -> Result<ParsedMarkdown> {
    let body =
        OpenContainer { container: Container::Body, tag: None, span: 0..0, children: vec![] };
    let mut reader = MarkdownReader {
        manuscript,
        folder,
        open: vec![body],
        footnotes: IndexMap::new(),
        cell_end: 0,
        warnings: vec![],
        has_warned_of_latex: false,
    };
    for (event, span) in Parser::new_ext(&manuscript.text, OPTIONS).into_offset_iter() {
        if event == Event::Start(Tag::HtmlBlock) {
            reader.html_block(span)?;
        } else {
            reader.placed_event(event, span)?;
        }
    }
    let body = reader.pop(None)?.children;
    let footnotes = (1..).zip(reader.footnotes.into_values()).flat_map(|(number, mut nodes)| {
        let label = [Element::Superscript.around(format!("{number}")), ProseNode::Text(" ".into())];
        match nodes.first_mut() {
            Some(ProseNode::Element(Element::Paragraph, first)) => drop(first.splice(..0, label)),
            _ => nodes.insert(0, ProseNode::Element(Element::Paragraph, label.into())),
        }
        nodes
    });
    Ok(ParsedMarkdown { body, footnotes: footnotes.collect(), warnings: reader.warnings })
}

impl MarkdownReader<'_> {
    fn html_block(&mut self, span: Range<usize>) -> Result<()> {
        let line = self.manuscript.text[span.clone()].replace(['\n', '\r'], " ");
        let paragraph = format!("{PARAGRAPH_MARK}{line}.");
        let events: Vec<_> = Parser::new_ext(&paragraph, OPTIONS).into_offset_iter().collect();
        // The full stop keeps a lone tag from being a block again. It is dropped with the mark.
        for (mut event, inner) in events[2..events.len() - 1].iter().cloned() {
            if let Event::Text(text) = &mut event
                && inner.end == paragraph.len()
            {
                *text = text.strip_suffix('.').unwrap_or(text).to_owned().into();
            }
            let place = |at: usize| (span.start + at - PARAGRAPH_MARK.len()).min(span.end);
            self.placed_event(event, place(inner.start)..place(inner.end))?;
        }
        Ok(())
    }

    fn placed_event(&mut self, event: Event, span: Range<usize>) -> Result<()> {
        self.event(event, span.clone()).map_err(|error| {
            if error.sites.is_empty() { error.at(self.manuscript.site(span)) } else { error }
        })
    }

    fn event(&mut self, event: Event, span: Range<usize>) -> Result<()> {
        let node = match event {
            Event::Html(_) | Event::End(TagEnd::HtmlBlock) | Event::TaskListMarker(_) => {
                return Ok(());
            }
            Event::Start(tag) => return self.start(container(tag), None, span),
            Event::End(tag) => {
                self.check_cells(tag, span)?;
                return self.end(None);
            }
            Event::InlineHtml(text) => return self.tag(HtmlTag::parse(&text), span),
            Event::Text(text) => {
                self.warn_of_latex(span);
                ProseNode::Text(text.to_string())
            }
            Event::Code(text) => Element::Code.around(&*text),
            Event::InlineMath(text) => ProseNode::Math(Equation::new(&text, false)?),
            Event::DisplayMath(text) => ProseNode::Math(Equation::new(&text, true)?),
            Event::FootnoteReference(label) => {
                let entry = self.footnotes.entry(label.to_lowercase());
                let number = entry.index() + 1;
                entry.or_default();
                Element::Superscript.around(number.to_string())
            }
            Event::SoftBreak => ProseNode::Text("\n".into()),
            Event::HardBreak => ProseNode::LineBreak,
            Event::Rule => ProseNode::Rule,
        };
        self.add(node)
    }

    fn tag(&mut self, mut tag: HtmlTag, span: Range<usize>) -> Result<()> {
        match tag.name.as_str() {
            name if tag.is_closing => self.end(Some(name))?,
            "br" => self.add(ProseNode::LineBreak)?,
            "hr" => self.add(ProseNode::Rule)?,
            "img" => {
                let [address, description] =
                    ["src", "alt"].map(|name| tag.take(name).unwrap_or_default());
                let picture = self.picture(&address, tag.take_width().as_deref(), description)?;
                self.add(picture)?;
            }
            _ => self.start(Container::Element(tag.element()?), Some(tag.name.clone()), span)?,
        }
        tag.finish()
    }

    fn start(
        &mut self,
        container: Container,
        tag: Option<String>,
        span: Range<usize>,
    ) -> Result<()> {
        if self.open.len() > DEEPEST {
            return Err(Diagnostic::limit(format!("this is nested more than {DEEPEST} deep")));
        }
        if let Container::Element(Element::Link(address)) = &container
            && !["http://", "https://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
        {
            let message =
                format!("the link to {} would lead nowhere in a package", quoted(address));
            return Err(
                Diagnostic::usage(message).help("a link starts with https://, http:// or mailto:")
            );
        }
        self.open.push(OpenContainer { container, tag, span, children: vec![] });
        Ok(())
    }

    fn end(&mut self, tag: Option<&str>) -> Result<()> {
        let OpenContainer { container, children, .. } = self.pop(tag)?;
        let node = match container {
            Container::Body => unreachable!("no event closes the body"),
            Container::Element(element) => ProseNode::Element(element, children),
            Container::CodeBlock { is_math: false } => ProseNode::CodeBlock(plain_text(&children)),
            Container::CodeBlock { is_math: true } => {
                let equation = Equation::new(&plain_text(&children), true)?;
                ProseNode::Element(Element::Paragraph, vec![ProseNode::Math(equation)])
            }
            Container::Picture(address) => self.picture(&address, None, plain_text(&children))?,
            Container::Footnote(label) => {
                self.footnotes.entry(label).or_default().extend(children);
                return Ok(());
            }
        };
        self.add(node)
    }

    /// Takes the innermost container, which `tag` or else Markdown must have opened.
    fn pop(&mut self, tag: Option<&str>) -> Result<OpenContainer> {
        let last = self.open.pop().expect("the body is open");
        match (last.tag.as_deref(), tag) {
            (opened, closed) if opened == closed => Ok(last),
            (Some(name), _) => Err(Diagnostic::usage(format!("`<{name}>` is not closed"))
                .at(self.manuscript.site(last.span))),
            (None, _) => Err(Diagnostic::usage("this closes a tag that is not open here")),
        }
    }

    fn add(&mut self, node: ProseNode) -> Result<()> {
        let parent = self.open.last_mut().expect("the body is open");
        let is_item = matches!(node, ProseNode::Element(Element::Item, _));
        let is_list = matches!(parent.container, Container::Element(Element::List(_)));
        let is_one_line = matches!(&parent.container, Container::Element(element)
            if element.is_inline() || matches!(element, Element::Heading(_)));
        if is_list && node.is_blank() {
            return Ok(());
        } else if is_item != is_list {
            return Err(Diagnostic::usage("`<li>` goes in a list, and nothing else does"));
        } else if is_one_line && node.is_block() {
            return Err(Diagnostic::usage("a style or a link cannot hold a whole paragraph")
                .at(self.manuscript.site(parent.span.clone())));
        }
        parent.children.push(node);
        Ok(())
    }

    /// The parser drops the cells for which a table's head has no column.
    fn check_cells(&mut self, tag: TagEnd, span: Range<usize>) -> Result<()> {
        if tag == TagEnd::TableCell {
            self.cell_end = span.end;
        } else if tag == TagEnd::TableRow
            && let Some(rest) = self.manuscript.text.get(self.cell_end..span.end)
            && rest.contains(|c: char| c != '|' && !c.is_whitespace())
        {
            return Err(Diagnostic::usage("this row has more cells than the table's head")
                .help(r"within a cell, write `\|` for a bar, or `\vert` in a formula"));
        }
        Ok(())
    }

    fn picture(
        &mut self,
        address: &str,
        width: Option<&str>,
        description: String,
    ) -> Result<ProseNode> {
        let picture = Picture::read(self.folder, address, width, description)?;
        self.warnings.extend(picture.size_warning(address));
        Ok(ProseNode::Picture(picture))
    }

    fn warn_of_latex(&mut self, span: Range<usize>) {
        let is_code =
            self.open.iter().any(|open| matches!(open.container, Container::CodeBlock { .. }));
        let text = &self.manuscript.text;
        let Some(found) = STRAY_LATEX.find(&text[span.clone()]) else { return };
        let start = span.start + found.start();
        if !is_code && !self.has_warned_of_latex && !text[..start].ends_with('\\') {
            let message = format!(
                "{} is outside any formula, so it is shown as it stands",
                quoted(found.as_str())
            );
            let warning = Diagnostic::warning(message)
                .at(self.manuscript.site(start..start + found.len()))
                .help("a formula has no blank just inside its dollars; for the sign itself, put `\\` before it");
            self.warnings.push(warning);
            self.has_warned_of_latex = true;
        }
    }
}

fn container(tag: Tag) -> Container {
    Container::Element(match tag {
        Tag::CodeBlock(kind) => {
            return Container::CodeBlock { is_math: kind == CodeBlockKind::Fenced("math".into()) };
        }
        Tag::Image { dest_url, .. } => return Container::Picture(dest_url.to_string()),
        Tag::FootnoteDefinition(label) => return Container::Footnote(label.to_lowercase()),
        Tag::Paragraph => Element::Paragraph,
        Tag::Heading { level, .. } => Element::Heading(level as usize),
        Tag::BlockQuote(_) => Element::Quote,
        Tag::List(first) => Element::List(first),
        Tag::Item => Element::Item,
        Tag::Table(columns) => Element::Table(columns),
        Tag::TableHead | Tag::TableRow => Element::Row,
        Tag::TableCell => Element::Cell,
        Tag::Emphasis => Element::Emphasis,
        Tag::Strong => Element::Strong,
        Tag::Strikethrough => Element::Struck,
        Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
            Element::Link(format!("mailto:{dest_url}"))
        }
        Tag::Link { dest_url, .. } => Element::Link(dest_url.to_string()),
        Tag::HtmlBlock
        | Tag::DefinitionList
        | Tag::DefinitionListTitle
        | Tag::DefinitionListDefinition
        | Tag::Superscript
        | Tag::Subscript
        | Tag::MetadataBlock(_) => {
            unreachable!("blocks of HTML are read apart, and the rest is off")
        }
    })
}
