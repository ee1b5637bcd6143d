--!strict
-- Every file of the modules that adds commands or listens for moments.

require("scripts/modules/learning")
require("scripts/modules/orders")
require("scripts/modules/powers")
require("scripts/modules/scenes")
require("scripts/modules/upkeep")

return true
