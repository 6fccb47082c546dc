--!strict
-- What a car looks like: anchored panels in a Model, whose origin is on the ground between the wheels.

local Cars = require("@shared/Cars")

local DARK, GLASS = color(0.04, 0.04, 0.05), color(0.08, 0.13, 0.18)
local WIDTH, SILL, WAIST, ROOF = 1.66, 0.3, 0.92, 1.42
-- Metres behind the middle: the nose, the foot and top of the windscreen and of the rear window, and the tail.
local STYLES = {
	hatch = { nose = -1.95, scuttle = -0.9, brow = -0.3, crown = 1.3, deck = 1.75, tail = 1.85 },
	saloon = { nose = -2.05, scuttle = -0.7, brow = -0.25, crown = 0.85, deck = 1.4, tail = 2.15 },
}

local Bodywork = {
	HUBS = { vec3(-0.82, 0.34, -1.25), vec3(0.82, 0.34, -1.25), vec3(-0.82, 0.34, 1.25), vec3(0.82, 0.34, 1.25) },
	TYRE = vec3(0.28, 0.68, 0.68),
}

function Bodywork.build(parent: Instance, car: Cars.Car): Model
	local body: Model = parent:add("Model", { name = "Body" })
	local style = STYLES[car.style]
	-- A panel is given by its edges. A wedge is tall at `back`, so one whose `back` is ahead slopes the other way.
	local function panel(paint: Color, x: number, width: number, y: { number }, z: { number }, shape: string?): Part
		return body:add("Part", {
			shape = shape or "block",
			size = vec3(width, y[2] - y[1], math.abs(z[2] - z[1])),
			cframe = cframe(x, (y[1] + y[2]) / 2, (z[1] + z[2]) / 2)
				* cframe.angles(0, if z[2] < z[1] then math.pi else 0, 0),
			color = paint,
			roughness = if paint == DARK then 0.9 else 0.3,
			collides = false,
		})
	end
	local paint, trim, nose, tail = car.paint, car.trim, style.nose, style.tail

	panel(paint, 0, WIDTH, { SILL, 0.78 }, { nose, tail })
	panel(paint, 0, WIDTH, { 0.78, WAIST }, { nose, style.scuttle }, "wedge")
	panel(trim, 0, 0.6, { 0.785, WAIST + 0.005 }, { nose, style.scuttle }, "wedge")
	panel(paint, 0, WIDTH, { 0.78, WAIST }, { style.scuttle, tail })
	panel(GLASS, 0, 1.44, { WAIST, ROOF }, { style.scuttle, style.brow }, "wedge")
	panel(GLASS, 0, 1.44, { WAIST, ROOF }, { style.brow, style.crown })
	panel(GLASS, 0, 1.44, { WAIST, ROOF }, { style.deck, style.crown }, "wedge")
	for _, z in { style.brow, 0.45, style.crown - 0.08 } do
		panel(paint, 0, 1.47, { WAIST, ROOF }, { z, z + 0.08 })
	end
	panel(paint, 0, 1.48, { ROOF, ROOF + 0.05 }, { style.brow - 0.03, style.crown + 0.03 }).name = "Roof"
	panel(trim, 0, 0.6, { ROOF, ROOF + 0.06 }, { style.brow - 0.04, style.crown + 0.04 })
	panel(trim, 0, WIDTH + 0.02, { 0.42, 0.56 }, { -0.8, 0.8 })
	panel(DARK, 0, WIDTH + 0.06, { 0.26, 0.42 }, { nose - 0.08, tail + 0.08 })
	panel(DARK, 0, 1.5, { 0.54, 0.74 }, { nose - 0.01, nose })
	panel(trim, 0, 0.5, { 0.52, 0.64 }, { tail, tail + 0.01 })
	if car.style == "hatch" then
		panel(trim, 0, 1.6, { ROOF + 0.04, ROOF + 0.16 }, { style.crown + 0.05, tail }, "wedge")
	else
		panel(trim, 0, WIDTH, { WAIST, WAIST + 0.13 }, { tail - 0.3, tail }, "wedge")
	end

	for _, hub in Bodywork.HUBS do
		panel(paint, hub.x, 0.3, { 0.72, 0.8 }, { hub.z - 0.45, hub.z + 0.45 })
		panel(trim, hub.x, 0.3, { 0.16, 0.72 }, { hub.z + 0.43, hub.z + 0.45 })
	end
	for side = -1, 1, 2 do
		panel(color(1, 0.08, 0.04), side * 0.6, 0.36, { 0.68, 0.82 }, { tail, tail + 0.02 }).emission = 0.7
		panel(trim, side * 0.82, 0.18, { 0.96, 1.07 }, { style.scuttle + 0.25, style.scuttle + 0.32 })
		for _, x in { 0.18, 0.6 } do
			local lamp = panel(
				color(1, 0.95, 0.75),
				side * x,
				0.12,
				{ 0.52, 0.76 },
				{ nose - 0.14, nose + 0.1 },
				"cylinder"
			)
			lamp.cframe *= cframe.angles(0, math.pi / 2, 0)
			lamp.emission = 0.7
		end
	end
	return body
end

return Bodywork
