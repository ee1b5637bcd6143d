--!strict
-- An admin's remedies for an offensive clan.

local parting = require("clans/parting")
local register = require("clans/register")
local text = require("library/text")
local words = require("base:library/words")

local function remedy(who: Thing, typed: string, apply: (register.Clan, string) -> string)
    local number, rest = words.first(words.trimmed(typed))
    local clan = register.numbered(text.number(number))
    who:tell(if clan then apply(clan, rest) else "No clan has that number. 'clans' lists them.")
end

on.verb("rename", function(event)
    remedy(event.self, event.text, function(clan: register.Clan, name: string): string
        local refusal = register.name_refusal(name, clan)
        if refusal then
            return refusal
        end
        clan.name, clan.named_by = name, nil
        register.notify(clan, nil, `An admin has renamed the clan {name}.`)
        return `Clan {clan.number} is now {name}.`
    end)
end)

on.verb("hush", function(event)
    remedy(event.self, event.text, function(clan: register.Clan): string
        clan.motto, clan.motto_by = nil, nil
        game.set(`talk:{clan.number}`, nil)
        register.notify(clan, nil, "An admin has cleared the motto and the channel.")
        return "Its motto and last lines are cleared."
    end)
end)

on.verb("dissolve", function(event)
    remedy(event.self, event.text, function(clan: register.Clan): string
        register.notify(clan, nil, "An admin has dissolved the clan.")
        parting.dissolve(clan)
        return "It is dissolved. Its leader can collect its coins and goods."
    end)
end)

on.verb("done", function(event)
    event.self:close_menu()
    event.self:tell("You shut the red book.")
end)
