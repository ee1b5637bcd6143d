//! Marks and flags, which scripts share with reactions and `when`.

use mlua::Error;

use super::super::values::{Delay, Living, Words};
use super::Api;
use crate::World;

const MAX_NAME_BYTES: usize = 200;
/// The most marks on one living thing, and the most flags.
const MAX_NOTES: usize = 10_000;

/// `name` as the running script's pack would write it in TOML.
fn full_name(world: &World, name: &str) -> String {
    world.content.packs[world.current_script().1].qualify(name)
}

fn has_room(name: &str, count: usize) -> mlua::Result<()> {
    if name.len() > MAX_NAME_BYTES || count >= MAX_NOTES {
        return Err(Error::runtime(format!(
            "there may be {MAX_NOTES} at most, with names of up to {MAX_NAME_BYTES} bytes"
        )));
    }
    Ok(())
}

pub(super) fn methods(api: &mut Api) {
    api.add(
        "has_mark(mark: string): boolean",
        "Whether a player or monster has this mark, from a reaction or a script.",
        |world, (Living(id), Words(mark))| Ok(world.has_mark(id, &full_name(world, &mark))),
    );
    api.add(
        "mark(mark: string, seconds: number?): ()",
        "Gives it a mark, which `when.marked` reads. Without `seconds` it lasts for good.",
        |world, (Living(id), Words(mark), time): (_, _, Option<Delay>)| {
            has_room(&mark, world.livings[id].marks.len())?;
            world.add_mark(id, full_name(world, &mark), time.map(|time| time.0));
            Ok(())
        },
    );
    api.add("unmark(mark: string): ()", "Takes a mark away.", |world, (Living(id), Words(mark))| {
        world.remove_mark(id, &full_name(world, &mark));
        Ok(())
    });
}

pub(super) fn functions(api: &mut Api) {
    api.add(
        "has_flag(flag: string): boolean",
        "Whether a reaction or a script has set this flag on the world.",
        |world, Words(flag)| Ok(world.has_flag(&full_name(world, &flag))),
    );
    api.add(
        "flag(flag: string, seconds: number?): ()",
        "Sets a flag, which `when.flagged` reads. Without `seconds` it lasts for good.",
        |world, (Words(flag), time): (_, Option<Delay>)| {
            has_room(&flag, world.flags.count())?;
            world.set_flag(full_name(world, &flag), time.map(|time| time.0));
            Ok(())
        },
    );
    api.add("unflag(flag: string): ()", "Clears a flag.", |world, Words(flag)| {
        let flag = full_name(world, &flag);
        world.state.flags.remove(&flag);
        Ok(())
    });
}
