--!strict
-- Makes a car's body from its outline as seen from the side. None of it has any mass.

export type Shape = {
	paint: Color,
	width: number,
	-- The z of the front and rear axles.
	axles: { number },
	tyre: { radius: number, width: number },
	-- Pairs of z and height from the nose to the tail: of the flanks, and of what is between them if that differs.
	outline: { { number } },
	deck: { { number } }?,
	-- The z of the windscreen's foot and top, and of the rear window's top and foot.
	cabin: { z: { number }, roof: number, width: number? },
	wing: { z: number, height: number, span: number },
}
type Attach = (class: string, properties: { [string]: any }) -> any

local FLOOR = 16 / 100
local BLACK, GLASS = color(0.04, 0.04, 0.05), color(0.05, 0.08, 0.11)
local BACKWARDS = cframe.angles(0, math.pi, 0)

local Bodywork = {}

local function heightAt(outline: { { number } }, z: number): number
	for index = 2, #outline do
		local from, to = outline[index - 1], outline[index]
		if z <= to[1] then
			return math.lerp(from[2], to[2], (z - from[1]) / (to[1] - from[1]))
		end
	end
	return outline[#outline][2]
end

function Bodywork.build(shape: Shape, attach: Attach)
	local function panel(name: string, size: Vector3, frame: CFrame, tint: Color, form: string?): Part
		return attach("Part", {
			name = name,
			shape = form or "block",
			size = size,
			cframe = frame,
			color = tint,
			roughness = 0.3,
			friction = 0.2,
			transparency = if tint == GLASS then 0.2 else 0,
		})
	end

	-- Fills the space under an outline from one z to another, with blocks and wedges.
	local function fill(
		outline: { { number } },
		x: number,
		width: number,
		from: number,
		to: number,
		bottom: number,
		tint: Color
	)
		for index = 2, #outline do
			local near, far = math.max(outline[index - 1][1], from), math.min(outline[index][1], to)
			if far - near < 0.01 then
				continue
			end
			local first, last = heightAt(outline, near), heightAt(outline, far)
			local low, rise, z = math.min(first, last), math.abs(last - first), (near + far) / 2
			if low - bottom > 0.005 then
				panel("Panel", vec3(width, low - bottom, far - near), cframe(x, (low + bottom) / 2, z), tint)
			end
			if rise > 0.005 then
				local frame = cframe(x, low + rise / 2, z) * (if last < first then BACKWARDS else cframe.identity)
				panel("Panel", vec3(width, rise, far - near), frame, tint, "wedge")
			end
		end
	end

	local outline, deck, paint, cabin = shape.outline, shape.deck or shape.outline, shape.paint, shape.cabin
	local nose, tail, arch = outline[1][1], outline[#outline][1], shape.tyre.radius + 0.07
	local flank = shape.tyre.width + 0.08
	fill(deck, 0, shape.width - 2 * flank, nose, tail, FLOOR, paint)

	local belt = math.min(heightAt(deck, cabin.z[1]), heightAt(deck, cabin.z[4]))
	local glass = { { cabin.z[1], belt }, { cabin.z[2], cabin.roof }, { cabin.z[3], cabin.roof }, { cabin.z[4], belt } }
	local cabinWidth = cabin.width or shape.width - 0.32
	fill(glass, 0, cabinWidth, cabin.z[1], cabin.z[4], belt, GLASS)
	local roofSize = vec3(cabinWidth + 0.04, 0.05, cabin.z[3] - cabin.z[2] + 0.04)
	panel("Roof", roofSize, cframe(0, cabin.roof, (cabin.z[2] + cabin.z[3]) / 2), paint)

	local wing = shape.wing
	panel("Wing", vec3(wing.span, 0.05, 0.34), cframe(0, wing.height, wing.z), BLACK, "wedge")
	panel("Splitter", vec3(shape.width + 0.02, 0.07, 0.4), cframe(0, FLOOR + 0.01, nose + 0.15), BLACK)
	panel("Diffuser", vec3(shape.width + 0.02, 0.2, 0.2), cframe(0, FLOOR + 0.09, tail - 0.07), BLACK)
	local grille = (deck[1][2] - FLOOR) / 2
	panel("Grille", vec3(0.45 * shape.width, grille, 0.02), cframe(0, FLOOR + 1.1 * grille, nose), BLACK)

	for _, side in { -1, 1 } do
		local x, start = side * (shape.width - flank) / 2, nose
		for _, z in shape.axles do
			fill(outline, x, flank, start, z - arch, FLOOR, paint)
			fill(outline, x, flank, z - arch, z + arch, shape.tyre.radius + arch, paint)
			-- Wedges round off the corners of the arch, and a dark liner is behind the wheel.
			for _, along in { -1, 1 } do
				local corner = cframe(x, shape.tyre.radius + 0.7 * arch, z + along * 0.7 * arch)
				local turn = cframe.angles(0, if along < 0 then math.pi else 0, math.pi)
				panel("Arch", vec3(flank, 0.6 * arch, 0.6 * arch), corner * turn, paint, "wedge")
			end
			local liner = math.min(shape.tyre.radius + arch, heightAt(deck, z - arch)) - FLOOR
			panel("Liner", vec3(0.02, liner, 2 * arch), cframe(x - side * flank / 2, FLOOR + liner / 2, z), BLACK)
			start = z + arch
		end
		fill(outline, x, flank, start, tail, FLOOR, paint)

		for _, ends in
			{
				{ glass[1], glass[2] },
				{ glass[4], glass[3] },
				{ { cabin.z[3] - 0.5, belt }, { cabin.z[3] - 0.4, cabin.roof } },
			}
		do
			local foot, top =
				vec3(side * cabinWidth / 2, ends[1][2], ends[1][1]), vec3(side * cabinWidth / 2, ends[2][2], ends[2][1])
			panel("Pillar", vec3(0.06, 0.06, foot:distance(top)), cframe(foot:lerp(top, 0.5), top), paint)
		end
		local strut = wing.height - heightAt(deck, wing.z)
		if wing.z > cabin.z[4] then
			panel(
				"Strut",
				vec3(0.03, strut, 0.14),
				cframe(side * 0.25 * wing.span, wing.height - strut / 2, wing.z),
				BLACK
			)
			panel("Endplate", vec3(0.02, 0.18, 0.4), cframe(side * wing.span / 2, wing.height, wing.z), paint)
		end
		local lampX, lampSize = side * (shape.width / 2 - 0.24), vec3(0.36, 0.1, 0.03)
		panel("Headlamp", lampSize, cframe(lampX, outline[1][2] - 0.06, nose), color(1, 0.96, 0.82)).emission = 0.6
		panel("TailLamp", lampSize, cframe(lampX, outline[#outline][2] - 0.13, tail), color(1, 0.06, 0.03)).emission =
			0.6
	end
end

return Bodywork
