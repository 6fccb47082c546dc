--!strict
-- Builds a high-winged tourer of 1,089 kg, standing on the ground at `at`. Lengths are in metres and masses in tonnes.

local MASS, WING_MASS, WHEEL_MASS, PROPELLER_MASS = 1.089, 0.11, 0.012, 0.001
local WHEEL_RADIUS, SPRING_HERTZ = 0.25, 2.5
local WHITE, RED, NAVY = color(0.95, 0.95, 0.93), color(0.78, 0.09, 0.08), color(0.08, 0.13, 0.3)
local BLACK, STEEL, GLASS = color(0.05, 0.05, 0.06), color(0.7, 0.72, 0.75), color(0.1, 0.2, 0.3, 0.6)
local ALONG_Z, BACKWARDS = cframe.angles(0, math.pi / 2, 0), cframe.angles(0, math.pi, 0)
local OVERTURNED = cframe.angles(0, 0, math.pi)

type Fix = (name: string, size: Vector3, at: CFrame, paint: Color, shape: string?) -> Part

local function addStrut(fix: Fix, from: Vector3, to: Vector3, paint: Color)
	fix(
		"Strut",
		vec3(from:distance(to), 0.07, 0.07),
		cframe((from + to) / 2, quat.fromTo(vec3(1, 0, 0), to - from)),
		paint,
		"cylinder"
	)
end

local function addFuselage(fix: Fix)
	fix("Cowling", vec3(1.06, 0.44, 1.3), cframe(0, 1.16, -1.55), WHITE)
	fix("Bonnet", vec3(1.06, 0.14, 1.3), cframe(0, 1.45, -1.55), RED, "wedge")
	fix("Chin", vec3(1.06, 0.3, 1.3), cframe(0, 0.79, -1.55) * OVERTURNED, WHITE, "wedge")
	fix("Cabin", vec3(1.1, 0.8, 2.4), cframe(0, 1.04, 0.3), WHITE)
	fix("Panel", vec3(1.06, 0.08, 0.2), cframe(0, 1.48, -0.8), BLACK)
	fix("Windscreen", vec3(1.06, 0.6, 0.7), cframe(0, 1.74, -0.7), GLASS, "wedge")
	fix("Windows", vec3(1.06, 0.6, 1.25), cframe(0, 1.74, 0.275), GLASS)
	fix("RearWindow", vec3(1, 0.6, 0.9), cframe(0, 1.74, 1.35) * BACKWARDS, GLASS, "wedge")
	fix("Stripe", vec3(1.12, 0.13, 3.68), cframe(0, 1.26, -0.345), RED)
	fix("Stripe", vec3(1.12, 0.04, 3.68), cframe(0, 1.13, -0.345), NAVY)
	-- Two slabs that lean together make a tail that narrows.
	for _, side in { -1, 1 } do
		local flank = cframe(side * 0.55, 0, 1.5) * cframe.angles(0, -side * 0.1, 0) * cframe(-side * 0.17, 0, 1.8)
		fix("Boom", vec3(0.34, 0.26, 3.6), flank * cframe(0, 1.31, 0), WHITE)
		fix("Belly", vec3(0.34, 0.54, 3.6), flank * cframe(0, 0.91, 0) * BACKWARDS * OVERTURNED, WHITE, "wedge")
		fix("Stripe", vec3(0.36, 0.13, 3.62), flank * cframe(0, 1.26, 0), RED)
		fix("Intake", vec3(0.26, 0.14, 0.02), cframe(side * 0.34, 1.06, -2.2), BLACK)
		for _, z in { -0.33, 0.87 } do
			fix("Pillar", vec3(0.05, 0.6, 0.08), cframe(side * 0.52, 1.74, z), WHITE)
		end
	end
	fix("Spine", vec3(0.44, 0.1, 2.6), cframe(0, 1.395, 2.8), WHITE)
	fix("Spinner", vec3(0.32, 0.32, 0.32), cframe(0, 1.2, -2.33), RED, "ball")
end

local function addTail(fix: Fix)
	fix("Fillet", vec3(0.07, 0.3, 1.6), cframe(0, 1.59, 3.2), WHITE, "wedge")
	fix("Fin", vec3(0.08, 1.4, 1.1), cframe(0, 2.14, 4.25), RED, "wedge")
	fix("Rudder", vec3(0.08, 1.4, 0.45), cframe(0, 2.14, 5.025), RED)
	fix("Flash", vec3(0.09, 0.16, 0.8), cframe(0, 2.2, 4.86), WHITE)
	fix("Tailplane", vec3(3, 0.07, 0.95), cframe(0, 1.42, 4.6), WHITE).collides = true
	for _, side in { -1, 1 } do
		fix("Tip", vec3(0.25, 0.07, 0.85), cframe(side * 1.625, 1.42, 4.65), RED)
	end
end

