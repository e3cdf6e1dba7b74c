//! Finding what is under the pointer, and its card.

use super::{drawing::LONGEST_BODY, views::Palette, *};

/// The radius of a plant, an egg or carrion, for pointing at it.
const THING_RADIUS: f32 = 6.0;

/// The nearest animal, any part of which is within some pixels; or else an egg, carrion or a plant.
pub fn pick(world: &World, viewport: &Viewport, at: Vec2) -> Option<OrganismId> {
    const SLACK_IN_PIXELS: f32 = 9.0;
    let (animals, params, slack) =
        (AnimalColumns::of(world), world.resource::<Params>(), SLACK_IN_PIXELS / viewport.scale);
    let gap = |row: Row<Animal>| {
        let (head, size) = (animals.positions[row].blended(viewport.blend), animals.phenotypes[row].size);
        let segments = if params.plain_bodies { 0.0 } else { animals.length(row, params) };
        let body = animals.paths[row].segments(head, size).take(segments as usize);
        body.fold(head.distance(at), |least, segment| least.min(segment.distance(at))) - size
    };
    let around = Rect::from_center_half_size(at, Vec2::splat(slack + LONGEST_BODY));
    let near = animals_in(world, around, usize::MAX).into_iter().flatten().map(|row| (gap(row), row));
    let animal = near.filter(|(gap, _)| *gap < slack).min_by(|a, b| a.0.total_cmp(&b.0));
    (animal.map(|(_, row)| animals.ids[row]))
        .or_else(|| pick_thing::<Egg>(world, at))
        .or_else(|| pick_thing::<Carrion>(world, at))
        .or_else(|| pick_thing::<Plant>(world, at))
}

fn pick_thing<T: Stationary>(world: &World, at: Vec2) -> Option<OrganismId> {
    let around = Rect::from_center_half_size(at, Vec2::splat(THING_RADIUS));
    ThingsRef::<T>::of(world).within(around).map(|(spot, _)| spot.id).min()
}

pub fn card(world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
    let animals = AnimalColumns::of(world);
    let energy = |energy: Energy| Fact::new("Energy", format!("{:.1}", energy.amount()));
    let egg = |egg: &Egg| {
        let name = &world.resource::<Taxonomy<Genome>>().get(egg.species).name;
        let hatches_in = format!("{} ticks", egg.hatches_in);
        vec![Fact::new("Laid by", name), energy(egg.energy), Fact::new("Hatches in", hatches_in)]
    };
    (animals.rows().find(|&row| animals.ids[row] == id).map(|row| animal_card(world, viewport, &animals, row)))
        .or_else(|| thing_card(world, viewport, id, "Egg", views::EGG, egg))
        .or_else(|| thing_card(world, viewport, id, "Carrion", views::CARRION, |it: &Carrion| vec![energy(it.0)]))
        .or_else(|| thing_card(world, viewport, id, "Plant", views::PLANT, |it: &Plant| vec![energy(it.0)]))
}

fn thing_card<T: Stationary>(
    world: &World,
    viewport: &Viewport,
    id: OrganismId,
    title: &str,
    colour: Rgba,
    facts: impl Fn(&T) -> Vec<Fact>,
) -> Option<Inspection> {
    let things = ThingsRef::<T>::of(world);
    // What is hovered is in sight, and in a close view that is a small part of all.
    let in_sight = things.within(viewport.area).take(things.spots.len() / 16);
    let all = things.rows().map(|row| (&things.spots[row], &things.items[row]));
    let (spot, item) = in_sight.chain(all).find(|(spot, _)| spot.id == id)?;
    let (at, full) = (spot.at, vec![Section::Facts(facts(item))]);
    let (title, radius, brief) = (title.to_owned(), THING_RADIUS, full.clone());
    Some(Inspection { id, species: None, title, colour, at, radius, alive: false, brief, full })
}

fn animal_card(world: &World, viewport: &Viewport, animals: &AnimalColumns, row: Row<Animal>) -> Inspection {
    let (genome, vitals, biography) = (&animals.genomes[row], &animals.vitals[row], &animals.biographies[row]);
    let mut facts = vec![
        Fact::new(if genome.role == Role::Prey { "Prey" } else { "Predator" }, activity(animals, row)),
        Fact::new("Energy", format!("{:.0}; breeds at {:.0}", vitals.energy.amount(), vitals.needs.to_breed.amount())),
        Fact::new("Age", format!("{} of {} ticks", grouped(vitals.age), grouped(vitals.needs.life_span))),
    ];
    let genes: Vec<_> = Gene::of(genome.role).collect();
    let chips = genes.iter().filter_map(|&gene| chip(genome, gene)).collect();
    let brief = vec![Section::Facts(facts.clone()), Section::Chips(3, chips)];

    let fed_on = biography.diet.shares().map_or("nothing yet".into(), |shares| {
        let eaten = ["plants", "prey", "eggs", "carrion"].into_iter().zip(shares).filter(|(_, share)| *share > 0.0);
        eaten.map(|(source, share)| format!("{:.0}% {source}", share * 100.0)).collect::<Vec<_>>().join(", ")
    });
    facts.extend([
        Fact::new("Hunger", format!("{:.3} a tick", vitals.needs.hunger.amount())),
        Fact::new("Fed on", fed_on),
        Fact::new("Breeds", if animals.phenotypes[row].sexual { "with a mate" } else { "alone" }),
    ]);
    let mut full = vec![Section::Facts(facts)];
    for group in genes.chunk_by(|a, b| a.spec().group == b.spec().group) {
        full.push(Section::Heading(group[0].spec().group.into()));
        full.push(Section::Facts(group.iter().map(|&gene| genome.fact(gene)).collect()));
    }
    let (id, species, colour) = (animals.ids[row], biography.species, Palette::new(world, viewport).body(row));
    let title = world.resource::<Taxonomy<Genome>>().get(species).name.clone();
    let (at, radius) = (animals.positions[row].blended(viewport.blend), 1.6 * animals.phenotypes[row].size);
    Inspection { id, species: Some(species), title, colour, at, radius, alive: true, brief, full }
}

/// A gene as `SPD = 3.48`, in its group's colour. Looks can be seen, and get none.
fn chip(genome: &Genome, gene: Gene) -> Option<Chip> {
    let spec = gene.spec();
    let colour = Rgba::hex(match spec.group {
        Group::Body => 0x5A3D2B,
        Group::Sight => 0x24485F,
        Group::Brain => 0x453A66,
        Group::Energy => 0x27513A,
        Group::Looks => return None,
    });
    let text = format!("{} = {}", spec.acronym, genome.text(gene));
    Some(Chip { text, help: spec.name.into(), colour, marked: false })
}

fn activity(animals: &AnimalColumns, row: Row<Animal>) -> &'static str {
    let (vitals, percept) = (&animals.vitals[row], &animals.percepts[row]);
    match animals.genomes[row].role {
        Role::Prey if vitals.rest > 0 => "chewing",
        Role::Predator if vitals.rest > 0 => "resting",
        _ if animals.quarry(row).is_some() => "chasing",
        _ if percept.alarmed && animals.phenotypes[row].to_predators < 0.0 => "fleeing",
        _ if vitals.load > Energy::NONE => "carrying a plant",
        _ if percept.idle => "wandering",
        _ => "seeking food",
    }
}
