--!strict
-- The rules of the house: who stays, what it holds, and whose hands are on it.

local deeds = require("scripts/home/deeds")
local interior = require("scripts/home/interior")
local trophies = require("scripts/home/trophies")

local NO_TAKING = "Guests may look, but may take nothing."
local NO_LEAVING = "A guest could not pick it up again. Give it to your host, if it is a present."

local function is_carried_by(player: Thing, item: Thing): boolean
    local holder = item:holder()
    return holder ~= nil and (holder == player or is_carried_by(player, holder))
end

local function may_leave_here(home: Thing, player: Thing, item: Thing): string?
    local deed = deeds.of(home)
    if not deed or not deeds.owns(player, home) then
        return NO_LEAVING
    end
    local limit = interior.limit(home, deed)
    if is_carried_by(player, item) and interior.count(home) + interior.count(item) + 1 > limit then
        return `Your home holds {limit} things, counting those in bags, and has no room for that.`
    end
    return nil
end

-- This runs at a login too, by when an invitation may have been withdrawn.
on.enter(function(event)
    local home, player = event.self, event.who
    if player:kind() ~= "player" then
        return
    elseif not deeds.admits(player, home) then
        deeds.show_out(player)
        return
    elseif deeds.owns(player, home) then
        trophies.hang(home, player)
    end
    interior.comfort(home, player)
    interior.show_description(home, player)
end)

on.before_take(function(event)
    local is_theirs = deeds.owns(event.who, event.self) or is_carried_by(event.who, event.item)
    return if is_theirs then nil else NO_TAKING
end)

on.before_drop(function(event)
    return may_leave_here(event.self, event.who, event.item)
end)

on.before_put(function(event)
    if not is_carried_by(event.who, event.target) then
        return may_leave_here(event.self, event.who, event.item)
    elseif not deeds.owns(event.who, event.self) and not is_carried_by(event.who, event.item) then
        return NO_TAKING
    end
    return nil
end)

-- Coins pass no hook on their way down.
for _, verb in { "drop", "put" } do
    on.verb(verb, function(event)
        local text = event.text:lower()
        local is_money = text:find("%f[%a]coins?%f[%A]") or text:find("%f[%a]gold%f[%A]")
        if not is_money or deeds.owns(event.who, event.self) then
            return false
        end
        event.who:tell(NO_LEAVING)
        return true
    end)
end

-- These work on what lies about, and could use it up.
for _, verb in { "light", "use" } do
    on.verb(verb, function(event)
        local item = event.who:find(event.text)
        if not item or item:kind() ~= "item" or item:is_fixed() then
            return false
        elseif deeds.owns(event.who, event.self) or is_carried_by(event.who, item) then
            return false
        end
        event.who:tell("That is your host's.")
        return true
    end)
end

for _, verb in { "look", "l" } do
    on.verb(verb, function(event)
        if event.text ~= "" then
            return false
        end
        event.who:show_room(event.self)
        interior.show_description(event.self, event.who)
        return true
    end)
end
