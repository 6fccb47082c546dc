//! What `--screenshot` draws.

use std::fs::File;
use std::io::BufReader;

use crate::scratch::{Ran, Scratch};

pub struct Picture(Vec<u8>);

impl Picture {
    pub fn read(place: &Scratch) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(place.path().join("shot.png")).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!((info.width, info.height, info.color_type), (1280, 720, png::ColorType::Rgb));
        Self(bytes)
    }

    fn of(code: &str) -> Self {
        let place = Scratch::with_main(code);
        place.skidpad("run --headless --fast --seconds 0.1 --screenshot shot.png").expect(0, &[]);
        Self::read(&place)
    }

    /// How many pixels pass `test`.
    pub fn count(&self, test: impl Fn([i32; 3]) -> bool) -> usize {
        self.0.chunks(3).filter(|pixel| test([pixel[0].into(), pixel[1].into(), pixel[2].into()])).count()
    }
}

const GREEN_GROUND: &str =
    "world:add('Part', { size = vec3(900, 1, 900), position = vec3(0, -0.5, 0), color = color(0, 0.8, 0) })\n";

fn is_red([r, g, b]: [i32; 3]) -> bool {
    r > g + 50 && r > b + 50
}

#[test]
fn a_part_stands_under_the_sky_and_casts_a_shadow() {
    let with_transparency = |transparency| {
        let part = format!(
            "world:add('Part', {{ size = vec3(4, 4, 4), position = vec3(0, 2, 0), color = color(1, 0, 0), transparency = {transparency} }})"
        );
        Picture::of(&format!("{GREEN_GROUND}{part}"))
    };
    let is_shaded_ground = |[r, g, b]: [i32; 3]| g > r + 50 && g > b + 50 && g < 160;
    let (solid, unseen) = (with_transparency(0), with_transparency(1));
    assert!(solid.count(is_red) > 20_000 && solid.count(is_shaded_ground) > 3000);
    assert!(solid.count(|[r, _, b]| b > r && b > 200) > 10_000, "there is no sky");
    assert_eq!((unseen.count(is_red), unseen.count(is_shaded_ground)), (0, 0));
}

#[test]
fn the_five_shapes_have_different_outlines() {
    let area = |shape| {
        Picture::of(&format!(
            "world:add('Part', {{ shape = '{shape}', size = vec3(4, 4, 4), color = color(1, 0, 0) }})"
        ))
        .count(is_red)
    };
    let [block, cylinder, wedge, ball, corner] = ["block", "cylinder", "wedge", "ball", "cornerWedge"].map(area);
    assert!(
        block > cylinder && cylinder > ball && block > wedge && wedge > corner && corner > 5000,
        "{block} {cylinder} {wedge} {ball} {corner}"
    );
}

#[test]
fn a_screenshot_that_cannot_be_made_is_refused_before_the_run() {
    let place = Scratch::with_main("print('ran')");
    assert_eq!(
        place
            .skidpad("run --headless --screenshot gone/shot.png")
            .expect(2, &["gone/shot.png", "folder does not exist"])
            .out,
        ""
    );
    let mut without_adapter = place.command("run --headless --screenshot shot.png");
    assert_eq!(
        Ran::of(without_adapter.env("WGPU_BACKEND", "noop")).expect(2, &["no graphics adapter", "--headless"]).out,
        ""
    );
}
