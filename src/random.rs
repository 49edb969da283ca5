//! The seeded random generator, which gives the same numbers on every platform.

pub type Random = rand::rngs::Xoshiro256PlusPlus;
