//! The largest inputs that a search tries, the likeliest to break a program first.

use rand::prelude::*;

use super::motifs::motifs;
use crate::generate::distribution::Distribution;
use crate::generate::generator::Generator;
use crate::generate::request::{Bias, ListOrder, OddSize, Scale};
use crate::generate::trees::TreeShape;
use crate::random::Random;

const TOP: u16 = u16::MAX;

/// Every way to fill the largest sizes, every motif, and each size at one end with the others at the other.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn extremes(generator: &Generator, random: &mut Random) -> Vec<Scale> {
    let fillings = fillings(generator);
    let mut odd_sizes = vec![];
    for size in
        generator.analysis.sizes.all.indices().filter(|_| generator.analysis.sizes.all.len() > 1)
    {
        for is_large in [true, false] {
            let odd_size = Some(OddSize { size, is_large });
            odd_sizes.extend(fillings.iter().map(|&filling| Bias { odd_size, ..filling }));
        }
    }
    odd_sizes.shuffle(random);
    let mut odd_sizes = odd_sizes.into_iter();
    let mut motifs = motifs(generator).into_iter().map(|(_, bias)| bias);
    let mut biases = vec![];
    for (index, filling) in fillings.into_iter().enumerate() {
        biases.push(filling);
        biases.extend(odd_sizes.by_ref().take(index % 2));
        biases.extend(motifs.by_ref().take(index % 2));
    }
    biases
        .into_iter()
        .chain(motifs)
        .chain(odd_sizes)
        .map(|bias| Scale { bias, ..Scale::MAX })
        .collect()
}

/// A large input of any kind.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn any_large(generator: &Generator, random: &mut Random) -> Scale {
    let mut bias = Bias::pick(random);
    if !generator.analysis.sizes.all.is_empty() && random.random_ratio(1, 3) {
        let size = random.random_range(0..generator.analysis.sizes.all.len()).into();
        bias.odd_size = Some(OddSize { size, is_large: random.random() });
    }
    Scale { bias, ..if random.random_ratio(3, 4) { Scale::MAX } else { Scale::LARGE } }
}

fn fillings(generator: &Generator) -> Vec<Bias> {
    let uniform = Bias::of(Distribution::Uniform);
    let mut fillings = vec![
        uniform,
        // Sums of extremes pass the "infinity" that a program chose too small.
        Bias::of(Distribution::Large),
        Bias::of(Distribution::Least),
        Bias { list_order: ListOrder::Repeated, ..uniform },
        Bias { magnitude: Some(10), ..uniform },
        Bias::of(Distribution::Few([0, TOP, TOP])),
        Bias { list_order: ListOrder::Rising, ..uniform },
        Bias { list_order: ListOrder::Falling, ..uniform },
        Bias { list_order: ListOrder::Opposed, ..uniform },
        Bias::of(Distribution::Few([TOP; 3])),
        Bias { span: Some(2), ..uniform },
        Bias { magnitude: Some(1), ..uniform },
        Bias { magnitude: Some(1000), ..uniform },
        Bias::of(Distribution::Few([0, 0, TOP])),
    ];
    if generator.has_shape() {
        for (index, &shape) in TreeShape::ALL.iter().enumerate() {
            fillings.insert(1 + 2 * index, Bias::shaped(shape));
        }
    }
    fillings
}
