//! Sheets, menus and scoreboards.

use mlua::Error;

use super::super::values::{Data, Player, Words};
use super::{Api, find, things};
use crate::Millis;
use crate::rules::message::capitalised;
use magesoul_state::Score;

const MAX_SCORE_TEXT: usize = 200;

pub(super) fn functions(api: &mut Api) {
    api.add(
        "sheet(name: string): any",
        "The sheet that this character has in the pack's realm, playing or not, or `nil`.",
        |world, Words(name)| world.open_sheet(&name.to_lowercase()),
    );
    api.add(
        "end_sheet(name: string): ()",
        "Deletes this character's sheet, with its volumes.",
        |world, Words(name)| world.end_sheet(&name.to_lowercase()),
    );
    api.add(
        "sheets(idle: number?): { string }",
        "The names of all who have a sheet, or of those who have not played it for `idle` real seconds.",
        |world, idle: Option<f64>| {
            let owners = world.sheet_owners(world.running_realm()?, (idle.unwrap_or(0.0) * 1000.0) as Millis);
            Ok(owners.map(capitalised).collect::<Vec<_>>())
        },
    );
    api.add("visitors(): { Thing }", "Everyone in the pack's realm, by name.", |world, ()| {
        let realm = Some(world.running_realm()?);
        things(
            world
                .online
                .values()
                .copied()
                .filter(|&id| world.players[id].realm == realm && world.realm_id(id) == realm),
        )
    });
    api.add(
        "record_score(scoreboard: string, name: string, score: number, text: string): number?",
        "Offers a score, and returns its place if it is good enough to be kept.",
        |world, (Words(board), Words(name), score, Words(text)): (_, _, f64, _)| {
            if name.len() + text.len() > MAX_SCORE_TEXT {
                return Err(Error::runtime(format!(
                    "a score's name and text may be {MAX_SCORE_TEXT} bytes at most"
                )));
            }
            let board = find(world, |content| &content.scoreboards, &board)?;
            Ok(world.record_score(board, Score { name, score: score.floor() as i64, text }))
        },
    );
    api.add(
        "forget_scores(scoreboard: string, name: string): ()",
        "Takes all of one name's entries off a scoreboard, in any letter case.",
        |world, (Words(board), Words(name))| {
            let board = find(world, |content| &content.scoreboards, &board)?;
            let key = world.content.scoreboards.name(board).to_owned();
            world
                .state
                .scores
                .get_or_default(key)
                .retain(|entry| entry.name.to_lowercase() != name.to_lowercase());
            Ok(())
        },
    );
    api.add(
        "scores(scoreboard: string): { Score }",
        "A scoreboard's entries, best first.",
        |world, Words(board)| {
            let scores = world.scores(find(world, |content| &content.scoreboards, &board)?);
            let entry =
                |it: &Score| serde_json::json!({ "name": it.name, "score": it.score, "text": it.text });
            Ok(Data(scores.iter().map(entry).collect()))
        },
    );
}

pub(super) fn methods(api: &mut Api) {
    api.add(
        "sheet(): any",
        "Their sheet in the pack's realm, or `nil`. Changes to the table are saved when the handler ends or waits, and after that it cannot be changed.",
        |world, Player(id)| world.open_sheet(&world.players[id].key.clone()),
    );
    api.add(
        "new_sheet(): any",
        "Gives them a sheet of first values, in place of any other.",
        |world, Player(id)| world.new_sheet(&world.players[id].key.clone()),
    );
    api.add(
        "volume(name: string): any",
        "A large part of their sheet, as a live table, or `nil`. Ask for it in each handler that changes it.",
        |world, (Player(id), Words(name))| world.open_volume(id, &name),
    );
    api.add(
        "set_volume(name: string, volume: any): ()",
        "Makes a table of plain data and grids one of their sheet's volumes, or with `nil` deletes one.",
        |world, (Player(id), Words(name), table)| world.set_volume(id, &name, table),
    );
    api.add("realm(): string?", "The `pack:name` of the realm that they are in.", |world, Player(id)| {
        Ok(world.realm_id(id).map(|realm| world.content.realms.name(realm).to_owned()))
    });
    api.add(
        "ask(question: string, menu: string): ()",
        "Asks a question that a menu's choices answer. It is shown when the handler ends, and again whenever they look or come back, until that menu closes.",
        |world, (Player(id), Words(question), Words(menu))| {
            let menu = find(world, |content| &content.menus, &menu)?;
            world.ask_with_menu(id, question, menu);
            Ok(())
        },
    );
    api.add(
        "open_menu(menu: string): ()",
        "Opens a menu in place of any other, as `:ask` does with no question. It closes if they walk off or leave the realm.",
        |world, (Player(id), Words(menu))| {
            let menu = find(world, |content| &content.menus, &menu)?;
            world.set_menu(id, Some(menu));
            Ok(())
        },
    );
    api.add("close_menu(): ()", "Closes their menu.", |world, Player(id)| {
        world.set_menu(id, None);
        Ok(())
    });
    api.add(
        "expect_number(choice: string): ()",
        "Call it on showing a numbered list. A line that begins with a number is then typed after this choice, such as `buy` or `buy rope`.",
        |world, (Player(id), Words(choice))| {
            world.state.players[id].number_goes_to = Some(choice);
            Ok(())
        },
    );
    api.add("menu(): string?", "The `pack:name` of their open menu.", |world, Player(id)| {
        Ok(world.menu(id).map(|menu| world.content.menus.name(menu).to_owned()))
    });
}
