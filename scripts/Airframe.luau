--!strict
-- Designs an aeroplane to order: the wings, tail and engine with which a craft has the performance that is asked for.
-- Angles are in radians, and a load is a force as a multiple of the weight.

local Flight = require("@skidpad/Flight")

-- The defaults of an AeroForce, which the wings keep.
local LIFT_SLOPE, FACE_DRAG, STALL_ANGLE = 5, 1.2, math.rad(15)
local STALL_LIFT = LIFT_SLOPE * STALL_ANGLE + FACE_DRAG * STALL_ANGLE ^ 2 * math.cos(STALL_ANGLE) ^ 2
-- The speed of the best glide, as a multiple of the stall speed.
local GLIDE_PACE = 1.4

-- Speeds are in metres a second, and `rollRate` is at 0.8 of the top one.
export type Order = { topSpeed: number, stallSpeed: number, glideRatio: number, climb: number, rollRate: number }

export type Airframe = {
	order: Order,
	glideSpeed: number,
	-- The wings' angles of attack at that speed and at the stall.
	trimAngle: number,
	stallAngle: number,
	-- Of both wings together, and of the others, in square metres.
	wingArea: number,
	tailArea: number,
	finArea: number,
	-- Metres from the centre of mass to where each wing's lift acts, and to the tail.
	wingArm: number,
	tailArm: number,
	dihedral: number,
	dragCoefficient: number,
	aspectRatio: number,
	-- The engine's load falls in a straight line from `restThrust` to `topThrust` at the top speed.
	restThrust: number,
	topThrust: number,
}

local Airframe = {}

local function angleOf(liftCoefficient: number): number
	local root = math.sqrt(LIFT_SLOPE ^ 2 + 4 * FACE_DRAG * math.abs(liftCoefficient))
	return math.sign(liftCoefficient) * (root - LIFT_SLOPE) / (2 * FACE_DRAG)
end

-- The load that a coefficient of 1 gives.
local function pressure(own: Airframe, speed: number): number
	return (math.max(speed, 1e-6) / own.order.stallSpeed) ^ 2 / STALL_LIFT
end

-- The angle of attack at which the wings lift that load.
function Airframe.angleFor(own: Airframe, load: number, speed: number): number
	return angleOf(load / pressure(own, speed))
end

-- The loads of lift and drag at an angle of attack. Past the stall, they are those at the stall.
function Airframe.forces(own: Airframe, angle: number, speed: number): (number, number)
	angle = math.clamp(angle, -STALL_ANGLE, STALL_ANGLE)
	local lift, face = LIFT_SLOPE * angle, FACE_DRAG * angle * math.abs(angle)
	local drag = own.dragCoefficient + lift ^ 2 / (math.pi * own.aspectRatio) + face * angle
	return (lift + face) * pressure(own, speed), drag * pressure(own, speed)
end

-- The engine's load with the lever fully open. A propeller gains nothing more below the stall speed.
function Airframe.thrust(own: Airframe, speed: number): number
	local pace = math.max(speed, own.order.stallSpeed) / own.order.topSpeed
	local thrust = math.lerp(own.restThrust, own.topThrust, pace)
	return math.max(if pace > 1 then math.min(thrust, own.topThrust) else thrust, 0)
end

local function dragAt(own: Airframe, load: number, speed: number): number
	local _, drag = Airframe.forces(own, Airframe.angleFor(own, load, speed), speed)
	return drag
end

-- The weakest engine that just holds the top speed, and that manages the climb at some speed below it.
local function sizeEngine(own: Airframe)
	local order = own.order
	own.topThrust, own.restThrust = dragAt(own, 1, order.topSpeed), math.huge
	for step = 1, 19 do
		local speed = math.lerp(order.stallSpeed, order.topSpeed, step / 20)
		local slope, pace = order.climb / speed, speed / order.topSpeed
		if slope < 1 then
			local needed = slope + dragAt(own, math.sqrt(1 - slope ^ 2), speed)
			own.restThrust = math.min(own.restThrust, (needed - own.topThrust * pace) / (1 - pace))
		end
	end
end

-- The arms come from the inertia and not from the bodywork, so that any shape answers its controls as promptly.
local function sizeControls(own: Airframe, craft: Flight.Craft)
	local speed, spread = own.glideSpeed, craft.inertia / craft.mass
	-- The wings' acceleration for each radian, and how fast the nose swings back into the wind, in radians a second.
	local lift = craft.gravity / own.trimAngle
	local swing = math.clamp(1.5 * lift / speed, 5, 12)
	own.tailArm = math.max(speed / swing, 2 * math.sqrt(spread.x))
	own.tailArea = own.wingArea * math.min(swing ^ 2 * spread.x / (lift * own.tailArm), 0.5)
	own.finArea = own.wingArea * math.min(0.5 * swing ^ 2 * spread.y / (lift * own.tailArm), 0.5)
	-- Wings that are further out start and stop a roll sooner, but have to turn further for it.
	local furthest = 0.08 * own.order.topSpeed / math.max(own.order.rollRate, 0.01)
	own.wingArm = math.min(math.sqrt(1.4 * swing * spread.z * speed / lift), furthest)
	-- Just enough that a bank does not steepen by itself.
	own.dihedral = math.min(2.4 * own.trimAngle * own.wingArm / own.tailArm, math.rad(6))
end

function Airframe.design(craft: Flight.Craft, order: Order): Airframe
	local glideLift = STALL_LIFT / GLIDE_PACE ^ 2
	local trim, glideDrag = angleOf(glideLift), glideLift / order.glideRatio
	-- A glide is at its best where half of the drag is the price of the lift.
	local face = FACE_DRAG * trim ^ 3
	local induced = math.max(glideDrag / 2 - 1.4 * face, 1e-4)
	local area = craft.mass * craft.gravity / (Flight.AIR_PRESSURE * STALL_LIFT * order.stallSpeed ^ 2)
	local own: Airframe = {
		order = order,
		glideSpeed = GLIDE_PACE * order.stallSpeed,
		trimAngle = trim,
		stallAngle = STALL_ANGLE,
		wingArea = math.min(area, 1e9),
		tailArea = 0,
		finArea = 0,
		wingArm = 0,
		tailArm = 0,
		dihedral = 0,
		dragCoefficient = glideDrag - induced - face,
		aspectRatio = (LIFT_SLOPE * trim) ^ 2 / (math.pi * induced),
		restThrust = 0,
		topThrust = 0,
	}
	sizeEngine(own)
	sizeControls(own, craft)
	return own
end

return Airframe
