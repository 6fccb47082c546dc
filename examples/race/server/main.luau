--!strict
-- A race for up to eight. Play it alone with `skidpad run`, or together with `skidpad serve` and `skidpad join`.

local TIME_OF_DAY = 14 -- Hours. The sun sets at 18. 0..24

local Race = require("./Race")
local Racers = require("./Racers")
local Track = require("@shared/Track")
local buildCircuit = require("@shared/circuit")
local buildPark = require("@shared/park")

world:add("Lighting", { timeOfDay = TIME_OF_DAY, clouds = 0.4, fogDistance = 1400 })
-- Beside the road, where a new character is in nobody's way for the moment before it is seated.
world:add("SpawnLocation", {
	size = vec3(2, 0.04, 2),
	cframe = Track.gates[1] * cframe(-Track.width, 0, 10),
	collides = false,
	transparency = 1,
})
buildPark()
buildCircuit()

local cars: Folder = world:add("Folder", { name = "Cars" })
game.players.joined:connect(function(player: Player)
	Racers.add(player, cars)
end)
game.players.leaving:connect(Racers.remove)
game.stepped:connect(Race.step)
game.rewound:connect(Race.rewind)

local remotes: Folder = game:add("Folder", { name = "Remotes" })
local recover: Remote = remotes:add("Remote", { name = "Recover" })
recover.onServer:connect(function(character: Character?)
	local racer = Racers.find(game.players:playerOf(character))
	if racer then
		Racers.recover(racer)
	end
end)

-- Each report is whole, so a player who has just joined or reloaded needs nothing more.
local standings: Remote = remotes:add("Remote", { name = "Standings" })
game.stepped:every(6, function()
	standings:fireAllClients(Race.report())
end)
