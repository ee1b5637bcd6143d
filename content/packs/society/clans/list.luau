--!strict
-- `clans` lists them, a page at a time.

local register = require("clans/register")
local text = require("library/text")
local words = require("base:library/words")

local PAGE = 20

local function line_of(clan: register.Clan, reader: Thing): string
    local roll, motto = register.roll(clan), register.motto_for(clan, reader)
    local name, size = register.name_for(clan, reader), text.counted(#roll, "member")
    local line = `  {clan.number}. {name}, {size}, led by {words.capital(roll[1])}`
    return if motto then `{line}: {motto}` else line
end

local function list(who: Thing, typed: string): string?
    local clans, page = register.all(), if typed == "" then 1 else text.number(typed) or 0
    local pages = math.ceil(#clans / PAGE)
    if pages == 0 then
        text.show(who, "There are no clans yet. `help clans` tells how to found one.")
        return nil
    elseif page < 1 or page > pages then
        return `The register has {text.counted(pages, "page")}.`
    end
    local lines = { `The Register of Clans, page {page} of {pages}:` }
    for at = (page - 1) * PAGE + 1, math.min(#clans, page * PAGE) do
        table.insert(lines, line_of(clans[at], who))
    end
    return table.concat(lines, "\n")
end

on.command(function(event)
    text.obey(event.who, event.text, {}, list)
end)
