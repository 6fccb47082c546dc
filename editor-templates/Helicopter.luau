--!strict
-- Flies the Model that this Script is in, as a helicopter. It needs a VehicleSeat, which faces the way that it flies and
-- whose maxSpeed is its top level speed. Parts named Rotor and TailRotor are spun for show.
-- Shift and Q move the lever, which hovers at a half. W, A, S and D tilt it, and Z and X turn it.

local MAX_TILT = 25 -- Degrees that it tilts with a key held. More gathers speed sooner. 10..45
local CLIMB = 0.2 -- Its rate of climb with the lever at the top, as a share of maxSpeed. 0.05..0.6
local TURN_RATE = 70 -- Degrees a second with the rudder held. 20..200
local RESPONSE = 3.5 -- How quickly it reaches that tilt. 1..7
local ASSIST = 1 -- Holds its height, stops it when you let go, and cushions a landing. At 0 a tilt stays. 0..1

local Flight = require("@skidpad/Flight")
local Rotors = require("@skidpad/Rotors")
local Vehicle = require("@skidpad/Vehicle")

-- With the assist, the lever hovers this far to each side of a half, since keys cannot hit that exactly.
local DETENT = 1 / 16
-- How hard the rotor corrects its rate of climb, per second.
local HEAVE = 5 / 2
local UP = vec3(0, 1, 0)

-- Tilts are kept as slopes, since a slope times gravity is the acceleration that it gives.
local fullSlope = math.tan(math.rad(math.clamp(MAX_TILT, 1, 60)))
local response = math.clamp(RESPONSE, 0.1, 8)

local rotor: VectorForce = Vehicle.addForce(script, "VectorForce", { name = "Lift" })
local cyclic: Torque = Vehicle.addForce(script, "Torque", { name = "Cyclic" })
local fuselage: AeroForce = Vehicle.addForce(
	script,
	"AeroForce",
	{ name = "Drag", liftCoefficient = 0, dragCoefficient = 1, faceDrag = 0, area = 0 }
)

local surveyed: Flight.Craft? = nil
local shafts: { Rotors.Shaft } = {}

local function inspect(vehicle: Vehicle.Vehicle): string?
	Flight.claim(vehicle, "Helicopter")
	shafts = Rotors.fit(vehicle)
	local craft = Flight.survey(vehicle)
	surveyed = craft
	-- At its top speed, the drag takes all the push of a full tilt.
	fuselage.area = math.min(craft.mass * craft.gravity * fullSlope / (Flight.AIR_PRESSURE * vehicle.maxSpeed ^ 2), 1e9)
	local least = math.ceil(craft.gravity * fullSlope / response)
	if vehicle.maxSpeed < least then
		return `is too slow to hold steady in this gravity; raise its seat's maxSpeed to {least}`
	end
	return nil
end

-- The way that the rotor should point. `velocity` and `drag`, an acceleration, are in the axes of `heading`.
local function chooseTilt(
	seat: VehicleSeat,
	heading: CFrame,
	up: Vector3,
	velocity: Vector3,
	drag: Vector3,
	gravity: number,
	assist: number
): Vector3
	local keys = vec3(seat.steer, 0, -seat.throttle)
	local now = heading:vectorToObjectSpace(up)
	local plain = (now:flat() / math.max(now.y, 0.1) + keys * fullSlope / 2):clampMagnitude(2 * fullSlope)
	-- Along an axis whose keys are let go, it leans against its drift and against the wind.
	local holding = (-velocity * response / 4 - drag):flat() / gravity
	local free = (Vector3.one - keys:abs() * 4):max(vec3())
	local helped = (keys * fullSlope + holding:clampMagnitude(fullSlope) * free):clampMagnitude(fullSlope)
	return heading:vectorToWorldSpace(plain:lerp(helped, assist) + UP).unit
end

