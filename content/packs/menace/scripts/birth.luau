--!strict
-- A new run.

local body = require("scripts/body")
local dice = require("base:library/dice")
local hooks = require("base:library/hooks")
local identity = require("scripts/interface/identity")
local items = require("scripts/items")
local kinds = require("scripts/kinds")
local levels = require("scripts/levels")
local naming = require("scripts/naming")
local options = require("scripts/options")
local pack = require("scripts/pack")
local run = require("scripts/run")
local words = require("base:library/words")

-- Nobody starts with these.
local TOO_MUCH = words.set({ "wand of wishing", "scroll of genocide", "scroll of amnesia", "scroll of fire" })

local function any_of(class: string): any
    for _ = 1, 50 do
        local item = items.random(class)
        local kind = items.kind(item)
        if not item.cursed and not TOO_MUCH[item.kind] and (kind.level or 1) <= 3 then
            return item
        end
    end
    return items.plain(kinds.of_class[class][1].id)
end

local function issue(entry: string)
    local first, rest = words.first(entry)
    local bundle = tables.hero.bundle
    local count = if first == "bundle"
        then bundle.base + dice.d(bundle.die) * dice.d(bundle.die)
        elseif first:match("^d?%d") then dice.roll(first)
        else nil
    local name = if count then rest else entry
    local plus, is_blessed = tonumber(name:match("^%+(%d)") or ""), name:match("blessed ") ~= nil
    name = dice.pick(name:gsub("^%+%d ", ""):gsub("blessed ", ""):split("|"))
    for _ = 1, if kinds.items[name] then 1 else count or 1 do
        local item = if kinds.items[name] then items.plain(name, count) else any_of(name)
        local kind = items.kind(item)
        item.plus, item.blessed, item.known =
            plus or item.plus, is_blessed or nil, (item.plus or item.charges) and true
        naming.learn(item.kind)
        item = pack.add(item)
        if kind.class == "armour" then
            item.used = "worn"
        elseif item.plus and kind.class ~= "ring" and not kind.is.missile and not pack.weapon() then
            item.used = "wielded"
        end
    end
end

return function(player: Thing, role: any)
    local energy = dice.roll(role.energy)
    -- A monster's `energy` is for its turns, so the hero's for spells is `mana`.
    local hero = {
        role = role.name,
        options = options.of(player),
        depth = 0,
        deepest = 0,
        x = -1,
        y = -1,
        turn = 1,
        owed = 0,
        commands = 0,
        level = 1,
        experience = 0,
        hp = role.hp,
        max_hp = role.hp,
        mana = energy,
        max_mana = energy,
        strength = role.strength,
        max_strength = role.strength,
        luck = 0,
        food = tables.hunger.start,
        hunger = "",
        gold = dice.roll(role.gold),
        first_gold = 0,
        innate = words.set(role.traits),
        timers = {},
        pack = {},
        looks = naming.shuffle(),
        known = {},
        called = {},
        discoveries = 0,
        wiped_out = {},
        made = 0,
        said = {},
    }
    hero.first_gold = hero.gold
    if not player:sheet() then
        player:new_sheet()
    end
    player:set_volume("hero", hero)
    run.player, run.hero, run.level = player, hero, nil
    for _, entry in role.kit do
        issue(entry)
    end
    pack.refit()
    while body.load() > body.capacity() and hero.strength < 19 do
        body.change_strength(1)
    end
    levels.go_to(1, "stairs")
    run.say(
        `You are {identity.name()}, {words.a(identity.role())}. The Amulet is far below. Press ? for help.`
    )
    hooks.fire("born")
end
