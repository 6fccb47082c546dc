--!strict
-- Finds the smoothest way along a Road, and lanes on each side of it for passing.
--
-- The road is cut into evenly spaced stations. A `place` counts them from 0, with a fraction. Offsets are level metres
-- to the right of the middle, and a bend is 1 / radius, positive to the right.

-- How far out the passing lanes begin, as a share of the room on that side.
local LANE = 0.42
-- The gap that is kept from the edge, as a share of the vehicle's width.
local MARGIN = 0.3
-- How much more slope than the middle's a line may take on by cutting a corner.
local STEEPER = 0.06
local MOST_STATIONS = 20000
-- The line is found for every 16th station first, because smoothing spreads by only a station in each round.
local STRIDES, ROUNDS = { 16, 8, 4, 2, 1 }, 40
-- The stations that may be smoothed in one tick, and how many of those reading one from the road counts as.
local WORK_PER_TICK, READ_COST = 16000, 25

export type Line = { offsets: { number }, bends: { number }, directions: { Vector3 }, lengths: { number } }

export type Course = {
	length: number,
	isClosed: boolean,
	count: number,
	spacing: number,
	middles: { Vector3 },
	-- Level, and a metre long.
	forwards: { Vector3 },
	halfWidths: { number },
	-- The rise for each metre forwards and to the right, and how fast the first grows.
	slopes: { number },
	tilts: { number },
	dips: { number },
	-- What the surface multiplies grip by.
	grips: { number },
	-- The left edge, the left lane, the racing line, the right lane and the right edge: lanes -2 to 2.
	lines: { Line },
}

-- What the drivers of one road share, if their vehicles are about as wide.
export type Survey = {
	road: Road,
	width: number,
	course: Course?,
	-- Whether the road has been seen to differ from `course`.
	isStale: boolean,
	work: thread?,
	workedAt: number,
}

local RacingLine = {}

local surveys: { [Road]: { [number]: Survey } } = {}
local SOLID: any, WAYS = { solidOnly = true }, { 1, -1 }
local workLeft = 0

local function spend(work: number)
	workLeft -= work
	if workLeft < 0 then
		coroutine.yield()
	end
end

-- The index in a course's lists of a whole place.
local function indexOf(course: Course, place: number): number
	return 1 + (if course.isClosed then place % course.count else math.clamp(place, 0, course.count - 1))
end
RacingLine.indexOf = indexOf

-- Of the circle through three points, given as the steps from the first to the second and the second to the third.
local function bendThrough(ax: number, az: number, bx: number, bz: number): number
	local sides = (ax * ax + az * az) * (bx * bx + bz * bz) * ((ax + bx) ^ 2 + (az + bz) ^ 2)
	return 2 * (ax * bz - az * bx) / math.sqrt(sides + 1e-30)
end

-- Of whatever is on top, which may be another road or a patch of ice. Nil while something loose is in the way.
local function gripAt(survey: Survey, position: Vector3): number?
	local reach = survey.width / 4
	local part = world:raycast(position + vec3(0, reach, 0), vec3(0, -1, 0), 2 * reach, SOLID)
	if part and not part.anchored then
		return nil
	end
	local _, grip = (part or survey.road):surfaceAt(position)
	return grip
end

local function pointAt(course: Course, index: number, offset: number): Vector3
	local forward = course.forwards[index]
	return course.middles[index] + vec3(-forward.z, course.tilts[index], forward.x) * offset
end

-- Nil if the road changed meanwhile.
local function readRoad(survey: Survey): Course?
	local road = survey.road
	local length = road.length
	-- A track file leaves `closed` alone, so see whether distances wrap round.
	local isClosed = road:frameAt(1.25 * length).position ~= road:frameAt(1.5 * length).position
	local steps = math.clamp(math.ceil(length / (1.2 * survey.width)), 12, MOST_STATIONS)
	local course: Course = {
		length = length,
		isClosed = isClosed,
		count = if isClosed then steps else steps + 1,
		spacing = length / steps,
		middles = {},
		forwards = {},
		halfWidths = {},
		slopes = {},
		tilts = {},
		dips = {},
		grips = {},
		lines = {},
	}
	for index = 1, course.count do
		if road.length ~= length then
			return nil
		end
		local frame, width = road:frameAt((index - 1) * course.spacing)
		local look, tilt = frame.lookVector, frame.rightVector.y
		local level = math.sqrt(1 - tilt * tilt)
		local _, ownGrip = road:surfaceAt(frame.position)
		course.middles[index], course.forwards[index] = frame.position, vec3(look.x, 0, look.z).unit
		course.halfWidths[index], course.slopes[index], course.tilts[index] = level * width / 2, look.y, tilt / level
		course.grips[index] = gripAt(survey, frame.position) or ownGrip
		spend(READ_COST)
	end
	for index = 1, course.count do
		local rise = course.slopes[indexOf(course, index)] - course.slopes[indexOf(course, index - 2)]
		course.dips[index] = rise / (2 * course.spacing)
	end
	return course
