--!strict

require("scripts/interface/hints")
require("scripts/interface/settings")

return true
