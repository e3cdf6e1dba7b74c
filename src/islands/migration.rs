//! Jumps between islands, in three steps, so that nobody leaves before there is room for them.
//!
//! An island offers copies of those who would jump, the other lands those who fit, and the first then sees those off.

use std::collections::BTreeMap;

use bevy::math::U16Vec2;

use super::*;
use crate::species::Species;

const LEAVING: Purpose = Purpose::named("leaving an island");
const ARRIVING: Purpose = Purpose::named("arriving on an island");

/// All who would jump from one island to another at one time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    /// The island that they are on, from 0.
    pub from: usize,
    /// The island that they would go to.
    pub to: usize,
    /// Their genomes, conditions, places and species.
    pub bytes: Vec<u8>,
}

/// Those of a [`Parcel`] who have landed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    /// The island that they came from.
    pub home: usize,
    /// The ids that they had there.
    pub landed: Vec<OrganismId>,
}

/// A species, with its founder's genome packed, and its members in a parcel.
type Party<C> = (Option<Species<Vec<u8>>>, Vec<Traveller<C>>);

#[derive(Serialize, Deserialize)]
struct Traveller<C> {
    id: OrganismId,
    genome: Vec<u8>,
    condition: C,
    /// In 65,536ths of the island's width and height.
    place: [u16; 2],
}

const PLACES: f32 = 65_536.0;

/// Packs those who would jump off an island.
pub fn offer<M: Organisms>(island: &Simulation, from: usize, routes: &Routes) -> Vec<Parcel> {
    let world = &island.world;
    let (stream, chance) = (world.resource::<Clock>().stream(LEAVING), Chance::of(routes.migration));
    let destination = |organism: Living| {
        let rng = &mut stream.rng(organism.id);
        rng.happens(chance).then(|| (organism, routes.neighbour(from, rng)))
    };
    let mut leaving: Vec<_> = M::living(world).filter_map(destination).collect();
    leaving.sort_unstable_by_key(|(organism, _)| organism.id);

    let (bounds, taxonomy) = (island.bounds(), world.resource::<Taxonomy<M::Genome>>());
    let mut parties = BTreeMap::<usize, BTreeMap<Option<SpeciesId>, Vec<_>>>::new();
    for (organism, to) in &leaving {
        parties.entry(*to).or_default().entry(M::species(world, organism)).or_default().push(Traveller {
            id: organism.id,
            genome: M::pack(&M::genome(world, organism)),
            condition: M::condition(world, organism),
            place: ((organism.at - bounds.min) / bounds.size() * PLACES).as_u16vec2().into(),
        });
    }
    let packed_species = |id| taxonomy.get(id).with_reference(M::pack(&taxonomy.get(id).reference));
    let pack = |(to, parties): (usize, BTreeMap<_, Vec<_>>)| {
        let with_species = |(id, members): (Option<_>, _)| (id.map(packed_species), members);
        let parties: Vec<Party<M::Condition>> = parties.into_iter().map(with_species).collect();
        Parcel { from, to, bytes: postcard::to_stdvec(&parties).expect("a parcel is plain data") }
    };
    parties.into_iter().map(pack).collect()
}

/// Lands those in an island's parcels whose genomes suit it, and for whom there is room.
pub fn land<M: Organisms>(island: &mut Simulation, mut parcels: Vec<Parcel>) -> Result<Vec<Receipt>, Error> {
    parcels.sort_unstable_by_key(|parcel| parcel.from);
    let (bounds, world, mut migrants, mut origins) = (island.bounds(), &mut island.world, Vec::new(), Vec::new());
    for Parcel { from, bytes, .. } in parcels {
        let damaged = |error: Error| error.within(format_args!("a parcel from island {} is damaged", from + 1));
        let if_it_suits = |world: &World, packed: &[u8]| -> Result<_, Error> {
            let genome = M::unpack(packed).map_err(damaged)?;
            Ok(M::check_genome(world.resource(), &genome).is_ok().then_some(genome))
        };
        let parties: Vec<Party<_>> = postcard::from_bytes(&bytes).map_err(|error| damaged(Error::invalid(error)))?;
        for (species, members) in parties {
            let species = match species {
                Some(species) => {
                    let Some(reference) = if_it_suits(world, &species.reference)? else { continue };
                    Some(world.resource_mut::<Taxonomy<M::Genome>>().adopt(&species.with_reference(reference), None))
                }
                None => None,
            };
            for Traveller { id, genome, condition, place } in members {
                let Some(genome) = if_it_suits(world, &genome)? else { continue };
                let at = bounds.min + (U16Vec2::from(place).as_vec2() + 0.5) / PLACES * bounds.size();
                migrants.push(Migrant { genome, condition, species, at });
                origins.push((from, id));
            }
        }
    }
    if !migrants.is_empty() {
        let rng = &mut world.resource::<Clock>().stream(ARRIVING).numbered(0);
        let mut found_room = admit(world, |world| M::land(world, migrants, rng)).into_iter();
        origins.retain(|_| found_room.next() == Some(true));
    }
    island.settle_species();
    let receipt =
        |party: &[(usize, _)]| Receipt { home: party[0].0, landed: party.iter().map(|(_, id)| *id).collect() };
    Ok(origins.chunk_by(|a, b| a.0 == b.0).map(receipt).collect())
}

/// Takes those who have landed elsewhere off their island, and gives their number.
pub fn see_off<M: Organisms>(island: &mut Simulation, receipts: Vec<Receipt>) -> u64 {
    let gone: Vec<_> = receipts.into_iter().flat_map(|receipt| receipt.landed).collect();
    if gone.is_empty() {
        return 0;
    }
    let (gone, world) = (island.find(&gone), &mut island.world);
    let rng = &mut world.resource::<Clock>().stream(LEAVING).numbered(u64::MAX);
    edit_organisms::<M>(world, &gone, OrganismEdit::Remove, rng);
    island.settle_species();
    gone.len() as u64
}

/// Sorts parcels or receipts into a pile for each of so many islands.
pub fn deal<T>(items: impl IntoIterator<Item = T>, islands: usize, island_of: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let mut piles: Vec<_> = std::iter::repeat_with(Vec::new).take(islands).collect();
    for item in items {
        if let Some(pile) = piles.get_mut(island_of(&item)) {
            pile.push(item);
        }
    }
    piles
}
