--!strict
-- Builds a speedboat that floats at `at`, facing its front.

local BEAM, DEPTH = 2.4, 0.8
local HULL_DENSITY = 0.3
local WHITE, RED = color(0.95, 0.95, 0.92), color(0.8, 0.14, 0.12)
local TEAK, BLACK = color(0.62, 0.42, 0.24), color(0.1, 0.1, 0.12)
local GLASS = color(0.6, 0.8, 0.9, 0.5)

local function buildSpeedboat(at: CFrame): Model
	local boat: Model = world:add("Model", { name = "Speedboat", cframe = at })
	local hull: Part = boat:add("Part", {
		name = "Hull",
		anchored = false,
		size = vec3(BEAM, DEPTH, 4.4),
		cframe = cframe(0, 0.15, 0),
		density = HULL_DENSITY,
		color = WHITE,
	})
	boat.primaryPart = hull

	local function attach(class: string, properties: { [string]: any }): any
		properties.anchored, properties.massless = false, true
		local part = boat:add(class, properties)
		boat:add("WeldConstraint", { part0 = hull, part1 = part })
		return part
	end
	-- Fittings are massless, so that the weight stays low.
	local function fitting(name: string, shape: string, size: Vector3, frame: CFrame, paint: Color): Part
		return attach("Part", { name = name, shape = shape, size = size, cframe = frame, color = paint })
	end

	attach("VehicleSeat", {
		name = "Seat",
		size = vec3(0.9, 0.14, 0.8),
		cframe = cframe(0, 0.64, 0.5),
		maxSpeed = 22,
		torque = 7,
		turnSpeed = 0.9,
	})
	fitting("Deck", "block", vec3(2, 0.04, 4.3), cframe(0, 0.56, 0), TEAK)
	fitting("Console", "wedge", vec3(2, 0.35, 1.4), cframe(0, 0.75, -1.5), RED)
	fitting("Windscreen", "block", vec3(1.9, 0.5, 0.04), cframe(0, 1.12, -0.72) * cframe.angles(0.5, 0, 0), GLASS)
	fitting("Outboard", "block", vec3(0.5, 0.45, 0.6), cframe(0, 0.72, 2.3), BLACK)
	fitting("Shaft", "block", vec3(0.14, 0.6, 0.3), cframe(0, 0.2, 2.4), BLACK)
	for _, side in { -1, 1 } do
		-- Two wedges on their sides make a point.
		local half = cframe(side * BEAM / 4, 0, -3.3) * cframe.angles(0, 0, -side * math.pi / 2)
		local bow = fitting("Bow", "wedge", vec3(DEPTH, BEAM / 2, 2.2), half + vec3(0, 0.15, 0), WHITE)
		bow.massless, bow.density = false, HULL_DENSITY * 0.7 -- Lighter than the stern, so that it rides bow up.
		fitting("Foredeck", "wedge", vec3(0.2, BEAM / 2, 2.2), half + vec3(0, 0.65, 0), RED)
		fitting("Gunwale", "block", vec3(0.2, 0.2, 4.4), cframe(side * 1.1, 0.65, 0), RED)
	end

	boat:add("Script", { name = "Boat", source = "@skidpad/Boat", runContext = "owner" })
	return boat
end

return buildSpeedboat
