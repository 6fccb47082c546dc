--!strict
-- Fly the aeroplane round the rings and land it in a crosswind, or land the helicopter on the roof.

local CROSSWIND = 4 -- Metres a second, from the left. -10..10

local Circuit = require("@shared/Circuit")
local Instructor = require("./Instructor")
local buildAeroplane = require("@shared/buildAeroplane")
local buildField = require("@shared/buildField")
local buildHelicopter = require("@shared/buildHelicopter")
local buildLand = require("@shared/buildLand")

-- The default is 32. Real aircraft feel right at Earth's.
game.gravity = 9.81
game.wind = vec3(CROSSWIND, 0, 0)
world:add("Lighting", { timeOfDay = 15, clouds = 0.4, fogDistance = 5000 })

buildLand(world)
Circuit.hangRings(world)
local pad = buildField(world)
local runway = world:findFirstDescendant("Runway") :: Part
world:add("SpawnLocation", { size = vec3(2, 0.06, 2), cframe = cframe.lookAt(vec3(7, 0.03, -38), vec3(0, 0.03, -48)) })

local aeroplane, helicopter = buildAeroplane(world, cframe(0, 0, -48)), buildHelicopter(world, cframe(26, 0, -66))
Instructor.ride(aeroplane, { ground = runway, target = Circuit.TARGET, width = 18, length = 250 }, Instructor.aeroplane)
Instructor.ride(helicopter, { ground = pad, target = pad.position, width = 12, length = 12 }, Instructor.helicopter)
