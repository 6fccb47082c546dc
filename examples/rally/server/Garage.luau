--!strict
-- Makes a car that drives, by putting Bodywork on a chassis with long, soft springs. Masses are in tonnes.

local Bodywork = require("./Bodywork")
local Cars = require("@shared/Cars")

-- The weight is low, so that a car slides before it rolls.
local CHASSIS = { size = vec3(1.8, 0.4, 3.9), height = 0.52, mass = 1.05, ballast = vec3(0, -0.14, 0) }
local SPRING = { hertz = 1.7, damping = 0.6, bump = 0.16 }

local Garage = {}

local function fasten(part: Part, to: Part)
	part.anchored, part.massless = false, true
	to:add("WeldConstraint", { part0 = to, part1 = part })
end

local function addWheel(model: Model, chassis: Part, hub: Vector3, rimPaint: Color)
	local function disc(size: Vector3, paint: Color): Part
		return model:add(
			"Part",
			{ name = "Wheel", shape = "cylinder", size = size, cframe = cframe(hub), color = paint }
		)
	end
	local tyre = disc(Bodywork.TYRE, color(0.05, 0.05, 0.05))
	local rim = disc(Bodywork.TYRE * vec3(1.08, 0.6, 0.6), rimPaint)
	tyre.anchored, tyre.mass, rim.collides = false, 0.022, false
	fasten(rim, tyre)
	-- The mount is lower than the hub by as much as the spring sags, so the car stands as it is drawn.
	local droop = game.gravity / (math.pi * 2 * SPRING.hertz) ^ 2
	model:add("WheelConstraint", {
		attachment0 = chassis:add("Attachment", { cframe = cframe(hub.x, hub.y - CHASSIS.height - droop, hub.z) }),
		attachment1 = tyre:add("Attachment"),
		suspensionFrequency = SPRING.hertz,
		suspensionDamping = SPRING.damping,
		lowerLimit = -0.04,
		upperLimit = droop + SPRING.bump,
		steeringEnabled = hub.z < 0,
	})
end

-- Returns the seat, whose parent is the car.
function Garage.build(parent: Instance, car: Cars.Car, at: CFrame, collisionGroup: string): VehicleSeat
	local model: Model = parent:add("Model", { name = car.name, cframe = at })
	local chassis: Part = model:add("Part", {
		name = "Chassis",
		size = CHASSIS.size,
		cframe = cframe(0, CHASSIS.height, 0),
		mass = CHASSIS.mass,
		centerOfMassOffset = CHASSIS.ballast,
		friction = 0.05,
		transparency = 1,
		anchored = false,
	})
	for _, panel in Bodywork.build(model, car):descendants("Part") :: { Part } do
		panel.collides = panel.name == "Roof"
		fasten(panel, chassis)
	end
	for _, hub in Bodywork.HUBS do
		addWheel(model, chassis, hub, car.trim)
	end
	local seat: VehicleSeat = model:add("VehicleSeat", { name = "Seat", size = vec3(0.4, 0.05, 0.4) })
	seat.cframe, seat.transparency, seat.collides, seat.maxSpeed = cframe(0, 0.25, 0.3), 1, false, car.topSpeed
	fasten(seat, chassis)
	for _, part in model:descendants("Part") :: { Part } do
		part.collisionGroup = collisionGroup
	end
	model.primaryPart = chassis
	model:add("Script", { source = "@skidpad/Racer", runContext = "owner", tuning = car.tuning })
	seat.holdsOccupant = true
	return seat
end

-- Where the car's origin is, which is not where its seat or its pivot is.
function Garage.poseOf(seat: VehicleSeat): CFrame
	return (seat.parent :: Model):getPivot() * cframe(0, -CHASSIS.height, 0)
end

-- Stands the car still, a little above `at`.
function Garage.setDown(seat: VehicleSeat, at: CFrame)
	local model = seat.parent :: Model
	model:pivotTo(at * cframe(0, CHASSIS.height + 1, 0))
	for _, part in model:descendants("Part") :: { Part } do
		part:setVelocity(Vector3.zero)
		part:setAngularVelocity(Vector3.zero)
	end
end

return Garage
