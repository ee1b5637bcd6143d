--!strict
-- Every kind of thing that a hero can carry, worked out from the `gear` tables.
--
-- A kind has an `id`, a `name`, a `type` (a weapon's, "shield" or "item"), a `class`, a `level` and a `price`. A weapon or a
-- shield also has its `slot`, `bp`, `classes`, `gives` and `modules`, and a weapon the figures that it `strikes` with.

local colours = require("scripts/magic/colours")

local EQUATION = tables.gear.weight
local TYPES: { [string]: any } = tables.weapon_types :: any
local GRADES: { [string]: any } = tables.orb_grades :: any
local NONE: any = table.freeze({})

local catalogue = {
    all = {} :: { any },
    by_id = {} :: { [string]: any },
    TYPES = { "sword", "dagger", "knuckles", "axe", "staff", "polearm", "gun", "orb", "shield", "item" },
}

local function enter(kind: any)
    kind.id = kind.name:lower():gsub("'", ""):gsub("%W", "_")
    catalogue.by_id[kind.id] = kind
    table.insert(catalogue.all, kind)
end

local function sum(...: any): { [string]: number }
    local total: { [string]: number } = {}
    for place = 1, select("#", ...) do
        for key, amount in select(place, ...) or NONE do
            total[key] = (total[key] or 0) + amount
        end
    end
    return total
end

local function as_list(module: string?): { string }
    return if module and module ~= "" then { module } else {}
end

-- `kind` has its `name`, `type`, `class`, `modules` and `weight`, which is measured against the `usual`.
local function enter_weapon(kind: any, usual: number, material: any, form: any)
    local heft, strikes = kind.weight / usual - 1, table.clone(TYPES[kind.type]) :: any
    local inflicts = sum(material.inflicts, form.inflicts)
    local has_focus = (kind.type == "staff" or kind.type == "orb") and material.focus > 0
    strikes.type, strikes.name, strikes.weight = kind.type, kind.name, kind.weight
    strikes.power *= material.power / 100 * (1 + heft * EQUATION.power / 100)
    strikes.delay *= 1 + heft * EQUATION.delay / 100
    strikes.range += form.range or 0
    strikes.splash, strikes.unfusable = form.splash, material.unfusable or kind.type == "orb"
    strikes.inflicts = if next(inflicts) then inflicts else nil
    strikes.fusing = math.max(tables.magic.weapon_chance, form.fusing or 0, material.fusing or 0)
    kind.handling =
        { speed = heft * EQUATION.speed, evade = heft * EQUATION.evade, luck = heft * EQUATION.luck }
    kind.gives = sum(material.gives, form.gives, if has_focus then { magic = material.focus } else nil)
    kind.slot, kind.strikes, kind.classes, kind.cheap = "weapon", strikes, strikes.classes, material.cheap
    kind.level, kind.price, kind.bp = material.level, material.price, material.bp
    enter(kind)
end

local function forge(type: string, class: number, material: any, place: number)
    local forms = (tables.weapon_forms :: any)[type]
    enter_weapon({
        name = `{material.name} {forms[place].name}`,
        type = type,
        class = class,
        sovereign = material.colour,
        weight = forms[place].weight * material.weight / 100,
        modules = as_list(material.module or (material.modules or NONE)[place]),
    }, forms[1].weight, material, forms[place])
end

for _, type in catalogue.TYPES do
    local forms: { any } = (tables.weapon_forms :: any)[type]
    if not forms then
        continue
    end
    for class, materials in { tables.weapon_materials.shop, tables.weapon_materials.dropped } :: { any } do
        for _, material in materials :: { any } do
            for place = 1, if (material.only or type) == type then #forms else 0 do
                forge(type, class, material, place)
            end
        end
    end
    for _, row in tables.ultimate_weapons.materials :: { any } do
        forge(type, 3, setmetatable(table.clone(row), { __index = tables.ultimate_weapons.figures }), #forms)
    end
end

local function enter_orb(kind: any, grade: any)
    local boosted = grade.boost and `{colours.by_name[kind.colour][grade.boost]}_boost`
    kind.type, kind.class, kind.weight = "orb", grade.class, grade.weight
    kind.modules = as_list(boosted or grade.module)
    enter_weapon(kind, GRADES.plain.weight, grade, NONE)
end

for _, row in tables.orbs do
    enter_orb({ name = row.name, colour = row.colour, spells = row.spells }, GRADES[row.grade])
end

for _, row in tables.summons do
    enter_orb(
        { name = `{row.name} {row.gem}`, colour = row.colour, sovereign = row.colour, summon = row },
        GRADES.ultimate
    )
end

local function enter_shield(kind: any)
    kind.type, kind.slot, kind.modules = "shield", "shield", as_list(kind.module)
    kind.classes = (tables.shield_frames :: any)[kind.frame].classes
    enter(kind)
end

for _, row in tables.shields.all :: { any } do
    enter_shield(table.clone(row))
end

for _, colour in tables.colours do
    local kind: any = table.clone(tables.aegis.figures)
    kind.name = `{(tables.aegis.names :: any)[colour.beats]} Aegis`
    kind.ward, kind.weak = { [colour.beats] = tables.aegis.ward }, colour.name
    enter_shield(kind)
end

for _, row in tables.usables do
    local kind: any = table.clone(row)
    kind.type, kind.class = "item", 1
    enter(kind)
end

function catalogue.where(is_wanted: (any) -> any): { any }
    local found = {}
    for _, kind in catalogue.all do
        if is_wanted(kind) then
            table.insert(found, kind)
        end
    end
    return found
end

function catalogue.suits(kind: any, hero: any): boolean
    return not kind.classes or hero.class:match(kind.classes) ~= nil
end

return catalogue
