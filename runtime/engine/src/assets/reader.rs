//! How a loader reads files, so that it is known what each asset was made from.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use skidpad_script::Files;

/// A hash of each file's bytes, by its path.
pub type Fingerprints = BTreeMap<String, u64>;

fn fingerprint(bytes: &Result<Vec<u8>, String>) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(bytes)
}

pub fn have_changed(files: &dyn Files, read_from: &Fingerprints) -> bool {
    read_from.iter().any(|(path, old)| fingerprint(&files.bytes(path)) != *old)
}

pub struct Reader<'a> {
    files: &'a dyn Files,
    pub read_from: Fingerprints,
    bytes_read: usize,
    most_bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files, most_bytes: usize) -> Self {
        Self { files, read_from: Fingerprints::new(), bytes_read: 0, most_bytes }
    }

    pub fn file(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = self.files.bytes(path);
        self.read_from.insert(path.to_owned(), fingerprint(&bytes));
        self.bytes_read += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes_read > self.most_bytes {
            return Err(format!("its files pass {} MB", self.most_bytes >> 20));
        }
        bytes.map_err(|why| if self.files.exists(path) { why } else { "there is no such file".into() })
    }
}
