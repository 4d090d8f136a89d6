//! The command line that the benchmarks share.

use crate::Contender;

const USAGE: &str = "usage: [--rounds N] [--agents N] [foeman] [detourcrowd] [landmass]";

/// What to run.
pub struct Options {
    /// All of them, unless some are named.
    pub contenders: Vec<Contender>,
    /// How often a timed scene is played.
    pub rounds: usize,
    /// How many agents cross the floor of pillars: at least 1,000, for the trips to fit on it.
    pub agents: usize,
}

impl Options {
    /// Reads the arguments, or ends the program with its usage.
    pub fn from_arguments() -> Self {
        Self::parse(std::env::args().skip(1)).unwrap_or_else(|| {
            eprintln!("{USAGE}");
            std::process::exit(2)
        })
    }

    fn parse(mut arguments: impl Iterator<Item = String>) -> Option<Self> {
        let mut options = Self { contenders: Vec::new(), rounds: 5, agents: 1000 };
        while let Some(argument) = arguments.next() {
            if argument == "--rounds" {
                options.rounds = arguments.next()?.parse().ok().filter(|&rounds| rounds > 0)?;
            } else if argument == "--agents" {
                options.agents = arguments.next()?.parse().ok().filter(|&agents| agents >= 1000)?;
            } else {
                let is_named = |each: &Contender| each.name().eq_ignore_ascii_case(&argument);
                options.contenders.push(Contender::ALL.into_iter().find(is_named)?);
            }
        }
        if options.contenders.is_empty() {
            options.contenders = Contender::ALL.into();
        }
        Some(options)
    }
}
