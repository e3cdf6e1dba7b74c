//! One description per parameter, from which sliders, `--set`, checks and docs all come.
//!
//! Outside a world, a parameter's value is its RON text.

mod value;

use std::{any::Any, ops::RangeInclusive};

pub use value::{Choice, Control, ParamValue, number_from_text};

use crate::{
    ensure,
    error::{Error, excerpt, suggestion},
};

/// Declares a world's parameters: the struct, its defaults and its [`Parameters`] table.
///
/// After a default come calls of [`Param`]'s builder methods.
///
/// ```
/// biotope::parameters! {
///     /// The parameters of a tiny world.
///     pub struct Params {
///         "Field" {
///             /// Width of the field.
///             width: u16 = 100, range(1, 500), unit("sites"), restart();
///             /// Whether it rains.
///             rain: bool = true;
///         }
///     }
/// }
/// assert_eq!(Params::default().width, 100);
/// ```
#[macro_export]
macro_rules! parameters {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {$(
            $group:literal {$(
                $(#[doc = $doc:literal])+
                $field:ident: $type:ty = $default:expr $(, $option:ident($($argument:expr),*))*;
            )+}
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, ::bevy::ecs::resource::Resource)]
        $vis struct $name {$($(
            $(#[doc = $doc])+
            pub $field: $type,
        )+)+}

        impl Default for $name {
            fn default() -> Self {
                Self {$($($field: $default,)+)+}
            }
        }

        impl $crate::params::Parameters for $name {
            fn table(&self) -> &'static [$crate::params::Param] {
                use ::std::sync::LazyLock;
                use $crate::params::Param;
                static TABLE: LazyLock<Vec<Param>> = LazyLock::new(|| vec![$($(
                    Param::new::<$type>($group, stringify!($field), concat!($($doc),+), &$default)
                        $(.$option($($argument),*))*,
                )+)+]);
                &TABLE
            }

            fn values(&self) -> Vec<String> {
                vec![$($($crate::params::ParamValue::to_text(&self.$field),)+)+]
            }

            fn assign(&mut self, name: &str, text: &str) -> Result<(), $crate::error::Error> {
                $($(if name == stringify!($field) {
                    self.$field = $crate::params::ParamValue::from_text(text)?;
                })+)+
                Ok(())
            }

            fn duplicate(&self) -> Box<dyn $crate::params::Parameters> {
                Box::new(self.clone())
            }
        }
    };
}

/// The description of one parameter.
#[derive(Clone, Debug)]
pub struct Param {
    /// The heading under which it is listed.
    pub group: &'static str,
    /// Its name in scenes and in `--set`.
    pub name: &'static str,
    /// A sentence of help.
    pub help: &'static str,
    /// The kind of value that it holds.
    pub control: Control,
    /// Its value where a scene does not name it.
    pub default: String,
    /// The values allowed, if it is a number.
    pub range: Option<RangeInclusive<f64>>,
    /// What the number counts; may be empty.
    pub unit: &'static str,
    /// Whether it only has an effect when a run starts.
    pub needs_restart: bool,
    /// The names that it has had.
    pub former_names: Vec<&'static str>,
    /// Its value in scenes that do not name it and are of a format before each of these, the earliest first.
    pub former_defaults: Vec<(u32, &'static str)>,
}

impl Param {
    /// Describes a parameter of type `T`.
    pub fn new<T: ParamValue>(group: &'static str, name: &'static str, help: &'static str, default: &T) -> Self {
        Self {
            group,
            name,
            help: help.trim(),
            control: T::control(),
            default: default.to_text(),
            range: None,
            unit: "",
            needs_restart: false,
            former_names: Vec::new(),
            former_defaults: Vec::new(),
        }
    }

    /// Allows only numbers from `least` to `most`.
    pub fn range(self, least: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { range: Some(least.into()..=most.into()), ..self }
    }

    /// Says what the number counts.
    pub fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Marks it as having an effect only when a run starts.
    pub fn restart(self) -> Self {
        Self { needs_restart: true, ..self }
    }

    /// Lets scenes go on calling it by an earlier name.
    pub fn formerly(mut self, name: &'static str) -> Self {
        self.former_names.push(name);
        self
    }

