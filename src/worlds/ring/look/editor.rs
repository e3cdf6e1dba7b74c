//! The genome editor: an animal's looks, and its tracts in words.

use super::*;
use crate::worlds::ring::rules::senses::{BUILT_IN, vision::SIZES};

/// `cursor` is the tract that is open, counted from 1 through all the senses, or 0.
pub fn edit(params: &Params, genome: &mut Genome, cursor: &mut usize, editor: &mut dyn GenomeEditor) {
    let Genome { look, senses } = genome;
    let has_room =
        |size: &u8| senses.iter().zip(BUILT_IN).all(|(tracts, sense)| tracts.len() <= sense.most_tracts(params, *size));
    editor.whole("Size", &mut look.size, (0..7).find(has_room).unwrap_or(7)..=7);
    editor.whole("Shape", &mut look.shape, 0..=7);
    editor.whole("Type", &mut look.kind, Appearance::ANIMALS);
    editor.note("Low types digest plants, and high ones meat. Click a tract to change it.");
    let mut before = 0;
    for (nth, (tracts, sense)) in senses.iter_mut().zip(BUILT_IN).enumerate() {
        editor.section(&words::heading(nth));
        let mut removed = None;
        for (index, tract) in tracts.iter_mut().enumerate() {
            let number = before + index + 1;
            let marked = *cursor == number;
            if editor.section(&Section::Reflexes(vec![words::reflex(*tract, sense, params, marked)])).is_some() {
                *cursor = if marked { 0 } else { number };
            } else if marked {
                edit_tract(tract, nth, params, editor);
                removed = editor.buttons(&["Remove this tract"]).map(|_| index);
            }
        }
        if let Some(index) = removed {
            tracts.remove(index);
            *cursor = 0;
        }
        if tracts.len() < sense.most_tracts(params, look.size)
            && editor.buttons(&[&format!("Add a tract to the {} sense", sense.name)]).is_some()
        {
            tracts.push(Tract { affinity: Tract::MAX_AFFINITY, ..Tract::default() });
            *cursor = before + tracts.len();
        }
        before += tracts.len();
    }
}

fn edit_tract(tract: &mut Tract, nth: usize, params: &Params, editor: &mut dyn GenomeEditor) {
    let sense = &BUILT_IN[nth];
    if nth == VISION {
        edit_sight(&mut tract.trigger, params, editor);
    } else {
        let triggers = 0..=u16::MAX >> (u16::BITS - sense.trigger_bits);
        choose(editor, "When", &mut tract.trigger.0, triggers, |bits| (sense.trigger_words)(Trigger(bits)));
    }
    choose(editor, "Then", &mut tract.action, 0..1 << Tract::ACTION_BITS, |bits| {
        words::action(sense, bits, params.social)
    });
    editor.whole("Affinity", &mut tract.affinity, 0..=Tract::MAX_AFFINITY);
}

fn edit_sight(trigger: &mut Trigger, params: &Params, editor: &mut dyn GenomeEditor) {
    let wildcards = params.wildcards > 0.0;
    for (field, name) in [(2, "Sees"), (0, "Of size"), (1, "Of shape"), (3, "At distance")] {
        let words = |value: Option<u8>| match (field, value) {
            (_, None) => "any".to_owned(),
            (0, Some(size)) => SIZES[usize::from(size)].to_owned(),
            (2, Some(Appearance::PLANT)) => "a plant".to_owned(),
            (2, Some(Appearance::CORPSE)) => "a corpse".to_owned(),
            (2, Some(kind)) => format!("an animal of type {kind}"),
            (_, Some(number)) => number.to_string(),
        };
        let (wild, shift) = (1 << Trigger::EXACT_BITS << field, 3 * field);
        let shown = trigger.field(field).or((!wildcards).then_some((trigger.0 >> shift & 7) as u8));
        let mut value = shown;
        choose(editor, name, &mut value, wildcards.then_some(None).into_iter().chain((0..8).map(Some)), words);
        if value != shown {
            trigger.0 = trigger.0 & !(wild | 7 << shift) | value.map_or(wild, |value| u16::from(value) << shift);
        }
    }
}

/// A choice between values by their words. Of several that read the same, it offers the first.
fn choose<T: Copy>(
    editor: &mut dyn GenomeEditor,
    name: &str,
    value: &mut T,
    values: impl Iterator<Item = T>,
    words: impl Fn(T) -> String,
) {
    let mut options: Vec<_> = values.map(|value| (value, words(value))).collect();
    options.dedup_by(|later, first| later.1 == first.1);
    let (values, texts): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    if let Some(index) = editor.choice(name, &words(*value), &texts) {
        *value = values[index];
    }
}
