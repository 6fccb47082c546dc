--!strict
-- Puts the part that this Script is in on a spring, which gives when something lands on it.

local FREQUENCY = 9 -- How fast it swings, in radians a second. 1..30
local DAMPING = 0.2 -- Below 1 it swings, and above 1 it creeps back. 0..2
local KICK = 6 -- Metres a second that a touch sends it down at. 0..20

local Spring = require("@skidpad/Spring")

local part = script.parent :: Part
assert(part:isA("Part"), "put this Script inside a part")
-- From here on the spring moves it, and not physics.
part.anchored = true
local follower = Spring.fromFrequency(FREQUENCY, DAMPING):follow(part.position)

part.touched:connect(function()
	if follower.velocity.magnitude < KICK / 4 then
		follower:impulse(vec3(0, -KICK, 0))
	end
end)

game.stepped:connect(function(dt: number)
	part.position = follower:step(dt)
end)
