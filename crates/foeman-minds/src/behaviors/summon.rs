use foeman_cast::{Personality, RuledOut, Step, Summon, flat, limits};
use foeman_scene::{Failure, is_clear_of};
use glam::DVec3;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, failed};
use crate::mind::Stage;
use crate::outbox::Request;
use crate::situation::Situation;

/// Random places tried for each summon.
const TRIES: usize = 32;

/// How many more it may have.
fn allowance(keys: &Summon, Situation { scene, me, .. }: &Situation<'_>) -> usize {
    let own =
        keys.most.map_or(usize::MAX, |most| most.saturating_sub(scene.agents.summons_of(me.id)));
    own.min(limits::SUMMONS.saturating_sub(scene.agents.summons.len()))
}

/// Free ground that the summon could walk to from the summoner, clear of those that are `coming`.
fn find_place(
    keys: &Summon,
    actor: &mut Actor<'_>,
    kind: &Personality,
    coming: &[(&Personality, DVec3)],
) -> Option<DVec3> {
    let (scene, centre) = (actor.view, actor.me.body.footing());
    let ground = scene.ground_at(kind, centre)?;
    let mut places = (0..TRIES)
        .filter_map(|_| ground.random_point(ground.here(), keys.radius, &mut actor.mind.random));
    places.find(|&at| {
        let is_clear = |(other, place): &(&Personality, DVec3)| {
            is_clear_of(
                kind,
                *place + DVec3::Y * other.cruising_altitude() - at,
                other.body.radius,
                other.body.height,
            )
        };
        flat(at - centre).length() <= keys.radius
            && coming.iter().all(is_clear)
            && scene.has_room_for(kind, at)
    })
}

impl TaskLogic for Summon {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        if allowance(self, situation) > 0 { Ok(()) } else { Err(RuledOut::AtMost) }
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let (cast, threat, allowed) =
            (&actor.view.cast, actor.threat(), allowance(self, &actor.situation()));
        // As a step it is let pass, so that the rest of a boss's round goes on.
        if allowed == 0 {
            return FINISHED;
        }
        if actor.stage() == Stage::Begin {
            actor.wait(self.delay);
        }
        threat.inspect(|threat| actor.face(threat.at));
        if !actor.has_waited() {
            return RUNNING;
        }
        let wanted =
            self.spawn.iter().flat_map(|(name, count)| std::iter::repeat_n(name, count.0 as usize));
        let (by, target, mut coming) =
            (actor.me.id, threat.filter(|it| it.visible).map(|it| it.agent), Vec::new());
        for personality in wanted.filter_map(|name| cast.index_of(name)) {
            let kind = cast.at(personality);
            if let Some(at) =
                (coming.len() < allowed).then(|| find_place(self, actor, kind, &coming)).flatten()
            {
                coming.push((kind, at));
                actor.out.requests.push(Request::Summon { by, personality, at, target });
            }
        }
        if coming.is_empty() { failed(Failure::NoPlace) } else { FINISHED }
    }
}
