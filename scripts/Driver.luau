--!strict
-- Drives a wheeled vehicle along a Road, through its seat's inputs alone.
--
-- In every tick it takes its Bearings, and the Pilot or Recovery works the Controls. Less often it looks ahead: it asks
-- Traffic which lane of the RacingLine to take, and makes a SpeedPlan for that from the vehicle's Abilities.

local Abilities = require("@skidpad/driving/Abilities")
local Autopilot = require("@skidpad/driving/Autopilot")
local Bearings = require("@skidpad/driving/Bearings")
local Controls = require("@skidpad/driving/Controls")
local Fleet = require("@skidpad/driving/Fleet")
local Pilot = require("@skidpad/driving/Pilot")
local RacingLine = require("@skidpad/driving/RacingLine")
local Recovery = require("@skidpad/driving/Recovery")
local SpeedPlan = require("@skidpad/driving/SpeedPlan")
local Traffic = require("@skidpad/driving/Traffic")

-- The share of the grip that a pace of 1 plans to use, alone and with another vehicle alongside. The rest is for
-- putting errors right.
local EFFORT, CROWDED_EFFORT = 0.95, 0.86
-- Ticks between looks ahead, and between looks at how the vehicle is built.
local THINK_EVERY, SURVEY_EVERY = 5, 120
-- In a vehicle that is new to it, it first holds the brakes for this many ticks, to see how strong they are and to let
-- the controller fit its tyres.
local FIRST_TICKS = 3
local MOST_PACE = 2

export type Options = { pace: number? }

export type Driver = {
	-- The seconds that each whole lap took.
	laps: { number },
	-- The share of the vehicle's grip and power that it uses. It may be changed at any time.
	pace: number,
	-- Whether it has stopped at the end of an open road.
	hasArrived: boolean,
	stop: (...any) -> (),
}

type State = {
	driver: Driver,
	seat: VehicleSeat,
	road: Road,
	ticks: number,
	controls: Controls.Controls,
	intent: Pilot.Intent,
	recovery: Recovery.Recovery,
	abilities: Abilities.Abilities?,
	survey: RacingLine.Survey?,
	bearings: Bearings.Bearings?,
	-- How many stations ahead it is checking the road, and whether it has seen that the road is no longer there.
	glance: number,
	isRoadAstray: boolean,
	-- When the lap began that a rewind has put it back into.
	resumedLap: number?,
}

local Driver = {}

-- The place at which to stop.
local function finishOf(now: Bearings.Bearings): number
	local course = now.course
	return if course.isClosed then math.huge else course.count - 1 - math.ceil(now.vehicle.size.z / course.spacing)
end

-- Chooses a lane, and plans the speed along it.
local function think(state: State, now: Bearings.Bearings)
	local own, intent, speed, pace = now.own, state.intent, now.speed, state.driver.pace
	Abilities.feel(own, now.vehicle.frame, speed, state.controls.throttle)
	Controls.shift(state.controls, own)
	intent.pace = if type(pace) == "number" and pace == pace then math.clamp(pace, 0.001, MOST_PACE) else 1
	-- With a share of every force, all speeds are less by the square root of that share.
	local top = math.clamp(state.seat.maxSpeed, 0.001, 400) * math.sqrt(math.min(intent.pace, 1))
	intent.limit = if state.isRoadAstray then math.min(2 * own.slow, top) else top * (if own.hasMotors then 1 else 1.03)

	local allowed = if now.isFresh then speed else SpeedPlan.at(intent.plan, now.place)
	local advice = Traffic.advise({
		vehicle = now.vehicle,
		road = state.road,
		course = now.course,
		place = now.place,
		offset = now.offset,
		slant = math.sin(Bearings.angleBetween(now.course.forwards[now.index], now.look)),
		lane = intent.nextLane,
		speed = speed,
		wish = math.min(allowed, speed + 0.6 * own.slow, top),
		cornering = intent.pace * own.grip,
		braking = math.max(math.min(Abilities.braking(own, own.surface) * own.gravity, own.brakes or math.huge), 1e-3),
		moment = own.moment,
		snag = state.recovery.snag,
	})
	local request: SpeedPlan.Request = {
		course = now.course,
		place = now.place,
		lane = advice.lane,
		speed = speed,
		effort = intent.pace * (if advice.isCrowded then CROWDED_EFFORT else EFFORT),
		finish = finishOf(now),
	}
	if now.isFresh then
		SpeedPlan.make(intent.plan, own, request)
	else
		SpeedPlan.refresh(intent.plan, own, request)
	end
	-- A lane whose next corner it could no longer slow down for has to wait.
	if advice.lane ~= intent.nextLane and SpeedPlan.at(intent.plan, now.place) < 0.96 * math.min(speed, allowed) then
		request.lane = intent.nextLane
		SpeedPlan.make(intent.plan, own, request)
	end
	intent.nextLane, intent.advice = request.lane, advice
end

-- Checks one more station of the road ahead for changes. It takes every third, and the others in later sweeps.
local function glanceAhead(state: State, now: Bearings.Bearings, survey: RacingLine.Survey)
	local glance = state.glance + 3
	state.glance = if glance < state.intent.plan.count then glance else (glance + 1) % 3
	local index = RacingLine.indexOf(now.course, math.floor(now.place) + state.glance)
	local shift = RacingLine.check(survey, now.course, index)
	state.isRoadAstray = survey.isStale and (state.isRoadAstray or shift > now.vehicle.size.x / 2)