local function addWing(fix: Fix, side: number)
	local root = cframe(0, 2.1, -0.3) * cframe.angles(0, 0, side * 0.03)
	local function addSection(from: number, to: number, chord: number, paint: Color): Part
		local middle, span = root * cframe(side * (from + to) / 2, 0, 0), to - from
		fix("LeadingEdge", vec3(span, 0.16, 0.16), middle, paint, "cylinder")
		fix(
			"TrailingEdge",
			vec3(span, 0.16, chord - 0.6),
			middle * cframe(0, 0, 0.3 + chord / 2) * BACKWARDS,
			paint,
			"wedge"
		)
		return fix("Wing", vec3(span, 0.16, 0.6), middle * cframe(0, 0, 0.3), paint)
	end
	local spar = addSection(0, 4.7, 1.55, WHITE)
	spar.massless, spar.mass, spar.collides = false, WING_MASS / 2, true
	addSection(4.7, 4.85, 1.55, NAVY)
	addSection(4.85, 5.45, 1.4, RED)
	local lamp = if side < 0 then color(1, 0.1, 0.05) else color(0.1, 1, 0.3)
	fix("Lamp", vec3(0.12, 0.12, 0.12), root * cframe(side * 5.47, 0, 0.1), lamp, "ball").emission = 2
	addStrut(fix, vec3(side * 0.53, 0.75, -0.25), root * vec3(side * 2.7, -0.05, 0.2), WHITE)
end

local function addWheel(plane: Model, hull: Part, fix: Fix, hub: Vector3)
	local wheel: Part = plane:add("Part", {
		name = "Wheel",
		anchored = false,
		shape = "cylinder",
		size = vec3(0.17, 2 * WHEEL_RADIUS, 2 * WHEEL_RADIUS),
		cframe = cframe(hub),
		mass = WHEEL_MASS,
		color = BLACK,
	})
	-- The spring is built as it rests, pressed by the weight.
	local sag = math.abs(game.gravity) / (2 * math.pi * SPRING_HERTZ) ^ 2
	plane:add("WheelConstraint", {
		attachment0 = hull:add("Attachment", { worldCframe = wheel.worldCframe * cframe(0, -sag, 0) }),
		attachment1 = wheel:add("Attachment"),
		steeringEnabled = hub.z < 0,
		suspensionFrequency = SPRING_HERTZ,
		suspensionDamping = 0.9,
		lowerLimit = 0,
		upperLimit = sag + 0.2,
	})
	addStrut(fix, vec3(0.35 * hub.x, 0.85, hub.z), hub + vec3(-0.08 * hub.x, 0.05, 0), STEEL)
end

local function addPropeller(plane: Model, hull: Part)
	local propeller: Part = plane:add("Part", {
		name = "Propeller",
		anchored = false,
		collides = false,
		size = vec3(0.04, 1.9, 0.13),
		cframe = cframe(0, 1.2, -2.3) * ALONG_Z,
		mass = PROPELLER_MASS,
		color = BLACK,
	})
	plane:add("HingeConstraint", {
		attachment0 = hull:add("Attachment", { worldCframe = propeller.worldCframe }),
		attachment1 = propeller:add("Attachment"),
	})
end

local function buildAeroplane(parent: Instance, at: CFrame): Model
	local plane: Model = parent:add("Model", { name = "Aeroplane", cframe = at })
	-- One unseen box has most of the mass, and takes the knocks.
	local hull: Part = plane:add("Part", {
		name = "Hull",
		anchored = false,
		transparency = 1,
		size = vec3(1.1, 0.8, 4.4),
		cframe = cframe(0, 1.04, 0),
		mass = MASS - WING_MASS - 3 * WHEEL_MASS - PROPELLER_MASS,
	})
	plane.primaryPart = hull
	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless, properties.collides = false, true, false
		local part: Part = plane:add(class, properties)
		part:add("WeldConstraint", { part0 = hull, part1 = part })
		return part
	end
	local function fix(name: string, size: Vector3, frame: CFrame, paint: Color, shape: string?): Part
		return attach(
			"Part",
			{ name = name, shape = shape or "block", size = size, cframe = frame, color = paint, roughness = 0.35 }
		)
	end

	addFuselage(fix)
	addTail(fix)
	addWing(fix, -1)
	addWing(fix, 1)
	for _, hub in { vec3(0, WHEEL_RADIUS, -1.45), vec3(-1.3, WHEEL_RADIUS, 0.5), vec3(1.3, WHEEL_RADIUS, 0.5) } do
		addWheel(plane, hull, fix, hub)
	end
	addPropeller(plane, hull)
	attach(
		"VehicleSeat",
		{ name = "Seat", size = vec3(0.5, 0.04, 0.5), cframe = cframe(0, 0.85, 0.25), transparency = 1, maxSpeed = 66 }
	)
	plane:add("Script", { name = "Aircraft", source = "@skidpad/Aircraft", runContext = "owner" })
	return plane
end

return buildAeroplane
