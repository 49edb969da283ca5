//! Walks from two inputs with different kinds of answer to where one kind turns into the other.
//! A comparison that is off by one shows only there.

use std::rc::Rc;

use super::specimen::Specimen;
use crate::generate::{Generated, Generator};
use crate::plan::{FieldId, FieldKind};
use crate::shrink::{Edit, FieldValue, edited};

/// After so many steps with no end moved, the ends are taken to be neighbours.
const FRUITLESS_STEPS: u32 = 15;
/// Its multiples spread evenly between 0 and 1.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

pub struct Border {
    ends: [Rc<Specimen>; 2],
    /// The inputs between them that are nearest to the border so far, each with its place.
    nearest: [Option<(f64, Rc<Specimen>)>; 2],
    /// How many steps have been taken from these ends.
    steps: u32,
    /// How often the ends have moved.
    round: u32,
}

/// Where an input was taken: its place is 0 at the first end of that round, and 1 at the second.
#[derive(Clone, Copy)]
pub struct BorderStep {
    round: u32,
    place: f64,
}

impl Border {
    pub fn between(one: Rc<Specimen>, other: Rc<Specimen>) -> Self {
        Self { ends: [one, other], nearest: [None, None], steps: 0, round: 0 }
    }

    pub fn is_reached(&self) -> bool {
        self.steps >= FRUITLESS_STEPS && self.nearest.iter().all(Option::is_none)
    }

    /// Several steps may be taken before any is answered: halfway, then at the quarters, and so on.
    pub fn step(&mut self, generator: &Generator) -> Option<(Generated, BorderStep)> {
        for (end, nearest) in self.ends.iter_mut().zip(&mut self.nearest) {
            if let Some((_, nearer)) = nearest.take() {
                (*end, self.steps, self.round) = (nearer, 0, self.round + 1);
            }
        }
        self.steps += 1;
        let place = f64::from(self.steps.reverse_bits()) / 2_f64.powi(32);
        let input = blend(generator, &self.ends, place)?;
        let is_new = self.ends.iter().all(|end| end.text != input.text);
        is_new.then_some((input, BorderStep { round: self.round, place }))
    }

    pub fn learn(&mut self, input: &Rc<Specimen>, BorderStep { round, place }: BorderStep) {
        let [low, high] =
            [0, 1].map(|side| self.nearest[side].as_ref().map_or(side as f64, |it| it.0));
        if round == self.round && low < place && place < high {
            let side = usize::from(input.kind.family() != self.ends[0].kind.family());
            self.nearest[side] = Some((place, input.clone()));
        }
    }
}

/// Each number moves its share of the way. Each rounds at a threshold of its own, where other values
/// change over, so that they do not all change at once.
fn blend(
    generator: &Generator,
    [first, second]: &[Rc<Specimen>; 2],
    place: f64,
) -> Option<Generated> {
    let plan = &generator.subject.spec().plan;
    // The longer one has a value for every place that the blend has.
    let (from, to, share) = if first.text.len() >= second.text.len() {
        (&first.values, &second.values, place)
    } else {
        (&second.values, &first.values, 1.0 - place)
    };
    let change = |id: FieldId, at: usize| {
        let (field, goal) = (&plan.fields[id], &to.columns[id]);
        if at >= goal.len() || plan.is_tag(id) {
            return None;
        }
        let threshold = ((at + id.index() + 1) as f64 * GOLDEN_RATIO).fract();
        if matches!(field.kind, FieldKind::Number(_)) && field.keywords.is_empty() {
            let start = from.columns[id].number(at);
            let step = ((goal.number(at) - start) as f64 * share + threshold).floor();
            return Some(FieldValue::Number(start + step as i128));
        }
        (threshold < share).then(|| FieldValue::at(field, goal, at))
    };
    let model = edited(plan, &generator.analysis, from, &Edit::Change(&change));
    generator.finish(generator.repair(&model).ok()?).ok()
}
