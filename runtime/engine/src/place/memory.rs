use std::borrow::Cow;
use std::collections::BTreeMap;

use skidpad_script::{Files, is_script};

use super::text::decode;

/// Files held in memory, by path.
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<String, Cow<'static, [u8]>>);

impl<P: Into<String>, B: Into<Cow<'static, [u8]>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl MemoryFiles {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<String, String> {
        decode(self.0.get(path).ok_or("there is no such file")?)
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.get(path).ok_or("there is no such file")?.to_vec())
    }

    fn exists(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        let is_inside =
            |path: &str| folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        self.0.keys().filter(|path| is_inside(path) && is_script(path)).cloned().collect()
    }
}
