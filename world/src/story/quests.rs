//! A player's way through quests.

use magesoul_content::Id;
use magesoul_content::schema::{Monster, Quest, Reward, Step, StepRef};
use magesoul_protocol::{Style, Text};

use crate::World;
use crate::entity::EntityId;
use crate::items::Exchange;
use crate::message::{Audience, by};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// `deeds` counts the step's kills or commands.
    At {
        step: usize,
        deeds: i64,
    },
    Done,
    /// Shut off by another quest.
    Closed,
}

impl World {
    pub(crate) fn may_start_quest(&self, player: EntityId, quest: Id<Quest>) -> bool {
        !self.players[player].quests.contains_key(&quest)
            && self.holds(player, &self.content.quests[quest].when)
    }

    pub(crate) fn is_on_quest(&self, player: EntityId, quest: Id<Quest>) -> bool {
        matches!(self.players[player].quests.get(&quest), Some(Progress::At { .. }))
    }

    pub(crate) fn is_at_step(&self, player: EntityId, at: StepRef) -> bool {
        matches!(self.players[player].quests.get(&at.quest), Some(&Progress::At { step, .. }) if step == at.step)
    }

    /// Each step that the player is on, with the deeds done.
    pub(crate) fn current_steps(&self, player: EntityId) -> Vec<(StepRef, i64)> {
        let current = |(&quest, progress): (_, &Progress)| match *progress {
            Progress::At { step, deeds } => Some((StepRef { quest, step }, deeds)),
            _ => None,
        };
        self.players[player].quests.iter().filter_map(current).collect()
    }

    pub(crate) fn step(&self, at: StepRef) -> &Step {
        &self.content.quests[at.quest].steps[at.step]
    }

    pub(crate) fn start_quest(&mut self, player: EntityId, quest: Id<Quest>) {
        self.tell_styled(player, Style::GOOD, &format!("New quest: {}.", self.content.quests[quest].name));
        self.begin_step(player, StepRef { quest, step: 0 });
    }

    fn begin_step(&mut self, player: EntityId, at: StepRef) {
        self.set_progress(player, at.quest, Progress::At { step: at.step, deeds: 0 });
        // One that is met already passes at the next check, so its instruction would be stale.
        if self.is_met(player, at, 0) {
            return;
        }
        let mut line = Text::styled(Style::GOOD, "Next: ");
        line.append(&self.prose(self.eye(player), &self.step(at).text));
        self.tell(player, line);
    }

    fn set_progress(&mut self, player: EntityId, quest: Id<Quest>, progress: Progress) {
        self.players[player].quests.insert(quest, progress);
        self.touch(player);
    }

    pub(crate) fn finish_step(&mut self, player: EntityId, at: StepRef) {
        let content = self.content.clone();
        let quest = &content.quests[at.quest];
        self.reward(player, &quest.steps[at.step].reward);
        if at.step + 1 < quest.steps.len() {
            return self.begin_step(player, StepRef { step: at.step + 1, ..at });
        }
        self.set_progress(player, at.quest, Progress::Done);
        self.tell_styled(player, Style::GOOD, &format!("Quest complete: {}.", quest.name));
        self.reward(player, &quest.reward);
        for &rival in &quest.closes {
            let before = self.players[player].quests.get(&rival).copied();
            if before != Some(Progress::Done) {
                self.set_progress(player, rival, Progress::Closed);
            }
            if matches!(before, Some(Progress::At { .. })) {
                self.tell(
                    player,
                    format!("The quest '{}' is now closed to you.", content.quests[rival].name),
                );
            }
        }
    }

    fn reward(&mut self, player: EntityId, reward: &Reward) {
        if let Some(text) = &reward.text {
            self.show(Audience::One(player), text, &by(player));
        }
        let deal = Exchange {
            give: &reward.items,
            coins: reward.coins.into(),
            xp: reward.xp.into(),
            ..Exchange::default()
        };
        _ = self.exchange(player, &deal);
        if let Some(title) = &reward.title {
            self.players[player].titles.push(title.clone());
            self.tell_styled(
                player,
                Style::GOOD,
                &format!("You have earned the title '{title}'. See 'title'."),
            );
        }
    }

    pub(crate) fn count_kill(&mut self, player: EntityId, victim: Id<Monster>) {
        self.count_deed(player, |step| step.kill.contains(&victim));
    }

    pub(crate) fn count_deed(&mut self, player: EntityId, counts: impl Fn(&Step) -> bool) {
        for (at, deeds) in self.current_steps(player) {
            let needed = i64::from(self.step(at).count);
            if counts(self.step(at)) && deeds < needed {
                self.set_progress(player, at.quest, Progress::At { step: at.step, deeds: deeds + 1 });
                if needed > 1 {
                    self.tell_styled(
                        player,
                        Style::GOOD,
                        &format!("{}: {} of {needed}.", self.content.quests[at.quest].name, deeds + 1),
                    );
                }
            }
        }
    }

    /// Finishes every step whose goals are met. Finishing one asks for another check.
    pub(crate) fn check_quests(&mut self, player: EntityId) {
        for (at, deeds) in self.current_steps(player) {
            if self.is_met(player, at, deeds) && self.is_at_step(player, at) {
                self.finish_step(player, at);
            }
        }
    }

    fn is_met(&self, player: EntityId, at: StepRef, deeds: i64) -> bool {
        let step = self.step(at);
        let needed = i64::from(step.count);
        step.has_goal()
            && (!step.counts_deeds() || deeds >= needed)
            && step.have.is_none_or(|item| self.carried(player, item).len() as i64 >= needed)
            && step.visit.is_none_or(|room| self.room_definition_id(player) == room)
            && step.until.as_ref().is_none_or(|until| self.holds(player, until))
            && !self.is_ghost(player)
    }
}
