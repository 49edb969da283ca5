//! The tree of a statement, which holds only what both LaTeX and HTML can show.

use pulldown_cmark::Alignment;

use super::equation::Equation;
use super::picture::Picture;

#[derive(Clone)]
pub enum ProseNode {
    Text(String),
    CodeBlock(String),
    Math(Equation),
    Picture(Picture),
    LineBreak,
    Rule,
    Element(Element, Vec<ProseNode>),
}

#[derive(Clone, PartialEq)]
pub enum Element {
    Paragraph,
    /// Its level is as in Markdown, where a section has 2.
    Heading(usize),
    Quote,
    Centered,
    /// It has the number of its first item, unless it has bullets.
    List(Option<u64>),
    Item,
    /// Its first row is the head.
    Table(Vec<Alignment>),
    Row,
    Cell,
    Emphasis,
    Strong,
    Struck,
    Underlined,
    Subscript,
    Superscript,
    Code,
    Link(String),
}

impl Element {
    pub fn around(self, text: impl Into<String>) -> ProseNode {
        ProseNode::Element(self, vec![ProseNode::Text(text.into())])
    }

    /// Whether it stands within a line.
    pub fn is_inline(&self) -> bool {
        matches!(
            self,
            Self::Emphasis
                | Self::Strong
                | Self::Struck
                | Self::Underlined
                | Self::Subscript
                | Self::Superscript
                | Self::Code
                | Self::Link(_)
        )
    }
}

impl ProseNode {
    pub fn is_block(&self) -> bool {
        matches!(self, Self::CodeBlock(_) | Self::Rule)
            || matches!(self, Self::Element(element, _) if !element.is_inline())
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }
}

/// The words of the nodes, without their styles.
pub fn plain_text(nodes: &[ProseNode]) -> String {
    let text = |node: &ProseNode| match node {
        ProseNode::Text(text) | ProseNode::CodeBlock(text) => text.clone(),
        ProseNode::Math(equation) => equation.source.clone(),
        ProseNode::Element(_, children) => plain_text(children),
        ProseNode::Picture(_) | ProseNode::LineBreak | ProseNode::Rule => " ".into(),
    };
    nodes.iter().map(text).collect()
}

pub fn pictures(nodes: &[ProseNode]) -> Vec<&Picture> {
    let mut found = vec![];
    for node in nodes {
        if let ProseNode::Picture(picture) = node {
            found.push(picture);
        } else if let ProseNode::Element(_, children) = node {
            found.extend(pictures(children));
        }
    }
    found
}
