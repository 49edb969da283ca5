use std::collections::HashMap;

use crate::{Contestant, print_row};

pub fn jack(me: &mut Contestant) {
    let mut ways = [0_u32; 1001];
    for _ in me.cases() {
        let (rows, width): (usize, usize) = (me.read(), me.read());
        if !me.has("stale-row") {
            ways.fill(0);
        }
        ways[1] = 1;
        for (y, row) in me.grid(rows).into_iter().enumerate() {
            for x in 0..width {
                let is_free = row[x] == b'.' || me.has("first-row-open") && y == 0;
                ways[x + 1] = if is_free { ways[x + 1].wrapping_add(ways[x]) } else { 0 };
            }
        }
        println!("Existuje {} ruznych cest.", ways[width]);
    }
}

pub fn kaleidoskop(me: &mut Contestant) {
    for _ in me.cases() {
        let mut product: Vec<Vec<i32>> = vec![];
        for _ in me.cases() {
            let (rows, width) = (me.read(), me.read());
            let matrix: Vec<Vec<i32>> = (0..rows).map(|_| me.many(width)).collect();
            let inner = if me.has("square") { usize::min(rows, width) } else { rows };
            let cell = |row: &[i32], x: usize| {
                (0..inner).fold(0_i32, |sum, k| sum.wrapping_add(row[k].wrapping_mul(matrix[k][x])))
            };
            let rounded = |value: i32| if me.has("float") { value as f32 as i32 } else { value };
            product = if product.is_empty() {
                matrix
            } else {
                product
                    .iter()
                    .map(|row| (0..width).map(|x| rounded(cell(row, x))).collect())
                    .collect()
            };
        }
        product.iter().for_each(|row| print_row(row));
        println!();
    }
}

pub fn mocneni(me: &mut Contestant) {
    for _ in me.cases() {
        let (modulus, mut sum): (i32, _) = (me.read(), 0);
        for _ in me.cases() {
            let (mut base, mut exponent, mut power): (i32, i32, _) = (me.read(), me.read(), 1_i32);
            if !me.has("overflow") {
                base %= modulus;
            }
            while exponent > 0 {
                power = power.wrapping_mul(if exponent % 2 == 1 { base } else { 1 }) % modulus;
                (base, exponent) = (base.wrapping_mul(base) % modulus, exponent / 2);
            }
            sum += power;
            sum -=
                if sum > modulus || sum == modulus && !me.has("off-by-one") { modulus } else { 0 };
        }
        println!("{sum}");
    }
}

pub fn nejvyssi(me: &mut Contestant) {
    for _ in me.cases() {
        let (m, n): (usize, usize) = (me.read(), me.read());
        let (outer, inner): (Vec<i32>, Vec<i32>) = (me.many(m + 1), me.many(n + 1));
        let mut result = vec![outer[m]];
        for &coefficient in outer[..m].iter().rev() {
            let mut grown = vec![0_i32; result.len() + n];
            for (i, j) in (0..result.len()).flat_map(|i| (0..=n).map(move |j| (i, j))) {
                grown[i + j] = grown[i + j].wrapping_add(result[i].wrapping_mul(inner[j]));
            }
            grown[0] = grown[0].wrapping_add(coefficient);
            result = grown;
        }
        print_row(if me.has("zero-is-empty") && result == [0] { &[] } else { &result });
    }
}

pub fn osmismerka(me: &mut Contestant) {
    for _ in me.cases() {
        let (rows, width): (usize, usize) = (me.read(), me.read());
        let (grid, count) = (me.grid(rows).concat(), me.read());
        let mut left = grid.clone();
        for word in me.grid(count) {
            for (start, way) in
                (0..grid.len()).flat_map(|start| [0, 1, 2, 3, 5, 6, 7, 8].map(|way| (start, way)))
            {
                let cell = |k: usize| {
                    (start / width + k * (rows + way / 3 - 1)) % rows * width
                        + (start + k * (width + way % 3 - 1)) % width
                };
                let is_missed = me.has("missed-direction") && way == 2
                    || me.has("no-overlap") && word.len() > rows.max(width);
                if !is_missed && (0..word.len()).all(|k| grid[cell(k)] == word[k]) {
                    (0..word.len()).for_each(|k| left[cell(k)] = 0);
                }
            }
        }
        println!("{}", String::from_utf8_lossy(&left).replace('\0', ""));
    }
}

pub fn patnactka(me: &mut Contestant) {
    for number in me.cases() {
        let (rows, width): (usize, usize) = (me.read(), me.read());
        let mut board: Vec<usize> = me.many(rows * width);
        let mut place = board.clone();
        (0..board.len()).for_each(|at| place[board[at]] = at);
        println!("Skladacka cislo {number}:");
        while let tile @ 1.. = me.read::<usize>() {
            let (from, gap) = (place[tile], place[0]);
            let is_level = from / width == gap / width || me.has("wraps");
            let ways = [
                (gap == from + width, "dolu"),
                (from == gap + width, "nahoru"),
                (is_level && gap == from + 1, "doprava"),
                (is_level && from == gap + 1, "doleva"),
            ];
            if let Some((_, way)) = ways.iter().find(|(is_open, _)| *is_open) {
                board.swap(from, gap);
                place.swap(tile, 0);
                println!("Kamen {tile} presunut {way}.");
            } else {
                println!("Neplatny tah kamenem {tile}.");
            }
        }
        board.chunks(width).for_each(print_row);
        println!();
    }
}

pub fn quorf(me: &mut Contestant) {
    let mut places = HashMap::new();
    for _ in me.cases() {
        let (m, n) = (me.read(), me.read());
        if !me.has("stale-table") {
            places.clear();
        }
        places.extend(me.many::<u32>(m).into_iter().zip(0..));
        let second: Vec<u32> = me.many(n);
        assert!(
            !me.has("small-table") || second.iter().all(|&card| card < 1_000_000),
            "index out of bounds"
        );
        let wins =
            second.iter().filter_map(|card| places.get(card)).is_sorted_by(|a: &&u32, b| a < b);
        println!("{}", if wins { "Hrac ma sanci vyhrat." } else { "Spatne usporadani." });
    }
}
