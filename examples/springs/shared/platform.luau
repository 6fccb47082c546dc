--!strict
-- Builds a platform that bobs on a StepSpring, and sags under whoever stands on it.

local TENSION = 0.005 -- More bobs faster. 0.001..0.05
local DAMPENING = 0.015 -- More comes to rest sooner. 0..0.3
local NUDGE = 0.03 -- Metres a frame that keep it bobbing, given every three seconds. 0..0.1
local SAG = 0.35 -- Metres that it sinks under a player. 0..1

local Props = require("./Props")
local StepSpring = require("@skidpad/StepSpring")

local WIDTH, HEIGHT = 4, 1.7
local TEAL = color(0.1, 0.62, 0.66)

local function isStoodOn(deck: Part): boolean
	for _, part in world:partsInBox(deck.worldCframe * cframe(0, 0.5, 0), vec3(WIDTH, 0.6, WIDTH)) do
		if game.players:playerOf(part.parent) then
			return true
		end
	end
	return false
end

local function buildPlatform(at: Vector3)
	local toy: Model = world:add("Model", { name = "Platform", position = at })
	local base = Props.block(toy, "Base", vec3(WIDTH, 0.15, WIDTH), vec3(0, 0.075, 0), Props.STEEL)
	local deck = Props.block(toy, "Deck", vec3(WIDTH, 0.3, WIDTH), vec3(0, HEIGHT, 0), TEAL)
	for _, corner in { vec3(-1, 0, -1), vec3(1, 0, -1), vec3(-1, 0, 1), vec3(1, 0, 1) } do
		local foot = at + corner * 1.6
		Props.coil(base, foot, deck, foot + vec3(0, HEIGHT, 0))
	end
	for step = 1, 4 do
		local height, z = step * 0.48, WIDTH / 2 + 3.25 - step * 0.7
		Props.block(toy, "Step", vec3(1.6, height, 0.7), vec3(-1.2, height / 2, z), Props.WHITE)
	end

	local height = StepSpring.new(HEIGHT)
	height.Tension, height.Dampening = TENSION, DAMPENING
	height:Impulse(NUDGE)
	task.every(3, function()
		height:Impulse(NUDGE)
	end)
	game.stepped:connect(function(dt: number)
		height.Target = if isStoodOn(deck) then HEIGHT - SAG else HEIGHT
		deck.position = at + vec3(0, math.clamp(height:Update(dt), 0.3, 2 * HEIGHT), 0)
	end)
end

return buildPlatform
