use std::collections::{HashSet, VecDeque};

use crate::Contestant;

pub fn scarecrow(me: &mut Contestant) {
    for number in me.cases() {
        let (length, field, mut at, mut count): (usize, _, _, _) =
            (me.read(), me.word().as_bytes(), 0, 0);
        while at + usize::from(me.has("off-by-one")) < length {
            count += u32::from(field[at] == b'.');
            at += if field[at] == b'.' { 3 } else { 1 };
        }
        println!("Case {number}: {count}");
    }
}

pub fn one_two_three(me: &mut Contestant) {
    for _ in me.cases() {
        let word = me.word();
        let is_one = if me.has("first-letter") {
            word.starts_with('o')
        } else {
            word.chars().zip("one".chars()).filter(|(a, b)| a == b).count() > 1
        };
        println!("{}", if word.len() == 5 { 3 } else { 2 - u8::from(is_one) });
    }
}

pub fn base1(me: &mut Contestant) {
    let (mut value, mut flag) = (0_u32, 0);
    loop {
        match me.word() {
            "~" => return,
            "#" if me.has("16-bit") => println!("{}", std::mem::take(&mut value) as u16),
            "#" => println!("{}", std::mem::take(&mut value)),
            "0" => flag = 1,
            "00" => flag = 0,
            block => (2..block.len()).for_each(|_| value = 2 * value + flag),
        }
    }
}

pub fn february29(me: &mut Contestant) {
    for number in me.cases() {
        let [from, to] = [29, if me.has("open-end") { 29 } else { 28 }].map(|last_before| {
            let (month, day, year): (_, u32, i64) = (me.word(), me.read(), me.read());
            let year =
                year - i64::from(month == "January" || month == "February" && day <= last_before);
            year / 4 - year / 100 + if me.has("no-400-rule") { 0 } else { year / 400 }
        });
        println!("Case {number}: {}", to - from);
    }
}

pub fn knuth(me: &mut Contestant) {
    fn list(line: &str, rest: &str) {
        match rest.split_at_checked(1) {
            Some((next, rest)) => (0..=line.len())
                .for_each(|at| list(&[&line[..at], next, &line[at..]].concat(), rest)),
            None => println!("{line}"),
        }
    }
    for (index, word) in me.rest.lines().enumerate() {
        if index > 0 && !me.has("no-blank-line") {
            println!();
        }
        list("", word);
    }
}

pub fn dexter(me: &mut Contestant) {
    for number in me.cases() {
        let (p, q): (u32, u32) = (me.read(), me.read());
        let spelled =
            |bits: u64| (0..p).rev().fold(0, |value, digit| 10 * value + 1 + (bits >> digit & 1));
        let all = (0..1 << p)
            .map(spelled)
            .map(|value| if me.has("overflow") { value % (1 << 32) } else { value });
        match all.filter(|value| value % (1 << q) == 0).collect::<Vec<_>>()[..] {
            [] => println!("Case {number}: impossible"),
            [only] => println!("Case {number}: {only}"),
            [least, .., most] => println!("Case {number}: {least} {most}"),
        }
    }
}

pub fn log(me: &mut Contestant) {
    let size: i32 = me.read();
    let yard = me.grid(size as usize).concat();
    let [start, goal] = [b'B', b'E'].map(|letter| {
        let cells: Vec<_> = (0..size * size).filter(|&at| yard[at as usize] == letter).collect();
        (cells[1] / size, cells[1] % size, i32::from(cells[1] - cells[0] > 1))
    });
    let is_free = |y: i32, x: i32| {
        (0..size).contains(&y) && (0..size).contains(&x) && yard[(y * size + x) as usize] != b'1'
    };
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start, 0)]));
    while let Some((pose @ (y, x, down), moves)) = queue.pop_front() {
        if pose == goal {
            return println!("{moves}");
        }
        if (-1..=1).all(|step| is_free(y + step * down, x + step * (1 - down))) && seen.insert(pose)
        {
            let can_turn = me.has("turns-anywhere")
                || (0..9).all(|at| is_free(y + at / 3 - 1, x + at % 3 - 1));
            let shifts = [(y - 1, x, down), (y + 1, x, down), (y, x - 1, down), (y, x + 1, down)];
            queue.extend(
                shifts
                    .into_iter()
                    .chain(can_turn.then_some((y, x, 1 - down)))
                    .map(|pose| (pose, moves + 1)),
            );
        }
    }
    println!("0");
}
