//! The files and pictures that a glTF model refers to.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use base64::Engine;
use skidpad_core::mesh::Picture;
use skidpad_script::{Files, place_path};

/// All of one model's files together.
const MOST_BYTES: usize = 512 << 20;
const LARGEST_PICTURE: u32 = 8192;
/// Larger pictures are scaled down to this.
const SHOWN_PICTURE: u32 = 2048;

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
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, read_from: Fingerprints::new(), bytes_read: 0 }
    }

    pub fn file(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = self.files.bytes(path);
        self.read_from.insert(path.to_owned(), fingerprint(&bytes));
        self.bytes_read += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes_read > MOST_BYTES {
            return Err(format!("its files pass {} MB", MOST_BYTES >> 20));
        }
        bytes.map_err(|why| if self.files.exists(path) { why } else { "there is no such file".into() })
    }

    /// What `uri` means in the model at `path`.
    pub fn uri(&mut self, path: &str, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,")) {
            return base64::prelude::BASE64_STANDARD
                .decode(data)
                .map_err(|why| format!("its inline data is damaged ({why})"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        place_path(&format!("{path}/../{name}"))
            .and_then(|path| self.file(&path))
            .map_err(|why| format!("{name}: {why}"))
    }
}

pub fn decode_picture(bytes: &[u8]) -> Result<Picture, image::ImageError> {
    let (mut reader, mut limits) =
        (image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format()?, image::Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LARGEST_PICTURE), Some(LARGEST_PICTURE));
    reader.limits(limits);
    let mut picture = reader.decode()?;
    if picture.width().max(picture.height()) > SHOWN_PICTURE {
        picture = picture.thumbnail(SHOWN_PICTURE, SHOWN_PICTURE);
    }
    Ok(Picture { size: [picture.width(), picture.height()], rgba: picture.into_rgba8().into_raw() })
}
