//! The kinds of input that a contest's tests should have, by name.

use super::motifs::motifs;
use crate::generate::distribution::Distribution;
use crate::generate::generator::Generator;
use crate::generate::request::{Bias, ListOrder, OddSize, Scale};
use crate::generate::trees::TreeShape;

/// The most telling come first, since a subtask may have room for only some.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn suite(generator: &Generator) -> Vec<(String, Scale)> {
    let uniform = Bias::of(Distribution::Uniform);
    let at_max = |name: &str, bias| (format!("max-{name}"), Scale { bias, ..Scale::MAX });
    let random =
        |name: &str, scale| (format!("random-{name}"), Scale { has_small_bounds: false, ..scale });
    let shapes = [
        ("path", TreeShape::Path),
        ("star", TreeShape::Star),
        ("binary", TreeShape::Binary),
        ("caterpillar", TreeShape::Caterpillar),
        ("broom", TreeShape::Broom),
    ];
    let shapes = shapes.into_iter().filter(|_| generator.has_shape());
    let mut suite = vec![at_max("random", uniform), random("small", Scale::SMALL)];
    suite.extend(shapes.map(|(name, shape)| at_max(name, Bias::shaped(shape))));
    suite.extend([
        at_max("greatest-values", Bias::of(Distribution::Large)),
        random("medium", Scale::MEDIUM),
        random("large", Scale::LARGE),
        at_max("least-values", Bias::of(Distribution::Least)),
        random("small", Scale::SMALL),
        at_max("rising", Bias { list_order: ListOrder::Rising, ..uniform }),
        at_max("falling", Bias { list_order: ListOrder::Falling, ..uniform }),
        at_max("equal-values", Bias { list_order: ListOrder::Repeated, ..uniform }),
    ]);
    for (size, facts) in generator
        .analysis
        .sizes
        .all
        .iter_enumerated()
        .filter(|_| generator.analysis.sizes.all.len() > 1)
    {
        let odd_size = Some(OddSize { size, is_large: true });
        suite.push(at_max(&format!("only-{}", facts.name), Bias { odd_size, ..uniform }));
    }
    suite.extend(motifs(generator).into_iter().map(|(name, bias)| at_max(name, bias)));
    suite.extend([
        at_max("small-values", Bias { magnitude: Some(10), ..uniform }),
        random("small", Scale::SMALL),
        random("medium", Scale::MEDIUM),
        random("thousands", Scale::reaching(3000)),
        random("large", Scale::LARGE),
        at_max("mixed", Bias::NONE),
    ]);
    suite
}

/// Ways to try for an input that reaches a bound, the cheapest first.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn towards_bounds() -> Vec<Scale> {
    let distributions = [Distribution::Least, Distribution::Large, Distribution::Mixed];
    let biases = distributions.map(Bias::of);
    let scales =
        [1, 2, 5, 5, 30].map(|reach| Scale { has_small_bounds: false, ..Scale::reaching(reach) });
    let scales = scales.into_iter().chain([Scale::MAX]);
    scales.flat_map(|scale| biases.map(|bias| Scale { bias, ..scale })).collect()
}
