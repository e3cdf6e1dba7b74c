//! The body plans of each way of life, with what they eat and do.

use super::*;
use crate::view::Habit;

/// A plan has a page if it holds one in so many of all animals, and one in so many of its way of life.
const RAREST: (usize, usize) = (200, 10);
/// The most brains of one plan that are shown things.
const TESTED: usize = 60;

pub fn pages(all: &[Specimen]) -> Vec<GuidePage> {
    let groups = WayOfLife::VARIANTS.iter().flat_map(|&way| groups(all, way));
    let mut pages = Vec::new();
    groups.for_each(|(plan, members)| pages.push(page(plan, &members, all.len(), &pages)));
    pages
}

/// The plans of a way of life, each with those who are nearer to it than to the others.
///
/// The first hunters are a jaw away from grazers, so plans among all animals would hide them.
pub fn groups<'a>(all: &'a [Specimen<'a>], way: WayOfLife) -> Vec<(BodyPlan, Vec<&'a Specimen<'a>>)> {
    let followers: Vec<_> = all.iter().filter(|it| it.way == way).collect();
    let fewest = all.len().div_ceil(RAREST.0).max(followers.len().div_ceil(RAREST.1));
    let mut plans = BodyPlan::among(followers.iter().map(|it| it.plan), 1);
    // However varied a way of life is, it has a page.
    let count = plans.iter().filter(|(_, held)| *held >= fewest).count().max(usize::from(followers.len() >= fewest));
    plans.truncate(count);
    let mut groups: Vec<_> = plans.into_iter().map(|(plan, _)| (plan, Vec::new())).collect();
    for follower in followers {
        groups
            .iter_mut()
            .min_by_key(|(plan, _)| plan.distance(follower.plan))
            .into_iter()
            .for_each(|it| it.1.push(follower));
    }
    groups
}

/// One that has just the plan's parts, and if possible is in its prime.
pub fn typical<'a>(plan: BodyPlan, members: &[&'a Specimen<'a>]) -> &'a Specimen<'a> {
    members.iter().min_by_key(|it| (plan.distance(it.plan), !it.is_in_its_prime)).expect("a plan is that of a member")
}

fn page(plan: BodyPlan, members: &[&Specimen], population: usize, earlier: &[GuidePage]) -> GuidePage {
    let example = typical(plan, members);
    let mean = |value: &dyn Fn(&Specimen) -> f32| {
        (members.iter().map(|it| f64::from(value(it))).sum::<f64>() / members.len() as f64) as f32
    };
    let portion = |&food: &Food| Portion {
        name: food.name().to_owned(),
        colour: colours::of_food(food),
        amount: mean(&|it| it.vitals.diet.shares()[food as usize]),
    };
    GuidePage {
        title: title(example, earlier),
        colour: colours::of_way(example.way),
        body: plan.to_string(),
        members: members.len(),
        share: members.len() as f32 / population as f32,
        example: example.id,
        island: example.island,
        genome: as_text(example.genome),
        facts: vec![
            Fact::new("Mean adult size", format!("{:.1}", mean(&|it| it.genome.size))),
            Fact::new("Mean speed", format!("{:.1}", mean(&|it| it.speed))),
            Fact::new("Mean links", format!("{:.0}", mean(&|it| it.genome.links.len() as f32))),
        ],
        diet: Food::VARIANTS.iter().map(portion).collect(),
        habits: common_habits(&members[..members.len().min(TESTED)]),
    }
}

/// Its way of life, after the most striking thing in its body that no earlier page is named for.
fn title(animal: &Specimen, earlier: &[GuidePage]) -> String {
    use PartKind::*;
    let count = |kind: PartKind| animal.plan.0[kind as usize];
    let words = [
        (animal.has(Lantern), "Glowing"),
        (animal.has(Jet), "Jet"),
        (animal.has(Shell) && animal.has(Spine), "Armoured"),
        (animal.has(Shell), "Shelled"),
        (animal.has(Spine), "Spiny"),
        (count(Jaw) > 2, "Many-jawed"),
        (count(Frond) > 1, "Leafy"),
        (count(Eye) > 1, "Many-eyed"),
        (animal.has(Fin), "Finned"),
        (!animal.has(Eye), "Blind"),
        (!animal.has(Tail), "Tailless"),
        (true, "Plain"),
    ];
    let named = |word| format!("{word} {}", animal.way.plural());
    let mut titles = words.into_iter().filter(|(fits, _)| *fits).map(|(_, word)| named(word));
    titles.find(|title| earlier.iter().all(|page| page.title != *title)).unwrap_or_else(|| named("Other"))
}

/// What more than half of them do, the commonest first.
fn common_habits(tested: &[&Specimen]) -> Vec<Habit> {
    let mut counts = Vec::<(String, usize)>::new();
    for words in tested.iter().flat_map(|it| habits::of(it.genome, it.body)) {
        match counts.iter_mut().find(|(known, _)| *known == words) {
            Some((_, count)) => *count += 1,
            None => counts.push((words, 1)),
        }
    }
    counts.retain(|&(_, count)| 2 * count > tested.len());
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let habit = |(words, count): (String, usize)| Habit { words, share: count as f32 / tested.len() as f32 };
    counts.into_iter().map(habit).collect()
}
