//! The Rust and Luau springs are the same spring.

use skidpad_core::Spring;

use crate::scratch::Scratch;

#[test]
fn the_rust_and_luau_closed_forms_are_equal() {
    let (mut code, mut expected) = ("local Spring = require('@skidpad/Spring')\n".to_owned(), Vec::new());
    let dampings = [0.0, 3.0, 19.999, 20.0, 20.001, 90.0, 1e6];
    let springs =
        dampings.map(|damping| (Spring::new(2.0, 50.0, damping), format!("Spring.new(2, 50, {})", f64::from(damping))));
    for (spring, luau) in springs.into_iter().chain([(Spring::default(), "Spring.default()".to_owned())]) {
        for (from, v0, t) in [
            (3.0, -5.0, 0.0),
            (3.0, -5.0, 0.125),
            (1.0, 9.0, 0.0),
            (1.0, 9.0, 0.75),
            (-2.0, 0.0, 2.5),
            (3.0, 1.0, 1000.0),
        ] {
            let arguments = format!("{from}, 1, {v0}, {t}");
            code += &format!(
                "do local s = {luau} print(s:position({arguments}), s:velocity({arguments}), s:isSettled({arguments}, 0.25)) end\n"
            );
            expected.push((
                spring.position(from, 1.0, v0, t),
                spring.velocity(from, 1.0, v0, t),
                spring.is_settled(from, 1.0, v0, t, 0.25),
            ));
        }
    }
    let out = Scratch::with_main(&code).play(0).expect(0, &[]).out;
    assert_eq!(out.lines().count(), expected.len());
    for ((line, (position, velocity, is_settled)), call) in out.lines().zip(expected).zip(code.lines().skip(1)) {
        let fields: Vec<_> = line.split('\t').collect();
        let is_near = |field: &str, rust: f32| (field.parse::<f32>().unwrap() - rust).abs() < 1e-5;
        assert!(
            is_near(fields[0], position) && is_near(fields[1], velocity) && fields[2] == is_settled.to_string(),
            "{call}: {line}"
        );
    }
}

#[test]
fn a_spring_tells_its_frequency_and_damping_ratio() {
    let spring = Spring::new(2.0, 50.0, 10.0);
    assert_eq!((spring.natural_frequency(), spring.damping_ratio()), (5.0, 0.5));
}
