--!strict
-- The milestones that earn a title and coins in town, and the scoreboard.

local heroes = require("scripts/heroes/figures")
local hooks = require("base:library/hooks")

local function begin(player: Thing, quest: string)
    if not player:quest(quest) then
        player:exchange({ start = quest })
    end
end

local function earn(player: Thing, quest: string)
    begin(player, quest)
    if player:quest(quest) == "earn" then
        player:exchange({ advance = `{quest}/earn` })
    end
end

local function record(hero: any, player: Thing)
    game.record_score("wavestorm", player:name(), hero.level, heroes.title(hero))
end

hooks.add("born", function(_: any, player: Thing)
    begin(player, "rekindler")
end)

hooks.add("levelled", record)

hooks.add("boss_beaten", function(_: any, player: Thing, kind: any)
    if kind.honour then
        earn(player, kind.honour)
    end
end)

hooks.add("waveshifted", function(hero: any, player: Thing)
    earn(player, if hero.shifts == tables.growth.waveshift.most then "ascended" else "shifter")
end)

return true
