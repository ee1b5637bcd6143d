--!strict
-- The clans themselves. Each has a number that is never used again, so that a new clan inherits nothing.

local people = require("library/people")
local text = require("library/text")

export type Clan = {
    number: number,
    name: string,
    named_by: string?,
    motto: string?,
    motto_by: string?,
    members: { [string]: number },
    treasury: number,
    works: { [string]: boolean },
}
type Index = { last: number, numbers: { number } }

local register = {}

register.LEADER = #tables.ranks

local function index(): Index
    return game.data("clans", { last = 0, numbers = {} })
end

function register.numbered(number: number?): Clan?
    return if number then game.data(`clan:{number}`) else nil
end

function register.of(key: string): Clan?
    return register.numbered(people.read(key).clan)
end

function register.all(): { Clan }
    local clans = {}
    for _, number in index().numbers do
        table.insert(clans, (assert(register.numbered(number))))
    end
    return clans
end

function register.add(name: string, founder: string): Clan
    local book = index()
    book.last += 1
    table.insert(book.numbers, book.last)
    people.edit(founder).clan = book.last
    local members = { [founder] = register.LEADER }
    return game.data(
        `clan:{book.last}`,
        { number = book.last, name = name, named_by = founder, members = members, treasury = 0, works = {} }
    )
end

function register.remove(number: number)
    local numbers = index().numbers
    table.remove(numbers, (assert(table.find(numbers, number))))
    game.set(`clan:{number}`, nil)
    game.set(`talk:{number}`, nil)
end

-- Its members' keys, highest rank first.
function register.roll(clan: Clan): { string }
    local keys = {}
    for key in clan.members do
        table.insert(keys, key)
    end
    table.sort(keys, function(one: string, other: string): boolean
        local lead = clan.members[one] - clan.members[other]
        return if lead == 0 then one < other else lead > 0
    end)
    return keys
end

function register.rank_for(right: string): number
    for rank, row in tables.ranks do
        if row.rights:find(right, 1, true) then
            return rank
        end
    end
    error(`no rank has the right {right}`)
end

function register.may(clan: Clan, key: string, right: string): boolean
    return (clan.members[key] or 0) >= register.rank_for(right)
end

-- A name and a motto are a player's words, so they are kept from those who ignore that player.
function register.name_for(clan: Clan, reader: Thing): string
    return if clan.named_by and reader:ignores(clan.named_by) then `Clan {clan.number}` else clan.name
end

function register.motto_for(clan: Clan, reader: Thing): string?
    return if clan.motto_by and reader:ignores(clan.motto_by) then nil else clan.motto
end

local function letters_of(name: string): string
    return (name:lower():gsub("^the ", ""):gsub("%A", ""))
end

function register.name_refusal(name: string, renamed: Clan?): string?
    local longest = tables.clans.longest_name
    if #name > longest or #letters_of(name) < 3 or not name:match("^%a[%a '-]*$") or name:find("  ") then
        return `A clan's name is 3 to {longest} letters, with spaces, hyphens or apostrophes if it must.`
    end
    for _, clan in register.all() do
        if clan ~= renamed and letters_of(clan.name) == letters_of(name) then
            return "There is a clan of that name already, or near enough to cause a fight."
        end
    end
    return nil
end

-- Tells the members who are on of what `actor` has done, but for those who ignore or cannot see the actor.
function register.notify(clan: Clan, actor: Thing?, news: string)
    for key in clan.members do
        local member = game.player(key)
        if member and member ~= actor then
            if not actor or (member:notices(actor) and not member:ignores(actor:name())) then
                text.show(member, "[Clan] {news}", { news = news }, "quiet")
            end
        end
    end
end

return register
