--!strict
-- Where the water is. At most one pound is low, and then the water below it is high.

export type Pound = {
    name: string,
    flag: string,
    below: string,
    below_name: string,
    lock: Thing,
    bed: Thing,
    bank: Thing,
}

local water = {}

function water.pounds(): { [string]: Pound }
    return {
        short = {
            name = "the Short Pound",
            flag = "short_low",
            below = "basin",
            below_name = "the basin",
            lock = game.room("first_lock"),
            bed = game.room("short_bed"),
            bank = game.room("short_towpath"),
        },
        long = {
            name = "the Long Pound",
            flag = "long_low",
            below = "short",
            below_name = "the Short Pound",
            lock = game.room("second_lock"),
            bed = game.room("long_bed"),
            bank = game.room("winding_hole"),
        },
        top = {
            name = "the Top Pound",
            flag = "top_low",
            below = "long",
            below_name = "the Long Pound",
            lock = game.room("third_lock"),
            bed = game.room("top_bed"),
            bank = game.room("cutting"),
        },
    }
end

-- The pound that is low, with the tag of its rooms.
function water.drawn(): (Pound?, string?)
    for tag, pound in water.pounds() do
        if game.has_flag(pound.flag) then
            return pound, tag
        end
    end
    return nil, nil
end

function water.height(room: Thing): string
    local pound, tag = water.drawn()
    if pound and tag and room:has_tag(tag) then
        return "low"
    end
    return if pound and room:has_tag(pound.below) then "high" else "level"
end

function water.waders(pound: Pound): { Thing }
    local found: { Thing } = {}
    for _, living in pound.bed:livings() do
        if living:kind() == "player" then
            table.insert(found, living)
        end
    end
    return found
end

-- Those who stand by the water are told, since it changes their fights.
function water.announce(pound: Pound, tag: string, here: string, below: string)
    for _, player in game.players() do
        if player:room():has_tag(tag) then
            player:tell(here)
        elseif player:room():has_tag(pound.below) then
            player:tell(below)
        end
    end
end

function water.wash_ashore(pound: Pound, player: Thing)
    player:tell("The water comes back, picks you up, and leaves you on the bank with the other rubbish.")
    player:move_to(pound.bank)
end

function water.refill()
    local pound, tag = water.drawn()
    if not pound or not tag then
        return
    end
    game.unflag(pound.flag)
    pound.lock:cancel("warn")
    pound.lock:cancel("slip")
    water.announce(pound, tag, "The water comes sidling back into the pound.", "The flood goes down.")
    for _, player in water.waders(pound) do
        water.wash_ashore(pound, player)
    end
end

return water
