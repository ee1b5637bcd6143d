--!strict
-- The commands of arenas.

local bouts = require("scripts/arenas/bouts")
local endings = require("scripts/battle/endings")
local entering = require("scripts/battle/entering")
local field = require("scripts/battle/field")
local orders = require("scripts/orders")
local travel = require("scripts/journeys/travel")
local views = require("scripts/battle/views")

local function why_not(call: orders.Call): string?
    return if travel.place(call.hero.place).kind ~= "arena"
        then "That is for the arenas. 'teleport' leads there from any town."
        elseif game.pvp() == "off" then "This server has no fighting between players."
        else nil
end

local function sign_up(call: orders.Call, mode: string, side: string): string?
    return why_not(call) or bouts.sign_up(call.player, mode, side)
end

on.verb(
    "melee",
    orders.in_peace(function(call)
        return sign_up(call, "melee", call.player:name())
    end)
)

on.verb(
    "team",
    orders.in_peace(function(call)
        return if call.text:match("^%w+$") and #call.text <= 12
            then sign_up(call, "team", call.text)
            else "A team's name is one short word."
    end)
)

on.verb(
    "withdraw",
    orders.in_peace(function(call)
        return if bouts.strike_off(call.player) then "You withdraw." else "You have not signed up."
    end)
)

on.verb(
    "brawl",
    orders.in_peace(function(call)
        local refusal, place, battle = why_not(call), travel.place(call.hero.place), nil
        if refusal then
            return refusal
        end
        for _, other in field.battles_at(place, "brawl") do
            battle = if #other.fighters < tables.arenas.most then other else battle
        end
        call.player:act("{Actor} {enter|enters} the free-for-all.", { to = "others" })
        local fighter = entering.hero(
            battle or field.open(place, "brawl"),
            call.player,
            call.player:name(),
            bouts.any_start()
        )
        views.introduce(
            fighter,
            "Anyone may come in, and 'yield' gets you out. Whoever fells you takes some experience."
        )
        field.say(fighter, "{Actor} {are|is} in the free-for-all.")
        return nil
    end)
)

on.verb(
    "yield",
    orders.in_battle(function(call)
        local fighter, battle = call.fighter, call.fighter.battle
        if battle.mode == "journey" then
            return "These foes take no surrender. Try 'escape'."
        elseif battle.mode ~= "brawl" and not fighter.dead then
            fighter.yields = true
            return "You will leave when you next defeat someone, or fall."
        end
        field.say(fighter, "{Actor} {leave|leaves} the battle.")
        endings.leave({ fighter })
        endings.review(battle)
        return nil
    end)
)
