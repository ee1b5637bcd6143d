--!strict
-- The kinds of event, which come round in this order.

local current = require("events/current")

local kinds: { [string]: current.Kind } = {
    fire = require("events/fire").kind,
    minutes = require("events/minutes").kind,
    tug = require("events/tug").kind,
}

return { named = kinds, order = { "fire", "minutes", "tug" } }
