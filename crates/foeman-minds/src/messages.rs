//! What a mind makes of each message in its inbox.

use foeman_crowd::Outcome;
use foeman_scene::{Message, Playback, Scene, Sense, Wish};

use crate::me::Me;
use crate::mind::{GameReply, Mind};
use crate::outbox::{Motion, Outbox};

impl Mind {
    pub(crate) fn receive(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        message: Message,
        out: &mut Outbox,
    ) {
        let (now, events) = (scene.now, &mut out.events);
        match message {
            Message::Interrupted(ending) => self.interrupt(me, ending, now, out),
            Message::Freed => self.next_think = now,
            Message::Teleported => {
                self.locomotion.go_again();
                self.next_look = now;
                self.think_soon(me.personality, now);
            }
            Message::Hurt { by: None } => {
                self.wary_since = now;
                self.think_soon(me.personality, now);
            }
            Message::Hurt { by: Some(by) } => {
                self.wary_since = now;
                self.be_told_of(me, scene, by, Sense::Damage, events);
                self.memory.get_mut(by).into_iter().for_each(|known| known.hurt_me_at = now);
            }
            Message::Flinched { until } => self.resume_clips_at(until),
            Message::DidHarm => self.note_hit(),
            Message::Revealed(target) => self.be_told_of(me, scene, target, Sense::Told, events),
            Message::GameFinished(has_succeeded) => {
                self.progress.game_reply =
                    if has_succeeded { GameReply::Succeeded } else { GameReply::Failed };
                self.act_soon();
            }
            Message::GameWished(Wish::Go(trip)) => self.locomotion.resend(Motion::Go(trip)),
            Message::GameWished(Wish::Steer(steering)) => {
                self.locomotion.resend(Motion::Steer(steering))
            }
            Message::GameWished(Wish::Face(direction)) => self.progress.gaze = direction,
            Message::GameWished(_) => self.locomotion.resend(Motion::Stop),
            Message::Commanded => {
                self.hear_of_command_target(me, scene, events);
                self.think_soon(me.personality, now);
            }
            Message::Dismissed => self.act_soon(),
            Message::TripStarted(trip @ Some(_)) => {
                (self.locomotion.trip, self.locomotion.outcome) = (trip, None)
            }
            Message::TripStarted(None) => {
                (self.locomotion.trip, self.locomotion.outcome) = (None, Some(Outcome::OffMesh));
                self.act_soon();
            }
            Message::TripEnded(trip, outcome) if self.locomotion.trip == Some(trip) => {
                self.locomotion.outcome = Some(outcome);
                self.act_soon();
                if matches!(outcome, Outcome::Blocked { .. }) {
                    self.receive(me, scene, Message::Blocked, out);
                }
            }
            Message::TripEnded(..) => {}
            Message::Blocked => {
                self.blocked_at = now;
                self.think_soon(me.personality, now);
            }
            Message::ClaimAnswered { is_granted } => self.progress.is_claim_refused = !is_granted,
            Message::WoundUp { weapon } => {
                let weapon = &me.personality.weapons[weapon];
                self.act_soon();
                if let Some(clip) = self.random.pick(&weapon.clips) {
                    let (event, lasts) = Playback::Once.play(clip, me.id, &mut self.random);
                    events.push(event);
                    self.resume_clips_at(
                        now + lasts.unwrap_or(weapon.windup + weapon.recovery / 2.0),
                    );
                }
            }
            Message::AttackRefused(reason) => {
                self.note_refusal(reason);
                self.next_look = now;
                self.act_soon();
            }
            Message::Struck { weapon, target, aim, arrives_at, accuracy } => {
                self.note_attack(me, (weapon, target), (aim, arrives_at, accuracy), now, events);
            }
            Message::AttackEnded { has_struck } => {
                self.next_think = now;
                // The next step may depend on what the blow has done.
                if me.behavior().is_some_and(|it| it.steps.iter().any(|step| !step.is_certain)) {
                    self.next_look = now;
                }
                if has_struck {
                    (self.progress.attacks, self.progress.refusals) =
                        (self.progress.attacks.saturating_add(1), 0);
                }
            }
        }
    }
}
