--!strict
-- One player's attempt at the stage, from the menu to the finish. It is plain data, so it can outlast a reload.

local Cars = require("@shared/Cars")
local Garage = require("./Garage")
local Ghost = require("./Ghost")
local Records = require("./Records")
local Report = require("@shared/Report")
local Stage = require("./Stage")

local COUNTDOWN = 3
local FLASHBACKS, FLASHBACK_SECONDS = 3, 4
-- A car is lost when it is on its side, stuck off the road, or this many metres from its last place on the road, which
-- rules out short cuts too. After some seconds it is put back there.
local LOST_METRES, LOST_SECONDS = 24, 2.5

export type Run = {
	player: Player,
	choice: number,
	phase: Report.Phase,
	folder: Folder,
	seat: VehicleSeat,
	time: number,
	distance: number,
	lostFor: number,
	flashbacks: number,
	place: number,
	splits: { number },
	poses: { CFrame },
	best: Records.Best?,
	ghost: Model?,
	bestTimes: { Report.Entry },
}

local Run = {}

-- Puts a new car on the start line.
function Run.new(stage: Stage.Stage, player: Player, choice: number, phase: Report.Phase): Run
	local folder: Folder = assert(world:find("Crews")):add("Folder", { name = player.name })
	local distance = stage.start - 3
	local seat = Garage.build(folder, Cars[choice], stage.road:frameAt(distance), "crews")
	-- The keys do nothing on autopilot, so they can work the menu, and nobody can jump the start.
	seat.autopilot = true
	return {
		player = player,
		choice = choice,
		phase = phase,
		folder = folder,
		seat = seat,
		time = -COUNTDOWN,
		distance = distance,
		lostFor = 0,
		flashbacks = if game.canRewind then FLASHBACKS else 0,
		place = 1,
		splits = {},
		poses = {},
		best = Records.bestOf(player.name),
		bestTimes = if phase == "menu" then Records.bestTimes() else {},
	}
end

local function follow(run: Run, stage: Stage.Stage, dt: number)
	local pose = Garage.poseOf(run.seat)
	local along, across = stage.road:nearest(pose.position)
	local isNear = vec3(along - run.distance, 0, across).magnitude < LOST_METRES
	local isStuck = math.abs(across) > stage.road.width / 2 and run.seat.velocity.magnitude < 1.5
	if isNear and not isStuck and pose.upVector.y > 0.3 then
		run.distance, run.lostFor = along, 0
	else
		run.lostFor += dt
	end
	if run.lostFor > LOST_SECONDS then
		Garage.setDown(run.seat, stage.road:frameAt(run.distance))
		run.lostFor = 0
	end
	Ghost.record(run.poses, run.time, pose)
end

local function drive(run: Run, stage: Stage.Stage, dt: number)
	local before = run.distance
	follow(run, stage, dt)
	local line = stage.splits[#run.splits + 1]
	if run.distance >= line then
		-- The line was crossed part of the way through the tick.
		local late = math.clamp(math.inverseLerp(run.distance, before, line), 0, 1) * dt
		table.insert(run.splits, run.time - late)
	end
	if #run.splits == #stage.splits then
		run.phase, run.time = "finished", run.splits[#run.splits]
		local key = Records.save(run.player.name, { choice = run.choice, splits = run.splits, poses = run.poses })
		run.bestTimes = Records.bestTimes(key)
	end
end

local function pullUp(seat: VehicleSeat, road: Road)
	local frame = seat.worldCframe
	local ahead = frame:pointToObjectSpace(road:frameAt(road:nearest(frame.position) + 20).position)
	seat.autopilot, seat.steer = true, math.clamp(ahead.x / 6, -1, 1)
	-- The brake is let off near a standstill, where it would select reverse.
	seat.throttle = if seat.velocity:dot(frame.lookVector) > 1 then -0.7 else 0
end

local function moveGhost(run: Run)
	local best = run.best
	if best and run.phase == "driving" then
		local ghost = run.ghost or Ghost.build(run.folder, Cars[best.choice] or Cars[1])
		ghost:pivotTo(Ghost.poseAt(best.poses, run.time))
		run.ghost = ghost
	elseif run.ghost then
		run.ghost:destroy()
		run.ghost = nil
	end
end

function Run.step(run: Run, stage: Stage.Stage, dt: number)
	local character, seat = run.player.character, run.seat
	if character and not seat.occupant then
		seat:sit(character.humanoid)
	end
	if run.phase == "countdown" or run.phase == "driving" then
		run.time += dt
	end
	if run.phase == "countdown" and run.time >= 0 then
		run.phase, seat.autopilot = "driving", false
	elseif run.phase == "driving" then
		drive(run, stage, dt)
	elseif run.phase == "finished" then
		pullUp(seat, stage.road)
	end
	moveGhost(run)
end

function Run.flashBack(run: Run)
	if run.phase == "driving" and run.flashbacks > 0 and game.canRewind then
		run.flashbacks -= 1
		game:rewind(math.min(FLASHBACK_SECONDS, run.time))
	end
end

-- A rewind moves the cars, but no Luau variable, so the clock and the splits are taken back here.
function Run.rewound(run: Run, stage: Stage.Stage, seconds: number)
	if run.phase ~= "driving" then
		return
	end
	run.time, run.lostFor = math.max(run.time - seconds, 0), 0
	-- A car that was lost then has not earned the road that it was nearest to.
	run.distance = math.min(run.distance, (stage.road:nearest(run.seat.position)))
	while #run.splits > 0 and run.splits[#run.splits] > run.time do
		table.remove(run.splits)
	end
end

return Run
