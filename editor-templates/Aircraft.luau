--!strict
-- Flies the Model that this Script is in, as an aeroplane that taxis, loops, stalls and lands. It needs a VehicleSeat,
-- which faces the way that it flies and whose maxSpeed is its top level speed, and wheels, skids or floats.
-- Shift and Q move the engine's lever, S pulls the nose up, A and D roll, Z and X are the rudder, and Space brakes.

-- Performance
local STALL_SPEED = 0.42 -- The least speed that it can fly level at, as a share of maxSpeed. 0.2..0.65
local GLIDE_RATIO = 10 -- Metres that it glides for each one that it sinks, at 1.4 times that speed. 4..40
local CLIMB = 0.12 -- Its best rate of climb, as a share of maxSpeed. 0.03..0.5
local ROLL_RATE = 75 -- Degrees a second, at 0.8 of maxSpeed. 20..300

-- Aids
local ASSIST = 1 -- Levels the wings, damps swoops, balances turns and prevents stalls. 0..1
local MAX_BANK = 45 -- Degrees at which that assist stops a roll, below 0.7 of maxSpeed. 15..60
local FLARE = 1 -- How much of the rounding out of a landing that assist does for you. 0..1

local Airframe = require("@skidpad/Airframe")
local Flight = require("@skidpad/Flight")
local Rotors = require("@skidpad/Rotors")
local Undercarriage = require("@skidpad/Undercarriage")
local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

-- Radians: the wings' angle to the fuselage, and the sideslip of full rudder.
local INCIDENCE, RUDDER_THROW = math.rad(3), math.rad(12)
-- How many times a second the assist lets a key move the stick from its middle to its end.
local KEY_SPEED = 5 / 2
local UPRIGHT = cframe.angles(0, 0, math.pi / 2)

local function share(value: number): number
	return math.clamp(value, 0, 1)
end

local function addSurface(name: string, stallAngle: number): AeroForce
	return Vehicle.addForce(
		script,
		"AeroForce",
		{ name = name, stallAngle = stallAngle, dragCoefficient = 0, area = 0 }
	)
end

local wings = { addSurface("LeftWing", 15), addSurface("RightWing", 15) }
local tail, fin, fuselage = addSurface("Tail", 40), addSurface("Fin", 30), addSurface("Fuselage", 30)
local engine: VectorForce = Vehicle.addForce(script, "VectorForce", { name = "Engine" })
local skidSteering: Torque = Vehicle.addForce(script, "Torque", { name = "SkidSteering" })

type Plane = { craft: Flight.Craft, airframe: Airframe.Airframe, gear: Wheels.Layout?, shafts: { Rotors.Shaft } }

-- How it is flying in this tick. Angles are in radians, and `thrust` is a share of its weight.
type Air = {
	frame: CFrame,
	velocity: Vector3,
	speed: number,
	attack: number,
	bank: number,
	clearance: number,
	thrust: number,
	assist: number,
	-- From 0 at the speeds of a circuit to 1 at those of aerobatics, where the assist stands back.
	boldness: number,
}

local plane: Plane? = nil
-- Where the stick is, with 1 fully back, and how settled it is on the ground, from 0 to 1.
local stick: number?, settled = nil, 0
local keep = Vehicle.remember(script, "controls", function(kept: Vector3)
	stick, settled = kept.x, kept.y
end)

local function inspect(vehicle: Vehicle.Vehicle): string?
	Flight.claim(vehicle, "Aircraft")
	local shafts = Rotors.fit(vehicle)
	local craft, top = Flight.survey(vehicle), vehicle.maxSpeed
	local airframe = Airframe.design(craft, {
		topSpeed = top,
		stallSpeed = math.clamp(STALL_SPEED, 0.05, 0.9) * top,
		glideRatio = math.clamp(GLIDE_RATIO, 1, 80),
		climb = math.clamp(CLIMB, 0.001, 0.8) * top,
		rollRate = math.rad(math.clamp(ROLL_RATE, 0, 1000)),
	})
	for _, wing in wings do
		wing.area, wing.aspectRatio = airframe.wingArea / 2, airframe.aspectRatio
		wing.dragCoefficient = airframe.dragCoefficient
	end
	tail.area, fin.area, fuselage.area = airframe.tailArea, airframe.finArea, airframe.wingArea / 12
	local gear, fault = Undercarriage.fit(vehicle)
	plane = { craft = craft, airframe = airframe, gear = gear, shafts = shafts }

	-- Any slower, and its path would bend faster than its nose can follow.
	local least = math.max(0.28 * craft.gravity, math.sqrt(craft.gravity * math.sqrt(craft.inertia.x / craft.mass)))
	if airframe.order.stallSpeed < least then
		local needed = math.ceil(top * least / airframe.order.stallSpeed / 5) * 5
		return `is too slow to fly at its size in this gravity; raise its seat's maxSpeed to {needed}`
	end
	return fault
