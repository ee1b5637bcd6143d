--!strict
-- Using an item up.

local backpack = require("scripts/gear/backpack")
local field = require("scripts/battle/field")
local harm = require("scripts/battle/harm")
local heroes = require("scripts/heroes/figures")
local naming = require("scripts/gear/naming")
local orders = require("scripts/orders")
local statuses = require("scripts/battle/statuses")
local turns = require("scripts/battle/turns")
local typed = require("scripts/typed")

local does: { [string]: (kind: any, target: any, user: any) -> () } = {}

function does.heal(kind, target)
    harm.heal(target, kind.amount, kind.name)
end

function does.light(kind, target)
    local gained = math.min(kind.amount, target.max_lp - target.lp)
    target.lp += gained
    field.say(target, "{Actor} {regain|regains} {amount} LP.", { amount = tostring(math.round(gained)) })
end

function does.cure(kind, target)
    statuses.dispel(target, kind.statuses)
end

function does.revive(kind, target)
    harm.revive(target, kind.amount)
end

function does.give(kind, target, user)
    for _, name in kind.statuses do
        statuses.give(target, name, { by = user })
    end
end
does.inflict = does.give

-- Nothing is spent on someone who has no need of it.
local function why_wasted(kind: any, target: any): string?
    if (target.dead == true) ~= (kind.does == "revive") then
        return if target.dead then "That is no help to the fallen." else "Name someone who has fallen."
    end
    local is_needed = kind.does ~= "cure"
    for _, name in kind.statuses do
        is_needed = is_needed or target.bears[name] ~= nil
    end
    local is_full = (kind.does == "heal" and target.hp >= target.max_hp)
        or (kind.does == "light" and target.lp >= target.max_lp)
    return if is_needed and not is_full then nil else `The {kind.name} would be wasted.`
end

local function use_in_battle(fighter: any, row: any, target: any): string?
    local kind, is_thrown = row.kind, row.kind.does == "inflict"
    if target and is_thrown ~= (target.side ~= fighter.side) then
        return `The {kind.name} is for {if is_thrown then "a foe" else "your own side"}.`
    end
    local action: any =
        { kind = "item", name = kind.name, at_foe = is_thrown, range = tables.magic.helping_range }
    action.does, action.row = "use", row
    action.target = target or (if is_thrown then nil else fighter)
    return turns.plan(fighter, action)
end

local function why_not_use(fighter: any, action: any): string?
    local row, kind, is_thrown = action.row, action.row.kind, action.at_foe
    return if not table.find(fighter.hero.pack, row.item)
        then `You no longer have the {kind.name}.`
        elseif is_thrown then nil
        else why_wasted(kind, action.target)
end

local function perform_use(fighter: any, action: any)
    local row, kind = action.row, action.row.kind
    local aim = if action.target == fighter then "" else " on {target}"
    backpack.remove(fighter.hero, row.item)
    field.say(fighter, "{Actor} {use|uses} the {gear}" .. aim .. ".", { gear = kind.name }, action.target)
    does[kind.does](kind, action.target, fighter)
end

turns.deeds.use = { why_not = why_not_use, perform = perform_use }

local function use_in_peace(call: orders.Call, row: any, other: Thing): string?
    local kind, target = row.kind, heroes.fighter(other:sheet())
    local meter = if kind.does == "heal" then "hp" elseif kind.does == "light" then "lp" else nil
    local refusal = if meter then why_wasted(kind, target) else `The {kind.name} is of use only in a battle.`
    if refusal or not meter then
        return refusal
    end
    local gained = math.min(kind.amount, target[`max_{meter}`] - target[meter])
    target[meter] += gained
    heroes.record_health(target)
    backpack.remove(call.hero, row.item)
    call.player:act(
        "{Actor} {use|uses} the {gear}"
            .. (if other == call.player then "" else " on {target}")
            .. ", for {gain}.",
        { target = other, values = { gear = kind.name, gain = `{math.round(gained)} {meter:upper()}` } }
    )
    return nil
end

local function is_usable(row: any): boolean
    return not row.kind.slot
end

on.verb(
    "use",
    orders.anywhere(function(call)
        local row, complaint = naming.carried(call.hero, call.text, is_usable)
        local text, target = naming.split(call.text, function(name: string): any
            return if call.fighter
                then field.find(call.fighter, name)
                else naming.companion(call.player, name)
        end)
        -- A last word of one letter is a fighter's mark, though it may also begin a word of the item's name.
        if target and (not row or call.text:match(" %a$")) then
            row, complaint = naming.carried(call.hero, text, is_usable)
        else
            target = nil
        end
        if not row then
            local has_item = naming.carried(call.hero, (typed.last(call.text):gsub(" on$", "")), is_usable)
            return if has_item then "Nobody here answers to that." else complaint
        elseif row.kind.slot then
            return `The {row.kind.name} is something to 'equip'.`
        end
        return if call.fighter
            then use_in_battle(call.fighter, row, target)
            else use_in_peace(call, row, target or call.player)
    end)
)
