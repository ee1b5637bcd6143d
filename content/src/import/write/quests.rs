//! tbaMUD's quests, and the reactions of those who hand them out and take their goods.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::Writer;
use super::page::{self, Inline, Page};
use crate::import::model::{Dialect, Goal, Quest};
use crate::import::text::{self, Codes};
use crate::import::{ids, scale};

/// Each thing that is handed in takes a step.
const MOST_HANDED_IN: i64 = 50;

/// A monster's reactions.
#[derive(Default)]
pub(super) struct Errands {
    /// Quests, each with whether it repeats.
    offers: Vec<(String, bool)>,
    gifts: Vec<Inline>,
}

impl Errands {
    pub fn write(mut self, page: &mut Page) {
        let start = |id: &str, reaction: Inline| reaction.text("start", Some(id));
        let joins = (1..).zip(&self.offers).map(|(number, (id, _)): (usize, _)| {
            start(
                id,
                Inline::default().text("verbs", Some("quest join")).text("words", Some(&number.to_string())),
            )
        });
        page.field("actions", page::rows(joins));
        // One that repeats would hide all that come after it.
        self.offers.sort_by_key(|&(_, repeats)| repeats);
        page.field("topics", page::rows(self.offers.iter().map(|(id, _)| start(id, Inline::default()))));
        page.field("on_give", page::rows(self.gifts));
    }
}

fn prose(text: &str) -> String {
    text::prose(text, Codes::Ats)
}

