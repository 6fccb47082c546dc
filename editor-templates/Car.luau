--!strict
-- Drives the Model that this Script is in. It needs a VehicleSeat and some WheelConstraints.
-- The seat's maxSpeed is the top speed, and its torque is how hard each wheel pushes.

local MAX_STEER = 30 -- Degrees that the wheels steer at a standstill. 0..60
local STEER_AT_SPEED = 0.4 -- The share of that left at top speed. Lower is steadier. 0..1
local BRAKE = 3 -- Torque of the brakes, times the seat's. It also holds a parked car. 0..10
local COAST = 0.05 -- Drag with no key held, times the seat's torque. 0..1

local Vehicle = require("@skidpad/Vehicle")

type Wheel = {
	axle: WheelConstraint,
	-- The spin that rolls it forward by a metre. Its sign follows the way that the axle points.
	spinPerMetre: number,
	-- Turns the seat's `steer` into the axle's angle: -1 in front, 1 at the back, 0 if it is fixed.
	steering: number,
}

local wheels: { Wheel } = {}
local firstAxle: WheelConstraint? = nil
-- What the last step asked for, to tell whether another script is fighting this one.
local lastSpeed, lastSteer, lastTorque, fights = 0, 0, 0, 0
local stalls = 0
-- Whether the wheels have to be told even if nothing has changed.
local isStale = true

local function sign(value: number): number
	return if value < 0 then -1 else 1
end

local function wasOverwritten(wheel: Wheel): boolean
	return wheel.axle.angularVelocity ~= lastSpeed * wheel.spinPerMetre
		or wheel.axle.motorMaxTorque ~= lastTorque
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
			table.insert(wheels, { axle = axle, spinPerMetre = -sign(mount.rightVector.x) / radius, steering = 0 })
			table.insert(mounts, mount)
			middle += mount.position.z
		end
	end
	for index, wheel in wheels do
		if wheel.axle.steeringEnabled then
			local isAtTheBack = mounts[index].position.z > middle / #wheels + 0.01
			wheel.steering = (if isAtTheBack then 1 else -1) * sign(mounts[index].upVector.y)
		end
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
	return nil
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

local function step(car: Vehicle.Vehicle)
	local throttle, speed = car.seat.throttle, forwardSpeed(car.seat)
	local lock = MAX_STEER * math.lerp(1, STEER_AT_SPEED, math.min(math.abs(speed) / car.maxSpeed, 1))
	local steer, goal, torque = car.seat.steer * lock, throttle * car.maxSpeed, car.torque

	local isAgainstTheRoll = speed * math.sign(throttle) < -0.5
	if isAgainstTheRoll or not car.isDriven then
		goal, torque = 0, torque * BRAKE
	elseif throttle == 0 then
		torque *= COAST
	end

	if goal == lastSpeed and steer == lastSteer and torque == lastTorque and not isStale then
		return
	end
	for _, wheel in wheels do
		wheel.axle.angularVelocity = goal * wheel.spinPerMetre
		wheel.axle.motorMaxTorque = torque
		if wheel.steering ~= 0 then
			wheel.axle.steerAngle = steer * wheel.steering
		end
	end
	lastSpeed, lastSteer, lastTorque = goal, steer, torque
	isStale = fights > 0
end

Vehicle.control(script, { inspect = inspect, step = step })
