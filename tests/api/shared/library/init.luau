return { helper = require("@self/helper"), sibling = require("./counter"), viaTree = require(script.helper) }
