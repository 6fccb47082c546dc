--!strict
-- What `skidpad measure --lap` puts in a VehicleSeat. It clears the Road that is tagged TimedLap, has the Driver take a
-- flying lap of it, and leaves the attribute `seconds` or `fault` on itself. An open Road is timed from a standing start.

local Driver = require("@skidpad/Driver")

-- Seconds that the place gets for a countdown of its own, and that the vehicle may go without getting any further.
local SETTLING, PATIENCE = 4, 30
-- Metres before the line. The Driver needs a few corners to get to know the vehicle.
local RUN_UP = 800

local seat = script.parent :: VehicleSeat
local road = world:byTag("TimedLap")[1] :: Road

local function clearOtherVehicles()
	local own: { [Part]: boolean } = {}
	for _, part in seat:getAssemblyParts() do
		own[part] = true
	end
	for _, other in world:descendants("VehicleSeat") :: { VehicleSeat } do
		local model = other:firstAncestorOfClass("Model")
		if not own[other] and model and not seat:isDescendantOf(model) and not road:isDescendantOf(model) then
			model.parent = nil
		end
	end
end

local function placeAt(distance: number)
	local frame, lowest = seat.worldCframe, 0
	local parts: { Part } = seat:getAssemblyParts()
	for _, part in parts do
		lowest = math.min(lowest, frame:pointToObjectSpace(part.position).y - part.size.y / 2)
	end
	seat:pivotTo(road:frameAt(distance) * cframe(0, 0.05 - lowest, 0))
	for _, part in parts do
		part.velocity, part.angularVelocity = vec3(), vec3()
	end
end

local function timeLap(): number
	local length = road.length
	local isClosed = road:frameAt(0).position:distance(road:frameAt(length).position) < 0.01
	-- Metres past the start line.
	local progress = if isClosed then -math.min(RUN_UP, 0.9 * length) else math.min(10, length / 10)
	placeAt(progress % length)
	local driver = Driver.follow(seat, road)
	local startedAt: number? = if isClosed then nil else clock()
	local furthest, furthestAt = progress, clock()
	while not driver.hasArrived do
		local dt = task.wait()
		local step = (road:nearest(seat.position) - progress + length / 2) % length - length / 2
		-- Where the road crosses itself, the nearest place may be on the other stretch.
		if math.abs(step) < 30 + 2 * seat.velocity.magnitude * (clock() - furthestAt) then
			progress += step
		end
		if isClosed and startedAt and progress >= length then
			return clock() - dt * (progress - length) / step - startedAt
		elseif not startedAt and progress >= 0 then
			startedAt = clock() - dt * progress / step
		end
		if progress > furthest + 1 then
			furthest, furthestAt = progress, clock()
		elseif clock() > furthestAt + PATIENCE then
			error(`it got no further than {math.round(furthest % length)} m along {road.name}`, 0)
		end
	end
	return clock() - (startedAt or 0)
end

clearOtherVehicles()
task.wait(SETTLING)
clearOtherVehicles()
local isTimed, outcome = pcall(timeLap)
script:setAttribute(if isTimed then "seconds" else "fault", outcome)
