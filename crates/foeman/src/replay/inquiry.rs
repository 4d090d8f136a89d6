//! Asking a recording why.

use foeman_base::{AgentId, Decoded, from_bytes, take};
use foeman_minds::Thought;
use foeman_scene::is_due;
use foeman_text::{Error, Result, quote};

use super::recording::Recording;
use crate::record::{Detail, Member, RecordedPose, StoredPoses, kind};
use crate::why::{EARLIER, Movement, Why};

/// An agent's latest recorded thoughts and poses, up to some time.
#[derive(Default)]
struct History {
    /// The newest first.
    thoughts: Vec<Thought>,
    /// Every agent's pose, with the time of the snapshot.
    poses: Option<(f64, Vec<RecordedPose>)>,
}

impl Recording {
    /// Why an agent did what it did at a time, from the last think before then that the recording
    /// holds. At the testers' level that is the last one to start a behavior. One that holds only
    /// events is [run again](Recording::why_by_rerun).
    pub fn why(&self, agent: &str, time: f64) -> Result<Why> {
        if self.detail() == Detail::Events {
            return self.why_by_rerun(agent, time);
        }
        let member = self.present(agent, time)?;
        let history = self.history(member, time).map_err(|damage| self.damaged(damage))?;
        let (posed_at, poses) = history.poses.unwrap_or_default();
        let pose = |agent| poses.iter().find(|pose: &&RecordedPose| pose.agent == agent);
        let mut earlier = history.thoughts;
        earlier.truncate(EARLIER + 1);
        earlier.reverse();
        let thought = earlier.pop();
        let mut doing = pose(member.agent).map(|pose| pose.doing.clone()).unwrap_or_default();
        if let Some(thought) = thought.as_ref().filter(|it| it.is_change && it.time > posed_at) {
            (doing.behavior, doing.target) = (thought.behavior.clone(), thought.target);
        }
        // An agent that was added after the last poses is not gone.
        let is_new = |agent| self.member(agent, time).is_some_and(|it| it.since >= posed_at);
        let absent = |agent| if is_new(agent) { Movement::Resting } else { Movement::Gone };
        let movement = |agent| pose(agent).map_or_else(|| absent(agent), |pose| pose.movement);
        Ok(Why {
            agent: member.agent,
            time,
            personality: member.personality.clone(),
            doing,
            sightings: thought.as_ref().map(|it| it.sightings.clone()).unwrap_or_default(),
            cast: self.cast(thought.as_ref().map_or(time, |thought| thought.time)).ok(),
            thought,
            earlier,
            movement: Movement::chain(member.agent, movement),
            names: self.names(time).clone(),
        })
    }

    /// The same with every think, whatever the detail, by running the recording up to that time.
    /// It fails if this release does not play it as it was recorded.
    pub fn why_by_rerun(&self, agent: &str, time: f64) -> Result<Why> {
        let agent = self.present(agent, time)?.agent;
        let mut rerun = self.rerun(None)?;
        rerun.keep_thoughts(EARLIER + 1);

        while rerun.next_time().is_some_and(|next| is_due(next, time)) {
            rerun.advance()?;
        }
        if let Some(parted) = rerun.parted_at() {
            let error =
                Error::new(format!("run again, the recording differs from {parted:.2} s on"));
            return Err(self.blame(error.with_help(format!("use foeman {}", self.release()))));
        }
        let why = rerun.world().why(agent);
        let mut why = why.map_err(|cause| self.blame(Error::new(cause.to_string())))?;
        let ahead = rerun.clock.time - why.time;
        why.thought.iter_mut().chain(&mut why.earlier).for_each(|thought| thought.time += ahead);
        Ok(Why { time, names: self.names(time).clone(), ..why })
    }

    fn present(&self, name: &str, time: f64) -> Result<&Member> {
        let (first, last) = self.seconds().into_inner();
        // Times are shown to two decimals, so accept any time that rounds into range.
        if !(first - 0.005..=last + 0.005).contains(&time) {
            let error = Error::new(format!("the recording has no moment at {time} s"));
            let help = format!("it runs from {first:.2} to {last:.2} s");
            return Err(self.blame(error.with_help(help)));
        }
        let member = self.find(name, time)?;
        if is_due(member.since, time + 0.005) {
            return Ok(member);
        }
        let message = format!("{} only appears at {:.2} s", quote(name), member.since);
        Err(self.blame(Error::new(message)))
    }

    /// Reads backwards, a frame at a time, as far as it must.
    fn history(&self, member: &Member, time: f64) -> Decoded<History> {
        let mut history = History::default();
        let later = self.parts.partition_point(|part| is_due(part.clock.time, time));
        for part in self.parts[..later].iter().rev() {
            let Some(mut cursor) = self.cursor(part)? else {
                if part.is_jump { break } else { continue }
            };
            let (mut thoughts, mut poses) = (Vec::new(), None);
            while let Some(mut record) = cursor.take()?.filter(|it| is_due(it.clock.time, time)) {
                let time = record.clock.time;
                if record.kind == kind::THOUGHT
                    && take::<AgentId>(&mut record.contents)? == member.agent
                {
                    thoughts.push(Thought { time, ..from_bytes(record.contents)? });
                } else if record.kind == kind::POSES && history.poses.is_none() {
                    poses = Some((time, from_bytes::<StoredPoses>(record.contents)?.into_poses()));
                }
            }
            history.thoughts.extend(thoughts.into_iter().rev());
            history.poses = history.poses.or(poses);
            let has_all = history.thoughts.len() > EARLIER || part.clock.time < member.since;
            if history.poses.is_some() && (has_all || member.personality.is_none()) {
                break;
            }
        }
        Ok(history)
    }
}
