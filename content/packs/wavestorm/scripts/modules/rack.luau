--!strict
-- Which modules a hero has, and which of them are running.
--
-- `hero.modules` has a record by id, with the Ability `points` earned and whether it is switched `on`.

local hooks = require("base:library/hooks")

local AT_ONCE = tables.module_rules.at_once
local NONE: any = table.freeze({})

local rack = { by_id = {} :: { [string]: any } }
for _, module in tables.modules do
    rack.by_id[module.id] = module
end

-- The modules that stopped when a hero's light ran out. The next battle begins as the player chose.
local function starved(hero: any): any
    return hero.this_battle and hero.this_battle.starved
end

local function peek(hero: any, module: any): any
    return (hero.modules or NONE)[module.id] or NONE
end

local function record(hero: any, module: any): any
    hero.modules = hero.modules or {}
    hero.modules[module.id] = hero.modules[module.id] or {}
    return hero.modules[module.id]
end

function rack.grade(module: any): any
    return (tables.module_grades :: any)[module.grade]
end

-- `row` is a module or a gift.
function rack.suits(hero: any, row: any): boolean
    return hero.class:match(row.classes) ~= nil
end

-- "weapon" or "shield", by id.
function rack.offered(hero: any): { [string]: string }
    return hooks.fold("modules_offered", {}, hero)
end

function rack.has_reached(hero: any, gift: any): boolean
    return math.max(hero.level, hero.highest) >= gift.level
end

function rack.points(hero: any, module: any): number
    return peek(hero, module).points or 0
end

function rack.set_points(hero: any, module: any, points: number)
    record(hero, module).points = math.min(points, rack.grade(module).points)
end

function rack.has_learnt(hero: any, module: any): boolean
    for _, gift in tables.module_gifts do
        if gift.module == module.id and rack.suits(hero, gift) and rack.has_reached(hero, gift) then
            return true
        end
    end
    return rack.points(hero, module) >= rack.grade(module).points
end

function rack.why_unusable(hero: any, module: any): string?
    return if not rack.suits(hero, module)
        then `Your class cannot use {module.name}.`
        elseif rack.has_learnt(hero, module) then nil
        elseif not rack.grade(module).lent then `{module.name} works only once you have learnt it.`
        elseif
            not rack.offered(hero)[module.id]
        then `{module.name} is not learnt, or on anything that you have equipped.`
        else nil
end

function rack.most(hero: any): number
    return AT_ONCE.first + hero.level // AT_ONCE.levels
end

function rack.running(hero: any): { any }
    local found, stopped = {}, starved(hero) or NONE
    for _, module in tables.modules do
        local is_on = peek(hero, module).on and not stopped[module.id]
        if is_on and #found < rack.most(hero) and not rack.why_unusable(hero, module) then
            table.insert(found, module)
        end
    end
    return found
end

-- In a battle, `upkeep.review` keeps the list ready.
function rack.of(fighter: any): { any }
    return fighter.modules or (if fighter.hero then rack.running(fighter.hero) else NONE)
end

-- The running module of a kind, and perhaps of one subject.
function rack.find(modules: { any }, does: string, what: string?): any
    for _, module in modules do
        if module.does == does and (not what or module.what == what) then
            return module
        end
    end
    return nil
end

function rack.scaled(fighter: any, what: string, value: number): number
    local module = rack.find(rack.of(fighter), "scale", what)
    return if module then value * module.amount / 100 else value
end

function rack.switch(hero: any, module: any, is_on: boolean)
    record(hero, module).on = is_on or nil
    if starved(hero) then
        starved(hero)[module.id] = nil
    end
end

function rack.starve(hero: any)
    hero.this_battle.starved = {}
    for id in rack.by_id do
        starved(hero)[id] = true
    end
end

return rack
