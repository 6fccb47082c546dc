--!strict
-- Works out what a wheeled vehicle can do, from its parts and from what its controller does with them.
-- Forces are for each tonne, so they are accelerations.

local Wheels = require("@skidpad/Wheels")

-- Radians of slip that stand in for the peak of a rigid wheel, which has none.
local RIGID_PEAK = 0.14

export type Abilities = {
	layout: Wheels.Layout,
	engine: Drivetrain?,
	-- One of its rearmost Tyres if it has any, all of them, and the forces that might be wings.
	tyre: Tyre?,
	tyres: { Tyre },
	forces: { Force },
	gravity: number,
	-- A speed that is slow and a time that is short for its size: 5 m/s and half a second for a real car.
	slow: number,
	moment: number,
	-- Of the end that grips less, on tarmac.
	grip: number,
	forwardGrip: number,
	loadSensitivity: number,
	firmPeakSlip: number,
	-- Whether only its front wheels steer.
	steersInFront: boolean,

	-- The rest is kept up to date by `feel`, except `trust`.
	-- What the ground under it multiplies grip by, and the radians of slip at which its tyres grip best there.
	surface: number,
	peakSlip: number,
	-- The push of the throttle in this gear, and of the brakes. Nil until they have been seen at work.
	push: number?,
	brakes: number?,
	-- Whether its throttle picks a speed for motors in the wheels, as the Car script's does.
	hasMotors: boolean,
	-- Whether nothing but the driver keeps its tyres from locking, and from spinning.
	canLock: boolean,
	canSpin: boolean,
	-- Of the air, at a metre a second.
	downforce: number,
	drag: number,
	-- The share of its tyres' side force that it has proved able to use.
	trust: number,
}

local Abilities = {}

-- What has been felt outlasts a driver, so one that takes over at speed, as after a reload, need not test the brakes.
local known = setmetatable({} :: { [VehicleSeat]: Abilities }, { __mode = "k" })

-- The nearest Model around a seat that has wheels in it.
function Abilities.modelOf(seat: VehicleSeat): Instance?
	local model = seat:firstAncestorOfClass("Model")
	while model and #model:descendants("WheelConstraint") == 0 do
		model = model:firstAncestorOfClass("Model")
	end
	return model
end

-- Nil if it has no wheels.
function Abilities.survey(seat: VehicleSeat): Abilities?
	local last: Abilities? = known[seat]
	local model = Abilities.modelOf(seat)
	local layout = model and Wheels.survey(model, seat)
	if not model or not layout then
		return nil
	end
	local grip, rearmost, rear = math.huge, nil :: Tyre?, -math.huge
	for _, wheel in layout.wheels do
		local tyre, hub = wheel.axle:firstChildOfClass("Tyre") :: Tyre?, wheel.axle.attachment1
		local part = hub and hub:firstAncestorOfClass("Part") :: Part?
		if not wheel.isTowed and part then
			grip = math.min(grip, if tyre then tyre.grip else math.sqrt(0.5 * part.friction))
			if tyre and wheel.position.z > rear then
				rearmost, rear = tyre, wheel.position.z
			end
		end
	end
	local steersInFront = #layout.steered > 0
	for _, wheel in layout.steered do
		steersInFront = steersInFront and wheel.isFront
	end
	local firmPeakSlip = if rearmost then math.rad(rearmost.peakSlipAngle) else RIGID_PEAK
	local gravity = math.max(math.abs(game.gravity), 0.1)
	local base = math.max(layout.rear - layout.front, layout.wheelbase)
	known[seat] = {
		layout = layout,
		engine = model:descendants("Drivetrain")[1],
		tyre = rearmost,
		tyres = model:descendants("Tyre"),
		forces = model:descendants("Force"),
		gravity = gravity,
		slow = math.sqrt(base * gravity),
		-- Ticks and steering gear are no quicker for a small vehicle.
		moment = math.max(math.sqrt(base / gravity), 0.25),
		grip = math.clamp(grip, 0.01, 8),
		forwardGrip = if rearmost then rearmost.forwardGrip else 1,
		loadSensitivity = if rearmost then rearmost.loadSensitivity else 0,
		firmPeakSlip = firmPeakSlip,
		steersInFront = steersInFront,
		surface = if last then last.surface else 1,
		peakSlip = if last and last.tyre then last.peakSlip else firmPeakSlip,
		push = last and last.push,
		brakes = last and last.brakes,
		hasMotors = last ~= nil and last.hasMotors,
		canLock = last ~= nil and last.canLock,
		canSpin = last ~= nil and last.canSpin,
		downforce = if last then last.downforce else 0,
		drag = if last then last.drag else 0,
		trust = if last then last.trust else 1,
	}
	return known[seat]
