//! [`Handling`] with its types hidden, and genomes of any world as plain values.

use std::{any::Any, sync::Arc};

use bevy::prelude::*;

use super::{Canvas, Dice, Handling, Living, Sheet, Treatment, kind::Erased, turnover};
use crate::{ensure, params::Parameters, ron_text};

/// The genome of an organism of any world.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyGenome {
    world: &'static str,
    bytes: Arc<[u8]>,
}

impl AnyGenome {
    /// The name of its kind of world.
    pub fn world(&self) -> &'static str {
        self.world
    }

    fn of<M: Handling>(genome: &M::Genome) -> Self {
        Self { world: M::NATIVE_WORLD, bytes: postcard::to_stdvec(genome).expect("a genome is plain data").into() }
    }

    fn reveal<M: Handling>(&self) -> Result<M::Genome, String> {
        ensure!(
            self.world == M::NATIVE_WORLD,
            "a creature of the {} cannot live in the {}",
            self.world,
            M::NATIVE_WORLD
        );
        postcard::from_bytes(&self.bytes).map_err(|error| format!("the genome is damaged: {error}"))
    }

    fn checked<M: Handling>(&self, params: &M::Params) -> Result<M::Genome, String> {
        let genome = self.reveal::<M>()?;
        M::check_genome(params, &genome).map_err(|cause| format!("the creature does not suit this scene: {cause}"))?;
        Ok(genome)
    }
}

/// The object-safe form of [`Handling`], which documents most of these methods.
pub trait AnyHandling {
    fn native_world(&self) -> &'static str;
    fn weather(&self) -> Option<[&'static str; 2]>;
    fn wide_tools(&self) -> &'static [usize];
    /// The living organisms that are wanted, oldest first.
    fn living(&self, world: &World, wanted: &dyn Fn(&Living) -> bool) -> Vec<Living>;
    fn genome(&self, world: &World, organism: &Living) -> AnyGenome;
    fn spawn(&self, world: &mut World, arrivals: &[(AnyGenome, Vec2)], dice: &mut Dice) -> Result<(), String>;
    fn treat(
        &self,
        world: &mut World,
        organisms: &[Living],
        how: &Treatment<AnyGenome>,
        dice: &mut Dice,
    ) -> Result<(), String>;
    fn drought(&self, world: &mut World, dice: &mut Dice);
    fn bloom(&self, world: &mut World, dice: &mut Dice);
    fn aim(&self, world: &World, point: Vec2) -> Vec2;
    /// Checks that a genome is of this world, and suits these parameters.
    fn check_genome(&self, params: &dyn Parameters, genome: &AnyGenome) -> Result<(), String>;
    fn edit_genome(&self, params: &dyn Parameters, genome: &mut AnyGenome, cursor: &mut usize, sheet: &mut dyn Sheet);
    fn portrait(&self, params: &dyn Parameters, genome: &AnyGenome) -> Option<(Canvas, Rect)>;
    /// Reads a genome from RON.
    fn read_genome(&self, text: &str) -> Result<AnyGenome, String>;
    /// Writes a genome as RON.
    fn write_genome(&self, genome: &AnyGenome) -> Result<String, String>;
}

fn checked_parts<'p, M: Handling>(
    params: &'p dyn Parameters,
    genome: &AnyGenome,
) -> Result<(&'p M::Params, M::Genome), String> {
    let params = (params as &dyn Any).downcast_ref().ok_or("the parameters are those of another world")?;
    Ok((params, genome.checked::<M>(params)?))
}

impl<M: Handling> AnyHandling for Erased<M> {
    fn native_world(&self) -> &'static str {
        M::NATIVE_WORLD
    }

    fn weather(&self) -> Option<[&'static str; 2]> {
        M::WEATHER
    }

    fn wide_tools(&self) -> &'static [usize] {
        M::WIDE_TOOLS
    }

    fn living(&self, world: &World, wanted: &dyn Fn(&Living) -> bool) -> Vec<Living> {
        let mut living: Vec<_> = M::living(world).filter(wanted).collect();
        living.sort_unstable_by_key(|organism| organism.id);
        living
    }

    fn genome(&self, world: &World, organism: &Living) -> AnyGenome {
        AnyGenome::of::<M>(&M::genome(world, organism))
    }

    fn spawn(&self, world: &mut World, arrivals: &[(AnyGenome, Vec2)], dice: &mut Dice) -> Result<(), String> {
        let checked = arrivals.iter().map(|(genome, at)| Ok((genome.checked::<M>(world.resource())?, *at)));
        let arrivals = checked.collect::<Result<_, String>>()?;
        turnover::admitting::<M, _>(world, |world| M::spawn(world, arrivals, dice));
        Ok(())
    }

    fn treat(
        &self,
        world: &mut World,
        organisms: &[Living],
        how: &Treatment<AnyGenome>,
        dice: &mut Dice,
    ) -> Result<(), String> {
        let how = how.try_map(|genome| genome.checked::<M>(world.resource()))?;
        turnover::treat::<M>(world, organisms, how.try_map(Ok::<_, String>)?, dice);
        Ok(())
    }

    fn drought(&self, world: &mut World, dice: &mut Dice) {
        M::drought(world, dice);
    }

    fn bloom(&self, world: &mut World, dice: &mut Dice) {
        M::bloom(world, dice);
    }

    fn aim(&self, world: &World, point: Vec2) -> Vec2 {
        M::aim(world, point)
    }

    fn check_genome(&self, params: &dyn Parameters, genome: &AnyGenome) -> Result<(), String> {
        checked_parts::<M>(params, genome).map(drop)
    }

    fn edit_genome(&self, params: &dyn Parameters, genome: &mut AnyGenome, cursor: &mut usize, sheet: &mut dyn Sheet) {
        match checked_parts::<M>(params, genome) {
            Ok((params, mut own)) => {
                M::edit_genome(params, &mut own, cursor, sheet);
                *genome = AnyGenome::of::<M>(&own);
            }
            Err(cause) => sheet.note(&cause),
        }
    }

    fn portrait(&self, params: &dyn Parameters, genome: &AnyGenome) -> Option<(Canvas, Rect)> {
        let ((params, genome), mut canvas) = (checked_parts::<M>(params, genome).ok()?, Canvas::default());
        M::portrait(params, &genome, &mut canvas).map(|area| (canvas, area))
    }

    fn read_genome(&self, text: &str) -> Result<AnyGenome, String> {
        Ok(AnyGenome::of::<M>(&ron_text::value(text)?))
    }

    fn write_genome(&self, genome: &AnyGenome) -> Result<String, String> {
        ron::to_string(&genome.reveal::<M>()?).map_err(|error| error.to_string())
    }
}
