//! Finds the format that reads all the samples and strays least from the statement, or else the
//! simplest, by trying the cheapest ones first.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use web_time::Instant;

use super::candidate_format::CandidateFormat;
use super::cued::Guide;
use super::format::Format;
use super::outline::Cue;
use super::query_form::QueryForm;

pub const TIME_LIMIT: Duration = Duration::from_secs(3);
/// How many formats that have read the same lines are followed further.
const MAX_RIVALS: usize = 10;
/// Once a format fits, how many more are followed in search of one that is nearer the statement.
const PATIENCE: usize = 300;
const DROPPED_FROM_BLOCK: u32 = 3;

pub struct FormatSearch {
    /// The best first, and then perhaps one that is as good. Empty if none fits.
    pub formats: Vec<Format>,
    /// For each sample, the line at which the format that got furthest stopped.
    pub furthest: Vec<usize>,
    pub is_out_of_time: bool,
}

/// Searches for formats that read every sample. They may begin as `block` does, as far as that
/// fits.
pub fn search(
    samples: &[Vec<Vec<&str>>],
    block: &Format,
    cues: &[Cue],
    forms: &[QueryForm],
) -> FormatSearch {
    let started = Instant::now();
    let guide = Guide { cues, forms };
    let mut search =
        FormatSearch { formats: vec![], furthest: vec![0; samples.len()], is_out_of_time: false };
    let mut queue = BTreeMap::new();
    let mut serial = 0..;
    let mut rivals: HashMap<_, (usize, usize)> = HashMap::new();
    let mut best = u32::MAX;
    let mut patience = PATIENCE;
    let mut fresh = starts(samples, block);
    loop {
        for candidate in fresh.drain(..) {
            queue.insert((candidate.cost, candidate.disorder, serial.next()), candidate);
        }
        let Some((_, candidate)) = queue.pop_first() else { return search };
        search.is_out_of_time = started.elapsed() > TIME_LIMIT;
        if search.is_out_of_time || candidate.cost > best || patience == 0 {
            return search;
        }
        if let Some(lines) = candidate.lines_read()
            && lines.iter().sum::<usize>() > search.furthest.iter().sum::<usize>()
        {
            search.furthest = lines;
        }
        if candidate.is_complete() {
            let cost = candidate.cost + guide.cost_of_passing(&candidate, cues.len());
            let stated_counts = block.stated_counts.clone();
            search.consider(Format { stated_counts, ..candidate.format() }, cost, &mut best);
            continue;
        }
        // One that has followed more cues than its rivals has less left to pay for.
        let (seen, most_cues) = rivals.entry(candidate.progress()).or_default();
        *seen += 1;
        if *seen <= MAX_RIVALS || candidate.cues > *most_cues {
            *most_cues = candidate.cues.max(*most_cues);
            patience -= usize::from(!search.formats.is_empty());
            fresh = guide.successors(&candidate);
            fresh.extend(candidate.successors());
        }
    }
}

impl FormatSearch {
    fn consider(&mut self, format: Format, cost: u32, best: &mut u32) {
        if cost < *best {
            *best = cost;
            self.formats.clear();
        }
        if cost == *best && self.formats.iter().all(|earlier| earlier.nodes != format.nodes) {
            self.formats.push(format);
            self.formats.truncate(2);
        }
    }
}

fn starts<'a>(samples: &'a [Vec<Vec<&'a str>>], block: &'a Format) -> Vec<CandidateFormat<'a>> {
    let mut starts = vec![CandidateFormat::new(samples)];
    for node in &block.nodes {
        let Some(mut longer) = starts[starts.len() - 1].with(node.clone(), 0) else { break };
        longer.named = block.fields[..longer.fields].iter().enumerate().collect();
        starts.push(longer);
    }
    for (dropped, start) in (0..).zip(starts.iter_mut().rev()) {
        start.cost = dropped * DROPPED_FROM_BLOCK;
    }
    starts
}
