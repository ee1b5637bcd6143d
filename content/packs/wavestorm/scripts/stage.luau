--!strict
-- The admins' `stage` command, which play scripts set their scenes with.

local orders = require("scripts/orders")
local scenes = require("scripts/staging")
local words = require("base:library/words")

local USAGE =
    "stage bout [DUMMIES] | foe ID | set WHO KEY=VALUE... | status WHO NAME | spell NAME [WHO] | wall SQUARE | ready | show WHO | end"

on.verb(
    "stage",
    orders.anywhere(function(call)
        local scene, rest = words.first(call.text)
        if scenes[scene] and scenes[scene](call, rest) then
            return nil
        end
        local all = {}
        for name in scenes do
            table.insert(all, name)
        end
        table.sort(all)
        return `That cannot be staged. {USAGE}\nThe scenes are {words.listed(all)}.`
    end)
)
