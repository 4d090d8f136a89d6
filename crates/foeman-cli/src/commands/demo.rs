//! `foeman demo`

use clap::Args;
use foeman_playtest::Scenario;
use foeman_text::Result;

use super::run::Play;

const SCENARIO: &str = include_str!("../../demo/demo.toml");
const CAST: [(&str, &str); 4] = [
    ("orc", include_str!("../../demo/cast/orc.toml")),
    ("archer", include_str!("../../demo/cast/archer.toml")),
    ("captain", include_str!("../../demo/cast/captain.toml")),
    ("crab", include_str!("../../demo/cast/crab.toml")),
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
        self.play.execute(Scenario::from_texts("The gatehouse", SCENARIO, &CAST)?)
    }
}
