--!strict
-- Shows how far the car is sliding, and how hard it is cornering.

local player = assert(game.players:me())
local label: TextLabel = player:add("ScreenGui", { name = "Slide" }):add("TextLabel", {
	position = udim2(0.5, 0, 0, 60),
	size = udim2(0, 250, 0, 40),
	anchorPoint = Vector2.new(0.5, 0),
	cornerRadius = 10,
	textSize = 22,
	backgroundTransparency = 0.4,
	visible = false,
})

local last: Vector3?, sideways = nil, 0
game.rewound:connect(function()
	last = nil
end)
game.stepped:connect(function(dt: number)
	local character = player.character
	local humanoid = character and character.humanoid
	local seat = humanoid and humanoid.SeatPart
	local velocity = if seat then seat.velocity * vec3(1, 0, 1) else vec3()
	label.visible = velocity.magnitude > 5
	if seat and label.visible then
		local across = math.abs((velocity - (last or velocity)):cross(velocity.unit).y) / dt / game.gravity
		sideways = math.lerp(sideways, across, 0.1)
		local slide = math.deg(velocity:angleTo(seat.worldCframe.lookVector * vec3(1, 0, 1)))
		label.text = string.format("slide %.0f°      %.1f g", math.min(slide, 180 - slide), sideways)
	end
	last = velocity
end)
