--!strict
-- What Racer and Bike share: sizing a Drivetrain for its vehicle, and choosing forward or reverse from the pedals.

local Wheels = require("@skidpad/Wheels")

-- The engine's torque at its limiter as a share of the peak, which is also where its power peaks.
local LAST_TORQUE = 0.8
-- Seconds for which the brake is held at a standstill before it reverses.
local REVERSE_DELAY = 1 / 4

export type Design = {
	-- Peak kilowatts, and the drag coefficient times square metres. Both are for each tonne.
	power: number,
	drag: number,
	gears: number,
	-- The least that top gear's speed is, as a multiple of first gear's.
	spread: number,
	maxRpm: number,
	frontShare: number,
	maxSpeed: number,
	gravity: number,
}

export type Direction = {
	stoppedFor: number,
	-- Whether the brake pedal is driving it backwards. Nil until that has been worked out from the gear.
	isBackingUp: boolean?,
}

local Powertrain = {}

-- In tonnes a cubic metre.
Powertrain.AIR_DENSITY = 1.225 / 1000

function Powertrain.size(engine: Drivetrain, layout: Wheels.Layout, design: Design)
	local power, radius, limit = math.clamp(design.power, 0, 1e5), 0, design.maxRpm * math.pi / 30
	for _, wheel in layout.wheels do
		local isDriven = if wheel.isFront then design.frontShare > 0 else design.frontShare < 1
		radius = if isDriven or radius == 0 then wheel.radius else radius
	end
	-- Top gear ends just past the speed that the seat or the air allows, and first pulls about as hard as tyres can.
	local airSpeed = (2 * power / (Powertrain.AIR_DENSITY * math.max(design.drag, 1e-9))) ^ (1 / 3)
	local top = math.max(math.min(1.04 * design.maxSpeed, airSpeed), 0.01)
	local first = math.clamp(power / (0.7 * design.gravity), top / 12, top / design.spread)
	local count, gears = math.clamp(math.round(design.gears), 1, 32), {}
	for gear = 1, count do
		-- The steps get smaller towards the top, where there is less power to spare.
		gears[gear] = if count > 1 then (top / first) ^ (((count - gear) / (count - 1)) ^ 1.2) else 1
	end
	-- Unusual sizes need more of a ratio than the final drive alone may have.
	local ratio = limit * radius / top
	local finalDrive = math.clamp(ratio, 0.001, 1000)
	for gear, own in gears do
		gears[gear] = math.clamp(own * ratio / finalDrive, 0.001, 1000)
	end
	engine.gears, engine.reverseRatio, engine.finalDrive = gears, gears[1], finalDrive
	engine.maxRpm, engine.maxTorque = design.maxRpm, power * layout.mass / (LAST_TORQUE * limit)
	engine.engineInertia = 0.15 * layout.mass * (first / limit) ^ 2
	engine.frontShare = design.frontShare
end

-- At a low speed, the pedals pick forward or reverse. `creep` is a speed that counts as standing still.
-- Returns how hard to drive and how hard to brake.
function Powertrain.chooseDirection(
	direction: Direction,
	engine: Drivetrain,
	go: number,
	stop: number,
	speed: number,
	creep: number,
	dt: number
): (number, number)
	local gear = engine.gear
	if direction.isBackingUp == nil then
		direction.isBackingUp = gear < 0 and stop > 0
	end
	direction.stoppedFor = if speed < creep and stop > 0 and go == 0 then direction.stoppedFor + dt else 0
	if direction.stoppedFor > REVERSE_DELAY and gear >= 0 then
		engine.gear, direction.isBackingUp = -1, true
	elseif gear <= 0 and go > 0 and speed > -creep and (direction.isBackingUp or engine.automatic) then
		engine.gear, direction.isBackingUp = 1, false
	elseif gear < 0 and (direction.isBackingUp or engine.automatic) then
		go, stop = stop, go
	end
	-- It holds itself at a standstill.
	return go, if go == 0 and math.abs(speed) < creep then 1 else stop
end

-- Leaves a model's seats, wheels and engines as they were before a controller drove them.
function Powertrain.release(model: Instance)
	for _, seat in model:descendants("VehicleSeat") :: { VehicleSeat } do
		seat.jumpExits = true
	end
	for _, axle in model:descendants("WheelConstraint") :: { WheelConstraint } do
		axle.brakeTorque, axle.antiLock, axle.antiRoll = 0, false, 0
	end
	for _, engine in model:descendants("Drivetrain") :: { Drivetrain } do
		engine.throttle = 0
	end
end

return Powertrain
