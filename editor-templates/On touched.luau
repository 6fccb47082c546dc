--!strict
-- Flashes the part that this Script is in when something touches it.

local FLASH_SECONDS = 0.6 -- How long the flash takes to fade. 0.1..3

local part = script.parent :: Part
assert(part:isA("Part"), "put this Script inside a part")
local restingColor = part.color

part.touched:connect(function(other: Part)
	local player = game.players:playerOf(other.parent)
	print(`{if player then player.name else other.name} touched {part.name}`)
	part.color = color(1, 0.9, 0.2)
	part:tween({ color = restingColor }, { time = FLASH_SECONDS })
end)
