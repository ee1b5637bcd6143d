//! Gathering what followers do and suffer in one task, so that thirty of them take a few lines.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};
use magesoul_content::language::{Language, Value};
use magesoul_content::message;
use magesoul_content::values::Name;
use magesoul_protocol::{Style, Template, Text};
use magesoul_state::EntityId;

use crate::World;
use crate::rules::combat::Harm;

/// What followers are seen to do. The harm that it does is added at the end, unless `{amount}` gives that a place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    /// One of the engine's messages.
    Own(&'static str),
    /// A pack's, which begins with its verb for several and for one: "hit|hits {target}".
    Written(String),
}

impl Deed {
    pub const ARRIVES: Deed = Deed::Own("followers.arrives");
    pub const FADES: Deed = Deed::Own("followers.fades");
    pub const FALLS: Deed = Deed::Own("followers.falls");
    const HITS: Deed = Deed::Own("followers.hits");

    fn template<'a>(&self, language: &'a Language) -> Cow<'a, Template> {
        match self {
            Deed::Own(id) => Cow::Borrowed(language.template(id)),
            Deed::Written(deed) => {
                let (verbs, rest) = deed.split_at(deed.find([' ', '{']).unwrap_or(deed.len()));
                let source = verbs.split_once('|').map(|(many, one)| format!("{{count:{one}|{many}}}{rest}"));
                Cow::Owned(
                    Template::parse(source.as_ref().unwrap_or(deed))
                        .unwrap_or_else(|_| Template::literal(deed)),
                )
            }
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Line {
    owner: EntityId,
    /// Those in it read the line, as does the owner. With none, only the owner does.
    room: Option<EntityId>,
    deed: Deed,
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
    fn line(&self, follower: EntityId, deed: Deed, target: Option<EntityId>) -> Line {
        let room = Some(self.room_of(target.filter(|&it| self.exists(it)).unwrap_or(follower)));
        Line { owner: self.master(follower), room, deed, target: self.as_target(target) }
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
        deed: Deed,
        target: Option<EntityId>,
        amount: i64,
    ) {
        self.add_to(self.line(follower, deed, target), follower, amount);
    }

    pub(super) fn note_order(&mut self, follower: EntityId, deed: Deed, target: Option<EntityId>) {
        self.add_to(Line { room: None, ..self.line(follower, deed, target) }, follower, 0);
    }

    /// All the harm that the follower does in `work` is told as this deed.
    pub(super) fn as_one_action(
        &mut self,
        follower: EntityId,
        deed: Deed,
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
                if harm.blow { Deed::HITS } else { Deed::Own("followers.hurts") },
                Some(victim),
                lost,
            ),
            (Some(_), None) => {}
            _ if !self.is_follower(victim) => return false,
            _ if lost == 0 => {}
            _ => {
                let deed =
                    Deed::Own(if harm.by.is_some() { "followers.takes_from" } else { "followers.takes" });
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
                let is_hurt = line.target.is_some_and(|it| it.id == viewer) || line.deed == Deed::FALLS;
                let style = if is_hurt {
                    Style::DANGER
                } else if viewer == line.owner {
                    Style::PLAIN
                } else {
                    Style::QUIET
                };
                self.tell_styled(viewer, style, self.put_in_words(viewer, &line, &doers, amount));
            }
        }
    }

    fn put_in_words(&self, viewer: EntityId, line: &Line, doers: &[EntityId], amount: i64) -> Value {
        let target = match line.target {
            Some(Target { id, owner: Some(owner) }) if id != viewer => {
                message!(
                    "followers.follower_of",
                    owner = self.you_or_name(viewer, owner),
                    follower = self.name(id)
                )
            }
            Some(target) => self.you_or_name(viewer, target.id),
            None => Value::NOTHING,
        };
        let language = &self.content.language;
        let template = line.deed.template(language);
        let mut deed = Text::new();
        language.write(
            &mut deed,
            Style::PLAIN,
            &template,
            &[("count", doers.len().into()), ("amount", amount.into()), ("target", target)],
        );
        let deed = match amount {
            0 if line.deed == Deed::HITS => message!("followers.to_no_effect", deed),
            _ if amount == 0 || template.names("amount") => deed.into(),
            _ => message!("followers.for_amount", deed, amount),
        };
        let is_afar = line.room.is_some_and(|room| room != self.room_of(viewer));
        message!(
            if is_afar { "followers.deed_afar" } else { "followers.deed" },
            owner = self.you_or_name(viewer, line.owner),
            kinds = self.count_kinds(doers),
            deed
        )
    }

    pub(crate) fn you_or_name(&self, viewer: EntityId, other: EntityId) -> Value {
        if viewer == other { Value::You } else { self.far_name(viewer, other) }
    }

    /// "3 rats and a bat".
    pub(crate) fn count_kinds(&self, monsters: &[EntityId]) -> Value {
        let mut kinds = IndexMap::<_, (&Name, i64)>::new();
        for name in monsters.iter().map(|&monster| self.name(monster)) {
            kinds.entry(name.as_str()).or_insert((name, 0)).1 += 1;
        }
        Value::all(
            kinds.into_values().map(|(name, count)| {
                if count == 1 { name.into() } else { Value::Counted(count, name.clone()) }
            }),
        )
    }
}
