//! `foeman demo`

use clap::Args;
use foeman_playtest::Scenario;
use foeman_text::Result;

use super::run::Play;

const SCENARIO: &str = include_str!("../../demo/demo.toml");
const CAST: [(&str, &str); 4] = [
    ("archer", include_str!("../../demo/cast/archer.toml")),
    ("bat", include_str!("../../demo/cast/bat.toml")),
    ("ogre", include_str!("../../demo/cast/ogre.toml")),
    ("orc", include_str!("../../demo/cast/orc.toml")),
];

/// Where the page goes unless `--html` says otherwise.
const PAGE: &str = "foeman-demo.html";

#[derive(Args)]
pub(crate) struct Demo {
    #[command(flatten)]
    play: Play,
}

impl Demo {
    pub(crate) fn execute(mut self) -> Result<()> {
        self.play.html.get_or_insert_with(|| PAGE.into());
        self.play.execute(Scenario::from_texts("The siege of the keep", SCENARIO, &CAST)?)
    }
}
