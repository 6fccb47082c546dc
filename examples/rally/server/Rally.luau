--!strict
-- Gives each player a Run, does what their menus ask, and tells them how it is going.

local Cars = require("@shared/Cars")
local PaceNotes = require("./PaceNotes")
local Report = require("@shared/Report")
local Rivals = require("./Rivals")
local Run = require("./Run")
local Stage = require("./Stage")

-- Cars are made in handlers and remembered here, so a reload in mid-stage leaves them alone.
game.persist.runs = game.persist.runs or {}
local runs: { [Player]: Run.Run } = game.persist.runs

local Rally = {}

local function isAnyoneIn(phase: Report.Phase): boolean
	for _, run in runs do
		if run.phase == phase then
			return true
		end
	end
	return false
end

local function retire(player: Player)
	if runs[player] then
		runs[player].folder:destroy()
		runs[player] = nil
	end
end

local function obey(stage: Stage.Stage, run: Run.Run, command: string, choice: number?)
	local player = run.player
	if command == "flashback" then
		Run.flashBack(run)
	elseif command == "menu" or command == "start" then
		retire(player)
		if command == "start" and not isAnyoneIn("driving") then
			Rivals.lineUp(stage)
		end
		local chosen = if choice and Cars[choice] then choice else run.choice
		runs[player] = Run.new(stage, player, chosen, if command == "start" then "countdown" else "menu")
	end
end

local function report(stage: Stage.Stage, run: Run.Run, notes: { Report.Note }, rivals: { number }): Report.Report
	local progress = Stage.progress(stage, run.distance)
	if run.phase ~= "finished" then
		run.place = 1
		for _, share in rivals do
			run.place += if share > progress then 1 else 0
		end
	end
	return {
		phase = run.phase,
		choice = run.choice,
		car = run.seat.parent :: Model,
		time = run.time,
		progress = progress,
		rivals = rivals,
		place = run.place,
		splits = run.splits,
		bestSplits = if run.best then run.best.splits else {},
		notes = PaceNotes.due(notes, run.distance),
		flashbacks = run.flashbacks,
		isLost = run.lostFor > 0.5,
		bestTimes = run.bestTimes,
	}
end

function Rally.open(stage: Stage.Stage, rivalPace: number)
	local notes = PaceNotes.write(stage)
	world:add("Folder", { name = "Crews" })
	-- Players share one start line, so their cars pass through each other.
	game:add("CollisionGroup", { name = "crews", ignores = "crews" })
	world:add("SpawnLocation", { cframe = stage.road:frameAt(10), transparency = 1, collides = false })

	local remote: Remote = game:add("Remote", { name = "Rally", accepts = "string, number?" })
	remote.onServerPlayer:connect(function(player: Player, command: string, choice: number?)
		if runs[player] then
			obey(stage, runs[player], command, choice)
		end
	end)
	game.players.leaving:connect(retire)
	game.rewound:connect(function(seconds: number)
		for _, run in runs do
			Run.rewound(run, stage, seconds)
		end
	end)

	game.stepped:connect(function(dt: number)
		for _, player in game.players:list() do
			runs[player] = runs[player] or Run.new(stage, player, 1, "menu")
			Run.step(runs[player], stage, dt)
		end
		local rivals = Rivals.progress(stage)
		-- With nobody competing, the rivals do the stage over and over.
		if math.min(math.huge, table.unpack(rivals)) > 1 and not (isAnyoneIn("driving") or isAnyoneIn("finished")) then
			Rivals.lineUp(stage)
		elseif not isAnyoneIn("countdown") then
			Rivals.drive(stage, rivalPace)
		end
		if game.tick % 2 == 0 then
			for player, run in runs do
				remote:fireClient(player, report(stage, run, notes, rivals))
			end
		end
	end)
end

return Rally
