--!strict
-- What must be known of a character who is away. Records are spread over many tables, so that each stays small.

export type Prize = { kind: string, won: boolean }
export type Record = {
    friends: { string }?,
    clan: number?,
    old_halls: { number }?,
    has_shelf: boolean?,
    owed: number?,
    sold: number?,
    prize: Prize?,
}

local DRAWERS = 256

local people = {}

local function drawer_of(key: string): string
    local hash = 0
    for at = 1, #key do
        hash = (hash * 31 + key:byte(at)) % 65521
    end
    return `people:{hash % DRAWERS}`
end

function people.key(player: Thing): string
    return player:name():lower()
end

-- Someone with no record reads as an empty one, which is not saved.
function people.read(key: string): Record
    local drawer = game.data(drawer_of(key))
    return drawer and drawer[key] or {}
end

function people.edit(key: string): Record
    local drawer = game.data(drawer_of(key), {})
    drawer[key] = drawer[key] or {}
    return drawer[key]
end

function people.forget(key: string)
    local drawer = game.data(drawer_of(key))
    if drawer then
        drawer[key] = nil
    end
end

function people.rename(key: string, new_key: string)
    game.data(drawer_of(new_key), {})[new_key] = table.clone(people.read(key))
    people.forget(key)
end

-- Someone who cannot be seen is treated exactly as someone who is away.
function people.seen_by(viewer: Thing, name: string): Thing?
    local player = game.player(name)
    return if player and viewer:notices(player) then player else nil
end

return people
