//! The time from a save to its effect in the running program, and its memory over many reloads.
//!
//! `cargo bench --bench reload`

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const MAIN: &str = "server/main.luau";
const CAR: &str = "shared/Car.luau";
/// `VERSION` shows only once it is in the tree and a tick has begun.
const WORLD: &str = r#"
world:add("Part", { size = vec3(20000, 4, 20000), position = vec3(0, -2, 0) })
for index = 1, PARTS do
    world:add("Part", { position = vec3(200 + index % 100 * 2, HEIGHT, index // 100 * 2), friction = VERSION })
end
local bot = game.players:addBot()
require("@shared/buggy")(cframe.identity).Seat:sit(bot.character.humanoid)
bot:setInput({ forward = 1, right = -0.5 })
game.stepped:once(function() print("main", VERSION) end)
"#;

struct Running {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    folder: TempDir,
}

fn car(version: usize) -> String {
    let code = include_str!("../../editor-templates/Car.luau").replace("BRAKE = 3", &format!("BRAKE = 3.{version}"));
    format!("{code}\ngame.stepped:once(function() print('car', {version}) end)")
}

fn world(parts: usize, height: &str, version: usize) -> String {
    WORLD.replace("PARTS", &parts.to_string()).replace("HEIGHT", height).replace("VERSION", &version.to_string())
}

impl Running {
    fn start(parts: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let buggy = include_str!("../../examples/car/shared/buggy.luau").replace("@skidpad/Car", CAR);
        for (file, code) in [(MAIN, world(parts, "0.5", 0)), ("shared/buggy.luau", buggy), (CAR, car(0))] {
            std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(file), code).unwrap();
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_skidpad"));
        let mut process =
            command.args(["run", "--headless"]).arg(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
        let mut running = Self { lines: BufReader::new(process.stdout.take().unwrap()).lines(), process, folder };
        running.wait_for("car\t0");
        running
    }

    fn wait_for(&mut self, line: &str) {
        assert!(self.lines.any(|printed| printed.unwrap() == line), "the program ended");
    }

    /// Returns the milliseconds until `line` is printed.
    fn save(&mut self, file: &str, code: String, line: String) -> f64 {
        let saved = Instant::now();
        std::fs::write(self.folder.path().join(file), code).unwrap();
        self.wait_for(&line);
        saved.elapsed().as_secs_f64() * 1e3
    }

    /// Known only on Linux.
    fn resident_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
        Some(kilobytes.parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn time(what: &str, parts: usize, save: impl Fn(&mut Running, usize) -> f64) {
    let mut running = Running::start(parts);
    let mut times = Vec::from_iter((1..=21).map(|version| {
        // An odd pause, so that saves fall on every part of a tick.
        std::thread::sleep(Duration::from_millis(207));
        save(&mut running, version)
    }));
    times.sort_by(f64::total_cmp);
    println!("{what:<52} {:>9.0} {:>10.0}", times[times.len() / 2], times[times.len() - 1]);
}

fn main() {
    let save_car = |running: &mut Running, version| running.save(CAR, car(version), format!("car\t{version}"));
    let save_world = |parts, height| {
        move |running: &mut Running, version| {
            running.save(MAIN, world(parts, height, version), format!("main\t{version}"))
        }
    };
    println!("{:<52} median ms slowest ms", "save");
    time("the Car script", 0, save_car);
    time("the Car script, beside 100,000 parts", 100_000, save_car);
    time("main.luau, changing each of its 10,000 parts", 10_000, save_world(10_000, "0.5"));
    time("main.luau, changing and moving each of them", 10_000, save_world(10_000, "VERSION"));

    println!("\nreloads  resident MB");
    let mut running = Running::start(200);
    for version in 1..=1000 {
        _ = if version % 2 == 0 {
            save_car(&mut running, version)
        } else {
            save_world(200, "VERSION")(&mut running, version)
        };
        if version % 200 == 0 {
            println!("{version:>7} {:>12.1}", running.resident_megabytes().unwrap_or(f64::NAN));
        }
    }
}
