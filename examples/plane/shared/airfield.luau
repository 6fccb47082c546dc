--!strict
-- Builds a runway that leads from the origin towards -Z, with its markings and a tower.

local LENGTH, WIDTH, START = 320, 24, 20
local TARMAC, WHITE = color(0.3, 0.31, 0.33), color(0.92, 0.92, 0.88)
local RED, GLASS, LAMP = color(0.8, 0.2, 0.15), color(0.25, 0.45, 0.6), color(1, 0.85, 0.3)

local function buildAirfield(): Model
	local airfield: Model = world:add("Model", { name = "Airfield" })
	local function block(name: string, size: Vector3, position: Vector3, paint: Color): Part
		return airfield:add("Part", { name = name, size = size, position = position, color = paint })
	end
	local function marking(width: number, length: number, x: number, z: number)
		block("Marking", vec3(width, 0.02, length), vec3(x, 0, z), WHITE).collides = false
	end

	local middle = START - LENGTH / 2
	block("Runway", vec3(WIDTH, 2, LENGTH), vec3(0, -1, middle), TARMAC)
	for z = START - 30, START - LENGTH + 30, -20 do
		marking(0.5, 10, 0, z)
	end
	for _, side in { -1, 1 } do
		marking(0.4, LENGTH, side * (WIDTH / 2 - 0.6), middle)
		for bar = 1, 4 do
			marking(1.1, 10, side * bar * 2.2, START - 7)
			marking(1.1, 10, side * bar * 2.2, START - LENGTH + 7)
		end
		for z = START, START - LENGTH, -20 do
			block("Light", vec3(0.3, 0.4, 0.3), vec3(side * (WIDTH / 2 + 1), 0.2, z), LAMP).collides = false
		end
	end

	block("Clubhouse", vec3(7, 4, 18), vec3(34, 2, -12), WHITE)
	block("Roof", vec3(7.8, 0.4, 19), vec3(34, 4.2, -12), RED)
	block("Windows", vec3(7.1, 1.2, 15), vec3(34, 2.2, -12), GLASS)
	block("Tower", vec3(4, 10, 4), vec3(34, 5, -24), WHITE)
	block("Lookout", vec3(5.5, 2.2, 5.5), vec3(34, 11.1, -24), GLASS)
	block("Roof", vec3(6.5, 0.4, 6.5), vec3(34, 12.4, -24), RED)
	return airfield
end

return buildAirfield
