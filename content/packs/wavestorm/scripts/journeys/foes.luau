--!strict
-- What sets one kind of foe apart, beyond its weapon and spells. `world/foes.toml` explains the fields.

local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local hooks = require("base:library/hooks")
local statuses = require("scripts/battle/statuses")
local walking = require("scripts/battle/walking")

local RULES = tables.journeys

hooks.add("entered", function(fighter: any)
    local kind = fighter.kind or {}
    for id, points in (kind.plus or {}) :: { [string]: number } do
        fighter.stats[id] += points
    end
    for _, name in (kind.begins or {}) :: { string } do
        statuses.give(fighter, name, { quiet = true })
    end
end)

hooks.add("turn", function(fighter: any)
    local near = fighter.kind and fighter.kind.shy and field.nearest(fighter, field.enemies(fighter))
    if near and field.distance(fighter, near) <= 1 then
        fighter.goal = walking.farthest_from_foes(fighter, RULES.shy)
    end
end)

hooks.add("harmed", function(boss: any)
    local rally = boss.kind and not boss.is_summoned and not boss.has_rallied and boss.kind.rally
    if not rally or not field.is_up(boss) or boss.hp > boss.max_hp * RULES.rally / 100 then
        return
    end
    boss.has_rallied = true
    field.say(boss, "{danger}{news}{/}", { news = rally.text })
    for _, name in rally.gains do
        statuses.give(boss, name, {})
    end
    for _, id in rally.calls do
        if field.has_room(boss.battle) then
            local side = boss.own_side or boss.side
            field.say(entering.kind(boss.battle, id, side), "{Actor} {join|joins} in.")
        end
    end
end)

return true
