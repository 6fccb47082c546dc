--!strict
-- Keeps track of where a vehicle is on a road and how it is moving, and times its laps.

local Abilities = require("@skidpad/driving/Abilities")
local Fleet = require("@skidpad/driving/Fleet")
local RacingLine = require("@skidpad/driving/RacingLine")

-- How things stand in one tick. Turns and angles are positive to the right.
export type Bearings = {
	own: Abilities.Abilities,
	vehicle: Fleet.Vehicle,
	course: RacingLine.Course,
	position: Vector3,
	look: Vector3,
	up: Vector3,
	velocity: Vector3,
	speed: number,
	turnRate: number,
	-- Radians from where it points to where its rear and front axles are going.
	slide: number,
	frontSlide: number,

	-- On the course, as RacingLine counts them, with the index and half width of the station just behind.
	place: number,
	offset: number,
	index: number,
	halfWidth: number,
	-- Whether `place` does not follow on from the last tick's: the vehicle has been moved, or the course is new.
	isFresh: boolean,

	-- The lap that its nose is on, when that began if it began at the line, and the time of one that has just ended.
	lap: number,
	lapStart: number?,
	lapTime: number?,
}

local Bearings = {}

-- Radians to the right from one direction to another, seen from above.
function Bearings.angleBetween(from: Vector3, to: Vector3): number
	return math.atan2(from.x * to.z - from.z * to.x, from.x * to.x + from.z * to.z)
end

-- Searches the whole road. Where it crosses itself, this takes the stretch that the vehicle is facing along.
local function search(now: Bearings, road: Road): number
	local course, position, best, lowest = now.course, now.position, 0, math.huge
	local _, width = road:frameAt((road:nearest(position)))
	for _, reach in { 0, width, -width } do
		local share = road:nearest(position + now.look * reach) / road.length
		local place, offset, height = RacingLine.locate(course, share * course.length / course.spacing, position)
		local index = RacingLine.indexOf(course, math.floor(place))
		local cost = math.max(math.abs(offset) - course.halfWidths[index], 0)
			+ math.abs(height)
			+ 0.25 * width * (1 - now.look:dot(course.forwards[index]))
		if cost < lowest then
			best, lowest = place, cost
		end
	end
	return best
end

local function timeLap(now: Bearings, last: Bearings?, lastPlace: number, dt: number)
	local course = now.course
	local nose = now.place + now.vehicle.size.z / 2 / course.spacing
	now.lap = nose // course.count
	if not last or not course.isClosed then
		return
	elseif now.lap <= last.lap then
		-- Backing over the line and crossing it again makes no lap.
		now.lap, now.lapStart = last.lap, last.lapStart
		return
	end
	local start = clock() - dt * math.min(nose % course.count / math.max(now.place - lastPlace, 1e-9), 1)
	now.lapStart, now.lapTime = start, if last.lapStart then start - last.lapStart else nil
end

local function findPlace(now: Bearings, last: Bearings?, road: Road, dt: number)
	local course, length = now.course, now.vehicle.size.z
	local lastPlace, isMoved, isNew = 0, true, true
	if last then
		-- On a new course, it starts looking as far round as it was on the old.
		lastPlace = last.place * (if course == last.course then 1 else course.count / last.course.count)
		isMoved = now.position:distance(last.position) > length + 2 * now.velocity.magnitude * dt
		isNew = course ~= last.course
	end
	local place, offset, height = RacingLine.locate(course, lastPlace, now.position)
	local away = math.abs(offset) + math.abs(height) - course.halfWidths[RacingLine.indexOf(course, math.floor(place))]
	local isLost = if isNew then away > length else away > 6 * length and game.tick % 30 == 0
	local hasSkipped = false
	if isMoved or isLost then
		local found = search(now, road)
		if course.isClosed then
			found += math.round((lastPlace - found) / course.count) * course.count
		end
		hasSkipped = math.abs(found - lastPlace) * course.spacing > 4 * length + now.velocity.magnitude * dt
		place, offset = RacingLine.locate(course, found, now.position)
	end
	now.place, now.offset, now.isFresh = place, math.clamp(offset, -1e6, 1e6), isNew or isMoved or hasSkipped
	now.index = RacingLine.indexOf(course, math.floor(place))
	now.halfWidth = course.halfWidths[now.index]
	timeLap(now, if hasSkipped then nil else last, lastPlace, dt)
end

function Bearings.take(
	last: Bearings?,
	seat: VehicleSeat,
	own: Abilities.Abilities,
	road: Road,
	course: RacingLine.Course,
	dt: number
): Bearings
	local layout, vehicle = own.layout, Fleet.vehicleOf(seat)
	local frame = vehicle.frame
	local atSeat, spin = seat:getLocalMotion()
	local velocity = atSeat + spin:cross(layout.centre)
	local along = math.max(math.abs(velocity.z), 0.3 * own.slow)
	local now: Bearings = {
		own = own,
		vehicle = vehicle,
		course = course,
		position = vehicle.position,
		look = vehicle.look,
		up = frame.upVector,
		velocity = frame:vectorToWorldSpace(velocity),
		speed = -velocity.z,
		turnRate = -spin.y,
		slide = math.atan2(velocity.x + spin.y * (layout.pivot - layout.centre.z), along),
		frontSlide = math.atan2(velocity.x + spin.y * (layout.front - layout.centre.z), along),
		place = 0,
		offset = 0,
		index = 1,
		halfWidth = 0,
		isFresh = true,
		lap = 0,
	}
	findPlace(now, last, road, dt)
	return now
end

return Bearings
