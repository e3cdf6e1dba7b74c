//! A world's measures of itself. Each is described where it is measured, and the manual is made from that.

use serde::Serialize;

/// A named measure of a world's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metric {
    /// Its name in JSON and CSV.
    pub name: &'static str,
    /// What it is counted in.
    pub unit: &'static str,
    /// What it means, in a sentence.
    pub help: &'static str,
    /// Its value, unless there is nobody to measure.
    pub value: Option<Number>,
    /// How its values on several islands make one.
    pub pooling: Pooling,
    whole: bool,
}

/// How the values of a [`Metric`] on several islands make one. Missing values are left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pooling {
    /// They are added up.
    Sum,
    /// The least counts.
    Least,
    /// They are averaged. This one was measured on so many, which is its weight.
    Mean(u64),
    /// It is a number of species, of which one that lives on several islands counts once.
    Species,
}

impl Metric {
    /// A whole number, which adds up over islands.
    pub fn count(name: &'static str, count: impl TryInto<i64>) -> Self {
        let value = Some(Number::Count(count.try_into().unwrap_or(i64::MAX)));
        Self { name, unit: "", help: "", value, pooling: Pooling::Sum, whole: true }
    }

    /// A number that can have a fraction, which is averaged over islands. One that is not finite is missing.
    pub fn real(name: &'static str, value: impl Into<f64>) -> Self {
        let value = Some(value.into()).filter(|value| value.is_finite()).map(Number::Real);
        Self { name, unit: "", help: "", value, pooling: Pooling::Mean(1), whole: false }
    }

    /// A total shared among so many, and missing if there are none.
    pub fn mean(name: &'static str, total: f64, among: usize) -> Self {
        Self::real(name, total / among as f64).measured_on(among)
    }

    /// Says how many it was measured on. With none, it is missing.
    pub fn measured_on(self, organisms: usize) -> Self {
        self.pooled(Pooling::Mean(organisms as u64)).only_if(organisms > 0)
    }

    /// Makes it missing unless it has been measured.
    pub fn only_if(self, measured: bool) -> Self {
        Self { value: self.value.filter(|_| measured), ..self }
    }

    /// Says how it adds up over islands.
    pub fn pooled(self, pooling: Pooling) -> Self {
        Self { pooling, ..self }
    }

    /// Gives it its unit and its meaning.
    pub fn described(self, unit: &'static str, help: &'static str) -> Self {
        Self { unit, help, ..self }
    }

    /// Whether its values are whole numbers.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// Its value, unless that is missing.
    pub fn number(&self) -> Option<f64> {
        self.value.map(f64::from)
    }

    /// This metric over all islands, from its value on each. They have so many species between them.
    pub(crate) fn over_islands(self, each: impl Iterator<Item = Self> + Clone, species: usize) -> Self {
        let measured = each.filter_map(|metric| Some((metric.value?, metric.pooling)));
        let values = measured.clone().map(|(value, _)| value);
        let value = match self.pooling {
            Pooling::Sum => values.reduce(Number::plus),
            Pooling::Least => values.min_by(|&a, &b| f64::from(a).total_cmp(&b.into())),
            Pooling::Species => Self::count(self.name, species).value,
            Pooling::Mean(_) => {
                let (total, weights) = measured.fold((0.0, 0), |(total, weights), (value, pooling)| {
                    let weight = if let Pooling::Mean(weight) = pooling { weight } else { 1 };
                    (total + f64::from(value) * weight as f64, weights + weight)
                });
                return Self { unit: self.unit, help: self.help, ..Self::mean(self.name, total, weights as usize) };
            }
        };
        Self { value, ..self }
    }
}

/// The value of a [`Metric`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Number {
    /// A whole number.
    Count(i64),
    /// A number that can have a fraction.
    Real(f64),
}

impl Number {
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Count(a), Self::Count(b)) => Self::Count(a.saturating_add(b)),
            _ => Self::Real(f64::from(self) + f64::from(other)),
        }
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        match number {
            Number::Count(count) => count as Self,
            Number::Real(real) => real,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_over_islands_is_weighted_by_those_measured() {
        let over = |islands: &[(f64, usize)]| {
            let each = islands.iter().map(|&(total, among)| Metric::mean("size", total, among));
            Metric::mean("size", 0.0, 0).over_islands(each, 0).number()
        };
        assert_eq!(over(&[(0.0, 0), (8.0, 1), (36.0, 3)]), Some(11.0));
        assert_eq!(over(&[(0.0, 0), (0.0, 0)]), None);
    }
}
