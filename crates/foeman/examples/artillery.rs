//! A turn-based artillery game. The game lists each side's moves, and a personality from
//! `examples/artillery/cast` picks one.
//!
//! `cargo run -p foeman --example artillery -- SEED` plays it. With `--why` it explains each turn.

use std::io::Write;

use foeman::{Cast, CastOptions, Decider, Decision, Error, Move};
use foeman_base::Rng;

const CAST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/artillery/cast");
const SIDES: [&str; 3] = ["bully", "sniper", "sniper"];
/// The length of the field and of a walk, in paces.
const FIELD: f64 = 60.0;
const WALK: f64 = 6.0;
/// Each weapon's behavior, its damage at the centre, and the radius of its blast.
const WEAPONS: [(&str, f64, f64); 2] = [("shell", 30.0, 5.0), ("grenade", 50.0, 8.0)];
/// The most that the wind carries a shot, as a share of its distance.
const WIND: f64 = 0.1;

struct Gunner {
    name: String,
    mind: Decider,
    at: f64,
    is_dug_in: bool,
}

/// What the game does when a move is chosen.
#[derive(Clone, Copy)]
enum Deed {
    Fire {
        at: f64,
        damage: f64,
        radius: f64,
    },
    Walk(f64),
    DigIn,
    /// The behavior's own `set` does it all.
    Nothing,
}

struct Game {
    cast: Cast,
    /// The living. It is the first one's turn.
    gunners: Vec<Gunner>,
    wind: Rng,
}

impl Gunner {
    fn harm_from(&self, at: f64, damage: f64, radius: f64) -> f64 {
        let shelter = if self.is_dug_in { 0.5 } else { 1.0 };
        shelter * damage * (1.0 - (self.at - at).abs() / radius).max(0.0)
    }
}

impl Game {
    fn new(seed: u64) -> Result<Self, Error> {
        let (cast, mut wind) = (Cast::load(CAST, &CastOptions::default())?, Rng::new(seed));
        let mut gunners = Vec::new();
        for (personality, nth) in SIDES.into_iter().zip(0..) {
            let mind = Decider::new(&cast, personality, seed * 10 + nth)?;
            let name = format!("{personality} {}", nth + 1);
            gunners.push(Gunner { name, mind, at: FIELD * wind.share(), is_dug_in: false });
        }
        Ok(Self { cast, gunners, wind })
    }

    fn moves(&self) -> Result<Vec<(Move, Deed)>, Error> {
        let (me, others, mut moves) = (&self.gunners[0], &self.gunners[1..], Vec::new());
        for (victim, (weapon, damage, radius)) in
            others.iter().flat_map(|it| WEAPONS.map(|w| (it, w)))
        {
            let harm = |gunner: &Gunner| gunner.harm_from(victim.at, damage, radius);
            let shot = Move::new(weapon)
                .with_label(format!("at {}", victim.name))
                .with("move.damage", others.iter().map(harm).sum())
                .with("move.own_damage", harm(me))
                .with("move.victim_health", victim.mind.stat("health")?);
            moves.push((shot, Deed::Fire { at: victim.at, damage, radius }));
        }
        for (way, to) in [("left", me.at - WALK), ("right", me.at + WALK)] {
            let to = to.clamp(0.0, FIELD);
            let room = others.iter().map(|it| (it.at - to).abs()).fold(FIELD, f64::min);
            let walk = Move::new("walk").with_label(way).with("move.safety", room / FIELD);
            moves.push((walk, Deed::Walk(to)));
        }
        moves.extend([(Move::new("dig_in"), Deed::DigIn), (Move::new("mend"), Deed::Nothing)]);
        let own = self.cast.personality(me.mind.personality());
        moves.retain(|(it, _)| {
            own.is_some_and(|own| own.behaviors().any(|name| it.behavior == name))
        });
        Ok(moves)
    }

    /// Plays one turn. Gives whose it was, the move if any scored, and the reasons.
    fn turn(&mut self) -> Result<(String, Option<Move>, Decision), Error> {
        let (moves, deeds): (Vec<_>, Vec<_>) = self.moves()?.into_iter().unzip();
        let me = &mut self.gunners[0];
        let (name, decision) = (me.name.clone(), me.mind.decide(&moves)?);
        match decision.chosen.map_or(Deed::Nothing, |index| deeds[index]) {
            Deed::Fire { at, damage, radius } => {
                let at = at + (at - me.at) * WIND * (2.0 * self.wind.share() - 1.0);
                for gunner in &mut self.gunners {
                    let left = gunner.mind.stat("health")? - gunner.harm_from(at, damage, radius);
                    gunner.mind.set_stat("health", left.max(0.0))?;
                }
            }
            Deed::Walk(to) => (me.at, me.is_dug_in) = (to, false),
            Deed::DigIn => me.is_dug_in = true,
            Deed::Nothing => {}
        }
        self.gunners.rotate_left(1);
        self.gunners.retain(|it| it.mind.stat("health").is_ok_and(|health| health > 0.0));
        Ok((name, decision.chosen.map(|index| moves[index].clone()), decision))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = std::io::stdout();
    let seed = std::env::args().find_map(|it| it.parse::<u32>().ok()).unwrap_or(1);
    let (mut game, explains) = (Game::new(seed.into())?, std::env::args().any(|it| it == "--why"));
    while game.gunners.len() > 1 {
        match game.turn()? {
            (.., decision) if explains => writeln!(out, "{decision}")?,
            (name, Some(chosen), _) => writeln!(out, "{name}: {chosen}")?,
            (name, None, _) => writeln!(out, "{name} passes")?,
        }
    }
    writeln!(out, "{} wins", game.gunners.first().map_or("nobody", |it| &it.name))?;
    Ok(())
}

#[test]
fn in_fifty_seeds_every_game_ends_nobody_passes_and_all_behaviors_and_sides_have_their_day() {
    use std::collections::BTreeSet;
    let (mut used, mut winners) = (BTreeSet::new(), BTreeSet::new());
    for seed in 1..=50 {
        let (mut game, mut turns) = (Game::new(seed).unwrap(), 0);
        assert_eq!(game.cast.lints(None), []);
        while game.gunners.len() > 1 {
            let (_, chosen, why) = game.turn().unwrap();
            used.insert(
                chosen.unwrap_or_else(|| panic!("seed {seed}: {why}")).behavior.to_string(),
            );
            turns += 1;
            assert!(turns < 100, "seed {seed} does not end: {why}");
        }
        winners.extend(game.gunners.pop().map(|it| it.name));
    }
    assert_eq!(Vec::from_iter(used), ["dig_in", "grenade", "mend", "shell", "walk"]);
    assert_eq!(winners.len(), SIDES.len());
}
