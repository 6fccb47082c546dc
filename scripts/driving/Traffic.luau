--!strict
-- Advises a driver about the vehicles around it: which lane to take, how close to steer, and how fast to follow.

local Fleet = require("@skidpad/driving/Fleet")
local RacingLine = require("@skidpad/driving/RacingLine")

-- The gap to leave beside another vehicle, as a share of the driver's own width.
local ELBOW_ROOM = 0.35
-- A driver lets another by that corners this many times as hard. Otherwise the field would queue behind its slowest.
local QUICKER = 1.035

-- What a driver knows of itself.
export type View = {
	vehicle: Fleet.Vehicle,
	road: Road,
	course: RacingLine.Course,
	place: number,
	offset: number,
	-- The metres that it points to the right, for each metre forwards.
	slant: number,
	lane: number,
	speed: number,
	-- The speed that it would like, how hard it corners and brakes, and a time that is short for its size.
	wish: number,
	cornering: number,
	braking: number,
	moment: number,
	-- Something that it has run into, and should go round.
	snag: Fleet.Vehicle?,
}

export type Advice = {
	lane: number,
	-- The offsets to stay between, and the speed to stay under.
	least: number,
	most: number,
	speed: number,
	isCrowded: boolean,
}

-- Another vehicle, from where the driver is. `gap` is from bumper to bumper, and under 0 when they are alongside.
type Neighbour = {
	isAhead: boolean,
	-- The seconds to stay behind it. A driver brakes when this one would, and anyone else may do so at any time.
	headway: number,
	-- Whether it has a driver that is clearly quicker than this one, and is under way.
	isQuicker: boolean,
	gap: number,
	speed: number,
	offset: number,
	-- How far apart their middles have to be to pass.
	clearance: number,
	-- In how many seconds they will be level, the driver's place by then, and the other's offset there.
	time: number,
	meeting: number,
	coming: number,
}

local Traffic = {}

-- The speed at which to give way to a vehicle that will cross the driver's path, and gets there first.
local function giveWay(view: View, other: Fleet.Vehicle): number
	local own = view.vehicle
	local apart, theirs = other.position - own.position, other.velocity
	local skew = own.look.x * theirs.z - own.look.z * theirs.x
	if math.abs(skew) < 0.5 * theirs.magnitude + 1e-3 then
		return math.huge
	end
	local distance = (apart.x * theirs.z - apart.z * theirs.x) / skew
	local theirTime = (apart.x * own.look.z - apart.z * own.look.x) / skew
	local ownTime, reach = distance / math.max(view.speed, 1e-3), (own.size.z + other.size.z) / 2 + own.size.x
	local clearTime = theirTime + reach / theirs.magnitude
	local isClash = distance > reach and clearTime > 0 and theirTime <= ownTime and ownTime < 6 * view.moment
	if not isClash or math.abs(apart.y + theirs.y * theirTime - own.look.y * distance) > 2 * own.size.y then
		return math.huge
	end
	-- Two that only seem to meet, as across a hairpin, are not both on the road at that spot.
	local spot = own.position + own.look * distance
	local course = view.course
	local place, offset = RacingLine.locate(course, view.place, spot)
	local index = RacingLine.indexOf(course, math.floor(place))
	local isAcross = math.abs(course.forwards[index]:dot(theirs.unit)) < 0.8
		and course.forwards[index]:dot(own.look) > 0.8
	return if isAcross and math.abs(offset) < course.halfWidths[index]
		then (distance - reach) / clearTime
		else math.huge
end

