//! Proposes the numbers, strings and sizes that give an input its motif. A proposal that does not
//! fit is dropped, and the value is drawn as usual.

mod arithmetic;
mod boundaries;
mod distances;
pub mod repeats;
pub mod sizes;

use super::numbers::fits_share;
use super::room::Room;
use crate::generate::request::{Motif, is_quantity};
use crate::generate::state::State;
use crate::plan::FieldId;

/// The number that the motif asks for in the field's next place, if any.
pub fn number(state: &mut State, id: FieldId, room: &Room) -> Option<i128> {
    let motif = state.active_motif().filter(|_| !room.share.is_empty())?;
    // A leap in a rising or falling list would leave its later values no room.
    let may_leap =
        is_quantity(state.plan, state.analysis, id) && state.strategy.traits[id].chain.is_none();
    match motif {
        Motif::Repeats(_) if !state.analysis.is_size(id) => {
            let number = state.scope.values.columns[id].number(repeats::original(state, id)?);
            fits_share(state, id, room, number).then_some(number)
        }
        Motif::Arithmetic if may_leap => arithmetic::number(state, id, room),
        Motif::Distances if may_leap => distances::number(state, id, room),
        Motif::Boundaries if may_leap => boundaries::number(state, id, room),
        Motif::OwnScales
        | Motif::Repeats(_)
        | Motif::Arithmetic
        | Motif::Distances
        | Motif::Boundaries
        | Motif::Edges(_) => None,
    }
}
