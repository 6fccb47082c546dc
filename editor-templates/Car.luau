--!strict
-- Drives the Model that this Script is in. It needs a VehicleSeat and some WheelConstraints.
-- The seat's maxSpeed is the top speed, and its torque is how hard each wheel pushes.

local MAX_STEER = 30 -- Degrees that the wheels steer at a standstill. 0..60
local STEER_AT_SPEED = 0.4 -- The share of that left at top speed. Lower is steadier. 0..1
local BRAKE = 3 -- Torque of the brakes, times the seat's. It also holds a parked car. 0..10
local COAST = 0.05 -- Drag with no key held, times the seat's torque. 0..1

local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

type Wheel = {
	axle: WheelConstraint,
	part: Part,
	-- The spin that rolls it forward by a metre. Its sign follows the way that the axle points.
	spinPerMetre: number,
	-- Turns the seat's `steer` into the axle's angle: -1 in front, 1 at the back, 0 if it is fixed.
	steering: number,
	isAtTheBack: boolean,
	-- What it was last told, to tell whether another script is fighting this one.
	spin: number,
	torque: number,
}

local wheels: { Wheel } = {}
local firstAxle: WheelConstraint? = nil
-- What the last step asked for.
local lastSpeed, lastSteer, lastTorque, fights = 0, 0, 0, 0
local stalls = 0
-- What is wrong with how its wheels are laid out, and how many there were of each kind when that was looked at.
local layoutFault: string? = nil
local wheelCount, steeredCount = 0, 0
-- Whether the wheels have to be told even if nothing has changed.
local isStale = true

local function sign(value: number): number
	return if value < 0 then -1 else 1
end

local function wasOverwritten(wheel: Wheel): boolean
	return wheel.axle.angularVelocity ~= wheel.spin
		or wheel.axle.motorMaxTorque ~= wheel.torque
		or (wheel.steering ~= 0 and wheel.axle.steerAngle ~= lastSteer * wheel.steering)
end

-- Whether it is upright and being driven, yet stands still with little of its weight on its wheels.
local function isBeached(car: Vehicle.Vehicle): boolean
	local seat, load = car.seat, 0
	if seat.throttle == 0 or seat.velocity.magnitude > 0.1 or seat.worldCframe.upVector.y < 0.99 then
		return false
	end
	for _, wheel in wheels do
		load += wheel.axle.load
	end
	return load < 0.3 * seat.assemblyMass * game.gravity
end

local function inspect(car: Vehicle.Vehicle): string?
	local isFought = false
	for _, wheel in wheels do
		isFought = isFought or wasOverwritten(wheel)
	end
	fights = if isFought then fights + 1 else 0
	isStale = true

	local seat = car.seat.worldCframe
	local mounts: { CFrame } = {}
	local middle = 0
	table.clear(wheels)
	for _, axle in car.model:descendants("WheelConstraint") :: { WheelConstraint } do
		local inChassis, inWheel = axle.attachment0, axle.attachment1
		local tyre = inWheel and inWheel:firstAncestorOfClass("Part") :: Part?
		if inChassis and tyre then
			local size = tyre.size
			local radius = math.min(size.y, size.z, if tyre.shape == "ball" then size.x else math.huge) / 2
			local mount = seat:toObjectSpace(inChassis.worldCframe)
			table.insert(wheels, {
				axle = axle,
				part = tyre,
				spinPerMetre = -sign(mount.rightVector.x) / radius,
				steering = 0,
				isAtTheBack = false,
				spin = axle.angularVelocity,
				torque = axle.motorMaxTorque,
			})
			table.insert(mounts, mount)
			middle += mount.position.z
		end
	end
	local steered = 0
	for index, wheel in wheels do
		wheel.isAtTheBack = mounts[index].position.z > middle / #wheels + 0.01
		if wheel.axle.steeringEnabled then
			wheel.steering = (if wheel.isAtTheBack then 1 else -1) * sign(mounts[index].upVector.y)
			steered += 1
		end
	end
	if #wheels ~= wheelCount or steered ~= steeredCount then
		local layout = Wheels.survey(car.model, car.seat)
		layoutFault, wheelCount, steeredCount = if layout then Wheels.findCarFault(layout) else nil, #wheels, steered
	end

	firstAxle = wheels[1] and wheels[1].axle
	stalls = if isBeached(car) then stalls + 1 else 0

	if #wheels == 0 then
		return "has no wheels; join each wheel to the chassis with a WheelConstraint"
	elseif fights >= 2 then
		return "has another script that keeps overwriting its wheels; remove that code or this Car script"
	elseif stalls >= 3 then
		return "rests on its body and not on its wheels; raise the chassis, or lower the wheels"
	end
	return layoutFault
end

-- Measured over what the car stands on, which may be a ferry.
local function forwardSpeed(seat: VehicleSeat): number
	local frame, velocity = seat.worldCframe, seat.velocity
	local ground = firstAxle and firstAxle.ground
	if ground then
		velocity -= ground:getVelocityAtPosition(frame.position)
	end
	return velocity:dot(frame.lookVector)
end

-- The speed to brake the wheels towards, which is a little less than the car's. One that locked would not steer.
local function brakedSpeed(speed: number): number
	return math.sign(speed) * math.max(math.abs(speed) * 0.85 - math.max(game.gravity, 10) / 20, 0)
end

local function trails(wheel: Wheel, speed: number): boolean
	return math.abs(speed) > 3 and wheel.isAtTheBack == (speed > 0)
end

-- The force that each wheel which trails may brake with. While those keep their grip, the car stays straight.
local function trailingGrip(speed: number): number
	local least = math.huge
	for _, wheel in wheels do
		local ground = wheel.axle.ground
		if trails(wheel, speed) then
			local friction = if ground then math.sqrt(wheel.part.friction * ground.friction) else 0
			least = math.min(least, 0.92 * friction * wheel.axle.load)
		end
	end
	return least
end

local function step(car: Vehicle.Vehicle)
	local throttle, speed = car.seat.throttle, forwardSpeed(car.seat)
	local lock = MAX_STEER * math.lerp(1, STEER_AT_SPEED, math.min(math.abs(speed) / car.maxSpeed, 1))
	local steer, goal, torque = car.seat.steer * lock, throttle * car.maxSpeed, car.torque
	local grip: number = math.huge

	local isAgainstTheRoll = speed * math.sign(throttle) < -0.5
	if isAgainstTheRoll or not car.isDriven then
		goal, torque = brakedSpeed(speed), torque * BRAKE
		grip = trailingGrip(speed)
	elseif throttle == 0 then
		torque *= COAST
	end

	if car.seat.recover then
		Vehicle.recover(car, 0.15 * car.maxSpeed)
	end

	if goal == lastSpeed and steer == lastSteer and torque == lastTorque and not isStale then
		return
	end
	for _, wheel in wheels do
		wheel.spin = goal * wheel.spinPerMetre
		wheel.torque = if trails(wheel, speed) then math.min(torque, grip / math.abs(wheel.spinPerMetre)) else torque
		wheel.axle.angularVelocity, wheel.axle.motorMaxTorque = wheel.spin, wheel.torque
		if wheel.steering ~= 0 then
			wheel.axle.steerAngle = steer * wheel.steering
		end
	end
	lastSpeed, lastSteer, lastTorque = goal, steer, torque
	isStale = fights > 0 or grip < math.huge
end

Vehicle.control(script, { inspect = inspect, step = step, sound = { cylinders = 4, roughness = 0.5 } })
