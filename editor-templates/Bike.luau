--!strict
-- Rides the Model that this Script is in. It needs a VehicleSeat, whose maxSpeed is the top speed, and two
-- WheelConstraints in line, of which the front one steers. Steering asks for a lean, and the bike turns as that lean
-- requires. It adds the Tyres and the Drivetrain that the model lacks.

-- Engine
local POWER = 350 -- Peak kilowatts for each tonne. 20..900
local GEARS = 6 -- How many gears it has. 1..8
local WHEELIE = 0 -- Degrees that full throttle may lift the front by, if it has the power and the grip. 0..45
local DRAG = 1.3 -- The drag coefficient times square metres, for each tonne. 0..4
local CYLINDERS = 2 -- Only how it sounds. At 0 it whines like an electric motor. 0..6

-- Tyres and brakes
local GRIP = 1.35 -- The most side force, as a multiple of the load. 0.3..2.5
local BRAKES = 0.85 -- Their force, as a share of what would lift the back wheel. 0.2..1.5

-- Rider
local MAX_LEAN = 44 -- Degrees of lean at full steering. It leans less where the ground would not hold that. 10..60
local LEAN_SPEED = 100 -- Degrees a second at which it leans over. 30..240
local MAX_STEER = 35 -- Degrees of lock, which sets the turn at a walking pace. 10..60
local CRASH = 6 -- A knock that takes this many metres a second off its speed brings it down. 1..40

local Balance = require("@skidpad/Balance")
local Powertrain = require("@skidpad/Powertrain")
local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

-- Radians of lean from which there is no way back, and seconds for which it is let fall once a crash has slowed it.
local FALLEN, DAZE = math.rad(72), 2
-- It is nearly flat, so the throttle that lifts the front is about the same at any revs.
local TORQUE_CURVE = { 0.9, 0.95, 1, 1, 0.97, 0.8 }

type Bike = {
	layout: Wheels.Layout,
	engine: Drivetrain,
	tyres: { Tyre },
	grip: number,
	gravity: number,
	-- A speed that is slow for its size: about 4 m/s for a real bike.
	slow: number,
	-- The acceleration at full throttle, for each unit of the gear's ratio.
	pull: number,
}

local bike: Bike? = nil
local balance = Balance.new(script)
local drag: AeroForce = Vehicle.addForce(
	script,
	"AeroForce",
	{ name = "Drag", liftCoefficient = 0, dragCoefficient = 1, faceDrag = 0, area = 0 }
)

-- The lean that the rider is at, in radians to the right.
local lean: number? = nil
-- Radians of slip that the turn has been found to need beyond what `slipFor` gives, and the ground's last grip.
local trim, surface = 0, 1
-- The seconds that the rider is still down for.
local dazedFor = 0
local direction: Powertrain.Direction = { stoppedFor = 0 }

local keepSteering = Vehicle.remember(script, "steering", function(kept: Vector3)
	lean, trim, surface = kept.x, kept.y, kept.z
end)
local keepPedals = Vehicle.remember(script, "pedals", function(kept: Vector3)
	direction.stoppedFor, direction.isBackingUp, dazedFor = kept.x, kept.y > 0, kept.z
end)

local function share(value: number): number
	return math.clamp(value, 0, 1)
end

local function inspect(vehicle: Vehicle.Vehicle): string?
	local model, seat = vehicle.model, vehicle.seat
	local layout = Wheels.survey(model, seat)
	bike, seat.jumpExits = nil, false
	model:addTag("Bike")
	if not layout or layout.rear - layout.front < layout.wheels[1].radius then
		Balance.drop(balance, 0)
		return "needs a wheel at each end; join each to the frame with a WheelConstraint"
	end
	local gravity, tyres, grip, radius = math.max(math.abs(game.gravity), 0.1), {}, math.huge, layout.wheels[1].radius
	for index, wheel in layout.wheels do
		local tyre: Tyre, isOwn = Vehicle.fit(wheel.axle, "Tyre")
		if isOwn then
			-- Under power nearly all the weight is on one wheel, and a bike's tyres are made for that.
			tyre.grip, tyre.slideGrip, tyre.loadSensitivity = math.clamp(GRIP, 0, 100), 0.9, 0.05
			tyre.relaxation = 2
		end
		tyres[index] = tyre
		grip = math.min(grip, tyre.grip)
		radius = if wheel.isFront then radius else wheel.radius
		wheel.axle.motorMaxTorque = 0
	end
	local engine: Drivetrain, isOwn = Vehicle.fit(model, "Drivetrain")
	if isOwn then
		Powertrain.size(engine, layout, {
			-- More than this could only be wasted, and would leave no fine control of the throttle.
			power = math.min(POWER, gravity * vehicle.maxSpeed),
			drag = DRAG,
			gears = GEARS,
			spread = 2,
			maxRpm = 11000,
			frontShare = 0,
			maxSpeed = vehicle.maxSpeed,
			gravity = gravity,
		})
		engine.idleRpm, engine.shiftTime, engine.engineBraking, engine.tractionControl = 1300, 0.06, 0.08, true
		engine.torqueCurve = TORQUE_CURVE
	end
	drag.area = math.max(DRAG, 0) * layout.mass
	Balance.fit(balance, seat, layout)
	Vehicle.mount(drag, seat, cframe(layout.centre))
	bike = {
		layout = layout,
		engine = engine,
		tyres = tyres,
		grip = grip,
		gravity = gravity,
		slow = math.sqrt(layout.wheelbase * gravity),
		pull = engine.maxTorque * engine.efficiency * engine.finalDrive / (radius * layout.mass),
	}
	if not layout.isInLine then
		return "has wheels side by side, so it cannot lean; put them in one line, or give it the Racer script instead"
	elseif #layout.steered == 0 or not layout.steered[1].isFront then
		return "has no front wheel that steers; turn on steeringEnabled for that one alone"
	end
	return nil
