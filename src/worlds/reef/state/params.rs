//! The reef's parameters. The defaults are those of `reef/default`, and rates are for one tick.

use super::*;

parameters! {
    /// The reef's parameters.
    pub struct Params {
        "Algae and light" {
            /// What a bare plot in full light grows in a tick.
            growth: f32 = 0.075, range(0, 1), unit("energy");
            /// The algae at which a plot in full light stops growing.
            full_algae: f32 = 40.0, range(4, 1000), unit("energy");
            /// How fast filters take algae.
            grazing: f32 = 0.9, range(0, 10);
            /// The algae at which filters work at half their best.
            half_meal: f32 = 20.0, range(0.1, 1000), unit("energy");
            /// How fast fronds feed on light.
            basking: f32 = 0.32, range(0, 5);
            /// The speed at which fronds work at half their best.
            stillness: f32 = 0.3, range(0.01, 10), unit("units a tick");
            /// How much the fronds of others dim an animal's light.
            shade: f32 = 1.5, range(0, 20);
            /// How far fronds cast their shade.
            canopy: f32 = 45.0, range(0, 200), unit("units");
        }
        "Hunting" {
            /// Whether jaws bite. They eat meat either way.
            biting: bool = true;
            /// The health that a jaw of size 1 takes from a bare animal of its own size.
            bite: f32 = 2.5, range(0, 20);
            /// The widest gap across which a jaw bites or swallows.
            reach: f32 = 5.0, range(0, 50), unit("units");
            /// How long a jaw rests after a bite.
            bite_rest: u16 = 12, range(0, 1000), unit("ticks");
            /// How much each unit of jaw spoils filters and fronds. Without this, grazers grow jaws and none becomes a true hunter.
            jaw_clash: f32 = 4.0, range(0, 20);
            /// How much shells blunt a bite.
            shell_strength: f32 = 3.0, range(0, 20);
            /// The odds that a spine of size 1 turns a bite away.
            parry: f32 = 1.0, range(0, 20), unit("to 1");
            /// The health that a biter then loses.
            spine_harm: f32 = 0.1, range(0, 1);
            /// How long it is then stunned.
            stun: u16 = 30, range(0, 1000), unit("ticks");
            /// The health that comes back in a tick.
            healing: f32 = 0.002, range(0, 0.25);
        }
        "Meat" {
            /// The share of meat's energy that a gut of 0 gets. A gut of 1 gets it all.
            meat_yield: f32 = 0.5, range(0, 1);
            /// The meat that a trunk of 1 holds. A jaw rests while it is half full.
            stomach: f32 = 30.0, range(1, 1000), unit("energy");
            /// The meat that a trunk of 1 digests in a tick.
            digestion: f32 = 0.25, range(0, 100), unit("energy");
            /// What a piece of meat loses in a tick.
            rot: f32 = 0.03, range(0.001, 10), unit("energy");
            /// The share of that which becomes algae.
            compost: f32 = 0.5, range(0, 1);
        }
        "Swimming and seeing" {
            /// The speed that a tail of size 1 gives a body with no drag.
            tail_speed: f32 = 2.4, range(0, 10), unit("units a tick");
            /// The same for a jet.
            jet_speed: f32 = 3.5, range(0, 10), unit("units a tick");
            /// The sharpest turn of a body with no fin.
            bare_turn: f32 = 0.06, range(0, 0.2), unit("radians a tick");
            /// What a fin of size 1 adds to that.
            fin_turn: f32 = 0.12, range(0, 0.2), unit("radians a tick");
            /// The most that an animal turns by chance.
            wobble: f32 = 0.02, range(0, 0.2), unit("radians a tick");
            /// The drag of a filter of size 1. A trunk has 1.
            filter_drag: f32 = 0.6, range(0, 20);
            /// The drag of a shell of size 1.
            shell_drag: f32 = 0.8, range(0, 20);
            /// The drag of a frond of size 1.
            frond_drag: f32 = 4.0, range(0, 20);
            /// How far an eye of size 1 sees.
            sight: f32 = 95.0, range(1, 400), unit("units");
            /// How many full plots of algae a lantern of size 1 looks like, from close by.
            lure: f32 = 3.0, range(0, 20);
            /// Two animals are kin if the channels of their colours differ by no more than this in all.
            kinship: f32 = 0.6, range(0, 3);
        }
        "Schools" {
            /// What flees from one filter is caught by the next: among many that swim its way, a grazer takes up to so many times more.
            herding: f32 = 0.0, range(0, 20);
            /// How near they have to be.
            school_radius: f32 = 40.0, range(1, 200), unit("units");
            /// Whether mutation can wire up what an eye sees of the headings of kin.
            heading_links: bool = false;
        }
        "Life and its costs" {
            /// The age at which an animal dies.
            life: u32 = 2500, range(4, 1_000_000), unit("ticks");
            /// What a bare trunk of 1 is built from.
            tissue: f32 = 14.0, range(1, 100), unit("energy");
            /// What a trunk of 1 stores. An adult buds when it is full.
            store: f32 = 14.0, range(1, 100), unit("energy");
            /// What any animal burns in a tick.
            base_cost: f32 = 0.025, range(0, 1), unit("energy");
            /// What each link of its brain burns.
            link_cost: f32 = 0.0001, range(0, 0.1), unit("energy");
            /// What a trunk of 1 burns. The costs below grow with the trunk too.
            trunk_cost: f32 = 0.006, range(0, 1), unit("energy");
            /// What swimming burns, for each unit of drag and of speed squared.
            swim_cost: f32 = 0.003, range(0, 1), unit("energy");
            /// What a jet of size 1 burns in a full burst.
            burst_cost: f32 = 0.03, range(0, 1), unit("energy");
            /// What one bite by a jaw of size 1 costs.
            bite_cost: f32 = 0.2, range(0, 10), unit("energy");
        }
        "The upkeep of parts" {
            /// A filter burns this times the sum of 0.8 and its size squared.
            filter_cost: f32 = 0.012, range(0, 1), unit("energy");
            /// The same for a frond.
            frond_cost: f32 = 0.005, range(0, 1), unit("energy");
            /// The same for a jaw.
            jaw_cost: f32 = 0.004, range(0, 1), unit("energy");
            /// The same for a tail.
            tail_cost: f32 = 0.0013, range(0, 1), unit("energy");
            /// The same for a jet.
            jet_cost: f32 = 0.0007, range(0, 1), unit("energy");
            /// The same for a fin.
            fin_cost: f32 = 0.0015, range(0, 1), unit("energy");
            /// The same for a shell.
            shell_cost: f32 = 0.002, range(0, 1), unit("energy");
            /// The same for a spine.
            spine_cost: f32 = 0.003, range(0, 1), unit("energy");
            /// The same for an eye.
            eye_cost: f32 = 0.0013, range(0, 1), unit("energy");
            /// The same for a lantern.
            lantern_cost: f32 = 0.002, range(0, 1), unit("energy");
        }
        "Mutation" {
            /// The chance that a bud mutates at all. The others are exact copies.
            mutation: f32 = 1.0, range(0, 1);
            /// The chance that each of its numbers takes a step.
            step_chance: f32 = 0.35, range(0, 1);
            /// The scale of a step of the gut.
            gut_step: f32 = 0.2, range(0, 1);
            /// The scale of the step that each channel of its colour takes.
            colour_step: f32 = 0.03, range(0, 1);
            /// The chance that it gets a new part.
            new_part: f32 = 0.05, range(0, 1);
            /// The chance that one of its parts is copied.
            copy_part: f32 = 0.01, range(0, 1);
            /// The chance that each part is lost.
            lose_part: f32 = 0.01, range(0, 1);
            /// The chance that it gets a new link between any two neurons.
            new_link: f32 = 0.2, range(0, 1);
            /// The chance that it gets a new reflex: a link from one thing in one eye to turning or to speed.
            new_reflex: f32 = 0.15, range(0, 1);
            /// The chance that a new hidden neuron splits one of its links.
            new_neuron: f32 = 0.02, range(0, 1);
            /// The chance that each link is lost.
            lose_link: f32 = 0.015, range(0, 1);
        }
        "Species" {
            /// Members of a species whose bodies are alike, and unlike its founder's, split off once they are this share of all animals.
            species_quorum: f32 = 0.015, range(0.001, 1);
            /// A body is unlike another if it differs by so many parts, or suits another way of life.
            species_gap: u32 = 4, range(1, 32), unit("parts");
        }
        "The start" {
            /// The width of the field.
            width: f32 = 2560.0, range(200, 100_000), unit("units"), restart();
            /// The height of the field.
            height: f32 = 1440.0, range(200, 100_000), unit("units"), restart();
            /// The size of the patches of light.
            patch: f32 = 320.0, range(32, 100_000), unit("units"), restart();
            /// The light between the patches, as a share of full light.
            dim_light: f32 = 0.1, range(0, 1), restart();
            /// The number of animals.
            founders: u32 = 1600, range(0, 8_000_000), restart();
            /// Their genomes, each after its weight, as in `[(9, "filter@0=1 tail@180=1 bias>thrust=0.5"), (1, "frond@90=1")]`. With none, all are clones of one small grazer.
            founder_genomes: Vec<(u16, Genome)> = Vec::new(), restart();
        }
    }
}

