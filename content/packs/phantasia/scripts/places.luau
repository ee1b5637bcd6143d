--!strict
-- Keeping a player in the room that their sheet says, and what they find on landing.

local council = require("scripts/council")
local crown = require("scripts/crown")
local hero = require("scripts/hero")
local land = require("scripts/land")
local views = require("scripts/views")
local words = require("scripts/words")

local places = {}

local function room_for(player: Thing, sheet: Sheet?): Thing
    if not sheet or not hero.is_kept(sheet) then
        return game.room("threshold")
    elseif sheet.rank == "valar" or sheet.cloaked then
        return game.instance("shelter", player:id())
    elseif sheet.chamber > 0 then
        return game.instance("shelter", `chamber {sheet.chamber}`)
    end
    return game.instance(
        if sheet.trade or land.is_throne(sheet) then "shelter" else "plain",
        words.spot(sheet.x, sheet.y)
    )
end

-- Says whether they had to be moved, which shows them the place.
function places.settle(player: Thing, sheet: Sheet?): boolean
    local room = room_for(player, sheet)
    local is_elsewhere = player:room() ~= room
    if is_elsewhere then
        player:move_to(room)
    end
    return is_elsewhere
end

-- A void or the guards may move the hero on, and then another landing is due.
local function discover(player: Thing, sheet: Sheet)
    if sheet.rank == "valar" or sheet.chamber > 0 or crown.spring_void(player, sheet) then
        return
    end
    local chamber = land.wormhole(sheet)
    if sheet.x == 0 and sheet.y == 0 then
        crown.claim(player, sheet)
    elseif chamber then
        sheet.chamber, sheet.cloaked = chamber, false
        words.say(player, "The ground opens, and you slide into a wormhole.", "magic")
    elseif not sheet.cloaked then
        council.search_spot(player, sheet)
        sheet.trade = if land.post(sheet) and sheet.rank ~= "valar" then { post = land.post(sheet) } else nil
    end
end

function places.land(player: Thing, sheet: Sheet)
    discover(player, sheet)
    if not (sheet.due and sheet.due.landing) and not places.settle(player, sheet) then
        views.place(player, sheet, true)
    end
end

function places.leave(player: Thing)
    player:tell("You step back through the arch.")
    player:move_to(game.room("arch"))
end

return places
