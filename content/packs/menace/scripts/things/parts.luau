--!strict

require("scripts/commands").add({ word = "eat", act = function() end })
require("scripts/commands").add({ word = "throw", act = function() end })
require("scripts/commands").add({ word = "apply", act = function() end })
require("scripts/commands").add({ word = "engrave", act = function() end })
require("scripts/commands").add({ word = "turn", act = function() end })
require("scripts/commands").add({ word = "teleport", act = function() end })
return true
