--!strict
-- Who the hero is, by the options `name` and `female`.

local options = require("scripts/options")
local run = require("scripts/run")

local identity = {}

-- "Kay-V" is Kay, who likes to be a valkyrie.
local function split(name: string): (string, any)
    local stem, initial = name:match("^(.*)%-(%a)$")
    for _, role in tables.roles do
        if stem and initial and role.name:sub(1, 1) == initial:lower() then
            return stem, role
        end
    end
    return name, nil
end

function identity.name(): string
    local name = split(run.hero.options.name)
    return if name == "" then run.player:name() else name
end

function identity.favourite_role(player: Thing): any
    local _, role = split(options.of(player).name)
    return role
end

function identity.role(): string
    for _, role in tables.roles do
        if role.name == run.hero.role and run.hero.options.female then
            return role.female
        end
    end
    return run.hero.role
end

return identity
