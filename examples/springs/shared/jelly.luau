--!strict
-- Builds a jelly whose scale wobbles on an Elastic. It is squashed while a player is in it, and now and then anyway.

local PULL = 0.04 -- More wobbles faster. 0.005..0.5
local KEEP = 0.965 -- The share of its speed that each tick keeps. Less stops sooner. 0.5..1
local SQUASH = 0.6 -- The share of its height that is left when it is squashed. 0.3..1

local Elastic = require("@skidpad/Elastic")
local Props = require("./Props")

local SIZE, PLATE = 2.4, 0.16
local ORANGE, CHERRY = color(1, 0.5, 0.08, 0.85), color(0.8, 0.05, 0.12)

local function isEntered(at: Vector3): boolean
	for _, player in game.players:list() do
		if player.character and player.character.position:distance(at) < SIZE * 0.7 then
			return true
		end
	end
	return false
end

local function buildJelly(at: Vector3)
	local toy: Model = world:add("Model", { name = "Jelly", position = at })
	Props.disc(toy, "Plate", 4.4, PLATE, vec3(0, PLATE / 2, 0), Props.WHITE)
	local body = Props.block(toy, "Body", vec3(SIZE, SIZE, SIZE), vec3(0, PLATE + SIZE / 2, 0), ORANGE)
	local cherry = Props.block(toy, "Cherry", vec3(0.6, 0.6, 0.6), vec3(0, PLATE + SIZE + 0.2, 0), CHERRY)
	body.collides, cherry.collides, cherry.shape = false, false, "ball"

	local scale = Elastic.new(1, PULL, KEEP)
	scale.dampFirst = true
	game.stepped:connect(function()
		if isEntered(at) or clock() % 4 < 0.3 then
			scale:hold(math.approach(scale.position, SQUASH, 0.05))
		else
			scale:release()
		end
		-- It spreads as it flattens, so its volume stays the same.
		local tall = math.max(scale:step(), 0.1)
		local wide = 1 / math.sqrt(tall)
		body.size = vec3(wide, tall, wide) * SIZE
		body.position = at + vec3(0, PLATE + tall * SIZE / 2, 0)
		cherry.position = at + vec3(0, PLATE + tall * SIZE + 0.2, 0)
	end)
end

return buildJelly
