//! A tag of HTML in the setter's Markdown.

use std::sync::LazyLock;

use regex::Regex;

use super::node::Element;
use crate::diagnostic::{Diagnostic, Result, quoted};

static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^<(/?)([^\s/>]*)").expect("the pattern is valid"));
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?"#)
        .expect("the pattern is valid")
});

pub struct HtmlTag {
    pub name: String,
    pub is_closing: bool,
    /// Those that have not been taken yet.
    attributes: Vec<(String, String)>,
}

impl HtmlTag {
    pub fn parse(text: &str) -> Self {
        let head = NAME.captures(text).expect("a tag starts with `<`");
        let attributes = ATTRIBUTE.captures_iter(&text[head[0].len()..]).map(|parts| {
            let value = (2..=4).find_map(|group| parts.get(group)).map_or("", |it| it.as_str());
            (parts[1].to_lowercase(), value.replace("&amp;", "&"))
        });
        Self {
            name: head[2].to_lowercase(),
            is_closing: !head[1].is_empty(),
            attributes: attributes.collect(),
        }
    }

    pub fn take(&mut self, attribute: &str) -> Option<String> {
        let at = self.attributes.iter().position(|(name, _)| name == attribute)?;
        Some(self.attributes.remove(at).1)
    }

    /// The attribute `width`, or a `style` that has nothing else.
    pub fn take_width(&mut self) -> Option<String> {
        for (name, value) in &mut self.attributes {
            if let Some(width) = value.strip_prefix("width:").filter(|_| name == "style") {
                (*name, *value) = ("width".into(), width.trim_matches([' ', ';']).into());
            }
        }
        self.take("width")
    }

    /// The element that the tag opens.
    pub fn element(&mut self) -> Result<Element> {
        Ok(match self.name.clone().as_str() {
            "b" | "strong" => Element::Strong,
            "i" | "em" | "var" => Element::Emphasis,
            "s" | "del" | "strike" => Element::Struck,
            "u" | "ins" => Element::Underlined,
            "code" | "tt" | "kbd" | "samp" => Element::Code,
            "sub" => Element::Subscript,
            "sup" => Element::Superscript,
            "a" => Element::Link(self.take("href").unwrap_or_default()),
            "p" | "div" if matches!(&self.attributes[..], [(name, value)] if ["align", "class"].contains(&&**name) && value == "center") =>
            {
                self.attributes.clear();
                Element::Centered
            }
            "p" | "div" => Element::Paragraph,
            "center" | "figure" => Element::Centered,
            "figcaption" => {
                // It keeps a screen reader from saying the picture's description twice.
                self.take("aria-hidden");
                Element::Paragraph
            }
            "blockquote" => Element::Quote,
            "ul" => Element::List(None),
            "ol" => Element::List(Some(1)),
            "li" => Element::Item,
            name => {
                let tag = quoted(&format!("<{name}>"));
                return Err(Diagnostic::usage(format!("the tag {tag} cannot be shown in LaTeX"))
                    .help(r"use Markdown, or write `\<` for the sign itself"));
            }
        })
    }

    /// Refuses an attribute that nothing has taken.
    pub fn finish(self) -> Result<()> {
        let Some((name, _)) = self.attributes.first() else { return Ok(()) };
        Err(Diagnostic::usage(format!("the attribute {} cannot be shown in LaTeX", quoted(name)))
            .help(r"remove it, or write `\<` if this is no tag"))
    }
}
