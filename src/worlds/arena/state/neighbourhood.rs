//! Weighted sums of a [`Field`] over the sites around a creature.

use super::*;
use crate::{
    neural::{self, Divisor, HALF, Lanes, ONE, Value, lanes, splat, weighted_sum},
    storage::Bits,
};

/// The sites within some reach, with weights for their mean and for their slope along each heading.
pub struct Neighbourhood {
    pub reach: usize,
    /// Where each stretch of eight sites starts: its row and column in the square that holds them all.
    stretches: Vec<(usize, usize)>,
    /// The bits of a byte that count.
    mask: u8,
    /// For each stretch, 1 on the sites that belong.
    members: Vec<[i16; 8]>,
    slopes: [Vec<[i16; 8]>; 8],
    steepest: Divisor,
    /// The fullest sum at each site of a grid from which the rows and columns far from an edge are cut.
    fullest: Vec<Divisor>,
    cut_size: IVec2,
    cut: IVec2,
}

impl Neighbourhood {
    /// The sites within `radius`, of a field whose bytes count up to `full`, which is all ones.
    pub fn disc(radius: f32, full: u8, size: Size) -> Self {
        Self::new(radius, full, size, |offset| offset.length_squared() as f32 <= radius * radius)
    }

    pub fn square(reach: u8, full: u8, size: Size) -> Self {
        Self::new(reach.into(), full, size, |offset| offset.abs().max_element() <= reach.into())
    }

    fn new(radius: f32, full: u8, size: Size, holds: impl Fn(IVec2) -> bool) -> Self {
        let (reach, side) = (radius as i32, 2 * radius as usize + 1);
        let stretches: Vec<_> = (0..side).flat_map(|row| (0..side).step_by(8).map(move |x| (row, x))).collect();
        let weights = |weight: &dyn Fn(IVec2) -> i16| -> Vec<[i16; 8]> {
            let at = |row: usize, column: usize| Some(IVec2::new(column as i32, row as i32) - reach);
            let lane = |row, column| at(row, column).filter(|&offset| holds(offset)).map_or(0, weight);
            stretches.iter().map(|&(row, x)| std::array::from_fn(|along| lane(row, x + along))).collect()
        };
        let slopes = std::array::from_fn(|number| {
            let along = Heading::numbered(number as u8).step();
            weights(&|offset| {
                let scale = f64::from(along.length_squared()).sqrt() * f64::from(offset.length_squared().max(1));
                neural::value(f64::from(along.dot(offset)) / scale)
            })
        });

        let whole = IVec2::new(size.width, size.height);
        let cut_size = whole.min(IVec2::splat(side as i32));
        let half_width = |y| (0..=reach).take_while(|&x| holds(IVec2::new(x, y))).count() as i32 - 1;
        let half_widths: Vec<_> = (-reach..=reach).map(|y| (y, half_width(y))).collect();
        let sites_around = |x: i32, y: i32| -> i32 {
            let rows = half_widths.iter().filter(|(up, _)| (0..cut_size.y).contains(&(y + up)));
            rows.map(|&(_, half)| half.min(x) + 1 + half.min(cut_size.x - 1 - x)).sum()
        };
        let points = (0..cut_size.y).flat_map(|y| (0..cut_size.x).map(move |x| (x, y)));
        Self {
            reach: reach as usize,
            mask: full,
            members: weights(&|_| 1),
            slopes,
            stretches,
            steepest: Divisor::of(12.0 * f64::from(radius) * f64::from(full) * f64::from(ONE)),
            fullest: points.map(|(x, y)| Divisor::of(sites_around(x, y) * i32::from(full))).collect(),
            cut_size,
            cut: whole - cut_size,
        }
    }

    /// For each reader, the mean over those of the sites that are on the grid.
    #[inline(always)]
    pub fn means(&self, field: &Field, block: &BodyLanes, readers: Bits, values: &mut Lanes<Value>) {
        let (sums, reach) = (self.sums(field, block, readers, |_| &self.members), self.reach as i32);
        let cut = |along: u16, most: i32| i32::from(along) - (i32::from(along) - reach).max(0).min(most);
        let in_cut_grid =
            lanes(|lane| cut(block.north[lane], self.cut.y) * self.cut_size.x + cut(block.east[lane], self.cut.x));
        for lane in readers {
            values[lane] = self.fullest[in_cut_grid[lane] as usize].share(sums[lane]);
        }
    }

    /// Over a half where there is more ahead than behind, by a heading turned so many eighths. Near sites count for more.
    #[inline(always)]
    pub fn slopes(&self, field: &Field, block: &BodyLanes, readers: Bits, turn: i16) -> Lanes<Value> {
        let sums = self.sums(field, block, readers, |lane| &self.slopes[(block.headings[lane] + turn) as usize % 8]);
        lanes(|lane| HALF + self.steepest.share(sums[lane]))
    }

    #[inline(always)]
    fn sums<'a>(
        &self,
        field: &Field,
        block: &BodyLanes,
        readers: Bits,
        weights: impl Fn(usize) -> &'a [[i16; 8]],
    ) -> Lanes<i32> {
        let (mask, corner, mut parts) = (self.mask, self.reach * (field.stride + 1), splat([0; 4]));
        let first_eight = |bytes: &[u8]| *bytes.first_chunk().expect("the margin is wide enough");
        if self.stretches.len() == 5 {
            // The usual reach of 2. Slices of one length need one test of their bounds.
            let rows: [&[u8]; 5] = [0, 1, 2, 3, 4].map(|row| &field.bytes[row * field.stride..]);
            let length = rows[4].len();
            let rows = [&rows[0][..length], &rows[1][..length], &rows[2][..length], &rows[3][..length], rows[4]];
            for lane in readers {
                let (start, weights) = (block.places[lane] as usize - corner, &weights(lane)[..5]);
                parts[lane] = weighted_sum((0..5).map(|row| (first_eight(&rows[row][start..]), weights[row])), mask);
            }
        } else {
            for lane in readers {
                let square = &field.bytes[block.places[lane] as usize - corner..];
                let bytes = self.stretches.iter().map(|(row, x)| first_eight(&square[row * field.stride + x..]));
                parts[lane] = weighted_sum(bytes.zip(weights(lane).iter().copied()), mask);
            }
        }
        lanes(|lane| parts[lane].iter().sum())
    }
}
