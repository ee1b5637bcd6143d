--!strict

require("scripts/things/eating")
require("scripts/things/throwing")
require("scripts/things/swords")
require("scripts/things/applying")
require("scripts/things/rings")
require("scripts/things/knacks")
require("scripts/things/engraving")
require("scripts/things/shapes")

return true
