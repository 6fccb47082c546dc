//! `--telemetry`.

use std::net::UdpSocket;

use crate::scratch::Scratch;

fn turning_right() -> Scratch {
    let main = "local kit = require('@shared/kit') kit.ground()
        local car = require('@shared/cars').build({ racer = {} })
        car.model.name = '=SUM(1,\"2\")' kit.drive(car, { forward = 0.8, right = 0.25 })";
    let [kit, cars] = [include_str!("../api/shared/kit.luau"), include_str!("../api/shared/cars.luau")];
    Scratch::new(&[("server/main.luau", main), ("shared/kit.luau", kit), ("shared/cars.luau", cars)])
}

#[test]
fn a_dashboard_and_a_spreadsheet_get_the_same_turn() {
    let (place, dashboard) = (turning_right(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = dashboard.local_addr().unwrap();
    // The socket's buffer holds so few.
    place
        .skidpad(&format!("run --headless --fast --seconds 2 --telemetry forza://{address} --telemetry lap.csv"))
        .expect(0, &[]);
    dashboard.set_nonblocking(true).unwrap();
    let mut buffer = [0; 999];
    let packets =
        Vec::from_iter(std::iter::from_fn(|| dashboard.recv(&mut buffer).ok().map(|length| buffer[..length].to_vec())));
    assert!(packets.len() == 120 && packets.iter().all(|packet| packet.len() == 311), "{}", packets.len());
    let word = |at: usize| <[u8; 4]>::try_from(&packets[119][at..at + 4]).unwrap();
    let (float, integer) = (|at| f32::from_le_bytes(word(at)), |at| i32::from_le_bytes(word(at)));

    let table = place.read("lap.csv");
    let (header, last) = (Vec::from_iter(table.lines().next().unwrap().split(',')), table.lines().last().unwrap());
    let cell = |name: &str| {
        last.split(',').nth(header.iter().position(|own| *own == name).unwrap()).unwrap().parse::<f32>().unwrap()
    };
    assert!(table.lines().count() == 121 && last.ends_with(",\"'=SUM(1,\"\"2\"\")\""), "{last}");

    assert_eq!((integer(0), integer(4), float(8), integer(224)), (1, 2000, 7000.0, 1));
    for (at, name, sign) in [
        (16, "revs (rpm)", 1.0),
        (244, "speed (m/s)", 1.0),
        (232, "x (m)", 1.0),
        (240, "z (m)", -1.0),
        (20, "lateral acceleration (m/s²)", 1.0),
        (196, "front left travel (m)", 1.0),
    ] {
        assert!(
            (float(at) - sign * cell(name)).abs() < 2e-3 && float(at) > 0.0,
            "{name}: {} and {}",
            float(at),
            cell(name)
        );
    }
    let (forward_speed, yaw_rate, yaw) = (float(40), float(48), float(56));
    assert!(forward_speed > 4.0 && yaw > 0.1 && (yaw_rate.to_degrees() - cell("yaw rate (degrees/s)")).abs() < 0.01);
    assert!(float(100) > float(104) && float(104) > 10.0, "the outer wheel is the faster");
    assert_eq!([303, 304, 307, 308].map(|at| packets[119][at]), [204, 0, 1, 32]);
}

#[test]
fn a_bad_destination_is_refused_and_another_file_is_not_overwritten() {
    let place = turning_right();
    place.write("track.csv", "0,0\n5,5\n");
    for (destination, phrase) in [
        ("server/main.luau", "ends in .csv"),
        ("forza://127.0.0.1", "forza://HOST:PORT"),
        ("missing/lap.csv", "cannot write telemetry to missing/lap.csv"),
        ("track.csv", "holds something else"),
    ] {
        place.skidpad(&format!("run --headless --fast --seconds 1 --telemetry {destination}")).expect(2, &[phrase]);
    }
    assert_eq!(place.read("track.csv"), "0,0\n5,5\n");
}