impl Writer<'_> {
    /// It comes before the monsters, since it gives them their errands.
    pub(super) fn quests(&mut self) -> Page {
        let all: Vec<_> = self.world.areas.iter().flat_map(|area| &area.quests).collect();
        let names = all.iter().map(|quest| (quest.head.vnum, text::plain(&quest.name, Codes::Ats)));
        let sequels: IndexSet<_> =
            all.iter().filter(|it| it.next != it.head.vnum).map(|it| it.next).collect();
        let mut kept = IndexMap::new();
        for (&quest, id) in all.iter().zip(ids::distinct("quest", names.collect())) {
            let head = &quest.head;
            let can_begin =
                self.world.monsters.own.contains_key(&quest.master) || sequels.contains(&head.vnum);
            let goal = match self.goal(quest) {
                _ if kept.contains_key(&head.vnum) => Err("an earlier record has its number".into()),
                _ if !can_begin => Err(format!("its questmaster {} is not in this import", quest.master)),
                goal => goal,
            };
            match goal {
                Ok(goal) => _ = kept.insert(head.vnum, (quest, id, goal)),
                Err(why) => self.report.keep(
                    &head.place,
                    &head.what,
                    &why,
                    &format!("{}\n{}", quest.name, quest.task),
                ),
            }
        }
        let ids: HashMap<_, _> = kept.iter().map(|(&vnum, (_, id, _))| (vnum, id.as_str())).collect();
        let mut page = Page::default();
        kept.values().for_each(|(quest, id, goal)| self.quest(&mut page, quest, id, goal, &ids));
        let sequels = kept.values().filter_map(|(quest, id, _)| {
            let (next, next_id, _) = kept.get(&quest.next).filter(|_| quest.next != quest.head.vnum)?;
            let reaction =
                Inline::default().text("words", Some("done")).with("when.done", Some(page::list([&**id])));
            // The hook does not say which quest has ended, so a sequel that repeats must not answer it twice.
            Some(reaction.text("start", Some(next_id)).text("once", next.repeats.then_some(next_id)))
        });
        if let Some(sequels) = page::rows(sequels) {
            page.heading("[daemons.sequels]");
            page.field("on_quest", Some(sequels));
        }
        page
    }

    /// The fields of its step.
    fn goal(&self, quest: &Quest) -> Result<String, String> {
        let (world, target) = (self.world, quest.target);
        let outside = |noun: &str, vnum| format!("its {noun} {vnum} is not in this import");
        let item = || world.items.get(target).ok_or_else(|| outside("object", target));
        let room = || world.rooms.get(target).ok_or_else(|| outside("room", target));
        let monster = || world.monsters.get(target).ok_or_else(|| outside("mobile", target));
        let none_of_those_in = |room: Option<i64>, spared: Option<i64>| {
            let stocked = room.and_then(|room| self.stock.monsters_in.get(&room)).into_iter().flatten();
            let others: IndexSet<_> = stocked.filter(|&&mobile| Some(mobile) != spared).collect();
            page::rows(
                others.iter().map(|&&mobile| Inline::default().text("present", world.monsters.get(mobile))),
            )
        };
        let mut page = Page::default();
        match quest.goal {
            Goal::FindObject => page.text("have", item()?),
            Goal::FindRoom => page.text("visit", room()?),
            Goal::FindMobile => page.text("until.present", monster()?),
            Goal::Kill => page.list("kill", [monster()?]),
            Goal::Save => {
                page.text("until.present", monster()?);
                page.field("until.not", none_of_those_in(self.stock.home_of(target), Some(target)));
            }
            Goal::Return { to } if !world.monsters.own.contains_key(&to) => {
                return Err(outside("mobile", to));
            }
            Goal::Return { .. } => _ = item()?,
            Goal::Clear => {
                page.text("visit", room()?);
                page.field("until.not", none_of_those_in(Some(target), None));
            }
            Goal::Unknown(kind) => return Err(format!("its type {kind} is not one of tbaMUD's")),
        }
        let is_counted = matches!(quest.goal, Goal::FindObject | Goal::Kill) && quest.count > 1;
        page.field("count", is_counted.then_some(quest.count.min(1000)));
        Ok(page.0)
    }

    fn quest(&mut self, page: &mut Page, quest: &Quest, id: &str, goal: &str, ids: &HashMap<i64, &str>) {
        let (world, head) = (self.world, &quest.head);
        let [level, top] = quest.levels.map(|level| scale::item_level(level, Dialect::Tba));
        let name = Some(text::plain(&quest.name, Codes::Ats)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| head.what.clone());
        page.heading(format_args!("[quests.{id}] # {}", head.vnum));
        page.text("name", &name);
        page.field("level", Some(level));
        if let Some(master) = world.mobile(quest.master) {
            let rumour =
                (self.lore.wording.rumour.replace("{master}", &text::plain(&master.name, Codes::Ats)))
                    .replace("{about}", &text::plain(&quest.about, Codes::Ats))
                    .replace("{quest}", &name);
            page.text("rumour", &text::prose(&rumour, Codes::None));
            self.errands.entry(quest.master).or_default().offers.push((id.to_owned(), quest.repeats));
        }
        page.field("when.level", Some(level).filter(|&level| level > 1));
        page.field("when.max_level", Some(top).filter(|_| quest.levels[1] < scale::top_level(Dialect::Tba)));
        page.list("when.done", ids.get(&quest.previous).copied());
        page.list("when.has", world.items.get(quest.needs).filter(|_| quest.needs > 0));
        page.text("repeats", if quest.repeats { "1m" } else { "" });
        page.text("reward.text", &prose(&quest.thanks));
        page.field("reward.coins", Some(scale::coins(quest.gold)).filter(|&coins| coins > 0));
        page.field("reward.xp", Some(scale::quest_experience(quest.experience, level)).filter(|&xp| xp > 0));
        page.list("reward.items", world.items.get(quest.prize).filter(|_| quest.prize > 0));

        let taker = if let Goal::Return { to } = quest.goal { Some(to) } else { None };
        let task = Some(prose(&quest.task)).filter(|task| !task.is_empty());
        let task = task.unwrap_or_else(|| text::prose(&name, Codes::None));
        for step in 1..=taker.map_or(1, |_| quest.count.clamp(1, MOST_HANDED_IN)) {
            page.heading(format_args!("[[quests.{id}.steps]]"));
            page.text("id", &format!("task_{step}"));
            page.text("text", &task);
            page.0.push_str(goal);
            if let Some(taker) = taker {
                let gift = (Inline::default().with("take", Some(page::list(world.items.get(quest.target)))))
                    .text("advance", Some(&format!("{id}/task_{step}")));
                self.errands.entry(taker).or_default().gifts.push(gift);
            }
        }
        self.report_changes(quest, ids);
    }

    fn report_changes(&mut self, quest: &Quest, ids: &HashMap<i64, &str>) {
        let mut changes = vec!["it cannot be abandoned".to_owned()];
        changes.extend((quest.hours > 0).then(|| "it has no time limit".into()));
        changes.extend(
            (quest.points > 0).then(|| format!("it does not give its {} quest points", quest.points)),
        );
        let is_done_once = !matches!(quest.goal, Goal::FindObject | Goal::Kill | Goal::Return { .. });
        changes.extend((is_done_once && quest.count > 1).then(|| "its goal need be met only once".into()));
        let quests = [quest.previous, quest.next].map(|vnum| ("quest", vnum, ids.contains_key(&vnum)));
        let objects =
            [quest.needs, quest.prize].map(|vnum| ("object", vnum, self.world.items.get(vnum).is_some()));
        for (noun, vnum, is_known) in quests.into_iter().chain(objects) {
            changes
                .extend((vnum > 0 && !is_known).then(|| format!("its {noun} {vnum} is not in this import")));
        }
        self.report.changed(&quest.head.place, &quest.head.what, changes.join("; "));
    }
}
