//! PNG, JPEG and WebP files.

use std::sync::Arc;

use skidpad_core::classes::{GuiImage, Part, ParticleEmitter};
use skidpad_core::mesh::Picture;

use super::Loader;

pub const LOADER: Loader = Loader {
    noun: "picture",
    stand_in: "it is left out",
    properties: &[Part::texture.id, ParticleEmitter::texture.id, GuiImage::image.id],
    extensions: &["png", "jpg", "jpeg", "webp"],
    companions: &[],
    most_bytes: 64 << 20,
    load: |reader, path| Ok(Arc::new(decode_picture(&reader.file(path)?).map_err(|error| error.to_string())?)),
};

const LARGEST_PICTURE: u32 = 8192;
/// Larger pictures are scaled down to this.
const SHOWN_PICTURE: u32 = 2048;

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
