//! The order of a statement's sections.

use super::node::{Element, ProseNode, plain_text};
use crate::diagnostic::Result;

/// What a section is about. The sections come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SectionTopic {
    Legend,
    Input,
    Constraints,
    Output,
    Interaction,
    Subtasks,
    Scoring,
    Notes,
}

/// Words that may stand beside a topic's name, as in "The output format".
const FILLERS: [&str; 9] = [
    "the",
    "format",
    "formats",
    "specification",
    "description",
    "protocol",
    "data",
    "section",
    "details",
];
const SECTION_LEVEL: usize = 2;

impl SectionTopic {
    fn of(title: &str) -> Option<Self> {
        let title = title.to_lowercase();
        let words = title.split(|c: char| !c.is_alphabetic());
        let words: Vec<_> =
            words.filter(|word| !word.is_empty() && !FILLERS.contains(word)).collect();
        Some(match words[..] {
            ["input" | "inputs"] => Self::Input,
            ["constraints" | "constraint"] | ["input", "constraints"] => Self::Constraints,
            ["output" | "outputs"] => Self::Output,
            ["interaction" | "interactivity" | "communication"] => Self::Interaction,
            ["subtasks" | "subtask"] | ["test", "groups"] => Self::Subtasks,
            ["scoring" | "score" | "grading" | "points"] => Self::Scoring,
            ["note" | "notes" | "hint" | "hints"]
            | [
                "explanation" | "explanations" | "example" | "examples" | "sample" | "samples",
                ..,
            ] => Self::Notes,
            _ => return None,
        })
    }
}

/// Each section's topic and nodes. A heading of no known topic stays in the section before it.
pub struct Outline(Vec<(SectionTopic, Vec<ProseNode>)>);

impl Outline {
    pub fn new(mut nodes: Vec<ProseNode>) -> Self {
        // A title at the start is the problem's name again.
        if nodes.first().and_then(heading) == Some((1, None)) {
            nodes.remove(0);
        }
        // "Input" under "Examples" is no section, so only the highest known headings count.
        let known = nodes.iter().filter_map(heading).filter(|(_, topic)| topic.is_some());
        let top = known.map(|(level, _)| level).min().unwrap_or(SECTION_LEVEL);
        let mut sections = vec![(SectionTopic::Legend, vec![])];
        for mut node in nodes {
            if let Some((level, Some(topic))) = heading(&node)
                && level == top
            {
                sections.push((topic, vec![]));
            }
            if let ProseNode::Element(Element::Heading(level), _) = &mut node {
                *level = SECTION_LEVEL + level.saturating_sub(top);
            }
            sections.last_mut().expect("the legend is there").1.push(node);
        }
        Self(sections)
    }

    pub fn has(&self, topic: SectionTopic) -> bool {
        self.0.iter().any(|(own, _)| *own == topic)
    }

    /// Adds a section, unless there is one on its topic.
    pub fn offer(
        &mut self,
        title: &str,
        section: impl FnOnce() -> Result<Vec<ProseNode>>,
    ) -> Result<()> {
        let topic = SectionTopic::of(title).expect("the spec's sections have known titles");
        if !self.has(topic) {
            self.0.push((topic, section()?));
        }
        Ok(())
    }

    pub fn into_nodes(mut self) -> Vec<ProseNode> {
        self.0.sort_by_key(|(topic, _)| *topic);
        self.0.into_iter().flat_map(|(_, nodes)| nodes).collect()
    }
}

/// The level and the topic of a heading.
fn heading(node: &ProseNode) -> Option<(usize, Option<SectionTopic>)> {
    let ProseNode::Element(Element::Heading(level), title) = node else { return None };
    Some((*level, SectionTopic::of(&plain_text(title))))
}