end

-- The angle of attack that the elevator asks for. The wings lift at the centre of mass, so the tail holds any angle.
local function chooseAttack(own: Plane, air: Air, pull: number): number
	local airframe, speed, gravity = own.airframe, air.speed, own.craft.gravity
	local trim, stall = airframe.trimAngle, airframe.stallAngle
	local plain = math.lerp(trim, if pull > 0 then 1.45 * stall else -0.7 * stall, math.abs(pull))

	-- A bank needs more lift, and a swoop ends when the nose is raised as speed grows and lowered as it fades.
	local upright, most =
		math.max(air.frame.upVector.y, 0), math.min(0.9 * stall, Airframe.angleFor(airframe, 5, speed))
	local turning = 1
		+ share(4 * upright) * (1 / math.max(math.cos(air.bank), 0.5) - 1) * (1 - air.boldness * math.abs(pull))
	local _, drag = Airframe.forces(airframe, air.attack, speed)
	local gain = (air.thrust - drag - air.velocity.y / speed) * (1 - settled)
	local damping = Airframe.angleFor(airframe, 2.2 * gain, math.max(speed, airframe.glideSpeed))
	damping = math.clamp(damping, -0.45 * stall, 0.3 * stall) * upright ^ 2 * (1 - air.boldness * math.abs(pull))
	local helped = math.lerp(trim * turning, if pull > 0 then most else -0.3 * stall, math.abs(pull)) + damping

	-- The nearer the ground is, the less it may sink.
	if air.clearance < math.huge and upright > 0.5 then
		local excess = -air.velocity.y / speed - 0.02 - 2 * air.clearance * gravity / speed ^ 2
		local flare = Airframe.angleFor(airframe, 1 + 7 * excess, speed)
		helped += math.max(math.min(flare, most) - helped, 0) * share(FLARE) * share(1 + 2 * pull) * (1 - settled)
	end
	return math.lerp(plain, math.min(helped, most), air.assist)
end

-- The rate of roll that the ailerons ask for, in radians a second to the right.
local function chooseRoll(own: Plane, air: Air, steer: number, pull: number): number
	local order = own.airframe.order
	-- The sideslip of a roll takes back about a sixteenth of it.
	local full = 1.06 * order.rollRate * air.speed / (0.8 * order.topSpeed)
	local haste = 0.55 + own.craft.gravity / air.speed + 1.5 * share(1 - 4 * air.clearance / air.speed)
	-- In a loop it is upside down on purpose.
	local isLooping = air.frame.upVector.y < 0.7 and math.abs(pull) > 0.2
	local levelling = if isLooping then 0 else -air.bank * haste
	local helped = steer * full * (1 - settled) + levelling * (1 - math.abs(steer))
	if not isLooping then
		-- Near the ground, a steep bank would dig in a wing.
		local limit = math.rad(math.abs(MAX_BANK)) * math.clamp(air.clearance / (8 * own.craft.depth), 0.25, 1)
		local limited = math.clamp(helped, -4 * (limit + air.bank), 4 * (limit - air.bank))
		helped = math.lerp(limited, helped, air.boldness)
	end
	return math.lerp(steer * full, math.clamp(helped, -full, full), air.assist)
end

local function moveSurfaces(own: Plane, vehicle: Vehicle.Vehicle, air: Air, centre: CFrame, pull: number)
	local airframe, seat, body, frame, speed = own.airframe, vehicle.seat, vehicle.body, air.frame, air.speed
	local attack, roll = chooseAttack(own, air, pull), chooseRoll(own, air, seat.steer, pull)
	-- At a crawl they all rest, so that a parked aeroplane can sleep.
	local effect = share(4 * speed / airframe.order.stallSpeed - 1)

	-- Wheels can keep the nose from rising, so on a take-off run flaps make up the angle.
	local flaps = math.clamp(math.min(attack, 0.9 * airframe.stallAngle) - air.attack, 0, 0.15) * settled * seat.lever
	local aileron, rolling = roll * airframe.wingArm / speed, body.angularVelocity:dot(frame.lookVector)
	local steepest = air.attack + flaps + math.abs(aileron - rolling * airframe.wingArm / speed)
	flaps -= math.clamp(steepest - 0.95 * airframe.stallAngle, 0, 0.15) * air.assist
	for index, wing in wings do
		local side = 2 * index - 3
		local root = centre * cframe(side * airframe.wingArm, 0, 0) * cframe.angles(0, 0, side * airframe.dihedral)
		Vehicle.mount(wing, body, root * cframe.angles(INCIDENCE + (flaps - side * aileron) * effect, 0, 0))
	end

	-- On a curved path the tail meets the air at another angle than the wings do, so it is turned by most of that.
	local curve = own.craft.gravity * airframe.tailArm / speed ^ 2 * (1 - settled)
	local lift = Airframe.forces(airframe, attack, speed)
	local elevator = INCIDENCE - attack - math.clamp(math.atan(0.8 * curve * (lift - frame.upVector.y)), -0.5, 0.5)
	local balance = math.clamp(-curve * frame.rightVector.y, -0.4, 0.4)
	-- On the ground, the assist keeps a crosswind from turning the nose.
	balance += settled * math.clamp(game.wind:dot(frame.rightVector) / speed, -0.4, 0.4)
	local rudder = seat.rudder * RUDDER_THROW + balance * air.assist
	local back = centre * cframe(0, 0, airframe.tailArm)
	Vehicle.mount(tail, body, back * cframe.angles(elevator * effect, 0, 0))
	Vehicle.mount(fin, body, back * UPRIGHT * cframe.angles(rudder * effect, 0, 0))
	Vehicle.mount(fuselage, body, centre * UPRIGHT)