end

local function step(state: State, dt: number)
	local seat, controls, driver = state.seat, state.controls, state.driver
	state.ticks += 1
	if state.ticks == 1 then
		-- After a reload they are where the last driver had them, which the set-up could not see.
		controls.steer, controls.throttle = seat.steer, seat.throttle
	end
	if state.ticks <= FIRST_TICKS or state.ticks % SURVEY_EVERY == 0 then
		state.abilities = Abilities.survey(seat)
		state.survey = RacingLine.survey(state.road, math.max(Fleet.vehicleOf(seat).size.x, 0.01))
	end
	local own, survey = state.abilities, state.survey
	if not own or not survey then
		Controls.press(controls, 0)
		return
	end
	local course = RacingLine.update(survey)
	if state.ticks < FIRST_TICKS and not own.brakes then
		Controls.press(controls, -1)
		return
	elseif not course then
		local frame = seat.worldCframe
		local speed = seat.velocity:dot(frame.lookVector)
		Abilities.feel(own, frame, speed, controls.throttle)
		Controls.halt(controls, own, speed)
		state.bearings = nil
		return
	end

	local now = Bearings.take(state.bearings, seat, own, state.road, course, dt)
	state.bearings = now
	now.lapStart, state.resumedLap = now.lapStart or state.resumedLap, nil
	if now.lapTime then
		table.insert(driver.laps, now.lapTime)
	end
	if now.isFresh or state.ticks % THINK_EVERY == 0 then
		think(state, now)
	end
	if state.ticks % 2 == 0 then
		glanceAhead(state, now, survey)
	end

	local isAtTheEnd = now.place > finishOf(now) - 0.5
	driver.hasArrived = isAtTheEnd and math.abs(now.speed) < 0.1 * own.slow
	if isAtTheEnd and now.speed < 0.5 * own.slow then
		Controls.halt(controls, own, now.speed)
	elseif not Recovery.step(state.recovery, controls, now, state.intent, dt) then
		Pilot.drive(controls, now, state.intent, dt)
	end
end

-- It looks afresh at where it is, and takes back the laps that are now yet to be finished. What it has learned stays.
local function rewind(state: State, seconds: number)
	local start: number? = if state.bearings then state.bearings.lapStart else state.resumedLap
	while start and start + seconds > clock() do
		local lap: number? = table.remove(state.driver.laps)
		start = if lap then start - lap else nil
	end
	state.bearings, state.recovery, state.resumedLap = nil, Recovery.new(), if start then start + seconds else nil
end

local function describe(value: any): string
	if typeof(value) == "Instance" then
		return `the {value.className} {value.name}`
	end
	return if type(value) == "string" then `the string "{value}"` else tostring(value)
end

local function findFault(seat: any, road: any, options: any): string?
	if typeof(seat) ~= "Instance" or not seat:isA("VehicleSeat") then
		return `needs a VehicleSeat first, got {describe(seat)}`
	elseif typeof(road) ~= "Instance" or not road:isA("Road") then
		return `needs a Road second, got {describe(road)}`
	elseif not Abilities.modelOf(seat) then
		return `needs a seat in a Model with WheelConstraints, and {seat:getFullName()} is not`
	elseif road.length == 0 then
		return `needs a Road with two or more points, or a track that can be read, and {road:getFullName()} has neither`
	elseif options ~= nil and type(options) ~= "table" then
		return `takes a table of options third, such as \{ pace = 0.9 }, got {describe(options)}`
	end
	for name, value in options or {} do
		if name ~= "pace" then
			return `has no option "{name}"; its only one is "pace"`
		elseif type(value) ~= "number" or not (value > 0 and value <= MOST_PACE) then
			return `needs a pace above 0 and at most {MOST_PACE}, got {describe(value)}`
		end
	end
	return nil
end

-- Drives until `stop` is called, the seat or the road is destroyed, another driver is given the seat, or the calling
-- script stops.
function Driver.follow(seat: VehicleSeat, road: Road, options: Options?): Driver
	local fault = findFault(seat, road, options)
	if fault then
		error(`Driver.follow {fault}`, 2)
	end
	local pace = options and options.pace or 1
	local driver: Driver = { laps = {}, pace = pace, hasArrived = false, stop = function() end }
	local state: State = {
		driver = driver,
		seat = seat,
		road = road,
		ticks = 0,
		controls = Controls.new(seat),
		intent = {
			lane = 0,
			nextLane = 0,
			plan = SpeedPlan.new(),
			advice = Traffic.allClear(),
			pace = pace,
			limit = 0,
		},
		recovery = Recovery.new(),
		glance = 0,
		isRoadAstray = false,
	}
	local connection = game.stepped:connect(function(dt: number)
		if not road:isDescendantOf(world) then
			driver.stop()
		elseif seat:isDescendantOf(world) then
			step(state, dt)
		end
	end)
	local rewinding: Connection
	rewinding = game.rewound:connect(function(seconds: number)
		if connection.connected then
			rewind(state, seconds)
		else
			rewinding:disconnect()
		end
	end)
	driver.stop = Autopilot.claim(seat, connection)
	return driver
end

return Driver
