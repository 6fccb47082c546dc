--!strict
-- An elastic ball. It chases the pointer around its panel; drag it anywhere and let go, and it springs back.

local PULL = 0.1 -- More follows more tightly. 0.01..0.5
local KEEP = 0.88 -- The share of its speed that each tick keeps. More swings for longer. 0.5..0.98

local Elastic = require("@skidpad/Elastic")

local RADIUS, BEADS = 18, 6
local ORANGE, YELLOW, GREY = color(1, 0.5, 0.08), color(1, 0.85, 0.3), color(0.75, 0.78, 0.82)

-- The ball keeps to a panel, since one that was always under the pointer would block the camera's drags.
local gui: ScreenGui = assert(game.players:me()):add("ScreenGui", { name = "ElasticBall" })
local panel: Frame = gui:add("Frame", {
	name = "Panel",
	position = udim2(0, 16, 1, -64),
	size = udim2(0, 220, 0, 160),
	anchorPoint = Vector2.new(0, 1),
	backgroundTransparency = 0.25,
})
panel:add("TextLabel", {
	text = "Drag the ball and let go",
	position = udim2(0, 0, 1, -26),
	size = udim2(1, 0, 0, 22),
	textSize = 14,
	backgroundTransparency = 1,
})

local function addDot(name: string, radius: number, fill: Color): Frame
	return panel:add("Frame", {
		name = name,
		size = udim2(0, 2 * radius, 0, 2 * radius),
		anchorPoint = Vector2.new(0.5, 0.5),
		cornerRadius = radius,
		backgroundColor = fill,
	})
end

-- Elastic takes Vector3s, so points are kept in those, measured from the middle of the panel.
local function place(dot: Frame, at: Vector3)
	dot.position = udim2(0.5, math.round(at.x), 0.5, math.round(at.y))
end

local function pointer(): Vector3
	local corner, size = panel.absolutePosition, panel.absoluteSize
	return vec3(input.mouseX - corner.x - size.x / 2, input.mouseY - corner.y - size.y / 2, 0)
end

local function isInPanel(at: Vector3): boolean
	return math.abs(at.x) < panel.absoluteSize.x / 2 and math.abs(at.y) < panel.absoluteSize.y / 2
end

local band: { Frame } = {}
for index = 1, BEADS do
	band[index] = addDot("Bead", 2, GREY)
end
local ball = addDot("Ball", RADIUS, ORANGE)
local elastic = Elastic.new(Vector3.zero, PULL, KEEP)
local grip = Vector3.zero

input.inputBegan:connect(function(name: string)
	if name == "mouse1" and pointer():distance(elastic.position) <= RADIUS then
		grip = elastic.position - pointer()
		elastic:hold(elastic.position)
	end
end)
input.inputEnded:connect(function(name: string)
	if name == "mouse1" then
		elastic:release()
	end
end)

-- After a throw the ball stays tied to the middle until the pointer moves on, or it would have nowhere to spring to.
local droppedAt: Vector3? = nil
game.renderStepped:connect(function()
	local at = pointer()
	if elastic.isHeld then
		elastic:hold(at + grip)
		droppedAt = at
	elseif droppedAt and at:distance(droppedAt) > 2 * RADIUS then
		droppedAt = nil
	end
	elastic.target = if isInPanel(at) and not droppedAt then at else Vector3.zero

	place(ball, elastic:step())
	ball.backgroundColor = if elastic.isHeld then YELLOW else ORANGE
	for index, bead in band do
		place(bead, elastic.target:lerp(elastic.position, (index - 1) / BEADS))
	end
end)
