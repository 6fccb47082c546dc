//! Each reader, given any bytes. A function here panics on a fault, and says whether the bytes were accepted.

mod files;
mod network;

use std::rc::Rc;

use skidpad_core::Transcript;
use skidpad_core::scene::{Scene, write_instances};
use skidpad_engine::{Engine, MemoryFiles, Options, Place, Replay, handling_numbers};

pub use files::{heightmap, import, store, track};
pub use network::messages;

const MAIN: &str = "server/main.luau";

fn start(files: &[(&str, &[u8])]) -> Option<Engine> {
    let limits = ("place.toml", &b"limits = { scriptSeconds = 0.2, memoryMb = 64, instances = 2000 }"[..]);
    let files = MemoryFiles::from_iter(files.iter().chain([&limits]).map(|&(path, bytes)| (path, bytes.to_vec())));
    let place = Place::from_files("fuzz", files, MemoryFiles::default()).ok()?;
    place.expect_runnable().ok()?;
    Engine::start(&place, Rc::<Transcript>::default(), Options::default()).ok()
}

/// What is loaded has to run, and to be written as a scene that can be read again.
pub fn scene(bytes: &[u8]) -> bool {
    let Some(mut engine) = start(&[("scenes/main.scene", bytes)]) else { return false };
    (0..3).for_each(|_| engine.tick());
    let tree = engine.tree();
    let written = write_instances(&tree, &Vec::from_iter(tree.children(tree.world())));
    Scene::parse("written", &written).unwrap_or_else(|why| panic!("{why} in {written}"));
    true
}

pub fn recording(bytes: &[u8]) -> bool {
    let Ok(mut replay) = Replay::open("fuzz", bytes, "", MemoryFiles::default()) else { return false };
    let Ok(mut engine) = replay.start(Rc::<Transcript>::default()) else { return false };
    while !replay.is_over() {
        replay.tick(&mut engine);
    }
    true
}

/// Saving one handling number of a file has to change that one, and no other.
pub fn numbers(bytes: &[u8]) -> bool {
    const NEW: f64 = -12.5;
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("server")).unwrap();
    std::fs::write(folder.path().join(MAIN), bytes).unwrap();
    let place = Place::open(folder.path(), MemoryFiles::default()).unwrap();
    let read = || {
        let numbers = handling_numbers(MAIN, &place.files.read(MAIN)?)?;
        Ok::<_, String>(Vec::from_iter(numbers.into_iter().map(|number| (number.name, number.value))))
    };
    let Some(mut expected) = read().ok().filter(|numbers| !numbers.is_empty()) else { return false };
    let chosen = bytes.len() % expected.len();
    if place.save_number(MAIN, &expected[chosen].0, NEW).is_ok() {
        expected[chosen].1 = NEW;
    }
    assert_eq!(read(), Ok(expected));
    true
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    /// Fuzzing without a fuzzer, and so without its guidance. `MUTANTS=100000` tries more.
    #[test]
    fn damaged_copies_of_users_files_are_survived() {
        let count = std::env::var("MUTANTS").map_or(40, |count| count.parse().unwrap());
        let words: [&[u8]; 8] = [b"1e38", b"-1", b"0", b"4294967295", b"nan", b"\xff\xff\xff\x7f", b"\n", b","];
        let readers = [super::track, super::heightmap, super::import, super::store];
        for (folder, read) in ["track", "heightmap", "import", "store"].into_iter().zip(readers) {
            let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(folder).read_dir().unwrap();
            let mut seeds = Vec::from_iter(files.map(|file| std::fs::read(file.unwrap().path()).unwrap()));
            seeds.sort();
            for seed in 0..count {
                let mut random = fastrand::Rng::with_seed(seed);
                let mut bytes = random.choice(&seeds).unwrap().clone();
                for _ in 0..random.u8(1..4) {
                    let digits = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()));
                    let at =
                        random.choice(digits).filter(|_| random.bool()).unwrap_or_else(|| random.usize(..bytes.len()));
                    match random.bool() {
                        true => bytes[at] ^= 1 << random.u8(..8),
                        false => drop(bytes.splice(at..=at, random.choice(words).unwrap().iter().copied())),
                    }
                }
                assert!(std::panic::catch_unwind(|| read(&bytes)).is_ok(), "{folder}, with seed {seed}");
            }
        }
    }

    /// A `sound-` input is a seed, and has to be accepted. Each of the others once found a fault.
    #[test]
    fn every_kept_input_is_survived() {
        let readers = [
            super::messages,
            super::numbers,
            super::recording,
            super::scene,
            super::track,
            super::heightmap,
            super::import,
            super::store,
        ];
        for (folder, read) in ["messages", "numbers", "recording", "scene", "track", "heightmap", "import", "store"]
            .into_iter()
            .zip(readers)
        {
            for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(folder).read_dir().unwrap().flatten()
            {
                println!("{}", file.path().display());
                let is_accepted = read(&std::fs::read(file.path()).unwrap());
                assert!(is_accepted || !file.file_name().to_string_lossy().starts_with("sound-"));
            }
        }
    }
}
