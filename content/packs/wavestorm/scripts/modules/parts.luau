--!strict
-- Every file of the modules that listens for moments or adds to `stage`.

require("scripts/modules/learning")
require("scripts/modules/powers")
require("scripts/modules/scenes")
require("scripts/modules/upkeep")

return true
