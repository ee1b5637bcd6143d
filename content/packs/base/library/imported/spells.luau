--!strict
-- The old spells, as the imported pack's `old_spells.toml` has them.
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")

type Spell = {
    harm: number?,
    heal: number?,
    effect: string?,
    ends: string?,
    power: number?,
    scale: number?,
    seconds: number?,
    only: string?,
    all: boolean?,
    hostile: boolean?,
    recalls: boolean?,
}

local spells = {}

spells.HOUR_SECONDS = 75
-- That of a room's or an item's spells.
local PLAIN_LEVEL = 15

-- A name may be shortened, and then means the first that it begins.
local function row(list: string, name: string): (Spell?, string)
    local rows: { [string]: Spell } = records.table(list)
    local best: string? = nil
    name = string.lower(name)
    for known in rows do
        if name ~= "" and string.sub(known, 1, #name) == name and (not best or known < best) then
            best = known
        end
    end
    return if best then rows[best] else nil, best or name
end

local function strike(spell: Spell, caster: Thing?, victim: Thing)
    local level = if caster then caster:level() else PLAIN_LEVEL
    if spell.harm and (not spell.only or victim:has_tag(spell.only)) then
        victim:harm(1 + random(spell.harm + level), { by = caster, resist = "wis" })
    elseif spell.heal then
        victim:heal(spell.heal)
    elseif spell.effect then
        local seconds = spell.seconds or (if spell.hostile then 1 else 8) * spells.HOUR_SECONDS
        victim:give_effect(spell.effect, { seconds = seconds, power = spell.power, by = caster })
    elseif spell.ends then
        victim:remove_effect(spell.ends)
    elseif spell.recalls and victim:kind() == "player" then
        victim:teleport(game.revival_room())
    end
end

function spells.cast(name: string, target: string)
    local self, here = run.self(), run.here()
    local spell, fullName = row("old_spells", name)
    if not self or not here or not spell then
        return
    end
    local caster = if self:is_alive() then self else nil
    local victim = things.living(target)
    if target == "" and caster then
        victim = if spell.harm or spell.hostile then caster:foes()[1] else caster
    end
    if caster and (victim or spell.all) then
        caster:act("{Actor} {cast|casts} a spell: {spell}.", { values = { spell = fullName } })
    end
    local victims: { Thing } = if spell.all then here:livings() elseif victim then { victim } else {}
    for _, one in victims do
        if one:is_alive() and not (spell.all and (one == self or (caster and one:kind() == "monster"))) then
            strike(spell, if caster and caster:is_alive() then caster else nil, one)
        end
    end
end

-- An `amount` of `off` ends it.
function spells.affect(target: string, property: string, amount: string, hours: string)
    local victim = things.living(target)
    local affect = row("old_affects", property)
    if not victim or not victim:is_alive() or not affect or not affect.effect then
        return
    elseif amount == "off" then
        victim:remove_effect(affect.effect)
    elseif records.integer(hours) > 0 then
        local power = affect.power or math.round(records.integer(amount) * (affect.scale or 0))
        local seconds = affect.seconds or math.min(records.integer(hours), 1000) * spells.HOUR_SECONDS
        victim:give_effect(affect.effect, { seconds = seconds, power = math.clamp(power, -25, 25) })
    end
end

return spells
