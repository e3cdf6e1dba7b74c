//! A genome as one line of text, such as `size 1 shape 5 type 2 | 3000:16:30 f000:0:4 | e:19:7`.
//!
//! Each sense follows a `|`. A tract is its trigger in hexadecimal, its action and its affinity.

use std::fmt::{self, Display};

use super::*;
use crate::error::excerpt;

impl Display for Genome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "size {} shape {} type {}", self.look.size, self.look.shape, self.look.kind)?;
        for tracts in &self.senses {
            out.write_str(" |")?;
            for Tract { trigger, action, affinity } in tracts {
                write!(out, " {:x}:{action}:{affinity}", trigger.0)?;
            }
        }
        Ok(())
    }
}

impl TryFrom<String> for Genome {
    type Error = Error;

    fn try_from(mut text: String) -> Result<Self, Error> {
        text.make_ascii_lowercase();
        let mut parts = text.split('|');
        let start = parts.next().unwrap_or_default();
        let look = read_look(start).ok_or_else(|| {
            format!("a genome starts like `size 1 shape 5 type 2`, each 0 to 7, and not `{}`", excerpt(start.trim()))
        })?;
        let senses = parts.map(|tracts| tracts.split_whitespace().map(read_tract).collect());
        Ok(Self { look, senses: senses.collect::<Result<_, _>>()? })
    }
}

fn read_look(text: &str) -> Option<Appearance> {
    let ["size", size, "shape", shape, "type", kind] = text.split_whitespace().take(7).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Appearance { size: size.parse().ok()?, shape: shape.parse().ok()?, kind: kind.parse().ok()? })
}

fn read_tract(text: &str) -> Result<Tract, Error> {
    let mut parts = text.splitn(3, ':');
    let mut number = |part: &str, radix: u32, bits: u32| {
        let digits = parts.next().filter(|digits| !digits.is_empty() && digits.chars().all(|it| it.is_digit(radix)));
        let digits = digits.ok_or_else(|| {
            format!("`{}` is not a tract, which is a trigger, an action and an affinity: `3a0f:16:30`", excerpt(text))
        })?;
        let number = u32::from_str_radix(digits, radix).ok().filter(|number| number >> bits == 0);
        number.ok_or_else(|| format!("the {part} of the tract `{}` has over {bits} bits", excerpt(text)))
    };
    Ok(Tract {
        trigger: Trigger(number("trigger", 16, u16::BITS)? as u16),
        action: number("action", 10, Tract::ACTION_BITS)? as u8,
        affinity: number("affinity", 10, Tract::AFFINITY_BITS)? as u8,
    })
}
