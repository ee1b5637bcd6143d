--!strict
-- The choice that follows each watch.

local dice = require("base:library/dice")
local duty = require("scripts/duty")
local night = require("scripts/night")
local week = require("scripts/week")
local words = require("base:library/words")

type Boon = { name: string, text: string, effect: string?, wicks: number? }

local ALL: { Boon } = tables.boons.rows :: any

local boons = {}

local function offered(own: duty.Duty): { Boon }
    local found: { Boon } = {}
    for _, boon in ALL do
        if table.find(own.offer, boon.name) then
            table.insert(found, boon)
        end
    end
    return found
end

function boons.show(player: Thing, own: duty.Duty)
    player:tell("The basket comes up from the kitchen. You may take one thing:")
    for place, boon in offered(own) do
        player:act(`  {place}. \`boon {boon.name}\`: \{text}`, { to = "self", values = { text = boon.text } })
    end
end

function boons.offer(player: Thing, own: duty.Duty)
    local shuffled = dice.shuffled(ALL)
    own.offer = {}
    for place = 1, tables.night.boons_offered + week.extra(own.week, "boons") do
        table.insert(own.offer, shuffled[place].name)
    end
    boons.show(player, own)
end

function boons.choose(player: Thing, lamp: Thing, typed: string)
    local own = duty.of(player)
    if not own or #own.offer == 0 then
        player:tell("The basket is empty. It comes up after each watch.")
        return
    end
    local boon: Boon? = words.choose(offered(own), typed)
    if not boon then
        boons.show(player, own)
        return
    end
    own.offer = {}
    player:act("{Actor} {take|takes} the {boon} from the basket.", { values = { boon = boon.name } })
    if boon.effect then
        player:give_effect(boon.effect, { power = (player:effect_power(boon.effect) or 0) + 1 })
    end
    night.of(lamp).wicks += boon.wicks or 0
end

return boons
