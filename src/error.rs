//! What is wrong with an input, and where.

use std::{fmt::Display, io};

/// What went wrong: its kind, the part of the input that it concerns, and its cause in words for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    /// What a program can do about it.
    pub kind: ErrorKind,
    /// The part at fault. The scene reader turns it into a line and a column.
    pub place: Place,
    /// What is wrong and, where possible, what to do about it.
    pub cause: String,
}

/// The kinds of [`Error`] that call for different things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// An input or a request cannot be used, and nothing has changed.
    Invalid,
    /// A file has unknown keys, without which it may well open.
    UnknownKeys,
    /// A file holds something else, which it gives up only if the user says so.
    Occupied,
    /// A run has outgrown a limit. Its state is whole, and can be saved.
    Outgrown,
    /// The system, or another program, has failed.
    System,
}

/// A part of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// No part in particular.
    Whole,
    /// The first of these parameters that the input sets.
    Params(&'static [&'static str]),
    /// The item at this index of a list in a saved state.
    Item(&'static str, usize),
    /// A line and a column of the text, both counted from 1.
    Text(usize, usize),
}

impl Error {
    /// Another library's refusal of an input.
    pub fn invalid(cause: impl ToString) -> Self {
        cause.to_string().into()
    }

    /// A failure of the system, or of another program.
    pub fn system(cause: impl ToString) -> Self {
        Self { kind: ErrorKind::System, ..Self::invalid(cause) }
    }

    /// A refusal to replace what a file holds.
    pub fn occupied(cause: impl ToString) -> Self {
        Self { kind: ErrorKind::Occupied, ..Self::invalid(cause) }
    }

    /// An error at `place`.
    pub fn at(place: Place, cause: impl Into<Self>) -> Self {
        Self { place, ..cause.into() }
    }

    /// The same error, after the name of what it is in.
    pub fn within(self, context: impl Display) -> Self {
        Self { cause: format!("{context}: {}", self.cause), ..self }
    }

    /// The same error, followed by what to do about it.
    pub fn with_advice(self, advice: impl Display) -> Self {
        Self { cause: format!("{}; {advice}", self.cause), ..self }
    }
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self { kind: ErrorKind::Invalid, place: Place::Whole, cause }
    }
}

impl From<&str> for Error {
    fn from(cause: &str) -> Self {
        Self::invalid(cause)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::system(error)
    }
}

impl From<&ron::error::SpannedError> for Place {
    fn from(error: &ron::error::SpannedError) -> Self {
        Self::Text(error.span.start.line, error.span.start.col)
    }
}

impl Place {
    /// The entity at this index of a saved state.
    pub fn entity(index: usize) -> Self {
        Self::Item("entities", index)
    }

    /// Where `part`, a slice of `text`, starts.
    pub fn of(part: &str, text: &str) -> Self {
        let offset = part.as_ptr().addr().checked_sub(text.as_ptr().addr());
        offset.and_then(|offset| text.get(..offset)).map_or(Self::Whole, |before| {
            let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
            Self::Text(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
        })
    }
}

/// Returns early with a formatted cause unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($cause)+).into());
        }
    };
}

/// The end of a message about an unknown name: the likeliest known one, or a short list of them.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_LIST: usize = 10;
    let known: Vec<_> = known.into_iter().collect();
    let unknown = excerpt(unknown).to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&unknown, &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(best) if likeness(best) > 0.8 => format!("; did you mean `{best}`?"),
        Some(_) if known.len() <= LONGEST_LIST => format!("; choose from {}", known.join(", ")),
        _ => String::new(),
    }
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) const ENDS_EARLY: &str = "the text ends too early; it may have been cut short";
