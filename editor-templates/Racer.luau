--!strict
-- Drives the Model that this Script is in, on tyres that slip and through an engine with gears. It needs a
-- VehicleSeat, whose maxSpeed is the top speed, and some WheelConstraints. It adds the Tyres and the Drivetrain
-- that the model lacks. Those that you add yourself keep their own settings.

-- Engine
local POWER = 120 -- Peak kilowatts for each tonne. 20..600
local FRONT_DRIVE = 0 -- The share of the drive that goes to the front wheels. 0..1
local DIFF_LOCK = 0.3 -- How firmly the driven wheels are tied together. 0 is open. 0..1
local ENGINE_BRAKING = 0.15 -- Drag with the throttle closed, as a share of the peak torque. 0..0.6
local GEARS = 5 -- How many forward gears it has. 1..8
local AUTOMATIC = 1 -- At 0 you shift for yourself, with Shift and Q. 0..1
local CYLINDERS = 4 -- Only how it sounds. At 0 it whines like an electric motor. 0..12

-- Tyres
local GRIP = 1.05 -- The most side force, as a multiple of the load. 0.3..2.5
local REAR_GRIP = 1.1 -- The grip of the rear tyres, as a multiple of that. 0.7..1.4
local SLIP_ANGLE = 7 -- Degrees of slip at which a tyre grips best. Lower is sharper. 3..20
local SLIDE_GRIP = 0.85 -- The share of the grip that is left in a full slide. 0.5..1

-- Chassis
local FRONT_BAR = 0.6 -- The front anti-roll bar. Stiffer pushes wide. 0..4
local REAR_BAR = 0.3 -- The rear one. Stiffer swings the tail. 0..4
local BRAKES = 1.2 -- The force of the brakes, as a multiple of the grip. 0.3..2
local BRAKE_BIAS = 0.7 -- The front's share of that. 0..1

-- Air
local DRAG = 0.6 -- The drag coefficient times square metres, for each tonne. 0..3
local DOWNFORCE = 0 -- The same for the push on the ground. 0..8
local FRONT_DOWNFORCE = 0.42 -- The front's share of that. 0..1

-- Steering and aids
local MAX_STEER = 35 -- Degrees of full lock. 5..70
local ACKERMANN = 1 -- At 1 the inner wheel turns further, and at 0 both turn alike. 0..1
local ABS = 1 -- At 0 the brakes can lock the wheels. 0..1
local TRACTION_CONTROL = 1 -- At 0 the engine can spin them. At 0.5 it can until the slide nears MAX_SLIDE. 0..1
local STEER_ASSIST = 1 -- Smooths keys, keeps the front tyres near their peak, and countersteers. 0..1
local KEY_SPEED = 4 -- How many times a second that assist lets a key wind on full lock. 1..12
local MAX_SLIDE = 10 -- Degrees of slide at which that assist stops you turning in. Raise it to drift. 5..60

local Powertrain = require("@skidpad/Powertrain")
local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

-- The downforce on each tonne at a metre a second.
local AIR_PRESS = 0.5 * Powertrain.AIR_DENSITY * math.clamp(DOWNFORCE, -2, 50)

local function share(value: number): number
	return math.clamp(value, 0, 1)
end

local drag: AeroForce = Vehicle.addForce(
	script,
	"AeroForce",
	{ name = "Drag", liftCoefficient = 0, dragCoefficient = 1, faceDrag = 0, area = 0 }
)
local wings: { VectorForce } = {}
if DOWNFORCE ~= 0 then
	wings[1] = Vehicle.addForce(script, "VectorForce", { name = "FrontDownforce" })
	wings[2] = Vehicle.addForce(script, "VectorForce", { name = "RearDownforce" })
end

type Car = {
	layout: Wheels.Layout,
	engine: Drivetrain,
	isAutomatic: boolean,
	drivesTheRear: boolean,
	-- About the most kilowatts that each tonne gets.
	power: number,
	-- Of the front tyres. The angle is in radians.
	tyre: Tyre,
	grip: number,
	peakAngle: number,
	gravity: number,
	-- A speed that is slow for its size: about 5 m/s for a real car.
	slow: number,
	-- For each wheel, the torque with which it would give its share of a force of 1.
	brakeArms: { number },
}

