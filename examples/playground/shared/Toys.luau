--!strict
-- Three toys to jump on, one for each of the spring modules.

local THROW = 13 -- Metres a second that the trampoline throws a player up at. 5..30

local Elastic = require("@skidpad/Elastic")
local Kit = require("./Kit")
local Spring = require("@skidpad/Spring")
local StepSpring = require("@skidpad/StepSpring")

local Toys = {}

-- The characters whose feet are within `radius` of a spot, and about level with it.
local function standingAt(spot: Vector3, radius: number): { Character }
	local found = {}
	for _, player in game.players:list() do
		local character = player.character
		local offset = character and character.position - spot
		if character and offset and offset:flat().magnitude < radius and math.abs(offset.y) < 0.5 then
			table.insert(found, character)
		end
	end
	return found
end

function Toys.trampoline(parent: Instance, foot: Vector3)
	local toy = Kit.model(parent, "Trampoline", cframe(foot))
	Kit.post(toy, "Frame", 4, 0.25, vec3(), Kit.NAVY)
	local mat = Kit.post(toy, "Mat", 3.3, 0.4, vec3(), { color = color(1, 0.25, 0.6), emission = 0.5 })
	mat.collides = false
	local bounce = Spring.fromFrequency(18, 0.12):follow(mat.position)
	game.stepped:connect(function(dt: number)
		for _, character in standingAt(foot, 1.6) do
			character.velocity = character.velocity:flat() + vec3(0, THROW, 0)
			bounce.velocity = vec3(0, 5, 0)
		end
		mat.position = bounce:step(dt)
	end)
end

function Toys.jelly(parent: Instance, foot: Vector3)
	local toy = Kit.model(parent, "Jelly", cframe(foot))
	Kit.post(toy, "Dish", 4.4, 0.15, vec3(), Kit.CHROME)
	local grape: Kit.Finish = { color = color(0.65, 0.25, 0.95, 0.7), roughness = 0.1, emission = 0.2 }
	local tiers: { Part }, rests: { Vector3 } = {}, {}
	local leans: { typeof(Elastic.new(vec3(), 1, 1)) } = {}
	for tier = 1, 4 do
		tiers[tier] = Kit.post(toy, "Tier", 4 - tier * 0.6, 0.7, vec3(0, tier * 0.7 - 0.55, 0), grape)
		tiers[tier].collides = false
		rests[tier], leans[tier] = tiers[tier].position, Elastic.new(vec3(), 0.08, 0.88)
	end
	game.stepped:connect(function()
		local push = vec3(math.sin(clock() * 4), 0, math.cos(clock() * 3)) * 0.05
		for _, character in standingAt(foot, 2) do
			push += character.velocity:flat():clampMagnitude(6) * 0.04
		end
		-- Each tier chases the one under it, so a wobble grows on its way up.
		for tier, lean in leans do
			lean.target = push
			push = lean:step()
			tiers[tier].position = rests[tier] + push * tier / 4
		end
	end)
end

function Toys.steppingStones(parent: Instance, foot: Vector3)
	local toy = Kit.model(parent, "SteppingStones", cframe(foot))
	for step, finish in { Kit.YELLOW, Kit.TEAL, Kit.RED, Kit.WHITE } do
		local base, rest = vec3(0, 0, (1 - step) * 3), step * 0.9
		local plate = Kit.post(toy, "Base", 1.2, 0.1, base, Kit.CHROME)
		local stone = Kit.post(toy, "Stone", 2.4, 0.25, base + vec3(0, rest, 0), finish)
		toy:add("SpringConstraint", { attachment0 = plate:add("Attachment"), attachment1 = stone:add("Attachment") })
		local height = StepSpring.new(rest)
		height.Tension, height.Dampening = 0.02, 0.06
		game.stepped:connect(function(dt: number)
			local isLoaded = #standingAt(stone.position, 1.4) > 0
			height.Target = rest + (if isLoaded then -0.4 else math.sin(clock() * 2 - step) * 0.15)
			stone.position = foot + base + vec3(0, height:Update(dt), 0)
		end)
	end
end

return Toys
