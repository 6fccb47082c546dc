//! Recordings on disk.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::sync::LazyLock;

use skidpad_engine::{MemoryFiles, RECORDING_SIGNATURE, Replay};

use crate::Failure;

/// The version, and a hash of the program itself.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(std::fs::read).unwrap_or_default();
    format!("{}+{:08x}", env!("CARGO_PKG_VERSION"), rustc_hash::FxBuildHasher.hash_one(program) as u32)
});

/// It replaces nothing but an earlier recording.
pub fn create(path: &Path) -> Result<Box<dyn Write>, String> {
    let refusal = |why: &dyn std::fmt::Display| format!("cannot record to {}: {why}", path.display());
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(RECORDING_SIGNATURE.len() as u64).read_to_end(&mut start))
            .map_err(|why| refusal(&why))?;
    }
    if !RECORDING_SIGNATURE.as_bytes().starts_with(&start) {
        return Err(refusal(&"it is there already, and is not a recording"));
    }
    Ok(Box::new(BufWriter::new(File::create(path).map_err(|why| refusal(&why))?)))
}

pub fn open(path: &Path, bundled: MemoryFiles, set: &[(String, f64)]) -> Result<Replay, Failure> {
    let bytes = std::fs::read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
    let mut replay = Replay::open(&path.display().to_string(), &bytes, &BUILD, bundled)?;
    set.iter().try_for_each(|(name, value)| replay.set(name, *value))?;
    Ok(replay)
}
