--!strict
-- Flies the Model that this Script is in. It needs a VehicleSeat, and wheels or skids to roll on.
-- It flies the way that its primaryPart faces. The seat's maxSpeed is the top speed, and its torque is the push.
-- Holding C cuts the engine and puts the brakes on.

local PUSH = 1.5 -- Acceleration for each unit of the seat's torque. 0..5
local LIFT_OFF = 0.5 -- The share of top speed at which the wings carry it. 0.2..0.8
local MAX_PITCH = 28 -- Degrees that it climbs or dives with a key held. 5..60
local MAX_BANK = 50 -- Degrees that it banks with a key held. More turns tighter. 10..70
local RESPONSE = 2.5 -- How quickly it reaches those angles. 0.5..6
local CRUISE_HEIGHT = 25 -- Metres that it climbs by itself after lifting off. 0..200

local Vehicle = require("@skidpad/Vehicle")

-- The wings' angle at lift-off, and the most that any surface turns, which is short of its stall.
local WING_ANGLE, MOST_ANGLE = math.rad(8), math.rad(13)
local HANDS_OFF_CLIMB = math.rad(7)
-- How hard the engine corrects its speed, per second.
local GOVERNOR = 10
local UPRIGHT = cframe.angles(0, 0, math.pi / 2)

local function addSurface(name: string): AeroForce
	return Vehicle.addForce(script, "AeroForce", { name = name })
end

local leftWing, rightWing = addSurface("LeftWing"), addSurface("RightWing")
local tail, fin = addSurface("Tail"), addSurface("Fin")
local engine: VectorForce = Vehicle.addForce(script, "VectorForce", { name = "Engine" })

-- Measured from the centre of mass, which is at `centre` in the body.
local centre, wingArm, tailArm = cframe.identity, 1, 1
-- The wings' lift as an acceleration, for each radian of angle at 1 m/s.
local liftRate = 1
local mass, runwayHeight, wasRunning = 0, 0, true
local keepRunway = Vehicle.remember(script, "runwayHeight", function(kept: number)
	runwayHeight = kept
end)

local function inspect(plane: Vehicle.Vehicle): string?
	local body = plane.body
	local size = Vehicle.measure(body, body.worldCframe)
	mass = body.assemblyMass
	centre = cframe(body.worldCframe:pointToObjectSpace(body.assemblyCenterOfMass))
	-- A fast plane needs long levers to hold steady.
	wingArm = math.max(size.x * 0.35, plane.maxSpeed / 50)
	tailArm = math.max(size.z * 0.45, plane.maxSpeed / 25)

	liftRate = math.max(game.gravity, 2) / (WING_ANGLE * (LIFT_OFF * plane.maxSpeed) ^ 2)
	local area = math.min(mass * liftRate / (0.5 * leftWing.airDensity / 1000 * leftWing.liftCoefficient), 1e9)
	leftWing.area, rightWing.area, tail.area, fin.area = area / 2, area / 2, area / 4, area / 5
	Vehicle.mount(engine, body, centre * cframe(0, 0, -size.z / 2))
	return nil
end

local function setBrakes(plane: Vehicle.Vehicle, isOn: boolean)
	for _, axle in plane.model:descendants("WheelConstraint") :: { WheelConstraint } do
		axle.motorMaxTorque = if isOn then mass * math.abs(game.gravity) * 0.05 else 0
	end
end

local function turnSurface(surface: AeroForce, body: Part, at: CFrame, angle: number)
	Vehicle.mount(surface, body, centre * at * cframe.angles(math.clamp(angle, -MOST_ANGLE, MOST_ANGLE), 0, 0))
end

local function step(plane: Vehicle.Vehicle)
	local seat, body, frame, gravity = plane.seat, plane.body, plane.body.worldCframe, game.gravity
	local velocity = body.velocity - game.wind
	local forward = velocity:dot(frame.lookVector)
	local speed = math.max(forward, 1)
	local margin = speed / (LIFT_OFF * plane.maxSpeed) - 1

	local isRunning = plane.isDriven and seat.clutch < 0.5
	local push = math.clamp((plane.maxSpeed - forward) * GOVERNOR, 0, PUSH * plane.torque)
	engine.force = vec3(0, 0, if isRunning then -push * mass else 0)
	if wasRunning ~= isRunning then
		wasRunning = isRunning
		setBrakes(plane, not isRunning)
	end

	-- The keys choose a climb and a bank. It climbs less when it has little speed to spare.
	runwayHeight = if margin < 0 then frame.position.y else runwayHeight
	keepRunway(runwayHeight)
	local ownClimb = math.clamp((runwayHeight + CRUISE_HEIGHT - frame.position.y) / speed, 0, HANDS_OFF_CLIMB)
	local wantedClimb = math.lerp(ownClimb, -math.sign(seat.throttle) * math.rad(MAX_PITCH), math.abs(seat.throttle))
	wantedClimb = math.min(wantedClimb, math.max(margin, 0) + 0.03)
	local wantedBank = seat.steer * math.rad(MAX_BANK) * math.clamp(margin * 2, 0, 1)
	local climb = math.asin(math.clamp(velocity.unit.y, -1, 1))
	local bank = math.atan2(-frame.rightVector.y, frame.upVector.y)

	-- The lift that holds it up in this bank and bends its path to that climb. Fixed wings would give four
	-- times too much at top speed, so they are trimmed to give just this.
	local upwards = gravity * math.cos(climb) + (wantedClimb - climb) * RESPONSE * speed
	local lift = upwards * math.cos(bank) / math.max(math.cos(bank) ^ 2, 0.1)
	local most = if isRunning then WING_ANGLE * (1.05 + 0.4 * math.max(-seat.throttle, 0)) else WING_ANGLE / 2
	local trim = math.clamp(lift / (liftRate * speed ^ 2), -most, most)

	-- Each control is turned to meet the air edge-on once the plane turns at the rate wanted.
	local pitchRate = if margin > 0 then (trim * liftRate * speed ^ 2 - gravity * frame.upVector.y) / speed else 0
	local roll = math.clamp((wantedBank - bank) * RESPONSE * wingArm / speed, -WING_ANGLE / 2, WING_ANGLE / 2)
	local yawRate = gravity * frame.rightVector.y / speed
	turnSurface(leftWing, body, cframe(-wingArm, 0, 0), trim + roll)
	turnSurface(rightWing, body, cframe(wingArm, 0, 0), trim - roll)
	turnSurface(tail, body, cframe(0, 0, tailArm), -pitchRate * tailArm / speed)
	turnSurface(fin, body, cframe(0, 0, tailArm) * UPRIGHT, -yawRate * tailArm / speed)
end

Vehicle.control(script, { inspect = inspect, step = step, sound = { cylinders = 4, roughness = 0.7 } })