end

local function feelGround(own: Abilities, frame: CFrame)
	local sum, count = 0, 0
	for _, wheel in own.layout.wheels do
		local ground = wheel.axle.ground
		if ground then
			local _, grip = ground:surfaceAt(frame * (wheel.position - vec3(0, wheel.radius, 0)))
			sum, count = sum + grip, count + 1
		end
	end
	own.surface = if count > 0 then math.max(sum / count, 0.01) else own.surface
	local tyre = own.tyre
	if tyre then
		-- Loose ground moves the peak out, which shows as less grip used than the slip would have it.
		local peak, used = math.tan(math.rad(tyre.peakSlipAngle)), tyre.gripUsed
		local along, across = tyre.slipRatio / tyre.peakSlipRatio, math.tan(math.rad(tyre.slipAngle)) / peak
		local stretch = if used > 0.05 then math.sqrt(along * along + across * across) / used else own.peakSlip / peak
		own.peakSlip = math.lerp(own.peakSlip, math.atan(peak * math.clamp(stretch, 1, 3)), 0.3)
	end
end

local function feelAir(own: Abilities, frame: CFrame, speed: number)
	local total = vec3()
	for _, force in own.forces do
		total += force.currentForce
	end
	total = frame:vectorToObjectSpace(total) / (own.layout.mass * speed * speed)
	own.downforce, own.drag = math.lerp(own.downforce, -total.y, 0.2), math.lerp(own.drag, math.max(total.z, 0), 0.2)
end

-- Reads what the wheels have been told to do, with `throttle` from -1 to 1 on the seat.
local function feelPedals(own: Abilities, throttle: number, speed: number)
	local braking, driving, motors, radius, mass = 0, 0, 0, 0, own.layout.mass
	for _, wheel in own.layout.wheels do
		local axle = wheel.axle
		braking += axle.brakeTorque / (wheel.radius * mass)
		driving += math.abs(axle.driveTorque) / (wheel.radius * mass)
		motors += math.min(axle.motorMaxTorque, 1e9) / (wheel.radius * mass)
		radius += wheel.radius / #own.layout.wheels
	end
	own.hasMotors = not own.engine and (motors > 0 or (own.hasMotors and throttle == 0))
	if own.hasMotors then
		if throttle > 0 then
			own.push, own.brakes = motors, if motors == own.push then own.brakes else motors
		elseif throttle < 0 then
			own.brakes = math.max(own.brakes or 0, motors)
		end
		return
	end
	if throttle < -0.05 and braking > 0 and (throttle == -1 or speed > own.slow) then
		-- A controller may ease its brakes in a slide, so a low reading is believed only slowly.
		local seen = braking / -throttle
		own.canLock = own.tyre ~= nil and not own.layout.wheels[1].axle.antiLock
		own.brakes = math.max(seen, math.lerp(own.brakes or seen, seen, 0.05))
	end
	local engine = own.engine
	own.canSpin = own.tyre ~= nil and not (engine and engine.tractionControl)
	if engine then
		local ratio = (engine.gears[engine.gear] or engine.reverseRatio) * engine.finalDrive
		own.push = math.max(0.9 * engine.maxTorque * engine.efficiency * ratio / (radius * mass), 1e-3)
	elseif throttle > 0.05 and driving > 0 then
		own.push = driving / throttle
	end
end

function Abilities.feel(own: Abilities, frame: CFrame, speed: number, throttle: number)
	feelGround(own, frame)
	feelPedals(own, throttle, speed)
	if speed > 2 * own.slow then
		feelAir(own, frame, speed)
	end
end

-- The most side force that it can keep up, as a share of `pressure`, which is what presses it to the ground.
function Abilities.cornering(own: Abilities, surface: number, pressure: number): number
	local grip, tipsAt = own.grip * surface, own.layout.tipsAt
	-- Tyres grip less for more load, whether that is from wings or from leaning on the outer pair.
	local extra = pressure / own.gravity - 1 + math.min(grip / tipsAt, 1) ^ 2
	grip *= math.clamp(1 - own.loadSensitivity * extra, 0.5, 1)
	-- Rigid wheels scrub, and on loose ground the peak is at more slip than most steering allows.
	local reach = if own.tyre then 0.8 + 0.2 * own.firmPeakSlip / own.peakSlip else 0.8
	return own.trust * math.min(reach * grip, 0.75 * tipsAt)
end

-- The same for braking.
function Abilities.braking(own: Abilities, surface: number): number
	local share = if own.canLock then 0.76 else 0.88
	return math.min(share * own.grip * own.forwardGrip * surface, 0.75 * own.layout.pitchesAt)
end

return Abilities
