--!strict

require("scripts/interface/calling")
require("scripts/interface/habits")
require("scripts/interface/hints")
require("scripts/interface/messages")
require("scripts/interface/session")
require("scripts/interface/settings")
require("scripts/interface/whatis")

return true
