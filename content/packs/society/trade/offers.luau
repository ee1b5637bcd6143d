--!strict
-- The two sides of a trade. An offer only names things, which stay with their owner until the swap.

local goods = require("library/goods")
local text = require("library/text")

export type Side = {
    player: Thing,
    offer: Offer,
}
export type Offer = {
    partner: string,
    items: { string },
    coins: number,
    seal: string,
    changed: number,
    accepted: boolean,
}

local offers = {}

function offers.open(who: Thing, partner: Thing)
    who:set(
        "offer",
        { partner = partner:id(), items = {}, coins = 0, seal = "", changed = 0, accepted = false }
    )
end

local function partner_of(who: Thing): Thing?
    local offer: Offer? = who:data("offer")
    local partner = offer and game.thing(offer.partner)
    local theirs: Offer? = partner and partner:data("offer")
    return if theirs and theirs.partner == who:id() then partner else nil
end

function offers.close(who: Thing, notice: string?)
    local partner = partner_of(who)
    who:set("offer", nil)
    if partner then
        partner:set("offer", nil)
        if notice and not partner:ignores(who:name()) then
            partner:tell(notice)
        end
    end
end

function offers.can_meet(who: Thing, partner: Thing): boolean
    return who:room() == partner:room()
        and partner:is_alive()
        and who:is_linked()
        and partner:is_linked()
        and who:notices(partner)
        and partner:notices(who)
        and not who:ignores(partner:name())
        and not partner:ignores(who:name())
end

-- Their own side and their partner's. A trade that can no longer go on is closed.
function offers.sides(who: Thing): (Side?, Side?)
    local partner = partner_of(who)
    if partner and offers.can_meet(who, partner) then
        return { player = who, offer = who:data("offer") }, { player = partner, offer = partner:data("offer") }
    elseif who:data("offer") then
        offers.close(who, "The trade is off. Nothing has changed hands.")
        who:tell("Your last trade is off. Nothing has changed hands.")
    end
    return nil, nil
end

-- The offered things that their owner still holds.
function offers.items(side: Side): { Thing }
    local items = {}
    for _, id in side.offer.items do
        local item = game.thing(id)
        if item and item:holder() == side.player then
            table.insert(items, item)
        end
    end
    return items
end

-- A record of everything in an offer, down to the bottom of each bag.
local function seal_of(side: Side): string
    local parts = {}
    for _, item in offers.items(side) do
        table.insert(parts, `{item:id()} {goods.label(item)}`)
        for _, inner in goods.within(item) do
            table.insert(parts, `{inner:id()} {goods.label(inner)}`)
        end
    end
    return table.concat(parts, ";")
end

-- Brings an offer up to date with what its owner really holds, and says whether that has changed it.
function offers.refresh(side: Side): boolean
    local seal, ids = seal_of(side), {}
    for _, item in offers.items(side) do
        table.insert(ids, item:id())
    end
    local coins = math.min(side.offer.coins, side.player:figure("coins"))
    local has_changed = seal ~= side.offer.seal or coins ~= side.offer.coins
    side.offer.items, side.offer.seal, side.offer.coins = ids, seal, coins
    return has_changed
end

function offers.show(mine: Side, theirs: Side)
    local lines, number = {}, 0
    for _, side in { mine, theirs } do
        local heading = if side == mine then "You offer" else `{side.player:name()} offers`
        table.insert(lines, heading .. (if side.offer.accepted then " (accepted):" else ":"))
        for _, item in offers.items(side) do
            number += 1
            table.insert(lines, `  {number}. {goods.described(item)}`)
        end
        if side.offer.coins > 0 then
            table.insert(lines, `  {text.coins(side.offer.coins)}`)
        elseif #side.offer.items == 0 then
            table.insert(lines, "  nothing")
        end
    end
    -- Two full bags would be too long for one text.
    for _, line in lines do
        mine.player:tell(line)
    end
end

-- Any change cancels both acceptances, and both are shown how things stand.
function offers.announce_change(changed: Side, other: Side)
    local was_accepted = changed.offer.accepted or other.offer.accepted
    changed.offer.accepted, other.offer.accepted = false, false
    changed.offer.changed = game.now()
    offers.show(changed, other)
    offers.show(other, changed)
    if was_accepted then
        changed.player:tell("The offer has changed, so both must accept afresh.")
        other.player:tell("The offer has changed, so both must accept afresh.")
    end
end

return offers
