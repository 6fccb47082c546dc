//! A Terrain's heights and paint as PNG files.

use std::io::Cursor;
use std::sync::Arc;

use image::DynamicImage;
use rustc_hash::FxHashMap;
use skidpad_core::classes::Terrain;
use skidpad_core::ground::{BUILT_IN, Raster};

use super::Loader;

/// The key of the PNG text that says which colour is which material, a line for each.
const LEGEND: &str = "Materials";
/// The radii, in pixels, of the blurs that take the steps out of 8 bits.
const BLURS: [usize; 6] = [12, 8, 5, 3, 2, 1];
/// A step of 8 bits, in levels.
const STEP: f32 = 257.0;

pub const HEIGHTS: Loader = Loader {
    noun: "heightmap",
    stand_in: "the Terrain is flat",
    properties: &[Terrain::heightmap.id],
    extensions: &["png"],
    companions: &[],
    most_bytes: 64 << 20,
    load: |reader, path| Ok(Arc::new(read_heights(&reader.file(path)?)?)),
};

pub const PAINT: Loader = Loader {
    noun: "material map",
    stand_in: "the Terrain is unpainted",
    properties: &[Terrain::materialMap.id],
    load: |reader, path| Ok(Arc::new(read_paint(&reader.file(path)?)?)),
    ..HEIGHTS
};

/// The picture, and its legend if it has one.
fn decode(bytes: &[u8]) -> Result<(DynamicImage, String), String> {
    let damaged = |error: &dyn std::fmt::Display| {
        format!("it is not a whole PNG file ({})", error.to_string().trim_end_matches('.'))
    };
    let header = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(|error| damaged(&error))?;
    let (info, most) = (header.info(), Raster::LONGEST_SIDE);
    if info.width.max(info.height) as usize > most {
        return Err(format!("it is {} by {} pixels, and the most is {most} by {most}", info.width, info.height));
    }
    let legend = info.utf8_text.iter().find(|text| text.keyword == LEGEND).and_then(|text| text.get_text().ok());
    let picture =
        image::load_from_memory_with_format(bytes, image::ImageFormat::Png).map_err(|error| damaged(&error))?;
    Ok((picture, legend.unwrap_or_default()))
}

/// The mean of those within `radius` along the rows, written turned so that a second call does the columns. Near an edge
/// the window narrows, which keeps a slope straight.
fn blur_and_turn(from: &[f32], width: usize, radius: usize, to: &mut [f32]) {
    let (height, mut sums) = (from.len() / width, vec![0.0_f64; width + 1]);
    for (z, row) in from.chunks_exact(width).enumerate() {
        (0..width).for_each(|x| sums[x + 1] = sums[x] + f64::from(row[x]));
        for x in 0..width {
            let reach = radius.min(x).min(width - 1 - x);
            to[x * height + z] = (sums[x + reach + 1] - sums[x - reach]) as f32 / (2 * reach + 1) as f32;
        }
    }
}

/// The smoothest heights that would round to the same 8 bits.
fn without_steps(given: &[u16], width: usize) -> Vec<u16> {
    let mut levels = Vec::from_iter(given.iter().map(|&level| f32::from(level)));
    let mut turned = levels.clone();
    for radius in BLURS {
        blur_and_turn(&levels, width, radius, &mut turned);
        blur_and_turn(&turned, given.len() / width, radius, &mut levels);
        for (level, &given) in levels.iter_mut().zip(given) {
            *level = level.clamp(f32::from(given) - STEP / 2.0, f32::from(given) + STEP / 2.0);
        }
    }
    levels.into_iter().map(|level| (level + 0.5) as u16).collect()
}

fn read_heights(bytes: &[u8]) -> Result<Raster, String> {
    let (picture, _) = decode(bytes)?;
    let (size, color) = ([picture.width(), picture.height()].map(|side| side as usize), picture.color());
    let mut levels = picture.into_luma16().into_raw();
    if color.bytes_per_pixel() == color.channel_count() {
        levels = without_steps(&levels, size[0]);
    }
    Ok(Raster::new(size, |x, z| levels[z * size[0] + x]))
}

