--!strict
-- For a room that sells followers, one to a customer. tune: kennel (a room, whose monsters are the kinds on sale),
-- price (coins for each level), and goods (whether the room has a `shop` too).

local words = require("base:library/words")

type Pet = { name: string, kind: string, level: number }

local function pets(shop: Thing): { Pet }
    local found: { Pet }, seen = {}, {}
    for _, monster in shop:room_for(tune.kennel):livings() do
        local kind = monster:definition()
        if kind and not monster:owner() and not seen[kind] then
            seen[kind] = true
            table.insert(found, { name = monster:name(), kind = kind, level = monster:level() })
        end
    end
    return found
end

local function has_pet(player: Thing): boolean
    for _, follower in player:followers() do
        if follower:has_mark("base:pet") then
            return true
        end
    end
    return false
end

local function sell(player: Thing, pet: Pet): string?
    if has_pet(player) or player:follower_space() == 0 then
        return "You cannot look after another pet."
    elseif player:level() < pet.level then
        return "You are not experienced enough for that."
    end
    local paid, refusal = player:exchange({ pay = tune.price * pet.level })
    if paid then
        local bought = player:summon(pet.kind)[1]
        bought:mark("base:pet")
        player:act("{Actor} {buy|buys} {a target} as a pet.", { target = bought })
    end
    return refusal
end

on.verb("list", function(event)
    for _, pet in pets(event.self) do
        event.who:tell(`Pet of level {pet.level}, for {tune.price * pet.level} coins: {pet.name}.`)
    end
    return not tune.goods
end)

on.verb("buy", function(event)
    local pet: Pet? = words.choose(pets(event.self), event.text)
    if not pet and tune.goods then
        return false
    end
    local refusal = if pet then sell(event.who, pet) else "There is no such pet. Type 'list' to see them."
    if refusal then
        event.who:tell(refusal)
    end
    return true
end)
