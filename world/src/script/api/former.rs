//! The calls that version 0.1.0 had for the rules of one game. Each is one line over today's, and is not in the manual.

use super::Api;
use crate::script::values::{Integer, Item, Living, Player};

pub(in crate::script) const HEADING: &str = "Former calls";

pub(super) fn methods(api: &mut Api) {
    api.add("would_spoil(armour: Thing): boolean", "Use `:objection`.", |world, (Player(id), Item(item))| {
        Ok(world.objection_to(id, world.items[item].definition).is_some())
    });
    api.add("is_mechanical(): boolean", "Use `:has_tag`.", |world, Living(id)| {
        Ok(world.has_tag(id, "mechanical"))
    });
    api.add("repair(hp: number): ()", "Use `:restore`.", |world, (Living(id), Integer(hp))| {
        if world.has_tag(id, "mechanical") {
            world.change_points(id, world.content.hp(), hp.max(0));
        }
        Ok(())
    });
}
