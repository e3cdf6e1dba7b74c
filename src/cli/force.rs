//! `--force`, and the checks on a command's files that it loosens.

use super::*;
use crate::error::ErrorKind;

pub const OR_FORCE: &str = "choose another name, or give --force to replace it";

/// A command that has it puts the options that name its files in a group called `outputs`.
#[derive(Args)]
pub struct Force {
    /// Replace files that are read-only, of another kind or run, or not written by Biotope.
    #[arg(long, requires = "outputs")]
    force: bool,
}

impl Force {
    pub fn replace(&self) -> Replace {
        if self.force { Replace::Anything } else { Replace::OwnKind }
    }

    /// Checks each output that is asked for, and that none is the input or another of them.
    pub fn check(&self, input: (&str, &Path), outputs: &[(&str, Output, &Option<PathBuf>)]) -> Result<(), Error> {
        let mut asked = outputs.iter().filter_map(|(name, output, path)| Some((*name, *output, path.as_deref()?)));
        let uses: Vec<_> = [input].into_iter().chain(asked.clone().map(|(name, _, path)| (name, path))).collect();
        output::check_apart(&uses)?;
        asked.try_for_each(|(_, output, path)| self.check_one(output, path))
    }

    pub fn check_one(&self, output: Output, path: &Path) -> Result<(), Error> {
        output.check(path, self.replace()).map_err(|refusal| match refusal.error.kind {
            ErrorKind::Occupied => Error::from(refusal).with_advice(OR_FORCE),
            _ => refusal.into(),
        })
    }
}
