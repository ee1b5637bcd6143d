//! What the page is told of a draft: its files, definitions, map and problems, and what its fields may name.

use std::collections::{BTreeMap, BTreeSet};

use magesoul_content::schema::{self, Definition};
use magesoul_content::{Catalog, Content, Id, Loaded, PackId, edit, map_cells};
use serde_json::{Value, json};

use super::desk::Desk;
use super::{Answer, Call, Studio, locked, no_answer};

/// More would not be read, and a slip in a large pack can cause thousands.
const MOST_PROBLEMS: usize = 200;

/// What does not change while the program runs.
pub(super) fn reference() -> Value {
    json!({
        "data": schema::data_schema(),
        "manifest": schema::manifest_schema(),
        "sections": schema::SECTIONS,
        "calls": magesoul_world::script_calls(),
    })
}

/// The path inside the pack, if the file is one of those with these labels.
fn inside<'a>(file: &'a str, labels: &[String]) -> Option<&'a str> {
    labels.iter().find_map(|label| file.strip_prefix(label)?.strip_prefix('/'))
}

impl Desk {
    fn labels(&self) -> Vec<String> {
        self.shelf.layers().iter().map(|layer| layer.label.clone()).collect()
    }

    /// Each is as `check --json` gives it. Another pack's are kept only if they would stop a publish.
    pub(super) fn own_problems(&self, problems: impl IntoIterator<Item = Value>) -> Vec<Value> {
        let labels = self.labels();
        let mut kept: Vec<_> = (problems.into_iter())
            .filter_map(|mut problem| {
                problem["path"] = problem["file"].as_str().and_then(|file| inside(file, &labels)).into();
                if problem["path"].is_null() {
                    problem["source"].take();
                }
                (problem["severity"] == "error" || !problem["path"].is_null()).then_some(problem)
            })
            .collect();
        kept.sort_by_key(|problem| problem["severity"] != "error");
        kept.truncate(MOST_PROBLEMS);
        kept
    }
}

/// Reads the loaded game from inside one pack, where its own ids are bare.
struct Viewpoint<'a> {
    content: &'a Content,
    pack: PackId,
    prefix: String,
}

impl Viewpoint<'_> {
    fn id<T: Definition + 'static>(&self, id: Id<T>) -> &str {
        self.shortened(T::catalog(self.content).name(id))
    }

    fn shortened<'a>(&self, name: &'a str) -> &'a str {
        name.strip_prefix(&self.prefix).unwrap_or(name)
    }

    fn rooms(&self) -> Vec<Value> {
        let rooms = &self.content.rooms;
        let cells = map_cells(self.content, self.pack);
        let describe = |(&id, cell): (&Id<schema::Room>, _)| {
            let room = &rooms[id];
            let is_own = rooms.pack(id) == self.pack;
            let shown = room.exits.iter().filter(|(_, exit)| is_own || rooms.pack(exit.to) == self.pack);
            let exits = shown.map(|(way, exit)| {
                let door = exit.door.map(|door| self.id(door));
                json!({ "way": way, "to": self.id(exit.to), "back": exit.back, "door": door, "hidden": exit.hidden })
            });
            json!({
                "id": self.id(id),
                "name": room.name.as_str(),
                "cell": cell,
                "is_own": is_own,
                "has_shop": room.shop.is_some(),
                "exits": Vec::from_iter(exits),
                "monsters": Vec::from_iter(room.monsters.iter().map(|&monster| self.id(monster))),
                "items": Vec::from_iter(room.items.iter().map(|&item| self.id(item))),
            })
        };
        cells.iter().map(describe).collect()
    }

    fn named<T: Definition + 'static>(
        &self,
        catalog: &Catalog<T>,
        name: impl Fn(&T) -> &str,
    ) -> Vec<(String, String)> {
        catalog.iter().map(|(id, it)| (self.id(id).to_owned(), name(it).to_owned())).collect()
    }

    /// For each section, every id with what players call it.
    fn choices(&self) -> BTreeMap<&str, Vec<(String, String)>> {
        let content = self.content;
        let mut choices = BTreeMap::<_, Vec<_>>::new();
        for found in content.definitions() {
            choices
                .entry(found.section)
                .or_default()
                .push((self.shortened(found.name).into(), String::new()));
        }
        let steps = content.quests.iter().flat_map(|(id, quest)| {
            quest.steps.iter().map(move |step| (format!("{}/{}", self.id(id), step.id), quest.name.clone()))
        });
        choices.extend([
            ("rooms", self.named(&content.rooms, |it| it.name.as_str())),
            ("items", self.named(&content.items, |it| it.name.as_str())),
            ("monsters", self.named(&content.monsters, |it| it.name.as_str())),
            ("doors", self.named(&content.doors, |it| it.name.as_str())),
            ("quests", self.named(&content.quests, |it| &it.name)),
            ("steps", steps.collect()),
            ("scripts", self.scripts()),
        ]);
        choices
    }

    /// Its own, and the behaviours that other packs offer, each with its opening comment.
    fn scripts(&self) -> Vec<(String, String)> {
        let modules = self.content.packs.iter().enumerate().flat_map(|(id, pack)| {
            let offered =
                pack.modules.iter().filter(move |(it, _)| id == self.pack || it.starts_with("behaviours/"));
            offered.map(|(module, source)| {
                let comment = source.lines().skip_while(|line| line.starts_with("--!"));
                let comment: Vec<_> =
                    comment.map_while(|line| line.strip_prefix("--")).map(str::trim).collect();
                (self.shortened(&format!("{}:{module}", pack.manifest.name)).to_owned(), comment.join(" "))
            })
        });
        modules.collect()
    }

    fn to_json(&self) -> Value {
        let content = self.content;
        let directions = (content.directions.iter()).map(
            |(_, compass)| json!({ "way": compass.way, "opposite": compass.opposite, "step": compass.step }),
        );
        let sees = &content.packs[self.pack].sees;
        let unseen = content.packs.iter().enumerate().filter(|(id, _)| !sees.contains(id));
        json!({
            "rooms": self.rooms(),
            "directions": Vec::from_iter(directions),
            "choices": self.choices(),
            "unseen_packs": Vec::from_iter(unseen.map(|(_, pack)| &pack.manifest.name)),
        })
    }
}

