--!strict
-- The parts of the game that add commands or listen for moments. Listeners are heard in this order.

require("scripts/gear")
require("scripts/staging")
require("scripts/travelling")
require("scripts/interface/parts")
require("scripts/shops/parts")
require("scripts/lairs/parts")
require("scripts/beasts/parts")
require("scripts/features/parts")
require("scripts/things/parts")
require("scripts/magic/parts")

return true
