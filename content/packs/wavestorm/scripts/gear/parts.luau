--!strict

require("scripts/gear/fitting")
require("scripts/gear/errors")
require("scripts/gear/orbs")
require("scripts/gear/equipping")
require("scripts/gear/rewards")
require("scripts/gear/scenes")

return true
