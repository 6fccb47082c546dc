--!strict
-- Builds a tank that stands on the ground at `at`, facing its front. It rolls on its wheels, and the tracks are for show.

local OLIVE, DARK, SAND = color(0.33, 0.38, 0.2), color(0.24, 0.28, 0.15), color(0.7, 0.62, 0.42)
local IRON, LAMP = color(0.12, 0.12, 0.12), color(1, 0.95, 0.7)
-- Of the wheels, and from the middle to each track.
local RADIUS, TRACK = 0.42, 1.3
-- Hertz, at a gravity of 9.81.
local SPRINGS = 2
local UPRIGHT, LENGTHWAYS = cframe.angles(0, 0, math.pi / 2), cframe.angles(0, math.pi / 2, 0)

local function buildTank(at: CFrame): Model
	local tank: Model = world:add("Model", { name = "Tank", cframe = at })
	local hull: Part = tank:add("Part", {
		name = "Chassis",
		anchored = false,
		size = vec3(2, 0.6, 4.2),
		cframe = cframe(0, 0.85, 0),
		mass = 14,
		color = DARK,
	})
	tank.primaryPart = hull

	-- Bodywork is massless, so that the weight stays low.
	local function attach(to: Part, class: string, properties: { [string]: any }): Part
		properties.anchored, properties.massless = false, true
		local part: Part = tank:add(class, properties)
		tank:add("WeldConstraint", { part0 = to, part1 = part })
		return part
	end
	local function panel(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color): Part
		return attach(hull, "Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end
	local function trim(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color): Part
		local part = panel(name, shape, size, frame, paint)
		part.collides = false
		return part
	end

	-- It is down the hatch, so that the driver looks out of the turret.
	attach(
		hull,
		"VehicleSeat",
		{ name = "Seat", size = vec3(0.5, 0.1, 0.5), cframe = cframe(0, 1.8, 0.45), maxSpeed = 14 }
	)
	panel("Deck", "block", vec3(3.16, 0.4, 3.9), cframe(0, 1.35, 0.55), OLIVE)
	panel("Glacis", "wedge", vec3(3.16, 0.4, 1.2), cframe(0, 1.35, -2), OLIVE)
	panel("Turret", "block", vec3(1.9, 0.6, 1.8), cframe(0, 1.85, 0.4), OLIVE)
	panel("Mantlet", "wedge", vec3(1.9, 0.6, 0.8), cframe(0, 1.85, -0.9), OLIVE)
	trim("Hatch", "cylinder", vec3(0.12, 0.95, 0.95), cframe(0, 2.2, 0.45) * UPRIGHT, DARK)
	trim("Stowage", "block", vec3(1.5, 0.36, 0.4), cframe(0, 1.9, 1.5), SAND)
	trim("Sleeve", "cylinder", vec3(1, 0.32, 0.32), cframe(0, 1.88, -1.1) * LENGTHWAYS, DARK)
	trim("Barrel", "cylinder", vec3(2.4, 0.17, 0.17), cframe(0, 1.88, -2.6) * LENGTHWAYS, OLIVE)
	trim("Muzzle", "cylinder", vec3(0.3, 0.25, 0.25), cframe(0, 1.88, -3.8) * LENGTHWAYS, IRON)
	trim("Aerial", "block", vec3(0.02, 1.4, 0.02), cframe(0.8, 2.85, 1.15), IRON)
	for _, side in { -1, 1 } do
		local x = side * TRACK
		trim("Lamp", "ball", vec3(0.2, 0.2, 0.2), cframe(x, 1.33, -2.25), LAMP).emission = 1
		trim("Grille", "block", vec3(0.9, 0.04, 0.6), cframe(side * 0.6, 1.56, 2.1), IRON)
		trim("Drum", "cylinder", vec3(0.9, 0.42, 0.42), cframe(side * 0.52, 1.3, 2.7), DARK)
		trim("Track", "block", vec3(0.54, 0.07, 4.8), cframe(x, 1.09, 0), IRON)
		trim("Track", "block", vec3(0.54, 0.07, 3.7), cframe(x, 0.1, 0), IRON)
		for _, way in { -1, 1 } do
			trim(
				"Track",
				"block",
				vec3(0.54, 0.07, 0.92),
				cframe(x, 0.37, way * 2.21) * cframe.angles(-way * 0.63, 0, 0),
				IRON
			)
			trim("Sprocket", "cylinder", vec3(0.53, 0.56, 0.56), cframe(x, 0.845, way * 2.42), IRON)
			trim("Hub", "cylinder", vec3(0.56, 0.38, 0.38), cframe(x, 0.845, way * 2.42), DARK)
		end

		for row = -2, 2 do
			local hub = cframe(x, RADIUS, row * 0.9)
			local wheel: Part = tank:add("Part", {
				name = "Wheel",
				anchored = false,
				shape = "cylinder",
				size = vec3(0.46, 2 * RADIUS, 2 * RADIUS),
				cframe = hub,
				mass = 0.12,
				color = IRON,
			})
			attach(wheel, "Part", {
				name = "Rim",
				shape = "cylinder",
				size = vec3(0.48, 0.66, 0.66),
				cframe = hub,
				color = OLIVE,
				collides = false,
			})
			attach(
				wheel,
				"Part",
				{ name = "Spoke", size = vec3(0.51, 0.1, 0.5), cframe = hub, color = DARK, collides = false }
			)
			tank:add("WheelConstraint", {
				attachment0 = hull:add("Attachment", { worldCframe = wheel.worldCframe }),
				attachment1 = wheel:add("Attachment"),
				suspensionFrequency = SPRINGS * math.sqrt(math.max(game.gravity, 1) / 9.81),
				lowerLimit = -0.1,
				upperLimit = 0.25,
			})
		end
	end

	tank:add("Script", { name = "Tank", source = "@skidpad/Tank", runContext = "owner" })
	return tank
end

return buildTank