end

-- Steers and brakes. Returns the braking of skids or floats, which have no wheels for it, as a share of the weight.
local function taxi(own: Plane, vehicle: Vehicle.Vehicle, frame: CFrame, isDown: boolean): number
	local seat, craft, gear = vehicle.seat, own.craft, own.gear
	local turn, speed = math.clamp(seat.steer + seat.rudder, -1, 1), vehicle.body.velocity:dot(frame.lookVector)
	local isWaiting = seat.lever == 0 and (not vehicle.isDriven or math.abs(speed) < 0.02 * vehicle.maxSpeed)
	local brake = if isWaiting then 1 else seat.handbrake
	local isSliding = isDown and math.abs(speed) > 0.05 and not (gear and #gear.steered > 0)
	local rate = -turn * math.min(0.3 * craft.gravity / math.max(math.abs(speed), 0.1), 0.6)
	local twist = 4 * craft.inertia.y * (rate - vehicle.body.angularVelocity:dot(frame.upVector))
	skidSteering.torque = vec3(0, if isSliding then twist else 0, 0)
	if gear then
		Undercarriage.drive(gear, turn, brake, speed, craft.gravity)
	end
	return if isSliding and not gear then brake * math.clamp(5 * speed / craft.gravity, -0.4, 0.4) else 0
end

local function step(vehicle: Vehicle.Vehicle, dt: number)
	local own, seat = plane, vehicle.seat
	if not own then
		return
	end
	local craft, top = own.craft, vehicle.maxSpeed
	local frame, centre = Flight.locate(vehicle, craft)
	local velocity = vehicle.body:getVelocityAtPosition(frame.position) - game.wind
	local speed = math.max(velocity.magnitude, 0.01 * top)
	local air: Air = {
		frame = frame,
		velocity = velocity,
		speed = speed,
		attack = INCIDENCE - math.asin(math.clamp(velocity:dot(frame.upVector) / speed, -1, 1)),
		bank = math.atan2(-frame.rightVector.y, frame.upVector.y),
		clearance = Flight.clearance(vehicle, craft, frame.position, speed ^ 2 / craft.gravity / 2 + 10 * craft.depth),
		thrust = seat.lever * Airframe.thrust(own.airframe, speed),
		assist = share(ASSIST),
		boldness = share((speed / top - 0.7) / 0.06),
	}
	local isDown = if own.gear then Undercarriage.isDown(own.gear) else air.clearance < 0.2 * craft.depth
	settled = math.approach(settled, if isDown then 1 else 0, (if isDown then 6 else 2) * dt)
	local isSmoothed = air.assist > 0 and not seat.steerIsAnalog
	local pull =
		math.approach(stick or -seat.throttle, -seat.throttle, if isSmoothed then KEY_SPEED / air.assist * dt else 2)
	stick = pull
	keep(vec3(pull, settled, 0))

	moveSurfaces(own, vehicle, air, centre, pull)
	Vehicle.mount(engine, vehicle.body, centre)
	Vehicle.mount(skidSteering, vehicle.body, centre)
	engine.force = vec3(0, 0, (taxi(own, vehicle, frame, isDown) - air.thrust) * craft.mass * craft.gravity)
	Rotors.spin(own.shafts, if vehicle.isDriven or seat.lever > 0 then 15 + 25 * seat.lever else 0)
	Flight.rev(craft, 800 + 1400 * seat.lever + 500 * math.min(speed / top, 2), seat.lever)
	if seat.recover and speed < own.airframe.order.stallSpeed and air.clearance < 10 * craft.depth then
		Vehicle.recover(vehicle, 0.1 * top)
	end
end

local function release(vehicle: Vehicle.Vehicle)
	Flight.release(vehicle, "Aircraft")
	Undercarriage.release(vehicle.model)
	Rotors.release(vehicle.model, if plane then plane.shafts else {})
end

Vehicle.control(
	script,
	{ inspect = inspect, step = step, release = release, sound = { cylinders = 4, roughness = 0.7 } }
)
