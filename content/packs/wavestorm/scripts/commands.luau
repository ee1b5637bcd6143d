--!strict
-- The realm's commands. Each has its help in `realm.toml`.

local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local results = require("scripts/battle/results")
local typed = require("scripts/typed")
local views = require("scripts/battle/views")

-- In a battle, `hero` is the fighter's copy of the sheet.
export type Call = { player: Thing, hero: any, fighter: any, text: string }

local commands = { all = {} :: { [string]: { when: string, act: (Call) -> string? } } }

-- `when` is "battle", "peace" or "any". `act` may return what to tell the player.
function commands.add(word: string, when: string, act: (any) -> ...any)
    commands.all[word] = { when = when, act = act }
end

local function obey(player: Thing, word: string, text: string): string?
    local command, fighter = commands.all[word], field.fighter_of(player)
    local hero = if fighter then fighter.hero else heroes.open(player)
    if not hero and word ~= "leave" then
        return "Make your hero first."
    elseif command.when == (if fighter then "peace" else "battle") then
        return if fighter then "Not in the middle of a battle." else "You are not in a battle."
    end
    return command.act({ player = player, hero = hero, fighter = fighter, text = text })
end

function commands.run(player: Thing, word: string, text: string)
    local fighter = field.fighter_of(player)
    results.forget(player)
    -- The prompt that answers should have the time of the order, and not that of the last news.
    if fighter then
        views.draw(fighter)
    end
    local reply = obey(player, word, typed.tidy(text))
    -- The order may have changed the figures.
    if fighter and not fighter.gone and word ~= "field" then
        views.draw(fighter)
    end
    -- Over a field, a list would come two rows at a time.
    if reply and fighter and reply:find("\n") and player:has_screen() then
        player:page(reply)
    elseif reply then
        player:tell(reply)
    end
end

return commands
