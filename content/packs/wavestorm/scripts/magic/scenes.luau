--!strict
-- What `stage` can do with magic.

local blows = require("scripts/battle/blows")
local book = require("scripts/magic/book")
local casting = require("scripts/magic/casting")
local field = require("scripts/battle/field")
local scenes = require("scripts/staging")
local statuses = require("scripts/battle/statuses")
local turns = require("scripts/battle/turns")
local typed = require("scripts/typed")
local words = require("base:library/words")

-- `stage clear` takes every status, fuse and unfinished spell off the field.
function scenes.clear(call: any): any
    local fighters: { any } = if call.fighter then call.fighter.battle.fighters else {}
    for _, fighter in fighters do
        statuses.strip(fighter.thing)
        fighter.fuse, fighter.held, fighter.casting, fighter.plan = nil, nil, nil, nil
    end
    return call.fighter
end

-- `stage chant WHO SPELL` has anyone begin any spell, with its cost and its delay.
function scenes.chant(call: any, text: string): any
    local who, name = words.first(text)
    local caster, spell = call.fighter and field.find(call.fighter, who:lower()), book.by_name[name]
    if caster and spell then
        turns.perform(caster, casting.action(caster, spell, if spell.helpful then caster else caster.target))
    end
    return caster and spell
end

-- `stage blow WHO` has anyone strike its target once, and announces what came of it.
function scenes.blow(call: any, text: string): any
    local fighter = call.fighter and field.find(call.fighter, text:lower())
    if fighter and fighter.target then
        blows.strike(fighter, fighter.target, { name = "The blow" })
    end
    return fighter
end

-- `stage venom STATUS PERCENT` gives one's own weapon that chance of inflicting it.
function scenes.venom(call: any, text: string): any
    local name, percent = words.first(text)
    local weapon = call.fighter and (tables.statuses :: any)[name] and call.fighter.weapon
    if weapon then
        weapon.inflicts = table.clone(weapon.inflicts or {})
        weapon.inflicts[name] = typed.number(percent)
    end
    return weapon
end

return true
