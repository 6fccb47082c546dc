return require("./first")
