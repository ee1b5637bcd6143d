//! What the world is made of, for scripts that make work out of every pack's areas.

use mlua::Error;
use serde_json::json;

use super::super::values::{Data, Words};
use super::Api;

pub(super) fn functions(api: &mut Api) {
    api.add("areas(): { AreaFacts }", "Every pack that has a `title` and `levels`.", |world, ()| {
        let areas = world.content.packs.iter().filter_map(|pack| {
            let (low, high) = pack.manifest.levels?;
            Some(json!({ "pack": pack.manifest.name, "title": pack.manifest.title.as_ref()?, "low": low, "high": high }))
        });
        Ok(Data(areas.collect()))
    });
    api.add(
        "residents(pack: string): { Resident }",
        "Each kind of monster that a pack's rooms restock, with how many there are and the first room that has one. Story rooms are left out.",
        |world, Words(name)| {
            let content = &world.content;
            let pack = content.packs.iter().position(|pack| pack.manifest.name == name);
            let pack = pack.ok_or_else(|| Error::runtime(format!("there is no pack `{name}`")))?;
            let residents = content.residents(pack).iter().map(|(&kind, &(room, count))| {
                let monster = &content.monsters[kind];
                json!({
                    "id": content.monsters.name(kind),
                    "name": monster.name.as_str(),
                    "level": monster.level,
                    "count": count,
                    "room": content.rooms.name(room),
                    "peaceful": monster.peaceful,
                    "hidden": monster.hidden || monster.effects.iter().any(|&effect| content.effects[effect].hides),
                    "phases": monster.phases.len(),
                })
            });
            Ok(Data(residents.collect()))
        },
    );
}
