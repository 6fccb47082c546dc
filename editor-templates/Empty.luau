--!strict
-- This runs once, when the place starts. `script.parent` is what the Script is in.

print(`Hello from {script:getFullName()}`)
