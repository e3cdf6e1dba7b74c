//! A genome as text: `size=1 gut=0 gift=0.5 colour=0.5,0.5,0.5 filter@0=0.7 eye1@34=0.7 bias>thrust=0.6`.

use std::{fmt, ops::RangeInclusive, str::FromStr, sync::LazyLock};

use serde::{Deserializer, Serializer, de};

use super::*;
use crate::error::{excerpt, suggestion};

impl Part {
    /// Its kind, and for an eye its number.
    fn name(&self) -> String {
        if self.kind == PartKind::Eye { format!("eye{}", u16::from(self.eye) + 1) } else { self.kind.name().into() }
    }
}

impl fmt::Display for Genome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { size, gut, gift, colour: [red, green, blue], parts, links } = self;
        write!(out, "size={size} gut={gut} gift={gift} colour={red},{green},{blue}")?;
        parts.iter().try_for_each(|part| write!(out, " {}@{}={}", part.name(), part.angle, part.size))?;
        links.iter().try_for_each(|link| write!(out, " {}>{}={}", link.from, link.to, link.weight))
    }
}

/// Numbers that the text leaves out are the ancestor's.
impl FromStr for Genome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut genome = Self { parts: Vec::new(), links: Vec::new(), ..Self::ancestor() };
        for word in text.split_whitespace() {
            genome.read(word).map_err(|error| error.within(format_args!("`{}`", excerpt(word))))?;
        }
        genome.checked()
    }
}

impl Genome {
    fn read(&mut self, word: &str) -> Result<(), Error> {
        let (name, value) =
            word.split_once('=').ok_or("a gene is written like `size=1`, `tail@180=0.7` or `bias>thrust=0.6`")?;
        if let Some((from, to)) = name.split_once('>') {
            self.links.push(Link::new(neuron(from)?, neuron(to)?, number(value)?));
        } else if let Some((name, angle)) = name.split_once('@') {
            self.parts.push(Part { angle: number(angle)?, size: number(value)?, ..part(name)? });
        } else {
            match name {
                "size" => self.size = number(value)?,
                "gut" => self.gut = number(value)?,
                "gift" => self.gift = number(value)?,
                "colour" => {
                    let channels = value.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
                    self.colour = channels.try_into().map_err(|_| "a colour is three numbers, as in `0.9,0.5,0`")?;
                }
                _ => return Err(format!("no such gene{}", suggestion(name, ["size", "gut", "gift", "colour"])).into()),
            }
        }
        Ok(())
    }

    /// The same, tidied, if it is one that an animal can have.
    fn checked(mut self) -> Result<Self, Error> {
        fn within(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), Error> {
            ensure!(range.contains(&value), "{name} cannot be {value}: it takes {} to {}", range.start(), range.end());
            Ok(())
        }
        within("`size`", self.size, SIZES)?;
        within("`gut`", self.gut, SHARES)?;
        within("`gift`", self.gift, GIFTS)?;
        self.colour.iter().try_for_each(|&channel| within("a channel of `colour`", channel, SHARES))?;
        ensure!(self.parts.len() <= MOST_PARTS, "a body has up to {MOST_PARTS} parts, not {}", self.parts.len());
        ensure!(self.links.len() <= MOST_LINKS, "a brain has up to {MOST_LINKS} links, not {}", self.links.len());
        let mut eyes = [false; MOST_EYES];
        for part in &self.parts {
            within("a part's angle", part.angle, ANGLES)?;
            within("a part's size", part.size, PART_SIZES)?;
            let is_new = |seen: &mut bool| !std::mem::replace(seen, true);
            let fits = if part.kind == PartKind::Eye {
                eyes.get_mut(usize::from(part.eye)).is_some_and(is_new)
            } else {
                part.eye == 0
            };
            ensure!(fits, "a body can have each of `eye1` to `eye{MOST_EYES}` once");
        }
        for &Link { from, to, weight } in &self.links {
            ensure!(from.exists() && to.exists(), "a link names a neuron that no brain has");
            ensure!(!from.is_output(), "a link cannot start from `{from}`, which is an output");
            ensure!(!to.is_input(), "a link cannot lead to `{to}`, which is an input");
            ensure!(self.can_use(from), "a link starts from `{from}`, but the body has no such eye");
            within("a link's weight", weight, WEIGHTS)?;
        }
        self.tidy();
        Ok(self)
    }
}

fn number(text: &str) -> Result<f32, Error> {
    text.parse().map_err(|_| format!("`{}` is not a number", excerpt(text)).into())
}

/// Things by their names, for reading.
struct Named<T>(Vec<(String, T)>);

impl<T: Copy> Named<T> {
    fn find(&self, what: &str, name: &str) -> Result<T, Error> {
        self.0.iter().find(|(own, _)| own == name).map(|&(_, thing)| thing).ok_or_else(|| {
            let hint = suggestion(name, self.0.iter().map(|(own, _)| own.as_str()));
            format!("there is no {what} `{}`{hint}", excerpt(name)).into()
        })
    }
}

fn neuron(name: &str) -> Result<Neuron, Error> {
    static ALL: LazyLock<Named<Neuron>> =
        LazyLock::new(|| Named(Neuron::all().map(|it| (it.to_string(), it)).collect()));
    ALL.find("neuron", name)
}

fn part(name: &str) -> Result<Part, Error> {
    static ALL: LazyLock<Named<Part>> = LazyLock::new(|| {
        let numbers = |kind| 0..if kind == PartKind::Eye { MOST_EYES as u8 } else { 1 };
        let of_kind = |&kind| numbers(kind).map(move |eye| Part { eye, ..Part::new(kind, 0.0, 0.0) });
        Named(PartKind::VARIANTS.iter().flat_map(of_kind).map(|part| (part.name(), part)).collect())
    });
    ALL.find("part", name)
}

impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { size, gut, gift, colour, parts, links } = self;
        // Hashing and packing have no use for the words.
        if to.is_human_readable() {
            to.collect_str(self)
        } else {
            (size, gut, gift, colour, parts, links).serialize(to)
        }
    }
}

impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return String::deserialize(from)?.parse().map_err(de::Error::custom);
        }
        let (size, gut, gift, colour, parts, links) = Deserialize::deserialize(from)?;
        Self { size, gut, gift, colour, parts, links }.checked().map_err(de::Error::custom)
    }
}
