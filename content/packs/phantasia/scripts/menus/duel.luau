--!strict

require("scripts/play").serve(on, "duel", require("scripts/duel").choices)