end

-- The slip angle at which a tyre holds that lean, beside the push that it gets from leaning. It reads a Tyre's
-- curve backwards.
local function slipFor(tyre: Tyre, angle: number): number
	local camber, grip = tyre.camberStiffness * math.abs(angle), tyre.grip * surface
	local used = math.clamp((math.abs(math.tan(angle)) - camber) / math.max(grip - camber, 0.1 * grip, 1e-6), 0, 0.95)
	return math.sign(angle) * math.rad(tyre.peakSlipAngle) * math.tan(math.asin(used) / 1.35) / 2.32
end

-- Leans, and steers the turn that goes with that lean. `drift` is its centre of mass's speed to the right.
local function steer(own: Bike, seat: VehicleSeat, speed: number, drift: number, dt: number): Balance.Goal
	local layout, gravity = own.layout, own.gravity
	local lock = math.rad(math.clamp(MAX_STEER, 0, 80))
	local tightest, squared = math.tan(lock) / layout.wheelbase, speed * speed
	local most = math.atan(math.min(0.7 * tightest * squared / gravity, 0.85 * own.grip * surface))
	most = math.min(most, math.rad(math.clamp(MAX_LEAN, 0, 65)))
	local before = lean or Balance.leanOf(seat.worldCframe)
	local fastest = math.rad(math.max(LEAN_SPEED, 0))
	local leanRate = math.clamp(8 * (seat.steer * most - before), -fastest, fastest)
	local now = before + leanRate * dt
	lean = now

	-- At a crawl there is no lean to go by, and the bars follow the keys.
	local pace, moving = share(2 * speed / own.slow - 0.4), math.max(math.abs(speed), own.slow)
	local bend = math.clamp(gravity * math.tan(now) / (squared + 1e-6), -tightest, tightest)
	bend = math.lerp(0.7 * seat.steer * tightest, bend, pace)
	local turning = -seat.angularVelocity.y
	trim = pace * math.clamp(trim + (0.3 * (bend * speed - turning) - 0.1 * trim) * dt, -0.06, 0.06)
	-- The front follows the way that the back is sliding, as caster makes it do. Without that, braking would spin it.
	local across = drift - leanRate * layout.height * math.cos(now) - turning * (layout.rear - layout.centre.z)
	local excess = pace * (math.atan(across / moving) + slipFor(own.tyres[1], now)) + trim
	local course = math.atan(layout.wheelbase * bend) + 0.7 * excess
	-- A wheel that leans turns further over the ground than its bars do.
	Wheels.steer(layout, math.clamp(math.atan2(math.sin(course) * math.cos(now), math.cos(course)), -lock, lock), 0)
	return { lean = now, leanRate = leanRate, turnRate = bend * speed + 4 * excess, pitch = 0 }
end

