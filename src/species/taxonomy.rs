//! The living species of one world.

use bevy::{platform::collections::HashMap, prelude::*};
use rand::RngExt;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::names::Names;
use crate::{
    basics::{Clock, Purpose, SpeciesId, Tick},
    measure::{Metric, Pooling},
    view::{Fact, Rgba},
};

const FOUNDING: Purpose = Purpose::named("founding a species");

/// A world's genome, as a value that stands alone.
pub trait Genotype: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    /// Its genes in words. A gene that two genomes share reads the same in both.
    fn genes(&self) -> Vec<Fact>;

    /// What its bearers are called, in the plural. Species compete for the lead with others of their role.
    fn role(&self) -> &'static str {
        "organisms"
    }
}

/// A living species.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species<G: ?Sized> {
    /// Its id.
    pub id: SpeciesId,
    /// The species that it split from, which may be extinct.
    pub parent: Option<SpeciesId>,
    /// Its name.
    pub name: String,
    /// Its place on the colour wheel, in 65,536ths of a turn. It is near its parent's.
    pub hue: u16,
    /// The tick of its founding.
    pub born: Tick,
    /// The most members that it has had, with the unborn.
    pub peak: u32,
    /// Its living members.
    #[serde(skip)]
    pub members: u32,
    /// Its eggs and the like.
    #[serde(skip)]
    pub unborn: u32,
    /// Its founder's genome.
    pub reference: G,
}

impl<G: ?Sized> Species<G> {
    /// Its colour.
    pub fn colour(&self) -> Rgba {
        Rgba::of_species(self.hue)
    }

    /// Whether it has any members, living or unborn.
    #[inline]
    pub fn is_extant(&self) -> bool {
        self.members + self.unborn > 0
    }

    /// The same species, with its reference genome in another form.
    pub(crate) fn with_reference<H>(&self, reference: H) -> Species<H> {
        let Self { id, parent, hue, born, peak, members, unborn, .. } = *self;
        Species { id, parent, name: self.name.clone(), hue, born, peak, members, unborn, reference }
    }
}

/// The living species of a world. It is part of the state, and saved with it.
///
/// A world calls [`Self::found`], [`Self::introduce`], [`Self::classify`] or [`Self::join`] for each organism that
/// arrives and [`Self::leave`] for each that dies, in an order that storage does not decide.
#[derive(Resource)]
pub struct Taxonomy<G: Genotype> {
    pub(super) living: HashMap<SpeciesId, Species<G>>,
    pub(super) next_id: u64,
    names: Names,
    /// Species that have had no members at some time since they were last settled.
    emptied: Vec<SpeciesId>,
    /// What [`super::AnyTaxonomy::ended`] gives. It is not part of the state.
    pub(super) ended: Vec<(Species<G>, Tick)>,
    /// How often a count has changed, so that a reader can tell when none has.
    pub(super) revision: u64,
}

impl<G: Genotype> Default for Taxonomy<G> {
    fn default() -> Self {
        Self { living: default(), next_id: 0, names: default(), emptied: default(), ended: default(), revision: 0 }
    }
}

impl<G: Genotype> Taxonomy<G> {
    /// Founds a species, with one member, whose genome this is.
    pub fn found(&mut self, parent: Option<SpeciesId>, reference: G, clock: &Clock) -> SpeciesId {
        const HUE_STEP: std::ops::Range<i16> = 1500..5000;
        let id = SpeciesId(self.next_id);
        self.next_id += 1;
        self.revision += 1;
        let mut rng = clock.stream(FOUNDING).numbered(id.0);
        let elder = parent.map(|parent| &self.living[&parent]);
        let name = self.names.coin(id, elder.map(|elder| elder.name.as_str()), &mut rng);
        let hue = match elder {
            Some(elder) => {
                elder.hue.wrapping_add_signed(rng.random_range(HUE_STEP) * if rng.random() { 1 } else { -1 })
            }
            None => rng.random(),
        };
        self.living
            .insert(id, Species { id, parent, name, hue, born: clock.tick, peak: 1, members: 1, unborn: 0, reference });
        id
    }

