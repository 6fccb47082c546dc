--!strict
-- Shows what the server reports, marks this player's next gate, and asks for a recovery on R.

local Hud = require("./Hud")
local Standings = require("@shared/Standings")
local Track = require("@shared/Track")

local me = assert(game.players:me())
local remotes: Folder = game:waitForChild("Remotes")
local standings: Remote = remotes:waitForChild("Standings")
local recover: Remote = remotes:waitForChild("Recover")

-- Made here and not on the server, since each player has a different gate to go to.
local beacon: Part = world:add("Part", {
	name = "Beacon",
	size = vec3(Track.width + 4, 0.4, 0.4),
	color = color(0.3, 1, 0.45),
	emission = 2,
	collides = false,
	transparency = 1,
})

standings.onClient:connect(function(report: Standings.Report)
	Hud.show(report)
	local mine = Standings.find(report, me)
	if mine then
		beacon.cframe = Track.nextGate(mine.passed) * cframe(0, 5.7, 0)
		beacon.transparency = if report.phase == "racing" and not mine.time then 0 else 1
	end
end)

input.inputBegan:connect(function(name: string)
	-- Ctrl+R restarts the place.
	if name == "r" and not input:isKeyDown("control") then
		recover:fireServer()
	end
end)
