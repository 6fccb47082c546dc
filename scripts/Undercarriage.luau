--!strict
-- Gives an aeroplane's wheels tyres, brakes and steering.

local Vehicle = require("@skidpad/Vehicle")
local Wheels = require("@skidpad/Wheels")

-- The tag of an axle whose steering the builder had left off.
local UNLOCKED = "Unlocked"
local FULL_LOCK = math.rad(40)

local Undercarriage = {}

-- The end that carries less weight steers, which is a nose wheel or a tail wheel.
local function unlockSteering(layout: Wheels.Layout)
	local isNoseLighter = layout.centre.z - layout.front >= 0.8 * (layout.rear - layout.centre.z)
	for _, wheel in layout.wheels do
		if wheel.isFront == isNoseLighter and not wheel.isTowed then
			wheel.axle.steeringEnabled = true
			wheel.axle:addTag(UNLOCKED)
		end
	end
end

-- Gives no layout for a craft on skids or floats. The second result is what is wrong with the wheels.
function Undercarriage.fit(vehicle: Vehicle.Vehicle): (Wheels.Layout?, string?)
	local layout = Wheels.survey(vehicle.model, vehicle.seat)
	if not layout then
		return nil, nil
	end
	for _, wheel in layout.wheels do
		local tyre: Tyre, isOwn = Vehicle.fit(wheel.axle, "Tyre")
		if isOwn then
			-- A tail that grips better than the nose does not swing round.
			tyre.grip = if wheel.isFront then 0.8 else 1
		end
		wheel.axle.motorMaxTorque, wheel.axle.antiLock = 0, true
	end
	-- With one axle it rests on a skid as well, which may be at either end.
	if layout.rear - layout.front < layout.wheels[1].radius then
		return layout, nil
	end
	if #layout.steered == 0 then
		unlockSteering(layout)
		layout = Wheels.survey(vehicle.model, vehicle.seat) or layout
	end
	if layout.centre.z < layout.front or layout.centre.z > layout.rear then
		return layout, "has all its wheels to one side of its centre of mass, so it tips over; spread them out"
	end
	return layout, nil
end

function Undercarriage.isDown(layout: Wheels.Layout): boolean
	for _, wheel in layout.wheels do
		if wheel.axle.grounded then
			return true
		end
	end
	return false
end

-- `turn` is from -1 to 1 and `brake` from 0 to 1. At their ends, neither is enough to tip it over.
function Undercarriage.drive(layout: Wheels.Layout, turn: number, brake: number, speed: number, gravity: number)
	local sideways = math.min(0.35 * layout.tipsAt, 0.4) * gravity
	Wheels.steer(layout, turn * math.min(math.atan2(layout.wheelbase * sideways, speed ^ 2), FULL_LOCK), 1)
	local force = brake * math.min(0.7 * layout.pitchesAt, 0.55) * gravity * layout.mass / #layout.wheels
	for _, wheel in layout.wheels do
		wheel.axle.brakeTorque = force * wheel.radius
	end
end

function Undercarriage.release(model: Instance)
	for _, axle in model:descendants("WheelConstraint") :: { WheelConstraint } do
		axle.brakeTorque, axle.antiLock, axle.steerAngle = 0, false, 0
		if axle:hasTag(UNLOCKED) then
			axle.steeringEnabled = false
			axle:removeTag(UNLOCKED)
		end
	end
end

return Undercarriage
