//! Spotting what belongs in the journal: firsts, crashes, extinctions and changes of lead.

use super::{Entry, History};
use crate::{
    basics::{SpeciesId, Tick},
    measure::{JournalEvent, Topic},
    sim::Simulation,
    species::{AnySpecies, AnyTaxonomy},
    view::grouped,
};

/// How far back a population is compared with, and how long the journal then keeps quiet about it.
const MEMORY: Tick = 2000;
/// A crash leaves less than this share of at least so many.
const CRASH: (f64, f64) = (0.4, 50.0);
/// A leader has this share of its role, this many members, and this many times those of the one before.
const LEAD: (f64, u32, f64) = (0.3, 15, 1.5);

impl History {
    /// Looks at the sample that has just been taken.
    pub(super) fn note_what_is_notable(&mut self, simulation: &Simulation) {
        let (specs, tick) = (simulation.kind().charts, simulation.tick());
        for milestone in specs.milestones {
            let (Some(column), [earlier @ .., now]) = (self.column(milestone.metric), self.samples()) else { continue };
            let before = || earlier.iter().rev().find_map(|sample| sample.values[column]);
            let reached = now.values[column].is_some_and(|value| value >= milestone.reaches)
                && before().is_some_and(|value| value < milestone.reaches);
            let subject = || format!("{} {}", milestone.metric, milestone.reaches);
            if reached && !self.has_noted(Topic::Milestone, &subject(), 0) {
                self.write(tick, Topic::Milestone, &subject(), milestone.text.to_owned(), None);
            }
        }
        for (metric, members) in specs.populations {
            if let Some((topic, text)) = self.misfortune(metric, members)
                && !self.has_noted(topic, metric, tick.saturating_sub(MEMORY))
            {
                self.write(tick, topic, metric, text, None);
            }
        }
        self.note_new_leaders(simulation.species(), tick);
    }

    fn write(&mut self, tick: Tick, topic: Topic, subject: &str, text: String, species: Option<SpeciesId>) {
        self.journal.add(Entry::new(JournalEvent { tick, topic, subject: subject.to_owned(), text }, species), tick);
    }

    fn has_noted(&self, topic: Topic, subject: &str, since: Tick) -> bool {
        self.journal.since(since).iter().any(|entry| entry.topic == topic && entry.subject == subject)
    }

    /// Whether a population has just died out or crashed.
    fn misfortune(&self, metric: &str, members: &str) -> Option<(Topic, String)> {
        let (column, (now, earlier)) = (self.column(metric)?, self.samples().split_last()?);
        let recent = earlier.iter().rev().take_while(|sample| sample.tick + MEMORY >= now.tick);
        let mut recent = recent.filter_map(|sample| Some((sample.values[column]?, sample.tick)));
        let (size, (high, high_tick)) = (now.values[column]?, recent.clone().max_by(|a, b| a.0.total_cmp(&b.0))?);
        if size == 0.0 {
            // A stray that comes and goes is no population.
            let was_settled = high >= CRASH.1 || recent.clone().all(|(size, _)| size > 0.0);
            let ended = was_settled && recent.next()?.0 > 0.0;
            return ended.then(|| (Topic::Extinction, format!("The last {members} die.")));
        }
        (high >= CRASH.1 && size < CRASH.0 * high).then(|| {
            let (from, to, ticks) = (grouped(high as i64), grouped(size as i64), grouped(now.tick - high_tick));
            (Topic::Crash, format!("The {members} crash from {from} to {to} in {ticks} ticks."))
        })
    }

    fn note_new_leaders(&mut self, taxonomy: &dyn AnyTaxonomy, tick: Tick) {
        let rank = |species: &AnySpecies| (species.members, species.id);
        let mut roles: Vec<(&str, u32, &AnySpecies)> = Vec::new();
        for species in taxonomy.living() {
            let role = species.reference.role();
            match roles.iter_mut().find(|(known, ..)| *known == role) {
                Some((_, total, largest)) => {
                    *total += species.members;
                    *largest = std::cmp::max_by_key(*largest, species, |species| rank(species));
                }
                None => roles.push((role, species.members, species)),
            }
        }
        roles.sort_unstable_by_key(|&(role, ..)| role);
        for (role, total, largest) in roles {
            let leader = self.leaders.iter().find(|(led, _)| led == role).and_then(|&(_, id)| taxonomy.find(id));
            let (members, share) = (f64::from(largest.members), f64::from(largest.members) / f64::from(total));
            let overtakes = leader.is_none_or(|leader| members > LEAD.2 * f64::from(leader.members));
            if !overtakes || share < LEAD.0 || largest.members < LEAD.1 {
                continue;
            }
            let from = leader.map_or_else(String::new, |leader| format!(" from {}", leader.name));
            let text = format!("{} takes the lead{from}, with {:.0}% of all {role}.", largest.name, 100.0 * share);
            self.write(tick, Topic::Dominance, &largest.name, text, Some(largest.id));
            self.leaders.retain(|(led, _)| led != role);
            self.leaders.push((role.to_owned(), largest.id));
            self.lineage.remember(largest).led = true;
        }
    }

    /// Has those lead who last took the lead in a journal that was cut back, if they live.
    pub(super) fn restore_leaders(&mut self, taxonomy: &dyn AnyTaxonomy) {
        let leads = self.journal.since(0).iter().filter(|entry| entry.topic == Topic::Dominance);
        let have_led: Vec<_> = leads.filter_map(|entry| entry.species).collect();
        self.leaders.clear();
        for record in have_led.iter().filter_map(|&id| self.lineage.get(id)) {
            self.leaders.retain(|(role, _)| *role != record.role);
            self.leaders.extend(record.ended.is_none().then(|| (record.role.to_string(), record.id)));
        }
        for species in taxonomy.living() {
            if self.lineage.get(species.id).is_some_and(|record| record.led) {
                self.lineage.remember(species).led = have_led.contains(&species.id);
            }
        }
    }

    pub(super) fn note_fallen_leaders(&mut self, simulation: &Simulation) {
        for (species, tick) in simulation.species().ended() {
            if self.lineage.get(species.id).is_some_and(|record| record.led) {
                let (peak, age) = (grouped(species.peak), grouped(tick - species.born));
                let text = format!("{}, once {peak} strong, dies out after {age} ticks.", species.name);
                let fall = JournalEvent { tick, topic: Topic::Extinction, subject: species.name.clone(), text };
                self.journal.add(Entry::new(fall, Some(species.id)), simulation.tick());
                self.leaders.retain(|&(_, id)| id != species.id);
            }
        }
    }
}
