--!strict
-- Knows the size and motion of every vehicle in the world. Each is read at most once a tick, for all the drivers.

-- Seconds for which a vehicle's measurements are trusted.
local MEASURE_EVERY = 5

-- Anything with a VehicleSeat, whoever drives it.
export type Vehicle = {
	seat: VehicleSeat?,
	-- The box around it, in the seat's axes.
	middle: Vector3,
	size: Vector3,
	measuredAt: number,
	frame: CFrame,
	-- Of that box, in the world.
	position: Vector3,
	velocity: Vector3,
	look: Vector3,
	seenAt: number,
	-- What its driver last said, and when: its share of the way along that road, the lane that it is making for, and
	-- how hard it corners.
	road: Road?,
	along: number,
	lane: number,
	cornering: number,
	heardAt: number,
}

local Fleet = {}

local vehicles: { Vehicle } = {}
local bySeat: { [VehicleSeat]: Vehicle } = {}
local isListStale = true

local function noticeSeat(instance: Instance)
	isListStale = isListStale or instance:isA("VehicleSeat")
end
world.descendantAdded:connect(noticeSeat)
world.descendantRemoving:connect(noticeSeat)

local function measure(vehicle: Vehicle, seat: VehicleSeat)
	local frame = seat.worldCframe
	local low: Vector3, high: Vector3 = vec3(), vec3()
	for _, part in seat:getAssemblyParts() do
		local own, size = frame:toObjectSpace(part.worldCframe), part.size / 2
		local half: Vector3 = own.rightVector:abs() * size.x
			+ own.upVector:abs() * size.y
			+ own.lookVector:abs() * size.z
		-- A wheel's box would swell as it steers.
		half = if part.shape == "cylinder" then half:min(size) else half
		local from: Vector3, to: Vector3 = own.position - half, own.position + half
		low = vec3(math.min(low.x, from.x), math.min(low.y, from.y), math.min(low.z, from.z))
		high = vec3(math.max(high.x, to.x), math.max(high.y, to.y), math.max(high.z, to.z))
	end
	vehicle.middle, vehicle.size, vehicle.measuredAt = (low + high) / 2, high - low, clock()
end

local function look(vehicle: Vehicle, tick: number)
	local seat = vehicle.seat
	if seat and vehicle.seenAt ~= tick then
		if clock() > vehicle.measuredAt + MEASURE_EVERY then
			measure(vehicle, seat)
		end
		local frame = seat.worldCframe
		vehicle.position, vehicle.look, vehicle.velocity = frame * vehicle.middle, frame.lookVector, seat.velocity
		vehicle.frame, vehicle.seenAt = frame, tick
	end
end

-- Something of that size which stands still.
function Fleet.obstacle(frame: CFrame, size: Vector3): Vehicle
	return {
		middle = vec3(),
		size = size,
		measuredAt = -math.huge,
		frame = frame,
		position = frame.position,
		velocity = vec3(),
		look = frame.lookVector,
		seenAt = -1,
		along = 0,
		lane = 0,
		cornering = 0,
		heardAt = -math.huge,
	}
end

function Fleet.vehicleOf(seat: VehicleSeat): Vehicle
	local vehicle = bySeat[seat]
	if not vehicle then
		vehicle = Fleet.obstacle(cframe.identity, vec3())
		vehicle.seat, bySeat[seat], isListStale = seat, vehicle, true
	end
	look(vehicle, game.tick)
	return vehicle
end

local function relist()
	local kept: { [VehicleSeat]: Vehicle } = {}
	table.clear(vehicles)
	for _, seat in world:descendants("VehicleSeat") :: { VehicleSeat } do
		kept[seat] = Fleet.vehicleOf(seat)
		table.insert(vehicles, kept[seat])
	end
	bySeat, isListStale = kept, false
end

-- Oldest first, and up to date.
function Fleet.all(): { Vehicle }
	if isListStale then
		relist()
	end
	local tick = game.tick
	for _, vehicle in vehicles do
		look(vehicle, tick)
	end
	return vehicles
end

return Fleet
