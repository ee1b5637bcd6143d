--!strict
-- Deleting the heroes that nobody plays.

local hero = require("scripts/hero")
local words = require("scripts/words")

local DAY = 24 * 60 * 60
local MOST_DAYS = 36500
-- A long roster must not make one handler run away.
local MOST_AT_ONCE = 200

local purge = {}

-- Returns how many were deleted.
local function delete_idle(days: number): number
    local deleted = 0
    for _, name in game.sheets(days * DAY) do
        if not hero.playing(name) then
            hero.record(name, game.sheet(name), "long forgotten")
            game.end_sheet(name)
            deleted += 1
        end
        if deleted == MOST_AT_ONCE then
            break
        end
    end
    return deleted
end

function purge.if_automatic()
    if game.get("purging", false) then
        delete_idle(tables.purge.days)
    end
end

function purge.command(player: Thing, _: Sheet?, text: string)
    local days = if text == "" then tables.purge.days else words.whole(text) or 0
    if text == "on" then
        game.set("purging", true)
        player:tell(
            `From now on, heroes are deleted after {words.counted(tables.purge.days, "day")} unplayed.`
        )
    elseif text == "off" then
        game.set("purging", nil)
        player:tell("Heroes are kept, however long they go unplayed.")
    elseif days < 1 or days > MOST_DAYS then
        player:tell(`Give 'on', 'off', or a whole number of days, from 1 to {MOST_DAYS}.`)
    else
        local deleted = delete_idle(days)
        player:tell(`Heroes deleted after {words.counted(days, "day")} unplayed: {deleted}.`)
        if deleted == MOST_AT_ONCE then
            player:tell("That is the most at one time. Repeat it for any others.")
        end
    end
end

return purge