local car: Car? = nil
-- Where the keys have moved the steering to.
local wheelTurn: number? = nil
-- The rear axle's slip angle in the last tick: smoothed for the steering, and as it was for the throttle.
local lastSlide: number?, lastDrift: number? = nil, nil
local lastShift: number? = nil
local direction: Powertrain.Direction = { stoppedFor = 0 }
-- What the wheels were last told, since most ticks change nothing.
local lastAngle, lastFront, lastRear, lastHandbrake, lastClutch = 0, 0, 0, 0, 0
local isStale = true

local keepSteering = Vehicle.remember(script, "steering", function(kept: Vector3)
	wheelTurn, lastSlide, lastDrift = kept.x, kept.y, kept.z
end)
local keepPedals = Vehicle.remember(script, "pedals", function(kept: Vector3)
	direction.stoppedFor, lastShift, direction.isBackingUp = kept.x, kept.y, kept.z > 0
end)

local function fitTyres(layout: Wheels.Layout): Tyre
	local leading: Tyre? = nil
	for _, wheel in layout.wheels do
		local tyre: Tyre, isOwn = Vehicle.fit(wheel.axle, "Tyre")
		if isOwn then
			tyre.grip = math.clamp(GRIP * (if wheel.isFront then 1 else REAR_GRIP), 0, 100)
			tyre.peakSlipAngle = math.clamp(SLIP_ANGLE, 0.1, 60)
			tyre.slideGrip = share(SLIDE_GRIP)
		end
		wheel.axle.antiRoll = math.clamp(if wheel.isFront then FRONT_BAR else REAR_BAR, 0, 100)
		wheel.axle.motorMaxTorque = 0
		leading = if wheel.isFront or not leading then tyre else leading
	end
	return leading :: Tyre
end

local function sizeEngine(engine: Drivetrain, layout: Wheels.Layout, maxSpeed: number, gravity: number)
	Powertrain.size(engine, layout, {
		power = POWER,
		drag = DRAG,
		gears = GEARS,
		spread = 3,
		maxRpm = 7000,
		frontShare = share(FRONT_DRIVE),
		maxSpeed = maxSpeed,
		gravity = gravity,
	})
	engine.engineBraking, engine.shiftTime = math.clamp(ENGINE_BRAKING, 0, 10), 0.15
	engine.automatic = AUTOMATIC >= 0.5
	engine.frontLock, engine.rearLock, engine.centerLock = share(DIFF_LOCK), share(DIFF_LOCK), share(DIFF_LOCK)
	engine.tractionControl = TRACTION_CONTROL > 0.75
end

local function shareBrakes(layout: Wheels.Layout): { number }
	local fronts, rears, arms = 0, 0, {}
	for _, wheel in layout.wheels do
		fronts += if wheel.isFront then 1 else 0
		rears += if wheel.isFront or wheel.isTowed then 0 else 1
	end
	local bias = if fronts == 0 then 0 else share(BRAKE_BIAS)
	for index, wheel in layout.wheels do
		local ofBody = if wheel.isFront then bias / fronts else (1 - bias) / rears
		arms[index] = wheel.radius * (if wheel.isTowed then 1 else ofBody * (fronts + rears)) / #layout.wheels
	end
	return arms
end

local function inspect(vehicle: Vehicle.Vehicle): string?
	local seat = vehicle.seat
	local layout = Wheels.survey(vehicle.model, seat)
	car, isStale, seat.jumpExits = nil, true, false
	if not layout then
		return "has no wheels; join each wheel to the chassis with a WheelConstraint"
	end
	local gravity, tyre = math.max(math.abs(game.gravity), 0.1), fitTyres(layout)
	local engine: Drivetrain, isOwn = Vehicle.fit(vehicle.model, "Drivetrain")
	if isOwn then
		sizeEngine(engine, layout, vehicle.maxSpeed, gravity)
	end
	local centre = layout.centre
	drag.area = math.max(DRAG, 0) * layout.mass
	Vehicle.mount(drag, seat, cframe(centre))
	for index, wing in wings do
		Vehicle.mount(wing, seat, cframe(centre.x, centre.y, if index == 1 then layout.front else layout.rear))
	end
	car = {
		layout = layout,
		engine = engine,
		isAutomatic = engine.automatic,
		drivesTheRear = engine.frontShare < 1,
		power = engine.maxTorque * engine.maxRpm * math.pi / 30 / layout.mass,
		tyre = tyre,
		grip = tyre.grip,
		peakAngle = math.rad(tyre.peakSlipAngle),
		gravity = gravity,
		slow = math.sqrt(layout.wheelbase * gravity),
		brakeArms = shareBrakes(layout),
	}
	return Wheels.findCarFault(layout)
