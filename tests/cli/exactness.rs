//! Answers that no machine word holds.

use num_bigint::BigInt;

use crate::command::*;

fn binomial(n: u32, k: u32) -> BigInt {
    (0..k).fold(BigInt::from(1), |product, step| product * (n - step) / (step + 1))
}

fn answer(spec: &str, input: String) -> String {
    kokodakh(&format!("run {spec}")).input(input).run().success()
}

#[test]
fn open_towns_on_both_sides_of_64_bits() {
    for size in [33, 34, 35, 36, 100] {
        let town = format!("{}\n", ".".repeat(size as usize)).repeat(size as usize);
        assert_eq!(
            answer("jack", format!("1\n{size} {size}\n{town}")),
            format!("Existuje {} ruznych cest.\n", binomial(2 * size - 2, size - 1))
        );
    }
}

#[test]
fn a_dead_end_may_be_huge() {
    let rows = format!("{}#.\n", ".".repeat(98)).repeat(98);
    let town = format!("{0}\n{rows}{1}.\n", ".".repeat(100), "#".repeat(99));
    assert_eq!(answer("jack", format!("1\n100 100\n{town}")), "Existuje 1 ruznych cest.\n");
}

#[test]
fn fibonacci_matrices_there_and_back() {
    let mut fibonacci = vec![BigInt::ZERO, BigInt::from(1)];
    (2..=501).for_each(|at| fibonacci.push(&fibonacci[at - 1] + &fibonacci[at - 2]));
    let (forth, back) = ("2 2\n1 1\n1 0\n".repeat(500), "2 2\n0 1\n1 -1\n".repeat(500));
    let expected = format!("{0} {1}\n{1} {2}\n\n", fibonacci[501], fibonacci[500], fibonacci[499]);
    assert_eq!(answer("kaleidoskop", format!("1\n500\n{forth}")), expected);
    assert_eq!(answer("kaleidoskop", format!("1\n1000\n{forth}{back}")), "1 0\n0 1\n\n");
}

#[test]
fn binomials_on_both_sides_of_each_word_size() {
    for power in (28..=36).chain(60..=68).chain([100]) {
        let outer = line((0..=power).map(|at| u32::from(at == power)));
        assert_eq!(
            answer("nejvyssi", format!("1\n{power} 1\n{outer}1 1\n")),
            line((0..=power).map(|k| binomial(power, k)))
        );
    }
    for edge in [i64::from(i32::MAX), 1 << 31, i64::MAX] {
        assert_eq!(
            answer("nejvyssi", format!("1\n1 0\n1 1\n{edge}\n")),
            format!("{}\n", i128::from(edge) + 1)
        );
    }
}

#[test]
fn a_long_sparse_composition() {
    let (outer, inner) = (
        line((0..=600).map(|at| u8::from(at == 600))),
        line((0..=1000).map(|at| u8::from(at % 1000 == 0))),
    );
    let expected = (0..=600_000)
        .map(|at| if at % 1000 == 0 { binomial(600, at / 1000) } else { BigInt::ZERO });
    assert!(answer("nejvyssi", format!("1\n600 1000\n{outer}{inner}")) == line(expected));
}

#[test]
fn a_numeral_of_100_bits() {
    assert_eq!(
        answer("base1", format!("0 {} #\n~\n", "0".repeat(102))),
        format!("{}\n", (1_u128 << 100) - 1)
    );
}

#[test]
fn dexter_with_1000_digits() {
    let answer = answer("dexter", "1\n1000 1000\n".into());
    let digits = answer.strip_prefix("Case 1: ").unwrap().trim_end();
    assert!(digits.len() == 1000 && digits.chars().all(|digit| "12".contains(digit)));
    assert!(digits.parse::<BigInt>().unwrap().trailing_zeros() >= Some(1000));
}

#[test]
fn sums_of_any_length() {
    let (nines, zeros) = ("9".repeat(5000), "0".repeat(5000));
    let input =
        format!("1\n\n2\nA\nB\n2\nA: {nines} + 1 = 1{zeros}.\nB: Poctivcu je alespon {nines}.\n");
    assert_eq!(answer("logik", input), "Hra cislo 1:\nA je poctivec.\nB je lhar.\n\n");
}
