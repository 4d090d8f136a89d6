//! Writes the door runs as scenarios and pose logs, for `foeman audit`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use foeman_benches::{Contender, Scene, write_poses, write_scenario};

fn main() -> io::Result<()> {
    let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: door_log FOLDER");
        std::process::exit(2)
    };
    fs::create_dir_all(&folder)?;
    for each_side in [1, 5, 20] {
        let mut scene = Scene::door(each_side);
        scene.seconds = 90.0;
        write_scenario(&scene, File::create(folder.join(format!("{each_side}.toml")))?)?;
        for contender in Contender::ALL {
            let name = format!("{each_side}-{}.csv", contender.name().to_lowercase());
            let mut log = BufWriter::new(File::create(folder.join(name))?);
            write_poses(contender, &scene, &mut log)?;
            log.flush()?;
        }
    }
    Ok(())
}
