//! Reading a RON struct as the text of each field. The slices know their places in the whole, and so do their errors.

use ron::{error::SpannedError, value::RawValue};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, MapAccess, Visitor},
};

use super::*;

/// The name and the value of each field.
pub type Pairs<'t> = Vec<(&'t str, &'t str)>;

/// A field's name.
#[derive(Deserialize)]
#[serde(field_identifier)]
pub enum Key<'t> {
    Any(&'t str),
}

/// Reads a struct as [`Pairs`].
pub struct Fields;

impl Fields {
    pub fn of(text: &str) -> Result<Pairs<'_>, SpannedError> {
        ron::Options::default().from_str_seed(text, Self)
    }
}

impl<'t> DeserializeSeed<'t> for Fields {
    type Value = Pairs<'t>;

    fn deserialize<D: Deserializer<'t>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_struct("Params", &[], self)
    }
}

impl<'t> Visitor<'t> for Fields {
    type Value = Pairs<'t>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("parameters, as in `(name: value)`")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((Key::Any(name), value)) = map.next_entry::<_, &RawValue>()? {
            fields.push((name, value.trim().get_ron()));
        }
        Ok(fields)
    }
}

/// A file that is one struct, with known keys in any letter case and none twice: a creature or a plan.
pub struct Document<'t> {
    pub text: &'t str,
    fields: Pairs<'t>,
}

impl<'t> Document<'t> {
    /// `not_one` is the cause if the text is no struct, and `describe` gives that of any other error in its RON.
    pub fn read(
        text: &'t str,
        noun: &str,
        keys: &[&str],
        not_one: &str,
        describe: impl FnOnce(&SpannedError) -> String,
    ) -> Result<Self, Error> {
        let fields = Fields::of(text).map_err(|error| {
            let cause = if is_not_a("Params", &error) { not_one.to_owned() } else { describe(&error) };
            Error::at(Place::from(&error), cause)
        })?;
        let document = Self { text, fields };
        for (index, &(key, _)) in document.fields.iter().enumerate() {
            if !keys.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                let hint = suggestion(key, keys.iter().copied());
                return Err(document.error_at(key, format!("a {noun} has no `{}`{hint}", excerpt(key))));
            }
            if document.fields[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(key)) {
                return Err(document.error_at(key, format!("`{key}` is given twice")));
            }
        }
        Ok(document)
    }

    /// A field's key and value, as they stand in the text.
    pub fn field(&self, name: &str) -> Option<(&'t str, &'t str)> {
        self.fields.iter().copied().find(|(key, _)| key.eq_ignore_ascii_case(name))
    }

    /// An error at a slice of the text.
    pub fn error_at(&self, part: &str, cause: impl Into<Error>) -> Error {
        Error::at(Place::of(part, self.text), cause)
    }
}

/// Whether RON met something else where the struct with this name belongs.
pub fn is_not_a(name: &str, error: &SpannedError) -> bool {
    use ron::Error::{ExpectedDifferentStructName, ExpectedNamedStructLike};
    matches!(error.code, ExpectedNamedStructLike(expected) | ExpectedDifferentStructName { expected, .. } if expected == name)
}
