use std::cell::RefCell;
use std::collections::BTreeMap;

use skidpad_script::{Files, is_script};

const MOST_BYTES: usize = 1 << 30;
/// What each file counts for besides its bytes.
const OVERHEAD: usize = 4096;

/// What the server has sent. It is kept in memory, and never written anywhere.
#[derive(Default)]
pub struct ServedFiles(RefCell<BTreeMap<String, Vec<u8>>>);

impl ServedFiles {
    pub fn update(&self, changes: Vec<(String, Option<Vec<u8>>)>) -> Result<(), String> {
        let mut files = self.0.borrow_mut();
        for (path, bytes) in changes {
            match bytes {
                Some(bytes) => files.insert(path, bytes),
                None => files.remove(&path),
            };
        }
        let size: usize = files.iter().map(|(path, bytes)| OVERHEAD + path.len() + bytes.len()).sum();
        if size > MOST_BYTES {
            return Err(format!("the server sent more than {} MB of files", MOST_BYTES >> 20));
        }
        Ok(())
    }
}

impl Files for ServedFiles {
    fn read(&self, path: &str) -> Result<String, String> {
        String::from_utf8(self.bytes(path)?).map_err(|_| "it is not text".into())
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.borrow().get(path).cloned().ok_or_else(|| "the server has not sent it".into())
    }

    fn exists(&self, path: &str) -> bool {
        self.0.borrow().contains_key(path)
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        let is_inside =
            |path: &&String| is_script(path) && path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        self.0.borrow().keys().filter(is_inside).cloned().collect()
    }
}