/// Each pixel is the material whose colour is nearest. One that is black or clear is unpainted.
fn read_paint(bytes: &[u8]) -> Result<Raster, String> {
    let (picture, legend) = decode(bytes)?;
    let listed = legend.lines().filter_map(|line| {
        let (color, name) = line.strip_prefix('#')?.split_once(' ')?;
        let [_, r, g, b] = u32::from_str_radix(color, 16).ok()?.to_be_bytes();
        Some((Some(name), [r, g, b]))
    });
    let listed = Vec::from_iter(listed.take(Raster::MOST_NAMES));
    let keys = Vec::from_iter(
        listed.iter().copied().chain([(None, [0; 3])]).chain(BUILT_IN.map(|(name, _, color)| (Some(name), color))),
    );
    let (picture, mut known) = (picture.into_rgba8(), FxHashMap::default());
    let (size, mut names) = ([picture.width(), picture.height()].map(|side| side as usize), Raster::filled([1, 1], 0));
    // So that the levels are as they were saved.
    listed.iter().filter_map(|(name, _)| *name).try_for_each(|name| names.level_of(name).map(drop))?;
    let mut raster = Raster::new(size, |x, z| {
        let pixel = picture.get_pixel(x as u32, z as u32).0;
        *known.entry(pixel).or_insert_with(|| {
            let distance = |color: &[u8; 3]| {
                (0..3).map(|channel| u32::from(color[channel].abs_diff(pixel[channel])).pow(2)).sum::<u32>()
            };
            let nearest = keys.iter().min_by_key(|(_, color)| distance(color)).and_then(|(name, _)| *name);
            nearest.filter(|_| pixel[3] >= 128).and_then(|name| names.level_of(name).ok()).unwrap_or(0)
        })
    });
    raster.names = names.names;
    Ok(raster)
}

fn encode(raster: &Raster, legend: Option<&[[u8; 3]]>) -> Result<Vec<u8>, png::EncodingError> {
    let ([across, down], mut bytes) = (raster.size(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, across as u32, down as u32);
    let levels = (0..down).flat_map(|z| (0..across).map(move |x| raster.get(x, z)));
    encoder.set_compression(png::Compression::Fast);
    let pixels = match legend {
        Some(colors) => {
            let line = |(name, [r, g, b]): (&Arc<str>, &[u8; 3])| format!("#{r:02x}{g:02x}{b:02x} {name}\n");
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette([&[0; 3][..], colors.as_flattened()].concat());
            encoder.add_itxt_chunk(LEGEND.into(), raster.names.iter().zip(colors).map(line).collect())?;
            Vec::from_iter(levels.map(|level| if usize::from(level) > colors.len() { 0 } else { level as u8 }))
        }
        None => {
            encoder.set_depth(png::BitDepth::Sixteen);
            Vec::from_iter(levels.flat_map(u16::to_be_bytes))
        }
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// A grey PNG of 16 bits.
pub fn heightmap_png(heights: &Raster) -> Result<Vec<u8>, String> {
    encode(heights, None).map_err(|error| error.to_string())
}

/// A PNG in the colours of the built-in materials. Any other gets a purple of its own, which the legend names.
pub fn material_map_png(paint: &Raster) -> Result<Vec<u8>, String> {
    let color = |(place, name): (usize, &Arc<str>)| {
        let built_in = BUILT_IN.iter().find(|(own, ..)| **own == **name).map(|(.., color)| *color);
        built_in.unwrap_or([255 - place as u8 % 10 * 16, place as u8 / 10 * 10, 255])
    };
    encode(paint, Some(&Vec::from_iter(paint.names.iter().enumerate().map(color)))).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grey(width: u32, height: u32, level: impl Fn(u32, u32) -> u8) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image::GrayImage::from_fn(width, height, |x, z| [level(x, z)].into())
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        bytes.into_inner()
    }

    #[test]
    fn what_is_written_reads_back_exactly() {
        let heights = Raster::new([50, 37], |x, z| (x * 1301 + z * z) as u16);
        assert_eq!(read_heights(&heightmap_png(&heights).unwrap()), Ok(heights));
        let mut paint = Raster::new([50, 37], |x, z| ((x + z) % 4) as u16);
        paint.names = ["lava flow", "ice", "épave"].map(Into::into).into();
        assert_eq!(read_paint(&material_map_png(&paint).unwrap()), Ok(paint));
    }

    #[test]
    fn a_ramp_of_eight_bits_has_no_steps() {
        let ramp = read_heights(&grey(300, 3, |x, _| (x / 10) as u8)).unwrap();
        for x in 40..260 {
            let rise = f32::from(ramp.get(x + 1, 1)) - f32::from(ramp.get(x, 1));
            assert!((rise - STEP / 10.0).abs() < 3.0, "{rise} at {x}");
        }
    }

    #[test]
    fn a_damaged_or_oversized_file_is_refused() {
        let whole = grey(64, 64, |x, z| (x * z) as u8);
        for bytes in [&whole[..whole.len() / 2], b"heights", &[]] {
            assert!(read_heights(bytes).is_err_and(|why| why.starts_with("it is not a whole PNG file")));
        }
        assert!(read_heights(&grey(5000, 1, |_, _| 0)).is_err_and(|why| why.starts_with("it is 5000 by 1 pixels")));
    }
}
