//! Commands that need rights. Each use goes to the host's audit log.

use magesoul_state::EntityId;

use super::{Access, Builtin, command};
use crate::rules::message::Outcome;
use crate::rules::society::REPORTS;
use crate::{Request, World};

/// A command that the host carries out, since it owns accounts and connections.
macro_rules! for_host {
    ($name:literal) => {
        command($name, |world, id, words| pass_to_host(world, id, $name, words))
            .free_text()
            .only_for(Access::Admin)
    };
}

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("reports", |world, id, words| world.handle_letters(id, REPORTS, words)).only_for(Access::Admin),
    for_host!("grant"),
    for_host!("revoke"),
    for_host!("announce"),
    for_host!("kick"),
    for_host!("mute"),
    for_host!("unmute"),
    for_host!("ban"),
    for_host!("unban"),
    for_host!("bans"),
    for_host!("connections"),
    for_host!("doors"),
    for_host!("shutdown"),
    for_host!("restart"),
    for_host!("backup"),
    for_host!("rename"),
    for_host!("trace"),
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
