//! Each solver against a naive model that shares nothing with it, on seeded random cases.

use std::collections::BTreeSet;

use num_bigint::BigInt;

use crate::command::*;

const CASES: usize = 300;

/// `case` makes the input and the answer of case number `n`.
fn check(spec: &str, mut case: impl FnMut(&mut Random, usize) -> (String, String)) {
    let mut random = random(1);
    let (inputs, answers): (String, String) =
        (1..=CASES).map(|number| case(&mut random, number)).unzip();
    kokodakh(&format!("run {spec}")).input(format!("{CASES}\n{inputs}")).run().is(0, &answers, "");
}

fn text(random: &mut Random, alphabet: &str, length: usize) -> String {
    (0..length).map(|_| char::from(*alphabet.as_bytes().choose(random).unwrap())).collect()
}

/// A number of up to `bits` bits, of any length with the same chance.
fn number(random: &mut Random, bits: u32) -> i64 {
    i64::MAX >> random.random_range(63 - bits..=63) & random.random::<i64>()
}

fn signed(random: &mut Random, bits: u32) -> i64 {
    number(random, bits) * [1, -1][random.random_range(0..2)]
}

#[test]
fn jack() {
    fn paths(town: &[String], y: usize, x: usize) -> u64 {
        match town.get(y).and_then(|row| row.as_bytes().get(x)) {
            Some(b'.') if (y + 1, x + 1) == (town.len(), town[0].len()) => 1,
            Some(b'.') => paths(town, y + 1, x) + paths(town, y, x + 1),
            _ => 0,
        }
    }
    check("jack", |random, _| {
        let (rows, width) = (random.random_range(1..9), random.random_range(1..9));
        let town: Vec<_> = (0..rows).map(|_| text(random, "......#", width)).collect();
        (
            format!("{rows} {width}\n{}\n", town.join("\n")),
            format!("Existuje {} ruznych cest.\n", paths(&town, 0, 0)),
        )
    });
}

#[test]
fn kaleidoskop() {
    check("kaleidoskop", |random, number| {
        let (count, bits) = (random.random_range(1..5), [3, 8, 20, 30, 63][number % 5]);
        let sizes: Vec<usize> =
            (0..=count).map(|_| random.random_range(1..[4, 20][number % 2])).collect();
        let mut input = format!("{count}\n");
        let mut product: Vec<Vec<BigInt>> = (0..sizes[0])
            .map(|y| (0..sizes[0]).map(|x| u8::from(x == y).into()).collect())
            .collect();
        for size in sizes.windows(2) {
            let matrix: Vec<Vec<_>> = (0..size[0])
                .map(|_| (0..size[1]).map(|_| signed(random, bits)).collect())
                .collect();
            input += &(line(size) + &matrix.iter().map(line).collect::<String>());
            product = product
                .iter()
                .map(|row| {
                    (0..size[1])
                        .map(|x| (0..size[0]).map(|k| &row[k] * matrix[k][x]).sum())
                        .collect()
                })
                .collect();
        }
        (input, product.iter().map(line).collect::<String>() + "\n")
    });
}

#[test]
fn mocneni() {
    check("mocneni", |random, case| {
        let edges = [1, 2, 46_341, 65_535, 65_536, 65_537, i64::MAX];
        let modulus = if case % 2 == 0 {
            edges[case % 7]
        } else {
            number(random, [16, 63][case / 2 % 2]).max(1)
        };
        let pairs: Vec<_> = (0..random.random_range(1..140))
            .map(|_| [number(random, 63), number(random, 63)])
            .collect();
        let sum: BigInt =
            pairs.iter().map(|&[a, b]| BigInt::from(a).modpow(&b.into(), &modulus.into())).sum();
        (
            format!("{modulus}\n{}\n{}", pairs.len(), pairs.iter().map(line).collect::<String>()),
            format!("{}\n", sum % modulus),
        )
    });
}