-- How hard to drive and how hard to brake, without lifting either end. `rise` is how far the nose is coming up.
local function workPedals(
	own: Bike,
	vehicle: Vehicle.Vehicle,
	speed: number,
	rise: number,
	dt: number
): (number, number)
	local layout, engine, seat = own.layout, own.engine, vehicle.seat
	local go, stop =
		Powertrain.chooseDirection(direction, engine, seat.accelerator, seat.brake, speed, 0.08 * own.slow, dt)
	-- A turn takes most of the grip, and over a crest there is less of it.
	local spare = 1 - 0.55 * share(math.abs(math.tan(lean or 0)) / (own.grip * surface + 1e-6)) ^ 2
	spare *= share((balance.load or 0) / (layout.mass * own.gravity))

	local lifts = own.gravity * (layout.rear - layout.centre.z) / layout.height
	local allowed = if WHEELIE > 0
		then math.min(1 + 2.5 * math.rad(WHEELIE) - 3.5 * rise, 1.5)
		else 0.85 - 3 * math.max(rise - 0.05, 0)
	local pull = own.pull * (engine.gears[engine.gear] or engine.reverseRatio)
	go *= share(spare * lifts * allowed / (pull + 1e-6))
	-- Backwards, it goes no faster than its rider could push it.
	local top = if engine.gear < 0 then math.min(0.5 * own.slow, vehicle.maxSpeed) else vehicle.maxSpeed
	go *= share((1.02 * top - math.abs(speed)) / math.max(0.02 * top, math.min(0.08 * own.gravity, 0.2 * top)))
	if speed < 0.08 * own.slow then
		return go, if go == 0 then 1 else stop
	end
	return go, stop * spare * (if BRAKES > 1 then 1 else share(1.3 + 6 * rise))
end

local function brake(own: Bike, pedal: number, handbrake: number)
	local layout = own.layout
	local ahead, length = layout.centre.z - layout.front, layout.rear - layout.front
	local slowing = pedal * math.clamp(BRAKES * layout.pitchesAt, 0, own.grip * surface)
	-- Each wheel brakes by its share of the weight, which braking throws forward.
	-- That is rounded, so that it stays the same from one survey to the next, and the bike can sleep.
	local onRear = math.clamp(math.round(50 * (ahead - slowing * layout.height) / length) / 50, 0.05, 0.95)
	for _, wheel in layout.wheels do
		local isHeld = handbrake > 0 and not wheel.isFront
		local force = slowing * (if wheel.isFront then 1 - onRear else onRear)
			+ (if isHeld then handbrake * own.grip else 0)
		wheel.axle.brakeTorque = force * layout.mass * own.gravity * wheel.radius
		wheel.axle.antiLock = not isHeld
	end
end

local function step(vehicle: Vehicle.Vehicle, dt: number)
	local own, seat = bike, vehicle.seat
	if not own then
		return
	end
	local layout, frame = own.layout, seat.worldCframe
	local motion, spin = seat:getLocalMotion(layout.wheels[1].axle.ground)
	local speed, under = -motion.z, Wheels.surface(layout, frame)
	surface = under or surface
	local knock = Balance.feelKnock(balance, seat, layout, own.grip * own.gravity, dt)
	local isSlow = motion.magnitude < own.slow
	dazedFor = if knock > CRASH then DAZE elseif isSlow then math.max(dazedFor - dt, 0) else dazedFor

	local go, stop, actualLean = 0, 1, Balance.leanOf(frame)
	local isOver = frame.upVector.y < math.cos(FALLEN)
	if dazedFor > 0 or (isOver and (under or isSlow)) then
		local nudge = if isOver then 0 elseif actualLean < 0 then -1 else 1
		Balance.drop(balance, 0.3 * nudge * layout.mass * own.gravity * layout.height)
		lean, trim = nil, 0
	else
		local right = frame.lookVector:cross(vec3(0, 1, 0))
		local drift = frame:vectorToWorldSpace(motion + spin:cross(layout.centre)):dot(right)
		local goal = steer(own, seat, speed, drift, dt)
		if not under then
			-- In the air it points the way that it is going, ready to land.
			local pace = seat.velocity.magnitude + own.slow
			goal.turnRate, goal.pitch = 3 * drift / pace, 0.5 * seat.velocity.y / pace
		end
		Balance.hold(balance, seat, layout, own.tyres, goal, under ~= nil)
		if vehicle.isDriven then
			go, stop = workPedals(own, vehicle, speed, Balance.comingRise(layout, frame, motion, spin, own.gravity), dt)
		end
	end
	own.engine.throttle, own.engine.clutch = go, math.max(seat.clutch, seat.handbrake)
	brake(own, stop, seat.handbrake)

	if seat.recover and Vehicle.recover(vehicle, if dazedFor > 0 then math.huge else own.slow) then
		lean, dazedFor, balance.knock, balance.velocity = 0, 0, 0, vec3()
	end
	keepSteering(vec3(lean or actualLean, trim, surface))
	keepPedals(vec3(math.min(direction.stoppedFor, 1), if direction.isBackingUp then 1 else 0, dazedFor))
end

local function release(vehicle: Vehicle.Vehicle)
	vehicle.model:removeTag("Bike")
	Powertrain.release(vehicle.model)
end

local sound = { cylinders = math.clamp(CYLINDERS, 0, 24), roughness = 0.45 }
Vehicle.control(script, { inspect = inspect, step = step, release = release, sound = sound })
