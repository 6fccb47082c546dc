--!strict
-- Drives the Model that this Script is in, and steers it by running one side faster than the other. It needs a
-- VehicleSeat, whose maxSpeed is the top speed, and WheelConstraints along both sides. It adds the Tyres that it lacks.

-- Engine
local PULL = 0.8 -- The most that it pulls, as a share of its weight. It takes over 0.5 to climb 30°. 0.2..1.2
local TOP_PULL = 0.15 -- What is left of that at top speed, as a share of its weight. 0.05..1
local REVERSE = 0.5 -- The share of top speed that it reaches backwards. 0..1
local BRAKES = 0.8 -- Their force, as a share of its weight. 0.2..1.5
local COAST = 0.25 -- The same with no key held. 0..1

-- Steering
local TURN_SPEED = 70 -- Degrees a second that it turns on the spot. 10..180
local CORNERING = 0.6 -- The share of its grip that a turn at speed may use. Near 1 it slides. 0.2..1.2
local REVERSE_LIKE_A_CAR = 1 -- At 1, right backs it to the right. At 0, right always swings the nose right. 0..1

-- Tracks
local GRIP = 1.3 -- The most force along them, as a multiple of the load. 0.5..2.5
local SIDE_GRIP = 0.7 -- The share of that which they have across. With less it turns more freely. 0.3..1

local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

-- For each second, how quickly a turn starts and stops.
local TURN_RESPONSE = 7

type Tank = {
	layout: Wheels.Layout,
	gravity: number,
	sideGrip: number,
	-- A speed that is slow for its size: about 5 m/s for a real tank.
	slow: number,
}

local tank: Tank? = nil
-- The mean speed of the two tracks, and the turn that it is at, in radians a second to the right.
local pace: number?, turnRate: number? = nil, nil
-- Tracks scrub in a turn. This is how much more it has been found to need, in radians a second too.
local scrub = 0
local keepDrive = Vehicle.remember(script, "drive", function(kept: Vector3)
	pace, turnRate, scrub = kept.x, kept.y, kept.z
end)

