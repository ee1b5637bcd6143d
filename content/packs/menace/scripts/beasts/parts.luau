--!strict

require("scripts/beasts/grips")
require("scripts/beasts/bites")
require("scripts/beasts/stone")
require("scripts/beasts/auras")
require("scripts/beasts/thieves")
require("scripts/beasts/roamers")
require("scripts/beasts/shapes")
require("scripts/beasts/shots")
require("scripts/beasts/wilds")

return true
