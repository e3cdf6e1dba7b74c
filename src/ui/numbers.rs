//! Boxes for numbers. What is typed in one is either taken as it is or refused with the cause.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, emath::Numeric};

use crate::{
    ensure,
    error::{Error, excerpt},
    params,
};

/// Why a typed number was refused. It waits in the interface's memory to become a notice.
#[derive(Clone, Default)]
struct RefusedNumber(String);

pub fn take_refusal(context: &egui::Context) -> Option<String> {
    context.data_mut(|data| data.remove_temp(egui::Id::NULL)).map(|RefusedNumber(text)| text)
}

/// A slider with a box, for what is called `name`.
pub fn slider<'a, T: Numeric>(
    ui: &egui::Ui,
    name: &str,
    value: &'a mut T,
    range: RangeInclusive<T>,
) -> egui::Slider<'a> {
    let parser = parser(ui, name, &range);
    let slider = egui::Slider::new(value, range).clamping(egui::SliderClamping::Edits);
    slider.update_while_editing(false).custom_parser(parser)
}

/// A box alone, which can be dragged too.
pub fn field<'a, T: Numeric>(
    ui: &egui::Ui,
    name: &str,
    value: &'a mut T,
    range: RangeInclusive<T>,
) -> egui::DragValue<'a> {
    let parser = parser(ui, name, &range);
    egui::DragValue::new(value).range(range).update_while_editing(false).custom_parser(parser)
}

fn parser<T: Numeric>(ui: &egui::Ui, name: &str, range: &RangeInclusive<T>) -> impl Fn(&str) -> Option<f64> + use<T> {
    let (context, name, range) = (ui.ctx().clone(), name.to_owned(), range.clone());
    move |text| {
        let refuse = |cause| {
            let refusal = RefusedNumber(format!("{name} cannot be `{}`: {cause}", excerpt(text.trim())));
            context.data_mut(|data| data.insert_temp(egui::Id::NULL, refusal));
        };
        read(text, &range).map(T::to_f64).map_err(refuse).ok()
    }
}

fn read<T: Numeric>(text: &str, range: &RangeInclusive<T>) -> Result<T, Error> {
    // The boxes themselves write a typographer's minus.
    let mut text = text.trim().replace('−', "-");
    if text.split_once(',').is_some_and(|(whole, rest)| !rest.contains(',') && !could_be_thousands(whole, rest)) {
        text = text.replace(',', ".");
    }
    let number = params::number_from_text(&text)?;
    ensure!(!T::INTEGRAL || number.fract() == 0.0, "it takes a whole number");
    let (least, most) = (range.start().to_f64(), range.end().to_f64());
    // A narrow float's bounds are not the decimals that they are written as, so the number is narrowed too.
    let compared = if T::INTEGRAL { number } else { T::from_f64(number).to_f64() };
    let short = |bound: f64| if T::INTEGRAL { bound.to_string() } else { (bound as f32).to_string() };
    ensure!((least..=most).contains(&compared), "it takes {} to {}", short(least), short(most));
    Ok(T::from_f64(number))
}

/// Whether the digits on either side of a comma could be those of a number like `1,000`.
pub fn could_be_thousands(before: &str, after: &str) -> bool {
    after.len() == 3 && !before.trim_start_matches(['-', '+', '0']).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_taken_only_if_it_is_plain_what_is_meant_and_that_is_allowed() {
        for (text, number) in [("0,5", 0.5), (" 0,125 ", 0.125), ("−1,5", -1.5), ("1e3", 1000.0), ("-2.1", -2.1)] {
            assert_eq!(read(text, &(-2.1f32..=1000.0)), Ok(number));
        }
        for text in ["", "nan", "inf", "-inf", "1e999", "1,000", "1,2,3", "five", "1001", "-2.2"] {
            assert!(read(text, &(-2.1f32..=1000.0)).is_err(), "{text}");
        }
        assert_eq!(read("2,5", &(0u8..=255)), Err("it takes a whole number".into()));
        assert_eq!(read("256", &(0u8..=255)), Err("it takes 0 to 255".into()));
    }
}
