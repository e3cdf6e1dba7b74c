//! Weighted sums of a [`Field`] over the sites around a creature.

use bevy::math::IVec2;
use wide::{i16x8, i32x4, u8x16};

use super::{
    grid::{Field, Heading, Site, Size},
    level::{self, HALF, ONE, Share, Value},
};

/// The sites within some reach, with weights for their mean and for their slope along each heading.
pub struct Neighbourhood {
    reach: usize,
    /// Where each stretch of eight sites starts: its row and column in the square that holds them all.
    stretches: Vec<(usize, usize)>,
    /// The bits of a byte that count.
    mask: i16x8,
    /// For each stretch, 1 on the sites that belong.
    members: Vec<i16x8>,
    slopes: [Vec<i16x8>; 8],
    steepest: Share,
    /// The fullest sum at each site of a grid from which the rows and columns far from an edge are cut.
    fullest: Vec<Share>,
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
        let weights = |weight: &dyn Fn(IVec2) -> i16| -> Vec<i16x8> {
            let at = |row: usize, column: usize| Some(IVec2::new(column as i32, row as i32) - reach);
            let lane = |row, column| at(row, column).filter(|&offset| holds(offset)).map_or(0, weight);
            stretches
                .iter()
                .map(|&(row, x)| i16x8::from_array(std::array::from_fn(|along| lane(row, x + along))))
                .collect()
        };
        let slopes = std::array::from_fn(|number| {
            let along = Heading::numbered(number as u8).step();
            weights(&|offset| {
                let scale = f64::from(along.length_squared()).sqrt() * f64::from(offset.length_squared().max(1));
                level::value(f64::from(along.dot(offset)) / scale)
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
            mask: i16x8::splat(full.into()),
            members: weights(&|_| 1),
            slopes,
            stretches,
            steepest: Share::of(12.0 * f64::from(radius) * f64::from(full) * f64::from(ONE)),
            fullest: points.map(|(x, y)| Share::of(sites_around(x, y) * i32::from(full))).collect(),
            cut_size,
            cut: whole - cut_size,
        }
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    /// The mean over those of the sites that are on the grid.
    #[inline(always)]
    pub fn mean(&self, field: &Field, site: Site) -> Value {
        let in_cut_grid = site.point() - (site.point() - self.reach as i32).max(IVec2::ZERO).min(self.cut);
        let fullest = self.fullest[(in_cut_grid.y * self.cut_size.x + in_cut_grid.x) as usize];
        fullest.taken_by(self.sum(field, site, &self.members))
    }

    /// Over a half where there is more ahead than behind. Near sites count for more.
    #[inline(always)]
    pub fn slope(&self, field: &Field, site: Site, heading: Heading) -> Value {
        HALF + self.steepest.taken_by(self.sum(field, site, &self.slopes[heading.number()]))
    }

    #[inline(always)]
    fn sum(&self, field: &Field, site: Site, weights: &[i16x8]) -> i32 {
        let square = &field.bytes[field.index(site) - self.reach * (field.stride + 1)..];
        let add = |total: i32x4, (start, &weights): (usize, &i16x8)| {
            let bytes = u64::from_ne_bytes(*square[start..].first_chunk().expect("the margin is wide enough"));
            total + (i16x8::from_u8x16_low(bytemuck::cast::<_, u8x16>([bytes, 0])) & self.mask).dot(weights)
        };
        let total = match <&[_; 5]>::try_from(weights) {
            // The usual reach of 2 gives five rows of one stretch, and a loop that the compiler unrolls.
            Ok(rows) => (0..5).map(|row| (row * field.stride, &rows[row])).fold(i32x4::ZERO, add),
            Err(_) => {
                let starts = self.stretches.iter().map(|(row, column)| row * field.stride + column);
                starts.zip(weights).fold(i32x4::ZERO, add)
            }
        };
        total.reduce_add()
    }
}
