--!strict
-- The parts of the game that are no menu's scripts. Listeners are heard in this order, and then those of the scripts.

require("scripts/gear")
require("scripts/staging")
require("scripts/interface/parts")
require("scripts/shops/parts")
require("scripts/lairs/parts")
require("scripts/beasts/parts")
require("scripts/features/parts")
require("scripts/things/parts")
require("scripts/magic/parts")

return true
