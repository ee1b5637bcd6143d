--!strict
-- The hero in a monster's shape, until the timer "polymorphed" ends or that body is beaten.
--
-- `hero.form` has the monster's `kind`, `glyph`, `ac` and `traits`, the hero's `own_hp`, and the `added_hp` by which
-- the maximum was changed, so that a level gained meanwhile is kept.

local ask = require("scripts/ask")
local body = require("scripts/body")
local dice = require("base:library/dice")
local gear = require("scripts/gear")
local hooks = require("base:library/hooks")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local monsters = require("scripts/monsters")
local naming = require("scripts/naming")
local pack = require("scripts/pack")
local run = require("scripts/run")
local tiles = require("scripts/tiles")
local words = require("base:library/words")

local SHAPES = tables.shapes

local function is_possible(kind: any): boolean
    return not (kind.is.unique or kind.is.human or kind.is.swims or run.hero.wiped_out[kind.glyph])
end

local function traits_of(kind: any): { [string]: boolean }
    local traits: any = {
        fast = kind.speed > SHAPES.fast_above or nil,
        invisible = kind.is.invisible,
        regeneration = kind.is.regenerates,
        ["poison resistance"] = kind.is.poisonous,
    }
    for _, gift in tables.corpse_gifts do
        traits[gift.trait] = traits[gift.trait] or tiles.is(kind.glyph, gift.glyphs) or nil
    end
    return traits
end

local function shed()
    local hero = run.hero
    if hero.form then
        hero.max_hp = math.max(1, hero.max_hp - hero.form.added_hp)
        hero.hp, hero.form = math.min(hero.form.own_hp, hero.max_hp), nil
        body.cure("polymorphed")
    end
end

-- Says whether there was a shape to leave.
local function return_to_self(): boolean
    local was_changed = run.hero.form ~= nil
    if was_changed then
        shed()
        run.say("You are back in your own shape.")
    end
    return was_changed
end

local function lacks(glyphs: string): boolean
    return run.hero.form ~= nil and not tiles.is(run.hero.form.glyph, glyphs)
end

local function is_unfit(item: any): boolean
    return if item.used == "wielded"
        then lacks(SHAPES.handed)
        else item.used == "worn" and items.kind(item).class == "armour" and lacks(SHAPES.clothed)
end

local function become(kind: any, turns: number?)
    local hero, model = run.hero, {} :: any
    shed()
    monsters.shape(model, kind.name)
    hero.form = {
        kind = kind.name,
        glyph = kind.glyph,
        ac = kind.ac,
        traits = traits_of(kind),
        own_hp = hero.hp,
        added_hp = model.hp - hero.max_hp,
    }
    hero.hp, hero.max_hp, hero.timers.polymorphed = model.hp, model.hp, turns or dice.roll(SHAPES.turns)
    run.say(`Your body runs like wax, and you are {words.a(kind.name)}!`)
    for _, item in pack.all(is_unfit) do
        run.say(`You can no longer use {naming.the(item)}, and stow it.`)
        gear.set_use(item, nil)
    end
end

local function become_any(turns: number?)
    local possible = {}
    for _, row in tables.monsters do
        if is_possible(kinds.monsters[row.name]) then
            table.insert(possible, kinds.monsters[row.name])
        end
    end
    if #possible > 0 then
        become(dice.pick(possible), turns)
    end
end

function ask.answers.choose_shape(text: string, data: { turns: number?, tries: number })
    local name = text:lower():gsub("^an? ", "")
    for _, row in tables.monsters do
        if row.name:lower() == name and is_possible(kinds.monsters[row.name]) then
            become(kinds.monsters[row.name], data.turns)
            return
        end
    end
    if name == "myself" or name == "human" then
        if not return_to_self() then
            run.say("You hold on to your own shape.")
        end
    elseif name ~= "" and data.tries > 1 then
        data.tries -= 1
        ask.text("You cannot take that shape. Become what?", "choose_shape", data)
    else
        become_any(data.turns)
    end
end

hooks.add("polymorph_self", function(turns: number?)
    if body.has("polymorph control") then
        ask.text(
            "Become what kind of monster? [a name, or myself]",
            "choose_shape",
            { turns = turns, tries = SHAPES.tries }
        )
    elseif dice.one_in(SHAPES.shock.one_in) then
        run.say("Your body starts to change, and snaps back with a jolt.")
        body.hurt(dice.roll(SHAPES.shock.damage), "system shock")
    else
        become_any(turns)
    end
end)

hooks.add("dying", return_to_self)

hooks.add("timed_out", function(trait: string): boolean
    return trait == "polymorphed" and return_to_self()
end)

hooks.add("why_not_wear", function(item: any): string?
    return if items.kind(item).class == "armour" and lacks(SHAPES.clothed)
        then "That does not fit your present shape."
        else nil
end)

hooks.add("why_not_wield", function(): string?
    return if lacks(SHAPES.handed) then "You have no hands to wield it with." else nil
end)

-- With no weapon, the shape's own attacks go into the blow.
hooks.add("damage_bonus", function(bonus: number, _, weapon: any): number
    if not weapon and run.hero.form then
        for _, attack in kinds.monsters[run.hero.form.kind].attacks do
            bonus += dice.roll(attack)
        end
    end
    return bonus
end)

return true
