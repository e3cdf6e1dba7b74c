//! The types that a parameter can have, and their text.

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    ensure,
    error::{Error, suggestion},
    ron_text::{self, NO_COMMAS},
};

/// The kind of value that a parameter holds, which decides how it is edited.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// On or off.
    Switch,
    /// A whole number.
    Whole,
    /// Any finite number.
    Real,
    /// One of these names.
    Choice(Vec<&'static str>),
    /// A RON list.
    List,
}

/// A type that a parameter can have.
pub trait ParamValue: Sized {
    /// How it is edited.
    fn control() -> Control;
    /// Reads RON text, or says what was expected.
    fn from_text(text: &str) -> Result<Self, Error>;
    /// RON text that reads back as the same value.
    fn to_text(&self) -> String;
}

/// An enum of plain names that a parameter can hold.
pub trait Choice: Copy + strum::VariantArray + Into<&'static str> {}

impl ParamValue for bool {
    fn control() -> Control {
        Control::Switch
    }

    fn from_text(text: &str) -> Result<Self, Error> {
        text.to_ascii_lowercase().parse().map_err(|_| "it takes true or false".into())
    }

    fn to_text(&self) -> String {
        self.to_string()
    }
}

/// A finite number as someone has typed it, or what is wrong with the text.
pub fn number_from_text(text: &str) -> Result<f64, Error> {
    f64::from_text(text)
}

macro_rules! real_values {
    ($($type:ty),+) => {$(
        impl ParamValue for $type {
            fn control() -> Control {
                Control::Real
            }

            fn from_text(text: &str) -> Result<Self, Error> {
                ensure!(!text.contains(','), "{NO_COMMAS}");
                let number = ron::from_str::<Self>(text).ok().filter(|number| number.is_finite());
                number.ok_or_else(|| "it takes a number".into())
            }

            fn to_text(&self) -> String {
                format!("{self:?}")
            }
        }
    )+};
}
real_values!(f32, f64);

macro_rules! whole_values {
    ($($type:ty),+) => {$(
        impl ParamValue for $type {
            fn control() -> Control {
                Control::Whole
            }

            fn from_text(text: &str) -> Result<Self, Error> {
                // Through a float, so that `5.0` and `1e3` are whole numbers too.
                let number = f64::from_text(text)?;
                ensure!(number.fract() == 0.0, "it takes a whole number");
                Self::try_from(number as i64).map_err(|_| format!("it takes {} to {}", Self::MIN, Self::MAX).into())
            }

            fn to_text(&self) -> String {
                self.to_string()
            }
        }
    )+};
}
whole_values!(u8, u16, u32, i32);

impl<T: Choice> ParamValue for T {
    fn control() -> Control {
        Control::Choice(T::VARIANTS.iter().map(|&variant| variant.into()).collect())
    }

    fn from_text(text: &str) -> Result<Self, Error> {
        let name = text.trim_matches('"');
        let variants = || T::VARIANTS.iter().copied();
        let found = variants().find(|&variant| name.eq_ignore_ascii_case(variant.into()));
        Ok(found.ok_or_else(|| format!("there is no such choice{}", suggestion(name, variants().map(Into::into))))?)
    }

    fn to_text(&self) -> String {
        let name: &str = (*self).into();
        name.to_owned()
    }
}

impl<T: Serialize + DeserializeOwned> ParamValue for Vec<T> {
    fn control() -> Control {
        Control::List
    }

    fn from_text(text: &str) -> Result<Self, Error> {
        ron_text::value(text)
    }

    fn to_text(&self) -> String {
        let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
        ron::ser::to_string_pretty(self, one_line).expect("a list of plain data is valid RON")
    }
}
