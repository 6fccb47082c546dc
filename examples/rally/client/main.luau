--!strict
-- Shows the server's reports, sends it the player's commands, and circles the car while a menu is open.

local Hud = require("./Hud")
local Menus = require("./Menus")
local Report = require("@shared/Report")
local RevCounter = require("./RevCounter")

local CONTROLS: { [string]: string } = { flashback = "f, buttonY", menu = "m, dpadUp" }

local remote: Remote = game:waitForChild("Rally")
local player = assert(game.players:me())
local latest: Report.Report? = nil

local function send(command: string, choice: number?)
	remote:fireServer(command, choice)
end

local hud: ScreenGui = player:add("ScreenGui", { name = "Hud", enabled = false })
local menus: ScreenGui = player:add("ScreenGui", { name = "Menus", enabled = false })
local showHud, showRevs, showMenus = Hud.build(hud), RevCounter.build(hud), Menus.build(menus, send)
camera.showsReadouts = false

for command, keys in CONTROLS do
	local action: InputAction = hud:add("InputAction", { name = command, keys = keys })
	action.began:connect(function()
		if hud.enabled then
			send(command)
		end
	end)
end

remote.onClient:connect(function(report: Report.Report)
	local isInMenu = report.phase == "menu" or report.phase == "finished"
	latest, hud.enabled, menus.enabled = report, not isInMenu, isInMenu
	if isInMenu then
		showMenus(report)
	else
		showHud(report)
	end
	if isInMenu ~= (camera.mode == "scriptable") then
		camera.mode = if isInMenu then "scriptable" else "thirdPerson"
	end
end)

game.renderStepped:connect(function()
	local car = latest and latest.car
	if not car or not car.parent then
		return
	end
	if hud.enabled then
		showRevs(car)
	else
		local pose = car:getPivot()
		local eye = pose * cframe.angles(0, 2.2 + 0.3 * math.sin(clock() / 4), 0) * vec3(0, 1.1, 6.5)
		-- It looks to the left of the car, where the menu is.
		camera.cframe = cframe(eye, pose.position + vec3(0, 0.7, 0)) * cframe.angles(0, 0.16, 0)
	end
end)
