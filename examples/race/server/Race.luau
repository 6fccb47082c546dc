--!strict
-- The rules: a countdown, the laps, the results, and then the next countdown.

local LAPS = 2 -- Laps in a race. 1..10
local TORQUE = 6 -- How hard each wheel pushes. 1..15
local COUNTDOWN = 5 -- Seconds on the grid. 1..30
local GRACE = 20 -- Seconds that the others get to finish after the winner. 0..60
local RESULTS = 6 -- Seconds from the end of a race to the next grid. 1..30

local Racers = require("./Racers")
local Standings = require("@shared/Standings")
local Track = require("@shared/Track")

type State = { phase: Standings.Phase, startedAt: number, endsAt: number? }

-- A deadline in `persist` survives a reload, which a thread that waited would not.
game.persist.race = game.persist.race or { phase = "countdown", startedAt = 0, endsAt = COUNTDOWN }
local state: State = game.persist.race

local Race = {}

local function enter(phase: Standings.Phase, seconds: number?)
	state.phase, state.endsAt = phase, if seconds then clock() + seconds else nil
end

local function advance(racer: Racers.Racer)
	local from, to = racer.previous, racer.seat.position
	racer.previous = to
	if from and not racer.time and Track.crosses(Track.nextGate(racer.passed), from, to) then
		racer.passed += 1
		if racer.passed > LAPS * #Track.gates then
			racer.time = clock() - state.startedAt
			state.endsAt = state.endsAt or clock() + GRACE
		end
	end
end

-- The race's clock goes back with the cars, and each car's seat has kept how many gates it had passed.
function Race.rewind(seconds: number)
	if state.phase ~= "racing" then
		return
	end
	state.startedAt, state.endsAt =
		math.min(state.startedAt + seconds, clock()), state.endsAt and state.endsAt + seconds
	local hasWinner = false
	for _, racer in Racers.list do
		racer.passed, racer.previous = math.min(racer.seat:getAttribute("passed") or 0, racer.passed), nil
		racer.time = if racer.passed > LAPS * #Track.gates then racer.time else nil
		hasWinner = hasWinner or racer.time ~= nil
	end
	state.endsAt = if hasWinner then state.endsAt else nil
end

function Race.step()
	local isDue = clock() >= (state.endsAt or math.huge)
	if #Racers.list == 0 then
		enter("countdown", COUNTDOWN)
	elseif state.phase == "countdown" and isDue then
		state.startedAt = clock()
		enter("racing")
	elseif state.phase == "racing" then
		local isAnyoneOut = false
		for _, racer in Racers.list do
			advance(racer)
			isAnyoneOut = isAnyoneOut or not racer.time
		end
		if isDue or not isAnyoneOut then
			enter("results", RESULTS)
		end
	elseif state.phase == "results" and isDue then
		for _, racer in Racers.list do
			Racers.toGrid(racer)
		end
		enter("countdown", COUNTDOWN)
	end

	for _, racer in Racers.list do
		Racers.keepSeated(racer)
		racer.seat:setAttribute("passed", racer.passed)
		-- Without torque nobody can jump the start.
		racer.seat.torque = if state.phase == "countdown" then 0 else TORQUE
		-- Past the edge of the ground it would fall until it was destroyed.
		if racer.seat.position.y < -20 then
			Racers.recover(racer)
		end
	end
end

function Race.report(): Standings.Report
	local rows = {}
	for _, racer in Racers.list do
		local row: Standings.Row = {
			id = racer.player.id,
			name = racer.player.name,
			paint = racer.paint,
			lap = math.clamp(math.ceil(racer.passed / #Track.gates), 1, LAPS),
			passed = racer.passed,
			distance = racer.seat.position:distance(Track.nextGate(racer.passed).position),
			time = racer.time,
		}
		table.insert(rows, row)
	end
	table.sort(rows, Standings.isAhead)
	return {
		phase = state.phase,
		laps = LAPS,
		elapsed = if state.phase == "countdown" then 0 else clock() - state.startedAt,
		secondsLeft = if state.endsAt then state.endsAt - clock() else nil,
		rows = rows,
	}
end

return Race
