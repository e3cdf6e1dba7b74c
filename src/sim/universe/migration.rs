//! Organisms leaving an island, packed, and arriving on another.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Routes;
use crate::sim::{Chance, Clock, Handling, Living, Purpose, Simulation, Species, SpeciesId, Taxonomy, Treatment};

const LEAVING: Purpose = Purpose::named("leaving an island");
const ARRIVING: Purpose = Purpose::named("arriving on an island");

/// All who jump from one island to another at one time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    /// The island that they leave, from 0.
    pub from: usize,
    /// The island that they go to.
    pub to: usize,
    /// How many they are.
    pub migrants: u64,
    /// Their genomes, places and species.
    pub bytes: Vec<u8>,
}

/// A species, with its founder's genome packed, and its members in a parcel.
type Party = (Option<Species<Vec<u8>>>, Vec<Migrant>);

#[derive(Serialize, Deserialize)]
struct Migrant {
    genome: Vec<u8>,
    /// Where it was, in 65,536ths of the island's width and height. It arrives at the same place.
    place: [u16; 2],
}

const PLACES: f32 = 65_536.0;

/// Takes those who jump off an island.
pub fn emigrate<M: Handling>(island: &mut Simulation, from: usize, routes: &Routes) -> Vec<Parcel> {
    let world = &island.world;
    let (dealer, chance) = (world.resource::<Clock>().dealer(LEAVING), Chance::of(routes.migration));
    let destination = |organism: Living| {
        let dice = &mut dealer.dice(organism.id);
        dice.happens(chance).then(|| (organism, routes.neighbour(from, dice)))
    };
    let mut leaving: Vec<_> = M::living(world).filter_map(destination).collect();
    leaving.sort_unstable_by_key(|(organism, _)| organism.id);

    let (bounds, taxonomy) = (M::bounds(world), world.resource::<Taxonomy<M::Genome>>());
    let mut parties = BTreeMap::<usize, BTreeMap<Option<SpeciesId>, Vec<Migrant>>>::new();
    for (organism, to) in &leaving {
        let place = ((organism.at - bounds.min) / bounds.size() * PLACES).as_u16vec2().into();
        let party = parties.entry(*to).or_default().entry(M::species(world, organism)).or_default();
        party.push(Migrant { genome: M::pack(&M::genome(world, organism)), place });
    }
    let packed_species = |id| taxonomy.get(id).with_reference(M::pack(&taxonomy.get(id).reference));
    let pack = |(to, parties): (usize, BTreeMap<_, Vec<_>>)| {
        let with_species = |(id, members): (Option<_>, _)| (id.map(packed_species), members);
        let parties: Vec<Party> = parties.into_iter().map(with_species).collect();
        let migrants = parties.iter().map(|(_, members)| members.len() as u64).sum();
        Parcel { from, to, migrants, bytes: postcard::to_stdvec(&parties).expect("a parcel is plain data") }
    };
    let parcels = parties.into_iter().map(pack).collect();
    if !leaving.is_empty() {
        let leaving: Vec<_> = leaving.into_iter().map(|(organism, _)| organism).collect();
        M::treat(&mut island.world, &leaving, Treatment::Remove, &mut dealer.numbered(u64::MAX));
        island.kind.settle_species(&mut island.world);
    }
    parcels
}

/// Lands the parcels that are for an island. A migrant whose genome does not suit the island is lost.
pub fn immigrate<M: Handling>(island: &mut Simulation, number: usize, parcels: &[Parcel]) -> Result<(), String> {
    let mut parcels: Vec<_> = parcels.iter().filter(|parcel| parcel.to == number).collect();
    parcels.sort_unstable_by_key(|parcel| parcel.from);
    let (world, mut arrivals, mut expected) = (&mut island.world, Vec::new(), Vec::new());
    let bounds = M::bounds(world);
    for parcel in parcels {
        let damaged = |cause: String| format!("a parcel from island {} is damaged: {cause}", parcel.from + 1);
        let parties: Vec<Party> = postcard::from_bytes(&parcel.bytes).map_err(|error| damaged(error.to_string()))?;
        let suits = |genome: &M::Genome| M::check_genome(world.resource(), genome).is_ok();
        for (species, members) in parties {
            let mut genomes = Vec::new();
            for Migrant { genome, place } in members {
                let genome = M::unpack(&genome).map_err(damaged)?;
                if suits(&genome) {
                    let share = (bevy::math::U16Vec2::from(place).as_vec2() + 0.5) / PLACES;
                    arrivals.push((genome.clone(), bounds.min + share * bounds.size()));
                    genomes.push(genome);
                }
            }
            let Some(species) = species else { continue };
            let reference = M::unpack(&species.reference).map_err(damaged)?;
            expected.extend(suits(&reference).then(|| (species.with_reference(reference), genomes)));
        }
    }
    if !arrivals.is_empty() {
        world.resource_mut::<Taxonomy<M::Genome>>().expect(expected);
        M::spawn(world, arrivals, &mut world.resource::<Clock>().dealer(ARRIVING).numbered(0));
        island.kind.settle_species(world);
    }
    Ok(())
}