local function inspect(vehicle: Vehicle.Vehicle): string?
	local layout = Wheels.survey(vehicle.model, vehicle.seat)
	tank, vehicle.seat.jumpExits = nil, false
	vehicle.model:addTag("Tank")
	if not layout then
		return "has no wheels; join each wheel to the hull with a WheelConstraint"
	end
	local gravity, sideGrip = math.max(math.abs(game.gravity), 0.1), math.huge
	for _, wheel in layout.wheels do
		local tyre: Tyre, isOwn = Vehicle.fit(wheel.axle, "Tyre")
		if isOwn then
			local across = math.clamp(SIDE_GRIP, 0.05, 1)
			tyre.grip, tyre.forwardGrip = math.clamp(GRIP, 0, 100) * across, 1 / across
			-- A track gives sideways long before it does lengthways, and loses nothing in a slide.
			tyre.peakSlipAngle, tyre.slideGrip, tyre.loadSensitivity = 16, 1, 0
		end
		sideGrip = math.min(sideGrip, tyre.grip)
		-- Any wheel can take a third of the weight, as when it is the one on a crest.
		local weight = layout.mass * gravity * math.max(2 / #layout.wheels, 1 / 3)
		wheel.axle.motorMaxTorque = if wheel.isTowed then 0 else tyre.grip * tyre.forwardGrip * weight * wheel.radius
		wheel.axle.steerAngle = 0
	end
	local slow = math.sqrt(math.max(layout.right - layout.left, layout.wheels[1].radius) * gravity)
	tank = { layout = layout, gravity = gravity, sideGrip = sideGrip, slow = slow }
	if layout.isInLine then
		return "has its wheels in one line; put some along each side, or give it the Bike script instead"
	end
	return nil
end

local function mostSlip(own: Tank, speed: number): number
	return 0.25 * math.abs(speed) + 0.4 * own.slow
end

-- The tracks' new speed. `climb` is the sine of the slope that it faces.
local function drive(own: Tank, vehicle: Vehicle.Vehicle, speed: number, climb: number, dt: number): number
	local seat, layout, now = vehicle.seat, own.layout, pace or speed
	local throttle = seat.throttle * (1 - seat.handbrake)
	local goal = throttle * vehicle.maxSpeed * (if throttle < 0 then REVERSE else 1)
	-- It slows for a turn, so that the outer track has speed to spare.
	goal *= 1 - 0.15 * math.abs(seat.steer)
	local way = math.sign(goal - now)
	-- Any harder would stand it on its nose or its tail.
	local reach = if way > 0 then layout.rear - layout.centre.z else layout.centre.z - layout.front
	local most = math.max(0.85 * reach / layout.height, 0.1)
	local change
	if way * now < 0 then
		local isBraking = throttle * now < 0 or seat.brake + seat.handbrake > 0 or not vehicle.isDriven
		change = math.clamp(if isBraking then BRAKES else COAST, 0, most) + math.max(-way * climb, 0)
	else
		local pull = math.min(PULL, TOP_PULL * vehicle.maxSpeed / math.max(math.abs(now), 1e-6))
		-- A hill slows it down, but it never rolls back.
		change = math.max(math.min(pull, most) - way * climb, -math.abs(now) / (own.gravity * dt))
	end
	now += way * math.min(change * own.gravity * dt, math.abs(goal - now))
	-- Against a wall or on ice, the tracks must not run away from the hull. They may always stop.
	local slip = mostSlip(own, speed)
	return math.clamp(now, math.min(speed - slip, 0), math.max(speed + slip, 0))
end

-- How much faster than the mean the left track runs, for each metre that it is from the middle.
local function steer(own: Tank, vehicle: Vehicle.Vehicle, speed: number, turning: number, dt: number): number
	local seat, layout = vehicle.seat, own.layout
	local surface = Wheels.surface(layout, seat.worldCframe)
	local holding = CORNERING * math.min(own.sideGrip * (surface or 1), layout.tipsAt) * own.gravity
	local most = math.min(math.rad(TURN_SPEED), holding / math.max(math.abs(speed), 1e-6))
	local isBacking = REVERSE_LIKE_A_CAR >= 0.5
		and (if seat.throttle < 0 then speed < 0.02 * own.slow else speed < -0.2 * own.slow)
	local goal = seat.steer * most * (if isBacking then -1 else 1)
	local now = math.lerp(turnRate or turning, goal, TURN_RESPONSE * dt)
	now = if goal == 0 and math.abs(now) < 0.01 then 0 else now
	turnRate = now
	local limit = if surface then 3 * math.abs(now) + 0.3 * math.abs(speed) / (layout.right - layout.left + 1e-3) else 0
	-- Speeding up and slowing down come first, or the more loaded track would drag it along.
	limit *= math.clamp(1.3 - 1.3 * math.abs((pace or speed) - speed) / mostSlip(own, speed), 0, 1)
	scrub = math.clamp(scrub + 5 * (now - turning) * dt, -limit, limit)
	return if now == 0 and pace == 0 then 0 else now + scrub + 0.3 * (now - turning)
end

local function step(vehicle: Vehicle.Vehicle, dt: number)
	local own, seat = tank, vehicle.seat
	if not own then
		return
	end
	local layout = own.layout
	local motion, spin = seat:getLocalMotion(layout.wheels[1].axle.ground)
	local middle = (layout.left + layout.right) / 2
	local speed = -motion.z + spin.y * middle
	local mean = drive(own, vehicle, speed, seat.worldCframe.lookVector.y, dt)
	pace = mean
	local difference = steer(own, vehicle, speed, -spin.y, dt)
	for _, wheel in layout.wheels do
		wheel.axle.angularVelocity = wheel.forward * (mean + difference * (middle - wheel.position.x)) / wheel.radius
	end
	keepDrive(vec3(mean, turnRate or 0, scrub))
	if seat.recover then
		Vehicle.recover(vehicle, 0.5 * own.slow)
	end
end

local function release(vehicle: Vehicle.Vehicle)
	vehicle.model:removeTag("Tank")
	for _, seat in vehicle.model:descendants("VehicleSeat") :: { VehicleSeat } do
		seat.jumpExits = true
	end
	for _, axle in vehicle.model:descendants("WheelConstraint") :: { WheelConstraint } do
		axle.angularVelocity, axle.motorMaxTorque = 0, 0
	end
end

Vehicle.control(
	script,
	{ inspect = inspect, step = step, release = release, sound = { cylinders = 6, roughness = 0.9 } }
)
