//! The genome editor: an animal's looks, and its tracts in words.

use super::{
    genome::{Genome, Look, Tract, Trigger},
    params::Params,
    senses::{self, Organ, VISION, vision::SIZES},
};
use crate::sim::{Reflex, Section, Sheet};

/// `cursor` is the tract that is open, counted from 1 through all the senses, or 0.
pub fn edit(params: &Params, genome: &mut Genome, cursor: &mut usize, sheet: &mut dyn Sheet) {
    let Genome { look, senses } = genome;
    let has_room = |size: &u8| {
        senses.iter().zip(senses::BUILT_IN).all(|(tracts, organ)| tracts.len() <= organ.most_tracts(params, *size))
    };
    sheet.whole("Size", &mut look.size, (0..7).find(has_room).unwrap_or(7)..=7);
    sheet.whole("Shape", &mut look.shape, 0..=7);
    sheet.whole("Type", &mut look.kind, Look::ANIMALS);
    sheet.note("Low types digest plants, and high ones meat. Click a tract to change it.");
    let mut before = 0;
    for (sense, (tracts, organ)) in senses.iter_mut().zip(senses::BUILT_IN).enumerate() {
        sheet.section(&Section::Heading(if sense == VISION { "When it sees" } else { "When it is" }));
        let mut removed = None;
        for (index, tract) in tracts.iter_mut().enumerate() {
            let number = before + index + 1;
            let marked = *cursor == number;
            if sheet.section(&Section::Reflexes(vec![in_words(*tract, organ, params, marked)])).is_some() {
                *cursor = if marked { 0 } else { number };
            } else if marked {
                edit_tract(tract, sense, params, sheet);
                removed = sheet.buttons(&["Remove this tract"]).map(|_| index);
            }
        }
        if let Some(index) = removed {
            tracts.remove(index);
            *cursor = 0;
        }
        if tracts.len() < organ.most_tracts(params, look.size)
            && sheet.buttons(&[&format!("Add a tract to the {} sense", organ.name)]).is_some()
        {
            tracts.push(Tract { affinity: Tract::MAX_AFFINITY, ..Tract::default() });
            *cursor = before + tracts.len();
        }
        before += tracts.len();
    }
}

fn in_words(tract: Tract, organ: &Organ, params: &Params, marked: bool) -> Reflex {
    let (cause, effect) =
        ((organ.trigger_words)(tract.trigger.in_effect(params)), (organ.action_words)(tract.action, Some(params)));
    Reflex { cause, effect, strength: tract.affinity.to_string(), marked }
}

fn edit_tract(tract: &mut Tract, sense: usize, params: &Params, sheet: &mut dyn Sheet) {
    let organ = &senses::BUILT_IN[sense];
    if sense == VISION {
        edit_sight(&mut tract.trigger, params, sheet);
    } else {
        let triggers = 0..=u16::MAX >> (u16::BITS - organ.trigger_bits);
        choose(sheet, "When", &mut tract.trigger.0, triggers, |bits| (organ.trigger_words)(Trigger(bits)));
    }
    choose(sheet, "Then", &mut tract.action, 0..1 << Tract::ACTION_BITS, |bits| {
        (organ.action_words)(bits, Some(params))
    });
    sheet.whole("Affinity", &mut tract.affinity, 0..=Tract::MAX_AFFINITY);
}

fn edit_sight(trigger: &mut Trigger, params: &Params, sheet: &mut dyn Sheet) {
    let wildcards = params.wildcards > 0.0;
    for (field, name) in [(2, "Sees"), (0, "Of size"), (1, "Of shape"), (3, "At distance")] {
        let words = |value: Option<u8>| match (field, value) {
            (_, None) => "any".to_owned(),
            (0, Some(size)) => SIZES[usize::from(size)].to_owned(),
            (2, Some(Look::PLANT)) => "a plant".to_owned(),
            (2, Some(Look::CORPSE)) => "a corpse".to_owned(),
            (2, Some(kind)) => format!("an animal of type {kind}"),
            (_, Some(number)) => number.to_string(),
        };
        let (wild, shift) = (1 << Trigger::EXACT_BITS << field, 3 * field);
        let shown = trigger.field(field).or((!wildcards).then_some((trigger.0 >> shift & 7) as u8));
        let mut value = shown;
        choose(sheet, name, &mut value, wildcards.then_some(None).into_iter().chain((0..8).map(Some)), words);
        if value != shown {
            trigger.0 = trigger.0 & !(wild | 7 << shift) | value.map_or(wild, |value| u16::from(value) << shift);
        }
    }
}

/// A choice between values by their words. Of several that read the same, it offers the first.
fn choose<T: Copy>(
    sheet: &mut dyn Sheet,
    name: &str,
    value: &mut T,
    values: impl Iterator<Item = T>,
    words: impl Fn(T) -> String,
) {
    let mut options: Vec<_> = values.map(|value| (value, words(value))).collect();
    options.dedup_by(|later, first| later.1 == first.1);
    let (values, texts): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    if let Some(index) = sheet.choice(name, &words(*value), &texts) {
        *value = values[index];
    }
}
