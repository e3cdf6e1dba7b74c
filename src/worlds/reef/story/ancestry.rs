//! An animal's line, with what changed at each step.

use super::*;

pub fn line_of(world: &World, id: OrganismId) -> Option<Vec<Ancestor>> {
    let animals = AnimalColumns::living(world);
    let row = animals.find(id)?;
    let (biography, genome) = (&animals.biographies[row], &animals.genomes[row]);
    let own = Forebear::of(genome, &animals.vitals[row], biography, world.resource::<Clock>().tick);
    let mut line = world.resource::<Genealogy>().line(biography.line);
    // One that has budded may be in the genealogy itself.
    line.pop_if(|last| last.generation == own.generation && BodyPlan::of(&last.body) == BodyPlan::of(genome));
    line.push(own);
    let ancestor = |(index, forebear): (usize, &Forebear)| Ancestor {
        born: forebear.born,
        generation: forebear.generation,
        title: capitalised(forebear.way.name()),
        colour: colours::of_way(forebear.way),
        changes: line[..index].last().map(|earlier| changes(&earlier.body, &forebear.body)).unwrap_or_default(),
        genome: as_text(&forebear.body),
    };
    Some(line.iter().enumerate().map(ancestor).collect())
}

fn changes(old: &Genome, new: &Genome) -> Vec<String> {
    /// The least ratio of sizes, and the least difference of guts, that is told.
    const MARKED: (f32, f32) = (1.4, 0.3);
    let counts = PartKind::VARIANTS.iter().zip(BodyPlan::of(old).0.into_iter().zip(BodyPlan::of(new).0));
    let parts = counts
        .filter(|(_, (old, new))| old != new)
        .map(|(kind, (old, new))| format!("{} {}", if new > old { '+' } else { '−' }, kind.counted(new.abs_diff(old))));
    let others = [
        (new.size > MARKED.0 * old.size, "larger"),
        (old.size > MARKED.0 * new.size, "smaller"),
        (new.gut > old.gut + MARKED.1, "gut for meat"),
        (old.gut > new.gut + MARKED.1, "gut for plants"),
    ];
    parts.chain(others.into_iter().filter(|(is_so, _)| *is_so).map(|(_, words)| words.to_owned())).collect()
}