end

-- How far the middle of the vehicle may go to one side, which is -1 or 1. Inside a sharp hairpin it is under 0.
local function findRoom(course: Course, width: number, side: number): { number }
	local room = table.create(course.count, 0)
	for index = 1, course.count do
		local inwards, forward = 0, course.forwards[index]
		for _, way in WAYS do
			local other = course.forwards[indexOf(course, index - 1 + way)]
			local turn = math.atan2(forward.x * other.z - forward.z * other.x, forward:dot(other))
			inwards = math.max(inwards, way * side * turn / course.spacing)
		end
		-- Towards the centre of a hairpin the cross-sections crowd together, and a slope becomes a step.
		local depth = math.min(0.7, STEEPER / (math.abs(course.slopes[index]) + STEEPER)) / math.max(inwards, 1e-9)
		local usual = math.max(course.halfWidths[index] - (0.5 + MARGIN) * width, 0)
		room[index] = math.clamp(depth - (0.5 + MARGIN) * width, -usual, usual)
	end
	-- It narrows gradually, or the edge lanes would have kinks.
	for _, way in WAYS do
		for step = 1, course.count + 30 do
			local place = if way > 0 then step else course.count - 1 - step
			local index = indexOf(course, place)
			room[index] = math.min(room[index], room[indexOf(course, place - way)] + 0.15 * course.spacing)
		end
	end
	spend(3 * course.count)
	return room
end

-- Moves each of the `chosen` stations sideways, within its limits, until its bend is between those of its neighbours.
local function smooth(course: Course, chosen: { number }, offsets: { number }, least: { number }, most: { number })
	local count, isClosed = #chosen, course.isClosed
	local xs, zs, rightXs, rightZs = {}, {}, {}, {}
	for at, index in chosen do
		local middle, forward = course.middles[index], course.forwards[index]
		rightXs[at], rightZs[at] = -forward.z, forward.x
		xs[at], zs[at] = middle.x - forward.z * offsets[index], middle.z + forward.x * offsets[index]
	end
	for _ = 1, ROUNDS do
		for at = if isClosed then 1 else 2, if isClosed then count else count - 1 do
			local before, after = if at > 1 then at - 1 else count, if at < count then at + 1 else 1
			local first, last = if before > 1 then before - 1 else count, if after < count then after + 1 else 1
			local ax, az, bx, bz = xs[at] - xs[before], zs[at] - zs[before], xs[after] - xs[at], zs[after] - zs[at]
			local behind = if isClosed or at > 2
				then bendThrough(xs[before] - xs[first], zs[before] - zs[first], ax, az)
				else 0
			local ahead = if isClosed or at < count - 1
				then bendThrough(bx, bz, xs[last] - xs[after], zs[last] - zs[after])
				else 0
			local a, b = math.sqrt(ax * ax + az * az), math.sqrt(bx * bx + bz * bz)
			local excess = bendThrough(ax, az, bx, bz) - (behind * b + ahead * a) / (a + b + 1e-9)
			local index = chosen[at]
			local offset = math.clamp(offsets[index] + 0.45 * excess * a * b, least[index], most[index])
			xs[at] += rightXs[at] * (offset - offsets[index])
			zs[at] += rightZs[at] * (offset - offsets[index])
			offsets[index] = offset
		end
		spend(count)
	end
end

