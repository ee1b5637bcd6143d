--!strict
-- Scenes for testing traps and fountains.

local ask = require("scripts/ask")
local hooks = require("base:library/hooks")
local laying = require("scripts/features/laying")
local run = require("scripts/run")
local scenes = require("scripts/staging")

-- Lays traps and fountains as on a new level.
function scenes.furnish()
    laying.furnish(run.level)
    return true
end

-- These two offer the spot a drink or a dip, with no potion to fall back on.
function scenes.sip()
    hooks.fire("quaff_here")
    return true
end

function scenes.dunk(letter)
    local item = ask.carried(letter)
    if item then
        hooks.fire("dip_here", item)
    end
    return item
end

-- Counts the fountains, thrones and pools.
function scenes.survey()
    local grid = run.level.grid
    local fountains, thrones, pools = #grid:find("{"), #grid:find("\\"), #grid:find("}")
    run.note(`Fountains {fountains}, thrones {thrones}, pools {pools}, traps {#run.level.traps}.`)
    return true
end

return true
