--!strict
-- Makes the handlers of the realm's commands, as in `on.verb("lean", orders.in_peace(function(call) ... end))`.

local field = require("scripts/battle/field")
local heroes = require("scripts/heroes/figures")
local results = require("scripts/battle/results")
local typed = require("scripts/typed")
local views = require("scripts/battle/views")

-- In a battle, `hero` is the fighter's copy of the sheet. In peace, `fighter` is nothing.
export type Call = { player: Thing, hero: any, fighter: any, text: string }
export type Handler = (event: { self: Thing, who: Thing, text: string }) -> ()
-- It may return what to tell the player.
type Act = (call: Call) -> ...string?
-- An act that `draws` the field itself is not followed by another drawing.
type Options = { needs_no_hero: boolean?, draws: boolean? }

local function answer(player: Thing, reply: string, is_fighting: boolean)
    -- Over a field, a list would come two rows at a time.
    if is_fighting and reply:find("\n") and player:has_screen() then
        player:page(reply)
    else
        player:tell(reply)
    end
end

local function handler(act: Act, given: Options?): Handler
    local options: Options = given or {}
    return function(event)
        local player, fighter = event.self, field.fighter_of(event.self)
        results.forget(player)
        -- The prompt that answers should have the time of the order, and not that of the last news.
        if fighter then
            views.draw(fighter)
        end
        local hero = if fighter then fighter.hero else heroes.open(player)
        local reply: string? = if hero or options.needs_no_hero
            then act({ player = player, hero = hero, fighter = fighter, text = typed.tidy(event.text) })
            else "Make your hero first."
        -- The order may have changed the figures.
        if fighter and not fighter.gone and not options.draws then
            views.draw(fighter)
        end
        if reply then
            answer(player, reply, fighter ~= nil)
        end
    end
end

local orders = { anywhere = handler }

function orders.in_peace(act: Act, options: Options?): Handler
    return handler(function(call)
        return if call.fighter then "Not in the middle of a battle." else act(call)
    end, options)
end

function orders.in_battle(act: Act, options: Options?): Handler
    return handler(function(call)
        return if call.fighter then act(call) else "You are not in a battle."
    end, options)
end

return orders
