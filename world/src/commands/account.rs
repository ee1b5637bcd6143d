//! Saving, leaving, and the account itself.

use magesoul_content::message;
use magesoul_protocol::Dialogue;
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, refuse};

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("save", save).private(),
    command("quit", quit).deliberate(),
    command("password", |world, id, _| converse(world, id, Dialogue::ChangePassword)).secret(),
    command("recovery", |world, id, _| converse(world, id, Dialogue::RecoveryCode)).secret(),
    command("sshkeys", |world, id, _| converse(world, id, Dialogue::SshKeys)).secret(),
    command("delete", delete).secret(),
]);

fn save(world: &mut World, id: EntityId, _: &str) -> Outcome {
    world.state.hurry_entity(id);
    world.hold_until_saved(id, Some(message!("account.saved")));
    Ok(())
}

fn needs_peace(world: &World, id: EntityId) -> Outcome {
    if world.is_fighting(id) { refuse!("account.not_in_a_fight") } else { world.may_leave_menu(id) }
}

fn quit(world: &mut World, id: EntityId, _: &str) -> Outcome {
    needs_peace(world, id)?;
    world.quit(id);
    Ok(())
}

fn converse(world: &mut World, id: EntityId, dialogue: Dialogue) -> Outcome {
    needs_peace(world, id)?;
    world.begin_dialogue(id, dialogue);
    Ok(())
}

fn delete(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if !words.is_empty()
        && !world.is_word("character", words)
        && words.to_lowercase() != world.players[id].key
    {
        refuse!("account.delete_alone");
    }
    converse(world, id, Dialogue::DeleteCharacter)
}
