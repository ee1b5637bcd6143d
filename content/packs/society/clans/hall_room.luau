--!strict
-- A hall keeps strangers out, and recruits' hands off the stores.

local halls = require("clans/halls")
local people = require("library/people")
local register = require("clans/register")

local function is_own(who: Thing, item: Thing): boolean
    local holder = item:holder()
    while holder and holder ~= who do
        -- The rules themselves keep a corpse for its owner.
        if holder:definition() == "base:corpse" then
            return true
        end
        holder = holder:holder()
    end
    return holder == who
end

local function stores_refusal(room: Thing, who: Thing): string?
    local clan = register.numbered(room:get("clan"))
    local is_barred = clan and who:kind() == "player" and not register.may(clan, people.key(who), "stores")
    return if is_barred then "A recruit may not use the stores. Ask to be promoted." else nil
end

-- Someone may have been expelled while they were logged out here.
on.enter(function(event)
    halls.show_out_strangers(event.self)
end)

on.before_take(function(event)
    return if is_own(event.who, event.item) then nil else stores_refusal(event.self, event.who)
end)

on.before_put(function(event)
    return if is_own(event.who, event.target) then nil else stores_refusal(event.self, event.who)
end)

on.before_drop(function(event)
    local clan = register.numbered(event.self:get("clan"))
    if not clan then
        return "This hall is being cleared, not filled."
    end
    local most = if clan.works.racks then tables.clans.floor_with_racks else tables.clans.floor
    if #halls.goods(event.self) >= most then
        return `The hall has room for {most} things, and it is full.`
    end
    return stores_refusal(event.self, event.who)
end)
