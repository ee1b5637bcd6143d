--!strict

require("scripts/things/writing")
require("scripts/things/swords")
require("scripts/things/leash")
require("scripts/things/rings")
require("scripts/things/shapes")

return true