end

local function shiftByHand(own: Car, shift: number, speed: number)
	local engine = own.engine
	if shift ~= 0 and shift ~= (lastShift or shift) then
		engine.gear = math.clamp(engine.gear + shift, if speed > own.slow then 0 else -1, #engine.gears)
		direction.isBackingUp = false
	end
	lastShift = shift
end

local function workPedals(own: Car, vehicle: Vehicle.Vehicle, speed: number, dt: number): (number, number)
	if not vehicle.isDriven then
		return 0, 1
	end
	local seat, top = vehicle.seat, vehicle.maxSpeed
	local go, stop = seat.accelerator, seat.brake
	if not own.isAutomatic then
		shiftByHand(own, math.round(seat.shift), speed)
	end
	if speed < own.slow or direction.isBackingUp ~= false then
		go, stop = Powertrain.chooseDirection(direction, own.engine, go, stop, speed, 0.06 * own.slow, dt)
		top = if speed < 0 and own.engine.gear < 0 then math.min(0.4 * top, 1.5 * own.slow) else top
	end
	-- A strong engine has to ease off sooner, or it would surge about its top speed.
	local band = math.max(0.02 * top, 0.06 * own.power / top)
	return go * math.clamp((1.025 * top - math.abs(speed)) / band, 0, 1), stop
end

-- Radians to the right. `slide` and `course` are how far to the right the rear and front axles are travelling.
local function assist(own: Car, turn: number, speed: number, slide: number, course: number, dt: number): number
	local layout, peak = own.layout, own.peakAngle
	-- It is smoothed over a quarter of the wheelbase, or the steering would shimmy with the tyres' own flex.
	local before = lastSlide or slide
	slide = math.lerp(before, slide, math.min(4 * math.abs(speed) * dt / layout.wheelbase, 1))
	lastSlide = slide
	local swing = (slide - before) / dt * math.min(speed, 5 * own.slow) / own.gravity
	-- Full lock is what the tightest turn that it can hold takes, without sliding or tipping over.
	local pressure = own.gravity + math.max(AIR_PRESS, 0) * speed * speed
	local used = math.min(0.7 * layout.tipsAt / math.max(own.grip, 0.01), 1)
	local arc = math.atan2(layout.wheelbase * own.grip * used * pressure, speed * speed)
	if speed <= 0 or not layout.steered[1].isFront then
		return turn * math.min(0.7 * arc, math.rad(MAX_STEER))
	end
	local pace = share(2 * speed / own.slow - 0.5)
	local excess = slide - math.clamp(slide, -0.6 * peak, 0.6 * peak)
	local counter = 0.6 * slide
		+ excess * (0.4 + peak / math.rad(math.max(MAX_SLIDE, 1)))
		+ 0.3 * peak / math.max(own.grip, 1) * swing
	-- On loose ground the tyres need more slip to turn it.
	local best = if turn ~= 0 then math.max(math.rad(own.tyre.bestSlipAngle), peak) else peak
	local angle = turn * math.min(arc + 0.85 * best * used ^ 3, math.rad(MAX_STEER)) + pace * counter
	return math.lerp(angle, math.clamp(angle, course - 1.1 * best, course + 1.1 * best), pace)
end

-- The share of the throttle that keeps a slide from growing past MAX_SLIDE.
local function spareThrottle(slide: number, dt: number): number
	local coming = slide + 0.35 * (slide - (lastDrift or slide)) / dt
	lastDrift = slide
	return share(1.3 - 1.1 * math.abs(coming) / math.rad(math.max(MAX_SLIDE, 1)))
end

local function steer(own: Car, seat: VehicleSeat, speed: number, slide: number, course: number, dt: number)
	local asked, lock = seat.steer, math.rad(math.clamp(MAX_STEER, 0, 80))
	local angle = asked * lock
	if STEER_ASSIST > 0 and #own.layout.steered > 0 then
		local turn = if seat.steerIsAnalog then asked else wheelTurn or asked
		local rate = math.max(KEY_SPEED, 0.1) * (if (asked - turn) * turn < 0 then 2 else 1) * dt
		turn += math.clamp(asked - turn, -rate, rate)
		wheelTurn = turn
		angle = math.lerp(angle, assist(own, turn, speed, slide, course, dt), share(STEER_ASSIST))
	end
	angle = math.clamp(angle, -lock, lock)
	if angle ~= lastAngle or isStale then
		Wheels.steer(own.layout, angle, ACKERMANN)
		lastAngle = angle
	end
end

-- `pressure` is the weight and downforce of each tonne.
local function brake(own: Car, pedal: number, handbrake: number, slide: number, pressure: number)
	local layout, hasAbs = own.layout, ABS >= 0.5
	local full = math.clamp(BRAKES * own.grip, 0, 0.85 * layout.pitchesAt) * pressure * layout.mass
	-- A tail that is stepping out needs its grip for that.
	local front, rear =
		pedal * full, pedal * full * (if hasAbs then share(1.2 - 2 * math.abs(slide) / own.peakAngle) else 1)
	if front == lastFront and rear == lastRear and handbrake == lastHandbrake and not isStale then
		return
	end
	local locking = 2 * handbrake * own.grip * pressure * layout.mass / #layout.wheels
	for index, wheel in layout.wheels do
		local isHeld = handbrake > 0 and not wheel.isFront and not wheel.isTowed
		local torque = own.brakeArms[index] * (if wheel.isFront or wheel.isTowed then front else rear)
		wheel.axle.brakeTorque = torque + (if isHeld then locking * wheel.radius else 0)
		wheel.axle.antiLock = hasAbs and not isHeld
	end
	lastFront, lastRear, lastHandbrake = front, rear, handbrake
end

local function step(vehicle: Vehicle.Vehicle, dt: number)
	local own, seat = car, vehicle.seat
	if not own then
		return
	end
	local layout = own.layout
	local motion, spin = seat:getLocalMotion(layout.wheels[1].axle.ground)
	local speed, pace = -motion.z, math.max(math.abs(motion.z), 0.3 * own.slow)
	local across = motion.x - spin.z * layout.centre.y
	local slide = math.atan2(across + spin.y * layout.pivot, pace)
	local course = math.atan2(across + spin.y * layout.front, pace)

	local go, stop = workPedals(own, vehicle, speed, dt)
	-- None at a crawl, so that a parked car can sleep.
	local handbrake, air = seat.handbrake, if speed > 0.1 then AIR_PRESS * speed * speed else 0
	if TRACTION_CONTROL > 0 and TRACTION_CONTROL <= 0.75 then
		go *= spareThrottle(slide, dt)
	end
	local clutch = math.max(seat.clutch, if own.drivesTheRear then handbrake else 0)
	own.engine.throttle = go
	if clutch ~= lastClutch or isStale then
		own.engine.clutch, lastClutch = clutch, clutch
	end
	steer(own, seat, speed, slide * (1 - handbrake), course, dt)
	if stop + handbrake + lastFront + lastHandbrake > 0 or isStale then
		brake(own, stop, handbrake, slide, math.max(own.gravity + air, 0))
	end
	for index, wing in wings do
		local part = share(if index == 1 then FRONT_DOWNFORCE else 1 - FRONT_DOWNFORCE)
		wing.force = vec3(0, -air * layout.mass * part, 0)
	end
	isStale = false
	keepSteering(vec3(wheelTurn or 0, lastSlide or 0, lastDrift or 0))
	keepPedals(vec3(math.min(direction.stoppedFor, 1), lastShift or 0, if direction.isBackingUp then 1 else 0))
	if seat.recover then
		Vehicle.recover(vehicle, own.slow)
	end
end

local function release(vehicle: Vehicle.Vehicle)
	Powertrain.release(vehicle.model)
end

local sound = { cylinders = math.clamp(CYLINDERS, 0, 24), roughness = 0.35 }
Vehicle.control(script, { inspect = inspect, step = step, release = release, sound = sound })
