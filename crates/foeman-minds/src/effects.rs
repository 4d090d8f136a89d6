//! A designer's own state: setting stats and attitudes, drift, and spoken lines and signals.

use foeman_cast::{Changes, Effects, Stack};
use foeman_scene::{Event, Scene};
use smallvec::SmallVec;

use crate::me::Me;
use crate::mind::{Choice, Focus, Mind};
use crate::outbox::{Intent, Outbox};
use crate::situation::Situation;

/// The most seconds that one update drifts for, which is also the longest step.
const LONGEST_DRIFT: f64 = 1.0;

/// New attitudes, which a mind takes once no formula is reading it.
pub(crate) type NewAttitudes = SmallVec<[(usize, f64); 4]>;

impl Situation<'_> {
    /// A change that is not a number is left out.
    fn values<'a>(&'a self, changes: &'a Changes) -> impl Iterator<Item = (usize, f64)> + 'a {
        let values = changes
            .iter()
            .map(|(number, formula)| (*number, formula.evaluate(self, &mut Stack::default())));
        values.filter(|(_, value)| value.is_finite())
    }

    /// Asks the gate for all that is not the mind's own to change.
    pub(crate) fn work_out_effects(&self, effects: &Effects, out: &mut Outbox) -> NewAttitudes {
        let (me, agent) = (self.me, self.me.id);
        out.intents.extend(
            self.values(&effects.stats).map(|(stat, value)| (agent, Intent::SetStat(stat, value))),
        );
        if let Some(line) = &effects.line {
            let assets = me.personality.voice.lines.iter().find(|it| it.0.value == *line);
            let assets = assets
                .map(|it| it.1.choose(self.mind.random, self.scene.now.to_bits()))
                .unwrap_or_default();
            let (line, target) = (line.clone(), self.choice.focus.target);
            out.lines
                .push((me.claimant(), Event::Said { agent, line, target, at: me.body.at, assets }));
        }
        let signalled = |signal| Event::Signalled { agent, signal, at: me.body.at };
        out.events.extend(effects.signal.clone().map(signalled));
        self.values(&effects.attitudes).collect()
    }
}

impl Mind {
    pub(crate) fn take_attitudes(
        &mut self,
        me: &Me<'_>,
        focus: Focus,
        new: NewAttitudes,
        now: f64,
    ) {
        for (target, (attitude, value)) in focus.target.into_iter().cycle().zip(new) {
            self.extras_mut().set_attitude(me.personality, (target, attitude), value, now);
        }
    }

    /// What a formula that belongs to no behavior is about: the running behavior's target, or else the
    /// nearest in mind.
    pub(crate) fn at_large(&self, me: &Me<'_>, scene: &Scene) -> Choice {
        let alone = Choice { behavior: me.personality.fallback(), focus: Focus::default() };
        let running = self
            .action
            .and_then(|it| it.choice.focus.target)
            .filter(|&it| self.memory.get(it).is_some());
        let target = running
            .or_else(|| Situation::new(scene, me, self, alone).targets().first().map(|it| it.2));
        Choice { focus: Focus { target, ..alone.focus }, ..alone }
    }

    /// Adds `[per_second]` for the time since it last did, and stays awake to do so again.
    #[cold]
    pub(crate) fn drift(&mut self, me: &Me<'_>, scene: &Scene, out: &mut Outbox) {
        let since = self.extras_mut().drifted_at.replace(scene.now).unwrap_or(scene.now);
        let seconds = (scene.now - since).clamp(0.0, LONGEST_DRIFT);
        let situation = Situation::new(scene, me, self, self.at_large(me, scene));
        let rates = situation.values(&me.personality.per_second).filter(|(_, rate)| *rate != 0.0);
        out.intents.extend(rates.map(|(stat, rate)| (me.id, Intent::Drift(stat, rate * seconds))));
        self.next_act = self.next_act.min(scene.now);
    }
}
