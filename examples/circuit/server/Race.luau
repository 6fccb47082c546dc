--!strict
-- Puts five rivals and the player on the grid, starts them, and reports the standings.

local Driver = require("@skidpad/Driver")
local Standings = require("@shared/Standings")
local Timing = require("./Timing")
local Venue = require("@shared/Venue")
local buildCar = require("@shared/buildCar")

local COUNTDOWN = 3
-- From the front of the grid. The slowest rival starts first, so there is passing to be done.
local ENTRIES = {
	{ name = "Green", paint = color(0.1, 0.55, 0.25) },
	{ name = "Yellow", paint = color(0.96, 0.75, 0.08) },
	{ name = "Violet", paint = color(0.45, 0.2, 0.7) },
	{ name = "Orange", paint = color(0.95, 0.4, 0.05) },
	{ name = "Blue", paint = color(0.07, 0.3, 0.85) },
	{ name = "You", paint = color(0.82, 0.07, 0.09) },
}

export type Rules = { laps: number, pace: number, paceStep: number }

-- What outlasts a reload. The grid is in it because a set-up that built the cars anywhere else, as on higher hills,
-- would put them back there.
type Memory = { track: string, grid: { CFrame }, greenAt: number, laps: number, cards: { Timing.Card } }

local Race = {}

local function recall(venue: Venue.Venue): Memory
	local memory: Memory? = game.persist.race
	if memory and memory.track == venue.track then
		return memory
	end
	local fresh: Memory =
		{ track = venue.track, grid = venue.grid, greenAt = clock() + COUNTDOWN, laps = 1, cards = {} }
	for slot, frame in venue.grid do
		fresh.cards[slot] = Timing.newCard(venue, frame.position, fresh.greenAt)
	end
	game.persist.race = fresh
	return fresh
end

-- Puts a car that has driven off the edge of the land back on the nearest stretch of road.
local function rescue(venue: Venue.Venue, seat: VehicleSeat, card: Timing.Card)
	local terrain = venue.terrain
	if seat.position.y < terrain.position.y - terrain.size.y / 2 then
		seat:pivotTo(venue.road:frameAt(Timing.distanceOf(card, venue)) * cframe(0, 0.5, 0))
		for _, part in seat:getAssemblyParts() do
			part.velocity, part.angularVelocity = vec3(), vec3()
		end
	end
end

function Race.report(): Standings.Report
	local memory: Memory = game.persist.race
	local laps = memory.laps
	local rows: { Standings.Row } = {}
	for slot, card in memory.cards do
		local total, best = 0, nil :: number?
		for lap, seconds in card.laps do
			total += if lap <= laps then seconds else 0
			best = math.min(best or seconds, seconds)
		end
		rows[slot] = {
			name = ENTRIES[slot].name,
			paint = ENTRIES[slot].paint,
			isPlayer = slot == #ENTRIES,
			progress = card.progress,
			lap = math.min(#card.laps + 1, laps),
			running = math.max(clock() - card.lapStart, 0),
			last = card.laps[#card.laps],
			best = best,
			total = if #card.laps >= laps then total else nil,
		}
	end
	table.sort(rows, Standings.isAhead)
	return { rows = rows, laps = laps, startsIn = memory.greenAt - clock() }
end

function Race.hold(venue: Venue.Venue, rules: Rules)
	local memory = recall(venue)
	local cars: Folder = world:add("Folder", { name = "Cars" })
	local seats: { VehicleSeat } = {}
	for slot, entry in ENTRIES do
		seats[slot] = buildCar(cars, entry.name, entry.paint, memory.grid[slot])
	end
	local own = seats[#seats]

	world:add("SpawnLocation", {
		size = vec3(2, 0.04, 2),
		cframe = venue.grid[#seats] * cframe(0, 0, 5),
		collides = false,
		transparency = 1,
	})
	game.players.spawned:connect(function(player: Player)
		local character = player.character
		if character and not own.occupant then
			own:sit(character.humanoid)
		end
	end)

	local function start()
		own.autopilot = false
		for slot = 1, #seats - 1 do
			local pace = rules.pace - rules.paceStep * (#seats - 1 - slot)
			Driver.follow(seats[slot], venue.road, { pace = math.clamp(pace, 0.1, 1) })
		end
	end
	if clock() < memory.greenAt then
		-- A seat on autopilot ignores the keys, so there is no jumping the start.
		own.autopilot = true
		task.delay(memory.greenAt - clock(), start)
	else
		start()
	end

	game.stepped:connect(function()
		for slot, seat in seats do
			rescue(venue, seat, memory.cards[slot])
			Timing.update(memory.cards[slot], venue, seat.position)
			-- A rewind puts a vehicle's attributes back. Quarters of a lap are enough, and seldom change.
			if seat.parent then
				seat:setAttribute("progress", math.round(4 * memory.cards[slot].progress) / 4)
			end
		end
	end)
	game.rewound:connect(function(seconds: number)
		if clock() >= memory.greenAt then
			memory.greenAt = math.min(memory.greenAt + seconds, clock())
		end
		for slot, seat in seats do
			Timing.rewind(memory.cards[slot], venue, seat.position, seat:getAttribute("progress") or 0, memory.greenAt)
		end
	end)
	memory.laps = if venue.isClosed then math.max(math.round(rules.laps), 1) else 1
	local standings: Remote = game:add("Remote", { name = "Standings" })
	game.stepped:every(3, function()
		standings:fireAllClients(Race.report())
	end)
end

return Race
