//! What a failed handler leaves of its changes to sheets and volumes: nothing.

use magesoul_content::PackSource;
use magesoul_world::play::Script;

use crate::support::{load, play};

const BARN: &str = r#"
    [rooms.barn]
    name = "A barn"
    text = "Dry."
    realm = "barn"
    exits.out = { to = "town:square", back = "barn" }
    [realms.barn]
    name = "the Barn"
    script = "barn"
    sheet = { eggs = 0 }
    commands.lay.help = "Works."
    commands.slip.help = "Fails."
    commands.nest.help = "Sets off one that fails."
    commands.count.help = "Tells all."
"#;

const SCRIPT: &str = r##"
    local function lay(player)
        local loft = player:volume("loft")
        player:sheet().eggs += 1
        table.insert(loft.shelf.eggs, "egg")
        loft.floor:set(#loft.shelf.eggs, 0, "o")
    end
    on.arrive(function(event)
        if not event.self:sheet() then
            event.self:new_sheet()
            event.self:set_volume("loft", { shelf = { eggs = {} }, floor = game.new_grid(20, 1, ".") })
        end
    end)
    on.verb("lay", function(event) lay(event.self) end)
    on.verb("slip", function(event)
        local player = event.self
        SLIP
        error("slipped")
    end)
    on.verb("nest", function(event)
        local sheet, shelf = event.self:sheet(), event.self:volume("loft").shelf
        lay(event.self)
        event.self:force("slip")
        sheet.eggs += 1
        table.insert(shelf.eggs, "egg")
        event.self:volume("loft").floor:set(#shelf.eggs, 0, "o")
    end)
    on.verb("count", function(event)
        local player = event.self
        local loft = player:volume("loft")
        local cellar = if player:volume("cellar") then "a" else "no"
        player:tell(`{player:sheet().eggs} {#loft.shelf.eggs} {#loft.floor:find("o")}, {cellar} cellar`)
    end)
"##;

const SLIPS: [&str; 9] = [
    "lay(player)",
    "lay(player) player:volume('loft').shelf = nil",
    "lay(player) player:set_volume('loft', nil)",
    "player:set_volume('loft', {}) player:set_volume('cellar', {})",
    "lay(player) player:new_sheet() player:set_volume('loft', {})",
    "game.end_sheet(player:name())",
    "player:force('lay')",
    "lay(player) while true do end",
    "lay(player) local loft = player:volume('loft') while true do loft[#loft + 1] = string.rep('x', 1e6) .. #loft end",
];

fn farmer(slip: &str) -> Script {
    let script = SCRIPT.replace("SLIP", slip);
    let files =
        [("pack.toml", "name = 'barn'\ndepends = ['town']"), ("barn.toml", BARN), ("barn.luau", &script)];
    let mut script = Script::new(load(&[PackSource::new("barn", &files)]), 1).unwrap();
    play(&mut script, "@player Ada room=barn:barn");
    script
}

/// No cut comes between the commands of one line.
fn expect_eggs_after(line: &str, slip: &str, eggs: usize) {
    let mut script = farmer(slip);
    script.stage.send("Ada", line).unwrap();
    assert_eq!(std::mem::take(&mut script.stage.reports).len(), 1, "{slip}");
    let count = format!("{eggs} {eggs} {eggs}, no cellar\n");
    assert_eq!(script.stage.send("Ada", "count").unwrap(), count, "{slip}");
    play(&mut script, "@restart");
    assert_eq!(script.stage.send("Ada", "count").unwrap(), count, "after a restart: {slip}");
    assert_eq!(script.stage.store().keys().filter(|key| key.contains("volume")).count(), 1, "{slip}");
}

#[test]
fn a_failed_handler_leaves_the_sheet_and_its_volumes_as_they_were_saved() {
    for slip in SLIPS {
        expect_eggs_after("slip", slip, 0);
    }
}

#[test]
fn what_earlier_handlers_did_stays_though_it_was_not_yet_saved() {
    for slip in SLIPS {
        expect_eggs_after("lay;lay;slip;lay", slip, 3);
    }
}

#[test]
fn a_handler_keeps_its_own_changes_when_one_that_it_set_off_fails() {
    for slip in SLIPS {
        expect_eggs_after("lay;nest", slip, 3);
    }
}

#[test]
fn a_failed_eval_changes_no_sheet() {
    play(
        &mut farmer(""),
        "@set Ada rights=admin
        Ada> eval me:sheet().eggs = 7 error('no')
        Ada< Error: no
        @expect Ada sheet.eggs=0",
    );
}