-- Nil for one that is not on this stretch of the road.
local function relate(view: View, other: Fleet.Vehicle): Neighbour?
	local own, course = view.vehicle, view.course
	local hasDriver, start = other.road == view.road and clock() - other.heardAt < 0.5, view.place
	if hasDriver then
		-- Starting from what its driver said saves a long walk.
		local laps = other.along - view.place / course.count
		start += (if course.isClosed then (laps + 0.5) % 1 - 0.5 else laps) * course.count
		-- At a crossing it may be in the way from far along the road.
		start = if own.position:distance(other.position) < 4 * own.size.z then view.place else start
	end
	local place, offset, height = RacingLine.locate(course, start, other.position)
	local index = RacingLine.indexOf(course, math.floor(place))
	local isAside = math.abs(offset) > course.halfWidths[index] + 2 * other.size.z
	if isAside or math.abs(height) > own.size.y + other.size.z / 2 then
		return nil
	end
	local forward, velocity = course.forwards[index], other.velocity
	local along = math.min(math.abs(other.look:dot(forward)), 1)
	local across = math.sqrt(1 - along * along)
	local speed, drift = velocity:dot(forward), velocity.z * forward.x - velocity.x * forward.z
	local lead = (place - view.place) * course.spacing
	-- Round the inside of a bend, places are closer together than in the middle.
	local distance = math.clamp(1.1 * own.position:distance(other.position), 0.6 * math.abs(lead), math.abs(lead))
	local gap = distance - (own.size.z + other.size.z * along + other.size.x * across) / 2
	local closing = if lead > 0 then math.max(view.wish, view.speed) - speed else speed - view.speed
	local headway = view.moment * (if hasDriver then 0.25 else 1)
	-- It would follow at about this gap, and come no nearer.
	local following = 0.7 * own.size.z + 1.6 * headway * math.max(speed, 0)
	local isRacing = hasDriver and speed * view.moment > own.size.z
	local isSlower = isRacing and view.cornering > QUICKER * other.cornering
	-- It tries to pass a slower driver even while it is held to that one's speed.
	closing = math.max(closing, if isSlower and lead > 0 then 0.08 * speed else 1e-3)
	local time = math.max(gap - following, 0) / closing
	local soon = math.clamp(time, view.moment, 4 * view.moment)
	local meeting = place + speed * soon / course.spacing
	local coming = offset + drift * math.min(soon, view.moment)
	if isRacing then
		coming = RacingLine.at(course, other.lane, meeting)
	end
	return {
		isAhead = lead > 0,
		headway = headway,
		isQuicker = isRacing and other.cornering > QUICKER * view.cornering,
		gap = gap,
		speed = speed,
		offset = offset,
		clearance = (own.size.x + other.size.x * along + other.size.z * across) / 2 + ELBOW_ROOM * own.size.x,
		time = time,
		meeting = meeting,
		coming = coming,
	}
end

-- From 0 for two that are clear of each other, to 1 for two that are in line.
local function overlap(apart: number, clearance: number): number
	return math.clamp(2.5 * (1 - apart / clearance), 0, 1)
end

local function costOf(view: View, neighbours: { Neighbour }, lane: number): number
	local cost = 0.05 * lane * lane + 0.06 * math.abs(lane) + 0.04 * math.abs(lane - view.lane)
	for _, other in neighbours do
		local there = RacingLine.at(view.course, lane, other.meeting) - other.coming
		local side = math.sign(view.offset - other.offset)
		if other.gap < 0.3 * view.vehicle.size.z and math.abs(view.offset - other.offset) > 0.5 * other.clearance then
			-- There is no way through one that is alongside, to the room beyond it.
			cost += 2 * overlap(side * there, other.clearance) + 0.5 * math.max(-side * there / other.clearance, 0)
		elseif other.isQuicker then
			-- It moves over for one that is behind, and does not chase one that is ahead.
			local hogging = if math.abs(lane) < 1 then 0.3 else 0
			cost += if other.isAhead then 0 else hogging + 0.4 * overlap(math.abs(there), other.clearance)
		elseif other.isAhead then
			local urgency = math.clamp(1.5 - other.time / (5 * view.moment), 0, 1)
			-- It keeps to the side that it has begun to pass on.
			local begun = RacingLine.at(view.course, view.lane, other.meeting) - other.coming
			local crossing = if begun * there < 0 then 0.3 * math.min(math.abs(begun) / other.clearance, 1) else 0
			cost += urgency * (overlap(math.abs(there), other.clearance) + crossing)
		end
	end
	return cost
end

function Traffic.allClear(): Advice
	return { lane = 0, least = -math.huge, most = math.huge, speed = math.huge, isCrowded = false }
end

