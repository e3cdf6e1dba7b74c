//! What counts as something new that has taken hold.

use std::collections::BTreeMap;

use super::*;

/// So many animals make a way of life, or show that a part has spread.
const MANY: usize = 50;
/// These will do among hunters, and for a part that comes before a way of life.
const FEW: usize = 25;
/// A family that has a part from one ancestor counts once it is so large. Mutation alone makes many smaller ones.
const FAMILY: usize = 8;
/// The most brains that are shown things.
const TESTED: usize = 100;

/// How a first is known to hold.
#[derive(Clone, Copy)]
enum Sign {
    /// [`MANY`] animals are like this.
    Many(fn(&Specimen) -> bool),
    /// So many have inherited a kind of part, each in a [`FAMILY`].
    Inherited(PartKind, usize),
    /// The same among hunters.
    InheritedByHunters(PartKind, usize),
    /// Over two thirds of the grazers are like this.
    MostGrazers(fn(&Specimen) -> bool),
}

/// Each first's name, its sign, and what the journal says. `{}` is how many show it.
const FIRSTS: [(&str, Sign, &str); 12] = [
    ("Fronds", Sign::Inherited(PartKind::Frond, FEW), "The first fronds, which feed on light: {}."),
    ("Jaws", Sign::Inherited(PartKind::Jaw, FEW), "The first jaws, which bite and eat meat: {}."),
    ("Fins", Sign::Inherited(PartKind::Fin, MANY), "The first fins, for sharper turns: {}."),
    ("Jets", Sign::Inherited(PartKind::Jet, MANY), "The first jets, for a burst of speed: {}."),
    ("Shells", Sign::Inherited(PartKind::Shell, MANY), "The first shells, which blunt a bite: {}."),
    ("Spines", Sign::Inherited(PartKind::Spine, MANY), "The first spines, which turn a bite away: {}."),
    ("Lures", Sign::InheritedByHunters(PartKind::Lantern, FEW), "The first lures, lanterns that look like algae: {}."),
    ("Baskers", Sign::Many(|it| it.way == WayOfLife::Basker), "The first baskers: {} now live on light, as plants do."),
    ("Hunters", Sign::Many(|it| it.way == WayOfLife::Hunter), "The first hunters: {} now live by killing."),
    (
        "True hunters",
        Sign::Many(|it| it.is_true_hunter),
        "The first true hunters: {} have a gut for meat, and no filter.",
    ),
    ("Armour", Sign::MostGrazers(|it| it.genome.is_armoured()), "Grazers take to armour: {} have a shell or a spine."),
    ("Flight", Sign::MostGrazers(|it| it.genome.turns_from(Sight::Armed)), "Grazers learn to flee: {} turn from jaws."),
];

pub fn names() -> Vec<&'static str> {
    FIRSTS.map(|(name, ..)| name).to_vec()
}

pub fn holding(world: &World, names: &[&'static str]) -> Vec<First> {
    let (all, genealogy) = (Specimen::all(&[world]), world.resource::<Genealogy>());
    let following = |way| all.iter().filter(move |it| it.way == way);
    let test = |(name, sign, text): (&'static str, Sign, &str)| {
        let (example, how_many) = match sign {
            Sign::Many(is_so) => {
                let those: Vec<_> = all.iter().filter(|it| is_so(it)).collect();
                let example = finest(&those, |it| it.vitals.diet.shares().into_iter().fold(0.0, f32::max));
                (example.filter(|_| those.len() >= MANY)?, format!("{} animals", grouped(those.len())))
            }
            Sign::Inherited(kind, fewest) => heirs(genealogy, all.iter(), kind, (fewest, "animals"))?,
            Sign::InheritedByHunters(kind, fewest) => {
                heirs(genealogy, following(WayOfLife::Hunter), kind, (fewest, "hunters"))?
            }
            Sign::MostGrazers(is_so) => {
                let tested: Vec<_> = following(WayOfLife::Grazer).take(TESTED).collect();
                let those: Vec<_> = tested.iter().copied().filter(|it| is_so(it)).collect();
                let example =
                    finest(&those, |_| 0.0).filter(|_| tested.len() >= MANY && 3 * those.len() > 2 * tested.len());
                (example?, format!("about {} in 10", (10 * those.len() + tested.len() / 2) / tested.len()))
            }
        };
        Some(First { name, text: text.replace("{}", &how_many), example: example.id })
    };
    FIRSTS.into_iter().filter(|(name, ..)| names.contains(name)).filter_map(test).collect()
}

/// The one that shows something best, and if possible is in its prime.
fn finest<'a>(those: &[&'a Specimen<'a>], merit: impl Fn(&Specimen) -> f32) -> Option<&'a Specimen<'a>> {
    those.iter().copied().max_by(|a, b| a.is_in_its_prime.cmp(&b.is_in_its_prime).then(merit(a).total_cmp(&merit(b))))
}

/// One of those who have inherited a kind of part, if there are `fewest`, and words about them.
fn heirs<'a>(
    genealogy: &Genealogy,
    animals: impl Iterator<Item = &'a Specimen<'a>>,
    kind: PartKind,
    (fewest, noun): (usize, &str),
) -> Option<(&'a Specimen<'a>, String)> {
    let (origins, mut families) = (origins(genealogy, kind), BTreeMap::<_, Vec<_>>::new());
    for animal in animals.filter(|it| it.has(kind)) {
        let origin = genealogy.index(animal.line).map_or(Some(Origin::Outside), |index| origins[index]);
        origin.into_iter().for_each(|origin| families.entry(origin).or_default().push(animal));
    }
    families.retain(|_, family| family.len() >= FAMILY);
    let (&oldest, count) = (families.first_key_value()?.0, families.len());
    let heirs = Vec::from_iter(families.into_values().flatten());
    let who = format!("{} {noun}", grouped(heirs.len()));
    let born = |index: usize| grouped(genealogy.entries()[index].forebear.born);
    let words = match (oldest, count) {
        (Origin::Outside, _) => format!("{who} have them"),
        (Origin::Mutant(index), 1) => {
            format!("a family of {who} has them from one ancestor, born at tick {}", born(index))
        }
        (Origin::Mutant(index), _) => format!("{count} families with {who} have them, one since tick {}", born(index)),
    };
    let example = finest(&heirs, |it| it.genome.total(kind)).filter(|_| heirs.len() >= fewest)?;
    Some((example, words))
}

/// Where a line got a kind of part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// A founder had it, or one that was put in by hand.
    Outside,
    /// It was new in the entry of the genealogy with this index.
    Mutant(usize),
}

/// For each entry of the genealogy that has a kind of part, where it came from.
fn origins(genealogy: &Genealogy, kind: PartKind) -> Vec<Option<Origin>> {
    let mut origins = Vec::<Option<Origin>>::with_capacity(genealogy.entries().len());
    for (index, entry) in genealogy.entries().iter().enumerate() {
        let origin = || match genealogy.index(entry.parent) {
            Some(parent) => origins[parent].unwrap_or(Origin::Mutant(index)),
            None => Origin::Outside,
        };
        origins.push(entry.forebear.body.has(kind).then(origin));
    }
    origins
}