-- Puts the stations between the `chosen` on arcs through them.
local function fillIn(course: Course, chosen: { number }, offsets: { number }, least: { number }, most: { number })
	local count, points, bends = #chosen, {}, {}
	for at, index in chosen do
		points[at] = pointAt(course, index, offsets[index]) * vec3(1, 0, 1)
	end
	for at, point in points do
		local a, b = point - points[(at - 2) % count + 1], points[at % count + 1] - point
		bends[at] = if course.isClosed or (at > 1 and at < count) then bendThrough(a.x, a.z, b.x, b.z) else 0
	end
	for at = 1, if course.isClosed then count else count - 1 do
		local after = at % count + 1
		local from, to = chosen[at], chosen[at + 1] or course.count + 1
		local chord = points[after] - points[at]
		for index = from + 1, to - 1 do
			local share, forward = (index - from) / (to - from), course.forwards[index]
			local bulge = math.lerp(bends[at], bends[after], (1 + share) / 3) * share * (1 - share) / 2
			local point = points[at] + chord * share - vec3(-chord.z, 0, chord.x) * (bulge * chord.magnitude)
			local away = point - course.middles[index]
			offsets[index] = math.clamp(away.z * forward.x - away.x * forward.z, least[index], most[index])
		end
		spend(2 * (to - from))
	end
end

