//! The `foeman` command: the library's first client.

mod arguments;
mod commands;
mod interrupt;
mod output;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{check, demo, level, new, path, play, run, schema, score};

/// The exit status for bad input. clap uses the same for bad usage.
const BAD_INPUT: u8 = 2;

/// Enemy AI for games: play, check and draw encounters.
///
/// Start with `foeman demo`.
#[derive(Parser)]
#[command(name = "foeman", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play the built-in encounter and write its replay page
    Demo(demo::Demo),
    /// Make a small project to start from
    New(new::New),
    /// Play a scenario
    Run(run::Run),
    /// Play a scenario by hand in a browser, and edit its personalities as it runs
    Play(play::Play),
    /// Check a scenario, a cast folder, a personality or a level
    Check(check::Check),
    /// Show how a personality scores its behaviors
    Score(score::Score),
    /// Find paths across a level
    Path(path::FindPaths),
    /// Print and draw what was understood of a level
    Level(level::ShowLevel),
    /// Print JSON Schemas, for completion in editors
    Schema(schema::Schema),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Demo(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Play(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Score(command) => command.execute(),
        Command::Path(command) => command.execute(),
        Command::Level(command) => command.execute(),
        Command::Schema(command) => command.execute(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