impl Studio {
    pub(super) fn load(&self, desk: &Desk) -> Loaded {
        magesoul_content::load_despite_errors(&desk.shelf.sources(), &self.host.language().code)
    }

    pub(super) fn view(&self, call: &Call) -> Answer {
        Ok(self.view_of(&self.desk(call)?))
    }

    pub(super) fn view_of(&self, desk: &Desk) -> Value {
        let pack = &desk.shelf.pack;
        let Loaded { content, problems } = self.load(desk);
        let game = content.as_ref().and_then(|content| {
            Some(Viewpoint { content, pack: content.pack_named(pack)?, prefix: format!("{pack}:") }.to_json())
        });
        let layers = desk.shelf.layers();
        let paths: BTreeSet<_> = layers.iter().flat_map(|layer| layer.files.keys()).collect();
        let read_only = paths.iter().filter(|path| desk.is_read_only(path));
        json!({
            "pack": pack,
            "is_new": desk.shelf.is_new,
            "files": paths,
            "read_only": Vec::from_iter(read_only),
            "changed": Vec::from_iter(desk.draft().0.keys()),
            "conflicts": Vec::from_iter(desk.conflicts.keys()),
            "can_undo": locked(&self.steps).has_any(desk),
            "headings": edit::headings(pack, &layers),
            "game": game,
            "problems": desk.own_problems(problems.iter().map(|problem| problem.to_json())),
        })
    }

    /// Who is in the pack's rooms, and what its scripts have lately got wrong.
    pub(super) async fn live(&self, call: Call) -> Answer {
        let pack = call.pack;
        let report = self.host.call(move |host| {
            let content = host.content();
            let prefix = format!("{pack}:");
            let players = host.players().into_iter().filter_map(|player| {
                Some(json!({ "name": player.name, "room": player.room.strip_prefix(&prefix)? }))
            });
            let own = content.pack_named(&pack).map(|pack| &content.packs[pack]);
            let faults = host.faults().filter_map(|(time, report)| {
                let (file, rest) = report.split_once(".luau:")?;
                let is_it = |module: &&String| own.is_some_and(|it| it.module_file(module) == format!("{file}.luau"));
                let module = own?.modules.keys().filter(|module| file.ends_with(*module)).find(is_it)?;
                let (line, message) = rest.split_once(": ")?;
                let line: usize = line.parse().ok()?;
                Some(json!({ "time": time, "path": format!("{module}.luau"), "line": line, "message": message }))
            });
            json!({ "players": Vec::from_iter(players), "faults": Vec::from_iter(faults) })
        });
        report.await.ok_or_else(no_answer)
    }
}