local function findOffsets(course: Course, least: { number }, most: { number }): { number }
	local offsets = table.create(course.count, 0)
	for index = 1, course.count do
		offsets[index] = math.clamp(0, least[index], most[index])
	end
	local steps = if course.isClosed then course.count else course.count - 1
	for _, stride in STRIDES do
		local pieces = steps // stride
		if pieces < 12 then
			continue
		end
		local chosen = {}
		for piece = 0, if course.isClosed then pieces - 1 else pieces do
			table.insert(chosen, 1 + piece * steps // pieces)
		end
		smooth(course, chosen, offsets, least, most)
		fillIn(course, chosen, offsets, least, most)
	end
	return offsets
end

local function describe(course: Course, offsets: { number }): Line
	local line: Line = { offsets = offsets, bends = {}, directions = {}, lengths = {} }
	local steps, bends = {}, {}
	for index = 1, course.count do
		local from = if course.isClosed then index else math.min(index, course.count - 1)
		local to = indexOf(course, from)
		-- The middles are subtracted first, because far from the origin a vector has no room for small changes.
		local a, b = course.forwards[from] * offsets[from], course.forwards[to] * offsets[to]
		steps[index] = (course.middles[to] - course.middles[from]) * vec3(1, 0, 1) + vec3(a.z - b.z, 0, b.x - a.x)
		spend(1)
	end
	for index, step in steps do
		local before = steps[indexOf(course, index - 2)]
		bends[index] = bendThrough(before.x, before.z, step.x, step.z)
		line.lengths[index] = math.max(step.magnitude, 0.05 * course.spacing)
		line.directions[index] = (before + step + course.forwards[index] * 1e-4).unit
		spend(2)
	end
	for index, bend in bends do
		line.bends[index] = (bends[indexOf(course, index - 2)] + 2 * bend + bends[indexOf(course, index)]) / 4
	end
	return line
end

-- The offsets that far across the room, from -1 at its left to 1 at its right.
local function across(left: { number }, right: { number }, share: number): { number }
	local offsets = table.create(#left, 0)
	for index, room in left do
		offsets[index] = (right[index] - room) / 2 + share * math.max(right[index] + room, 0) / 2
	end
	return offsets
end

local function chart(survey: Survey)
	local course = readRoad(survey)
	if not course then
		return
	end
	local left, right = findRoom(course, survey.width, -1), findRoom(course, survey.width, 1)
	if not survey.course then
		-- The middle of the road will do until there is something better.
		local rough, middle = table.clone(course), describe(course, table.create(course.count, 0))
		rough.lines = table.create(5, middle)
		survey.course = rough
	end
	local leftEdge, rightEdge = across(left, right, -1), across(left, right, 1)
	course.lines = {
		describe(course, leftEdge),
		describe(course, findOffsets(course, leftEdge, across(left, right, -LANE))),
		describe(course, findOffsets(course, leftEdge, rightEdge)),
		describe(course, findOffsets(course, across(left, right, LANE), rightEdge)),
		describe(course, rightEdge),
	}
	survey.course, survey.isStale = course, false
end

-- The survey of a road for a vehicle of that width. It has no course until `update` has made one.
function RacingLine.survey(road: Road, width: number): Survey
	for known in surveys do
		if not known:isDescendantOf(world) then
			surveys[known] = nil
		end
	end
	local size = math.ceil(math.log(width, 1.12))
	local ofRoad = surveys[road] or {}
	surveys[road] = ofRoad
	ofRoad[size] = ofRoad[size] or { road = road, width = 1.12 ^ size, isStale = true, workedAt = -1 }
	return ofRoad[size]
end

-- Compares one station with the road as it is now. Returns how many metres its edges have moved, on the level.
function RacingLine.check(survey: Survey, course: Course, index: number): number
	local frame, width = survey.road:frameAt((index - 1) * course.spacing)
	local tilt, shift = frame.rightVector.y, frame.position - course.middles[index]
	local level = math.sqrt(1 - tilt * tilt)
	local narrowing = course.halfWidths[index] - level * width / 2
	if shift.magnitude + math.abs(narrowing) + math.abs(tilt / level - course.tilts[index]) > 1e-3 then
		survey.isStale = true
		local forward = course.forwards[index]
		return math.abs(shift.z * forward.x - shift.x * forward.z) + math.max(narrowing, 0)
	end
	course.grips[index] = gripAt(survey, pointAt(course, index, course.lines[3].offsets[index])) or course.grips[index]
	return 0
end

-- Does a tick's share of the work on a road that is new or has changed. Nil while there is nothing to drive on.
function RacingLine.update(survey: Survey): Course?
	local tick = game.tick
	if survey.workedAt == tick then
		return survey.course
	end
	survey.workedAt = tick
	local length, course = survey.road.length, survey.course
	if length == 0 then
		survey.course, survey.work, survey.isStale = nil, nil, true
		return nil
	end
	if course and not survey.isStale then
		survey.isStale = length ~= course.length
		-- Steps of the golden ratio visit all of the road evenly.
		RacingLine.check(survey, course, 1 + math.floor(tick * 0.6180339887 % 1 * course.count))
	end
	if survey.isStale then
		local work = survey.work or coroutine.create(chart)
		workLeft = WORK_PER_TICK
		local succeeded, fault = coroutine.resume(work, survey)
		survey.work = if coroutine.status(work) == "dead" then nil else work
		assert(succeeded, fault)
	end
	return survey.course
end

-- The two lines that a lane from -2 to 2 lies between, and how far it is from the first to the second.
function RacingLine.between(course: Course, lane: number): (Line, Line, number)
	local first = math.clamp(math.floor(lane), -2, 1)
	return course.lines[first + 3], course.lines[first + 4], lane - first
end

-- The offset, bend and direction of a lane at a place.
function RacingLine.at(course: Course, lane: number, place: number): (number, number, Vector3)
	local a, b, over = RacingLine.between(course, lane)
	local whole = math.floor(place)
	local from, to, along = indexOf(course, whole), indexOf(course, whole + 1), place - whole
	local af, at, bf, bt = (1 - over) * (1 - along), (1 - over) * along, over * (1 - along), over * along
	return a.offsets[from] * af + a.offsets[to] * at + b.offsets[from] * bf + b.offsets[to] * bt,
		a.bends[from] * af + a.bends[to] * at + b.bends[from] * bf + b.bends[to] * bt,
		a.directions[from] * af + a.directions[to] * at + b.directions[from] * bf + b.directions[to] * bt
end

-- The place and offset of a position, and its height over the road. It walks there from `place`, so it keeps to one
-- stretch where the road crosses itself, and on a closed road it counts on from lap to lap.
function RacingLine.locate(course: Course, place: number, position: Vector3): (number, number, number)
	local last = if course.isClosed then math.huge else course.count - 2
	local first = if course.isClosed then -math.huge else 0
	local whole, way = math.clamp(math.floor(place), first, last), 0
	for _ = 1, 200 do
		local from, to = indexOf(course, whole), indexOf(course, whole + 1)
		local a, b = position - course.middles[from], position - course.middles[to]
		local alongA, alongB = course.forwards[from], course.forwards[to]
		local past, short = a.x * alongA.x + a.z * alongA.z, -(b.x * alongB.x + b.z * alongB.z)
		local step = if short < 0 and whole < last then 1 elseif past < 0 and whole > first then -1 else 0
		if step == 0 or step == -way then
			local share = math.clamp(past / math.max(past + short, 1e-6), 0, 1)
			local offset = math.lerp(a.z * alongA.x - a.x * alongA.z, b.z * alongB.x - b.x * alongB.z, share)
			local beyond = (if whole == first then math.min(past, 0) else 0)
				- (if whole == last then math.min(short, 0) else 0)
			local height = math.lerp(a.y, b.y, share) - offset * course.tilts[from]
			return whole + share + beyond / course.spacing, offset, height
		end
		whole, way = whole + step, step
	end
	return whole, math.huge, math.huge
end

return RacingLine
