//! The answers, as sentences.

use std::fmt::{self, Display, Formatter};

use foeman_base::{AgentId, Name};
use foeman_cast::{Scored, Short, readings, sum, write_option};
use foeman_minds::{Belief, Difficulty, Directive, Reacted, Thought};
use foeman_scene::{Cause, Hazard};

use super::answer::Why;
use super::movement::{Choke, Movement};
use super::names::Names;
use super::not::{Verdict, WhyNot};
use super::seen::write_sighting;
use super::threshold::Side;

impl Names {
    fn someone(&self, agent: Option<AgentId>) -> &str {
        agent.map_or("another", |agent| self.of(agent))
    }

    /// What follows "a0 is".
    fn movement(&self, movement: Movement) -> String {
        let other = self.someone(movement.other());
        match movement {
            Movement::Resting => "standing still".into(),
            Movement::Planning => "waiting for a route".into(),
            Movement::Moving => "on its way".into(),
            Movement::Waiting { at: Some(Choke::Door), .. } => {
                format!("waiting at the door for {other}")
            }
            Movement::Waiting { at: Some(_), .. } => {
                format!("waiting at a narrow passage for {other}")
            }
            Movement::Waiting { at: None, .. } => format!("waiting for room behind {other}"),
            Movement::Yielding { .. } => format!("getting out of the way of {other}"),
            Movement::Returning => "going back to its place, having stepped aside".into(),
            Movement::There => "as near as it wants to be".into(),
            Movement::Blocked { by: Some(_) } => format!("blocked by {other}"),
            Movement::Blocked { .. } => "blocked by a wall, a door or the game's physics".into(),
            Movement::Unreachable => "as near as the level allows, which is not near enough".into(),
            Movement::OnLink => "in the middle of a jump or climb".into(),
            Movement::InAir => "in the air, on its way to other ground".into(),
            Movement::AwaitingPlatform => "waiting for a platform to get there".into(),
            Movement::OffMesh => "far from any ground that it can stand on".into(),
            Movement::Gone => "dead, asleep or gone".into(),
        }
    }

    fn belief(&self, belief: &Belief) -> String {
        let (name, distance, age) = (self.of(belief.agent), Short(belief.distance), belief.age);
        match (belief.visible, belief.lost) {
            (true, _) => format!("It saw {name}, {distance} away."),
            (_, false) => format!("It had known of {name} {age:.1} s before, {distance} away."),
            (_, true) => {
                format!("It had lost {name}, last known {age:.1} s before, {distance} away.")
            }
        }
    }

    /// A reason that the link `above` has given already is not given again.
    fn directive(&self, directive: &Directive, above: Option<&Name>) -> String {
        let Directive { kind, by, what, about, because } = directive;
        let other =
            |word: &str| about.map(|it| format!(" {word} {}", self.of(it))).unwrap_or_default();
        let (on, led) = (other("on"), other("led by"));
        let told = match kind.as_str() {
            "squad" => format!("It was in the squad `{by}`, a {what}{led}"),
            "command" => {
                let target = about.map(|it| format!(" (its target is {})", self.of(it)));
                format!("It had been told by {by} to {what}{}", target.unwrap_or_default())
            }
            "token" => format!("It held a token of the director `{by}` for a {what} attack{on}"),
            "written_off" => format!("Its wave, `{what}`, had stopped waiting for it"),
            "making_way" => {
                let ally = about.map(|about| self.of(about)).unwrap_or_default();
                format!("It was keeping out of the way of {ally}")
            }
            "token_awaited" => format!(
                "It was waiting its turn for {} attack{on}",
                if what == "any" { "an".into() } else { format!("a {what}") }
            ),
            _ => format!("The director `{by}` had given it the {kind} `{what}`{on}"),
        };
        let because = because.as_ref().filter(|it| Some(*it) != above);
        let because = because.map(|because| format!(", because {because}"));
        format!("{told}{}.", because.unwrap_or_default())
    }

    fn option(&self, option: &Scored) -> String {
        let ally = option.ally.map(|ally| format!(" for {}", self.of(ally)));
        let object = option.object.map(|object| format!(" at object {}", object.index()));
        self.choice(&option.behavior, option.target) + &ally.or(object).unwrap_or_default()
    }

