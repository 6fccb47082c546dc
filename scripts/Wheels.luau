--!strict
-- Works out how a vehicle stands on its wheels, and steers them. Positions are in the seat's axes.

-- What stands for `tipsAt` on one line of wheels, which leans into a turn instead of tipping out of it.
local LEANS_TO = 1.1

export type Wheel = {
	axle: WheelConstraint,
	radius: number,
	position: Vector3,
	-- 1 if a positive `steerAngle` turns it to the left, and otherwise -1.
	up: number,
	-- 1 if a positive spin rolls it forward, and otherwise -1.
	forward: number,
	isFront: boolean,
	-- It is on a trailer, and not on the body that the seat is welded to.
	isTowed: boolean,
}

export type Layout = {
	wheels: { Wheel },
	steered: { Wheel },
	-- In tonnes, without whatever it tows that is outside its model.
	mass: number,
	centre: Vector3,
	-- The z of the first and last axles, and of the point between the fixed wheels that it turns about.
	front: number,
	rear: number,
	pivot: number,
	-- From there to the furthest wheel that steers.
	wheelbase: number,
	-- The x of the wheels that are furthest out, and whether those are so close that it stands on one line, as a bike does.
	left: number,
	right: number,
	isInLine: boolean,
	-- Of the centre of mass, over the bottom of the wheels.
	height: number,
	-- The sideways and braking accelerations that would tip it over, as multiples of gravity.
	tipsAt: number,
	pitchesAt: number,
}

local Wheels = {}

local function weldedTo(seat: Part, model: Instance): { [Instance]: boolean }
	local links: { [Instance]: { Instance } } = {}
	local function link(from: Instance, to: Instance)
		links[from] = links[from] or {}
		table.insert(links[from], to)
	end
	for _, weld in model:descendants("WeldConstraint") :: { WeldConstraint } do
		local first, second = weld.part0, weld.part1
		if first and second and weld.enabled then
			link(first, second)
			link(second, first)
		end
	end
	local found: { [Instance]: boolean }, queue: { Instance } = { [seat] = true }, { seat }
	for _, part in queue do
		for _, other in links[part] or {} do
			if not found[other] then
				found[other] = true
				table.insert(queue, other)
			end
		end
	end
	return found
end

local function weigh(model: Instance, seat: Part): (number, Vector3)
	local mass, moment, origin = 0, vec3(), seat.position
	for _, part in seat:getAssemblyParts() do
		if not part.massless and part:isDescendantOf(model) then
			mass += part.mass
			moment += (part.worldCframe * part.centerOfMassOffset - origin) * part.mass
		end
	end
	if mass == 0 then
		return seat.assemblyMass, vec3()
	end
	return mass, seat.worldCframe:vectorToObjectSpace(moment / mass)
end

local function findWheels(model: Instance, seat: Part): { Wheel }
	local wheels: { Wheel } = {}
	local frame, body, hasOwn = seat.worldCframe, weldedTo(seat, model), false
	for _, axle in model:descendants("WheelConstraint") :: { WheelConstraint } do
		local inChassis, inWheel = axle.attachment0, axle.attachment1
		local chassis = inChassis and inChassis:firstAncestorOfClass("Part")
		local part = inWheel and inWheel:firstAncestorOfClass("Part") :: Part?
		if inChassis and chassis and part and axle.enabled then
			local size, mount = part.size, frame:toObjectSpace(inChassis.worldCframe)
			hasOwn = hasOwn or body[chassis] == true
			table.insert(wheels, {
				axle = axle,
				radius = math.min(size.y, size.z, if part.shape == "ball" then size.x else math.huge) / 2,
				position = mount.position,
				up = if mount.upVector.y < 0 then -1 else 1,
				forward = if mount.rightVector.x < 0 then 1 else -1,
				isFront = false,
				isTowed = not body[chassis],
			})
		end
	end
	-- On a vehicle that has all its wheels on bogies, none is a trailer's.
	for _, wheel in wheels do
		wheel.isTowed = wheel.isTowed and hasOwn
	end
	return wheels
end

-- Nil if the model has no wheels.
function Wheels.survey(model: Instance, seat: Part): Layout?
	local wheels = findWheels(model, seat)
	if #wheels == 0 then
		return nil
	end
	local mass, centre = weigh(model, seat)
	local low, high = vec3(1e9, 1e9, 1e9), vec3(-1e9, -1e9, -1e9)
	local steered: { Wheel } = {}
	local fixedSum, fixedCount = 0, 0
	for _, wheel in wheels do
		local position = wheel.position
		if not wheel.isTowed then
			low = low:min(position - vec3(0, wheel.radius, 0))
			high = high:max(position)
			if wheel.axle.steeringEnabled then
				table.insert(steered, wheel)
			else
				fixedSum += position.z
				fixedCount += 1
			end
		end
	end
	local front, rear = low.z, high.z
	local middle = (front + rear) / 2
	local pivot = if fixedCount > 0 then fixedSum / fixedCount else middle
	local wheelbase = wheels[1].radius
	for _, wheel in wheels do
		wheel.isFront = not wheel.isTowed and wheel.position.z < middle - 0.1 * wheel.radius
	end
	for _, wheel in steered do
		wheelbase = math.max(wheelbase, math.abs(pivot - wheel.position.z))
	end
	local height = math.max(centre.y - low.y, wheels[1].radius / 2)
	local isInLine = high.x - low.x < 0.5 * wheels[1].radius
	-- Rounded, so that what is set from it stays the same while the springs settle, and the vehicle can sleep.
	local function ratio(reach: number): number
		return math.max(math.round(20 * reach / height) / 20, 0.2)
	end
	return {
		wheels = wheels,
		steered = steered,
		mass = mass,
		centre = centre,
		front = front,
		rear = rear,
		pivot = pivot,
		wheelbase = wheelbase,
		left = low.x,
		right = high.x,
		isInLine = isInLine,
		height = height,
		tipsAt = if isInLine then LEANS_TO else ratio(math.min(centre.x - low.x, high.x - centre.x)),
		pitchesAt = ratio(centre.z - front),
	}
end

-- What keeps it from being driven as a car is, to follow its name in a warning.
function Wheels.findCarFault(layout: Layout): string?
	if layout.isInLine and #layout.wheels > 1 then
		return "has its wheels in one line, so it will fall over; give it the Bike script instead"
	elseif #layout.steered == 0 then
		return "has no wheel that steers; turn on steeringEnabled for the front ones, or give it the Tank script instead"
	end
	return nil
end

-- What the ground multiplies a Tyre's grip by, under the wheel that has least. Nil in the air.
function Wheels.surface(layout: Layout, frame: CFrame): number?
	local least: number? = nil
	for _, wheel in layout.wheels do
		local ground = wheel.axle.ground
		if ground then
			local _, grip = ground:surfaceAt(frame * (wheel.position - vec3(0, wheel.radius, 0)))
			least = math.min(grip, least or grip)
		end
	end
	return least
end

-- Turns the wheels that steer. `angle` is in radians to the right, for a wheel in the middle of the front axle.
-- With an `ackermann` of 1 they all roll round one centre, and with 0 the two sides stay parallel.
function Wheels.steer(layout: Layout, angle: number, ackermann: number)
	local curvature = math.tan(angle) / layout.wheelbase
	for _, wheel in layout.steered do
		local ahead, inside = layout.pivot - wheel.position.z, wheel.position.x - layout.centre.x
		local turn = math.atan2(ahead * curvature, math.max(1 - ackermann * inside * curvature, 0.1))
		wheel.axle.steerAngle = -math.deg(turn) * wheel.up
	end
end

return Wheels