impl Params {
    /// The field's far corner.
    pub fn field(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.field() }
    }

    /// The energy that a part burns in a tick, on a trunk of 1.
    pub fn upkeep_of(&self, part: &Part) -> f32 {
        let cost = match part.kind {
            PartKind::Filter => self.filter_cost,
            PartKind::Frond => self.frond_cost,
            PartKind::Jaw => self.jaw_cost,
            PartKind::Tail => self.tail_cost,
            PartKind::Jet => self.jet_cost,
            PartKind::Fin => self.fin_cost,
            PartKind::Shell => self.shell_cost,
            PartKind::Spine => self.spine_cost,
            PartKind::Eye => self.eye_cost,
            PartKind::Lantern => self.lantern_cost,
        };
        cost * (0.8 + part.size * part.size)
    }

    pub fn check(&self) -> Result<(), Error> {
        /// In square units: about one trunk.
        const LEAST_ROOM: f32 = 100.0;
        let most = ((self.width * self.height / LEAST_ROOM) as usize).min(MAX_ORGANISMS);
        if self.founders as usize > most {
            let (founders, most, Self { width, height, .. }) = (grouped(self.founders), grouped(most), self);
            let cause = format!("{founders} founders are too many: a field of {width} by {height} takes up to {most}");
            return Err(Error::at(Place::Params(&["founders", "width", "height"]), cause));
        }
        if self.founder_genomes.iter().any(|&(weight, _)| weight == 0) {
            return Err(Error::at(Place::Params(&["founder_genomes"]), "a weight in `founder_genomes` cannot be 0"));
        }
        Ok(())
    }

    pub fn extent(&self) -> Extent {
        Extent { sites: Plots::shape(self).iter().product(), organisms: self.founders as usize }
    }
}
