--!strict
-- The end of a hero, and the two things that can put it off.

local hero = require("scripts/hero")
local land = require("scripts/land")
local words = require("scripts/words")

local function spare_valar(player: Thing, sheet: Sheet)
    sheet.lives -= 1
    hero.refresh(sheet)
    if sheet.lives > 0 then
        words.say(player, `You fall, and rise again. Lives left: {sheet.lives}.`, "danger")
        return
    end
    sheet.rank, sheet.sword, sheet.quicksilver = "ex-valar", 0, 0
    sheet.brains = sheet.level // tables.council.ex_valar_levels_per_brain
    game.set("valar", nil)
    hero.announce(
        player,
        `{player:name()} has spent the last life of a valar, and is cast down from Valhala.`
    )
    land.owe(sheet, "landing")
end

local function spare_by_ring(player: Thing, sheet: Sheet)
    sheet.energy = 1 + sheet.max_energy / tables.rings.rescue_share
    sheet.ring, sheet.crowns = nil, math.max(0, sheet.crowns - 1)
    words.say(player, "Your ring snatches you from death, and crumbles.", "magic")
end

local function bury(player: Thing, sheet: Sheet, doom: any)
    local name = player:name()
    local epitaph = `{name}, a level {words.figure(sheet.level)} {hero.style(sheet)}, {doom.cause}`
    hero.record(name, sheet, doom.cause)
    if sheet.rank == "king" or sheet.rank == "valar" then
        game.set(sheet.rank, nil)
    end
    if doom.retired then
        words.say(player, "There is nothing left for you to prove. Your hero retires in glory.", "good")
    else
        game.set("last_dead", epitaph)
        words.say(
            player,
            `Your hero is dead: {doom.cause}. You yourself are unharmed, and may begin another.`,
            "danger"
        )
    end
    if sheet.ring and sheet.ring.cursed then
        game.set("ring_victim", name)
        words.say(player, "The ring keeps what is left of you. A monster now bears your name.")
    end
    game.end_sheet(name)
    if sheet.level > 0 then
        hero.announce(player, `News: {epitaph}.`)
    end
end

-- Says whether the hero lives on.
return function(player: Thing, sheet: Sheet): boolean
    local doom, is_guarded = sheet.doom, sheet.encounter and sheet.encounter.ring and sheet.ring
    sheet.doom, sheet.foe, sheet.encounter, sheet.question = nil, nil, nil, nil
    player:hold_until_saved()
    if not doom.final and sheet.rank == "valar" then
        spare_valar(player, sheet)
    elseif not doom.final and is_guarded and not sheet.ring.cursed then
        spare_by_ring(player, sheet)
    else
        bury(player, sheet, doom)
        return false
    end
    return true
end
