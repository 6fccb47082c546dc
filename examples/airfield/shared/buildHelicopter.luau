--!strict
-- Builds a light helicopter of 700 kg, standing on the ground at `at`. Lengths are in metres and masses in tonnes.

local MASS, BLADE_MASS = 0.7, 0.0001
local YELLOW, NAVY, WHITE = color(0.98, 0.72, 0.06), color(0.08, 0.13, 0.3), color(0.95, 0.95, 0.93)
local BLACK, STEEL, GLASS = color(0.06, 0.06, 0.07), color(0.6, 0.62, 0.66), color(0.12, 0.25, 0.36, 0.55)
local BACKWARDS, ALONG_Y = cframe.angles(0, math.pi, 0), cframe.angles(0, 0, math.pi / 2)

type Fix = (name: string, size: Vector3, at: CFrame, paint: Color, shape: string?) -> Part

local function addTube(fix: Fix, name: string, from: Vector3, to: Vector3, width: number, paint: Color): Part
	local middle = cframe((from + to) / 2, quat.fromTo(vec3(1, 0, 0), to - from))
	return fix(name, vec3(from:distance(to), width, width), middle, paint, "cylinder")
end

local function addBodywork(fix: Fix)
	fix("Canopy", Vector3.one * 1.7, cframe(0, 1.35, -0.7), GLASS, "ball")
	addTube(fix, "Cabin", vec3(0, 1.35, -0.45), vec3(0, 1.35, 0.4), 1.7, YELLOW)
	addTube(fix, "Band", vec3(0, 1.35, -0.55), vec3(0, 1.35, -0.4), 1.73, NAVY)
	addTube(fix, "Band", vec3(0, 1.35, 0.15), vec3(0, 1.35, 0.3), 1.72, WHITE)
	fix("Back", Vector3.one * 1.7, cframe(0, 1.35, 0.4), YELLOW, "ball")
	fix("Floor", vec3(0.9, 0.22, 1.1), cframe(0, 0.64, -0.75), NAVY)
	fix("Panel", vec3(0.4, 0.45, 0.15), cframe(0, 0.97, -1.25), BLACK)
	addTube(fix, "Engine", vec3(0, 2.15, -0.1), vec3(0, 2.15, 0.9), 0.6, NAVY)
	fix("Engine", Vector3.one * 0.6, cframe(0, 2.15, -0.1), NAVY, "ball")
	addTube(fix, "Exhaust", vec3(0, 2.15, 0.9), vec3(0, 2.22, 1.25), 0.26, STEEL)
	addTube(fix, "Mast", vec3(0, 2.3, 0), vec3(0, 2.85, 0), 0.12, STEEL)
	addTube(fix, "Hub", vec3(0, 2.73, 0), vec3(0, 2.87, 0), 0.4, STEEL)
	addTube(fix, "Boom", vec3(0, 1.5, 0.9), vec3(0, 1.57, 2.6), 0.46, YELLOW)
	addTube(fix, "Band", vec3(0, 1.57, 2.55), vec3(0, 1.58, 2.8), 0.48, NAVY)
	addTube(fix, "Boom", vec3(0, 1.57, 2.6), vec3(0, 1.67, 5), 0.28, YELLOW)
	fix("Tailplane", vec3(1.4, 0.04, 0.36), cframe(0, 1.62, 3.7), NAVY)
	fix("Fin", vec3(0.06, 1, 0.7), cframe(0, 2.2, 4.8), NAVY, "wedge")
	fix("Fin", vec3(0.06, 0.65, 0.7), cframe(0, 1.375, 4.8) * cframe.angles(math.pi, 0, 0) * BACKWARDS, NAVY, "wedge")
	fix("Beacon", Vector3.one * 0.12, cframe(0, 2.72, 5.12), color(1, 0.1, 0.05), "ball").emission = 2
	for _, side in { -1, 1 } do
		local x = side * 1.05
		fix("Skid", vec3(0.09, 0.08, 2.7), cframe(x, 0.04, -0.1), STEEL).collides = true
		addTube(fix, "Toe", vec3(x, 0.04, -1.43), vec3(x, 0.22, -1.75), 0.085, STEEL)
		for _, z in { -0.7, 0.6 } do
			addTube(fix, "Leg", vec3(x, 0.06, z), vec3(side * 0.45, 0.8, z), 0.07, STEEL)
		end
	end
end

-- Two blades, crossed, on a hinge about the X of `hub`. The Helicopter script knows them by their name, and spins them.
local function addRotor(helicopter: Model, hull: Part, name: string, hub: CFrame, size: Vector3)
	local function addBlade(own: string, frame: CFrame): Part
		return helicopter:add("Part", {
			name = own,
			anchored = false,
			collides = false,
			grid = false,
			size = size,
			cframe = frame,
			mass = BLADE_MASS,
			color = BLACK,
		})
	end
	local rotor = addBlade(name, hub)
	rotor:add("WeldConstraint", { part0 = rotor, part1 = addBlade("Blade", hub * cframe.angles(math.pi / 2, 0, 0)) })
	helicopter:add("HingeConstraint", {
		attachment0 = hull:add("Attachment", { worldCframe = rotor.worldCframe }),
		attachment1 = rotor:add("Attachment"),
	})
end

local function buildHelicopter(parent: Instance, at: CFrame): Model
	local helicopter: Model = parent:add("Model", { name = "Helicopter", cframe = at })
	-- One unseen box has the mass, and takes the knocks.
	local hull: Part = helicopter:add("Part", {
		name = "Hull",
		anchored = false,
		transparency = 1,
		size = vec3(1.5, 1.5, 2.8),
		cframe = cframe(0, 1.3, -0.1),
		centerOfMassOffset = vec3(0, -0.3, 0),
		mass = MASS - 4 * BLADE_MASS,
	})
	helicopter.primaryPart = hull
	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless, properties.collides = false, true, false
		local part: Part = helicopter:add(class, properties)
		part:add("WeldConstraint", { part0 = hull, part1 = part })
		return part
	end
	addBodywork(function(name, size, frame, paint, shape)
		return attach(
			"Part",
			{ name = name, shape = shape or "block", size = size, cframe = frame, color = paint, roughness = 0.3 }
		)
	end)
	addRotor(helicopter, hull, "Rotor", cframe(0, 2.8, 0) * cframe.angles(0, 0.6, 0) * ALONG_Y, vec3(0.04, 7.8, 0.22))
	addRotor(helicopter, hull, "TailRotor", cframe(-0.19, 1.67, 4.85), vec3(0.03, 1.2, 0.1))
	attach(
		"VehicleSeat",
		{ name = "Seat", size = vec3(0.5, 0.04, 0.5), cframe = cframe(0, 0.8, -0.7), transparency = 1, maxSpeed = 40 }
	)
	helicopter:add("Script", { name = "Helicopter", source = "@skidpad/Helicopter", runContext = "owner" })
	return helicopter
end

return buildHelicopter
