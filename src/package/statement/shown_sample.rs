//! A sample as contestants see it.

use super::node::{Element, ProseNode};

const DIALOGUE_KEY: &str = "Your program reads the lines after “<”, and prints those after “>”.";

pub enum ShownSample<'a> {
    Batch {
        input: &'a [u8],
        output: &'a [u8],
    },
    /// Lines with `< ` before the interactor's and `> ` before the program's.
    Dialogue(&'a [String]),
}

impl ShownSample<'_> {
    pub(super) fn nodes(&self, number: usize) -> Vec<ProseNode> {
        let heading = |part| Element::Heading(2).around(format!("Sample {part} {number}"));
        let block =
            |bytes| ProseNode::CodeBlock(String::from_utf8_lossy(bytes).replace("\r\n", "\n"));
        match self {
            Self::Batch { input, output } => {
                vec![heading("Input"), block(input), heading("Output"), block(output)]
            }
            Self::Dialogue(lines) => vec![
                heading("Interaction"),
                Element::Paragraph.around(DIALOGUE_KEY),
                ProseNode::CodeBlock(lines.join("\n")),
            ],
        }
    }
}