    /// Counts in an organism from outside: with the species whose founder had this very genome
    /// and no parent, or else as the founder of a new one. It searches, so it is for rare arrivals.
    pub fn introduce(&mut self, genome: G, clock: &Clock) -> SpeciesId {
        let same = self.living.values().filter(|species| species.parent.is_none() && species.reference == genome);
        match same.map(|species| species.id).min() {
            Some(id) => self.join(id),
            None => self.found(None, genome, clock),
        }
    }

    /// The id here of a species from another taxonomy. If it is new, it has no members yet.
    pub(crate) fn adopt(&mut self, species: &Species<G>, parent: Option<SpeciesId>) -> SpeciesId {
        let is_same = |own: &Species<G>| (&own.name, own.hue, own.born) == (&species.name, species.hue, species.born);
        if let Some(known) = self.names.holders(&species.name).filter(|&id| is_same(self.get(id))).min() {
            return known;
        }
        let id = SpeciesId(self.next_id);
        self.next_id += 1;
        self.names.reserve(id, &species.name);
        self.emptied.push(id);
        self.living.insert(id, Species { id, parent, peak: 0, members: 0, unborn: 0, ..species.clone() });
        id
    }

    /// Sets the number of living and of unborn members of every species.
    pub(crate) fn recount(&mut self, members: impl Fn(SpeciesId) -> [u32; 2]) {
        for species in self.living.values_mut() {
            [species.members, species.unborn] = members(species.id);
            species.peak = species.peak.max(species.members + species.unborn);
            self.emptied.extend((!species.is_extant()).then_some(species.id));
        }
    }

    /// Counts a newborn in, and gives its species. `apart` is shown the reference genome of the
    /// parent's species, and gives the newborn's genome if that is too far from it.
    #[inline]
    pub fn classify(&mut self, parent: SpeciesId, clock: &Clock, apart: impl FnOnce(&G) -> Option<G>) -> SpeciesId {
        match apart(&self.get(parent).reference) {
            Some(genome) => self.found(Some(parent), genome, clock),
            None => self.join(parent),
        }
    }

    /// Counts one more member in.
    #[inline]
    pub fn join(&mut self, id: SpeciesId) -> SpeciesId {
        self.update(id, |species| species.members += 1)
    }

    /// Counts a member out. A species left empty lasts until the tick or the edit is over.
    #[inline]
    pub fn leave(&mut self, id: SpeciesId) {
        self.update(id, |species| species.members -= 1);
    }

    /// Counts in one that is yet to be born.
    pub fn join_unborn(&mut self, id: SpeciesId) -> SpeciesId {
        self.update(id, |species| species.unborn += 1)
    }

    /// Counts out one that was yet to be born, and has now been born or lost.
    pub fn leave_unborn(&mut self, id: SpeciesId) {
        self.update(id, |species| species.unborn -= 1);
    }

    #[inline]
    fn update(&mut self, id: SpeciesId, change: impl FnOnce(&mut Species<G>)) -> SpeciesId {
        let species = self.living.get_mut(&id).expect("a species lasts while it has members");
        change(species);
        self.revision += 1;
        species.peak = species.peak.max(species.members + species.unborn);
        if !species.is_extant() {
            self.emptied.push(id);
        }
        id
    }

    /// The species of a living organism.
    #[inline]
    pub fn get(&self, id: SpeciesId) -> &Species<G> {
        &self.living[&id]
    }

    /// The species with this id, unless it is extinct.
    pub fn find(&self, id: SpeciesId) -> Option<&Species<G>> {
        self.living.get(&id)
    }

    /// The number of species that have a living member.
    pub fn count(&self) -> usize {
        self.living.values().filter(|species| species.members > 0).count()
    }

    /// The living species, oldest first.
    pub fn oldest_first(&self) -> Vec<&Species<G>> {
        let mut all: Vec<_> = self.living.values().collect();
        all.sort_unstable_by_key(|species| species.id);
        all
    }