    /// Gives the value, as RON, that keeps the behaviour of scenes from before the format that added it or its default.
    pub fn before(mut self, format: u32, value: &'static str) -> Self {
        self.former_defaults.push((format, value));
        self.former_defaults.sort_unstable();
        self
    }

    /// Its value in a scene of this format that does not name it, if that may not be its default.
    pub fn former_default(&self, format: u32) -> Option<&'static str> {
        self.former_defaults.iter().find(|(since, _)| format < *since).map(|(_, value)| *value)
    }

    /// Whether it goes, or once went, by this name, in any letter case.
    pub fn answers_to(&self, name: &str) -> bool {
        self.former_names.iter().chain([&self.name]).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The values that it takes, in words: "0 to 100 energy".
    pub fn allowed(&self) -> String {
        match (&self.control, &self.range) {
            (_, Some(range)) => format!("{} to {} {}", range.start(), range.end(), self.unit).trim_end().to_owned(),
            (Control::Switch, _) => "true or false".to_owned(),
            (Control::Choice(names), _) => names.join(" or "),
            (Control::List, _) => "a list".to_owned(),
            (Control::Whole | Control::Real, _) => "a number".to_owned(),
        }
    }

    fn check_range(&self, text: &str) -> Result<(), Error> {
        if let Some(range) = &self.range {
            ensure!(range.contains(&f64::from_text(text)?), "it takes {}", self.allowed());
        }
        Ok(())
    }
}

/// A world's parameters. [`parameters!`] implements it.
pub trait Parameters: Any + Send + Sync {
    /// The description of each parameter.
    fn table(&self) -> &'static [Param];

    /// The value of each parameter, in the order of the table.
    fn values(&self) -> Vec<String>;

    /// The name and value of each parameter.
    fn settings(&self) -> Vec<(&'static str, String)> {
        self.table().iter().map(|param| param.name).zip(self.values()).collect()
    }

    /// Stores a value under an exact name, unchecked. Call [`Self::set`] instead.
    #[doc(hidden)]
    fn assign(&mut self, name: &str, text: &str) -> Result<(), Error>;

    /// A copy.
    fn duplicate(&self) -> Box<dyn Parameters>;

    /// A sentence for each value that is given and can have no effect.
    fn idle(&self) -> Vec<String> {
        Vec::new()
    }

    /// The parameter of this name, in any letter case.
    fn find(&self, name: &str) -> Result<&'static Param, Error> {
        let table = self.table();
        table.iter().find(|param| param.answers_to(name)).ok_or_else(|| {
            let hint = match name.eq_ignore_ascii_case("seed") {
                true => "; the run's seed is the `seed` of a scene or a plan, or --seed".to_owned(),
                false => suggestion(name, table.iter().map(|param| param.name)),
            };
            format!("no parameter `{}` in this world{hint}", excerpt(name)).into()
        })
    }

    /// Sets what a scene of this format has where it names nothing.
    fn set_defaults_of(&mut self, format: u32) -> Result<(), Error> {
        let former = self.table().iter().filter_map(|param| Some((param.name, param.former_default(format)?)));
        former.into_iter().try_for_each(|(name, value)| self.set(name, value).map(drop))
    }

    /// Sets a parameter from RON text, if the value has its type and is within its range.
    fn set(&mut self, name: &str, text: &str) -> Result<&'static Param, Error> {
        let param = self.find(name)?;
        let text = text.trim();
        let stored = param.check_range(text).and_then(|()| self.assign(param.name, text));
        stored.map_err(|error| error.within(format_args!("`{}` cannot be `{}`", param.name, excerpt(text))))?;
        Ok(param)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    parameters! {
        struct Weather {
            "Sky" {
                /// Added in format 2, and given another default in format 4.
                rain: u8 = 9, before(4, "5"), before(2, "0");
                /// Renamed.
                wind: u8 = 1, formerly("breeze");
            }
        }
    }

    #[test]
    fn a_scene_of_each_format_has_the_defaults_and_the_names_of_its_day() {
        for (format, rain) in [(1, 0), (2, 5), (3, 5), (4, 9)] {
            let mut weather = Weather::default();
            weather.set_defaults_of(format).unwrap();
            assert_eq!(weather.set("Breeze", "3").unwrap().name, "wind");
            assert_eq!(weather, Weather { rain, wind: 3 });
        }
    }
}
