//! Finding the bunches that trail a player, and breaking them up.

use foeman_pack::Pack;
use foeman_text::{Bounds, Key, Kind, Result};
use glam::DVec2;

use super::reader::switch;
use super::watch::Watch;
use crate::cast::section::{NOT_NEGATIVE, POSITIVE, Section};
use crate::duty::{Command, Dispatch, Mark};
use crate::geometry::{flat, level};
use crate::random::Between;
use crate::scene::{Me, Scene, is_due};
use crate::{Act, AgentId, Issuer, Reason, Verb};

pub(super) const KEY: Key = Key::new(
    "herds",
    Kind::Either(&[Kind::Flag, Kind::Table(KEYS)]),
    "Breaks up bunches that trail a player.",
)
.default("`false`");

const KEYS: &[Key] = &[
    Key::new(
        "disperse",
        Kind::Flag,
        "With `false`, herds are only found, for `player.herd` and for tools.",
    )
    .default("`true`"),
    Key::new("least_size", Kind::Whole(2, 1_000_000), "The fewest that make a herd.").default("5"),
    Key::new("least_distance", NOT_NEGATIVE, "How far its middle must be from the player.")
        .default("1.5 m"),
    Key::new("least_speed", NOT_NEGATIVE, "How fast the player must be moving away from it.")
        .default("0"),
    Key::new("radius", POSITIVE, "The circle shrinks to this.").default("6 m"),
    Key::new("within", POSITIVE, "Pursuers further than this from the player are left out.")
        .default("25 m"),
    Key::new("after", NOT_NEGATIVE, "How long there must have been a herd before it is broken up.")
        .default("1 s"),
    Key::new("cooldown", NOT_NEGATIVE, "How long those left in pursuit are in no new herd.")
        .default("5 s"),
    Key::new("pursuers", Kind::Interval(Bounds::SHARE), "The share that is left in pursuit.")
        .default("[0.3, 0.4]"),
    Key::new(
        "width",
        Kind::Interval(Bounds::POSITIVE.up_to(1e9)),
        "How wide of the player the loops go.",
    )
    .default("[2.5, 5] m"),
    Key::new("beyond", POSITIVE, "How far past the player a flyer comes down.").default("4 m"),
    Key::new("rise", NOT_NEGATIVE, "How far above its cruising height it passes.").default("2 m"),
    Key::new("seconds", POSITIVE, "When one that has not got round gives up.").default("20 s"),
];

/// Seconds between searches for herds.
const EVERY: f64 = 0.5;
/// Each round's circle is this share of the one before.
const SHRINK: f64 = 0.75;
/// The most bunches looked at behind one player.
const MOST_HERDS: usize = 8;
/// A loop is over when the cosine of the angle from straight ahead of the player passes this.
const AHEAD: f64 = 0.6;

#[derive(Debug)]
pub(super) struct Rules {
    is_on: bool,
    disperses: bool,
    least_size: usize,
    least_distance: f64,
    least_speed: f64,
    radius: f64,
    within: f64,
    after: f64,
    cooldown: f64,
    pursuers: Between,
    width: Between,
    beyond: f64,
    rise: f64,
    seconds: f64,
}

impl Rules {
    pub(super) fn read(file: &Section<'_>) -> Result<Self> {
        let given = switch(file, "herds", KEYS)?;
        let keys = given.unwrap_or(file.defaults(KEYS));
        Ok(Self {
            is_on: given.is_some(),
            disperses: keys.flag("disperse")?,
            least_size: keys.whole("least_size")?,
            least_distance: keys.number("least_distance")?,
            least_speed: keys.number("least_speed")?,
            radius: keys.number("radius")?,
            within: keys.number("within")?,
            after: keys.number("after")?,
            cooldown: keys.number("cooldown")?,
            pursuers: keys.between("pursuers")?,
            width: keys.between("width")?,
            beyond: keys.number("beyond")?,
            rise: keys.number("rise")?,
            seconds: keys.number("seconds")?,
        })
    }

