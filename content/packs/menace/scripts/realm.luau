--!strict
-- Coming and going, and what a client's prompt and gauges show.

local body = require("scripts/body")
local display = require("scripts/display")
local naming = require("scripts/naming")
local play = require("scripts/play")
local run = require("scripts/run")
local settings = require("scripts/interface/settings")
local sight = require("scripts/sight")

on.arrive(function(event)
    local player = event.self
    if not run.open(player) then
        -- Told as a run begins, it would put a --More-- on the first screen.
        if not player:quest("amulet") then
            player:exchange({ start = "amulet" })
        end
        play.go_to_camp(player)
        return
    end
    local depths = game.instance("depths", player:id())
    if player:room() ~= depths then
        player:move_to(depths)
    end
    run.told = 0
    if run.hero.asking then
        run.hero.asking.is_new = true
    end
    play.carry_on()
end)

-- The map stands in for the room.
on.look(function(event)
    local has_run = run.open(event.self)
    if has_run and not event.arriving then
        sight.look()
        display.draw({})
    end
    return has_run
end)

on.status(function(event)
    if not run.open_hero(event.self) then
        return { line = "Choose a role", class = "adventurer" }
    end
    local hero = run.hero
    local floor = if hero.level == 1 then 0 else tables.hero.first_level_points * 2 ^ (hero.level - 2)
    local carried = {}
    for place, item in hero.pack do
        carried[place] = `{item.letter} - {naming.full(item)}`
    end
    return {
        items = carried,
        line = display.status_line(),
        place = `Dungeon level {hero.depth}`,
        class = `{hero.role}{if body.hunger() == "" then "" else ", " .. body.hunger():lower()}`,
        level = hero.level,
        gold = hero.gold,
        hp = math.max(0, hero.hp),
        max_hp = hero.max_hp,
        sp = hero.mana,
        max_sp = hero.max_mana,
        xp = hero.experience - floor,
        max_xp = math.max(floor, tables.hero.first_level_points),
    }
end)

on.verb("options", function(event)
    settings.change(event.self, event.text)
    if run.open(event.self) then
        display.draw({ quiet = true })
    end
end)

on.verb("bulletin", function(event)
    game.set("news", if event.text == "" then nil else event.text)
    event.self:tell(if event.text == "" then "There is no news now." else "That is the news now.")
end)

on.timer("carry_on", play.resume)
