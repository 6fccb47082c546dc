return require("./second")
