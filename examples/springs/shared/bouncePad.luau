--!strict
-- Builds a pad that throws players into the air. Its cushion recoils on a Spring, and a tween lifts its halo.

local HEIGHT = 6 -- Metres that it throws a player. 1..30
local RECOIL = 6 -- Metres a second that the cushion is knocked down at. 0..12

local Props = require("./Props")
local Spring = require("@skidpad/Spring")

local PINK = color(0.95, 0.25, 0.45)

local function buildBouncePad(at: Vector3)
	local toy: Model = world:add("Model", { name = "BouncePad", position = at })
	Props.disc(toy, "Rim", 3.4, 0.2, vec3(0, 0.1, 0), Props.STEEL)
	local cushion = Props.disc(toy, "Cushion", 2.9, 0.3, vec3(0, 0.3, 0), PINK)
	local halo = Props.disc(toy, "Halo", 2.9, 0.02, vec3(0, 0.47, 0), PINK)
	cushion.collides, halo.collides, halo.transparency = false, false, 0.3
	halo:tween(
		{ position = at + vec3(0, 2, 0), size = vec3(0.02, 1, 1), transparency = 1 },
		{ time = 1.2, easing = "sine", direction = "in", repeats = -1 }
	)

	local recoil = Spring.fromFrequency(22, 0.15):follow(cushion.position)
	game.stepped:connect(function(dt: number)
		cushion.position = recoil:step(dt)
	end)

	-- The cushion is no trigger, because its recoil would catch the player again.
	local trigger = Props.disc(toy, "Trigger", 2.2, 0.3, vec3(0, 0.3, 0), PINK)
	trigger.collides, trigger.transparency = false, 1
	trigger.touched:connect(function(part: Part)
		local player = game.players:playerOf(part.parent)
		local character = player and player.character
		if character then
			character.velocity = character.velocity:flat() + vec3(0, math.sqrt(2 * game.gravity * HEIGHT), 0)
			recoil:impulse(vec3(0, -RECOIL, 0))
		end
	end)
end

return buildBouncePad
