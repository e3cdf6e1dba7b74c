//! A mean and its confidence interval, built up one value at a time.

/// The mean of some values, and how sure it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The number of values.
    pub count: u32,
    /// Their mean, which means nothing if there are none.
    pub mean: f64,
    squared_deviations: f64,
}

impl Estimate {
    /// Takes one more value into account (Welford's method).
    pub fn add(&mut self, value: f64) {
        let deviation = value - self.mean;
        self.count += 1;
        self.mean += deviation / f64::from(self.count);
        self.squared_deviations += deviation * (value - self.mean);
    }

    /// The mean, if there is any value.
    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// Half the width of the 95% confidence interval of the mean (Student's t). One value gives none.
    pub fn margin(&self) -> Option<f64> {
        let count = f64::from(self.count);
        (self.count > 1).then(|| student(self.count - 1) * (self.squared_deviations / (count - 1.0) / count).sqrt())
    }

    /// The ends of that interval.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.margin().map(|margin| [self.mean - margin, self.mean + margin])
    }
}

impl FromIterator<f64> for Estimate {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut estimate = Self::default();
        values.into_iter().for_each(|value| estimate.add(value));
        estimate
    }
}

/// The unbroken stretches of a plot in which `read` finds something. Between them, the plot has gaps.
pub fn stretches<T>(points: &[(f64, Estimate)], read: impl Fn(&Estimate) -> Option<T>) -> Vec<Vec<(f64, T)>> {
    let unbroken = points.split(|(_, at)| read(at).is_none()).filter(|stretch| !stretch.is_empty());
    unbroken.map(|stretch| stretch.iter().filter_map(|(place, at)| Some((*place, read(at)?))).collect()).collect()
}

/// The 97.5th percentile of Student's t. Past the table, the Cornish–Fisher series is good to 0.001.
fn student(freedom: u32) -> f64 {
    const TABLE: [f64; 7] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let inverse = 1.0 / f64::from(freedom);
    let series = 1.959_964 + inverse * (2.372_271 + inverse * (2.822_499 + inverse * 2.555_85));
    TABLE.get(freedom as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        let mut estimate = Estimate::default();
        estimate.add(2.0);
        assert_eq!((estimate.margin(), estimate.interval()), (None, None));
        [4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().for_each(|value| estimate.add(value));
        assert_eq!(estimate.mean, 5.0);
        assert!((estimate.margin().unwrap() - 1.7875).abs() < 1e-3);
        for (freedom, tabled) in [(8, 2.306), (15, 2.131), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - tabled).abs() < 1e-3, "{freedom}");
        }
    }
}
