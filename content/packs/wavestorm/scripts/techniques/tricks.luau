--!strict
-- Techniques that give statuses, stand in for spells, or turn a foe.

local book = require("scripts/techniques/book")
local dice = require("base:library/dice")
local effects = require("scripts/magic/effects")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local hooks = require("base:library/hooks")
local spells = require("scripts/magic/book")
local stances = require("scripts/techniques/stances")
local statuses = require("scripts/battle/statuses")

local deeds = book.deeds

-- It prefers what the target does not have yet.
function deeds.curse(use: any)
    local fresh = {}
    for _, name in use.technique.statuses :: { string } do
        if not use.target.bears[name] then
            table.insert(fresh, name)
        end
    end
    statuses.give(
        use.target,
        dice.pick(if #fresh > 0 then fresh else use.technique.statuses),
        { by = use.fighter }
    )
end

function deeds.bestow(use: any)
    for _, name in use.technique.statuses :: { string } do
        statuses.give(use.target, name, { by = use.fighter, sure = true })
    end
end

function deeds.spell(use: any)
    local technique = use.technique
    local spell = table.clone(spells.numbered(technique.spell.colour, technique.spell.number))
    spell.name = technique.name
    effects.release({ caster = use.fighter, spell = spell, target = use.target, strength = technique.power })
end

function deeds.osmose(use: any)
    local fighter, target = use.fighter, use.target
    local force = statuses.figure(fighter, "magic")
        * use.technique.power
        / math.max(1, statuses.figure(target, "ward"))
    local drained = if harm.is_stopped(target, "magic") then 0 else math.floor(math.min(target.lp, force))
    target.lp -= drained
    fighter.lp = math.min(fighter.max_lp, fighter.lp + drained)
    field.say(
        fighter,
        "{Actor} {drain|drains} {amount} LP from {target}.",
        { amount = tostring(drained) },
        target
    )
end

function deeds.veil(use: any)
    local technique, fighter = use.technique, use.fighter
    local veiled: { any } = if dice.one_in(technique.all_odds)
        then fighter.battle.fighters
        elseif dice.one_in(technique.own_odds) then { use.target, fighter }
        else { use.target }
    for _, other in veiled do
        if field.is_up(other) then
            stances.take(other, technique, fighter)
        end
    end
end

function deeds.slots(use: any)
    local technique, fighter, target = use.technique, use.fighter, use.target
    local doomed = if dice.one_in(technique.odds)
        then target
        elseif dice.one_in(technique.own_odds) then fighter
        else nil
    if doomed then
        field.say(doomed, "The reels stop at three skulls, for {actor}.")
        if not harm.slay(doomed, fighter) then
            field.say(doomed, "{Actor} {shrug|shrugs} it off.")
        end
        return
    end
    local reel = {}
    for _, name in technique.common :: { string } do
        table.insert(reel, { name = name, chance = technique.common_weight })
    end
    for _, name in technique.rare :: { string } do
        table.insert(reel, { name = name, chance = 1 })
    end
    statuses.give(target, dice.weighted(reel).name, { by = fighter, sure = true })
end

local function forget_orders(fighter: any)
    fighter.plan, fighter.target = nil, nil
    if fighter.casting then
        hooks.fire("interrupting", fighter)
    end
end

function deeds.hypnotize(use: any)
    local technique, fighter, target = use.technique, use.fighter, use.target
    local stance, mode = stances.take(target, technique, fighter), fighter.battle.mode
    stance.turns = math.max(1, technique.turns - target.level // technique.levels)
    if mode == "melee" or mode == "brawl" then
        target.spares = fighter
        field.say(target, "{Actor} cannot bear to harm {target}.", nil, fighter)
    else
        target.own_side, target.side, target.charmed = target.side, fighter.side, true
        field.say(target, "{Actor} {go|goes} over to {target's} side.", nil, fighter)
    end
    forget_orders(target)
end

hooks.add("stance_ended", function(fighter: any, id: string)
    if id ~= "hypnotize" then
        return
    end
    if fighter.charmed then
        forget_orders(fighter)
    end
    fighter.side = fighter.own_side or fighter.side
    fighter.own_side, fighter.charmed, fighter.spares = nil, nil, nil
end)

return true
