//! Gathering what followers do and suffer in one task, so that thirty of them take a few lines.

use indexmap::{IndexMap, IndexSet};
use magesoul_protocol::Style;

use crate::World;
use crate::rules::combat::Harm;
use crate::rules::message::{capitalised, listed};
use magesoul_state::EntityId;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Line {
    owner: EntityId,
    /// Those in it read the line, as does the owner. With none, only the owner does.
    room: Option<EntityId>,
    /// "hit|hits {target}". `{amount}` is added at the end, unless it has a place.
    deed: String,
    target: Option<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Target {
    id: EntityId,
    /// Whom it followed when the deed was done, which the deed itself may change.
    owner: Option<EntityId>,
}

#[derive(Clone, Default)]
pub(crate) struct Tally {
    lines: IndexMap<Line, (IndexSet<EntityId>, i64)>,
    /// The follower that is using an ability, and the line that its harm goes on.
    acting: Option<(EntityId, Line)>,
}

impl World {
    fn line(&self, follower: EntityId, deed: &str, target: Option<EntityId>) -> Line {
        let room = Some(self.room_of(target.filter(|&it| self.exists(it)).unwrap_or(follower)));
        Line { owner: self.master(follower), room, deed: deed.to_owned(), target: self.as_target(target) }
    }

    fn as_target(&self, id: Option<EntityId>) -> Option<Target> {
        id.map(|id| Target { id, owner: self.followers.get(id).map(|role| role.owner) })
    }

    fn add_to(&mut self, line: Line, follower: EntityId, amount: i64) {
        let (doers, total) = self.tally.lines.entry(line).or_default();
        doers.insert(follower);
        *total += amount;
    }

    pub(crate) fn tally_action(
        &mut self,
        follower: EntityId,
        deed: &str,
        target: Option<EntityId>,
        amount: i64,
    ) {
        self.add_to(self.line(follower, deed, target), follower, amount);
    }

    pub(super) fn note_order(&mut self, follower: EntityId, deed: &str, target: Option<EntityId>) {
        self.add_to(Line { room: None, ..self.line(follower, deed, target) }, follower, 0);
    }

    /// All the harm that the follower does in `work` is told as this deed.
    pub(super) fn as_one_action(
        &mut self,
        follower: EntityId,
        deed: &str,
        target: Option<EntityId>,
        work: impl FnOnce(&mut World),
    ) {
        let line = self.line(follower, deed, target);
        self.add_to(line.clone(), follower, 0);
        let outer = self.tally.acting.replace((follower, line));
        work(self);
        self.tally.acting = outer;
    }

    /// Says whether the harm involves a follower, and so will be told in the tally.
    pub(crate) fn tally_harm(&mut self, victim: EntityId, harm: &Harm, lost: i64) -> bool {
        let acting = self.tally.acting.clone().filter(|&(follower, _)| Some(follower) == harm.by);
        match (harm.by.filter(|&by| self.is_follower(by)), acting) {
            (Some(follower), Some((_, line))) => self.add_to(line, follower, lost),
            (Some(follower), None) if harm.blow || lost > 0 => self.tally_action(
                follower,
                if harm.blow { "hit|hits {target}" } else { "hurt|hurts {target}" },
                Some(victim),
                lost,
            ),
            (Some(_), None) => {}
            _ if !self.is_follower(victim) => return false,
            _ if lost == 0 => {}
            _ => {
                let deed = if harm.by.is_some() {
                    "take|takes {amount} from {target}"
                } else {
                    "take|takes {amount} damage"
                };
                self.add_to(
                    Line { target: self.as_target(harm.by), ..self.line(victim, deed, None) },
                    victim,
                    lost,
                );
            }
        }
        true
    }

    pub(crate) fn show_tally(&mut self) {
        if self.tally.lines.is_empty() {
            return;
        }
        for (line, (doers, amount)) in std::mem::take(&mut self.tally.lines) {
            let doers: Vec<_> = doers.into_iter().collect();
            let present =
                line.room.into_iter().flat_map(|room| self.players_in(room)).filter(|&it| it != line.owner);
            for viewer in present.chain([line.owner]).collect::<Vec<_>>() {
                let is_hurt = line.target.is_some_and(|it| it.id == viewer) || line.deed.starts_with("fall|");
                let style = if is_hurt {
                    Style::DANGER
                } else if viewer == line.owner {
                    Style::PLAIN
                } else {
                    Style::QUIET
                };
                self.tell_styled(viewer, style, &self.put_in_words(viewer, &line, &doers, amount));
            }
        }
    }

    fn put_in_words(&self, viewer: EntityId, line: &Line, doers: &[EntityId], amount: i64) -> String {
        let (verbs, rest) = line.deed.split_once(' ').unwrap_or((&line.deed, ""));
        let (many, one) = verbs.split_once('|').unwrap_or((verbs, verbs));
        let target = match line.target {
            Some(target) if target.id == viewer => "you".into(),
            Some(Target { id, owner: Some(owner) }) => {
                format!("{} {}", self.whose(viewer, owner), self.name(id).without_article())
            }
            Some(target) => self.far_name(viewer, target.id),
            None => String::new(),
        };
        let ending = match amount {
            0 if line.deed.starts_with("hit|") => " to no effect".into(),
            _ if amount == 0 || rest.contains("{amount}") => String::new(),
            _ => format!(" for {amount}"),
        };
        let rest = rest.replace("{amount}", &amount.to_string()).replace("{target}", &target);
        let afar = if line.room.is_some_and(|room| room != self.room_of(viewer)) { "afar, " } else { "" };
        let whose = self.whose(viewer, line.owner);
        let kinds = self.count_kinds(doers, false);
        let sentence = format!("{afar}{whose} {kinds} {} {rest}", if doers.len() == 1 { one } else { many });
        capitalised(&format!("{}{ending}.", sentence.trim_end()))
    }

    pub(crate) fn whose(&self, viewer: EntityId, owner: EntityId) -> String {
        if viewer == owner { "your".into() } else { format!("{}'s", self.far_name(viewer, owner)) }
    }

    /// "3 rats and a bat", or with no articles "3 rats and bat" but "rat" alone.
    pub(crate) fn count_kinds(&self, monsters: &[EntityId], with_articles: bool) -> String {
        let mut kinds = IndexMap::<_, (EntityId, usize)>::new();
        monsters.iter().for_each(|&it| kinds.entry(self.name(it).as_str()).or_insert((it, 0)).1 += 1);
        let in_words = |&(monster, count): &(EntityId, usize)| {
            let name = self.name(monster);
            let plural = self.monster_definition(monster).and_then(|it| it.plural.as_ref());
            match (count, plural) {
                (1, _) => if with_articles { name.as_str() } else { name.without_article() }.to_owned(),
                (_, Some(plural)) => format!("{count} {plural}"),
                _ => format!("{count} {}s", name.without_article()),
            }
        };
        listed(&kinds.values().map(in_words).collect::<Vec<_>>())
    }
}
