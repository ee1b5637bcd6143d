//! A player's way through quests.

use magesoul_content::schema::{Monster, Quest, Repeats, Reward, Step, StepRef};
use magesoul_content::{Id, message};
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Progress};

use crate::rules::items::Exchange;
use crate::rules::message::{Audience, by};
use crate::script::{Event, Hook};
use crate::{Millis, World};

const MAX_REMINDERS: usize = 3;
const DAY: Millis = 86_400_000;

impl World {
    pub(crate) fn may_start_quest(&self, player: EntityId, quest: Id<Quest>) -> bool {
        let is_open = !self.players[player].quests.contains_key(&quest)
            || self.wait_to_repeat(player, quest) == Some(0);
        is_open && self.holds(player, &self.content.quests[quest].when)
    }

    /// The real time until a finished quest can be begun again, if it ever can.
    pub(crate) fn wait_to_repeat(&self, player: EntityId, quest: Id<Quest>) -> Option<Millis> {
        let player = &self.players[player];
        let repeats = self.content.quests[quest]
            .repeats
            .filter(|_| player.quests.get(&quest) == Some(&Progress::Done))?;
        // One that was finished before it came to repeat is open at once.
        let Some(&finished) = player.finished_at.get(&quest) else { return Some(0) };
        let opens = match repeats {
            Repeats::After(span) => finished + span.0,
            Repeats::Daily => {
                let midnight = Millis::from(self.content.rules.calendar.real_midnight % 24) * DAY / 24;
                finished + DAY - (finished + DAY - midnight) % DAY
            }
        };
        Some(opens.saturating_sub(self.real_time()))
    }

    /// It counts as finished while it is being repeated.
    pub(crate) fn has_finished(&self, player: EntityId, quest: Id<Quest>) -> bool {
        let player = &self.players[player];
        player.quests.get(&quest) == Some(&Progress::Done) || player.finished_at.contains_key(&quest)
    }

    fn tell_hooks_of_quest(&mut self, player: EntityId, quest: Id<Quest>, step: &str) {
        if self.is_heard(Hook::Quest) {
            let event = Event::default().data("quest", self.content.quests.name(quest)).data("step", step);
            self.notify(player, Hook::Quest, &event);
        }
    }

    pub(crate) fn is_on_quest(&self, player: EntityId, quest: Id<Quest>) -> bool {
        matches!(self.players[player].quests.get(&quest), Some(Progress::At { .. }))
    }

    pub(crate) fn is_at_step(&self, player: EntityId, at: StepRef) -> bool {
        self.current_step(player, at.quest).is_some_and(|(current, _)| current.step == at.step)
    }

    /// With its count of kills or commands. A player whose step has been written out of the quest begins it again.
    pub(crate) fn current_step(&self, player: EntityId, quest: Id<Quest>) -> Option<(StepRef, i64)> {
        let Progress::At { step, count } = self.players[player].quests.get(&quest)? else { return None };
        let place = self.content.quests[quest].steps.iter().position(|known| known.id == *step);
        Some((StepRef { quest, step: place.unwrap_or(0) }, place.map_or(0, |_| *count)))
    }

    /// The quests that the player has begun, but for those that have no definition for now.
    pub(crate) fn quests_of(&self, player: EntityId) -> impl Iterator<Item = (Id<Quest>, &Progress)> {
        let all = self.players[player].quests.iter().map(|(&quest, progress)| (quest, progress));
        all.filter(|(quest, _)| quest.is_defined())
    }

    pub(crate) fn current_steps(&self, player: EntityId) -> Vec<(StepRef, i64)> {
        self.quests_of(player).filter_map(|(quest, _)| self.current_step(player, quest)).collect()
    }

    pub(crate) fn step(&self, at: StepRef) -> &Step {
        &self.content.quests[at.quest].steps[at.step]
    }

    pub(crate) fn start_quest(&mut self, player: EntityId, quest: Id<Quest>) {
        self.tell_styled(
            player,
            Style::GOOD,
            message!("quests.new", quest = &self.content.quests[quest].name),
        );
        self.begin_step(player, StepRef { quest, step: 0 });
    }

    fn begin_step(&mut self, player: EntityId, at: StepRef) {
        self.set_progress(player, at.quest, Progress::At { step: self.step(at).id.clone(), count: 0 });
        // One that is met already passes at the next check, so its instruction would be out of date.
        if !self.is_met(player, at, 0) {
            self.tell_step(player, at);
        }
        self.tell_hooks_of_quest(player, at.quest, &self.step(at).id.clone());
    }

