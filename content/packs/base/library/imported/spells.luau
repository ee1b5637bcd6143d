--!strict
-- The old spells, as the imported pack's `old_spells.toml` has them.
local magic = require("library/magic")
local records = require("library/imported/records")
local run = require("library/imported/run")
local things = require("library/imported/things")

type Row = magic.Spell & { dice: number?, scale: number? }

local spells = {}

spells.HOUR_SECONDS = 75
-- That of a room's or an item's spells.
local PLAIN_LEVEL = 15

-- A name may be shortened, and then means the first that it begins.
local function row(list: string, name: string): (Row?, string)
    local rows: { [string]: Row } = records.table(list)
    local best: string? = nil
    name = string.lower(name)
    for known in rows do
        if name ~= "" and string.sub(known, 1, #name) == name and (not best or known < best) then
            best = known
        end
    end
    return if best then rows[best] else nil, best or name
end

local function at_level(old: Row, level: number): magic.Spell
    local spell: any = table.clone(old :: any)
    spell.level = level
    spell.harm = if old.dice then `{2 + level // 4}d{old.dice}` else nil
    return spell
end

function spells.cast(name: string, target: string)
    local self, here = run.self(), run.here()
    local old, fullName = row("old_spells", name)
    if not self or not here or not old then
        return
    end
    local caster = if self:is_alive() then self else nil
    local spell = at_level(old, if caster then caster:level() else PLAIN_LEVEL)
    local victim = things.living(target)
    if target == "" and caster then
        victim = if magic.is_hostile(spell) then caster:foes()[1] else caster
    end
    if caster and (victim or spell.area) then
        caster:act("{Actor} {cast|casts} a spell: {spell}.", { values = { spell = fullName } })
    end
    local victims: { Thing } = if spell.area then here:livings() elseif victim then { victim } else {}
    for _, one in victims do
        local isSpared = spell.area and caster and magic.is_hostile(spell) and one:kind() == "monster"
        if not isSpared then
            -- A room's or an item's spell has nobody behind it, so its victim stands in.
            magic.cast_on(spell, caster or one, one)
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
        local power = math.round(records.integer(amount) * (affect.scale or 0))
        local seconds = affect.seconds or math.min(records.integer(hours), 1000) * spells.HOUR_SECONDS
        victim:give_effect(affect.effect, { seconds = seconds, power = math.clamp(power, -25, 25) })
    end
end

return spells
