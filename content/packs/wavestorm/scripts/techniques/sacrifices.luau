--!strict
-- Techniques whose damage is bought with health or light.

local book = require("scripts/techniques/book")
local colours = require("scripts/magic/colours")
local dice = require("base:library/dice")
local field = require("scripts/battle/field")
local growth = require("scripts/heroes/growth")
local harm = require("scripts/battle/harm")
local hooks = require("base:library/hooks")

local deeds = book.deeds

local function worth(points: number, level: number): number
    return points * (1 + level * tables.technique_rules.per_level / 100)
end

function deeds.blast(use: any)
    local fighter, technique, place = use.fighter, use.technique, use.fighter.battle.place
    local amount = (worth(use.health, fighter.level) + worth(use.light, fighter.studied))
        * technique.power
        / 100
    local colour = if technique.tinted and colours.is_its_hour(fighter.colour, place)
        then fighter.colour
        else nil
    amount *= 1 + (if colour then colours.boost(colour, place, fighter) else 0) / 100
    for _, target in use.targets do
        harm.deal(target, {
            amount = amount * (1 + colours.edge(colour, target.colour) / 100),
            by = fighter,
            kind = technique.kind,
            colour = colour,
            name = technique.name,
        })
    end
end

-- The user falls last, and is remembered as the one who felled the others.
local function fall_with(use: any)
    local fighter = use.fighter
    fighter.taken_down = fighter.taken_down or {}
    for _, target in use.targets do
        if target.dead and target.kind and not target.is_summoned then
            table.insert(fighter.taken_down, target)
        end
    end
    if field.is_up(fighter) then
        harm.fall(fighter, fighter)
    end
end

function deeds.kamikaze(use: any)
    use.health = use.fighter.hp
    deeds.blast(use)
    fall_with(use)
end

-- Unlike any other instant kill, it works on a boss.
function deeds.onslaught(use: any)
    local fighter, target, technique = use.fighter, use.target, use.technique
    local odds = if target.kind and target.kind.boss then technique.boss_odds else technique.odds
    if dice.one_in(odds) and not hooks.fire("resists", target, "kill") then
        field.say(fighter, "{Actor} {hold|holds} nothing back.")
        harm.fall(target, fighter)
        fall_with(use)
        return
    end
    use.health = math.floor(fighter.hp * technique.drains / 100)
    fighter.hp -= use.health
    deeds.blast(use)
end

-- A victory pays for these foes anyway, and an arena pays as each one falls.
hooks.add("decided", function(battle: any, winners: string?)
    for _, fighter in battle.fighters do
        local levels = 0
        for _, foe in (fighter.taken_down or {}) :: { any } do
            levels += foe.level * (foe.kind.worth or 100) / 100
        end
        if levels > 0 and winners ~= fighter.side then
            growth.reward(fighter.thing, fighter, levels * tables.journeys.experience, 0)
        end
    end
end)

return true