    /// How many of a bunch count as the herd, and how many of those keep up the pursuit. No share
    /// of seven lies between 30 and 40%, so there the outermost is left out of it.
    fn split(&self, size: usize) -> (usize, usize) {
        let Between { low, high } = self.pursuers;
        let left = |size: usize| (size as f64 * low.midpoint(high)).round() as usize;
        let fits = |&size: &usize| (low..=high).contains(&(left(size) as f64 / size as f64));
        let size = [size, size - 1]
            .into_iter()
            .filter(|size| *size >= self.least_size)
            .find(fits)
            .unwrap_or(size);
        (size, left(size))
    }
}

/// A pursuer, placed from its target so that the sums are as exact far from the origin.
#[derive(Clone, Copy, Debug, Pack)]
struct Pursuer {
    agent: AgentId,
    at: DVec2,
    flies: bool,
}

/// One agent of a herd.
#[derive(Clone, Debug, Pack)]
pub(crate) struct Member {
    pub(crate) agent: AgentId,
    pub(crate) target: AgentId,
    /// The same for all of one herd.
    pub(crate) herd: u32,
    pub(crate) errand: Errand,
    until: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Pack)]
pub(crate) enum Errand {
    /// Its herd has been found, and not broken up.
    Trail,
    Pursue,
    /// `ahead` is the way that the herd was going, and `offset` how far to the right of its middle
    /// the agent was. If `ahead` turned with the target, one that ran in circles would never be passed.
    Loop {
        ahead: DVec2,
        offset: f64,
        width: f64,
    },
    Dart {
        ahead: DVec2,
        offset: f64,
    },
}

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Herds {
    pub(crate) members: Vec<Member>,
    /// The players who have a herd behind them, and since when.
    trailed: Vec<(AgentId, f64)>,
    searched_at: f64,
    count: u32,
    /// These two are kept only for their capacity.
    pursuers: Vec<Pursuer>,
    known: Vec<AgentId>,
}

impl Herds {
    pub(super) fn update(&mut self, rules: &Rules, watch: &mut Watch, out: &mut Dispatch<'_>) {
        let now = out.scene.now;
        if rules.is_on && is_due(self.searched_at + EVERY, now) {
            self.searched_at = now;
            self.members.retain(|member| member.errand != Errand::Trail);
            self.known.clear();
            self.known.extend(self.members.iter().map(|member| member.agent));
            self.known.sort_unstable();
            self.trailed.retain(|(id, _)| watch.player(*id).is_some());
            for player in &mut watch.players {
                player.herd = self.search(rules, &player.mark, &watch.pursuits, out);
            }
        }
        self.members.retain(|member| {
            member.errand == Errand::Trail
                || now < member.until && member.send(rules, out).is_some()
        });
    }

    /// Gives the size of the largest herd behind a player.
    fn search(
        &mut self,
        rules: &Rules,
        mark: &Mark,
        pursuits: &[(AgentId, AgentId)],
        out: &mut Dispatch<'_>,
    ) -> usize {
        let (scene, mut pursuers) = (out.scene, std::mem::take(&mut self.pursuers));
        let after_it = pursuits.iter().filter(|(_, target)| *target == mark.id);
        let free = after_it.filter(|(id, _)| self.known.binary_search(id).is_err());
        pursuers.clear();
        pursuers.extend(
            free.filter_map(|&(id, _)| out.available(id))
                .filter(|me| is_pursuing(scene, me, mark, rules))
                .map(|me| Pursuer {
                    agent: me.id,
                    at: flat(me.body.at - mark.at),
                    flies: me.personality.body.flight.is_some(),
                }),
        );

        let since = self
            .trailed
            .extract_if(.., |(id, _)| *id == mark.id)
            .last()
            .map_or(scene.now, |it| it.1);
        let is_time = rules.disperses && is_due(since + rules.after, scene.now);
        let (mut rest, mut largest) = (&mut pursuers[..], 0);
        for _ in 0..MOST_HERDS {
            if rest.len() < rules.least_size {
                break;
            }
            let (size, centre) = densest(rest, rules.radius, rules.least_size);
            let herd;
            (herd, rest) = rest.split_at_mut(size);
            let is_left_behind = rules.least_speed == 0.0
                || mark.velocity.dot(level(-centre.normalize_or_zero())) >= rules.least_speed;
            if size < rules.least_size || centre.length() < rules.least_distance || !is_left_behind
            {
                continue;
            }
            (largest, self.count) = (largest.max(size), self.count.wrapping_add(1));
            if is_time {
                self.disperse(rules, mark, herd, centre, out);
            } else {
                self.enrol(mark, herd, scene.now, |_, _| Errand::Trail);
            }
        }
        self.pursuers = pursuers;
        if largest > 0 && !is_time {
            self.trailed.push((mark.id, since));
        }
        largest
    }