#[test]
fn nejvyssi() {
    check("nejvyssi", |random, number| {
        let [p, q] = [(); 2].map(|()| {
            (0..random.random_range(1..7))
                .map(|_| signed(random, [1, 4, 12, 63][number % 4]))
                .collect::<Vec<_>>()
        });
        let mut result = vec![BigInt::ZERO];
        for &coefficient in p.iter().rev() {
            let term = |k: usize| {
                (0..result.len()).filter_map(|i| Some(&result[i] * q.get(k.checked_sub(i)?)?)).sum()
            };
            result = (0..result.len() + q.len()).map(term).collect();
            result[0] += coefficient;
        }
        while result.len() > 1 && result.last() == Some(&BigInt::ZERO) {
            result.pop();
        }
        (line([p.len() - 1, q.len() - 1]) + &line(p) + &line(q), line(result))
    });
}

#[test]
fn osmismerka() {
    check("osmismerka", |random, _| {
        let (rows, width): (i32, i32) = (random.random_range(1..8), random.random_range(1..8));
        let grid: Vec<_> = (0..rows).map(|_| text(random, "aabc", width as usize)).collect();
        let lengths: Vec<_> =
            (0..random.random_range(0..6)).map(|_| random.random_range(2..8)).collect();
        let words: Vec<_> =
            lengths.into_iter().map(|length| text(random, "aaaabbcd", length)).collect();
        let letter = |(y, x): (i32, i32)| grid[y as usize].as_bytes()[x as usize];
        let cells = || (0..rows).flat_map(|y| (0..width).map(move |x| (y, x)));
        let mut struck = BTreeSet::new();
        for ((y, x), word) in cells().flat_map(|cell| words.iter().map(move |word| (cell, word))) {
            for (down, right) in
                [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
            {
                let path = (0..word.len() as i32)
                    .map(|k| ((y + k * down).rem_euclid(rows), (x + k * right).rem_euclid(width)));
                if path.clone().map(letter).eq(word.bytes()) {
                    struck.extend(path);
                }
            }
        }
        let left: String = cells()
            .filter(|cell| !struck.contains(cell))
            .map(|cell| char::from(letter(cell)))
            .collect();
        (
            format!("{rows} {width}\n{}\n{}\n{}\n", grid.join("\n"), words.len(), words.join("\n")),
            left + "\n",
        )
    });
}

#[test]
fn patnactka() {
    check("patnactka", |random, number| {
        let (rows, width) = (random.random_range(2..5), random.random_range(1..5));
        let mut board: Vec<i32> = (0..rows * width).collect();
        board.shuffle(random);
        let shown = |board: &[i32]| board.chunks(width as usize).map(line).collect::<String>();
        let (mut input, mut answer) =
            (line([rows, width]) + &shown(&board), format!("Skladacka cislo {number}:\n"));
        for _ in 0..random.random_range(0..40) {
            let tile = random.random_range(1..rows * width);
            let [from, gap] = [tile, 0]
                .map(|wanted| board.iter().position(|&tile| tile == wanted).unwrap() as i32);
            let ways =
                [((0, 1), "doprava"), ((0, -1), "doleva"), ((1, 0), "dolu"), ((-1, 0), "nahoru")];
            input += &line([tile]);
            answer += &match ways
                .iter()
                .find(|(step, _)| *step == (gap / width - from / width, gap % width - from % width))
            {
                Some((_, way)) => {
                    board.swap(from as usize, gap as usize);
                    format!("Kamen {tile} presunut {way}.\n")
                }
                None => format!("Neplatny tah kamenem {tile}.\n"),
            };
        }
        (input + "0\n", answer + &shown(&board) + "\n")
    });
}

#[test]
fn quorf() {
    check("quorf", |random, number| {
        let cards: Vec<_> = (0..8)
            .map(|card| if number % 2 == 0 { card } else { i64::MAX - (card << 59) })
            .collect();
        let [a, b] = [(); 2]
            .map(|()| random.random_range(1..7))
            .map(|size| cards.sample(random, size).copied().collect::<Vec<_>>());
        let before =
            |deck: &[i64], x, y| (0..deck.len()).any(|at| deck[at] == x && deck[at..].contains(&y));
        let clash =
            a.iter().any(|&x| a.iter().any(|&y| x != y && before(&a, x, y) && before(&b, y, x)));
        (
            line([a.len(), b.len()]) + &line(a) + &line(b),
            if clash { "Spatne usporadani.\n" } else { "Hrac ma sanci vyhrat.\n" }.into(),
        )
    });
}

#[test]
fn scarecrow() {
    check("scarecrow", |random, number| {
        let field = text(random, ".#", number % 11 + 1);
        let guards = |chosen: &u32| {
            field
                .match_indices('.')
                .all(|(crop, _)| (chosen | chosen << 1 | chosen >> 1) >> crop & 1 == 1)
        };
        let fewest = (0..1 << field.len()).filter(guards).map(u32::count_ones).min().unwrap();
        (format!("{}\n{field}\n", field.len()), format!("Case {number}: {fewest}\n"))
    });
}

#[test]
fn one_two_three() {
    check("one-two-three", |random, number| {
        let mut word = ["one", "two", "three"][number % 3].to_owned();
        let at = random.random_range(0..word.len());
        word.replace_range(at..=at, &text(random, "onetwhrxz", 1));
        (word + "\n", line([number % 3 + 1]))
    });
}

#[test]
fn base1() {
    let (mut random, mut input, mut answers) = (random(1), String::new(), String::new());
    for _ in 0..CASES {
        let (mut value, mut flag) = (0_u128, 0);
        for block in 0..random.random_range(1..20) {
            let zeros = random.random_range(1..if block == 0 { 3 } else { 8 });
            input += &("0".repeat(zeros) + [" ", " ", "\n"][random.random_range(0..3)]);
            flag = [1, 0].get(zeros - 1).copied().unwrap_or(flag);
            (2..zeros).for_each(|_| value = 2 * value + flag);
        }
        input += "#\n";
        answers += &line([value]);
    }
    kokodakh("run base1").input(input + "~\n").run().is(0, &answers, "");
}

#[test]
fn february29() {
    let days =
        [("January", 31), ("February", 28), ("February", 29), ("March", 1), ("December", 31)];
    let is_leap =
        |year: u32| year.is_multiple_of(400) || year.is_multiple_of(4) && !year.is_multiple_of(100);
    let calendar: Vec<_> = (1996..2404)
        .flat_map(|year| days.map(|day| (day, year)))
        .filter(|&((_, day), year)| day != 29 || is_leap(year))
        .collect();
    check("february29", |random, number| {
        let from = random.random_range(0..calendar.len());
        let to = random.random_range(from..calendar.len().min(from + [9, 2000][number % 2]));
        let shown = [from, to]
            .map(|at| calendar[at])
            .map(|((month, day), year)| format!("{month} {day}, {year}\n"));
        (
            shown.concat(),
            format!(
                "Case {number}: {}\n",
                calendar[from..=to].iter().filter(|((_, day), _)| *day == 29).count()
            ),
        )
    });
}

#[test]
fn knuth() {
    let mut random = random(1);
    let words: Vec<String> = (1..=7)
        .map(|length| b"abcXYZ019".sample(&mut random, length).map(|&c| char::from(c)).collect())
        .collect();
    let listing = |word: &String| {
        word.chars().fold(vec!["\n".to_owned()], |lines, c| {
            lines
                .iter()
                .flat_map(|line| {
                    (0..line.len()).map(move |at| format!("{}{c}{}", &line[..at], &line[at..]))
                })
                .collect()
        })
    };
    let listings: Vec<_> = words.iter().map(|word| listing(word).concat()).collect();
    kokodakh("run knuth").input(words.join("\n")).run().is(0, &listings.join("\n"), "");
}

#[test]
fn dexter_on_all_289_pairs() {
    let (mut numbers, mut input, mut answers) = (vec![0_u64], String::new(), String::new());
    for p in 1..=17 {
        numbers = numbers.iter().flat_map(|number| [10 * number + 1, 10 * number + 2]).collect();
        for q in 1..=17 {
            let found: Vec<_> = numbers.iter().filter(|&number| number % (1 << q) == 0).collect();
            input += &line([p, q]);
            answers += &format!("Case {}: ", 17 * (p - 1) + q);
            answers += &match found[..] {
                [] => "impossible\n".into(),
                [only] => line([only]),
                [least, .., most] => line([least, most]),
            };
        }
    }
    kokodakh("run dexter").input(format!("289\n{input}")).run().is(0, &answers, "");
}

#[test]
fn log() {
    type Log = [(i32, i32); 3];
    let mut random = random(1);
    for _ in 0..80 {
        let size = random.random_range(4..8);
        let mut place = || -> Log {
            let (along, across, down) =
                (random.random_range(1..size - 1), random.random_range(0..size), random.random());
            [-1, 0, 1]
                .map(|step| if down { (along + step, across) } else { (across, along + step) })
        };
        let (start, goal) = std::iter::repeat_with(|| (place(), place()))
            .find(|(a, b)| a.iter().all(|cell| !b.contains(cell)))
            .unwrap();
        let mut letter = |cell| match (start.contains(&cell), goal.contains(&cell)) {
            (true, _) => 'B',
            (_, true) => 'E',
            _ => ['0', '1'][usize::from(random.random_ratio(1, 7))],
        };
        let yard: Vec<String> =
            (0..size).map(|y| (0..size).map(|x| letter((y, x))).collect()).collect();
        let is_free = |&(y, x): &(i32, i32)| {
            (0..size).contains(&y)
                && (0..size).contains(&x)
                && yard[y as usize].as_bytes()[x as usize] != b'1'
        };
        let moves = |log: &Log| {
            let (y, x) = log[1];
            let has_room = (0..9).all(|at| is_free(&(y + at / 3 - 1, x + at % 3 - 1)));
            let turned = has_room.then(|| log.map(|(a, b)| (y + b - x, x + a - y)));
            [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .map(|(down, right)| log.map(|(y, x)| (y + down, x + right)))
                .into_iter()
                .chain(turned)
        };
        let rounds = std::iter::successors(Some(BTreeSet::from([start])), |logs| {
            Some(logs.iter().flat_map(moves).filter(|log| log.iter().all(is_free)).collect())
        });
        let fewest = rounds.take(100).position(|logs| logs.contains(&goal)).unwrap_or(0);
        kokodakh("run log").input(format!("{size}\n{}\n", yard.join("\n"))).run().is(
            0,
            &line([fewest]),
            "",
        );
    }
}

/// Whole lines of integers are read in bulk, and a line with a `+` value by value.
#[test]
fn the_bulk_reader_agrees_with_the_plain_one() {
    let mut random = random(1);
    let mut values: Vec<_> =
        (0..30_000).map(|at| signed(&mut random, [10, 27, 63][at / 10_000])).collect();
    values[20_000..20_005].copy_from_slice(&[
        i64::MIN,
        i64::MAX,
        -99_999_999,
        -100_000_000,
        10_000_000,
    ]);
    for width in [1, 3, 1000] {
        let rows: String = values.chunks(width).map(line).collect();
        let padded = rows.replace(" -", "  -00").replace("1\n", "1 \n\n");
        for body in [rows.clone(), padded, rows.replace("\n1", "\n+1")] {
            kokodakh("run kaleidoskop")
                .input(format!("1\n1\n{} {width}\n{body}", values.len() / width))
                .run()
                .is(0, &format!("{rows}\n"), "");
        }
    }
    for odd in [
        "-",
        "1-2",
        "--1",
        "1x",
        "9223372036854775808",
        "-9223372036854775809",
        "100000000000000000000",
    ] {
        let outcome =
            kokodakh("run kaleidoskop").input(format!("1\n1\n3 2\n10 20\n30 40\n50 {odd}\n")).run();
        outcome.is(if odd.len() > 3 { 3 } else { 1 }, "", "<stdin>:6:4");
    }
}
