--!strict
-- Whose turn it is. Turns do not alternate: the quicker side tends to get more.

local hero = require("scripts/hero")
local outcomes = require("scripts/fight/outcomes")
local specials = require("scripts/fight/specials")

-- Plays one round, which may end with the foe `waiting` for the hero.
return function(player: Thing, sheet: Sheet)
    local foe, encounter = sheet.foe, sheet.encounter
    if foe.is_new then
        foe.is_new = nil
        specials.greet(player, sheet)
        return
    end
    foe.quickness = math.min(foe.quickness + 1, foe.ceiling)
    encounter.flurry = (encounter.flurry or 0) + 1
    local waits = foe.special == "dark_lord"
        or foe.special == "shrieker"
        or encounter.flurry > tables.fight.longest_flurry
    if waits or math.random() * foe.quickness <= math.random() * hero.quickness(sheet) then
        foe.waiting, encounter.flurry = true, nil
    elseif specials.act(player, sheet) then
        -- A trick may call for another answer than `press`.
        sheet.routine = nil
    else
        outcomes.hit_hero(player, sheet)
    end
end