-- The nearest offset to `wanted` that is clear of the vehicles alongside, or else the middle of the gap between them.
function Traffic.hold(advice: Advice, wanted: number): number
	local least, most = advice.least, advice.most
	return if least > most then (least + most) / 2 else math.clamp(wanted, least, most)
end

local function keepClear(view: View, other: Neighbour, advice: Advice)
	local own, apart = view.vehicle, view.offset - other.offset
	local touching = other.clearance - 0.7 * ELBOW_ROOM * own.size.x
	local closing = if other.isAhead then view.speed - other.speed else other.speed - view.speed
	if other.gap < 0.15 * own.size.z + math.max(closing, 0) * view.moment and math.abs(apart) > 0.6 * touching then
		advice.isCrowded = true
		-- It takes only part of the room between them, or makes part of what is missing, since the other may too.
		local limit = view.offset - math.sign(apart) * (math.abs(apart) - other.clearance) * 0.7
		if apart > 0 then
			advice.least = math.max(advice.least, limit)
		else
			advice.most = math.min(advice.most, limit)
		end
	end
	if other.isQuicker and math.abs(apart) > touching and (not other.isAhead or other.gap < 0) then
		-- It lifts until the other is by, but gently, since there may be more behind.
		local eased = math.max(0.9 * other.speed, 0.8 * view.wish, view.speed - 0.2 * view.braking * view.moment)
		advice.speed = math.min(advice.speed, eased)
	end
	if not other.isAhead then
		return
	end
	local planned = RacingLine.at(view.course, view.lane, other.meeting)
	local later = Traffic.hold(advice, planned) - other.coming
	-- At a crawl, it gets out from behind another by where it points as much as by where it is.
	local crawling = math.clamp(2 - view.speed * view.moment / (0.5 * own.size.z), 0, 1)
	local swing = crawling * view.slant * (0.4 * own.size.z + math.clamp(other.gap, 0, own.size.z))
	local isInLine = math.abs(apart + swing) < touching
	if isInLine or (other.gap > 0 and (math.abs(later) < touching or later * apart < 0)) then
		local theirs = math.max(other.speed, 0)
		-- Behind one that stands still, it leaves itself the room to steer round.
		local room = other.gap - math.max(own.size.z - theirs * view.moment, 0.25 * own.size.z + theirs * other.headway)
		room += math.min(other.speed, 0) * 2 * view.moment
		local speed = math.sqrt(math.max(theirs * theirs + 2 * 0.6 * view.braking * room, 0))
		if math.abs(later) >= touching and other.gap > 0.15 * own.size.z then
			speed = math.max(speed, math.min(0.25 * own.size.z, 0.5 * other.gap) / view.moment)
		end
		advice.speed = math.min(advice.speed, speed)
	end
end

function Traffic.advise(view: View): Advice
	local own, vehicles = view.vehicle, Fleet.all()
	own.road, own.along, own.lane = view.road, view.place / view.course.count, view.lane
	own.cornering, own.heardAt = view.cornering, clock()
	local advice = Traffic.allClear()
	local range = view.speed * view.speed / view.braking + 4 * view.moment * math.abs(view.speed) + 5 * own.size.z
	local neighbours: { Neighbour } = {}
	for index = 1, #vehicles + 1 do
		local other = if index == 1 then view.snag else vehicles[index - 1]
		if not other or other == own then
			continue
		end
		local distance = own.position:distance(other.position)
		-- A second seat in the driver's own vehicle has the same box.
		if distance < range + other.size.z and distance > 0.25 * own.size.x then
			local neighbour = relate(view, other)
			if neighbour and (neighbour.isAhead or neighbour.time < view.moment) then
				table.insert(neighbours, neighbour)
			end
			advice.speed = math.min(advice.speed, giveWay(view, other))
		end
	end
	if #neighbours > 0 then
		local lowest = math.huge
		for lane = -2, 2, 0.5 do
			local cost = costOf(view, neighbours, lane)
			if cost < lowest then
				advice.lane, lowest = lane, cost
			end
		end
		for _, other in neighbours do
			keepClear(view, other, advice)
		end
	end
	return advice
end

return Traffic