    fn enrol(
        &mut self,
        mark: &Mark,
        herd: &[Pursuer],
        until: f64,
        errand: impl Fn(usize, &Pursuer) -> Errand,
    ) {
        self.members.extend(herd.iter().enumerate().map(|(nth, it)| Member {
            agent: it.agent,
            target: mark.id,
            herd: self.count,
            errand: errand(nth, it),
            until,
        }));
    }

    fn disperse(
        &mut self,
        rules: &Rules,
        mark: &Mark,
        herd: &mut [Pursuer],
        centre: DVec2,
        out: &mut Dispatch<'_>,
    ) {
        let (size, left) = rules.split(herd.len());
        let (herd, now, ahead) =
            (&mut herd[..size], out.scene.now, (-centre).normalize_or(DVec2::X));
        let offset = |it: &Pursuer| ahead.perp_dot(it.at - centre);
        herd.sort_unstable_by(|a, b| {
            offset(a).abs().total_cmp(&offset(b).abs()).then(a.agent.cmp(&b.agent))
        });

        // From the middle outwards: flyers who dart, those who pursue, and those who loop.
        let mut darting = 0;
        for index in 0..size.div_ceil(2) {
            if herd[index].flies && darting < (size - left).div_ceil(2) {
                herd[darting..=index].rotate_right(1);
                darting += 1;
            }
        }
        let (darters, rest) = herd.split_at(darting);
        let (pursuers, loopers) = rest.split_at(left);
        let Between { low, high } = rules.width;
        self.enrol(mark, darters, now + rules.seconds, |_, it| Errand::Dart {
            ahead,
            offset: offset(it),
        });
        self.enrol(mark, pursuers, now + rules.cooldown, |_, _| Errand::Pursue);
        self.enrol(mark, loopers, now + rules.seconds, |nth, it| {
            let width = low + (high - low) * nth as f64 / loopers.len() as f64;
            Errand::Loop { ahead, offset: offset(it), width }
        });
        let ids = |some: &[Pursuer]| some.iter().map(|it| it.agent).collect();
        let act =
            Act::HerdDispersed { target: mark.id, members: ids(herd), pursuers: ids(pursuers) };
        out.rule(act, Reason::Trailing { count: size, distance: centre.length() });
    }
}

