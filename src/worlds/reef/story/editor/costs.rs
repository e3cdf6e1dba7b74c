//! What an adult with a genome burns, and what it can do for that.

use super::*;
use crate::worlds::reef::rules::{feeding, upkeep};

pub fn show(params: &Params, genome: &Genome, editor: &mut dyn GenomeEditor) {
    let (body, trunk) = (Body::of(genome, params), genome.size);
    let (adult, stature) = (Vitals::new(trunk, Diet::default(), &body, params), stature_of(trunk));
    let burns = |thrust| upkeep::cost(&adult, &Will { thrust, ..default() }, &body, params);
    // The best that a plot in full light gives, to one alone that swims or rests as suits it.
    let grazes = feeding::grazing(&body, trunk, (stature * body.cruise).min(1.0), params.full_algae, params);
    let basks = feeding::basking(&body, trunk, 0.0, 0.0, 1.0, params);
    let digests = if body.jaw > 0.0 { params.digestion * trunk } else { 0.0 };
    let gains = [
        ("algae", grazes * body.plant_yield),
        ("light", basks * body.plant_yield),
        ("meat", digests * body.meat_yield),
    ];
    let gains = gains.into_iter().filter(|(_, gain)| *gain > 0.0).map(|(food, gain)| format!("{food} {gain:.2}"));
    let gains = Some(Vec::from_iter(gains).join(", ")).filter(|words| !words.is_empty());
    let dash = if body.jet > 0.0 { format!(", jet {:+.1}", stature * body.dash) } else { String::new() };

    editor.section(&Section::Heading("What an adult costs"));
    editor.section(&Section::Facts(vec![
        Fact::new("Burns in a tick", format!("{:.3}, swimming {:.3}", burns(0.0), burns(1.0))),
        Fact::new("Gains at best", gains.unwrap_or_else(|| "nothing: it will starve".into())),
        Fact::new("Its body takes", format!("{:.0} energy to build", adult.tissue.amount())),
        Fact::new("Top speed", format!("{:.1}{dash}", stature * body.cruise)),
        Fact::new(
            "Turns, sees",
            format!("{:.0}° a tick, {:.0} far", (body.agility / stature).to_degrees(), stature * body.sight),
        ),
    ]));
    editor.portions(&upkeep_by_part(params, genome, &body));
}

fn upkeep_by_part(params: &Params, genome: &Genome, body: &Body) -> Vec<Portion> {
    let portion = |name: &str, colour, amount| Portion { name: name.into(), colour, amount };
    let living = portion("living", Rgba::hex(0x6F8496), params.base_cost + genome.size * params.trunk_cost);
    let brain = portion("brain", Rgba::hex(0x5FD8C4), body.overhead - params.base_cost);
    let parts = PartKind::VARIANTS.iter().map(|&kind| {
        let upkeep: f32 = genome.parts_of(kind).map(|part| params.upkeep_of(part)).sum();
        portion(kind.name(), colours::of_part(kind), genome.size * upkeep)
    });
    [living, brain].into_iter().chain(parts).collect()
}
