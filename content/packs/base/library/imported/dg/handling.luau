--!strict
-- The triggers that items and coins set off as they change hands.
local commands = require("library/imported/commands")
local dg = require("library/imported/dg")
local firing = require("library/imported/dg/firing")
local things = require("library/imported/things")

local handling = {}

local by, fire = firing.by, firing.fire

-- The deed is off if the trigger says so, or has itself done away with the item.
local function verdict(answer: number?, item: Thing, holder: Thing?): string?
    return if answer == 0 or not item:exists() or item:holder() ~= holder then "" else nil
end

function handling.of_item(hooks: any, set: firing.Set, wake: (Thing) -> ())
    local function listen(hook: string, moment: string, fits: firing.Fits?)
        if set.triggers[moment] then
            hooks[hook](function(event: any): string?
                local self, holder = event.self, event.self:holder()
                if event.item ~= self then
                    return nil
                end
                local values = by(event.who, { victim = things.handle(event.target) })
                return verdict(fire(set, self, moment, values, fits), self, holder)
            end)
        end
    end
    listen("before_take", "get")
    listen("before_drop", "drop")
    listen("before_give", "give")
    listen("before_wear", "wear", firing.always)
    listen("before_wield", "wear", firing.always)
    listen("before_remove", "remove", firing.always)
    if set.triggers.random then
        hooks.take(function(event: any)
            wake(event.self)
        end)
    end
    -- `otimer` needs this timer to be there, even if no trigger hears it.
    hooks.timer("timer", function(event: any)
        fire(set, event.self, "timer", {}, firing.always, function()
            return false
        end)
    end)
end

function handling.of_room(hooks: any, set: firing.Set)
    if set.triggers.drop then
        hooks.before_drop(function(event: any): string?
            local item, holder = event.item, event.item:holder()
            if not firing.matters(event.self, event.who) then
                return nil
            end
            return verdict(
                fire(set, event.self, "drop", by(event.who, { object = things.handle(item) })),
                item,
                holder
            )
        end)
    end
end

-- Unlike tbaMUD's, a monster keeps nothing that no trigger has answered, as when it is still busy with the last gift.
function handling.of_monster(hooks: any, set: firing.Set)
    if set.triggers.receive then
        hooks.before_receive(function(event: any): string?
            local self, who, item = event.self, event.who, event.item
            local holder = item:holder()
            local answer = fire(set, self, "receive", by(who, { object = things.handle(item) }))
            if not answer then
                commands.decline(self, item)
            end
            return if self:exists() then verdict(answer or 0, item, holder) else ""
        end)
        hooks.give(function() end)
    end
    if set.triggers.bribe then
        hooks.coins(function(event: any)
            local function isEnough(heading: dg.Heading): boolean
                return event.amount >= heading.amount
            end
            if
                not fire(
                    set,
                    event.self,
                    "bribe",
                    by(event.who, { amount = tostring(event.amount) }),
                    isEnough
                )
            then
                commands.give_coins(event.self, event.who, event.amount)
            end
        end)
    end
end

return handling
