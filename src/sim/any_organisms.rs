//! [`Organisms`] with its types hidden, and genomes of any world as plain values.

use std::{borrow::Cow, sync::Arc};

use xxhash_rust::xxh3::xxh3_64;

use super::{any_model::Erased, *};
use crate::ron_text;

/// The genome of an organism of any world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnyGenome {
    world: Cow<'static, str>,
    bytes: Arc<[u8]>,
}

impl AnyGenome {
    /// The name of its kind of world.
    pub fn world(&self) -> &str {
        &self.world
    }

    fn of<M: Organisms>(genome: &M::Genome) -> Self {
        Self { world: M::ABOUT.name.into(), bytes: postcard::to_stdvec(genome).expect("a genome is plain data").into() }
    }

    fn reveal<M: Organisms>(&self) -> Result<M::Genome, Error> {
        ensure!(self.world == M::ABOUT.name, "a creature of the {} cannot live in the {}", self.world, M::ABOUT.name);
        postcard::from_bytes(&self.bytes).map_err(|error| Error::invalid(error).within("the genome is damaged"))
    }

    fn checked<M: Organisms>(&self, params: &M::Params) -> Result<M::Genome, Error> {
        let genome = self.reveal::<M>()?;
        M::check_genome(params, &genome).map_err(|error| error.within("the creature does not suit this scene"))?;
        Ok(genome)
    }
}

type AnyEdit = OrganismEdit<AnyGenome>;

/// The object-safe form of [`Organisms`], which documents most of these methods.
pub trait AnyOrganisms {
    fn native_world(&self) -> &'static str;
    /// The living organisms that are wanted, oldest first.
    fn living(&self, world: &World, wanted: &dyn Fn(&Living) -> bool) -> Vec<Living>;
    fn genome(&self, world: &World, organism: &Living) -> AnyGenome;
    fn spawn(&self, world: &mut World, arrivals: &[(AnyGenome, Vec2)], rng: &mut Random) -> Result<(), Error>;
    fn treat(&self, world: &mut World, chosen: &[Living], edit: &AnyEdit, rng: &mut Random) -> Result<(), Error>;
    fn measure_genes(&self, world: &World, most: usize, take: &mut dyn FnMut(&'static str, GeneValues));
    fn genes_of(&self, world: &World, genome: &str) -> Option<Vec<Fact>>;
    /// Checks that a genome is of this world, and suits these parameters.
    fn check_genome(&self, params: &dyn Parameters, genome: &AnyGenome) -> Result<(), Error>;
    fn edit_genome(
        &self,
        params: &dyn Parameters,
        genome: &mut AnyGenome,
        cursor: &mut usize,
        editor: &mut dyn GenomeEditor,
    );
    fn portrait(&self, params: &dyn Parameters, genome: &AnyGenome) -> Option<(Canvas, Rect)>;
    /// Reads a genome from RON.
    fn read_genome(&self, text: &str) -> Result<AnyGenome, Error>;
    /// Writes a genome as RON.
    fn write_genome(&self, genome: &AnyGenome) -> Result<String, Error>;
}

fn checked_parts<'p, M: Organisms>(
    params: &'p dyn Parameters,
    genome: &AnyGenome,
) -> Result<(&'p M::Params, M::Genome), Error> {
    let params = (params as &dyn Any).downcast_ref().ok_or("the parameters are those of another world")?;
    Ok((params, genome.checked::<M>(params)?))
}

impl<M: Organisms> AnyOrganisms for Erased<M> {
    fn native_world(&self) -> &'static str {
        M::ABOUT.name
    }

    fn living(&self, world: &World, wanted: &dyn Fn(&Living) -> bool) -> Vec<Living> {
        let mut living: Vec<_> = M::living(world).filter(wanted).collect();
        living.sort_unstable_by_key(|organism| organism.id);
        living
    }

    fn genome(&self, world: &World, organism: &Living) -> AnyGenome {
        AnyGenome::of::<M>(&M::genome(world, organism))
    }

    fn spawn(&self, world: &mut World, arrivals: &[(AnyGenome, Vec2)], rng: &mut Random) -> Result<(), Error> {
        let checked = arrivals.iter().map(|(genome, at)| Ok((genome.checked::<M>(world.resource())?, *at)));
        let arrivals = checked.collect::<Result<_, Error>>()?;
        admit(world, |world| M::spawn(world, arrivals, rng));
        Ok(())
    }

    fn treat(&self, world: &mut World, chosen: &[Living], edit: &AnyEdit, rng: &mut Random) -> Result<(), Error> {
        let edit = edit.try_map(|genome| genome.checked::<M>(world.resource()))?;
        edit_organisms::<M>(world, chosen, edit.try_map(Ok::<_, Error>)?, rng);
        Ok(())
    }

    fn measure_genes(&self, world: &World, most: usize, take: &mut dyn FnMut(&'static str, GeneValues)) {
        // Chosen by a hash of the id, which follows neither storage nor the order of births.
        let one_in = WorldKind::of(world).measures.population(world).div_ceil(most).max(1) as u64;
        for organism in M::living(world).filter(|organism| xxh3_64(&organism.id.0.to_le_bytes()).is_multiple_of(one_in))
        {
            let genome = M::genome(world, &organism);
            take(genome.role(), M::traits(world, &genome));
        }
    }

    fn genes_of(&self, world: &World, genome: &str) -> Option<Vec<Fact>> {
        let genome = ron::from_str(genome).ok()?;
        M::check_genome(world.resource(), &genome).ok().map(|()| M::genes(world, &genome))
    }

    fn check_genome(&self, params: &dyn Parameters, genome: &AnyGenome) -> Result<(), Error> {
        checked_parts::<M>(params, genome).map(drop)
    }

    fn edit_genome(
        &self,
        params: &dyn Parameters,
        genome: &mut AnyGenome,
        cursor: &mut usize,
        editor: &mut dyn GenomeEditor,
    ) {
        match checked_parts::<M>(params, genome) {
            Ok((params, mut own)) => {
                M::edit_genome(params, &mut own, cursor, editor);
                *genome = AnyGenome::of::<M>(&own);
            }
            Err(cause) => editor.note(&cause.cause),
        }
    }

    fn portrait(&self, params: &dyn Parameters, genome: &AnyGenome) -> Option<(Canvas, Rect)> {
        let ((params, genome), mut canvas) = (checked_parts::<M>(params, genome).ok()?, Canvas::default());
        M::portrait(params, &genome, &mut canvas).map(|area| (canvas, area))
    }

    fn read_genome(&self, text: &str) -> Result<AnyGenome, Error> {
        Ok(AnyGenome::of::<M>(&ron_text::value(text)?))
    }

    fn write_genome(&self, genome: &AnyGenome) -> Result<String, Error> {
        ron::to_string(&genome.reveal::<M>()?).map_err(Error::invalid)
    }
}
