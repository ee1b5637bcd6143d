--!strict

require("scripts/commands").add({ word = "quaff", act = function() end })
require("scripts/commands").add({ word = "read", act = function() end })
require("scripts/commands").add({ word = "dip", act = function() end })
require("scripts/commands").add({ word = "zap", act = function() end })
require("scripts/commands").add({ word = "transcribe", act = function() end })
require("scripts/commands").add({ word = "spells", act = function() end })
require("scripts/commands").add({ word = "cast", act = function() end })
return true
