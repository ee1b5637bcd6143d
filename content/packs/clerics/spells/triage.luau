--!strict

local ailments = require("scripts/ailments")
local friends = require("scripts/friends")
local grace = require("scripts/grace")

local NOTED = {
    { "soothe", "soothed" },
    { "ward", "warded" },
    { "bless", "blessed" },
    { "inspire", "inspired" },
    { "anoint", "anointed" },
    { "reprieve", "reprieved" },
    { "base:held", "held fast" },
}

local function chart(friend: Thing): string
    local notes = { `{friend:figure("hp")} of {friend:figure("max_hp")} HP` }
    for _, noted in NOTED do
        if friend:has_effect(noted[1]) then
            table.insert(notes, noted[2])
        end
    end
    if ailments.afflict(friend) then
        table.insert(notes, "in need of a cure")
    end
    return table.concat(notes, ", ")
end

on.cast(function(cast)
    local cleric = cast.caster
    cleric:tell(`Your rushlight holds {grace.of(cleric)} of {grace.measures(grace.most)} of grace.`)
    for _, friend in friends.here(cleric) do
        cleric:tell(`  {friend:name()}: {chart(friend)}.`)
    end
end)
