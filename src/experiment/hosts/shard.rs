//! One host's islands, kept in step with the other hosts'.

use rayon::prelude::*;
use serde::Deserialize;

use super::{link::HostLink, *};
use crate::{
    islands::{Parcel, Parts, Receipt, Routes, deal},
    sim::Simulation,
};

/// The most ticks between two rounds of messages, so that an interruption is heard even with no migration.
const LONGEST_STRETCH: Tick = 1000;

/// An island's number, and its scene as RON.
type Island = (usize, String);

#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    /// The universe's scene, with no state.
    pub universe: String,
    pub until: Tick,
    /// The ticks between two checkpoints.
    pub every: Tick,
    pub islands: Vec<Island>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Message {
    Order(Order),
    Parcel(Parcel),
    Receipt(Receipt),
    /// The run is to end at this tick.
    Halt,
    /// A host's islands, with the jumps made from them and the turns taken on them in this run.
    Saves(Vec<Island>, u64, u64),
}

impl link::Payload for Message {}

pub struct Shard {
    parts: &'static dyn Parts,
    routes: Routes,
    until: Tick,
    every: Tick,
    islands: Vec<(usize, Simulation)>,
    migrants: u64,
}

pub fn host_of(island: usize, hosts: usize) -> usize {
    island % hosts
}

fn read(text: &str) -> Result<Scene, Error> {
    Scene::from_ron(text).map_err(|error| error.within("a scene from another host is not valid"))
}

impl Shard {
    /// Takes this host's order. The first host brings one for each.
    pub fn start(link: &mut HostLink<Message>, orders: Vec<Order>) -> Result<Self, Error> {
        let received = link.exchange(orders.into_iter().map(Message::Order).enumerate());
        let [Message::Order(Order { universe, until, every, islands })] = &received[..] else {
            return Err("the first host has sent no order".into());
        };
        let universe = read(universe)?;
        let parts = universe.kind().parts().ok_or("the first host's scene is no universe")?;
        let islands = islands.par_iter().map(|(number, text)| Ok((*number, Simulation::new(read(text)?))));
        let islands = islands.collect::<Result<_, Error>>()?;
        Ok(Self { parts, routes: parts.routes(&universe), until: *until, every: *every, islands, migrants: 0 })
    }

    /// Runs until a checkpoint is due, and gives whether it is the last. `halts` is asked after each stretch of ticks.
    pub fn run_to_checkpoint(
        &mut self,
        link: &mut HostLink<Message>,
        halts: impl Fn(Tick) -> bool,
    ) -> Result<bool, Error> {
        let (mut tick, hosts) = (self.islands[0].1.tick(), link.hosts());
        let checkpoint = self.until.min((tick / self.every + 1).saturating_mul(self.every));
        while tick < checkpoint {
            let migration = self.routes.next_migration(tick);
            let ticks = (migration.unwrap_or(Tick::MAX).min(checkpoint) - tick).min(LONGEST_STRETCH);
            tick += ticks;
            let advance = |(number, island): &mut (usize, Simulation)| {
                island.run(ticks).map_err(|error| error.within(format!("island {}", *number + 1)))?;
                Ok(if migration == Some(tick) { self.parts.offer(island, *number, &self.routes) } else { Vec::new() })
            };
            let leaving = self.islands.par_iter_mut().map(advance).collect::<Result<Vec<_>, Error>>()?;

            let parcels = leaving.into_iter().flatten().map(|it| (host_of(it.to, hosts), Message::Parcel(it)));
            let halted = if halts(tick) { 0..hosts } else { 0..0 };
            let (mut arriving, mut halt) = (Vec::new(), false);
            for message in link.exchange(parcels.chain(halted.map(|host| (host, Message::Halt)))) {
                match message {
                    Message::Parcel(parcel) => arriving.push(parcel),
                    _ => halt = true,
                }
            }
            if migration == Some(tick) {
                self.migrate(link, arriving)?;
            }
            if halt {
                return Ok(true);
            }
        }
        Ok(tick == self.until)
    }

    /// Lands those who fit, and sees off those who have landed elsewhere.
    fn migrate(&mut self, link: &mut HostLink<Message>, parcels: Vec<Parcel>) -> Result<(), Error> {
        let (parts, hosts, own) = (self.parts, link.hosts(), self.islands.len());
        // Islands are dealt to hosts in turn, so this is an island's place among those of its host.
        let parcels = deal(parcels, own, |parcel| parcel.to / hosts);
        let landed = self.islands.par_iter_mut().zip(parcels).map(|((_, island), parcels)| parts.land(island, parcels));
        let receipts = landed.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let received = link.exchange(receipts.map(|it| (host_of(it.home, hosts), Message::Receipt(it))));
        let receipts =
            received.into_iter().filter_map(|it| if let Message::Receipt(it) = it { Some(it) } else { None });
        let own = self.islands.par_iter_mut().zip(deal(receipts, own, |receipt| receipt.home / hosts));
        self.migrants += own.map(|((_, island), receipts)| parts.see_off(island, receipts)).sum::<u64>();
        Ok(())
    }

    /// Gives the first host every island in order, and all the jumps and turns of this run. The others get none.
    pub fn gather(&self, link: &mut HostLink<Message>) -> Result<(Vec<Scene>, u64, u64), Error> {
        let save =
            |(number, island): &(usize, Simulation)| Ok((*number, island.snapshot().to_ron(SceneForm::Commented)?));
        let saves = self.islands.par_iter().map(save);
        let turns = self.islands.iter().map(|(_, island)| island.organism_ticks()).sum();
        let own = Message::Saves(saves.collect::<Result<_, Error>>()?, self.migrants, turns);
        let (mut islands, mut migrants, mut turns) = (Vec::new(), 0, 0);
        for message in link.exchange([(0, own)]) {
            if let Message::Saves(saves, more_migrants, more_turns) = message {
                islands.extend(saves);
                (migrants, turns) = (migrants + more_migrants, turns + more_turns);
            }
        }
        islands.sort_unstable_by_key(|(number, _)| *number);
        Ok((islands.into_par_iter().map(|(_, text)| read(&text)).collect::<Result<_, _>>()?, migrants, turns))
    }
}
