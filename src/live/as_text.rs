//! How the parts of messages that are not plain data are written: by name, or as RON.

use serde::{Deserialize, Deserializer, Serializer, de::Error as _, ser::Error as _};

pub mod kind {
    use super::*;
    use crate::{sim::Kind, worlds};

    pub fn serialize<S: Serializer>(kind: &Kind, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(kind.about.name)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Kind, D::Error> {
        worlds::named(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}

pub mod scene {
    use super::*;
    use crate::{scene::SceneForm, sim::Scene};

    pub fn serialize<S: Serializer>(scene: &Scene, to: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        scene.write(SceneForm::Plain, &mut text).map_err(S::Error::custom)?;
        to.serialize_str(&String::from_utf8_lossy(&text))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<Scene>, D::Error> {
        Scene::from_ron(&String::deserialize(from)?).map(Box::new).map_err(D::Error::custom)
    }
}

/// A history writes a missing value as NaN, which JSON does not have.
pub mod history {
    use super::*;
    use crate::history::History;

    pub fn serialize<S: Serializer>(history: &History, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&ron::to_string(history).map_err(S::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<History, D::Error> {
        ron::from_str(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}
