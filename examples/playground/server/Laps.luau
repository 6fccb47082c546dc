--!strict
-- Times laps, and keeps the results in each player's attributes for the client to show:
-- `lapStart` and `checkpoints` during a lap, then `lastLap` and `bestLap`.

local Track = require("@shared/Track")

local Laps = {}

local function crosses(gate: CFrame, from: Vector3, to: Vector3): boolean
	local before, after = gate:pointToObjectSpace(from), gate:pointToObjectSpace(to)
	return before.z > 0 and after.z <= 0 and after.magnitude < Track.width / 2 + 3
end

-- Seconds that have been rewound, which `clock` goes on counting.
local function rewound(): number
	return game.persist.rewound or 0
end

-- A rewind puts the attributes of a vehicle's parts back, so a copy on the seat is how a lap follows it.
local function keepOnSeat(seat: VehicleSeat, player: Player)
	local start: number? = player:getAttribute("lapStart")
	seat:setAttribute("lapStart", start and start - rewound())
	for _, name in { "checkpoints", "lastLap", "bestLap" } do
		seat:setAttribute(name, player:getAttribute(name))
	end
end

local function takeFromSeat(seat: VehicleSeat, player: Player)
	local start: number? = seat:getAttribute("lapStart")
	player:setAttribute("lapStart", start and start + rewound())
	for _, name in { "checkpoints", "lastLap", "bestLap" } do
		player:setAttribute(name, seat:getAttribute(name))
	end
end

local function driverOf(seat: VehicleSeat): Player?
	for _, player in game.players:list() do
		if player.character and player.character.humanoid == seat.occupant then
			return player
		end
	end
	return nil
end

local function advance(player: Player, from: Vector3, to: Vector3)
	local passed: number? = player:getAttribute("checkpoints")
	if Track.gates[1] and crosses(Track.gates[1], from, to) then
		if passed == #Track.gates - 1 then
			local lap = clock() - player:getAttribute("lapStart")
			player:setAttribute("lastLap", lap)
			player:setAttribute("bestLap", math.min(lap, player:getAttribute("bestLap") or lap))
		end
		player:setAttribute("lapStart", clock())
		player:setAttribute("checkpoints", 0)
	elseif passed and Track.gates[passed + 2] and crosses(Track.gates[passed + 2], from, to) then
		player:setAttribute("checkpoints", passed + 1)
	end
end

function Laps.abandon(player: Player)
	player:setAttribute("lapStart", nil)
	player:setAttribute("checkpoints", nil)
end

-- Times whoever drives from `seat`.
function Laps.time(seat: VehicleSeat)
	local previous = seat.position
	game.stepped:connect(function()
		local driver = driverOf(seat)
		for _, player in game.players:list() do
			if player == driver then
				advance(player, previous, seat.position)
				keepOnSeat(seat, player)
			else
				Laps.abandon(player)
			end
		end
		previous = seat.position
	end)
	game.rewound:connect(function(seconds: number)
		local driver = driverOf(seat)
		game.persist.rewound, previous = rewound() + seconds, seat.position
		if driver then
			takeFromSeat(seat, driver)
		end
	end)
end

return Laps
