--!strict
-- Builds a light plane that stands on the ground at `at`, facing its front.
-- Its wings give no lift: the Plane script adds the surfaces that it flies on.

local TYRE_RADIUS = 0.3
local PROPELLER_SPIN = 45
local YELLOW, BLUE = color(0.97, 0.78, 0.12), color(0.12, 0.25, 0.55)
local BLACK, GLASS = color(0.09, 0.09, 0.1), color(0.6, 0.8, 0.9, 0.5)
local ALONG_Z = cframe.angles(0, math.pi / 2, 0)

local function buildTrainer(at: CFrame): Model
	local plane: Model = world:add("Model", { name = "Trainer", cframe = at })
	local fuselage: Part = plane:add("Part", {
		name = "Fuselage",
		anchored = false,
		size = vec3(1, 0.8, 4),
		cframe = cframe(0, 1.2, 0),
		density = 0.4,
		color = YELLOW,
	})
	plane.primaryPart = fuselage

	-- Bodywork is massless, so that the weight stays between the wheels.
	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless = false, true
		local part = plane:add(class, properties)
		plane:add("WeldConstraint", { part0 = fuselage, part1 = part })
		return part
	end
	local function panel(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color): Part
		return attach("Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end

	local seat: VehicleSeat = attach("VehicleSeat", {
		name = "Seat",
		size = vec3(0.7, 0.1, 0.6),
		cframe = cframe(0, 1.3, 0.5),
		maxSpeed = 50,
		torque = 9,
	})
	panel("Cowling", "cylinder", vec3(0.6, 0.9, 0.9), cframe(0, 1.2, -2.3) * ALONG_Z, BLUE)
	panel("Windscreen", "wedge", vec3(0.8, 0.45, 0.6), cframe(0, 1.82, -0.6), GLASS)
	panel("Boom", "wedge", vec3(0.5, 0.7, 2.6), cframe(0, 1.25, 3.3) * cframe.angles(math.pi, 0, 0), YELLOW)
	panel("Tailplane", "block", vec3(3, 0.08, 0.8), cframe(0, 1.62, 4.2), BLUE)
	panel("Fin", "wedge", vec3(0.08, 1.1, 1.2), cframe(0, 2.2, 4), BLUE)
	for _, side in { -1, 1 } do
		local root = cframe(0, 0.9, -0.3) * cframe.angles(0, 0, side * 0.07)
		local wing = panel("Wing", "block", vec3(3.6, 0.14, 1.5), root * cframe(side * 2.2, 0, 0), YELLOW)
		wing.massless, wing.density = false, 0.2 -- Some weight out wide steadies it on its wheels.
		panel("Wingtip", "block", vec3(0.6, 0.14, 1.5), root * cframe(side * 4.3, 0, 0), BLUE)
	end

	for _, hub in { vec3(0, TYRE_RADIUS, -1.7), vec3(-1.5, TYRE_RADIUS, 0.4), vec3(1.5, TYRE_RADIUS, 0.4) } do
		panel("Leg", "block", vec3(0.08, 0.6, 0.12), cframe(hub + vec3(0, 0.4, 0)), BLACK)
		local tyre: Part = plane:add("Part", {
			name = "Wheel",
			anchored = false,
			shape = "cylinder",
			size = vec3(0.2, 2 * TYRE_RADIUS, 2 * TYRE_RADIUS),
			cframe = cframe(hub),
			density = 0.5,
			color = BLACK,
		})
		plane:add("WheelConstraint", {
			attachment0 = fuselage:add("Attachment", { worldCframe = tyre.worldCframe }),
			attachment1 = tyre:add("Attachment"),
		})
	end

	local propeller: Part = plane:add("Part", {
		name = "Propeller",
		anchored = false,
		collides = false,
		size = vec3(0.05, 1.8, 0.14),
		cframe = cframe(0, 1.2, -2.65) * ALONG_Z,
		color = BLACK,
	})
	local shaft: HingeConstraint = plane:add("HingeConstraint", {
		name = "Shaft",
		attachment0 = fuselage:add("Attachment", { worldCframe = propeller.worldCframe }),
		attachment1 = propeller:add("Attachment"),
		actuatorType = "motor",
		motorMaxTorque = 0.1,
	})
	seat:getPropertyChangedSignal("occupant"):connect(function()
		shaft.angularVelocity = if seat.occupant then PROPELLER_SPIN else 0
	end)

	plane:add("Script", { name = "Plane", source = "@skidpad/Plane", runContext = "owner" })
	return plane
end

return buildTrainer
