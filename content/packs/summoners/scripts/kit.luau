--!strict
-- What the six classes share: scaling by level and rank, and calling up summons.

local UNITS = tables.units
local DIRECTIONS: { [string]: boolean } =
    { north = true, south = true, east = true, west = true, up = true, down = true }

-- What a spell's `tune` says of a summon. A pair runs from rank 0 of `upgrade` to the top rank.
type Plan = {
    monster: string,
    upgrade: string,
    count: { number },
    hp: string,
}
-- A `tune` may leave these out. Luau refuses one that lacks an optional field, so they cannot be in `Plan`.
type FullPlan = Plan & { seconds: { number }?, sp: string?, speed: string? }
-- `power`, `hp` and `sp` are percentages to add.
type Extras = {
    room: Thing?,
    count: number?,
    seconds: number?,
    power: number?,
    hp: number?,
    sp: number?,
    ac: number?,
}

local kit = {}

function kit.master(thing: Thing): Thing
    return thing:owner() or thing
end

-- A pair's value at the rank that a summoner, or a summon's owner, has in an upgrade.
function kit.scale(thing: Thing, upgrade: string, pair: { number }): number
    return pair[1] + (pair[2] - pair[1]) * thing:rank(upgrade) / UNITS.top_rank
end

function kit.unit(thing: Thing, figure: string): number
    local unit = (UNITS :: any)[figure]
    return unit.base + unit.per_level * kit.master(thing):level()
end

-- A percentage of a summon's power, or of the unit for a summoner.
function kit.power(thing: Thing, percent: number): number
    return math.max(
        1,
        math.round((if thing:owner() then thing:figure("wc") else kit.unit(thing, "power")) * percent / 100)
    )
end

-- A summoner's followers that are in the room with them.
function kit.beside(summoner: Thing): { Thing }
    local here = {}
    for _, summon in summoner:followers() do
        if summon:room() == summoner:room() then
            table.insert(here, summon)
        end
    end
    return here
end

-- Players, and monsters with a name of their own.
function kit.is_hero(thing: Thing): boolean
    local name = thing:name()
    return thing:kind() == "player"
        or thing:has_tag("hero")
        or not (name:match("^an? ") or name:match("^some "))
end

-- The enemies in a room, and `target` if it is there and not yet one of them.
function kit.victims(thing: Thing, room: Thing?, target: Thing?): { Thing }
    local victims = thing:enemies(room)
    if
        target
        and target:is_alive()
        and target:room() == (room or thing:room())
        and not table.find(victims, target)
    then
        table.insert(victims, 1, target)
    end
    return victims
end

-- Who in its room a spell was aimed by. A direction is not a name, though "e" would find an eel.
function kit.named_by(summon: Thing, text: string): Thing?
    local words = text:lower():gsub("^at ", ""):gsub("^on ", "")
    local first = words:match("^%S*") or ""
    if first:match("^[nsewud]?[ew]?$") or DIRECTIONS[first] then
        return nil
    end
    local named = summon:find(words)
    return if named and named:is_alive() then named else nil
end

-- Whether a summoner, or a summon's owner, has this talisman on.
function kit.wears(thing: Thing, talisman: string): boolean
    for _, item in kit.master(thing):carried(talisman) do
        if item:is_in_use() then
            return true
        end
    end
    return false
end

-- Its loot is left on the ground, to be cleared away as any litter is.
function kit.use_up(corpse: Thing)
    for _, loot in corpse:contents() do
        loot:move_to(corpse:room())
        loot:keep()
    end
    corpse:destroy()
end

-- It also breaks whatever the victim is chanting or channelling. The unyielding fall for that only now and then.
function kit.stun(victim: Thing, seconds: number)
    if victim:is_alive() and not victim:has_effect("base:wary") then
        if victim:interrupt() and victim:has_tag("unyielding") then
            victim:give_effect("base:wary")
        end
        victim:remove_effect("channelling")
        victim:give_effect("stunned", { seconds = seconds })
    end
end

-- For a summoning spell's `prepare`.
function kit.why_not_summon(caster: Thing, monster: string): string?
    local is_full = caster:follower_space() == 0 and #caster:followers(monster) == 0
    return if is_full
        then "You have all the followers that you can lead. You could 'order' some to 'dismiss'."
        else nil
end

-- Adds summons to those that there are.
function kit.add(owner: Thing, given: Plan, extras: Extras): { Thing }
    local plan = given :: FullPlan
    local function figure(name: string, grade: string?, more: number?): number
        local share = if grade then (tables.grades :: any)[grade] else 1
        return math.round(kit.unit(owner, name) * share * (100 + (more or 0)) / 100)
    end
    return owner:summon(plan.monster, {
        count = extras.count or math.floor(kit.scale(owner, plan.upgrade, plan.count)),
        room = extras.room,
        seconds = extras.seconds or (plan.seconds and kit.scale(owner, plan.upgrade, plan.seconds)),
        pace = (tables.speeds :: any)[plan.speed or "med"],
        level = owner:level(),
        wc = figure("power", nil, extras.power),
        hp = figure("hp", plan.hp, extras.hp),
        sp = figure("sp", plan.sp or "none", extras.sp),
        ac = extras.ac or 0,
    })
end

-- Calls up a whole squad, in place of any that is left of the last.
function kit.summon(owner: Thing, plan: Plan, extras: Extras): { Thing }
    for _, old in owner:followers(plan.monster) do
        old:dismiss("make|makes way")
    end
    return kit.add(owner, plan, extras)
end

return kit
