--!strict
-- A gun takes a third of the health of those on the next deck, unless they are hurt already.

local WAYS: { [string]: string } = { n = "north", s = "south", e = "east", w = "west" }

local function deck_meant(room: Thing, text: string): Thing?
    for word in text:lower():gmatch("%a+") do
        local way = WAYS[word] or word
        local deck = if table.find(room:exits(), way) then room:beyond(way) else nil
        if deck and deck:has_tag("deck") then
            return deck
        end
    end
    return nil
end

local function fire(room: Thing, who: Thing, text: string)
    local deck = deck_meant(room, text)
    if not deck then
        who:act(
            "The gun bears only on the next Red or Blue deck. Say which way, as in `fire west`.",
            { to = "self" }
        )
        return
    end
    local targets: { Thing } = {}
    for _, living in deck:livings() do
        if living:kind() == "player" or living:owner() or #living:foes() > 0 then
            who:tell("There is a visitor in the line of fire. Even here, that is not done.")
            return
        elseif living:figure("hp") * 4 > living:figure("max_hp") * 3 then
            table.insert(targets, living)
        end
    end
    if #targets == 0 then
        who:tell("Nobody on that deck is standing up straight enough to hit. You save your powder.")
        return
    end
    if not who:exchange({ take = { "cartridge" } }) then
        who:tell("You need a cartridge. The hands carry them, and Mrs Dabb sells them.")
        return
    end
    who:act("{Actor} {lay|lays} the gun and {jerk|jerks} the lanyard. The whole ship hops.")
    for _, target in targets do
        target:harm(target:figure("max_hp") // 3, { resist = "pure" })
        who:act("Through the smoke you see {target} bowled into the scuppers.", {
            target = target,
            to = "self",
            style = "good",
        })
    end
    who:mark("fired_gun")
end

on.verb("fire", function(event)
    fire(event.self, event.who, event.text)
end)

on.verb("lay", function(event)
    fire(event.self, event.who, event.text)
end)
