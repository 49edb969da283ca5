//! Works out a claim under each assignment of the cells that it speaks of.

use index_vec::index_vec;

use super::bit_parallel::{evaluate, mask};
use crate::analysis::width;
use crate::liars::circuit::{Circuit, Lit, Wire};
use crate::liars::formula::{CaseTable, CellColumn};
use crate::liars::world::{Encoding, World};

/// Eight people of three roles still fit.
const MAX_ROWS: i128 = 1 << 13;
const ROW_BITS: usize = u64::BITS as usize;

/// `None` if the claim has too many cases.
pub fn tabulate(circuit: &Circuit, world: &World, claim: Lit) -> Option<CaseTable> {
    let used = circuit.players_in(&[claim]);
    let mut table = CaseTable { variables: vec![], columns: vec![], rows: vec![(0, false)] };
    for &variable in &used {
        if table.variables.contains(&variable) {
            continue;
        }
        let cell = world.cell_of(variable);
        let unknown = &world.unknowns[cell.unknown];
        let bits = table.variables.len()..table.variables.len() + unknown.layers.len();
        let rows = width(unknown.values).saturating_mul(table.rows.len() as i128);
        if bits.end > ROW_BITS || rows > MAX_ROWS {
            return None;
        }
        let pattern = |is_set: &dyn Fn(usize) -> bool| -> u64 {
            bits.clone().map(|bit| u64::from(is_set(bit - bits.start)) << bit).sum()
        };
        let patterns = unknown.all_values().map(|it| pattern(&|layer| unknown.digit(it, layer)));
        let longer = |own| table.rows.iter().map(move |&(row, _)| (row | own, false));
        table.rows = patterns.flat_map(longer).collect();
        table.variables.extend(world.variables_of(cell));
        let is_binary = unknown.encoding == Encoding::Binary;
        table.columns.push(CellColumn { mask: pattern(&|_| true), is_binary });
    }
    let (part, roots) = circuit.restrict(&[claim], &[]);
    let mut wires = index_vec![[0]; part.wires()];
    for rows in table.rows.chunks_mut(ROW_BITS) {
        for (player, variable) in used.iter().enumerate() {
            let bit = table.variables.iter().position(|it| it == variable)?;
            let word = rows.iter().rfold(0, |word, (row, _)| word << 1 | row >> bit & 1);
            wires[Wire::of_player(player)] = [word];
        }
        evaluate(&part, &mut wires, part.first_gate());
        let values = wires[roots[0].wire()][0] ^ mask(roots[0].is_negated());
        rows.iter_mut().enumerate().for_each(|(at, row)| row.1 = values >> at & 1 == 1);
    }
    Some(table)
}
