--!strict
-- Works out how fast a vehicle may go along the road ahead, and so where it has to brake.

local Abilities = require("@skidpad/driving/Abilities")
local RacingLine = require("@skidpad/driving/RacingLine")

-- The share of its weight that a vehicle keeps on its wheels over a crest.
local LIGHTEST = 0.35
local MOST_STATIONS = 1500

export type SpeedPlan = {
	-- The whole place that it starts at, and the square of the speed there and at each of `count` stations from it.
	start: number,
	count: number,
	squares: { number },
	-- What it was made for, and when.
	lane: number,
	effort: number,
	madeAt: number,
}

export type Request = {
	course: RacingLine.Course,
	place: number,
	lane: number,
	speed: number,
	-- The share of the grip to use.
	effort: number,
	-- Where to stop, on an open road.
	finish: number,
}

local SpeedPlan = {}

function SpeedPlan.new(): SpeedPlan
	return { start = 0, count = 0, squares = {}, lane = 0, effort = 0, madeAt = -math.huge }
end

-- Plans as far ahead as it could take to stop, from there backwards.
function SpeedPlan.make(plan: SpeedPlan, own: Abilities.Abilities, request: Request)
	local course, effort, gravity = request.course, request.effort, own.gravity
	local a, b, across = RacingLine.between(course, request.lane)
	local start, brakes = math.floor(request.place), 0.9 * math.min(effort, 1) * (own.brakes or math.huge)
	local count, energy = 2, (math.abs(request.speed) + 1.5 * own.slow) ^ 2
	while energy > 0 and count < MOST_STATIONS do
		local index = RacingLine.indexOf(course, start + count)
		local most = math.min(effort * Abilities.braking(own, course.grips[index]) * gravity, brakes)
		energy -= 1.3 * course.spacing * math.max(most + gravity * course.slopes[index], 0.1 * most)
		count += 1
	end

	local square, squares = 0, plan.squares
	for at = count, 1, -1 do
		local index = RacingLine.indexOf(course, start + at - 1)
		local bend, surface = math.lerp(a.bends[index], b.bends[index], across), course.grips[index]
		local tilt, slope = course.tilts[index], course.slopes[index]
		local level = 1 / math.sqrt(1 + tilt * tilt)
		-- Both the push to the side and the push on the road have a part from gravity, and one that grows with speed.
		local side, sideGain = gravity * tilt * level, bend * level
		local weight = gravity * level * math.sqrt(1 - slope * slope)
		local weightGain = course.dips[index] * level - bend * tilt * level + own.downforce

		local pressure = math.max(weight + weightGain * square, 0.01 * gravity)
		local grip = effort * Abilities.cornering(own, surface, pressure)
		local sideways = side + sideGain * square
		-- Too slow for steep banking, it can brake all the same, and slips down a little.
		local used = math.min(math.abs(sideways) / (grip * pressure + 1e-9), if sideways * bend > 0 then 1 else 0.5)
		local tyres = effort
			* Abilities.braking(own, surface)
			* pressure
			* math.sqrt(1 - used * used)
			* (1 - 0.15 * used)
		local slowing = math.min(tyres, brakes) + own.drag * square + gravity * slope
		square += 2 * slowing * math.lerp(a.lengths[index], b.lengths[index], across)

		local excess = math.abs(sideGain) - grip * weightGain
		if excess > 0 then
			square = math.min(square, (grip * weight - math.sign(bend) * side) / excess)
		end
		if weightGain < 0 then
			square = math.min(square, (LIGHTEST - 1) * weight / weightGain)
		end
		-- Even where nothing could hold it, such as down an icy slope, it goes on at a crawl.
		square = if start + at - 1 >= request.finish then 0 else math.max(square, (0.25 * own.slow) ^ 2)
		squares[at] = square
	end
	plan.start, plan.count, plan.lane, plan.effort, plan.madeAt = start, count, request.lane, effort, clock()
end

-- The same, unless the plan is a recent one for that lane and effort.
function SpeedPlan.refresh(plan: SpeedPlan, own: Abilities.Abilities, request: Request)
	if plan.lane ~= request.lane or plan.effort ~= request.effort or clock() > plan.madeAt + 0.6 * own.moment then
		SpeedPlan.make(plan, own, request)
	end
end

-- The most speed at a place, and the square of the speed that is gained from that station to the next.
function SpeedPlan.at(plan: SpeedPlan, place: number): (number, number)
	local along = math.clamp(place - plan.start, 0, plan.count - 1.001)
	local whole = math.floor(along)
	local from, to = plan.squares[whole + 1], plan.squares[whole + 2]
	return math.sqrt(math.lerp(from, to, along - whole)), to - from
end

return SpeedPlan
