//! Commands that need rights. Each use goes to the host's audit log.

use super::{Access, Command, command};
use crate::rules::message::Outcome;
use magesoul_state::EntityId;

use crate::rules::society::REPORTS;
use crate::{Request, World};

/// A command that the host carries out, since it owns accounts and connections.
macro_rules! for_host {
    ($name:literal $usage:literal, $help:literal) => {
        command(concat!($name, " ", $usage), |world, id, words| pass_to_host(world, id, $name, words), $help)
            .free_text()
            .only_for(Access::Admin)
    };
}

pub(super) const COMMANDS: &[Command] = &super::anywhere([
    command(
        "reports [NUMBER|delete NUMBER]",
        |world, id, words| world.handle_letters(id, REPORTS, words),
        "Lists, reads or deletes players' bug, typo and idea reports.",
    )
    .only_for(Access::Admin),
    for_host!("grant" "PLAYER builder|admin [PACK]", "Gives a player rights."),
    for_host!("revoke" "PLAYER builder|admin [PACK]", "Takes rights away."),
    for_host!("announce" "WORDS", "Tells everyone who is playing."),
    for_host!("kick" "PLAYER [REASON]", "Puts a player out of the game, saved. They may come back."),
    for_host!("mute" "PLAYER TIME [REASON]", "Silences a player for a time such as `30m` or `2d`."),
    for_host!("unmute" "PLAYER", "Ends a mute."),
    for_host!("ban" "PLAYER|ADDRESS TIME|forever [REASON]", "Keeps out a player, an address, or a range such as `203.0.113.0/24`."),
    for_host!("unban" "PLAYER|ADDRESS", "Ends a ban."),
    for_host!("bans" "", "Lists the bans in force."),
    for_host!("connections" "", "Lists who is playing, and from which address."),
    for_host!("doors" "open|close [REASON]", "Closes the game to everyone but admins, or opens it again. Those inside stay."),
    for_host!("shutdown" "now|TIME|cancel [REASON]", "Saves and stops the server, with warnings as the time runs out."),
    for_host!("restart" "", "Restarts into the binary now on disk, keeping everyone connected."),
    for_host!("backup" "", "Makes a backup now, among the scheduled ones."),
]);

fn pass_to_host(world: &mut World, id: EntityId, verb: &str, words: &str) -> Outcome {
    let session = world.clients[id].session.ok_or("You have no link.")?;
    world.request(Request::Admin {
        session,
        by: world.name(id).to_string(),
        line: format!("{verb} {words}"),
    });
    Ok(())
}
