--!strict
-- Builds a buoy that floats at `at`, on a rope to the seabed below it.

local SLACK = 1

local function buildBuoy(at: Vector3, paint: Color, seabed: Part): Model
	local buoy: Model = world:add("Model", { name = "Buoy", position = at })
	local float: Part = buoy:add("Part", {
		name = "Float",
		anchored = false,
		shape = "ball",
		size = vec3(1.4, 1.4, 1.4),
		density = 0.15,
		color = paint,
	})
	buoy.primaryPart = float

	local function attach(properties: { [string]: any })
		properties.anchored, properties.color = false, paint
		buoy:add("WeldConstraint", { part0 = float, part1 = buoy:add("Part", properties) })
	end
	attach({ name = "Mast", size = vec3(0.08, 1.6, 0.08), cframe = cframe(0, 1.4, 0), massless = true })
	attach({ name = "Flag", size = vec3(0.7, 0.45, 0.03), cframe = cframe(0.39, 1.97, 0), massless = true })
	-- A ball floats any way up, so a weight under it keeps the mast upright.
	attach({ name = "Ballast", size = vec3(0.4, 0.4, 0.4), cframe = cframe(0, -0.8, 0), density = 6 })

	local sinker = vec3(at.x, seabed.position.y + seabed.size.y / 2, at.z)
	local eye: Attachment = float:add("Attachment", { cframe = cframe(0, -1, 0) })
	buoy:add("RopeConstraint", {
		name = "Mooring",
		attachment0 = seabed:add("Attachment", { position = sinker }),
		attachment1 = eye,
		length = eye.position:distance(sinker) + SLACK,
	})
	return buoy
end

return buildBuoy
