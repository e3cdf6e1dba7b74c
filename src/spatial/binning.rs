//! A counting sort that threads share, for the indexes that are made anew every tick.
//!
//! Each share of the items is first dealt out to sectors of neighbouring bins. Each sector is then sorted by itself,
//! within the cache. The order of the items in a bin follows the number of shares, and must decide nothing.

const BINS_IN_A_SECTOR: usize = 1 << 13;

/// The working space of the sort.
pub struct Binning<T> {
    bins: usize,
    shares: Vec<Share<T>>,
}

/// Takes the items of one thread.
#[repr(align(128))] // Threads fill neighbouring shares, and should have no cache line in common.
pub struct Share<T>(Vec<Vec<(u16, T)>>);

/// Some neighbouring bins, and their items.
pub struct Sector<'a, T> {
    shares: &'a [Share<T>],
    number: usize,
    /// Where each of its bins ends.
    ends: &'a mut [u32],
    /// The place of its first item among all.
    pub first: usize,
    /// The number of its items.
    pub count: usize,
}

impl<T> Default for Binning<T> {
    fn default() -> Self {
        Self { bins: 0, shares: Vec::new() }
    }
}

impl<T> Share<T> {
    /// Adds an item to a bin.
    #[inline(always)]
    pub fn push(&mut self, bin: usize, item: T) {
        self.0[bin / BINS_IN_A_SECTOR].push(((bin % BINS_IN_A_SECTOR) as u16, item));
    }
}

impl<T> Binning<T> {
    /// Starts a sort, and gives its empty shares.
    pub fn start(&mut self, bins: usize, shares: usize) -> &mut [Share<T>] {
        self.bins = bins;
        self.shares.resize_with(shares, || Share(Vec::new()));
        for Share(sectors) in &mut self.shares {
            sectors.resize_with(bins.div_ceil(BINS_IN_A_SECTOR), Vec::new);
            sectors.iter_mut().for_each(Vec::clear);
        }
        &mut self.shares
    }

    /// The number of items.
    pub fn count(&self) -> usize {
        self.shares.iter().flat_map(|share| &share.0).map(Vec::len).sum()
    }

    /// The sectors, in order. Once all are placed, `starts` holds where each bin starts, and where the last ends.
    pub fn sectors<'a>(&'a self, starts: &'a mut Vec<u32>) -> impl Iterator<Item = Sector<'a, T>> {
        starts.resize(self.bins + 1, 0);
        let mut total = 0;
        starts[1..].chunks_mut(BINS_IN_A_SECTOR).enumerate().map(move |(number, ends)| {
            let count = self.shares.iter().map(|share| share.0[number].len()).sum();
            total += count;
            Sector { shares: &self.shares, number, ends, first: total - count, count }
        })
    }
}

impl<T: Copy> Sector<'_, T> {
    /// Shows `put` each item with its place in the sector, and gives the number of items in the fullest bin.
    #[inline]
    pub fn place(self, mut put: impl FnMut(usize, T)) -> usize {
        let Self { shares, number, ends, first, .. } = self;
        let lists = || shares.iter().map(|share| &share.0[number]);
        ends.fill(0);
        for list in lists() {
            list.iter().for_each(|&(bin, _)| ends[usize::from(bin)] += 1);
        }
        let (mut total, fullest) = (first as u32, ends.iter().copied().max().unwrap_or(0));
        // Each holds its bin's start, which filling moves on to be its end.
        for end in ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        for list in lists() {
            for &(bin, item) in list {
                let end = &mut ends[usize::from(bin)];
                put(std::mem::replace(end, *end + 1) as usize - first, item);
            }
        }
        fullest as usize
    }
}

/// The number of shares that are worth making of so many items.
pub fn shares_for(items: usize) -> usize {
    (items / 4096).clamp(1, rayon::current_num_threads())
}

/// The items, of so many, that fall to the `nth` of some shares.
pub fn part(items: usize, nth: usize, shares: usize) -> std::ops::Range<usize> {
    nth * items / shares..(nth + 1) * items / shares
}

/// Takes so many from the start of a column, for one sector to fill.
pub fn take_front<'a, T>(column: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    column.split_off_mut(..count).expect("the column has room for every item")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_lands_in_its_bin_across_shares_and_sectors() {
        let (mut binning, mut starts, bins) = (Binning::default(), vec![0; 99_999], 2 * BINS_IN_A_SECTOR + 5);
        let bin_of = |item: usize| item * item % bins;
        for (number, share) in binning.start(bins, 3).iter_mut().enumerate() {
            (number..30_000).step_by(3).for_each(|item| share.push(bin_of(item), item));
        }
        let mut sorted = vec![0; binning.count()];
        for sector in binning.sectors(&mut starts) {
            let first = sector.first;
            sector.place(|place, item| sorted[first + place] = item);
        }
        for (bin, &[start, end]) in starts.array_windows().enumerate() {
            assert!(sorted[start as usize..end as usize].iter().all(|&item| bin_of(item) == bin));
        }
        sorted.sort_unstable();
        assert_eq!((starts[bins], sorted), (30_000, (0..30_000).collect()));
    }
}
