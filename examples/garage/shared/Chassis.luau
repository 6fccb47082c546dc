--!strict
-- What the kart, the truck and the trailer are all made of: a chassis, bodywork welded to it, and wheels.
-- Poses are relative to the vehicle's Model, whose origin is on the ground.

local RUBBER = color(0.09, 0.09, 0.1)

local Chassis = {}

-- Makes a Model at `at`, and in it a chassis with those properties.
function Chassis.new(name: string, at: CFrame, properties: { [string]: any }): (Model, Part)
	local model: Model = world:add("Model", { name = name, cframe = at })
	properties.name, properties.anchored = "Chassis", false
	local chassis: Part = model:add("Part", properties)
	model.primaryPart = chassis
	return model, chassis
end

-- Bodywork is massless, so that the weight stays low.
function Chassis.attach(model: Model, class: string, properties: { [string]: any })
	properties.anchored, properties.massless = false, true
	model:add("WeldConstraint", { part0 = model.primaryPart, part1 = model:add(class, properties) })
end

function Chassis.addPanel(model: Model, name: string, shape: string, size: Vector3, centre: Vector3, paint: Color)
	Chassis.attach(model, "Part", { name = name, shape = shape, size = size, cframe = cframe(centre), color = paint })
end

-- A wheel on each side. `hub` is the middle of the right one, so its height is their radius.
function Chassis.addAxle(model: Model, hub: Vector3, width: number, isSteered: boolean)
	local chassis = model.primaryPart :: Part
	for _, side in { -1, 1 } do
		local tyre: Part = model:add("Part", {
			name = "Wheel",
			anchored = false,
			shape = "cylinder",
			size = vec3(width, 2 * hub.y, 2 * hub.y),
			cframe = cframe(side * hub.x, hub.y, hub.z),
			density = 0.5,
			friction = 1.2,
			color = RUBBER,
		})
		model:add("WheelConstraint", {
			attachment0 = chassis:add("Attachment", { worldCframe = tyre.worldCframe }),
			attachment1 = tyre:add("Attachment"),
			steeringEnabled = isSteered,
		})
	end
end

return Chassis
