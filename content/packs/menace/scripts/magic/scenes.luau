--!strict
-- A scene for testing magic.

local run = require("scripts/run")
local scenes = require("scripts/staging")

-- An arena, and a hero with round figures who carries nothing and is under no spell.
function scenes.lab(text, spot)
    local hero = run.hero
    for field, figure in tables.lab_hero :: any do
        hero[field] = figure
    end
    hero.timers, hero.form, hero.spells, hero.dazing_touch, hero.innate.fast = {}, nil, nil, nil, nil
    hero.wiped_out, hero.punished, hero.swallowed = {}, nil, nil
    return scenes.arena(text, spot) and scenes.strip(text, spot)
end

return true
