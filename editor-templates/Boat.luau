--!strict
-- Sails the Model that this Script is in. It needs a VehicleSeat, on a hull with a density under 1.
-- The seat's maxSpeed is the top speed, its torque is the engine's push, and its turnSpeed is the turn.

local PUSH = 2 -- Acceleration for each unit of the seat's torque. 0..5
local REVERSE = 0.4 -- The share of top speed that it reaches backwards. 0..1
local KEEL = 4 -- Square metres of keel for each tonne. With less, it slides wide in a turn. 0..20
local TURN_GRIP = 6 -- How quickly a turn starts and stops. 1..20
local LEAN = 6 -- Degrees that it leans into a turn at top speed. 0..15

local Vehicle = require("@skidpad/Vehicle")

-- How hard the engine corrects its speed, and how hard water resists a turn. Both are per second.
local GOVERNOR, WATER_DRAG = 20, 1.5

local engine: VectorForce = Vehicle.addForce(script, "VectorForce", { name = "Engine" })
local rudder: Torque = Vehicle.addForce(script, "Torque", { name = "Rudder" })
local keel: AeroForce = Vehicle.addForce(
	script,
	"AeroForce",
	{ name = "Keel", airDensity = 1000, liftCoefficient = 0, dragCoefficient = 0, faceDrag = 1 }
)

local parts: { Part } = {}
local mass, turnInertia, leanTorque = 0, 0, 0
-- The rudder that it takes to keep a turn going, found by trying.
local helm = 0
local keepHelm = Vehicle.remember(script, "helm", function(kept: number)
	helm = kept
end)

local function isTooDense(): boolean
	local volume = 0
	for _, part in parts do
		volume += part:getMass() / part.density
	end
	-- One that is only just lighter than water floats with its deck awash, and a driver sinks it.
	volume *= 0.98
	if mass < volume then
		return false
	end
	for _, water in world:descendants("Water") :: { Water } do
		if mass < volume * water.density then
			return false
		end
	end
	return true
end

-- The even box that is as heavy and as hard to turn as the boat itself, without what it tows or what is
-- massless. Returns its middle in `frame`, its size and its mass.
local function weigh(model: Instance, frame: CFrame): (Vector3, Vector3, number)
	local total, sum, squares = 0, vec3(), vec3()
	for _, part in parts do
		local own, size = frame:toObjectSpace(part.worldCframe), part.size
		local x, y, z = own.rightVector * size.x, own.upVector * size.y, own.lookVector * size.z
		local weight = part:getMass() * (if part:isDescendantOf(model) and not part.massless then 1 else 1e-9)
		total += weight
		sum += own.position * weight
		squares += (own.position * own.position * 12 + x * x + y * y + z * z) * weight
	end
	local middle = sum / total
	local box = (squares / total - middle * middle * 12):abs()
	return middle, vec3(box.x ^ 0.5, box.y ^ 0.5, box.z ^ 0.5), total
end

local function inspect(boat: Vehicle.Vehicle): string?
	local hull = boat.body
	parts, mass = hull:getAssemblyParts(), hull.assemblyMass
	local frame = cframe(hull.position, boat.seat.rotation)
	local middle, size, ownMass = weigh(boat.model, frame)
	-- At the centre of mass, and facing the way that the seat does.
	local centre = frame * cframe(middle)
	turnInertia = ownMass * (size.x ^ 2 + size.z ^ 2) / 12
	-- A box of this size rights itself with a lever of its metacentric height.
	local draught = ownMass / (size.x * size.z)
	local lever = math.clamp(size.x ^ 2 / (12 * draught) - (size.y - draught) / 2, 0, size.x)
	leanTorque = math.rad(LEAN) * ownMass * game.gravity * lever

	local inHull = hull.worldCframe:toObjectSpace(centre)
	Vehicle.mount(engine, hull, inHull * cframe(0, 0, size.z / 2))
	Vehicle.mount(rudder, hull, inHull)
	Vehicle.mount(keel, hull, inHull * cframe.angles(0, 0, math.pi / 2))
	keel.area = KEEL * ownMass

	return if isTooDense() then "is too dense to float; give its hull a density under 1" else nil
end

local function isAfloat(): boolean
	for _, part in parts do
		if part.submerged > 0 then
			return true
		end
	end
	return false
end

local function step(boat: Vehicle.Vehicle, dt: number)
	local afloat = isAfloat()
	keel.enabled = afloat
	engine.enabled = afloat and boat.isDriven
	rudder.enabled = afloat and boat.isDriven

	local seat, frame = boat.seat, boat.seat.worldCframe
	local speed = boat.body.velocity:dot(frame.lookVector)
	local goal = seat.throttle * boat.maxSpeed * (if seat.throttle < 0 then REVERSE else 1)
	local push = math.clamp((goal - speed) * math.sign(goal) * GOVERNOR, 0, PUSH * boat.torque) * math.sign(goal)
	engine.force = vec3(0, 0, -push * mass)

	-- Slower when slow, and the other way in reverse, like a real rudder.
	local pace = math.clamp(speed / boat.maxSpeed, -1, 1)
	local wanted = -seat.steer * seat.turnSpeed * math.sign(pace) * math.sqrt(math.abs(pace))
	local turning = boat.body.angularVelocity:dot(frame.upVector)
	local correction, most = (wanted - turning) * TURN_GRIP, math.abs(wanted) * WATER_DRAG * 2
	helm = math.clamp(helm + correction * WATER_DRAG * dt, -most, most)
	keepHelm(helm)
	local turn = if seat.steer == 0 and math.abs(turning) < 0.01 then 0 else correction + helm
	rudder.torque = vec3(0, turn * turnInertia, -seat.steer * pace ^ 2 * leanTorque)
end

Vehicle.control(script, { inspect = inspect, step = step, sound = { cylinders = 6, roughness = 0.8 } })