    /// What follows "it", as in "it kept to `guard`".
    fn outcome(&self, thought: &Thought) -> String {
        let Some(behavior) = &thought.behavior else { return "started nothing".into() };
        let choice = self.choice(behavior, thought.target);
        match (&thought.previous, thought.is_change) {
            (_, false) => format!("kept to {choice}"),
            (None, true) => format!("chose {choice}"),
            (Some(previous), true) => format!("left `{previous}` for {choice}"),
        }
    }
}

impl Why {
    fn write_thought(&self, f: &mut Formatter<'_>, thought: &Thought) -> fmt::Result {
        let names = &self.names;
        writeln!(f, "\nAt {:.2} s it {}.", thought.time, names.outcome(thought))?;
        match (thought.scores.held, thought.best()) {
            (Some(held), Some(best)) => {
                writeln!(f, "{} scored best, but {held}.", names.option(best))?
            }
            (_, None) => writeln!(f, "Nothing scored above zero.")?,
            _ => {}
        }
        let mut above = None;
        for directive in &thought.directives {
            writeln!(f, "{}", names.directive(directive, above))?;
            above = directive.because.as_ref().or(above);
        }
        let phase = thought.phase.as_ref().map(|phase| format!(", in the phase `{phase}`"));
        let health = 100.0 * thought.health_share;
        writeln!(f, "It had {health:.0}% of its health{}.", phase.unwrap_or_default())?;
        write_own_state(f, thought)?;
        thought.knew.iter().try_for_each(|belief| writeln!(f, "{}", names.belief(belief)))?;
        if thought.knew.is_empty() {
            writeln!(f, "It knew of no target.")?;
        }
        thought.sightings.iter().try_for_each(|it| write_sighting(f, "It", it, names))?;
        // A recording may have only the place.
        let heard =
            thought.heard.filter(|_| thought.disturbances.is_empty()).map(|at| (Cause::Noise, at));
        for (cause, at) in thought.disturbances.iter().map(|it| (it.cause, it.at)).chain(heard) {
            let what = match cause {
                Cause::Glimpse => "glimpsed something",
                Cause::Evidence => "found evidence",
                Cause::Wound => "seen an ally hurt",
                Cause::Alarm => "been told of trouble",
                _ => "heard a noise",
            };
            writeln!(f, "It had {what} at ({:.1}, {:.1}).", at.x, at.z)?;
        }
        for Difficulty { behavior, target, setback, times, age } in &thought.difficulties {
            let (choice, repeats) =
                (names.choice(behavior, *target), (*times > 1).then_some(times));
            let repeats =
                repeats.map(|times| format!(", {times} times running")).unwrap_or_default();
            writeln!(f, "{age:.1} s before, {choice} had got nowhere{repeats}: {setback}.")?;
        }
        match thought.evading {
            Some(Hazard::Blast) => writeln!(f, "It was keeping out of its own side's blast.")?,
            Some(Hazard::Swing) => writeln!(f, "It was keeping out of an ally's blow.")?,
            Some(Hazard::Ground) => writeln!(f, "It was getting off ground that it avoids.")?,
            _ => {}
        }
        if let Some(interval) = thought.far_interval {
            writeln!(f, "It was far from every player, and so was updated every {interval} s.")?;
        }
        writeln!(f, "\nIts options:")?;
        let is_best =
            |option: &Scored| thought.best().is_some_and(|best| std::ptr::eq(best, option));
        thought
            .scores
            .options
            .iter()
            .try_for_each(|it| write_option(f, &names.option(it), it, is_best(it)))
    }
}

/// What a personality's own reactions, stats and steps had come to.
fn write_own_state(f: &mut Formatter<'_>, thought: &Thought) -> fmt::Result {
    for Reacted { reaction, to, starts, age, .. } in &thought.reactions {
        let starts = starts.as_ref().map(|it| format!(", which starts `{it}`")).unwrap_or_default();
        writeln!(
            f,
            "{age:.1} s before, it had reacted to `{to}` by its reaction number {}{starts}.",
            reaction + 1
        )?;
    }
    let stats = Vec::from_iter(
        thought.stats.iter().map(|it| format!("{} = {}", it.input, Short(it.value))),
    );
    if !stats.is_empty() {
        writeln!(f, "It had {}.", stats.join(" and "))?;
    }
    if let Some((step, kind)) = &thought.step {
        writeln!(f, "It was at step number {}, of the type `{kind}`.", step + 1)?;
    }
    if thought.is_crouched { writeln!(f, "It was crouched.") } else { Ok(()) }
}

