//! A pair of things, one for each end of a range.

/// Something about each end of a range. Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Bounds<T> {
    pub min: T,
    pub max: T,
}

impl<T> Bounds<T> {
    pub const fn new(min: T, max: T) -> Self {
        Self { min, max }
    }

    pub fn as_ref(&self) -> Bounds<&T> {
        Bounds::new(&self.min, &self.max)
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Bounds<U> {
        Bounds::new(change(self.min), change(self.max))
    }

    pub fn try_map<U, E>(self, mut change: impl FnMut(T) -> Result<U, E>) -> Result<Bounds<U>, E> {
        Ok(Bounds::new(change(self.min)?, change(self.max)?))
    }
}

impl<T> Bounds<Option<T>> {
    /// The ends that are given.
    pub fn given(&self) -> impl Iterator<Item = &T> {
        self.min.iter().chain(&self.max)
    }
}

impl<T: Copy + Ord> Bounds<T> {
    pub const fn exactly(value: T) -> Self {
        Self::new(value, value)
    }

    pub fn contains(self, value: T) -> bool {
        self.min <= value && value <= self.max
    }

    pub fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The narrowest bounds that also hold `value`.
    pub fn including(self, value: T) -> Self {
        Self::new(self.min.min(value), self.max.max(value))
    }
}
