//! Which blow someone strikes, how often, and whom it reaches.

use magesoul_content::Content;
use magesoul_content::schema::{Blow, Reach, Side};
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use super::Harm;
use crate::script::{Event, Hook};
use crate::{Millis, World};

/// However hasty someone is.
const MOST_A_HEARTBEAT: usize = 8;

/// The rules' own, for anyone who has no others.
static USUAL: [Blow; 1] = [Blow {
    damage: None,
    percent: 100,
    spread: 0,
    resist: None,
    every: None,
    hits: Reach::Ground,
    range: None,
    least_range: 0,
    misses: 0,
    splash: 0,
    careless: false,
}];

impl World {
    fn blows<'a>(&self, content: &'a Content, id: EntityId) -> &'a [Blow] {
        let of_effect =
            self.effects_in_force(id).rev().find_map(|it| content.effects[it.definition].blows.as_deref());
        of_effect
            .or_else(|| content.monsters[self.monsters.get(id)?.definition].blows.as_deref())
            .unwrap_or(&USUAL)
    }

    fn range_of(&self, id: EntityId, blow: &Blow) -> i64 {
        blow.range.map_or(0, |range| (i64::from(range) + self.bonus(id, "range")).max(0))
    }

    pub(crate) fn longest_range(&self, id: EntityId) -> i64 {
        self.blows(&self.content, id).iter().map(|blow| self.range_of(id, blow)).max().unwrap_or(0)
    }

    fn is_level_with(&self, blow: &Blow, victim: EntityId) -> bool {
        blow.hits == Reach::All || (blow.hits == Reach::Air) == self.is_flying(victim)
    }

    pub(super) fn blow_against<'a>(
        &self,
        content: &'a Content,
        attacker: EntityId,
        victim: EntityId,
        rooms: i64,
    ) -> Option<&'a Blow> {
        self.blows(content, attacker).iter().find(|blow| {
            (blow.least_range.into()..=self.range_of(attacker, blow)).contains(&rooms)
                && self.is_level_with(blow, victim)
        })
    }

    pub(crate) fn can_strike(&self, attacker: EntityId, victim: EntityId, rooms: i64) -> bool {
        self.blow_against(&self.content, attacker, victim, rooms).is_some()
    }

    /// What one heartbeat is worth to someone's blows, given their haste.
    pub(super) fn striking_time(&self, id: EntityId) -> Millis {
        self.content.rules.heartbeat.0 * (100 + self.bonus(id, "haste")).clamp(10, 1000) as Millis / 100
    }

    /// Lets a heartbeat's worth of time pass, and strikes as often as that allows.
    pub(crate) fn strike_for_a_beat(&mut self, attacker: EntityId, victim: EntityId, rooms: i64) {
        let content = self.content.clone();
        let beat = content.rules.heartbeat.0;
        let mut time = self.striking_time(attacker);
        for _ in 0..MOST_A_HEARTBEAT {
            let blow = self.blow_against(&content, attacker, victim, rooms);
            let blow =
                blow.filter(|_| self.is_alive(attacker) && self.is_alive(victim) && !self.is_held(attacker));
            let Some(blow) = blow.filter(|_| self.vitals[attacker].windup < time) else { break };
            time -= std::mem::replace(
                &mut self.state.vitals[attacker].windup,
                blow.every.map_or(beat, |every| every.0),
            );
            self.land_blow(attacker, victim, blow);
        }
        self.wind_up(attacker, time);
    }

    pub(crate) fn wind_up(&mut self, id: EntityId, time: Millis) {
        self.state.vitals[id].windup = self.vitals[id].windup.saturating_sub(time);
    }

    /// One blow within the room, out of turn.
    pub(crate) fn strike(&mut self, attacker: EntityId, victim: EntityId) {
        let content = self.content.clone();
        if let Some(blow) = self.blow_against(&content, attacker, victim, 0) {
            self.land_blow(attacker, victim, blow);
        }
    }

    /// Also says whether it missed outright.
    pub(super) fn roll_blow(&self, attacker: EntityId, blow: &Blow) -> (Harm, bool) {
        let melee = &self.content.rules.melee;
        let spread = i64::from(blow.spread);
        let misses = blow.misses > 0 && self.chance.percent(blow.misses);
        let harm = Harm {
            by: Some(attacker),
            kind: blow
                .resist
                .or_else(|| self.item_definition(self.weapon(attacker)?).resist)
                .or(Some(melee.damage)),
            element: self.weapon(attacker).and_then(|weapon| self.item_definition(weapon).element),
            blow: true,
            ranged: blow.range.is_some(),
            share: f64::from(blow.percent) * (100 - spread + self.chance.below(2 * spread + 1)) as f64
                / 10_000.0,
            ..Harm::of(if misses {
                0
            } else {
                let in_a_row = [("misses", self.vitals[attacker].misses.into())];
                self.work_out_with(blow.damage.as_ref().unwrap_or(&melee.blow), Some(attacker), &in_a_row)
            })
        };
        (harm, misses)
    }

    /// Asks the hooks of both whether the blow may land. A reason is shown to both, in place of the usual miss.
    fn is_turned_aside(&mut self, attacker: EntityId, victim: EntityId) -> bool {
        if !self.is_heard(Hook::BeforeStrike) && !self.is_heard(Hook::BeforeStruck) {
            return false;
        }
        let event = Event::default().thing("who", victim).thing("by", attacker);
        let verdict = self.consult(attacker, Hook::BeforeStrike, &event);
        let verdict = verdict.and_then(|()| self.consult(victim, Hook::BeforeStruck, &event));
        if !self.is_alive(attacker) || !self.is_alive(victim) {
            return true;
        }
        let Err(refusal) = verdict else { return false };
        for side in [attacker, victim] {
            self.tell_styled(side, Style::QUIET, &refusal.0);
        }
        true
    }

    fn land_blow(&mut self, attacker: EntityId, victim: EntityId, blow: &Blow) {
        self.state.vitals[attacker].last_blow = Some(self.now);
        let room = self.room_of(victim);
        if self.is_turned_aside(attacker, victim) {
            return;
        }
        let (harm, misses) = self.roll_blow(attacker, blow);
        let lost = self.harm(victim, harm);
        let in_a_row = &mut self.state.vitals[attacker].misses;
        *in_a_row = if lost == 0 { in_a_row.saturating_add(1) } else { 0 };
        if blow.splash > 0 {
            let own = self.side_of(attacker, room, Side::Followers).into_iter().filter(|_| blow.careless);
            let enemies =
                self.side_of(attacker, room, Side::Enemies).into_iter().map(|other| (other, Some(attacker)));
            for (other, by) in enemies.chain(own.map(|other| (other, None))).collect::<Vec<_>>() {
                if other != victim && other != attacker && self.is_level_with(blow, other) {
                    self.harm(other, Harm { by, share: harm.share * f64::from(blow.splash) / 100.0, ..harm });
                }
            }
        }
        if !misses && self.exists(attacker) && self.is_heard(Hook::Hit) {
            let event = Event::default().thing("who", victim).thing("by", attacker).data("amount", lost);
            self.notify(attacker, Hook::Hit, &event);
        }
    }
}