-- In metres a second.
local function chooseClimb(vehicle: Vehicle.Vehicle, clearance: number, assist: number): number
	local lever, detent = 2 * vehicle.seat.lever - 1, 2 * DETENT * assist
	local fastest = math.max(CLIMB, 0) * vehicle.maxSpeed
	local climb = fastest * (lever - math.clamp(lever, -detent, detent)) / (1 - detent)
	local cushion = -math.min(0.1 * fastest, 0.8) - clearance * HEAVE / 4
	return math.lerp(climb, math.max(climb, cushion), assist)
end

local function step(vehicle: Vehicle.Vehicle)
	local craft, seat, body = surveyed, vehicle.seat, vehicle.body
	if not craft then
		return
	end
	local frame, centre = Flight.locate(vehicle, craft)
	local gravity, up, right = craft.gravity, frame.upVector, frame.rightVector
	local heading = cframe.angles(0, math.atan2(-right.z - frame.lookVector.x, right.x - frame.lookVector.z), 0)
	local velocity = heading:vectorToObjectSpace(body:getVelocityAtPosition(frame.position))
	local airflow = velocity - heading:vectorToObjectSpace(game.wind)
	local drag = -airflow * airflow.magnitude * Flight.AIR_PRESSURE * fuselage.area / craft.mass
	local clearance = Flight.clearance(vehicle, craft, frame.position, vehicle.maxSpeed)
	-- With nobody at the controls, it lands itself.
	local isRunning = vehicle.isDriven or seat.lever > 0
	local assist = if isRunning then math.clamp(ASSIST, 0, 1) else 1

	local climb = chooseClimb(vehicle, clearance, assist)
	local lift = gravity + math.clamp((climb - velocity.y) * HEAVE, -0.7 * gravity, gravity) - drag.y
	lift = math.max(lift, 0) * math.lerp(1, math.clamp(2 * up.y, 0, 1) / math.max(up.y, 0.5), assist)

	-- Under way, a bank also swings the nose round, so that it turns like an aeroplane.
	local pace = math.clamp(-4 * velocity.z / vehicle.maxSpeed - 0.5, 0, 1)
	local turn = seat.rudder * math.rad(TURN_RATE)
		- assist * pace * math.abs(seat.steer) * gravity * right.y / math.max(-velocity.z, 1)
	local wanted = chooseTilt(seat, heading, up, velocity, drag, gravity, assist)
	local spin = up:cross(wanted).unit * math.min(up:angleTo(wanted), 0.6) * response - UP * turn
	local twist = frame:vectorToObjectSpace(spin - body.angularVelocity) * 4 * response * craft.inertia

	-- Once it is down, the rotor lets go. On a slope or an edge, it can tell only because it has stopped sinking.
	local isPropped = seat.lever < 0.25
		and velocity.y > climb / 2
		and clearance < math.sqrt(craft.inertia.y / craft.mass)
	local isLanded = climb < 0 and (isPropped or clearance < 0.02 * craft.depth)
	-- It lifts whatever hangs from it too.
	rotor.force = if isLanded then vec3() else UP * lift * body.assemblyMass * math.sign(game.gravity)
	cyclic.torque = if isLanded then vec3() else twist
	for _, force in { rotor, cyclic, fuselage } :: { Force } do
		Vehicle.mount(force, body, centre)
	end
	Rotors.spin(shafts, if isRunning or not isLanded then 22 else 0)
	Flight.rev(craft, 900 + 300 * seat.lever, 0.3 + 0.7 * seat.lever)
	if seat.recover and clearance < 4 * craft.depth then
		Vehicle.recover(vehicle, 0.05 * vehicle.maxSpeed)
	end
end

local function release(vehicle: Vehicle.Vehicle)
	Flight.release(vehicle, "Helicopter")
	Rotors.release(vehicle.model, shafts)
end

Vehicle.control(
	script,
	{ inspect = inspect, step = step, release = release, sound = { cylinders = 2, roughness = 0.9 } }
)
