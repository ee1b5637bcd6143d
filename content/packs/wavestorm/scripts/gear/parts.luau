--!strict

require("scripts/gear/fitting")
require("scripts/gear/errors")
require("scripts/gear/orbs")
require("scripts/gear/orders")
require("scripts/gear/rewards")
require("scripts/gear/scenes")
require("scripts/gear/shops")
require("scripts/gear/using")

return true