impl Display for Why {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (names, doing) = (&self.names, &self.doing);
        let kind = self.personality.as_deref().unwrap_or("a player");
        write!(f, "At {:.2} s {} ({kind}) ", self.time, names.of(self.agent))?;
        if let Some(goal) = doing.order {
            write!(f, "has an order to go to ({:.1}, {:.1}), and ", goal.x, goal.z)?;
        } else if let Some(behavior) = &doing.behavior {
            write!(f, "is doing {}, and ", names.choice(behavior, doing.target))?;
        }
        for (index, &(agent, movement)) in self.movement.iter().enumerate() {
            let who = if index == 0 { String::new() } else { format!("{} ", names.of(agent)) };
            writeln!(f, "{who}is {}.", names.movement(movement))?;
        }
        match &self.thought {
            Some(thought) => self.write_thought(f, thought)?,
            None if self.personality.is_none() => writeln!(f, "The game controls it.")?,
            None => writeln!(f, "It has no behaviors, or had not thought yet.")?,
        }
        if !self.earlier.is_empty() {
            writeln!(f, "\nBefore that:")?;
        }
        let told = |thought: &Thought| {
            let held = thought.scores.held.map(|held| format!(", because {held}"));
            (thought.time, names.outcome(thought) + &held.unwrap_or_default())
        };
        let earlier: Vec<_> = self.earlier.iter().map(told).collect();
        for same in earlier.chunk_by(|one, next| one.1 == next.1).rev() {
            let ((from, what), (to, _), count) = (&same[0], &same[same.len() - 1], same.len());
            match count {
                1 => writeln!(f, "  at {from:.2} s it {what}")?,
                _ => writeln!(f, "  from {from:.2} to {to:.2} s it {what}, {count} times")?,
            }
        }
        Ok(())
    }
}

impl WhyNot {
    fn write_remedies(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(factor) = &self.weakest {
            let (formula, value) = (&factor.formula, Short(factor.value));
            writeln!(f, "Its lowest factor was `{formula}`, at {value}{}.", readings(factor))?;
        }
        for threshold in &self.thresholds {
            let (input, wins_at) = (&threshold.input, Short(threshold.wins_at));
            let side = match threshold.side {
                Side::Above => " or more",
                Side::Below => " or less",
                Side::At => "",
            };
            let rival = Some(&threshold.read_by).filter(|it| **it != self.option.behavior);
            let was = Short(threshold.value);
            let read = rival.map(|it| format!(", for `{it}`")).unwrap_or_default();
            writeln!(f, "It would have won with {input} at {wins_at}{side} (it was {was}{read}).")?;
        }
        if self.thresholds.is_empty() {
            writeln!(f, "No change to a single input would have made it win.")?;
        }
        let most = self.option.weight * self.option.noise * self.option.momentum;
        match &self.rival {
            Some(rival) if self.thresholds.is_empty() && most < rival.total() => {
                writeln!(f, "With every factor at 1 it would score only {}.", Short(most))
            }
            _ => Ok(()),
        }
    }
}

impl Display for WhyNot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (who, option) = (self.names.of(self.agent), self.names.option(&self.option));
        let rival =
            self.rival.as_ref().map(|it| format!("{} scored {}", self.names.option(it), sum(it)));
        let (own, rival) =
            (sum(&self.option), rival.unwrap_or_else(|| "nothing else scored".into()));
        write!(f, "At {:.2} s {who} ", self.time)?;
        match self.verdict {
            Verdict::Chosen => return writeln!(f, "did choose {option}, which scored {own}."),
            Verdict::Held(held) => return writeln!(f, "scored {option} best, but {held}."),
            Verdict::RuledOut(why) => return writeln!(f, "ruled out {option}: {why}."),
            Verdict::Zero => writeln!(f, "scored {option} zero, while {rival}.")?,
            Verdict::Outscored => writeln!(f, "scored {option} {own}, but {rival}.")?,
            Verdict::Outranked => {
                writeln!(f, "scored {option} {own}, but {rival}, and the higher rank wins.")?;
            }
        }
        self.write_remedies(f)
    }
}
