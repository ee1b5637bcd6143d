--!strict
-- The four questions that make a hero.

local hooks = require("base:library/hooks")
local heroes = require("scripts/heroes/figures")
local travel = require("scripts/journeys/travel")

for _, choice in { "physical", "magic", "close", "far", "imbued", "raw" } do
    on.verb(choice, function(event: any)
        local hero = event.self:sheet() or event.self:new_sheet()
        hero.class ..= choice:sub(1, 1)
        travel.resume(event.self)
    end)
end

for _, colour in tables.colours do
    on.verb(colour.name, function(event: any)
        local player, hero = event.self, event.self:sheet()
        hero.colour, hero.colours = colour.name, { { name = colour.name } }
        hero.points, hero.omnis = tables.growth.first_points, tables.growth.first_omnis
        for _, field in
            {
                "fusions",
                "trained",
                "towns",
                "bosses",
                "prizes",
                "pack",
                "modules",
                "omega",
                "techniques",
                "quests",
            }
        do
            hero[field] = {}
        end
        hooks.fire("born", hero, player)
        player:tell(
            `You are now the {heroes.title(hero)}. See 'stats' and 'spells', spend your points with 'train', and read 'help'.`
        )
        travel.resume(player)
    end)
end