    /// The metric `species`.
    pub fn richness(&self) -> Metric {
        let count = Metric::count("species", self.count()).pooled(Pooling::Species);
        count.described("species", "The species that have a living member.")
    }

    /// The metric `diversity`.
    pub fn diversity(&self) -> Metric {
        let sum = |power| self.living.values().map(|species| u64::from(species.members).pow(power)).sum::<u64>();
        let (members, squares) = (sum(1), sum(2) as f64);
        Metric::real("diversity", 1.0 - squares / (members as f64 * members as f64)).measured_on(members as usize).described(
            "chance",
            "The chance that two living members of species, drawn with replacement, are of different ones (Simpson's index).",
        )
    }

    /// Ends the species that have no members.
    pub(crate) fn settle(&mut self, tick: Tick) {
        while let Some(id) = self.emptied.pop() {
            if self.living.get(&id).is_some_and(|species| !species.is_extant())
                && let Some(species) = self.living.remove(&id)
            {
                self.names.release(id, &species.name);
                self.ended.push((species, tick));
            }
        }
        self.ended.sort_unstable_by_key(|(species, _)| species.id);
    }

    pub(crate) fn forget_ended(&mut self) {
        self.ended.clear();
    }

    /// Rebuilds it from saved species, and from the species of each saved member and whether it is unborn.
    pub(crate) fn restore(
        next_id: u64,
        saved: Vec<Species<G>>,
        members: impl Iterator<Item = (SpeciesId, bool)>,
    ) -> Self {
        let mut taxonomy = Self { next_id, ..default() };
        for species in saved {
            taxonomy.names.reserve(species.id, &species.name);
            taxonomy.emptied.push(species.id);
            taxonomy.living.insert(species.id, Species { members: 0, unborn: 0, ..species });
        }
        for (id, is_unborn) in members {
            (if is_unborn { Self::join_unborn } else { Self::join })(&mut taxonomy, id);
        }
        taxonomy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::species::AnyTaxonomy;

    impl Genotype for u8 {
        fn genes(&self) -> Vec<Fact> {
            vec![Fact::new("gene", self)]
        }
    }

    const CLOCK: Clock = Clock { tick: 7, seed: 0 };

    #[test]
    fn a_distant_newborn_founds_a_species_that_takes_after_its_parent() {
        let mut taxonomy = Taxonomy::default();
        let root = taxonomy.found(None, 10u8, &CLOCK);
        let mut born =
            |gene: u8| taxonomy.classify(root, &CLOCK, |reference| (reference.abs_diff(gene) > 5).then_some(gene));
        let (near, far) = (born(12), born(20));
        let (elder, child) = (taxonomy.get(root), taxonomy.get(far));
        assert_eq!((near, elder.members), (root, 2));
        assert_eq!((child.parent, child.reference, child.born), (Some(root), 20, 7));
        assert_eq!(child.name.split(' ').next(), elder.name.split(' ').next());
        assert!((child.hue.wrapping_sub(elder.hue) as i16).abs() < 5000);
    }

    #[test]
    fn a_species_ends_only_if_it_is_empty_when_settled() {
        let mut taxonomy = Taxonomy::default();
        let [kept, lost] = [0u8, 1].map(|gene| taxonomy.found(None, gene, &CLOCK));
        taxonomy.leave(kept);
        taxonomy.leave(lost);
        taxonomy.join(kept);
        taxonomy.settle(9);
        assert_eq!(taxonomy.ended().map(|(species, tick)| (species.id, tick)).collect::<Vec<_>>(), [(lost, 9)]);
        assert_eq!(taxonomy.oldest_first().iter().map(|species| species.id).collect::<Vec<_>>(), [kept]);
    }

    #[test]
    fn no_two_living_species_share_their_last_names() {
        let mut taxonomy = Taxonomy::default();
        let root = taxonomy.found(None, 0u8, &CLOCK);
        for _ in 1..20_000 {
            taxonomy.found(Some(root), 0, &CLOCK);
        }
        let names: std::collections::HashSet<_> = taxonomy.oldest_first().iter().map(|species| &species.name).collect();
        assert_eq!(names.len(), 20_000);
    }
}
