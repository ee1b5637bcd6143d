--!strict
-- Spending tokens.

local duty = require("scripts/duty")
local words = require("base:library/words")

local GUILDS = { "warriors", "clerics", "mages" }

-- Those of no guild, or of another, are shown everything.
local function shelfFor(player: Thing, typed: string): string?
    local wanted = if typed == "" then (player:guild() or ""):match("[^:]*$") else typed:lower()
    return if table.find(GUILDS, wanted or "") then wanted else nil
end

local function wareFor(player: Thing, typed: string): any
    -- The list is not numbered, so a number would buy something unseen.
    local ware = if tonumber(typed) then nil else words.choose(tables.stores.rows, typed)
    if not ware then
        player:act("The stores have nothing of that name. Type `list`.", { to = "self" })
    end
    return ware
end

on.verb("list", function(event)
    local player = event.who
    local shelf = shelfFor(player, event.text)
    for _, ware in tables.stores.rows do
        if not shelf or ware.guild == shelf then
            player:tell(string.format("  %-15s %4d  %s", ware.name, ware.price, ware.note))
        end
    end
    player:act(
        "You have {tokens}. `view NAME` shows a piece, `buy NAME` buys it, and `list all` has every guild's.",
        { to = "self", values = { tokens = duty.tokens(duty.purse(player).tokens) } }
    )
end)

on.verb("view", function(event)
    local ware = wareFor(event.who, event.text)
    if ware then
        local sample = event.self:create(ware.item)
        sample:show_to(event.who)
        sample:destroy()
    end
end)

on.verb("buy", function(event)
    local player = event.who
    local ware, purse = wareFor(player, event.text), duty.purse(player)
    if not ware then
        return
    elseif ware.name ~= event.text:lower() then
        -- Hours of tokens should not go on a guess.
        player:act(
            "To be sure, give its whole name: `buy {ware}`.",
            { to = "self", values = { ware = ware.name } }
        )
    elseif purse.tokens < ware.price then
        player:tell(`That costs {ware.price} tokens, and you have {purse.tokens}.`)
    else
        local isGiven, why = player:exchange({ give = { ware.item } })
        if isGiven then
            purse.tokens -= ware.price
        end
        player:tell(
            if isGiven then `You have {duty.tokens(purse.tokens)} left.` else why or "You cannot take it."
        )
    end
end)
