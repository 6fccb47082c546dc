return { parent = script.parent.name, counter = require("../counter") }
