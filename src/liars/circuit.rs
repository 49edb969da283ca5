use std::ops::Not;

use rustc_hash::FxHashMap;

/// A wire of the circuit, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit(u32);

impl Lit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn of_wire(wire: usize) -> Self {
        Self(2 * wire as u32)
    }

    pub fn honest(player: usize) -> Self {
        Self::of_wire(player + 1)
    }

    pub fn constant(value: bool) -> Self {
        Self(value.into())
    }

    pub fn wire(self) -> usize {
        (self.0 / 2) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    /// The claim that this has the given value.
    pub fn is(self, value: bool) -> Self {
        Self(self.0 ^ u32::from(!value))
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        self.is(false)
    }
}

/// The only gate: `[condition, then, otherwise]`.
pub type Gate = [Lit; 3];

/// Wire 0 is false, a wire for each player follows, and then one for each gate.
#[derive(Clone)]
pub struct Circuit {
    pub players: usize,
    pub gates: Vec<Gate>,
}

impl Circuit {
    pub fn new(players: usize) -> Self {
        Self { players, gates: vec![] }
    }

    pub fn wires(&self) -> usize {
        1 + self.players + self.gates.len()
    }

    #[inline]
    pub fn choose(&mut self, condition: Lit, then: Lit, otherwise: Lit) -> Lit {
        match (condition, then, otherwise) {
            (Lit::TRUE, ..) => then,
            (Lit::FALSE, ..) => otherwise,
            _ if then == otherwise => then,
            (_, Lit::TRUE, Lit::FALSE) => condition,
            (_, Lit::FALSE, Lit::TRUE) => !condition,
            _ => {
                self.gates.push([condition, then, otherwise]);
                Lit::of_wire(self.wires() - 1)
            }
        }
    }

    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        self.choose(a, b, Lit::FALSE)
    }

    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        self.choose(a, Lit::TRUE, b)
    }

    pub fn same(&mut self, a: Lit, b: Lit) -> Lit {
        self.choose(a, b, !b)
    }

    /// How many of `players` are honest, in binary from the lowest bit: a tree of adders.
    pub fn count(&mut self, players: &[usize]) -> Vec<Lit> {
        let mut column: std::collections::VecDeque<_> =
            players.iter().copied().map(Lit::honest).collect();
        let mut bits = vec![];
        while !column.is_empty() {
            let mut carries = std::collections::VecDeque::new();
            while let Some(a) = column.pop_front() {
                let Some(b) = column.pop_front() else {
                    bits.push(a);
                    break;
                };
                let c = column.pop_front().unwrap_or(Lit::FALSE);
                let agree = self.same(a, b);
                column.push_back(self.same(agree, c));
                carries.push_back(self.choose(agree, a, c));
            }
            column = carries;
        }
        bits
    }

    /// Whether the number with these `bits` is at least `least`, which must fit them.
    pub fn at_least(&mut self, bits: &[Lit], least: usize) -> Lit {
        bits.iter().enumerate().fold(Lit::TRUE, |lower, (place, &bit)| match least >> place & 1 {
            1 => self.and(bit, lower),
            _ => self.or(bit, lower),
        })
    }

    /// Adds the gates of a circuit over the same players, and tells where its wires went.
    pub fn append(&mut self, other: &Self) -> impl Fn(Lit) -> Lit + use<> {
        let (players, shift) = (self.players, 2 * self.gates.len() as u32);
        let moved = move |lit: Lit| Lit(lit.0 + if lit.wire() > players { shift } else { 0 });
        self.gates.extend(other.gates.iter().map(|gate| gate.map(moved)));
        moved
    }

    /// The value of every wire under one assignment.
    pub fn evaluate(&self, honest: &[bool]) -> impl Fn(Lit) -> bool + use<> {
        let value = |wires: &[bool], lit: Lit| wires[lit.wire()] != lit.is_negated();
        let mut wires = [&[false], honest].concat();
        for &[condition, then, otherwise] in &self.gates {
            wires.push(value(&wires, if value(&wires, condition) { then } else { otherwise }));
        }
        move |lit| value(&wires, lit)
    }

    /// The wires that `roots` depend on, in order.
    fn cone(&self, roots: &[Lit]) -> Vec<usize> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending: Vec<_> = roots.iter().map(|root| root.wire()).collect();
        let mut wires = vec![];
        while let Some(wire) = pending.pop() {
            if wire > 0 && seen.insert(wire) {
                wires.push(wire);
                pending.extend(self.gate(wire).into_iter().flatten().map(Lit::wire));
            }
        }
        wires.sort_unstable();
        wires
    }

    fn gate(&self, wire: usize) -> Option<Gate> {
        wire.checked_sub(1 + self.players).map(|index| self.gates[index])
    }

    /// The players that `roots` depend on, in order.
    pub fn players_in(&self, roots: &[Lit]) -> Vec<usize> {
        self.cone(roots)
            .into_iter()
            .take_while(|&wire| wire <= self.players)
            .map(|wire| wire - 1)
            .collect()
    }

    /// Just the part that `roots` need, and the roots in it. The roles in `given` become constants.
    pub fn restrict(&self, roots: &[Lit], given: &[Lit]) -> (Self, Vec<Lit>) {
        let roles = given.iter().filter(|lit| (1..=self.players).contains(&lit.wire()));
        let mut moved: FxHashMap<_, _> =
            roles.map(|role| (role.wire(), Lit::constant(!role.is_negated()))).collect();
        moved.insert(0, Lit::FALSE);
        let find =
            |moved: &FxHashMap<usize, Lit>, lit: Lit| moved[&lit.wire()].is(!lit.is_negated());
        let mut part = Self::new(0);
        for wire in self.cone(roots) {
            if let Some(gate) = self.gate(wire) {
                let [condition, then, otherwise] = gate.map(|input| find(&moved, input));
                moved.insert(wire, part.choose(condition, then, otherwise));
            } else {
                moved.entry(wire).or_insert_with(|| {
                    part.players += 1;
                    Lit::honest(part.players - 1)
                });
            }
        }
        (part, roots.iter().map(|&root| find(&moved, root)).collect())
    }
}
