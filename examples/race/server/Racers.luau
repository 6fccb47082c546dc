--!strict
-- Gives each player a car and a place on the grid, and moves cars that have to be put somewhere.

local Track = require("@shared/Track")
local buildCar = require("@shared/car")

export type Racer = {
	player: Player,
	slot: number,
	paint: Color,
	car: Model,
	seat: VehicleSeat,
	-- Gates so far, over all laps.
	passed: number,
	-- Where the seat was a tick ago, or nil after a teleport, which must not count as driving.
	previous: Vector3?,
	time: number?,
}

-- stylua: ignore
local PAINTS = {
	color(0.9, 0.12, 0.1), color(0.1, 0.45, 0.95), color(1, 0.78, 0.1), color(0.1, 0.75, 0.4),
	color(0.62, 0.3, 0.9), color(1, 0.48, 0.08), color(0.1, 0.8, 0.85), color(1, 0.45, 0.7),
}
-- From the ground to a little above where a car's pivot rests.
local LIFT = cframe(0, 0.45, 0)

-- Kept over a reload, so that a save in mid-race costs nobody their laps.
game.persist.racers = game.persist.racers or {}
local list: { Racer } = game.persist.racers

local Racers = { list = list }

function Racers.find(player: Player?): Racer?
	for _, racer in list do
		if racer.player == player then
			return racer
		end
	end
	return nil
end

local function freeSlot(): number
	local taken, slot = {}, 1
	for _, racer in list do
		taken[racer.slot] = true
	end
	while taken[slot] do
		slot += 1
	end
	return slot
end

-- A reload calls this again for everyone. Building the same car on the same slot leaves it wherever it has got to.
function Racers.add(player: Player, cars: Instance)
	local known = Racers.find(player)
	local slot = if known then known.slot else freeSlot()
	local paint = PAINTS[(slot - 1) % #PAINTS + 1]
	local car, seat = buildCar(cars, `Car{player.id}`, Track.gridSlot(slot), paint)
	if known then
		known.paint, known.car, known.seat = paint, car, seat
	else
		local racer: Racer = { player = player, slot = slot, paint = paint, car = car, seat = seat, passed = 0 }
		table.insert(list, racer)
	end
end

function Racers.remove(player: Player)
	local racer = Racers.find(player)
	if racer then
		racer.car:destroy()
		table.remove(list, table.find(list, racer))
	end
end

-- Nobody gets out, so nobody can take another's car.
function Racers.keepSeated(racer: Racer)
	local character = racer.player.character
	if character and racer.seat.occupant ~= character.humanoid then
		racer.seat:sit(character.humanoid)
	end
end

local function place(racer: Racer, at: CFrame)
	racer.car:pivotTo(at * LIFT)
	for _, part in racer.car:childrenOfClass("Part") :: { Part } do
		part.velocity, part.angularVelocity = vec3(), vec3()
	end
	racer.previous = nil
end

function Racers.toGrid(racer: Racer)
	racer.passed, racer.time = 0, nil
	place(racer, Track.gridSlot(racer.slot))
end

local function isFree(at: CFrame, racer: Racer): boolean
	for _, other in list do
		if other ~= racer and other.seat.position:distance(at.position) < 4 then
			return false
		end
	end
	return true
end

-- Puts a car back on its wheels at its last gate, behind any that is already there.
function Racers.recover(racer: Racer)
	local at = if racer.passed == 0 then Track.gridSlot(racer.slot) else Track.nextGate(racer.passed - 1)
	while not isFree(at, racer) do
		at *= cframe(0, 0, 3)
	end
	place(racer, at)
end

return Racers
