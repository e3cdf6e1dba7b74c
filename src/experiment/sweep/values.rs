//! The values that a plan gives a parameter: a list, or a range.

use ron::value::RawValue;

use super::{read::parse, *};
use crate::{
    basics::limits::MAX_VALUES,
    params::{Control, Param},
};

pub fn factor(params: &dyn Parameters, name: &str, text: &str) -> Result<Factor, Error> {
    let &Param { name, ref control, .. } = params.find(name)?;
    ensure!(
        text.starts_with(['[', '(']),
        "`{name}` takes a list, as in `[1, 2]`, or a range, as in `(from: 1, to: 9, step: 2)`"
    );
    let (form, given) = if text.starts_with('[') { ("list", list(text, control)) } else { ("range", range(text)) };
    let given = given.map_err(|error| error.within(format!("the {form} of `{name}`")))?;
    ensure!(!given.is_empty(), "the list of values for `{name}` is empty");
    ensure!(given.len() <= MAX_VALUES, "`{name}` has more than the limit of {} values", grouped(MAX_VALUES));
    let (mut params, mut values) = (params.duplicate(), Vec::new());
    let index = params.table().iter().take_while(|param| param.name != name).count();
    for text in given {
        // Through the parameter, so that one value has one spelling.
        params.set(name, &text)?;
        let value = params.values().swap_remove(index);
        ensure!(!values.contains(&value), "`{name}` has the value {} twice", excerpt(&value));
        values.push(value);
    }
    Ok(Factor { name, values })
}

/// Refuses `[0,5, 1,5]` and `[1,000]`, which RON would take for twice as many values.
fn list(text: &str, control: &Control) -> Result<Vec<String>, Error> {
    let values: Vec<_> = parse::<Vec<&RawValue>>(text)?.into_iter().map(|value| value.trim().get_ron()).collect();
    let is_whole = |value: &str| value.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let touches_comma = |value: &str| text[..value.as_ptr().addr() - text.as_ptr().addr()].ends_with(',');
    let has_spaces = values.iter().skip(1).any(|value| !touches_comma(value));
    for &[before, after] in values.array_windows() {
        let could_be_one = *control == Control::Real || after.len() == 3;
        let looks_like_one = has_spaces && could_be_one || after.len() > 1 && after.starts_with('0');
        ensure!(
            !(is_whole(before) && is_whole(after) && touches_comma(after) && looks_like_one),
            "`{before},{after}` could be one number or two; write one as in 0.5 or 1000, and two as in 1, 2"
        );
    }
    Ok(values.into_iter().map(str::to_owned).collect())
}

/// Both ends are included. It gives at most one value more than the limit.
fn range(text: &str) -> Result<Vec<String>, Error> {
    const ROUNDING: f64 = 1e-9;
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Range {
        from: f64,
        to: f64,
        step: f64,
    }
    let Range { from, to, step } = parse(&text.to_lowercase())?;
    let steps = (to - from) / step + ROUNDING;
    ensure!(step.is_finite() && steps.is_finite() && steps >= 0.0, "steps of {step} never lead from {from} to {to}");
    let value = |index: usize| {
        let value = from + index as f64 * step;
        // Twelve figures drop what 0.1 + 0.2 has over 0.3.
        let rounded = if value.abs() < ROUNDING * step.abs() { Ok(0.0) } else { format!("{value:.11e}").parse() };
        rounded.unwrap_or(value).to_string()
    };
    Ok((0..=MAX_VALUES.min(steps as usize)).map(value).collect())
}