impl Member {
    /// Keeps it on its errand. None once that is over.
    fn send(&self, rules: &Rules, out: &mut Dispatch<'_>) -> Option<()> {
        let (scene, me) = (out.scene, out.available(self.agent)?);
        let mark = Mark::of(scene, self.target)?;
        let (verb, reason, station) = match self.errand {
            Errand::Trail | Errand::Pursue => return Some(()),
            Errand::Loop { ahead, offset, width } => {
                let from = mark.bearing_of(&me);
                // Once it is well out to one side, the short way round is the right one.
                let side = if from.dot(ahead) < -AHEAD { -offset.signum() } else { 0.0 };
                let station = (from.dot(ahead) < AHEAD)
                    .then(|| mark.round_to(scene, &me, (ahead, width), side))?;
                (Verb::Loop, Reason::Outer { offset: offset.abs() }, station)
            }
            Errand::Dart { ahead, offset } => {
                let line = (ahead * rules.beyond + ahead.perp() * offset).normalize_or(ahead);
                let (station, is_there) = mark.dart(scene, &me, line, (rules.beyond, rules.rise));
                (
                    Verb::Dart,
                    Reason::Central { offset: offset.abs() },
                    (!is_there).then_some(station)?,
                )
            }
        };
        let command = Command::new(Issuer::Herd, verb, reason, station);
        out.command(&me, Command { quarry: Some(mark.id), ..command });
        Some(())
    }
}

/// Whether it is on the move after its target, and not standing off or running from it.
fn is_pursuing(scene: &Scene, me: &Me<'_>, mark: &Mark, rules: &Rules) -> bool {
    (scene.is_doing(me.agent, "use_weapon") || scene.is_doing(me.agent, "chase"))
        && flat(me.body.velocity).dot(-mark.bearing_of(me))
            > 0.2 * me.personality.body.limits.forward
        && me.body.at.distance(mark.at) <= rules.within
}

/// Averages, drops those outside a circle about the average, and does so again in a smaller
/// circle. Those who are left come first, nearest the middle first. Gives their number and middle.
fn densest(all: &mut [Pursuer], radius: f64, least: usize) -> (usize, DVec2) {
    let mean = |some: &[Pursuer]| some.iter().map(|it| it.at).sum::<DVec2>() / some.len() as f64;
    let sort_round = |some: &mut [Pursuer], centre: DVec2| {
        let distance = |it: &Pursuer| it.at.distance_squared(centre);
        some.sort_unstable_by(|a, b| {
            distance(a).total_cmp(&distance(b)).then(a.agent.cmp(&b.agent))
        });
    };
    let inside = |some: &[Pursuer], centre: DVec2, circle: f64| {
        some.partition_point(|it| it.at.distance(centre) <= circle)
    };

    let mut centre = mean(all);
    let mut circle = all.iter().map(|it| it.at.distance(centre)).fold(radius, f64::max);
    loop {
        let is_last = circle <= radius;
        circle = (circle * SHRINK).max(radius);
        sort_round(all, centre);
        if inside(all, centre, circle) < least {
            // The average of two bunches lies between them, so it starts again from the nearer.
            centre = all[0].at;
            sort_round(all, centre);
        }
        let size = inside(all, centre, circle).max(1);
        centre = mean(&all[..size]);
        if is_last {
            return (size, centre);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn scatter(
        all: &mut Vec<Pursuer>,
        count: usize,
        centre: DVec2,
        radius: f64,
        random: &mut Random,
    ) {
        for _ in 0..count {
            let agent = AgentId::from_bits(1 << 32 | (all.len() as u64 + 1));
            all.push(Pursuer { agent, at: centre + random.in_disc(radius), flies: false });
        }
    }

    #[test]
    fn two_equal_bunches_and_their_strays_are_told_apart() {
        for seed in 0..200 {
            let (mut all, mut random) = (Vec::new(), Random::new(seed));
            let apart = random.direction() * 12.0;
            scatter(&mut all, 10, apart, 2.5, &mut random);
            scatter(&mut all, 10, -apart, 2.5, &mut random);
            scatter(&mut all, 1, apart.perp() * 2.0, 1.0, &mut random);
            let (size, first) = densest(&mut all, 6.0, 5);
            let (other, second) = densest(&mut all[size..], 6.0, 5);
            assert_eq!((size, other), (10, 10), "seed {seed}");
            assert!(
                (first + second).length() < 3.0 && first.distance(second) > 20.0,
                "seed {seed}"
            );
        }
    }
}
