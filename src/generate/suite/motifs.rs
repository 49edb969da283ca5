//! The motifs that the largest inputs should have.

use crate::generate::generator::Generator;
use crate::generate::request::{Bias, Motif, Repetition};
use crate::generate::trees::EdgeLayout;

/// Those that suit the spec, by name, the most telling first.
pub fn motifs(generator: &Generator) -> Vec<(&'static str, Bias)> {
    let all = [
        ("distances", Motif::Distances),
        ("clusters", Motif::Edges(EdgeLayout::Clusters(3))),
        ("few-nodes", Motif::Edges(EdgeLayout::FewNodes)),
        ("pairs", Motif::Repeats(Repetition::Shuffled(2))),
        ("boundaries", Motif::Boundaries),
        ("repeated-block", Motif::Repeats(Repetition::Blocks(2))),
        ("own-scales", Motif::OwnScales),
        ("mirrored", Motif::Repeats(Repetition::Mirror)),
        ("derived-values", Motif::Arithmetic),
    ];
    let plan = &generator.subject.spec().plan;
    let suitable = all.into_iter().filter(|(_, motif)| motif.suits(plan, &generator.analysis));
    suitable.map(|(name, motif)| (name, Bias::with_motif(motif))).collect()
}
