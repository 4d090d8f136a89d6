//! `foeman play`

use std::path::PathBuf;

use clap::Args;
use foeman_playtest::LiveGame;
use foeman_text::Result;

use crate::output::{print, tell};

#[derive(Args)]
pub(crate) struct Play {
    /// The scenario file
    scenario: PathBuf,
    /// The player to drive [default: the first]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The port on 127.0.0.1 to serve the page on [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Play {
    pub(crate) fn execute(self) -> Result<()> {
        let game = LiveGame::open(self.scenario, self.player.as_deref(), self.port.unwrap_or(0))?;
        print(game.url())?;
        tell("Open that in a browser. Edit personalities there or in their files; Ctrl-C stops.");
        game.serve(|news| tell(news));
        Ok(())
    }
}