    /// Tells someone who has come back what they were to do next.
    pub(crate) fn remind_of_quests(&mut self, player: EntityId) {
        let mut steps = self.current_steps(player);
        // The first quest teaches the game, so it is the one that a player is lost without.
        steps.sort_by_key(|(at, _)| Some(at.quest) != self.content.start.quest);
        steps.iter().take(MAX_REMINDERS).for_each(|&(at, _)| self.tell_step(player, at));
        if steps.len() > MAX_REMINDERS {
            self.tell_styled(player, Style::QUIET, message!("quests.rest"));
        }
    }

    fn tell_step(&mut self, player: EntityId, at: StepRef) {
        let mut line = Text::styled(Style::GOOD, &self.words(message!("quests.next")));
        line.append(&self.prose(self.eye(player), &self.step(at).text));
        self.tell(player, line);
    }

    fn set_progress(&mut self, player: EntityId, quest: Id<Quest>, progress: Progress) {
        self.state.players[player].quests.insert(quest, progress);
    }

    pub(crate) fn finish_step(&mut self, player: EntityId, at: StepRef) {
        let content = self.content.clone();
        let quest = &content.quests[at.quest];
        self.reward(player, &quest.steps[at.step].reward);
        if at.step + 1 < quest.steps.len() {
            return self.begin_step(player, StepRef { step: at.step + 1, ..at });
        }
        self.set_progress(player, at.quest, Progress::Done);
        if quest.repeats.is_some() {
            let now = self.real_time();
            self.state.players[player].finished_at.insert(at.quest, now);
        }
        self.tell_styled(player, Style::GOOD, message!("quests.complete", quest = &quest.name));
        self.reward(player, &quest.reward);
        for &rival in &quest.closes {
            let before = self.players[player].quests.get(&rival).cloned();
            if before != Some(Progress::Done) {
                self.set_progress(player, rival, Progress::Closed);
            }
            if matches!(before, Some(Progress::At { .. })) {
                self.tell(player, message!("quests.closed", quest = &content.quests[rival].name));
            }
        }
        self.tell_hooks_of_quest(player, at.quest, "done");
    }

    fn reward(&mut self, player: EntityId, reward: &Reward) {
        if let Some(text) = &reward.text {
            self.show(Audience::One(player), text, &by(player));
        }
        let deal = Exchange {
            currency: reward.currency,
            give: &reward.items,
            coins: reward.coins.into(),
            xp: reward.xp.into(),
            ..Exchange::default()
        };
        _ = self.exchange(player, &deal);
        if let Some(title) = &reward.title {
            self.grant_title(player, title);
        }
        for advice in &reward.advice {
            if self.holds(player, &advice.when) {
                self.show(Audience::One(player), &advice.text, &by(player));
            }
        }
    }

    pub(crate) fn count_kill(&mut self, player: EntityId, victim: Id<Monster>) {
        self.count_for_quests(player, |step| step.kill.contains(&victim));
    }

    pub(crate) fn count_for_quests(&mut self, player: EntityId, counts: impl Fn(&Step) -> bool) {
        for (at, count) in self.current_steps(player) {
            let needed = i64::from(self.step(at).count);
            if counts(self.step(at)) && count < needed {
                self.set_progress(
                    player,
                    at.quest,
                    Progress::At { step: self.step(at).id.clone(), count: count + 1 },
                );
                if needed > 1 {
                    self.tell_styled(
                        player,
                        Style::GOOD,
                        message!(
                            "quests.count",
                            quest = &self.content.quests[at.quest].name,
                            count = count + 1,
                            needed
                        ),
                    );
                }
            }
        }
    }

    /// Finishes every step whose goals are met. Finishing one asks for another check.
    pub(crate) fn check_quests(&mut self, player: EntityId) {
        for (at, count) in self.current_steps(player) {
            if self.is_met(player, at, count) && self.is_at_step(player, at) {
                self.finish_step(player, at);
            }
        }
    }

    fn is_met(&self, player: EntityId, at: StepRef, count: i64) -> bool {
        let step = self.step(at);
        let needed = i64::from(step.count);
        step.has_goal()
            && (!step.is_counted() || count >= needed)
            && step.have.is_none_or(|item| self.carried(player, item).len() as i64 >= needed)
            && step.visit.is_none_or(|room| self.room_definition_id(player) == room)
            && step.until.as_ref().is_none_or(|until| self.holds(player, until))
            && !self.is_ghost(player)
    }

    /// Says whether it is new to them.
    pub(crate) fn grant_title(&mut self, player: EntityId, title: &str) -> bool {
        let is_new = !self.players[player].titles.iter().any(|earned| earned == title);
        if is_new {
            self.state.players[player].titles.push(title.to_owned());
            self.tell_styled(player, Style::GOOD, message!("quests.title", title));
        }
        is_new
    }
}
