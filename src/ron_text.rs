//! RON as people type it: `5.0` where a whole number belongs, and errors in their own terms.

use std::borrow::Cow;

use serde::{Serialize, de::DeserializeOwned};

use crate::error::{ENDS_EARLY, Error, excerpt, suggestion};

pub(crate) const NO_COMMAS: &str = "a number has a point for its decimals and no commas, as in 0.5 and 1000";

/// Reads a value, or says what is wrong with it.
pub fn value<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    leniently(text, |text| ron::from_str(text).map_err(|error| describe(&error.code).into()))
}

/// Plain data as one line of RON.
pub(crate) fn of(value: &(impl Serialize + ?Sized)) -> String {
    ron::to_string(value).expect("plain data is valid RON")
}

/// Reads a text as it stands or, if that fails, with its [`whole_numbers`]. A clean text pays for one reading.
pub fn leniently<T, E>(text: &str, read: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
    read(text).or_else(|error| match whole_numbers(text) {
        Cow::Owned(text) => read(&text),
        Cow::Borrowed(_) => Err(error),
    })
}

/// The text with `5.0` as `5` and `1e3` as `1000`, which RON takes for any type of number. Lines stay where they are.
pub fn whole_numbers(text: &str) -> Cow<'_, str> {
    let (mut rewritten, mut copied, mut at) = (String::new(), 0, 0);
    while at < text.len() {
        let token = &text[at..at + token_length(&text[at..])];
        if let Some(whole) = as_whole(token) {
            rewritten += &text[copied..at];
            rewritten += &format!("{whole:width$}", width = token.len());
            copied = at + token.len();
        }
        at += token.len();
    }
    if copied == 0 { text.into() } else { (rewritten + &text[copied..]).into() }
}

/// The length of the comment, string, word, number or single character that a text starts with.
fn token_length(text: &str) -> usize {
    let through = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let raw = text.strip_prefix('r').map(|rest| rest.len() - rest.trim_start_matches('#').len());
    if let Some(hashes) = raw.filter(|hashes| text[1 + hashes..].starts_with('"')) {
        return through(2 + hashes, &format!("\"{}", "#".repeat(hashes)));
    }
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'"', rest @ ..] => {
            let mut escaped = false;
            let closes = |&byte: &u8| {
                let is_escaped = escaped;
                escaped = byte == b'\\' && !is_escaped;
                byte == b'"' && !is_escaped
            };
            rest.iter().position(closes).map_or(text.len(), |at| at + 2)
        }
        _ => match text.find(|letter: char| !letter.is_alphanumeric() && !"_.+-".contains(letter)) {
            Some(0) => text.ceil_char_boundary(1),
            length => length.unwrap_or(text.len()),
        },
    }
}

fn as_whole(token: &str) -> Option<String> {
    /// Past this, a float may not be the number that was typed.
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match token.split_once('.') {
        Some((whole, decimals)) if decimals.bytes().all(|byte| byte == b'0') => {
            is_digits(whole.trim_start_matches(['-', '+'])).then(|| whole.to_owned())
        }
        _ if token.contains(['e', 'E']) => {
            let number: f64 = token.parse().ok()?;
            (number.fract() == 0.0 && (1.0..EXACT).contains(&number.abs())).then(|| number.to_string())
        }
        _ => None,
    }
}

/// RON's account of an error, in the terms of what was probably meant.
pub fn describe(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField { expected, found, .. }
        | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown name `{}`{}", excerpt(found), suggestion(found, expected.iter().copied()))
        }
        ron::Error::SuggestRawIdentifier(word) if word.starts_with(|first: char| !first.is_alphabetic()) => {
            format!("`{}` stands where a name belongs; {NO_COMMAS}", excerpt(word))
        }
        ron::Error::SuggestRawIdentifier(word) => {
            let (word, meant) = (excerpt(word), excerpt(&word.replace(['-', '.', '+'], "_")));
            format!("`{word}` is not a name, whose words are joined by `_`; did you mean `{meant}`?")
        }
        ron::Error::ExpectedInteger => "a whole number belongs here".to_owned(),
        ron::Error::IntegerOutOfBounds => "a number here is too large, or below 0".to_owned(),
        ron::Error::ExpectedString => "text belongs here, between straight double quotes: \"like this\"".to_owned(),
        ron::Error::ExpectedComma => {
            "a comma belongs here; a number has no unit, and a comment starts with `//`".to_owned()
        }
        ron::Error::ExpectedMapColon => "a colon belongs here, as in `name: value`".to_owned(),
        ron::Error::Eof => ENDS_EARLY.to_owned(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_that_are_whole_are_rewritten() {
        let text = "(a: 7.0, b: [-3., 1e3, 2.5, 1e-3, 18446744073709551615.00], e1: \"é 7.0 \\\" 7.0\") // 7.0\n4.0";
        let meant = "(a: 7  , b: [-3 , 1000, 2.5, 1e-3, 18446744073709551615   ], e1: \"é 7.0 \\\" 7.0\") // 7.0\n4  ";
        assert_eq!(whole_numbers(text), meant);
        assert!(matches!(whole_numbers("r#\"\" 7.0\"# /* 7.0 */ “x” \"7.0"), Cow::Borrowed(_)));
    }
}
